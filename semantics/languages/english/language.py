"""One language's stages, each loaded when it is first needed."""

from functools import cached_property

from semantics.clauses.finder import ClauseFinder
from semantics.clauses.noun_phrases import PhraseFinder
from semantics.clauses.status import StatusFinder
from semantics.grammaticality import Checks
from semantics.knowledge.fillers import Fillers
from semantics.knowledge.lexemes import Lexemes
from semantics.knowledge.lexicon import Lexicon, Lists
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rule_files import RuleReader
from semantics.knowledge.rules import RuleSet
from semantics.knowledge.sources import Source
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet, load_wordnet
from semantics.languages.user_files import language_of_grammar, language_of_rules, rules_for
from semantics.parsing.grammar import Grammar, grammar_sources
from semantics.parsing.parser import Parser
from semantics.parsing.scorer import Scorer
from semantics.roles.labeller import Labeller
from semantics.roles.weights import LabelScorer
from semantics.runtime.sharing import forget_shared, shared
from semantics.runtime.tables import LEXICON, Table
from semantics.senses.checker import Checker
from semantics.senses.evidence import Gatherer
from semantics.senses.lesk import Lesk
from semantics.senses.links import Linker
from semantics.senses.ranking import Ranker
from semantics.senses.restrictions import Restrictions
from semantics.senses.violations import Violations
from semantics.settings import Settings
from semantics.text.sentences import Splitter


def forget_tables() -> None:
    """Have the next language read the compiled tables again."""
    forget_shared()
    load_wordnet.cache_clear()


class Language:
    def __init__(self, code: str, settings: Settings) -> None:
        self.code, self.settings = code, settings
        self.uses_restrictions = "restrictions" not in settings.without

    @property
    def folders(self) -> list[str]:
        """Under grammars/ and lexicon/. A later one adds to those before it."""
        return [self.code]

    @property
    def relations(self) -> list[str]:
        return self.table(f"{self.code}/scorer").strings("relations")

    @property
    def grammar_files(self) -> tuple[Source, ...]:
        settings = self.settings
        built_in = dict.fromkeys(s for folder in self.folders for s in grammar_sources(folder))
        users = [s for s in settings.grammars if language_of_grammar(s, settings) == self.code]
        return (*built_in, *users)

    def table(self, name: str) -> Table:
        return Table(self.settings.compiled / name)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.folders, rules_for(self.code, self.settings))

    @property
    def text_settings(self) -> Lists:
        return self.lexicon["text"]

    @property
    def syntax_settings(self) -> Lists:
        return self.lexicon["syntax"]

    @cached_property
    def wordnet(self) -> WordNet:
        return load_wordnet(self.settings.compiled / "wordnet")

    @cached_property
    def morphology(self) -> Morphology:
        return shared(Morphology, self.text_settings, self.wordnet)

    @cached_property
    def verbs(self) -> Verbs:
        return shared(Verbs, self.table("verbs"))

    @cached_property
    def preferences(self) -> Preferences:
        return shared(Preferences, self.table("preferences"), self.wordnet)

    @cached_property
    def rules(self) -> RuleSet:
        own = [path for folder in self.folders for path in (LEXICON / folder).glob("roles.toml")]
        built_in = [Source.read(path) for path in (*sorted(LEXICON.glob("*.toml")), *own)]
        users = self.settings.rules
        foreign = [s for s in users if language_of_rules(s, self.settings) != self.code]
        return RuleReader(self.wordnet, self.verbs, self.relations).read(built_in, users, foreign)

    @cached_property
    def fillers(self) -> Fillers:
        return Fillers(self.wordnet, self.rules)

    @cached_property
    def splitter(self) -> Splitter:
        return shared(Splitter, self.text_settings, self.morphology.is_compound_verb)

    @cached_property
    def lexemes(self) -> Lexemes:
        return shared(Lexemes, self.syntax_settings["pronouns"], self.wordnet, self.morphology)

    @cached_property
    def parser(self) -> Parser:
        scorer = shared(Scorer, self.table(f"{self.code}/scorer"), self.wordnet, self.morphology)
        grammar = shared(Grammar, self.grammar_files, scorer.tags, scorer.relations)
        settings = self.syntax_settings
        return shared(
            Parser, scorer, grammar, self.lexemes, settings["ambiguity"], settings["set_off"]
        )

    @cached_property
    def phrases(self) -> PhraseFinder:
        return PhraseFinder(self.syntax_settings, self.wordnet, self.fillers)

    @cached_property
    def clauses(self) -> ClauseFinder:
        return shared(ClauseFinder, self.syntax_settings, self.verbs)

    @cached_property
    def status(self) -> StatusFinder:
        return shared(StatusFinder, self.syntax_settings)

    @cached_property
    def checks(self) -> Checks:
        return shared(
            _checks, self.syntax_settings, self.lexicon["checks"], self.verbs, self.wordnet
        )

    @cached_property
    def label_scorer(self) -> LabelScorer:
        return shared(
            LabelScorer, self.table(f"{self.code}/roles"), self.settings.without & {"animacy"}
        )

    @cached_property
    def labeller(self) -> Labeller:
        scorer = self.label_scorer if self.table(f"{self.code}/roles").folder.is_dir() else None
        return Labeller(self.rules, self.verbs, self.wordnet, scorer, self.settings.without)

    @cached_property
    def restrictions(self) -> Restrictions:
        return Restrictions(self.rules, self.wordnet, self.verbs, self.preferences)

    @cached_property
    def checker(self) -> Checker:
        return Checker(self.restrictions if self.uses_restrictions else None)

    @cached_property
    def violations(self) -> Violations:
        return Violations(self.rules, self.wordnet)

    @cached_property
    def linker(self) -> Linker:
        restrictions = self.restrictions if self.uses_restrictions else None
        return Linker(self.rules, self.wordnet, self.verbs, self.preferences, restrictions)

    @cached_property
    def lesk(self) -> Lesk:
        return shared(Lesk, self.table("lesk"), self.wordnet)

    @cached_property
    def gatherer(self) -> Gatherer:
        return shared(Gatherer, self.table("senses"), self.wordnet, self.lesk, self.preferences)

    @cached_property
    def ranker(self) -> Ranker:
        weights, settings = self.table("senses").array("weights"), self.settings
        return Ranker(self.gatherer, self.wordnet, weights, settings.without, settings.lesk)


def _checks(syntax: Lists, checks: Lists, verbs: Verbs, wordnet: WordNet) -> Checks:
    return Checks(syntax | checks, verbs, wordnet)
