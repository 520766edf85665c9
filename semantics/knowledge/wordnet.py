"""The compiled WordNet: entries, their senses, and the hypernym graph."""

from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from semantics.runtime.tables import Array, Table
from semantics.text.tokens import CACHED_WORDS, unaccented

if TYPE_CHECKING:
    import networkx as nx

WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
_CACHED_NAMES = 2000
_CACHED_LEMMAS = 2000  # a new word is looked up several times, and then seldom again


class Inventory(NamedTuple):
    """Which senses there are, as a kernel reads them."""

    offsets: Array  # each entry's range of senses
    synsets: Array  # by sense
    supersense: Array  # by synset


class WordNet:
    """Synsets and entries (a lemma with a part of speech) are numbered in alphabetical order.

    A sense is one entry's use of one synset. An entry's senses are consecutive numbers.
    """

    def __init__(self, table: Table) -> None:
        self._folder = table.folder
        self.names = table.sorted_lines("synsets")
        self.entries = table.sorted_lines("entries")
        self.senses = table.ragged("senses")
        self.counts = table.array("counts")
        self.capitalised = table.array("capitalised")
        self.hypernyms = table.ragged("hypernyms")
        self._wholes, self._derivations = table.array("wholes"), table.array("derivations")
        self.supersenses = table.strings("supersenses")
        self.supersense = table.array("supersense")
        self._supersense = self.supersense.data  # far quicker to index singly
        self.inventory = Inventory(self.senses.offsets, self.senses.values, self.supersense)
        self.irregular_forms = table.mapping("irregular")
        self._first_names = table.mapping("first_names")
        self.entries_of = lru_cache(_CACHED_LEMMAS)(self._entries_of)
        self.name_of = lru_cache(_CACHED_NAMES)(self._name_of)
        self.ancestors = lru_cache(CACHED_WORDS)(self._ancestors)

    def __reduce__(self) -> tuple[Any, ...]:
        """Results that cross between processes name the tables instead of copying them."""
        return load_wordnet, (self._folder,)

    def entry(self, lemma: str, pos: str) -> int:
        """-1 if WordNet lacks it. `lemma` is in lower case, with underscores for spaces."""
        return self.entries_of(lemma).get(pos, -1)

    def _entries_of(self, lemma: str) -> dict[str, int]:
        """By part of speech."""
        return self.entries.endings(lemma + " ")

    def _name_of(self, synset: int) -> str | None:
        """None for -1, which is no sense."""
        return self.names[synset] if synset >= 0 else None

    def synset(self, name: str) -> int:
        """-1 if there is none. As in NLTK, any synonym may name it: `auto.n.01` is `car.n.01`."""
        if (number := self.names.find(name)) >= 0 or name.count(".") < 2:
            return number
        lemma, pos, rank = name.rsplit(".", 2)
        synsets = self.synsets(lemma, pos)
        return synsets[int(rank) - 1] if rank.isdecimal() and 0 < int(rank) <= len(synsets) else -1

    def synsets(self, lemma: str, pos: str) -> list[int]:
        """Commonest first."""
        entry = self.entry(lemma, pos)
        return self.senses[entry] if entry >= 0 else []

    def senses_of(self, entry: int) -> slice:
        return self.senses.span(entry)

    def frequency(self, entry: int) -> int:
        return sum(self.counts[self.senses_of(entry)].tolist())

    def irregular(self, form: str, pos: str) -> list[str]:
        return self.irregular_forms.get(f"{form} {pos}", "").split()

    def gender(self, name: str) -> str | None:
        """'f', 'm' or 'fm' for a first name."""
        return self._first_names.get(unaccented(name))

    def supersense_of(self, synset: int) -> str:
        return self.supersenses[self._supersense[synset]]

    def wholes(self, synset: int) -> list[int]:
        """What the noun is a part or a substance of: an antler, of a deer."""
        return _linked(self._wholes, synset)

    def source_verbs(self, synset: int) -> list[int]:
        """The verbs that the noun is derived from, or that are derived from it: cutter and cut."""
        return _linked(self._derivations, synset)

    def synonyms(self, synset: int) -> list[str]:
        senses = np.flatnonzero(self.senses.values == synset)
        senses = senses[np.argsort(-self.counts[senses].astype(int), kind="stable")]
        return [self.entries[entry][:-2].replace("_", " ") for entry in self.entry_of_sense[senses]]

    @cached_property
    def entry_of_sense(self) -> Array:
        return np.repeat(np.arange(len(self.entries)), np.diff(self.senses.offsets))

    def _ancestors(self, synset: int) -> tuple[int, ...]:
        """The synset and all above it."""
        parents = self.hypernyms[synset]
        if len(parents) == 1:
            return (synset, *self.ancestors(parents[0]))
        return (synset, *dict.fromkeys(chain.from_iterable(map(self.ancestors, parents))))

    @cached_property
    def priors(self) -> Array:
        return sense_priors(self.counts, self.senses.offsets).astype(np.float32)

    def path(self, synset: int, goals: frozenset[int] = frozenset()) -> list[int]:
        """The shortest walk up to one of `goals`; failing that, to a root."""
        walks, seen = [[synset]], {synset}
        for walk in walks:
            if walk[-1] in goals:
                return walk
            parents = [parent for parent in self.hypernyms[walk[-1]] if parent not in seen]
            walks += [[*walk, parent] for parent in parents]
            seen.update(parents)
        return next((walk for walk in walks if not self.hypernyms[walk[-1]]), walks[-1])

    def graph(self) -> "nx.DiGraph":
        """The hypernym graph by synset name, instance links included."""
        import networkx as nx

        graph = nx.DiGraph()
        graph.add_nodes_from(self.names)
        for number, name in enumerate(self.names):
            graph.add_edges_from((name, self.names[parent]) for parent in self.hypernyms[number])
        return graph


def _linked(pairs: Array, synset: int) -> list[int]:
    sources, targets = pairs
    first, end = sources.searchsorted(np.array([synset, synset + 1], sources.dtype))
    linked: list[int] = targets[first:end].tolist()
    return linked


@cache
def load_wordnet(folder: Path) -> WordNet:
    return WordNet(Table(folder))


def sense_priors(counts: Array, offsets: Array) -> Array:
    """Each sense's share of its entry: its count, smoothed toward WordNet's order of senses."""
    sizes = np.diff(offsets)
    ranks = np.arange(len(counts)) - np.repeat(offsets[:-1], sizes)
    weights = counts + 1.5 / (ranks + 1.5)
    shares: Array = weights / np.repeat(np.add.reduceat(weights, offsets[:-1]), sizes)
    return shares
