"""Languages that mark roles by case, and whose dictionaries link their words to English's."""

from collections.abc import Sequence
from functools import cached_property

from semantics.clauses.governors import Governors
from semantics.clauses.status import StatusFinder
from semantics.knowledge.fillers import ENTITIES
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.lexicon import Lexicon, Lists
from semantics.knowledge.rules import MOSTLY
from semantics.languages.case_marking.dictionary import Dictionary
from semantics.languages.case_marking.linked_senses import LinkRanker
from semantics.languages.case_marking.linked_words import LinkedFillers, LinkedLexemes
from semantics.languages.case_marking.marked_clauses import LinkedPhrases, MarkedClauses
from semantics.languages.case_marking.marked_roles import CaseCues
from semantics.languages.case_marking.marked_signs import MarkedSigns
from semantics.languages.case_marking.marked_terms import MarkedTerms
from semantics.languages.case_marking.small_network import SmallNetwork
from semantics.languages.case_marking.written_scorer import WrittenScorer
from semantics.languages.language import Language, remade
from semantics.languages.user_files import rules_for
from semantics.parsing.grammar import Grammar
from semantics.parsing.joining import Name
from semantics.parsing.parser import Parser
from semantics.parsing.scorer import Scores
from semantics.roles.cues import WordOrderCues
from semantics.settings import ENGLISH, Settings
from semantics.text.sentences import Segment

_TYPES = ("animate", "time", "place")  # that the scorers ask about
# English's lists of verbs hold here too, since verbs are known by their links.
_BORROWED = ("text", "syntax.clauses", "syntax.status", "stance", "figures.verbs")


class CaseMarking(Language):
    """Hindi, Marathi, Bengali, or any language whose files under lexicon/ are like theirs."""

    def __init__(self, code: str, settings: Settings) -> None:
        family = Lexicon([code])["syntax"].get("family")
        super().__init__(code, [family, code] if family else [code], settings)

    def __reduce__(self) -> tuple[object, ...]:
        return remade, (CaseMarking, self.code, self.settings)

    def familiarity(self, word: str) -> float:
        best = self.dictionary.analyses(word)[0]
        return 0.0 if best.is_guess else max(0.0, 1 + min(best.score, 0) / 3)

    @cached_property
    def lexicon(self) -> Lexicon:
        english = Lexicon([ENGLISH], rules_for(ENGLISH, self.settings))
        return Lexicon(self.folders, rules_for(self.code, self.settings), english, _BORROWED)

    @property
    def score_settings(self) -> Lists:
        return self.lexicon["scores"]

    @property
    def relations(self) -> list[str]:
        return list(self.score_settings["relations"])

    @cached_property
    def cue_terms(self) -> MarkedTerms:
        return MarkedTerms(self.relations, lambda: self.dictionary)

    @cached_property
    def dictionary(self) -> Dictionary:
        table = self.table(self.code)
        links = table.strings("links") if (table.folder / "links.txt").is_file() else []
        return Dictionary(self.lexicon["endings"] | self.lexicon["words"], links)

    @cached_property
    def lexemes(self) -> LinkedLexemes:
        return LinkedLexemes(self.dictionary, self.wordnet, ENTITIES["person"][1])

    @cached_property
    def fillers(self) -> LinkedFillers:
        return LinkedFillers(self.wordnet, self.rules)

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.grammar_files, self.score_settings["tags"], self.relations)

    def written_scorer(self, network: SmallNetwork | None = None) -> WrittenScorer:
        return WrittenScorer(self.score_settings, self.grammar, self.lexemes, self._types, network)

    def _types(self, word: Lexeme) -> frozenset[str]:
        filler, types = self.fillers.of_word(word), self.rules.types
        names = {name for name in _TYPES if filler.share(types[name].roots) >= MOSTLY}
        if filler.animate is False:
            names.add("lifeless")
        return frozenset(names)

    @cached_property
    def parser(self) -> Parser:
        table = self.table(f"{self.code}/scorer")
        network = SmallNetwork(table, self.dictionary) if table.folder.is_dir() else None
        scorer = self.written_scorer(network)
        written = self.written_words(scorer, self.lexemes)
        return Parser(scorer, self.grammar, self.lexemes, [], written=written)

    def names(
        self, segments: Sequence[Segment], scores: Scores, opening: Sequence[bool]
    ) -> list[list[Name]]:
        """None before the parse: `phrases` takes them from the dictionary."""
        return [[] for _ in segments]

    @cached_property
    def phrases(self) -> LinkedPhrases:
        return LinkedPhrases(self.syntax_settings, self.fillers)

    @cached_property
    def clauses(self) -> MarkedClauses:
        return MarkedClauses(self.syntax_settings, self.lexemes, self.wordnet)

    @cached_property
    def status(self) -> StatusFinder:
        governors = Governors(self.lexicon["stance"], self.verbs, self.wordnet)
        return StatusFinder(self.syntax_settings, MarkedSigns(self.syntax_settings), governors)

    @cached_property
    def cues(self) -> CaseCues:
        parsed, markers = WordOrderCues(self.rules.role_rules, self.verbs), self.dictionary.markers
        causatives = self.syntax_settings.get("causative_endings", ())
        return CaseCues(parsed, self.clauses, markers, causatives, self.settings.without)

    @cached_property
    def ranker(self) -> LinkRanker:
        restrictions = self.restrictions if self.uses_restrictions else None
        return LinkRanker(self.rules, self.wordnet, self.preferences, restrictions, self.clauses)
