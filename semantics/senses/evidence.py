"""The evidence for each sense of each word in a batch, a named row for each kind."""

import math
from itertools import chain
from typing import NamedTuple

import numpy as np

from semantics.knowledge.preferences import PreferenceArrays, Preferences
from semantics.knowledge.wordnet import Inventory, WordNet
from semantics.parsing.scorer import Scores
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array, Table
from semantics.runtime.vectors import dot, softmax
from semantics.senses.collocations import Collocations, features, weigh
from semantics.senses.contexts import Batch, Contexts, Divisions, SlotPair, Words
from semantics.senses.fits import FIT_KINDS, add_fits
from semantics.senses.lesk import OVERLAPS, GlossArrays, Lesk, add_overlaps
from semantics.senses.likeness import Vectors, compare
from semantics.senses.ranking import Candidates
from semantics.senses.surroundings import Vocabulary, surroundings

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
_COLLOCATIONS, _OVERLAPS = ROWS["collocation"], ROWS["original"]  # the first row of each
_LIKENESSES, _FITS = ROWS["bound"], ROWS["noun fit"]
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

    inventory: Inventory
    priors: Array  # by sense, as are the next two
    everyday: Array
    capitalised: Array
    vector_rows: Array  # by synset
    vectors: Array  # bytes, to be multiplied with the scorer's queries
    step: float  # the size of one unit of them


class _Tables(NamedTuple):
    """Those of every kind of evidence."""

    senses: _Senses
    collocations: Collocations
    glosses: GlossArrays
    vocabulary: Vocabulary
    vectors: Vectors
    preferences: PreferenceArrays


def _candidates(
    words: Words, senses: _Senses, queries: Array, supersenses: Array
) -> tuple[Candidates, Array]:
    """Each word's senses, the first five kinds of evidence, and a first guess from them."""
    inventory, offsets = senses.inventory, np.zeros(len(words.entries) + 1, np.int64)
    for word, entry in enumerate(words.entries):
        count = inventory.offsets[entry + 1] - inventory.offsets[entry] if entry >= 0 else 0
        offsets[word + 1] = offsets[word] + (1 if words.settled[word] >= 0 else count)
    synsets, likely = np.empty(offsets[-1], np.int32), np.empty(offsets[-1])
    values = np.zeros((_KINDS, offsets[-1]))
    for word, entry in enumerate(words.entries):
        if words.settled[word] >= 0:
            synsets[offsets[word]], likely[offsets[word]] = words.settled[word], 1.0
            continue
        for place in range(offsets[word], offsets[word + 1]):
            sense, row = inventory.offsets[entry] + place - offsets[word], words.rows[word]
            synsets[place] = synset = inventory.synsets[sense]
            vector = senses.vectors[senses.vector_rows[synset]]
            values[_FREQUENCY, place] = math.log(np.float64(senses.priors[sense]))
            values[_EVERYDAY, place] = senses.everyday[sense] / EVERYDAY_UNIT
            values[_PROPER, place] = senses.capitalised[sense] & words.is_lower[word]
            values[_QUERY, place] = senses.step * dot(queries[row], vector)
            values[_SUPERSENSE, place] = supersenses[row, inventory.supersense[synset]]
            likely[place] = _FIRST_GUESS * (values[_FREQUENCY, place] + values[_QUERY, place])
        softmax(likely[offsets[word] : offsets[word + 1]])
    return Candidates(offsets, synsets, likely), values


def _scale_by_sentence(batch: Batch, values: Array) -> None:
    """Two kinds of evidence count for less in some sentences."""
    sentences, words, offsets = batch.divisions.sentences, batch.words, batch.candidates.offsets
    for sentence in range(len(sentences) - 1):
        first, end = sentences[sentence], sentences[sentence + 1]
        has_capital = not words.is_lower[first]
        for word in range(first, end):
            has_capital |= words.is_content[word] != 0 and not words.is_lower[word]
        for sense in range(offsets[first], offsets[end]):
            values[_EVERYDAY, sense] *= min(_SHORT / (end - first), 1.0)
            values[_PROPER, sense] *= 1.0 if has_capital else _NO_CAPITALS


class Sources(NamedTuple):
    """All that a batch's evidence is gathered from."""

    words: Words
    divisions: Divisions
    pairs: Array  # a row for each `SlotPair`
    queries: Array  # the scorer's, as are the supersenses
    supersenses: Array
    tables: _Tables
    marks: Array  # Lesk's


@Kernel
def gather(sources: Sources) -> Evidence:
    words, divisions, pairs, queries, supersenses, tables, marks = sources
    candidates, values = _candidates(words, tables.senses, queries, supersenses)
    batch, sentences = Batch(words, divisions, candidates), divisions.sentences
    _scale_by_sentence(batch, values)
    noted = features(words, sentences, tables.senses.inventory)
    weigh(noted, candidates.offsets, tables.collocations, values[_COLLOCATIONS:])
    add_overlaps(batch, tables.glosses, marks, values[_OVERLAPS:])
    around = surroundings(words, sentences, tables.vocabulary)
    compare(batch, around, tables.vectors, values[_LIKENESSES:])
    fits = add_fits(pairs, candidates, tables.preferences, values[_FITS:])
    return Evidence(candidates, values, fits)


class Gatherer:
    """Holds the tables of every kind of evidence."""

    def __init__(
        self, table: Table, wordnet: WordNet, lesk: Lesk, preferences: Preferences
    ) -> None:
        self._lesk = lesk
        senses = _Senses(
            wordnet.inventory,
            wordnet.priors,
            table.array("everyday"),
            wordnet.capitalised,
            table.array("vector_rows"),
            table.array("sense_vectors"),
            table.array("scale").item(),
        )
        self._tables = _Tables(
            senses,
            Collocations(*(table.array(f"collocation_{name}") for name in Collocations._fields)),
            lesk.arrays,
            Vocabulary(*map(table.array, Vocabulary._fields)),
            Vectors(*map(table.array, Vectors._fields)),
            preferences.arrays,
        )

    def sources(self, contexts: Contexts, scores: Scores) -> Sources:
        pairs = np.fromiter(chain.from_iterable(contexts.pairs), np.int64)
        return Sources(
            contexts.words(),
            contexts.divisions(),
            pairs.reshape(-1, len(SlotPair._fields)),
            scores.queries,
            scores.supersenses,
            self._tables,
            self._lesk.marks(),
        )
