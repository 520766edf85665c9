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
from semantics.senses.contexts import Batch, Contexts, SlotPair, Words
from semantics.senses.fits import FIT_KINDS, FITS
from semantics.senses.lesk import OVERLAPS, Lesk
from semantics.senses.likeness import Likeness
from semantics.senses.ranking import Candidates

# Each kind of evidence, in the order that the kernels fill them in, and the part of a sense's
# score that it counts toward.
KINDS = {
    **dict.fromkeys(["frequency", "everyday", "proper"], "prior"),
    **dict.fromkeys(["query", "supersense", "collocation"], "context"),
    "class fit": "fit",
    **dict.fromkeys(OVERLAPS, "lesk"),
    "bound": "context",
    **dict.fromkeys(["cue", "topic"], "lesk"),
    **dict.fromkeys(FIT_KINDS, "fit"),
}
ROWS = {name: row for row, name in enumerate(KINDS)}
_KINDS = len(KINDS)
# frequency: the logarithm of the sense's share of the word's uses in SemCor.
# everyday: how much commoner than that it is in short, plain sentences.
# proper: the sense is written with a capital, and the word is not.
# query, supersense: what the scorer, which reads the whole sentence, expects of the word.
_FREQUENCY, _EVERYDAY, _PROPER, _QUERY, _SUPERSENSE = range(5)
EVERYDAY_UNIT = 16  # it is stored in sixteenths
_SHORT = 8  # tokens; past this, a sentence is less and less like the everyday ones
_NO_CAPITALS = 0.25  # what a missing capital shows, in a sentence that has none at all
_FIRST_GUESS = 0.7  # the weight of the frequency and the query, before other evidence is known


class Evidence(NamedTuple):
    """All that is known of a batch's senses."""

    candidates: Candidates
    values: Array  # (kind, candidate)
    fits: Array  # by word: how well it suits the slots that it fills


class _Senses(NamedTuple):
    """The tables that the first kinds of evidence come from."""

    offsets: Array  # each entry's range of senses
    synsets: Array  # by sense, as are the next three
    priors: Array
    everyday: Array
    capitalised: Array
    supersense: Array  # by synset, as is the next
    vector_rows: Array
    vectors: Array  # bytes, to be multiplied with the scorer's queries
    step: float  # the size of one unit of them


def _candidates(
    words: Words, senses: _Senses, queries: Array, supersenses: Array
) -> tuple[Candidates, Array]:
    """Each word's senses, the first five kinds of evidence, and a first guess from them."""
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
            vector = senses.vectors[senses.vector_rows[synset]]
            values[_FREQUENCY, place] = math.log(np.float64(senses.priors[sense]))
            values[_EVERYDAY, place] = senses.everyday[sense] / EVERYDAY_UNIT
            values[_PROPER, place] = senses.capitalised[sense] & words.is_lower[word]
            values[_QUERY, place] = senses.step * dot(queries[row], vector)
            values[_SUPERSENSE, place] = supersenses[row, senses.supersense[synset]]
            likely[place] = _FIRST_GUESS * (values[_FREQUENCY, place] + values[_QUERY, place])
        softmax(likely[offsets[word] : offsets[word + 1]])
    return Candidates(offsets, synsets, likely), values


_CANDIDATES = Kernel(_candidates, in_place=OPERATIONS)


def _scale_by_sentence(batch: Batch, values: Array) -> None:
    """Two kinds of evidence count for less in some sentences."""
    sentences, words = batch.divisions.sentences, batch.words
    offsets = batch.candidates.offsets[sentences]
    lengths, candidates = batch.divisions.lengths, offsets[1:] - offsets[:-1]
    values[_EVERYDAY] *= np.minimum(_SHORT / lengths, 1).repeat(candidates)
    firsts = sentences[:-1]
    has_name = np.logical_or.reduceat(words.is_content & ~words.is_lower, firsts)
    has_capital = has_name | ~words.is_lower[firsts]
    values[_PROPER] *= np.where(has_capital, 1, _NO_CAPITALS).repeat(candidates)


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
            table.array("everyday"),
            wordnet.capitalised,
            wordnet.supersense,
            table.array("vector_rows"),
            table.array("sense_vectors"),
            table.array("scale").item(),
        )
        self._likeness = Likeness(table)
        columns = (table.array(f"collocation_{name}") for name in Collocations._fields)
        self._collocations = Collocations(*columns)

    def __call__(self, contexts: Contexts, scores: Scores) -> Evidence:
        divisions = contexts.divisions()
        words = contexts.words(divisions)
        candidates, values = _CANDIDATES(words, self._senses, scores.queries, scores.supersenses)
        batch = Batch(words, divisions, candidates)
        _scale_by_sentence(batch, values)
        features = collocations.features(words, divisions.sentences, self._wordnet)
        rows = values[ROWS["collocation"] :]
        collocations.WEIGH(features, candidates.offsets, self._collocations, rows)
        self._lesk(batch, values[ROWS["original"] :])
        self._likeness(batch, values[ROWS["bound"] :])
        pairs = np.array(contexts.pairs, np.int64).reshape(-1, len(SlotPair._fields))
        fits = FITS(pairs, candidates, self._preferences.arrays, values[ROWS["noun fit"] :])
        return Evidence(candidates, values, fits)
