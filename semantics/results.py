"""What the engine returns. Indices count tokens from 0; offsets count characters.

Parses, roles, restrictions and senses are settled when these are made. Tokens, words, trees,
formulas, mentions and the grammaticality judgement are worked out when they are first read.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from textwrap import shorten
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, overload

from semantics.errors import InputError

if TYPE_CHECKING:
    from networkx import MultiDiGraph
    from nltk import Tree
    from nltk.sem.logic import Expression

    from semantics.text.sentences import Segment, Unit

_SHOWN = 80  # characters of text in a repr, which Jupyter sends beside the picture


class Token(NamedTuple):
    """A word or a mark, as typed."""

    text: str
    start: int  # in the sentence's text
    end: int


@dataclass(frozen=True, slots=True)
class RankedSense:
    """One sense that a word may have, with the evidence for it."""

    sense: str
    probability: float
    supersense: str
    parts: dict[str, float]  # prior, context, lesk, fit and perhaps rule; their sum is the score
    rule: str | None  # the restriction that dropped it, or the sense rule that chose it


class Details(Protocol):
    """What a reading's lazy parts are made from."""

    @property
    def entries(self) -> list[int]: ...
    @property
    def leanings(self) -> list[Any]: ...
    def words(self) -> tuple["Word", ...]: ...
    def columns(self) -> Iterator[tuple[Any, ...]]: ...
    def senses(self, word: int) -> tuple[RankedSense, ...]: ...
    def branches(self) -> list[Any]: ...
    def tree(self) -> str: ...
    def formulas(self, reading: "Reading") -> Iterator["Expression"]: ...


@dataclass(frozen=True, slots=True)
class Word:
    """What a reading says of one token."""

    lemma: str
    pos: str
    head: int | None
    relation: str
    sense: str | None
    supersense: str | None  # the sense's coarse class, such as noun.food
    entity: str | None  # person, organisation, place or time
    xpos: str
    index: int
    details: Details = field(repr=False, compare=False)

    @property
    def senses(self) -> tuple[RankedSense, ...]:
        """Best first."""
        return self.details.senses(self.index)


@dataclass(frozen=True, slots=True)
class Link:
    """Where something was last mentioned."""

    sentence: int  # 0 is the mention's own sentence, -1 the one before
    head: int
    text: str  # of its first mention
    chain: int


@dataclass(frozen=True, slots=True)
class Mention:
    """A phrase in a chain. An inferred one is an omitted object, and its `head` is the verb."""

    head: int
    span: tuple[int, int]  # empty if inferred
    text: str
    chain: int  # the offset in the input of the head of the chain's first mention
    antecedents: tuple[Link, ...] = ()  # none for a first mention; several for `Ann and Tom`
    alternatives: tuple[Link, ...] = ()
    inferred: bool = False
    probability: float = 1.0  # that its antecedents are right
    referent: str | None = None  # the name that it stands for, if its own words are not that name
    kind: str | None = None  # of what it stands for: person, organisation, place, animal or thing


@dataclass(frozen=True, slots=True)
class RoleScore:
    """How one role scored for a phrase, in natural logarithms. Having no role is a rival too."""

    role: str | None
    label: str | None
    parts: dict[str, float]  # rules, verb, network and restrictions; their sum is the score
    rules: dict[str, float]  # the weight of each rule that voted for it, heaviest first
    restriction: str | None  # that it breaks
    held_by: int | None  # the head of another phrase that has this label, and so bars it

    @property
    def score(self) -> float:
        return sum(self.parts.values())


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a phrase has its role, and not the next best."""

    decided_by: str  # rule, restriction, verb or weights
    winner: RoleScore
    runner_up: RoleScore


@dataclass(frozen=True, slots=True)
class Argument:
    """A phrase in one role of a frame."""

    role: str
    label: str
    head: int
    span: tuple[int, int]
    text: str
    sense: str | None
    probability: float
    rule: str
    cues: Any = field(repr=False, compare=False)  # what the rule saw: roles.cues.Cues
    restrictions: tuple[Any, ...] = field(repr=False, compare=False)  # that it was checked against
    explain: Callable[[], Explanation] = field(repr=False, compare=False)
    find_mentions: Callable[[], tuple[Mention, ...]] = field(
        default=tuple, repr=False, compare=False
    )

    @property
    def referent(self) -> str | None:
        """The name that a pronoun, a description or a short name stands for."""
        for mention in self.find_mentions():
            if mention.head == self.head and not mention.inferred:
                return mention.referent
        return None

    @property
    def decided_by(self) -> str:
        """`rule` if disabling its rule would change it; else the part that settled it."""
        return self.explain().decided_by

    @property
    def position(self) -> str:
        """In its clause: subject, object, indirect_object, oblique, complement and so on."""
        return str(self.cues.position)

    @property
    def marker(self) -> str:
        """Its preposition, subordinator or case ending; empty if it has none."""
        return str(self.cues.marker)


@dataclass(frozen=True, slots=True)
class Entity:
    """A name, a date or an amount."""

    kind: str  # person, organisation, place or other; date, time, money, percent or number
    span: tuple[int, int]
    text: str
    value: str | int | float | None  # a number, or a date or time in ISO 8601
    unit: str | None  # a currency, in ISO 4217
    head: int


@dataclass(frozen=True, slots=True)
class Violation:
    """A restriction that an argument breaks."""

    role: str
    kind: str  # unusual, scoped, metonymy or figurative
    expected: str
    found: str
    path: tuple[str, ...]  # from the noun's sense up the hypernym graph
    restriction: str
    reason: str


@dataclass(frozen=True, slots=True)
class Frame:
    """A predicate with its arguments, and whether the text says that it holds."""

    predicate: int
    lemma: str
    sense: str | None
    verb_class: str | None
    roleset: str | None
    negated: bool
    modal: str | None
    asserted: bool
    tense: str | None
    aspect: str
    voice: str
    kind: str  # verb, copula, adjective or noun
    head: int  # of its clause; not the predicate where that is a copula, or is elided
    arguments: tuple[Argument, ...]
    violations: tuple[Violation, ...]
    stance: str  # asserted, reported, denied, hedged, supposed, asked, ordered or wished
    according_to: str | None  # the source of the report or denial that it stands in
    speaker: int | None  # that source's head word, if it is in this sentence

    def __getitem__(self, role: str) -> Argument:
        if (argument := self.get(role)) is None:
            roles = ", ".join(a.role for a in self.arguments) or "no roles"
            raise KeyError(f"this frame of {self.lemma!r} has no {role!r}; it has {roles}")
        return argument

    def __contains__(self, role: str) -> bool:
        return self.get(role) is not None

    def __iter__(self) -> Iterator[Argument]:
        return iter(self.arguments)

    def get(self, role: str) -> Argument | None:
        return next((argument for argument in self.arguments if argument.role == role), None)

    def all(self, role: str) -> list[Argument]:
        """One for each conjunct."""
        return [argument for argument in self.arguments if argument.role == role]


@dataclass(frozen=True)
class Reading:
    """One way to understand a sentence."""

    probability: float  # that all of its roles are right
    frames: tuple[Frame, ...]
    details: Details = field(repr=False, compare=False)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        """One for each token."""
        return self.details.words()

    @cached_property
    def tree(self) -> str:
        return self.details.tree()

    @cached_property
    def logic(self) -> "Expression":
        """The formula in which the quantifiers take scope in the order that they are said."""
        return next(self.details.formulas(self))

    @cached_property
    def formulas(self) -> tuple["Expression", ...]:
        """One for each way that the quantifiers can take scope. The first is `logic`."""
        return tuple(dict.fromkeys(self.details.formulas(self)))

    def nltk_tree(self) -> "Tree":
        from semantics.formats.display import nltk_tree

        return nltk_tree(self)


@dataclass(frozen=True, slots=True)
class Dropped:
    """A reading that a restriction ruled out."""

    frames: tuple[Frame, ...]
    reason: str
    path: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault in a sentence, or the reason that it has no reading."""

    kind: str
    message: str
    tokens: tuple[int, ...]


@dataclass(frozen=True)
class Sentence:
    """An analysed sentence. Its readings come best first."""

    text: str
    start: int
    lang: str
    complete: bool
    readings: tuple[Reading, ...]
    dropped: tuple[Dropped, ...]
    segment: "Segment" = field(repr=False, compare=False)
    judge: Callable[[], tuple[tuple[Problem, ...], float]] = field(repr=False, compare=False)
    parses: int | None = None  # how many the written rules allow, under the Earley parser
    entities: tuple[Entity, ...] = ()
    find_mentions: Callable[[], tuple[Mention, ...]] = field(
        default=tuple, repr=False, compare=False
    )

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.judge()[0]

    @property
    def grammatical(self) -> bool:
        return bool(self.readings) and not self.problems

    @property
    def acceptability(self) -> float:
        return self.judge()[1]

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        """The phrases that are linked to others in the document."""
        return self.find_mentions()

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        segment = self.segment
        return tuple(map(Token, segment.typed_forms(), segment.starts, segment.ends()))

    @property
    def plain_text(self) -> str:
        """The text without its markup, and with its broken words joined."""
        return self.segment.plain_text

    @property
    def unit(self) -> "Unit | None":
        """The paragraph, heading, item or cell of running text that it stands in."""
        return self.segment.unit

    @property
    def best(self) -> Reading:
        if not self.readings:
            cause = self.problems[0].message if self.problems else "It is blank."
            raise InputError(f"The sentence has no reading. {cause}")
        return self.readings[0]

    def graph(self, reading: Reading | None = None) -> "MultiDiGraph":
        """The frames of a reading, by default the best, as a NetworkX graph."""
        from semantics.formats.display import graph

        return graph(self, reading)

    def svg(self, reading: Reading | None = None) -> str:
        """A drawing of the tree."""
        from semantics.formats.display import tree_svg

        return tree_svg(self, reading)

    def __repr__(self) -> str:
        return f"<Sentence {shorten(self.text, _SHOWN)!r}, readings: {len(self.readings)}>"

    def _repr_html_(self) -> str:
        return Document((self,))._repr_html_()


@dataclass(frozen=True)
class Document(Sequence[Sentence]):
    """The analysed sentences of one text."""

    sentences: tuple[Sentence, ...]

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sentence | Sequence[Sentence]:
        return self.sentences[index]

    def __len__(self) -> int:
        return len(self.sentences)

    def __repr__(self) -> str:
        opening = self.sentences[0].text if self.sentences else ""
        return f"<Document {shorten(opening, _SHOWN)!r}, sentences: {len(self)}>"

    def _repr_html_(self) -> str:
        from semantics.formats.display import notebook

        return notebook(self.sentences)
