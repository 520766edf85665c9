"""A small network that says, of each word that might be in a name, if it is and of what kind."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semantics.parsing.features import vocabulary_key
from semantics.parsing.scorer import Scores
from semantics.runtime.tables import Array, Table, find
from semantics.text.tokens import CACHED_WORDS

KINDS = ("person", "organisation", "place", "other")
OUTSIDE, BEGINS, CONTINUES = PLACES = range(3)  # of a word in relation to a name
OFFSETS = np.arange(-3, 4)  # of the neighbours that a word is judged with, besides its head
_LEAST_PROPER = 0.02  # how likely a word in lower case must be a proper noun, to be looked at


class Inputs(NamedTuple):
    """What the network sees of several sentences, end to end."""

    rows: Array  # (word, feature): the scorer's own features, as rows of an embedding table
    signals: Array  # (word, signal): the scorer's output, the word's case, and what it often names
    candidates: Array  # the words that might be in a name
    contexts: Array  # (candidate, neighbour): words, with -1 beyond the sentence


class Observer:
    """Gathers the inputs, in training as in use."""

    def __init__(self, table: Table, tags: list[str]) -> None:
        self._words = table.lines("words")
        kinds = table.array("word_kinds").astype(np.float32) / 255
        self._word_kinds = np.vstack([kinds, np.zeros_like(kinds[:1])])  # row -1: an unlisted word
        self._proper = np.array([tag.startswith("PROPN") or "NNP" in tag for tag in tags], "f4")
        self._row_of = lru_cache(CACHED_WORDS)(self._find)

    def _find(self, form: str) -> int:
        return find(self._words, vocabulary_key(form))

    def __call__(self, forms: Sequence[str], scores: Scores) -> Inputs:
        tags = np.exp(scores.tags)
        is_capital = np.array([form[0].isupper() for form in forms])
        is_likely = is_capital | (tags @ self._proper > _LEAST_PROPER)
        likely = np.flatnonzero(is_likely)
        spelling = np.zeros((len(forms), 2 + self._word_kinds.shape[1]), np.float32)
        likely_forms = [forms[word] for word in likely.tolist()]
        spelling[:, 0] = is_capital
        spelling[likely, 1] = list(map(str.isupper, likely_forms))
        spelling[likely, 2:] = self._word_kinds[list(map(self._row_of, likely_forms))]
        outputs = tags, np.exp(scores.arcs[:, 0]), np.exp(scores.supersenses), scores.queries
        candidates = np.flatnonzero(_with_gaps_filled(is_likely))
        signals = np.hstack([*outputs, spelling])
        return Inputs(scores.features, signals, candidates, _contexts(candidates, scores))


def _with_gaps_filled(is_likely: Array) -> Array:
    """One or two other words may stand inside a name: Bank of the West."""
    padded = np.concatenate([[False] * 2, is_likely, [False] * 2])
    two_back, one_back, one_on, two_on = padded[:-4], padded[1:-3], padded[3:-1], padded[4:]
    filled: Array = is_likely | (one_back & (one_on | two_on)) | (two_back & one_on)
    return filled


def _contexts(candidates: Array, scores: Scores) -> Array:
    firsts = np.array(scores.firsts)
    sentences = np.searchsorted(firsts, candidates, "right")
    first, end = firsts[sentences - 1], firsts[sentences]
    around = candidates[:, None] + OFFSETS
    around[(around < first[:, None]) | (around >= end[:, None])] = -1
    return np.column_stack([around, first + scores.heads[candidates, 0]])


class NameNetwork:
    """Two layers: one over each word, and one over each candidate with its context."""

    def __init__(self, table: Table) -> None:
        self._embeddings, self._scale = table.array("embeddings"), table.array("scale")
        self._word, self._context, self._output = (
            _Layer(table.array(name).astype(np.float32)) for name in ("word", "context", "output")
        )

    def __call__(self, inputs: Inputs) -> tuple[Array, Array]:
        """For each candidate, the scores of its PLACES and of its KINDS."""
        words = self._word(inputs.signals)
        embedded = self._embeddings[inputs.rows.T].sum(0, np.int16)
        words[:, : embedded.shape[1]] += embedded * self._scale
        words = np.vstack([np.maximum(words, 0), np.zeros_like(words[:1])])
        contexts = words[inputs.contexts].reshape(len(inputs.contexts), -1)
        output = self._output(np.maximum(self._context(contexts), 0))
        return output[:, : len(PLACES)], output[:, len(PLACES) :]


class _Layer:
    """Weights, whose last row is the bias."""

    def __init__(self, weights: Array) -> None:
        self._weights, self._bias = weights[:-1], weights[-1]

    def __call__(self, values: Array) -> Array:
        result: Array = values @ self._weights + self._bias
        return result
