"""One language's stages, each loaded when it is first needed."""

import tomllib
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from semantics.clauses.finder import ClauseFinder
from semantics.clauses.noun_phrases import PhraseFinder
from semantics.clauses.status import StatusFinder
from semantics.grammaticality import Checks
from semantics.knowledge.fillers import Fillers
from semantics.knowledge.lexemes import Lexemes
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rule_files import RuleReader
from semantics.knowledge.rules import RuleSet
from semantics.knowledge.sources import Source
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet, load_wordnet
from semantics.languages.user_files import language_of_grammar, language_of_rules
from semantics.parsing.grammar import Grammar, grammar_sources
from semantics.parsing.parser import Parser
from semantics.parsing.scorer import Scorer
from semantics.roles.labeller import Labeller
from semantics.roles.weights import LabelScorer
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

Stage = TypeVar("Stage")

_SHARED: WeakValueDictionary[object, Any] = WeakValueDictionary()


def shared(load: Callable[["Language"], Stage]) -> "cached_property[Stage]":
    """A stage that no rule file affects. Engines that differ only in rules use the same one."""

    def find(language: "Language") -> Stage:
        settings = language.settings
        sees_animacy = "animacy" not in settings.without  # the one cue that a scorer hides
        key = load, language.code, settings.compiled, settings.grammars, sees_animacy
        if (stage := _SHARED.get(key)) is None:
            stage = _SHARED[key] = load(language)
        return cast(Stage, stage)

    return cached_property(find)


def forget_tables() -> None:
    """Have the next language read the compiled tables again."""
    _SHARED.clear()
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
    def grammar_files(self) -> list[Source]:
        settings = self.settings
        built_in = dict.fromkeys(s for folder in self.folders for s in grammar_sources(folder))
        users = [s for s in settings.grammars if language_of_grammar(s, settings) == self.code]
        return [*built_in, *users]

    def table(self, name: str) -> Table:
        return Table(self.settings.compiled / name)

    def _toml(self, name: str) -> dict[str, Any]:
        return tomllib.loads(Source.read(LEXICON / self.code / name).text)

    @cached_property
    def text_settings(self) -> dict[str, Any]:
        return self._toml("text.toml")

    @cached_property
    def syntax_settings(self) -> dict[str, Any]:
        return self._toml("syntax.toml")

    @cached_property
    def wordnet(self) -> WordNet:
        return load_wordnet(self.settings.compiled / "wordnet")

    @shared
    def morphology(self) -> Morphology:
        return Morphology(self.text_settings, self.wordnet)

    @shared
    def verbs(self) -> Verbs:
        return Verbs(self.table("verbs"))

    @shared
    def preferences(self) -> Preferences:
        return Preferences(self.table("preferences"), self.wordnet)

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

    @shared
    def splitter(self) -> Splitter:
        return Splitter(self.text_settings, self.morphology.is_compound_verb)

    @shared
    def lexemes(self) -> Lexemes:
        return Lexemes(self.syntax_settings["pronouns"], self.wordnet, self.morphology)

    @shared
    def parser(self) -> Parser:
        scorer = Scorer(self.table(f"{self.code}/scorer"), self.wordnet, self.morphology)
        grammar = Grammar(self.grammar_files, scorer.tags, scorer.relations)
        settings = self.syntax_settings
        return Parser(scorer, grammar, self.lexemes, settings["ambiguity"], settings["set_off"])

    @cached_property
    def phrases(self) -> PhraseFinder:
        return PhraseFinder(self.syntax_settings, self.wordnet, self.fillers)

    @shared
    def clauses(self) -> ClauseFinder:
        return ClauseFinder(self.syntax_settings, self.verbs)

    @shared
    def status(self) -> StatusFinder:
        return StatusFinder(self.syntax_settings)

    @shared
    def checks(self) -> Checks:
        return Checks(self.syntax_settings | self._toml("checks.toml"), self.verbs, self.wordnet)

    @shared
    def label_scorer(self) -> LabelScorer:
        return LabelScorer(self.table(f"{self.code}/roles"), self.settings.without)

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

    @shared
    def lesk(self) -> Lesk:
        return Lesk(self.table("lesk"), self.wordnet)

    @shared
    def gatherer(self) -> Gatherer:
        return Gatherer(self.table("senses"), self.wordnet, self.lesk, self.preferences)

    @cached_property
    def ranker(self) -> Ranker:
        weights, settings = self.table("senses").array("weights"), self.settings
        return Ranker(self.gatherer, self.wordnet, weights, settings.without, settings.lesk)
