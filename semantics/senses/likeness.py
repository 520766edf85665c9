"""What each sense has in common with the words around it, by their vectors.

A sense's vector comes from its gloss and those of its neighbours in WordNet: hypernyms, hyponyms,
parts, substances and derived words. Words have vectors in the same space.
"""

import math
from typing import NamedTuple

import numpy as np

from semantics.runtime.tables import Array
from semantics.runtime.vectors import add, add_product, dot, whole_dot
from semantics.senses.contexts import Batch, Words
from semantics.senses.surroundings import NO_TIE, Surroundings

# bound: the words bound to it, each seen through the relation that binds it.
# cue: the one word nearby that suits the sense best.
# topic: the sum of the passage's other words.
LIKENESSES = ("bound", "cue", "topic")
BOUND, CUE, TOPIC = range(len(LIKENESSES))
SENSE_LENGTH = 300  # of a sense's vector, as it is stored
_QUERY_LENGTH = 1000  # a sum of vectors is brought to this length, and then to whole numbers


class Vectors(NamedTuple):
    """The tables. Senses and words are stored as bytes."""

    gloss_rows: Array  # by synset
    gloss_vectors: Array
    word_vectors: Array
    word_scales: Array  # by row: the size of one unit of its bytes
    tie_gates: Array  # by tie: what each dimension of a word's vector counts for
    tie_vectors: Array  # by tie: what it says by itself, whichever the word is


def compare(batch: Batch, around: Surroundings, vectors: Vectors, values: Array) -> None:
    """Fill in the LIKENESSES, a row each, for every candidate of a batch."""
    (sentences, passages, is_best), offsets = batch.divisions, batch.candidates.offsets
    size = vectors.word_vectors.shape[1]
    topic, query, rounded = np.empty(size), np.empty(size), np.empty(size, np.int16)
    content = np.empty(len(around.rows), np.int64)
    for passage in range(len(passages) - 1):
        topic[:], total = 0.0, 0
        for sentence in range(passages[passage], passages[passage + 1]):
            for word in range(sentences[sentence], sentences[sentence + 1]):
                if is_best[sentence] and batch.words.is_content[word]:
                    _add_word(topic, vectors, around.rows[word], 1.0)
                    content[total] = word
                    total += 1
        for word in range(sentences[passages[passage]], sentences[passages[passage + 1]]):
            first, end = offsets[word], offsets[word + 1]
            if end - first < 2:
                continue
            synsets = batch.candidates.synsets[first:end]
            _sum_bound(query, around, vectors, word)
            length = _round(query, rounded)
            _multiply(rounded, length, synsets, vectors, values[BOUND, first:end])
            _best_cue(around.near[word], synsets, vectors, values[CUE, first:end])
            uses = _uses(batch.words, word, content[:total])
            for place in range(size):
                query[place] = topic[place]
            _add_word(query, vectors, around.rows[word], -1.0 * uses)
            is_any = 1.0 if _round(query, rounded) > 1e-3 else 0.0
            _multiply(rounded, is_any, synsets, vectors, values[TOPIC, first:end])


def _add_word(total: Array, vectors: Vectors, row: int, times: float) -> None:
    if row >= 0:
        add(total, vectors.word_vectors[row], times * float(vectors.word_scales[row]))


def _sum_bound(query: Array, around: Surroundings, vectors: Vectors, word: int) -> None:
    query[:] = 0.0
    for number in range(around.ties.shape[1]):
        row, tie = around.bound[word, number], around.ties[word, number]
        if tie == NO_TIE:
            return
        unit = float(vectors.word_scales[row]) if row >= 0 else 0.0
        add_product(query, vectors.word_vectors[row], vectors.tie_gates[tie], unit)
        add(query, vectors.tie_vectors[tie], 1.0)


def _round(query: Array, rounded: Array) -> float:
    """Whole numbers can be multiplied in any order, and so far more quickly. Returns its length."""
    length = math.sqrt(dot(query, query))
    factor = _QUERY_LENGTH / (length + 1e-9)
    for place in range(len(query)):
        rounded[place] = int(query[place] * factor)
    return length


def _multiply(rounded: Array, length: float, synsets: Array, vectors: Vectors, out: Array) -> None:
    for rank in range(len(synsets)):
        product = whole_dot(rounded, vectors.gloss_vectors[vectors.gloss_rows[synsets[rank]]])
        out[rank] = product * length / (_QUERY_LENGTH * SENSE_LENGTH)


def _best_cue(near: Array, synsets: Array, vectors: Vectors, out: Array) -> None:
    for row in near:
        if row < 0:
            return
        word, unit = vectors.word_vectors[row], float(vectors.word_scales[row]) / SENSE_LENGTH
        for rank in range(len(synsets)):
            sense = vectors.gloss_vectors[vectors.gloss_rows[synsets[rank]]]
            out[rank] = max(out[rank], unit * whole_dot(word, sense))


def _uses(words: Words, word: int, content: Array) -> int:
    """How many of the passage's content words are this same word."""
    uses = 0
    for other in content:
        if words.codes[other] == words.codes[word]:
            uses += 1
    return uses
