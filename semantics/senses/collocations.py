"""The features of a word's surroundings, and the weights that they give its senses."""

from typing import Any

import numpy as np

from semantics.knowledge.lexemes import code_of
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array
from semantics.senses.contexts import CODE, ENTRY, HEAD, RELATION, TAG, Contexts, pairs

STRENGTH_UNIT = 40  # weights are stored in fortieths
_CASE, _MARK = code_of("case"), code_of("mark")
_NO_CLASS = 99
_OF_CLASSES = (5, 8)  # the kinds of feature that say what class of word fills a slot
_MIX = 0x9E3779B97F4A7C15 - 2**64


def _note(found: Array, count: int, entries: Array, word: int, kind: int, code: Any) -> int:
    if entries[word] < 0:
        return count
    found[count, 0], found[count, 2] = word, kind in _OF_CLASSES
    found[count, 1] = (code * 16 + kind + (entries[word] << 44)) * _MIX >> 32 & 0xFFFFFFFF
    return count + 1


def _features(
    words: Array, readings: Array, rolesets: Array, senses: Array, synsets: Array, classes: Array
) -> Array:
    size, codes = words.shape[1], words[CODE]
    ambiguous, kinds = np.empty(size, np.int64), np.empty(size, np.int64)
    markers = np.zeros(size, np.int64)
    for word in range(size):
        entry = words[ENTRY, word]
        kinds[word] = classes[synsets[senses[entry]]] if entry >= 0 else _NO_CLASS
        ambiguous[word] = entry if entry >= 0 and senses[entry + 1] - senses[entry] > 1 else -1
        if words[RELATION, word] == _CASE or words[RELATION, word] == _MARK:
            markers[words[HEAD, word]] = codes[word]
    found, count = np.empty((9 * size + len(rolesets), 3), np.int64), 0
    for reading in range(len(readings) - 1):
        first, end = readings[reading], readings[reading + 1]
        for word in range(first, end):
            head, link = words[HEAD, word], words[RELATION, word] + 3 * markers[word]
            before = codes[word - 1] if word > first else np.int64(0)
            after = codes[word + 1] if word + 1 < end else np.int64(0)
            own = (before, after, words[TAG, word], link)
            upward = (codes[head] + 5 * link, kinds[head] + 5 * link)
            for_head = (link, codes[word] + 5 * link, kinds[word] + 5 * link)
            for kind, code in enumerate(own + upward + for_head):
                count = _note(found, count, ambiguous, word if kind < 6 else head, kind, code)
    for verb in range(len(rolesets)):
        count = _note(found, count, ambiguous, rolesets[verb, 0], 9, rolesets[verb, 1])
    return found[:count]


def _weigh(
    features: Array, offsets: Array, keys: Array, ranks: Array, strengths: Array, found: Array
) -> None:
    for word, key, is_of_class in features:
        row = 0
        for _ in range(3):  # the keys are hashes, so a difference in key foretells the distance
            row = min(max(row + ((key - int(keys[row])) * len(keys) >> 32), 0), len(keys) - 1)
        while row > 0 and keys[row] >= key:
            row -= 1
        while row < len(keys) and keys[row] < key:
            row += 1
        while row < len(keys) and keys[row] == key:
            if offsets[word] + ranks[row] < offsets[word + 1]:  # two keys may share a hash
                found[is_of_class, offsets[word] + ranks[row]] += strengths[row] / STRENGTH_UNIT
            row += 1


_FEATURES, WEIGH = (
    Kernel("sense ranking", _features, in_place=[_note]),
    Kernel("sense ranking", _weigh),
)


def features(contexts: Contexts, words: Array, wordnet: WordNet) -> Array:
    """(word, a 32-bit key, is it of a class) for each feature of each ambiguous word."""
    tables = (wordnet.senses.offsets, wordnet.senses.values, wordnet.supersense)
    found: Array = _FEATURES(words, np.array(contexts.readings), pairs(contexts.rolesets), *tables)
    return found
