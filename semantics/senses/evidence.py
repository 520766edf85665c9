"""The evidence for each sense of each word in a batch, a named row for each kind."""

import math
from typing import NamedTuple

import numpy as np

from semantics.knowledge.preferences import Preferences
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.scorer import Scores
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array, Table
from semantics.runtime.vectors import OPERATIONS, dot, softmax
from semantics.senses import collocations
from semantics.senses.collocations import Collocations
from semantics.senses.contexts import Batch, Contexts, Link, Words
from semantics.senses.fits import FIT_KINDS, FITS
from semantics.senses.lesk import OVERLAPS, Lesk
from semantics.senses.ranking import Candidates
from semantics.senses.topics import TOPICS

# Each kind of evidence, in the order that the kernels fill them in, and the part of a sense's
# score that it counts toward.
KINDS = {
    **dict.fromkeys(["frequency", "proper"], "prior"),
    **dict.fromkeys(["query", "supersense", "collocation"], "context"),
    "class fit": "fit",
    "roleset": "context",
    **dict.fromkeys([*OVERLAPS, "topic", "passage topic", "neighbour topic"], "lesk"),
    "elsewhere": "context",
    **dict.fromkeys([*FIT_KINDS, "doubt", "animacy doubt"], "fit"),
}
ROWS = {name: row for row, name in enumerate(KINDS)}
_KINDS = len(KINDS)
_FREQUENCY, _PROPER, _QUERY, _SUPERSENSE = range(4)
_FIRST_GUESS = 0.7  # the weight of the frequency and the query, before other evidence is known


class Evidence(NamedTuple):
    """All that is known of a batch's senses."""

    candidates: Candidates
    values: Array  # (kind, candidate)
    fits: Array  # by word: how well it suits the slots that it fills


class _Senses(NamedTuple):
    """The tables that the first kinds of evidence come from."""

    offsets: Array  # each entry's range of senses
    synsets: Array  # by sense, as are the next two
    priors: Array
    capitalised: Array
    supersense: Array  # by synset, as is the next
    vector_rows: Array
    vectors: Array  # bytes, to be multiplied with the scorer's queries
    step: float  # the size of one unit of them


def _candidates(
    words: Words, senses: _Senses, queries: Array, supersenses: Array
) -> tuple[Candidates, Array]:
    """Each word's senses, the first four kinds of evidence, and a first guess from them."""
    offsets = np.zeros(len(words.entries) + 1, np.int64)
    for word, entry in enumerate(words.entries):
        count = senses.offsets[entry + 1] - senses.offsets[entry] if entry >= 0 else 0
        offsets[word + 1] = offsets[word] + (1 if words.settled[word] >= 0 else count)
    synsets, likely = np.empty(offsets[-1], np.int32), np.ones(offsets[-1])
    values = np.zeros((_KINDS, offsets[-1]))
    for word, entry in enumerate(words.entries):
        if words.settled[word] >= 0:
            synsets[offsets[word]] = words.settled[word]
            continue
        for place in range(offsets[word], offsets[word + 1]):
            sense, row = senses.offsets[entry] + place - offsets[word], words.rows[word]
            synsets[place] = synset = senses.synsets[sense]
            vector = senses.vectors[min(senses.vector_rows[synset], len(senses.vectors) - 1)]
            values[_FREQUENCY, place] = math.log(float(senses.priors[sense]))
            values[_PROPER, place] = senses.capitalised[sense] & words.is_lower[word]
            values[_QUERY, place] = senses.step * dot(queries[row], vector)
            values[_SUPERSENSE, place] = supersenses[row, senses.supersense[synset]]
            likely[place] = _FIRST_GUESS * (values[_FREQUENCY, place] + values[_QUERY, place])
        softmax(likely[offsets[word] : offsets[word + 1]])
    return Candidates(offsets, synsets, likely), values


_CANDIDATES = Kernel("sense ranking", _candidates, in_place=OPERATIONS)


class Gatherer:
    """Gathers every kind of evidence for a batch."""

    def __init__(
        self, table: Table, wordnet: WordNet, lesk: Lesk, preferences: Preferences
    ) -> None:
        self._wordnet, self._lesk, self._preferences = wordnet, lesk, preferences
        self._senses = _Senses(
            wordnet.senses.offsets,
            wordnet.senses.values,
            wordnet.priors,
            wordnet.capitalised,
            wordnet.supersense,
            table.array("vector_rows"),
            table.array("sense_vectors"),
            table.array("scale").item(),
        )
        self._topics = (self._senses.vector_rows, table.array("topics"))
        columns = (table.array(f"collocation_{name}") for name in Collocations._fields)
        self._collocations = Collocations(*columns)

    def __call__(self, contexts: Contexts, scores: Scores) -> Evidence:
        divisions = contexts.divisions()
        words = contexts.words(divisions)
        candidates, values = _CANDIDATES(words, self._senses, scores.queries, scores.supersenses)
        batch = Batch(words, divisions, candidates)
        features = collocations.features(words, divisions.sentences, self._wordnet)
        rows = values[ROWS["collocation"] :]
        collocations.WEIGH(features, candidates.offsets, self._collocations, rows)
        self._lesk(batch, values[ROWS["original"] :])
        rarities = self._lesk.rarity[self._lesk.terms(words)]
        TOPICS(words, divisions, candidates, rarities, *self._topics, values[ROWS["topic"] :])
        links = np.array(contexts.links, np.int64).reshape(-1, len(Link._fields))
        fits = FITS(links, candidates, self._preferences.arrays, values[ROWS["noun fit"] :])
        return Evidence(candidates, values, fits)
