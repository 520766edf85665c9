"""N-gram models over integer symbols, with interpolated Kneser-Ney smoothing.

Sequences are laid end to end, with BOUNDARY before and after each. A model is a sum: a symbol's
log probability is the uniform one, plus the `gain` of each known n-gram that ends at it, plus the
`backoff` of each known n-gram that ends just before it. So scoring is one look-up of hashes.
"""

from dataclasses import dataclass

import numpy as np

from semantics.runtime.tables import Array

BOUNDARY = 0
DISCOUNT = 0.75
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ONE = np.uint64(1)
_BEFORE_THE_START = np.uint64(0xC2B2AE3D27D4EB4F)  # so that an n-gram cut short matches none


def extended(keys: Array, symbols: Array) -> Array:
    """The hashes of n-grams with one more symbol at the end. The empty n-gram's is 0."""
    longer: Array = (keys + symbols.astype(np.uint64) + _ONE) * _MULTIPLIER
    return longer


def ngram_keys(symbols: Array, order: int) -> Array:
    """`keys[n, i]` is the hash of the n symbols that end at i, for n from 0 to `order`."""
    keys = np.zeros((order + 1, len(symbols) + 1), np.uint64)
    keys[1:, 0] = _BEFORE_THE_START
    terms = extended(keys[0, 1:], symbols)
    for n in range(order):
        keys[n + 1, 1:] = keys[n, :-1] * _MULTIPLIER + terms
    return keys[:, 1:]


def _reach(symbols: Array, order: int) -> Array:
    """For each symbol but the first, the longest n-gram that ends at it within its sequence."""
    places = np.arange(len(symbols))
    opened = np.maximum.accumulate(np.where(symbols == BOUNDARY, places, 0))
    reach: Array = np.minimum(places[1:] - opened[:-1] + 1, order)
    return reach


@dataclass(frozen=True)
class Ngrams:
    """Counts of n-grams, and the smoothed probabilities that they give."""

    order: int
    uniform: float  # the log probability of a symbol that was never seen
    keys: Array  # sorted
    gains: Array
    backoffs: Array

    @classmethod
    def train(cls, symbols: Array, order: int, vocabulary: int) -> "Ngrams":
        """`symbols` start and end with BOUNDARY; `vocabulary` counts all that are possible."""
        hashed, reach = ngram_keys(symbols, order), _reach(symbols, order)
        keys = np.unique(np.concatenate([hashed[n, 1:][reach >= n] for n in range(1, order + 1)]))
        gains, backoffs = np.zeros((2, len(keys)))
        lower = np.full(len(reach), 1 / vocabulary)
        uniform = 0.0
        for n in range(1, order + 1):
            at = np.flatnonzero(reach >= n)
            if not len(at):
                break
            grams, first, gram = np.unique(hashed[n, at + 1], True, True)
            contexts, context = np.unique(hashed[n - 1, at[first]], return_inverse=True)
            # Below the longest order, an n-gram counts once for each symbol seen before it.
            inner = reach[at] > n
            distinct = np.unique(hashed[min(n + 1, order), at[inner] + 1], True)[1]
            counts = np.bincount(np.append(gram[~inner], gram[inner][distinct]))
            totals = np.bincount(context, counts)
            spare = DISCOUNT * np.bincount(context) / totals
            inherited = spare[context] * lower[at[first]]
            probability = (counts - DISCOUNT) / totals[context] + inherited
            gains[np.searchsorted(keys, grams)] = np.log(probability / inherited)
            if n == 1:
                uniform = float(np.log(spare[0] / vocabulary))
            else:
                backoffs[np.searchsorted(keys, contexts)] = np.log(spare)
            lower[at] = probability[gram]
        return cls(order, uniform, keys, gains, backoffs)

    def _values(self, values: Array, keys: Array) -> Array:
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, values[places], 0.0)

    def log_probabilities(self, symbols: Array) -> Array:
        """Of each symbol but the first, which is BOUNDARY, given those before it."""
        hashed = ngram_keys(symbols, self.order)
        within = np.arange(1, self.order + 1)[:, None] <= _reach(symbols, self.order)
        parts = self._values(self.gains, hashed[1:, 1:])
        parts[1:] += self._values(self.backoffs, hashed[1:-1, :-1])
        total: Array = self.uniform + (parts * within).sum(0)
        return total

    def next_log_probabilities(self, histories: Array, candidates: Array) -> Array:
        """A row for each history (the last symbols of one sequence), a column a candidate."""
        contexts = np.zeros((min(self.order, histories.shape[1] + 1), len(histories)), np.uint64)
        for back in range(len(contexts) - 1, 0, -1):
            contexts[back:] = extended(contexts[back:], histories[:, -back])
        gains = self._values(self.gains, extended(contexts[:, :, None], candidates)).sum(0)
        backoffs = self._values(self.backoffs, contexts[1:]).sum(0)
        total: Array = self.uniform + gains + backoffs[:, None]
        return total
