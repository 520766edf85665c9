"""A language: the knowledge that all share, and the stages that its family supplies."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from semantics.grammaticality import Checks
from semantics.knowledge.lexemes import MakesLexemes
from semantics.knowledge.lexicon import Lexicon, Lists
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rule_files import RuleReader
from semantics.knowledge.rules import RuleSet
from semantics.knowledge.sources import Source
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet, load_wordnet
from semantics.languages.protocols import Stages
from semantics.languages.user_files import language_of_grammar, language_of_rules, rules_for
from semantics.parsing.grammar import grammar_sources
from semantics.parsing.scorer import ScoresWords
from semantics.parsing.written_words import WrittenWords
from semantics.roles.chooser import FrameChooser, Knowledge
from semantics.roles.learned import load_weights
from semantics.runtime.sharing import forget_shared, shared
from semantics.runtime.tables import LEXICON, Table
from semantics.senses.alarms import Alarms
from semantics.senses.glosses import Glosses
from semantics.senses.judging import RestrictionJudge
from semantics.senses.leanings import Leanings
from semantics.senses.lesk import Lesk
from semantics.senses.literal_verbs import LiteralVerbs
from semantics.senses.restrictions import Restrictions
from semantics.senses.violations import Violations
from semantics.settings import Settings


def forget_tables() -> None:
    """Have the next language read the compiled tables again."""
    forget_shared()
    load_wordnet.cache_clear()
    load_weights.cache_clear()


@lru_cache(4)
def remade(family: Callable[..., "Language"], *arguments: object) -> "Language":
    """A result that crosses between processes names its language, to be explained by it later."""
    return family(*arguments)


class Language(Stages):
    """Each part is loaded when it is first needed. A family's subclass supplies the `Stages`.

    folders: its own under grammars/ and lexicon/. A later one adds to those before it.
    """

    def __init__(self, code: str, folders: list[str], settings: Settings) -> None:
        self.code, self.folders, self.settings = code, folders, settings
        self.uses_restrictions = "restrictions" not in settings.without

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
        """English's, since every language's rules name verbs in English."""
        return shared(Morphology, self.text_settings, self.wordnet)

    @cached_property
    def verbs(self) -> Verbs:
        return shared(Verbs, self.table("verbs"))

    @cached_property
    def preferences(self) -> Preferences:
        return shared(Preferences, self.table("preferences"), self.wordnet)

    @cached_property
    def rules(self) -> RuleSet:
        roles = [path for folder in self.folders for path in (LEXICON / folder).glob("roles.toml")]
        built_in = [Source.read(path) for path in (*sorted(LEXICON.glob("*.toml")), *roles)]
        users = self.settings.rules
        foreign = [s for s in users if language_of_rules(s, self.settings) != self.code]
        reader = RuleReader(self.wordnet, self.verbs, self.morphology, self.cue_terms)
        rules = reader.read(built_in, users, foreign)
        reader.look_over(self.lexicon.added())
        return rules

    def written_words(self, scorer: ScoresWords, lexemes: MakesLexemes) -> WrittenWords | None:
        """For the parser, if a rule file has any [words]."""
        if not (words := self.rules.written_words):
            return None
        return WrittenWords(words, scorer, lexemes, self.lexicon["rule_terms"].get("stand_ins", {}))

    @cached_property
    def checks(self) -> Checks:
        return shared(
            _checks, self.syntax_settings, self.lexicon["checks"], self.verbs, self.wordnet
        )

    @cached_property
    def restrictions(self) -> Restrictions:
        rules, wordnet = self.rules, self.wordnet
        return Restrictions(rules, wordnet, self.verbs, self.preferences, self.literal_verbs)

    @cached_property
    def literal_verbs(self) -> LiteralVerbs:
        return shared(LiteralVerbs, self.wordnet, self.lexicon["figures"]["verbs"])

    @cached_property
    def judge(self) -> RestrictionJudge:
        return RestrictionJudge(
            self.rules, self.wordnet, self.restrictions, self.preferences, self.literal_verbs
        )

    @cached_property
    def alarms(self) -> Alarms:
        return Alarms(
            self.rules, self.wordnet, self.restrictions, self.preferences, self.literal_verbs
        )

    @cached_property
    def leanings(self) -> Leanings:
        preferences = self.preferences if self.uses_restrictions else None
        words = self.lexicon["figures"].get("attachment", {})
        return Leanings(self.rules, self.wordnet, preferences, words)

    @cached_property
    def chooser(self) -> FrameChooser:
        without = self.settings.without
        weights = load_weights(self.table(f"{self.code}/roles"), "learned" not in without)
        judge = self.judge if self.uses_restrictions else None
        knowledge = Knowledge(self.rules, self.verbs, self.wordnet, weights)
        return FrameChooser(knowledge, self.cues, judge, without)

    @cached_property
    def violations(self) -> Violations:
        return Violations(self.rules, self.wordnet)

    @cached_property
    def lesk(self) -> Lesk:
        return shared(Lesk, self.table("lesk"), self.wordnet)

    @cached_property
    def glosses(self) -> Glosses:
        return shared(Glosses, self.wordnet, self.lesk, self.verbs)


def _checks(syntax: Lists, checks: Lists, verbs: Verbs, wordnet: WordNet) -> Checks:
    return Checks(syntax | checks, verbs, wordnet)
