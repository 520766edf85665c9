"""Verb entries: as objects for those who read one, and as arrays for the choice among many."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import orjson

from semantics.knowledge.inventory import CORE_LABELS, ROLE_NUMBERS, label_bits
from semantics.runtime.tables import Array, find, read_only


@dataclass(frozen=True, eq=False)
class VerbClass:
    """A VerbNet class, with what it inherits."""

    name: str
    lineage: frozenset[str]  # its own name and those of the classes above it
    frames: dict[str, tuple[str, ...]]  # a position, or a preposition: the roles found there
    restrictions: dict[str, list[list[str]]]  # role: groups of types, one of each group to hold
    row: str = field(repr=False)  # of the table

    @cached_property
    def semantics(self) -> list[Any]:
        """For each frame: its roles, and its predicates over events and roles."""
        return list(orjson.loads(self.row)[-1]) if self.row else []

    @property
    def family(self) -> str:
        return family_of(self.name)


def family_of(name: str) -> str:
    """The top class of a subclass: give-13.1 for give-13.1-1."""
    return "-".join(name.split("-", 2)[:2])


def class_of_row(name: str, row: str) -> VerbClass:
    lineage, frames, restrictions, _ = orjson.loads(row)
    roles = {place: tuple(roles) for place, roles in frames.items()}
    return VerbClass(name, frozenset(lineage), roles, restrictions, row)


NO_CLASS = VerbClass("", frozenset(), {}, {}, "")


class Place(NamedTuple):
    """Which of an entry's arguments stand in one place of the clause, such as after `with`."""

    name: str  # as `Cues.place`; or `object with`, for the object where that preposition follows
    listed: tuple[str, ...]  # the labels that VerbNet's frames or PropBank's examples have there
    usual: tuple[str, ...] = ()  # the one that most of the examples have


@dataclass(frozen=True, eq=False, slots=True)
class VerbEntry:
    """One meaning of a verb, adjective or event noun. It gives a frame all of its fields."""

    roleset: str | None
    verb_class: VerbClass
    roles: dict[str, str]  # PropBank label: thematic role
    borrowed_from: str = ""  # the synonym or hypernym that lent its class, if the verb has none
    senses: tuple[int, ...] = ()  # the WordNet synsets that have this meaning
    name: str = ""  # of an entry in a rule file
    places: tuple[Place, ...] = ()
    share: float = 1.0  # of the word's uses that have this roleset


UNKNOWN = VerbEntry(None, NO_CLASS, {"ARG0": "agent", "ARG1": "patient"})


def framed_places(frames: dict[str, tuple[str, ...]], roles: dict[str, str]) -> tuple[Place, ...]:
    """Where a class's frames put the labels that have its roles."""
    places = (
        Place(name, tuple(label for label, role in roles.items() if role in framed))
        for name, framed in frames.items()
    )
    return tuple(place for place in places if place.listed)


# A name is stored as its number in the `Names`, or -1; a set of labels as `label_bits`.
ENTRY = np.dtype(
    [
        ("roleset", np.int16),
        ("verb_class", np.int16),
        ("roles", np.uint8, len(CORE_LABELS)),
        ("lender", np.int16),
        ("share", np.uint8),  # in hundredths, at least 1
        ("is_users", np.bool_),
        ("first_sense", np.int32),
        ("senses", np.uint8),
        ("first_place", np.int32),
        ("places", np.uint8),
    ]
)
PLACE = np.dtype([("name", np.int16), ("listed", np.uint8), ("usual", np.uint8)])


class Names(NamedTuple):
    """Sorted lists of the names that entries use."""

    rolesets: Sequence[str]
    classes: Sequence[str]
    lenders: Sequence[str]
    places: Sequence[str]


class EntryArrays(NamedTuple):
    """Entries, and the runs of senses and of places that each points to."""

    entries: Array
    senses: Array
    places: Array

    def extended(self, more: Sequence[VerbEntry], names: Names) -> "EntryArrays":
        """A copy with more entries at its end. Entries with the same places share them."""
        rows = []
        senses: list[int] = []
        places: list[tuple[int, int, int]] = []
        first_places: dict[tuple[Place, ...], int] = {}
        for entry in more:
            if entry.places not in first_places:
                first_places[entry.places] = len(self.places) + len(places)
                places += [
                    (find(names.places, name), label_bits(listed), label_bits(usual))
                    for name, listed, usual in entry.places
                ]
            rows.append(
                (
                    find(names.rolesets, entry.roleset or ""),
                    find(names.classes, entry.verb_class.name),
                    [ROLE_NUMBERS[entry.roles.get(label, "")] for label in CORE_LABELS],
                    find(names.lenders, entry.borrowed_from),
                    max(round(100 * entry.share), 1),
                    bool(entry.name),
                    len(self.senses) + len(senses),
                    len(entry.senses),
                    first_places[entry.places],
                    len(entry.places),
                )
            )
            senses += entry.senses
        return EntryArrays(
            _joined(self.entries, rows), _joined(self.senses, senses), _joined(self.places, places)
        )


NO_ENTRIES = EntryArrays(np.empty(0, ENTRY), np.empty(0, np.int32), np.empty(0, PLACE))


def _joined(array: Array, more: list[Any]) -> Array:
    return read_only(np.concatenate([array, np.array(more, array.dtype)]))
