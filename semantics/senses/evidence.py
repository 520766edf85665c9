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
from semantics.senses.contexts import DOUBTS, ENTRY, HEAD, IS_LOWER, ROW, Contexts
from semantics.senses.fits import FITS
from semantics.senses.lesk import OVERLAPS, Lesk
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
    **dict.fromkeys(["noun fit", "verb fit", "joint fit", *DOUBTS], "fit"),
}
PARTS = tuple(dict.fromkeys(KINDS.values()))
ROWS = {name: row for row, name in enumerate(KINDS)}
_KINDS = len(KINDS)


class Evidence(NamedTuple):
    offsets: Array  # each word's range of candidates
    synsets: Array
    values: Array  # (kind, candidate)
    fits: Array  # by word: how well it suits the slots that it fills


def _candidates(
    words: Array,
    senses: tuple[Array, Array, Array, Array],
    supersense: Array,
    scores: tuple[Array, Array],
    vectors: tuple[Array, Array, float],
) -> tuple[Array, Array, Array, Array]:
    """Each word's senses, the first four kinds of evidence, and a first guess from them."""
    (firsts, synset_of, priors, capitalised), (queries, supersenses) = senses, scores
    vector_rows, sense_vectors, step = vectors
    offsets = np.zeros(words.shape[1] + 1, np.int64)
    for word, entry in enumerate(words[ENTRY]):
        offsets[word + 1] = offsets[word] + (firsts[entry + 1] - firsts[entry] if entry >= 0 else 0)
    synsets, likely = np.empty(offsets[-1], np.int32), np.empty(offsets[-1])
    values = np.zeros((_KINDS, offsets[-1]))
    for word, entry in enumerate(words[ENTRY]):
        for place in range(offsets[word], offsets[word + 1]):
            sense, row = firsts[entry] + place - offsets[word], words[ROW, word]
            synsets[place] = synset = synset_of[sense]
            vector = sense_vectors[min(vector_rows[synset], len(sense_vectors) - 1)]
            values[0, place] = math.log(float(priors[sense]))
            values[1, place] = capitalised[sense] * words[IS_LOWER, word]
            values[2, place] = step * dot(queries[row], vector)
            values[3, place] = supersenses[row, supersense[synset]]
            likely[place] = 0.7 * (values[0, place] + values[2, place])
        softmax(likely[offsets[word] : offsets[word + 1]])
    return offsets, synsets, likely, values


_CANDIDATES = Kernel("sense ranking", _candidates, in_place=OPERATIONS)


class Gatherer:
    def __init__(
        self, table: Table, wordnet: WordNet, lesk: Lesk, preferences: Preferences
    ) -> None:
        self._wordnet, self._lesk, self._preferences = wordnet, lesk, preferences
        rows, step = table.array("vector_rows"), float(table.array("scale")[0])
        self._vectors = (rows, table.array("sense_vectors"), step)
        self._topics = (rows, table.array("topics"))
        self._collocations = [
            table.array(f"collocation_{n}") for n in ("keys", "ranks", "strengths")
        ]
        self.priors = wordnet.priors

    def __call__(self, contexts: Contexts, scores: Scores) -> Evidence:
        wordnet, words, preferences = self._wordnet, contexts.array(), self._preferences
        senses = (wordnet.senses.offsets, wordnet.senses.values, self.priors, wordnet.capitalised)
        offsets, synsets, likely, values = _CANDIDATES(
            words, senses, wordnet.supersense, (scores.queries, scores.supersenses), self._vectors
        )
        features = collocations.features(contexts, words, wordnet)
        collocations.WEIGH(features, offsets, *self._collocations, values[ROWS["collocation"] :])
        firsts = offsets.tolist()
        for kind, ranked in (("roleset", contexts.in_class), *contexts.doubts.items()):
            if ranked:
                values[ROWS[kind]].put([firsts[word] + rank for word, rank in ranked], 1)

        readings, is_best = np.array(contexts.readings), np.array(contexts.is_best)
        passages = np.array([*contexts.passages, len(is_best)])
        terms = self._lesk.term_of_entry[words[ENTRY]] * (words[ENTRY] >= 0)
        overlaps = values[ROWS[OVERLAPS[0]] :]
        self._lesk(synsets, offsets, terms, words[HEAD], readings, passages, overlaps)
        divisions, candidates = (readings, passages, is_best), (offsets, synsets, likely)
        rarities = self._lesk.rarity[terms]
        TOPICS(words, divisions, candidates, rarities, *self._topics, values[ROWS["topic"] :])
        fits, links = np.zeros(len(terms)), np.array(contexts.links, np.int64).reshape(-1, 5)
        classes = (preferences.class_of, preferences.class_vectors)
        FITS(links, candidates, preferences.slots, *classes, values[ROWS["noun fit"] :], fits)
        return Evidence(offsets, synsets, values, fits)
