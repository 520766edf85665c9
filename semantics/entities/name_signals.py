"""What the network for names sees: the words that might be in one, and those around them."""

import math
from collections.abc import Iterable
from functools import lru_cache
from struct import Struct
from typing import NamedTuple

import numpy as np

from semantics.parsing.features import vocabulary_key
from semantics.parsing.scorer import Scores
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array, Table
from semantics.text.tokens import CACHED_WORDS

ONE = 1024  # signals and weights are whole numbers, in which this stands for 1
REACH = 3  # a word is judged with so many neighbours on each side, and with its head
CONTEXT = 2 * REACH + 2
_LONGEST_GAP = 2
_LEAST_PROPER = 0.02  # how likely a word in lower case must be a proper noun, to be looked at
_NEGLIGIBLE = math.log(0.5 / ONE)
_SPELLING = Struct("3i")
_IS_CAPITALISED, _IS_UPPER, _LISTED = range(3)  # the last is a row of `word_kinds`, or -1


class Scored(NamedTuple):
    """What is known of the words of several sentences, end to end."""

    firsts: Array  # this and the next five are the scorer's
    tags: Array
    heads: Array
    arcs: Array
    queries: Array
    supersenses: Array
    spelling: Array
    proper_tags: Array
    word_kinds: Array  # how often a listed word is in each kind of name, out of 255


class Inputs(NamedTuple):
    """What the network reads. Only the words in some context have their signals filled in."""

    signals: Array  # (word, signal): the scorer's output, the word's case, and what it often names
    contexts: Array  # (candidate, neighbour): words, with -1 beyond the sentence
    is_seen: Array  # by word: whether it is in some context


class Speller:
    """Adds each word's spelling to what the scorer says of it, in training as in use."""

    def __init__(self, table: Table, tags: list[str]) -> None:
        self._words, self._word_kinds = table.sorted_lines("words"), table.array("word_kinds")
        self._proper_tags = np.flatnonzero([t.startswith("PROPN") or "NNP" in t for t in tags])
        self._spelling = lru_cache(CACHED_WORDS)(self._pack)

    def _pack(self, form: str) -> bytes:
        listed = self._words.find(vocabulary_key(form))
        return _SPELLING.pack(form[0].isupper(), form.isupper(), listed)

    def __call__(self, forms: Iterable[str], scores: Scores) -> Scored:
        spelling = np.frombuffer(b"".join(map(self._spelling, forms)), np.int32)
        return Scored(
            np.array(scores.firsts),
            scores.tags,
            scores.heads,
            scores.arcs,
            scores.queries,
            scores.supersenses,
            spelling.reshape(-1, _LISTED + 1),
            self._proper_tags,
            self._word_kinds,
        )


@Kernel
def observe(words: Scored) -> Inputs:
    size = len(words.tags)
    is_likely, is_seen = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    for word in range(size):
        proper = 0.0
        for tag in words.proper_tags:
            proper += math.exp(np.float64(words.tags[word, tag]))
        is_likely[word] = words.spelling[word, _IS_CAPITALISED] != 0 or proper > _LEAST_PROPER
    contexts = _contexts(words, is_likely)
    width = words.tags.shape[1] + words.arcs.shape[2] + words.supersenses.shape[1]
    width += words.queries.shape[1] + _LISTED + words.word_kinds.shape[1]
    signals = np.zeros((size, width), np.int16)
    for context in contexts:
        for word in context:
            if word >= 0 and not is_seen[word]:
                is_seen[word] = True
                _fill_signals(signals[word], words, word, is_likely[word])
    return Inputs(signals, contexts, is_seen)


def _contexts(words: Scored, is_likely: Array) -> Array:
    """One or two other words of a sentence may stand inside a name: Bank of the West."""
    contexts, count = np.empty((len(is_likely), CONTEXT), np.int64), 0
    for sentence in range(len(words.firsts) - 1):
        first, end, last = words.firsts[sentence], words.firsts[sentence + 1], -1
        for likely in range(first, end):
            if not is_likely[likely]:
                continue
            fills_gap = last >= 0 and likely - last <= _LONGEST_GAP + 1
            for word in range(last + 1 if fills_gap else likely, likely + 1):
                for place in range(CONTEXT - 1):
                    other = word + place - REACH
                    contexts[count, place] = other if first <= other < end else -1
                contexts[count, CONTEXT - 1] = first + words.heads[word, 0]
                count += 1
            last = likely
    return contexts[:count]


def _fill_signals(signals: Array, words: Scored, word: int, is_likely: bool) -> None:
    """Only a word that is likely to be in a name shows its spelling."""
    place = 0
    for scores in (words.tags[word], words.arcs[word, 0], words.supersenses[word]):
        for score in scores:
            if score > _NEGLIGIBLE:
                signals[place] = whole(math.exp(np.float64(score)))
            place += 1
    for value in words.queries[word]:
        signals[place] = whole(np.float64(value))
        place += 1
    if is_likely:
        signals[place] = ONE * words.spelling[word, _IS_CAPITALISED]
        signals[place + 1] = ONE * words.spelling[word, _IS_UPPER]
        listed = words.spelling[word, _LISTED]
        if listed >= 0:
            for kind in range(words.word_kinds.shape[1]):
                signals[place + 2 + kind] = whole(words.word_kinds[listed, kind] / 255)


def whole(value: float | np.float64) -> int:
    """As a number of 16 bits."""
    return math.floor(min(max(ONE * value + 0.5, -32767.0), 32767.0))
