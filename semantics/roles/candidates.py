"""The entries that a clause's predicate may have: the compiled ones, and users'."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from semantics.clauses.finder import Clause
from semantics.knowledge.rules import RuleSet
from semantics.knowledge.verb_entries import UNKNOWN, VerbEntry, framed_places
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet

POS_OF_KIND = {"verb": "v", "copula": "v", "adjective": "a", "noun": "n"}


class Candidates:
    """Numbers every entry. Users' come after the compiled ones, whose first is for unknown words.

    A user's entry takes its senses from the word's compiled entries. With none, it replaces them.
    """

    def __init__(self, verbs: Verbs, rules: RuleSet, wordnet: WordNet) -> None:
        self._verbs, self._compiled = verbs, len(verbs.arrays.entries)
        changed = {
            (word, pos): _like(synset, verbs, wordnet)
            for (word, synset_pos), synset in rules.words.items()
            if synset_pos == "v"
            for pos in ("vn" if word in rules.event_nouns else "v")
        }
        for word, written in rules.entries.items():
            changed[word] = _merged(written, changed.get(word) or verbs.entries(*word))
        self._added: list[VerbEntry] = []
        self._numbers = {}
        for word, entries in changed.items():
            first = self._compiled + len(self._added)
            self._numbers[word] = range(first, first + len(entries))
            self._added += entries
        self.arrays = verbs.arrays.extended(self._added, verbs.names) if changed else verbs.arrays

    def entry(self, number: int) -> VerbEntry:
        if number < self._compiled:
            return self._verbs.entry(number)
        return self._added[number - self._compiled]

    def is_event(self, noun: str) -> bool:
        return (noun, "n") in self._numbers or self._verbs.has(noun, "n")

    def numbers(self, clause: Clause, rolesets: Collection[str] = ()) -> range:
        """The predicate's entries; only those of the first of the `rolesets` that it has."""
        pos, users = POS_OF_KIND[clause.kind], self._numbers
        if users and (numbers := users.get((clause.native, pos)) or users.get((clause.lemma, pos))):
            return numbers
        numbers = self._verbs.numbers(clause.lemma, pos) or range(1)
        for roleset in rolesets:
            if named := [number for number in numbers if self.entry(number).roleset == roleset]:
                return range(named[0], named[-1] + 1)
        return numbers


def _like(synset: int, verbs: Verbs, wordnet: WordNet) -> list[VerbEntry]:
    """The entry of a word that a rule file says is a kind of the synset."""
    entries = verbs.entries(wordnet.names[synset].rsplit(".", 2)[0], "v") or [UNKNOWN]
    entry = next((entry for entry in entries if synset in entry.senses), entries[0])
    return [replace(entry, senses=(synset,))]


def _merged(written: Sequence[VerbEntry], compiled: Sequence[VerbEntry]) -> list[VerbEntry]:
    places = {entry.roleset: entry.places for entry in reversed(compiled) if entry.roleset}
    merged = [
        replace(
            entry,
            places=places.get(entry.roleset or "")
            or framed_places(entry.verb_class.frames, entry.roles),
        )
        for entry in written
    ]
    if all(entry.senses for entry in written):
        taken = {sense for entry in written for sense in entry.senses}
        for entry in compiled:
            if senses := tuple(sense for sense in entry.senses if sense not in taken):
                merged.append(replace(entry, senses=senses))
    return merged
