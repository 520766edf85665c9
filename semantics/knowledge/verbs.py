"""What each predicate can mean: its entries, their VerbNet classes, and its complements."""

from functools import cache, cached_property, lru_cache

import orjson

from semantics.knowledge.inventory import CORE_LABELS, ROLE_NAMES
from semantics.knowledge.verb_entries import (
    NO_CLASS,
    EntryArrays,
    Names,
    Place,
    VerbClass,
    VerbEntry,
    class_of_row,
)
from semantics.runtime.frozen import maker_of
from semantics.runtime.tables import Table, lookup
from semantics.text.tokens import CACHED_WORDS

_make_entry = maker_of(VerbEntry)


class Verbs:
    """The compiled entries. Those of one word are consecutive, the commonest roleset first."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._words = table.sorted_lines("words")  # `lemma pos`
        self._first_entries = table.array("first_entries").data
        self._classes = table.lines("classes")
        self.arrays = EntryArrays(*map(table.array, EntryArrays._fields))
        class_names = [line.partition("\t")[0] for line in self._classes]
        self.names = Names(
            table.lines("rolesets"), class_names, table.lines("lenders"), table.lines("place_names")
        )
        self.numbers = lru_cache(CACHED_WORDS)(self._numbers)
        self.entry = lru_cache(None)(self._read_entry)  # one object each: caches are keyed by it
        self.verb_class = lru_cache(None)(self._read_class)
        self._place = lru_cache(None)(self._read_place)

    @cached_property
    def class_names(self) -> frozenset[str]:
        return frozenset(self.names.classes)

    @cached_property
    def _valency(self) -> tuple[str, ...]:
        return self._table.lines("valency")

    @cached_property
    def _senses(self) -> list[str]:
        return self._table.strings("sense_classes")

    def entries(self, lemma: str, pos: str) -> list[VerbEntry]:
        """`pos` is v, a or n."""
        return list(map(self.entry, self.numbers(lemma, pos)))

    def has(self, lemma: str, pos: str) -> bool:
        return bool(self.numbers(lemma, pos))

    def is_phrasal(self, lemma: str, has_particle: bool) -> bool:
        """With a mere adverb (come back), only what PropBank lists counts."""
        numbers = self.numbers(lemma, "v")
        return bool(numbers) and (has_particle or self.entry(numbers[0]).roleset is not None)

    def complements(self, lemma: str) -> list[str]:
        """What may follow the verb: none, object, two_objects, clause, infinitive, and so on."""
        return (lookup(self._valency, lemma) or "").split()

    def classes_of_sense(self, lemma: str) -> dict[int, list[str]]:
        """The VerbNet classes of the verb's senses, by the senses' rank."""
        return dict(orjson.loads(lookup(self._senses, lemma) or "[]"))

    def _numbers(self, lemma: str, pos: str) -> range:
        """Where the word's entries lie in the arrays."""
        if (word := self._words.find(f"{lemma} {pos}")) < 0:
            return range(0)
        return range(self._first_entries[word], self._first_entries[word + 1])

    def _read_entry(self, number: int) -> VerbEntry:
        names, (entries, all_senses, all_places) = self.names, self.arrays
        roleset, verb_class, roles, lender, share, _, first_sense, senses, first_place, places = (
            entries.item(number)
        )
        return _make_entry(
            names.rolesets[roleset] if roleset >= 0 else None,
            self.verb_class(names.classes[verb_class]) if verb_class >= 0 else NO_CLASS,
            _roles_by_label(roles.tobytes()),
            names.lenders[lender] if lender >= 0 else "",
            tuple(all_senses[first_sense : first_sense + senses].tolist()),
            places=tuple(map(self._place, all_places[first_place : first_place + places].tolist())),
            share=share / 100,
        )

    def _read_place(self, row: tuple[int, int, int]) -> Place:
        name, listed, usual = row
        return Place(self.names.places[name], _labels(listed), _labels(usual))

    def _read_class(self, name: str) -> VerbClass:
        return class_of_row(name, row) if (row := lookup(self._classes, name)) else NO_CLASS


@cache  # many entries have the same
def _roles_by_label(roles: bytes) -> dict[str, str]:
    return {label: ROLE_NAMES[role] for label, role in zip(CORE_LABELS, roles, strict=True) if role}


def _labels(bits: int) -> tuple[str, ...]:
    return tuple(label for number, label in enumerate(CORE_LABELS) if bits >> number & 1)
