"""Molina and Pla's specialised hidden Markov model, of the second order.

The specialisation function maps a word and its tag to an input: the tag, joined with the word if
that is one of the chosen. A state is an input joined with a label. Transitions are trigrams of
states, and a state that is not specialised by a word emits words.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np

from semantics.errors import InputError
from semantics.methods.english import Tagged
from semantics.methods.models import Model
from semantics.runtime.tables import Array
from semantics.text.ngrams import BOUNDARY, Ngrams
from semantics.text.tokens import CACHED_WORDS, plain

COMMON = 10  # a word seen this often is chosen, if it changes how its tag is labelled
TELLING = 40.0  # by this much log likelihood, or more
WORD_SMOOTHING = 2.0
BEAM, MARGIN = 16, 10.0  # the paths that Viterbi's search keeps, and how far behind they may be
ILL_FORMED = -100.0

Labelled = tuple[str, str, str]  # a word, its tag and its label


def _key(word: str) -> str:
    return plain(word).lower()


class SpecialisedHmm(Model):
    """`states` are (word or "", tag, label), numbered from 1; `corpus` is their sequence."""

    def __init__(
        self, states: list[Sequence[str]], corpus: list[int], emissions: list[Sequence[Any]]
    ) -> None:
        super().__init__(states=states, corpus=corpus, emissions=emissions)
        self.words = frozenset(word for word, _, _ in states if word)
        self._labels = ["", *(label for _, _, label in states)]
        self._transitions = Ngrams.train(np.array(corpus), 3, len(self._labels))
        self._counts = np.bincount(corpus)
        self._states: dict[Tagged, list[int]] = defaultdict(list)
        for number, (word, tag, _) in enumerate(states, 1):
            self._states[word, tag].append(number)
        by_size = sorted(self._states.items(), key=lambda item: self._counts[item[1]].sum())
        self._fallbacks = {tag: numbers for (_, tag), numbers in by_size} | {"": by_size[-1][1]}
        self._emissions = {(word, state): count for word, state, count in emissions}
        kinds, self._kinds = np.unique(self._labels, return_inverse=True)
        self._penalties = np.array(
            [[0.0 if self.follows(a, b) else ILL_FORMED for b in kinds] for a in kinds]
        )
        self._options = lru_cache(CACHED_WORDS)(self._find_options)

    @staticmethod
    def follows(first: str, second: str) -> bool:
        """Whether one label may follow another. "" is the sentence's edge."""
        return True

    @classmethod
    def train(
        cls, sentences: Iterable[Sequence[Labelled]], words: Collection[str] | None = None
    ) -> Self:
        rows = [[(_key(word), tag, label) for word, tag, label in row] for row in sentences if row]
        if not rows:
            raise InputError("there are no sentences to learn from")
        counts = Counter(token for row in rows for token in row)
        chosen = _telling_words(counts) if words is None else set(map(_key, words))
        numbers: dict[Labelled, int] = {}
        states = {
            (word, tag, label): numbers.setdefault(
                (word if word in chosen else "", tag, label), len(numbers) + 1
            )
            for word, tag, label in counts
        }
        corpus = [BOUNDARY]
        for row in rows:
            corpus += [*(states[token] for token in row), BOUNDARY]
        emitted = [(t[0], states[t], count) for t, count in counts.items() if t[0] not in chosen]
        return cls(list(numbers), corpus, list(emitted))

    def _find_options(self, word: str, tag: str) -> tuple[Array, Array]:
        """The states that can emit the word, and its log probability in each, less a constant."""
        word = _key(word)
        seen_states = self._states.get((word, tag)) or self._states.get(("", tag))
        states = np.array(seen_states or self._fallbacks.get(tag) or self._fallbacks[""])
        priors = self._counts[states] / self._counts[states].sum()
        seen = np.array([self._emissions.get((word, state), 0) for state in states.tolist()])
        return states, np.log(seen / priors + WORD_SMOOTHING)

    def decode(self, tagged: Sequence[Tagged]) -> list[str]:
        """The likeliest labels, by Viterbi's search over pairs of states."""
        if isinstance(tagged, str) or any(isinstance(t, str) or len(t) != 2 for t in tagged):
            raise InputError('give a list of (word, tag) pairs, as in [("You", "PRP")]')
        end = np.array([BOUNDARY]), np.zeros(1)
        pairs, scores, steps = np.full((1, 2), BOUNDARY), np.zeros(1), []
        for states, emissions in [*(self._options(word, tag) for word, tag in tagged), end]:
            grid = self._transitions.next_log_probabilities(pairs, states)
            grid += self._penalties[self._kinds[pairs[:, 1:]], self._kinds[states]]
            flat = (grid + scores[:, None] + emissions).ravel()
            close = np.flatnonzero(flat > flat.max() - MARGIN)
            last, following, kept = pairs[:, 1].tolist(), states.tolist(), {}
            for cell in close[np.argsort(-flat[close], kind="stable")].tolist():
                path, state = divmod(cell, len(following))
                if (last[path], following[state]) not in kept:
                    kept[last[path], following[state]] = cell
                    if len(kept) == BEAM:
                        break
            pairs, scores = np.array(list(kept)), flat[list(kept.values())]
            steps.append([(cell // len(states), pair[1]) for pair, cell in kept.items()])
        path, labels = 0, []
        for step in reversed(steps):
            path, state = step[path]
            labels.append(self._labels[state])
        return labels[:0:-1]


def _telling_words(counts: Counter[Labelled]) -> set[str]:
    """The common words that are labelled unlike the other words of their tag."""
    totals = Counter[tuple[str | None, ...]]()
    for (word, tag, label), count in counts.items():
        for key in ((word, None, None), (word, tag, None), (None, tag, None), (None, tag, label)):
            totals[key] += count
    gains: dict[str, float] = defaultdict(float)
    for (word, tag, label), count in counts.items():
        if totals[word, None, None] >= COMMON:
            usual = totals[None, tag, label] / totals[None, tag, None]
            gains[word] += count * np.log(count / totals[word, tag, None] / usual)
    return {word for word, gain in gains.items() if gain >= TELLING}
