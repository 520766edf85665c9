"""What a sense has in common with its sentence, its passage and the words bound to it."""

import math

import numpy as np

from semantics.knowledge.lexemes import code_of
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array
from semantics.runtime.vectors import OPERATIONS, add, dot
from semantics.senses.contexts import Words

_BINDING = tuple(map(code_of, ("compound", "amod", "nmod", "conj", "obj", "obl", "nsubj", "appos")))


def _topics(
    words: Words,
    divisions: tuple[Array, Array, Array],
    candidates: tuple[Array, Array, Array],
    rarities: Array,
    vector_rows: Array,
    vectors: Array,
    found: Array,
) -> None:
    """Fill in the cosine of each candidate's gloss with the three, and its share elsewhere."""
    (readings, passages, is_best), (offsets, synsets, likely) = divisions, candidates
    size = vectors.shape[1]
    meanings, neighbours = np.zeros((len(words.heads), size)), np.zeros((len(words.heads), size))
    sentences, wholes = np.zeros((len(is_best), size)), np.zeros((len(passages), size))
    for passage in range(len(passages) - 1):
        for reading in range(passages[passage], passages[passage + 1]):
            for word in range(readings[reading], readings[reading + 1]):
                for sense in range(offsets[word], offsets[word + 1]):
                    weight = likely[sense] * rarities[word] / (60 * 127)
                    add(meanings[word], vectors[vector_rows[synsets[sense]]], weight)
                add(sentences[reading], meanings[word], 1.0)
            add(wholes[passage], sentences[reading], 1.0 * is_best[reading])
    for word in range(len(words.heads)):
        if words.relations[word] in _BINDING:
            add(neighbours[word], meanings[words.heads[word]], 1.0)
            add(neighbours[words.heads[word]], meanings[word], 1.0)

    around = np.empty((3, size))
    for passage in range(len(passages) - 1):
        for reading in range(passages[passage], passages[passage + 1]):
            for word in range(readings[reading], readings[reading + 1]):
                if offsets[word + 1] - offsets[word] < 2:
                    continue
                for place in range(size):
                    around[0, place] = sentences[reading, place] - meanings[word, place]
                    around[1, place] = wholes[passage, place] - sentences[reading, place]
                    around[2, place] = neighbours[word, place]
                for kind in range(3):
                    length = 127 * (math.sqrt(dot(around[kind], around[kind])) + 1e-3)
                    for sense in range(offsets[word], offsets[word + 1]):
                        gloss = vectors[vector_rows[synsets[sense]]]
                        found[kind, sense] = dot(gloss, around[kind]) / length
                _elsewhere(words.entries, word, passage, divisions, candidates, found[3])


def _elsewhere(
    entries: Array,
    word: int,
    passage: int,
    divisions: tuple[Array, Array, Array],
    candidates: tuple[Array, Array, Array],
    column: Array,
) -> None:
    """How likely each sense is at the word's other uses: one sense per discourse."""
    (readings, passages, is_best), (offsets, _, likely) = divisions, candidates
    uses = 1
    for reading in range(passages[passage], passages[passage + 1]):
        for other in range(readings[reading], readings[reading + 1] * is_best[reading]):
            if entries[other] == entries[word] and other != word:
                add(column[offsets[word] : offsets[word + 1]], likely[offsets[other] :], 1.0)
                uses += 1
    for sense in range(offsets[word], offsets[word + 1]):
        column[sense] /= uses


TOPICS = Kernel("sense ranking", _topics, in_place=[*OPERATIONS, _elsewhere])
