"""English: a trained scorer, roles from word order and prepositions, and WordNet's own words."""

from functools import cached_property

from semantics.clauses.finder import ClauseFinder
from semantics.clauses.governors import Governors
from semantics.clauses.noun_phrases import PhraseFinder
from semantics.clauses.signs import EnglishSigns
from semantics.clauses.status import StatusFinder
from semantics.entities.names import NameFinder
from semantics.entities.values import ValueFinder
from semantics.knowledge.fillers import Fillers
from semantics.knowledge.lexemes import Lexemes
from semantics.languages.english.english_cues import EnglishCues
from semantics.languages.language import Language, remade
from semantics.parsing.grammar import Grammar
from semantics.parsing.parser import Parser
from semantics.parsing.scorer import Scorer
from semantics.roles.cues import WordOrderCues
from semantics.runtime.sharing import shared
from semantics.senses.context_finder import ContextFinder
from semantics.senses.evidence import Gatherer
from semantics.senses.ranker import Ranker, switched_on
from semantics.settings import ENGLISH, Settings
from semantics.text.splitter import Splitter


class English(Language):
    """Also has the splitter, which serves text of any language."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(ENGLISH, [ENGLISH], settings)

    def __reduce__(self) -> tuple[object, ...]:
        return remade, (English, self.settings)

    def familiarity(self, word: str) -> float:
        return float(bool(self.morphology.analyses(word.lower())))

    @property
    def relations(self) -> list[str]:
        return list(self.cue_terms.relations)

    @cached_property
    def cue_terms(self) -> EnglishCues:
        scorer, terms = self.table(f"{self.code}/scorer"), self.lexicon["rule_terms"]
        return shared(EnglishCues, scorer, terms, self.morphology)

    @cached_property
    def fillers(self) -> Fillers:
        return Fillers(self.wordnet, self.rules)

    @cached_property
    def splitter(self) -> Splitter:
        return shared(Splitter, self.text_settings, self.morphology)

    @cached_property
    def lexemes(self) -> Lexemes:
        return shared(Lexemes, self.syntax_settings["pronouns"], self.wordnet, self.morphology)

    @cached_property
    def parser(self) -> Parser:
        scorer = shared(Scorer, self.table(f"{self.code}/scorer"), self.wordnet, self.morphology)
        grammar = shared(Grammar, self.grammar_files, scorer.tags, scorer.relations)
        settings = self.syntax_settings
        return shared(
            Parser,
            scorer,
            grammar,
            self.lexemes,
            settings["ambiguity"],
            settings["set_off"],
            self.written_words(scorer, self.lexemes),
        )

    @cached_property
    def names(self) -> NameFinder:
        table, lists = self.table(f"{self.code}/names"), self.lexicon["entities"]
        return shared(NameFinder, table, self.parser.scorer, lists, self.wordnet)

    @cached_property
    def phrases(self) -> PhraseFinder:
        values = shared(ValueFinder, self.lexicon["entities"])
        return PhraseFinder(self.syntax_settings, self.wordnet, self.fillers, values)

    @cached_property
    def governors(self) -> Governors:
        lists, lemma = self.lexicon["stance"], self.morphology.lemma
        return shared(Governors, lists, self.verbs, self.wordnet, lemma)

    @cached_property
    def clauses(self) -> ClauseFinder:
        return shared(
            ClauseFinder,
            self.syntax_settings,
            self.verbs,
            self.wordnet,
            self.governors,
            self.rules.predicates,
        )

    @cached_property
    def status(self) -> StatusFinder:
        signs = shared(EnglishSigns, self.syntax_settings)
        return shared(StatusFinder, self.syntax_settings, signs, self.governors)

    @cached_property
    def cues(self) -> WordOrderCues:
        adverbs = self.syntax_settings["clauses"]["middle_adverbs"]
        return WordOrderCues(self.rules.role_rules, self.verbs, adverbs, self.settings.without)

    @cached_property
    def context_finder(self) -> ContextFinder:
        restrictions = self.restrictions if self.uses_restrictions else None
        return ContextFinder(self.rules, self.wordnet, self.phrases, self.preferences, restrictions)

    @cached_property
    def gatherer(self) -> Gatherer:
        return shared(Gatherer, self.table("senses"), self.wordnet, self.lesk, self.preferences)

    @cached_property
    def ranker(self) -> Ranker:
        weights, settings = self.table("senses").array("weights"), self.settings
        is_on = switched_on(settings.without, settings.lesk)
        return Ranker(self.context_finder, self.gatherer, self.wordnet, weights * is_on)
