"""What goes into the choice of a clause's entry and roles, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from semantics.clauses.finder import Clause
from semantics.knowledge.fillers import Filler
from semantics.knowledge.rules import Restriction, RoleRule
from semantics.knowledge.verb_entries import VerbEntry
from semantics.parsing.parses import Parse
from semantics.roles.cues import Cues
from semantics.runtime.tables import Array


class Predication(NamedTuple):
    """A clause, with what is known of it before any role is. The lists go by slot."""

    parse: Parse
    clause: Clause
    cues: list[Cues]
    fillers: list[Filler]
    restricted: list[tuple[int, Filler]]  # the noun that restrictions apply to, and its filler
    first_word: int  # its sentence's, in the `SenseShares`


class SenseShares(Protocol):
    """How likely each sense of each word of a batch is, from its context."""

    @property
    def offsets(self) -> Array:
        """Where each word's senses begin."""

    @property
    def synsets(self) -> Array: ...

    @property
    def shares(self) -> Array: ...

    @property
    def best(self) -> list[int]:
        """Each word's likeliest synset, or -1."""

    def probabilities(self, word: int) -> dict[int, float]:
        """By synset."""


class Verdict(NamedTuple):
    """What the restrictions say of a noun in a role."""

    restrictions: tuple[Restriction, ...] = ()  # all that apply
    broken: Restriction | None = None
    cost: float = 0.0  # taken from the role's score


class Question(NamedTuple):
    """Whether the noun of one slot of a verb's clause may have a role."""

    predication: Predication
    slot: int
    entry: VerbEntry
    role: str
    place: str  # as `ReadsCues.place`
    senses: SenseShares


Judge = Callable[[Question], Verdict]


class Choice(NamedTuple):
    """The role that one slot was given."""

    slot: int
    label: int  # in LABELS
    role: str
    rule: RoleRule  # the weightiest that voted for it
    probability: float
    restrictions: tuple[Restriction, ...]
    broken: Restriction | None

    @property
    def is_ruled_out(self) -> bool:
        return self.broken is not None and self.broken.is_hard


@dataclass(slots=True, eq=False)
class Checked:
    """A clause with its entry and roles settled, and checked against the restrictions."""

    clause: Clause
    predication: Predication
    senses: SenseShares  # that it was chosen by
    entry: VerbEntry
    choices: list[Choice]  # by slot; a slot with no role has none
    cost: float  # to its reading, of the restrictions that it breaks or had to avoid
    refused: "Checked | None" = None  # what would have won, had it not broken a hard restriction

    @property
    def parse(self) -> Parse:
        return self.predication.parse

    @property
    def cues(self) -> list[Cues]:
        return self.predication.cues

    @property
    def restricted(self) -> list[tuple[int, Filler]]:
        return self.predication.restricted
