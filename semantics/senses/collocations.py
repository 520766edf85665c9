"""The features of a word's surroundings, and the weights that they give its senses."""

from typing import Any, NamedTuple

import numpy as np

from semantics.knowledge.lexemes import code_of
from semantics.knowledge.wordnet import Inventory
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array
from semantics.runtime.vectors import place_among
from semantics.senses.contexts import Words
from semantics.text import ud

STRENGTH_UNIT = 40  # weights are stored in fortieths
# The kinds of feature. An arc is a relation with its preposition, and a class is the supersense of
# a word's commonest sense.
_BEFORE, _AFTER, _TAG, _ARC, _HEAD, _HEAD_CLASS, _CHILD_ARC, _CHILD, _CHILD_CLASS = range(9)
_WORD, _KEY, _IS_OF_CLASS = range(3)  # the columns of a feature
_CASE, _MARK = code_of(ud.CASE), code_of(ud.MARK)
_NO_CLASS = 99
_MIX = 0x9E3779B97F4A7C15 - 2**64


class Collocations(NamedTuple):
    """A weight for each feature and each sense that was seen with it, in the order of the keys."""

    keys: Array
    ranks: Array  # of the sense, among its word's
    strengths: Array


def _note(noted: Array, count: int, entries: Array, word: int, kind: int, code: Any) -> int:
    if entries[word] < 0:
        return count
    noted[count, _WORD] = word
    noted[count, _KEY] = (code * 16 + kind + (entries[word] << 44)) * _MIX >> 32 & 0xFFFFFFFF
    noted[count, _IS_OF_CLASS] = kind in (_HEAD_CLASS, _CHILD_CLASS)
    return count + 1


@Kernel
def features(words: Words, sentences: Array, inventory: Inventory) -> Array:
    """(word, a 32-bit key, is it of a class) for each feature of each ambiguous word."""
    senses, synsets, supersense = inventory
    size, codes = len(words.codes), words.codes
    ambiguous, classes = np.empty(size, np.int64), np.empty(size, np.int64)
    markers = np.zeros(size, np.int64)
    for word, entry in enumerate(words.entries):
        classes[word] = supersense[synsets[senses[entry]]] if entry >= 0 else _NO_CLASS
        ambiguous[word] = entry if entry >= 0 and senses[entry + 1] - senses[entry] > 1 else -1
        if words.relations[word] == _CASE or words.relations[word] == _MARK:
            markers[words.heads[word]] = codes[word]
    noted, count = np.empty(((_CHILD_CLASS + 1) * size, _IS_OF_CLASS + 1), np.int64), 0
    for sentence in range(len(sentences) - 1):
        first, end = sentences[sentence], sentences[sentence + 1]
        for word in range(first, end):
            head, arc = words.heads[word], words.relations[word] + 3 * markers[word]
            before = codes[word - 1] if word > first else np.int64(0)
            after = codes[word + 1] if word + 1 < end else np.int64(0)
            beside = (before, after, words.tags[word], arc)
            upward = (codes[head] + 5 * arc, classes[head] + 5 * arc)
            for_head = (arc, codes[word] + 5 * arc, classes[word] + 5 * arc)
            for kind, code in enumerate(beside + upward + for_head):
                owner = word if kind < _CHILD_ARC else head
                count = _note(noted, count, ambiguous, owner, kind, code)
    return noted[:count]


def weigh(noted: Array, offsets: Array, table: Collocations, values: Array) -> None:
    """Add up the weights in two rows: those of words, and those of classes."""
    keys, ranks, strengths = table
    for word, key, is_of_class in noted:
        row = place_among(keys, key, 32)
        while row < len(keys) and keys[row] == key:
            if offsets[word] + ranks[row] < offsets[word + 1]:  # two keys may share a hash
                values[is_of_class, offsets[word] + ranks[row]] += strengths[row] / STRENGTH_UNIT
            row += 1
