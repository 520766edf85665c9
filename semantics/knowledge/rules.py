"""What rule files say, once they are read and checked."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from semantics.errors import RuleError
from semantics.knowledge.verb_entries import VerbEntry
from semantics.text.tokens import plain

Synsets = frozenset[int]

HARD = 2.5  # what breaking a hard restriction costs a reading, in natural logarithms
COMMON = 0.04  # senses with less than this share of a noun's uses, together, do not excuse it
MOSTLY, SOMETIMES = 0.4, 0.12  # the shares of a noun's uses that `is_a` and `can_be` ask for
USER_WEIGHT = 50.0  # outweighs anything learned
FROM_FRAMES, ANY_CORE = "from_frames", "any_core"  # stand for roles in a role rule


class Named(Protocol):
    """Any rule. A later one of the same name replaces it."""

    @property
    def name(self) -> str: ...


@dataclass(frozen=True, eq=False)
class Kind:
    """A set of WordNet subtrees, and what its author called it."""

    name: str
    roots: Synsets
    share: float = MOSTLY  # for a role rule, a noun is of the kind if this share of its uses are


@dataclass(frozen=True, eq=False)
class RoleRule:
    """Proposes roles for a phrase whose cues it matches."""

    name: str
    when: dict[str, frozenset[object]]  # each cue's allowed values
    is_a: Kind | None
    roles: tuple[str, ...]
    labels: tuple[str, ...]  # more labels under which it may give its first role
    weight: float
    origin: str  # file and line
    is_users: bool
    never: frozenset[str] = frozenset()  # roles that no built-in rule may give where it holds
    instead_of: frozenset[str] = frozenset()  # the verb's roles that it renames to its first


@dataclass(frozen=True, eq=False, slots=True)
class Restriction:
    """What a verb asks of the noun in one of its roles."""

    name: str
    roles: frozenset[str]
    must_be: Kind | None
    must_not_be: Kind | None
    source: str  # user, written, VerbNet, learned; literal, of a physical verb; or literal sense
    cost: float = HARD
    is_graded: bool = False  # then it only lowers a score: it neither drops nor marks
    verbs: frozenset[str] = frozenset()
    senses: Synsets = frozenset()
    verb_classes: frozenset[str] = frozenset()
    origin: str = ""
    enough: float = COMMON  # the share of a noun's uses that must meet it

    @property
    def is_hard(self) -> bool:
        return self.source in ("user", "written") and not self.is_graded

    @property
    def expected(self) -> str:
        wanted = [self.must_be.name] if self.must_be else []
        return ", ".join([*wanted, f"not {self.must_not_be.name}"] if self.must_not_be else wanted)


@dataclass(frozen=True, eq=False)
class SenseRule:
    """Gives a word a sense where its cue words stand near it."""

    name: str
    word: str
    sense: int
    near: frozenset[str]  # anywhere in the sentence, or within `window` tokens
    window: int | None
    before: frozenset[str]  # the word just before it
    after: frozenset[str]
    origin: str


@dataclass(frozen=True)
class Metonymy:
    """Lets a noun of one kind stand for a noun of another."""

    name: str
    found: Kind
    expected: Kind
    countable: bool  # only of a noun with a determiner, or a plural: a glass, not glass


@dataclass(frozen=True, eq=False)
class AttachmentRule:
    """Favours or bars a preposition's phrase on the verb, or on the noun before it.

    A condition that is empty, or None, always holds.
    """

    name: str
    markers: frozenset[str]
    verbs: frozenset[str]
    verb_is: Kind | None
    noun_is: Kind | None  # the noun that the phrase could modify
    object_is: Kind | None  # the preposition's own noun
    on: str  # verb or noun
    weight: float  # added to the log odds of a reading that attaches it there
    origin: str
    is_users: bool


class WrittenEntry(NamedTuple):
    """A verb entry of a rule file."""

    word: tuple[str, str]  # its lemma, and v, n or a
    entry: VerbEntry

    @property
    def name(self) -> str:
        return self.entry.name

    def overlaps(self, other: "WrittenEntry") -> bool:
        return self.word == other.word and not set(self.entry.senses).isdisjoint(other.entry.senses)


def squeezed(text: str) -> str:
    """A spelling without its case, spaces and hyphens, so that tokens need not match."""
    return "".join(plain(text).lower().replace("-", " ").split())


@dataclass(frozen=True, eq=False)
class WrittenWord:
    """A word, term, name or idiom under [words], as the parser looks for it."""

    key: str  # what rules and `RuleSet.words` call it
    lemma: str  # only if the file gives one
    spellings: dict[str, tuple[int, str]]  # squeezed: where its head starts, and its inflection
    tags: tuple[str, ...]  # the parts of speech that its head may have; none allows any
    is_name: bool  # then the text must have a capital in it
    is_one_token: bool


@dataclass
class RuleSet:
    """Later files come first in each list, so that a user's rules win."""

    types: dict[str, Kind] = field(default_factory=dict)
    built_in_types: set[str] = field(default_factory=set)  # the names that built-in files define
    words: dict[tuple[str, str], int] = field(default_factory=dict)  # (lemma, n or v): its is_a
    role_rules: list[RoleRule] = field(default_factory=list)
    restrictions: list[Restriction] = field(default_factory=list)
    sense_rules: list[SenseRule] = field(default_factory=list)
    metonymies: list[Metonymy] = field(default_factory=list)
    attachments: list[AttachmentRule] = field(default_factory=list)
    written_entries: list[WrittenEntry] = field(default_factory=list)
    event_nouns: set[str] = field(default_factory=set)  # their senses are verbs, under `words`
    written_words: list[WrittenWord] = field(default_factory=list)
    warnings: list[RuleError] = field(default_factory=list)  # about rules that cannot match

    @cached_property
    def sense_rules_by_word(self) -> dict[str, list[SenseRule]]:
        by_word: dict[str, list[SenseRule]] = {}
        for rule in self.sense_rules:
            by_word.setdefault(rule.word, []).append(rule)
        return by_word

    @property
    def entries(self) -> dict[tuple[str, str], list[VerbEntry]]:
        """By lemma and part of speech."""
        by_word: dict[tuple[str, str], list[VerbEntry]] = {}
        for word, entry in self.written_entries:
            by_word.setdefault(word, []).append(entry)
        return by_word

    @property
    def predicates(self) -> frozenset[tuple[str, str]]:
        """The words that rule files give roles to."""
        nouns = [(noun, "n") for noun in self.event_nouns]
        return frozenset([*nouns, *(written.word for written in self.written_entries)])

    @property
    def names(self) -> set[str]:
        rules: list[Named] = [*self.role_rules, *self.restrictions, *self.sense_rules]
        rules += [*self.metonymies, *self.attachments, *self.written_entries]
        return {rule.name for rule in rules}
