"""The ranked senses of a batch of words, and what one reading makes of them."""

import math
from collections.abc import Container, Iterable
from typing import NamedTuple

from semantics.knowledge.wordnet import WordNet
from semantics.results import RankedSense
from semantics.runtime.tables import Array

PARTS = ("prior", "context", "fit", "lesk")  # of a sense's score
DROPPED, CHOSEN = -20.0, 50.0  # the scores that settle the matter


class Ruling(NamedTuple):
    """What a rule adds to the scores of one word's senses."""

    rule: str
    senses: Container[int]
    inside: float  # for each of `senses`
    outside: float  # for each of the others

    def score(self, synset: int) -> float:
        return self.inside if synset in self.senses else self.outside


class Candidates(NamedTuple):
    """The senses that the words of a batch may have, end to end."""

    offsets: Array  # each word's range
    synsets: Array
    shares: Array  # the probability of each


class Ranking:
    """The senses of a batch of words, as far as they are known before roles are given.

    Words are numbered through the batch.
    """

    def __init__(
        self, wordnet: WordNet, candidates: Candidates, parts: Array, best: list[int]
    ) -> None:
        self.wordnet = wordnet
        self.offsets, self.synsets, self.shares = candidates
        self.parts = parts  # (candidate, part)
        self.best = best  # each word's synset, or -1
        self.fits: list[float] = []  # by word: how well it suits the slots that it fills
        self.rulings: dict[int, list[Ruling]] = {}  # by word; `shares` includes them

    def span(self, word: int) -> slice:
        return slice(self.offsets.item(word), self.offsets.item(word + 1))

    def probabilities(self, word: int, rulings: Iterable[Ruling] = ()) -> dict[int, float]:
        """By synset, under some more rulings."""
        span = self.span(word)
        odds = dict(zip(self.synsets[span].tolist(), self.shares[span].tolist(), strict=True))
        for ruling in rulings:
            odds = {synset: p * math.exp(ruling.score(synset)) for synset, p in odds.items()}
            total = sum(odds.values())
            odds = {synset: p / total for synset, p in odds.items()}
        return odds

    def apply(self, word: int, ruling: Ruling) -> None:
        """Make a ruling that holds whatever the roles are."""
        if shares := self.probabilities(word, [ruling]):
            self.rulings.setdefault(word, []).append(ruling)
            self.shares[self.span(word)] = list(shares.values())
            self.best[word] = max(shares, key=shares.__getitem__)


class ReadingSenses:
    """One reading's part of a ranking, revised by its frames. Words count from its start."""

    __slots__ = ("_rulings", "best", "first_word", "ranking")

    def __init__(self, ranking: Ranking, first_word: int, length: int) -> None:
        self.ranking, self.first_word = ranking, first_word
        self.best = ranking.best[first_word : first_word + length]  # each word's synset, or -1
        self._rulings: dict[int, list[Ruling]] = {}

    @property
    def fit(self) -> float:
        """How well the reading's nouns suit their slots."""
        return sum(self.ranking.fits[self.first_word : self.first_word + len(self.best)])

    def probabilities(self, word: int) -> dict[int, float]:
        """By synset. It is empty for a word with no sense."""
        return self.ranking.probabilities(self.first_word + word, self._rulings.get(word, ()))

    def share(self, word: int, senses: Container[int]) -> float:
        """How likely the word is to have one of the senses."""
        return sum([p for synset, p in self.probabilities(word).items() if synset in senses])

    def demand(self, word: int, rule: str, senses: Container[int], penalty: float) -> None:
        """Add a negative score to the word's senses, except for these."""
        self._rulings.setdefault(word, []).append(Ruling(rule, senses, 0.0, penalty))
        if self.best[word] not in senses and (shares := self.probabilities(word)):
            self.best[word] = max(shares, key=shares.__getitem__)

    def ranked(self, word: int) -> tuple[RankedSense, ...]:
        """The word's senses, best first, each with the parts of its score."""
        ranking, wordnet, number = self.ranking, self.ranking.wordnet, self.first_word + word
        rulings = [*ranking.rulings.get(number, ()), *self._rulings.get(word, ())]
        shares, best = self.probabilities(word), self.best[word]
        if best >= 0 and best not in shares:  # a pronoun, which has the sense of its class
            return (RankedSense(wordnet.names[best], 1.0, wordnet.supersense_of(best), {}, None),)
        rows = ranking.parts[ranking.span(number)].tolist()
        senses = []
        for (synset, share), row in zip(shares.items(), rows, strict=True):
            parts, rule = dict(zip(PARTS, row, strict=True)), None
            if scores := [(r.score(synset), r.rule) for r in rulings if r.score(synset)]:
                parts["rule"] = sum(score for score, _ in scores)
                _, rule = max((abs(score), name) for score, name in scores)
            name, supersense = wordnet.names[synset], wordnet.supersense_of(synset)
            senses.append(RankedSense(name, share, supersense, parts, rule))
        return tuple(sorted(senses, key=lambda sense: -sense.probability))
