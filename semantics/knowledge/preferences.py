"""Graded preferences of verbs and adjectives over WordNet's noun classes.

A slot and a class each have a vector. Their product is the logarithm of how much likelier the
class is in that slot than anywhere else: Resnik's selectional association.
"""

import math
import sys
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from semantics.knowledge.fillers import Filler
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Array, Table
from semantics.text.tokens import CACHED_WORDS

SENSE_SLOTS = ("subject", "object")


class PreferenceArrays(NamedTuple):
    """The preferences as a kernel reads them."""

    vectors: Array  # each slot's, as bytes
    scales: Array  # by slot: the size of one unit of its bytes
    sense_rows: Array
    class_of: Array  # by synset
    class_vectors: Array


class Preferences:
    """A slot is a verb's subject, object or preposition, or the noun of an adjective."""

    def __init__(self, table: Table, wordnet: WordNet) -> None:
        self._wordnet, self._table = wordnet, table
        self._slots = table.sorted_lines("slots")  # `lemma slot`; their rows come first
        self._bytes, self._scales = table.array("vectors"), table.array("scales")
        self._heights = tuple(map(sys.intern, table.strings("heights")))  # a few, repeated
        self.class_of = table.array("class_of")  # by synset
        self._class_of = self.class_of.data  # far quicker to index singly
        self.class_vectors = table.array("class_vectors").astype(np.float32)
        self.row = lru_cache(CACHED_WORDS)(self._row)

    @cached_property
    def sense_rows(self) -> Array:
        """For each verb synset, the row of its subject; its object's is the next. Else -1."""
        is_verb = np.char.startswith(self._wordnet.supersenses, "verb.")[self._wordnet.supersense]
        rows = len(self._slots) + len(SENSE_SLOTS) * (np.cumsum(is_verb, dtype=np.int32) - 1)
        return np.where(is_verb, rows, -1)

    @cached_property
    def arrays(self) -> PreferenceArrays:
        classes = self.class_of, self.class_vectors
        return PreferenceArrays(self._bytes, self._scales, self.sense_rows, *classes)

    def _row(self, lemma: str, slot: str) -> int:
        """-1 if nothing is known. A verb that was not asked about takes its first sense's."""
        if (row := self._slots.find(f"{lemma} {slot}")) >= 0:
            return row
        if slot == "sole subject":
            return self.row(lemma, "subject")
        if slot in SENSE_SLOTS and (senses := self._wordnet.synsets(lemma, "v")):
            return int(self.sense_rows[senses[0]]) + SENSE_SLOTS.index(slot)
        return -1

    def vectors(self, rows: Array | int) -> Array:
        vectors: Array = self._bytes[rows] * self._scales[rows][..., None]
        return vectors

    def fit(self, row: int, filler: Filler) -> float:
        """The association of a slot with a noun, over the noun's senses; 0 if either is unknown."""
        return self.fit_of(row, {synset: share for synset, share, _ in filler.senses})

    def fit_of(self, row: int, shares: dict[int, float]) -> float:
        """The same, for the shares that a noun's synsets have in one sentence."""
        if row < 0 or not shares:
            return 0.0
        classes = self.class_vectors.take([self._class_of[synset] for synset in shares], 0)
        products, scale = classes.dot(self._bytes[row]).tolist(), self._scales.item(row)
        weighed = zip(products, shares.values(), strict=True)
        return math.log(math.fsum([math.exp(scale * product) * p for product, p in weighed]))

    def height(self, row: int) -> str:
        """The type that a slot is confined to; empty if it takes anything."""
        return self._heights[row] if 0 <= row < len(self._heights) else ""

    def favourites(self, row: int, most: int = 5) -> list[tuple[int, float]]:
        """The classes that a slot most prefers, as (synset, association)."""
        if row < 0:
            return []
        associations = self.class_vectors @ self.vectors(row)
        weights = self._table.array("class_shares") * np.exp(associations) * associations
        synsets = self._table.array("class_synsets")
        return [(int(synsets[c]), float(associations[c])) for c in np.argsort(-weights)[:most]]
