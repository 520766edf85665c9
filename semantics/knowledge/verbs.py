"""What each predicate can mean: its PropBank rolesets, VerbNet classes and complements."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import orjson

from semantics.knowledge.inventory import CORE_LABELS
from semantics.runtime.tables import Table, lookup
from semantics.text.tokens import CACHED_WORDS


@dataclass(frozen=True, eq=False)
class VerbClass:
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


NO_CLASS = VerbClass("", frozenset(), {}, {}, "")


@dataclass(frozen=True, eq=False)
class VerbEntry:
    """One meaning of a verb, adjective or event noun. It gives a frame all of its fields."""

    roleset: str | None
    verb_class: VerbClass
    roles: dict[str, str]  # PropBank label: thematic role
    borrowed_from: str = ""  # the synonym or hypernym that lent its class, if the verb has none
    senses: tuple[int, ...] = ()  # the WordNet synsets that have this meaning
    name: str = ""  # of an entry in a rule file

    @cached_property
    def signature(self) -> tuple[tuple[str, str], ...]:
        return tuple(self.roles.items())


UNKNOWN = VerbEntry(None, NO_CLASS, {"ARG0": "agent", "ARG1": "patient"}, "")


class Verbs:
    def __init__(self, table: Table) -> None:
        self._usages = table.lines("usages")
        self._classes = table.lines("classes")
        self._valency = table.lines("valency")
        self._table = table
        self.usages = lru_cache(CACHED_WORDS)(self._read_usages)
        self.verb_class = lru_cache(None)(self._read_class)

    @cached_property
    def class_names(self) -> frozenset[str]:
        return frozenset(line.partition("\t")[0] for line in self._classes)

    @cached_property
    def _senses(self) -> list[str]:
        return self._table.strings("sense_classes")

    def has(self, lemma: str, pos: str) -> bool:
        return bool(self.usages(lemma, pos))

    def is_phrasal(self, lemma: str, has_particle: bool) -> bool:
        """With a mere adverb (come back), only what PropBank lists counts."""
        usages = self.usages(lemma, "v")
        return bool(usages) and (has_particle or usages[0].roleset is not None)

    def complements(self, lemma: str) -> list[str]:
        """What may follow the verb: none, object, two_objects, clause, infinitive, and so on."""
        return (lookup(self._valency, lemma) or "").split()

    def classes_of_sense(self, lemma: str) -> dict[int, list[str]]:
        """The VerbNet classes of the verb's senses, by the senses' rank."""
        return dict(orjson.loads(lookup(self._senses, lemma) or "[]"))

    def _read_usages(self, lemma: str, pos: str) -> list[VerbEntry]:
        found = []
        for row in filter(None, (lookup(self._usages, f"{lemma} {pos}") or "").split(";")):
            roleset, name, roles, lender = row.split(",")
            labelled = zip(CORE_LABELS, roles.split(" "), strict=False)
            named = {label: role for label, role in labelled if role}
            found.append(VerbEntry(roleset or None, self.verb_class(name), named, lender))
        return found

    def _read_class(self, name: str) -> VerbClass:
        if not (row := lookup(self._classes, name)):
            return NO_CLASS
        lineage, frames, restrictions, _ = orjson.loads(row)
        return VerbClass(
            name,
            frozenset(lineage),
            {p: tuple(roles) for p, roles in frames.items()},
            restrictions,
            row,
        )
