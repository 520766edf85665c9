"""Naive Bayes over the features that are present. With none, it gives the commonest sense."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from semantics.methods.senses.contexts import Example, SenseClassifier, Words, features, target_of

SMOOTHING = 0.2  # added to every count


class NaiveBayes(SenseClassifier):
    """A sense classifier that takes its features to be independent."""

    def __init__(
        self, word: str, senses: list[str], totals: list[int], counts: dict[str, list[int]]
    ) -> None:
        super().__init__(word=word, senses=senses, totals=totals, counts=counts)
        self.word, self.senses = word, senses
        self._rows = {feature: row for row, feature in enumerate(counts)}
        smoothed = np.array(list(counts.values()), float).reshape(-1, len(senses)) + SMOOTHING
        self._priors, self._weights = np.log(totals), np.log(smoothed / smoothed.sum(0))

    @classmethod
    def train(
        cls, examples: Sequence[Example], describe: Callable[[Words, int], list[str]] = features
    ) -> "NaiveBayes":
        totals = dict(Counter(sense for _, _, sense in examples).most_common())
        columns = {sense: column for column, sense in enumerate(totals)}
        counts: dict[str, list[int]] = defaultdict(lambda: [0] * len(totals))
        for tagged, index, sense in examples:
            for feature in describe(tagged, index):
                counts[feature][columns[sense]] += 1
        return cls(target_of(examples), list(totals), list(totals.values()), dict(counts))

    def probabilities(self, tagged: Words, index: int) -> dict[str, float]:
        rows = [self._rows[feature] for feature in features(tagged, index) if feature in self._rows]
        scores = self._priors + self._weights[rows].sum(0)
        shares = np.exp(scores - np.logaddexp.reduce(scores))
        return dict(zip(self.senses, shares.tolist(), strict=True))

    def classify(self, tagged: Words, index: int) -> str:
        probabilities = self.probabilities(tagged, index)
        return max(probabilities, key=probabilities.__getitem__)
