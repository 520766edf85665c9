"""A small network that says, of each word that might be in a name, if it is and of what kind."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from semantics.parsing.features import vocabulary_key
from semantics.parsing.scorer import Scores
from semantics.runtime.tables import Array, Table
from semantics.text.tokens import CACHED_WORDS

KINDS = ("person", "organisation", "place", "other")
OUTSIDE, BEGINS, CONTINUES = PLACES = range(3)  # of a word in relation to a name
OFFSETS = range(-3, 4)  # of the neighbours that a word is judged with, besides its head
_ZERO = np.zeros((), np.float32)
_LONGEST_GAP = 2
_LEAST_PROPER = 0.02  # how likely a word in lower case must be a proper noun, to be looked at


class Inputs(NamedTuple):
    """What the network sees of several sentences, end to end."""

    rows: Array  # (word, feature): the scorer's own features, as rows of an embedding table
    signals: Array  # (word, signal): the scorer's output, the word's case, and what it often names
    candidates: list[int]  # the words that might be in a name
    contexts: Array  # (candidate, neighbour): words, with -1 beyond the sentence


class Observer:
    """Gathers the inputs, in training as in use."""

    def __init__(self, table: Table, tags: list[str]) -> None:
        self._words = table.sorted_lines("words")
        self._word_kinds = table.array("word_kinds")
        self._proper = np.array([tag.startswith("PROPN") or "NNP" in tag for tag in tags], "f4")
        self._spelling = lru_cache(CACHED_WORDS)(self._pack_spelling)
        self._no_spelling = bytes(len(self._pack_spelling("a")))

    def _pack_spelling(self, form: str) -> bytes:
        """The signals of a word that is likely to be in a name: its case, and what it names."""
        signals = np.zeros(2 + self._word_kinds.shape[1], np.float32)
        signals[:2] = form[0].isupper(), form.isupper()
        if (row := self._words.find(vocabulary_key(form))) >= 0:
            signals[2:] = self._word_kinds[row] / np.float32(255)
        return signals.tobytes()

    def __call__(self, forms: Sequence[str], scores: Scores) -> Inputs:
        tags = np.exp(scores.tags)
        proper = tags.dot(self._proper).tolist()
        likely = [
            word
            for word, form in enumerate(forms)
            if proper[word] > _LEAST_PROPER or form[0].isupper()
        ]
        packed = [self._no_spelling] * len(forms)
        for word in likely:
            packed[word] = self._spelling(forms[word])
        spelling = np.frombuffer(b"".join(packed), np.float32).reshape(len(forms), -1)
        outputs = tags, np.exp(scores.arcs[:, 0]), np.exp(scores.supersenses), scores.queries
        candidates = _with_gaps_filled(likely, scores.firsts)
        signals = np.concatenate([*outputs, spelling], 1)
        return Inputs(scores.features, signals, candidates, _contexts(candidates, scores))


def _with_gaps_filled(likely: list[int], firsts: list[int]) -> list[int]:
    """One or two other words of a sentence may stand inside a name: Bank of the West."""
    filled = likely[:1]
    for before, word in pairwise(likely):
        if 1 < word - before <= _LONGEST_GAP + 1 and firsts[bisect_right(firsts, before)] > word:
            filled += range(before + 1, word)
        filled.append(word)
    return filled


def _contexts(candidates: list[int], scores: Scores) -> Array:
    firsts, contexts = scores.firsts, list[int]()
    for word in candidates:
        following = bisect_right(firsts, word)
        first, end = firsts[following - 1], firsts[following]
        for offset in OFFSETS:
            contexts.append(word + offset if first <= word + offset < end else -1)
        contexts.append(first + scores.heads.item(word, 0))
    return np.array(contexts, np.int64).reshape(-1, len(OFFSETS) + 1)


class NameNetwork:
    """Two layers: one over each word, and one over each candidate with its context."""

    def __init__(self, table: Table) -> None:
        self._embeddings, self._scale = table.array("embeddings"), table.array("scale")
        self._word, self._context, self._output = (
            _Layer(table.array(name).astype(np.float32)) for name in ("word", "context", "output")
        )

    def __call__(self, inputs: Inputs) -> list[list[float]]:
        """For each candidate, the scores of its PLACES and then of its KINDS."""
        words = self._word(inputs.signals)
        embedded = np.add.reduce(self._embeddings.take(inputs.rows.T, 0), 0, np.float32)
        words[:, : embedded.shape[1]] += embedded * self._scale
        seen = np.zeros((len(words) + 1, words.shape[1]), np.float32)  # the last is for no word
        np.maximum(words, _ZERO, out=seen[:-1])
        hidden = self._context(seen.take(inputs.contexts, 0).reshape(len(inputs.contexts), -1))
        scores: list[list[float]] = self._output(np.maximum(hidden, _ZERO)).tolist()
        return scores


class _Layer:
    """Weights, whose last row is the bias."""

    def __init__(self, weights: Array) -> None:
        self._weights, self._bias = weights[:-1], weights[-1]

    def __call__(self, values: Array) -> Array:
        result: Array = values.dot(self._weights) + self._bias
        return result
