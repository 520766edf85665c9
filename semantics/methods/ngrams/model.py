"""N-gram models over words, tags or characters."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from semantics.errors import InputError
from semantics.methods.models import Model
from semantics.runtime.tables import Array
from semantics.text.ngrams import BOUNDARY, Ngrams

HIGHEST_ORDER = 10
UNKNOWN = 1  # stands for every symbol that training did not see
FIRST_SYMBOL = 2


class NgramModel(Model):
    """Interpolated Kneser-Ney. A sequence's end counts as one more symbol."""

    def __init__(self, symbols: list[str], corpus: list[int], order: int, unit: str) -> None:
        super().__init__(symbols=symbols, corpus=corpus, order=order, unit=unit)
        if not 1 <= order <= HIGHEST_ORDER:
            raise InputError(f"order must be from 1 to {HIGHEST_ORDER}, not {order}")
        self.symbols, self.order, self.unit = symbols, order, unit
        self._numbers = _numbered(symbols)
        self._size = FIRST_SYMBOL + len(symbols)
        self._corpus = np.array(corpus)
        self._ngrams = Ngrams.train(self._corpus, order, self._size)

    def _next(self, history: Sequence[int], candidates: Array) -> Array:
        recent = np.array([history[-self.order :]], int)
        probabilities: Array = np.exp(self._ngrams.next_log_probabilities(recent, candidates)[0])
        return probabilities

    @cached_property
    def _unigrams(self) -> Array:
        return self._next([], np.arange(self._size))

    def _distribution(self, history: Sequence[int]) -> Array:
        """The symbols that never followed the last one share what is left, as unigrams do."""
        seen = np.unique(self._corpus[1:][self._corpus[:-1] == history[-1]])
        exact = self._next(history, seen)
        chances: Array = self._unigrams * (1 - exact.sum()) / (1 - self._unigrams[seen].sum())
        chances[seen] = exact
        return chances

    def probability(self, symbol: str | None, context: Sequence[str] = ()) -> float:
        """Of `symbol` in a sequence that has begun with `context`. None is the end."""
        number = BOUNDARY if symbol is None else self._numbers.get(symbol, UNKNOWN)
        return float(self._next(_encoded([context], self._numbers)[:-1], np.array([number]))[0])

    def _log_probabilities(self, sequences: Iterable[Sequence[str]]) -> Array:
        return self._ngrams.log_probabilities(np.array(_encoded(sequences, self._numbers)))

    def log_probability(self, sequence: Sequence[str]) -> float:
        """The natural logarithm of the whole sequence's probability."""
        return float(self._log_probabilities([sequence]).sum())

    def perplexity(self, sequences: Iterable[Sequence[str]]) -> float:
        scores = self._log_probabilities(sequences)
        if not len(scores):
            raise InputError("perplexity needs at least one sequence")
        return math.exp(-scores.mean())

    def generate(
        self, start: Sequence[str] = (), longest: int = 100, seed: int | Sequence[int] | None = None
    ) -> list[str]:
        """A random sequence that begins with `start`."""
        random, candidates = np.random.default_rng(seed), np.arange(self._size)
        history, sequence = _encoded([start], self._numbers)[:-1], list(start)
        while len(sequence) < longest:
            chances = self._distribution(history)
            chances[[UNKNOWN] if sequence else [UNKNOWN, BOUNDARY]] = 0
            history.append(int(random.choice(candidates, p=chances / chances.sum())))
            if history[-1] == BOUNDARY:
                break
            sequence.append(self.symbols[history[-1] - FIRST_SYMBOL])
        return sequence


def _numbered(symbols: list[str]) -> dict[str, int]:
    return {symbol: number for number, symbol in enumerate(symbols, FIRST_SYMBOL)}


def _encoded(sequences: Iterable[Sequence[str]], numbers: dict[str, int]) -> list[int]:
    encoded = [BOUNDARY]
    for sequence in sequences:
        encoded += [*(numbers.get(symbol, UNKNOWN) for symbol in sequence), BOUNDARY]
    return encoded


def train_ngrams(
    sequences: Iterable[Sequence[str]], order: int = 3, unit: str = "words"
) -> NgramModel:
    """A sequence is a list of words or tags, or a string of characters.

    `unit` only records which, so that the command line can cut new text in the same way.
    """
    sequences = list(sequences)
    symbols = sorted(set(chain.from_iterable(sequences)))
    if not symbols:
        raise InputError("there is no text to learn from")
    return NgramModel(symbols, _encoded(sequences, _numbered(symbols)), order, unit)
