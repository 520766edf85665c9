"""How likely a word is under each tag. Rare and new words are judged by their shape and ending."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from semantics.methods.parsing.annotation import label_of
from semantics.methods.parsing.treebank import unescaped
from semantics.text.tokens import CACHED_WORDS, plain

RARE = 5  # words seen at most this often stand for those never seen
SHAPE_SMOOTHING, WORD_SMOOTHING, SPLIT_SMOOTHING = 5.0, 0.4, 1.0
UNLIKELY = 0.002  # a tag with less than this share of the best is not tried

Shares = dict[str, float]


def word_key(word: str) -> str:
    return plain(unescaped(word))


def _shapes(word: str) -> list[str]:
    """From the broadest class of the word to the narrowest."""
    tests = (word[:1].isupper(), word.isupper(), any(map(str.isdigit, word)), "-" in word)
    shape = "".join("01"[test] for test in (*tests, any(map(str.isalpha, word))))
    return [
        "",
        shape,
        *(f"{shape} {word[-size:].lower()}" for size in (1, 2, 3, 4) if size < len(word)),
    ]


def _smoothed(counts: Counter[str], prior: Shares, weight: float) -> Shares:
    total = counts.total() + weight
    return {tag: (counts[tag] + weight * share) / total for tag, share in prior.items()}


class WordTags:
    """The lexicon of a treebank grammar."""

    def __init__(self, entries: Iterable[Sequence[Any]]) -> None:
        """An entry is a word, a tag's symbol, and how often they met."""
        self._symbols: dict[str, Counter[str]] = defaultdict(Counter)  # by word
        self._tags: dict[str, Counter[str]] = defaultdict(Counter)  # by word
        self._kinds: dict[str, Counter[str]] = defaultdict(Counter)  # each tag's symbols, by types
        self._totals, self._tag_totals = Counter[str](), Counter[str]()
        for word, symbol, count in entries:
            tag = label_of(symbol)
            self._symbols[word][symbol] += count
            self._tags[word][tag] += count
            self._kinds[tag][symbol] += 1
            self._totals[symbol] += count
            self._tag_totals[tag] += count
        self._by_shape: dict[str, Counter[str]] = defaultdict(Counter)
        for word, tags in self._tags.items():
            if tags.total() <= RARE:
                for shape in _shapes(word):
                    for tag in tags:
                        self._by_shape[shape][tag] += 1
        self.scores = lru_cache(CACHED_WORDS)(self._scores)
        self.likelihoods = lru_cache(CACHED_WORDS)(self._likelihoods)

    def _joint(self, word: str) -> Shares:
        """The smoothed count of the word with each likely tag."""
        shares = {tag: count / self._tag_totals.total() for tag, count in self._tag_totals.items()}
        for shape in _shapes(word):
            if shape in self._by_shape:
                shares = _smoothed(self._by_shape[shape], shares, SHAPE_SMOOTHING)
        if word != word.lower() and (lower := self._tags.get(word.lower())):
            shares = _smoothed(lower, shares, lower.total() / 2 + 1)
        seen = self._tags.get(word, Counter())
        shares = _smoothed(seen, shares, WORD_SMOOTHING)
        least, count = UNLIKELY * max(shares.values()), seen.total() or WORD_SMOOTHING
        return {tag: share * count for tag, share in shares.items() if share >= least or seen[tag]}

    def _likelihoods(self, word: str) -> Shares:
        """P(word | tag)."""
        joint = self._joint(word_key(word)).items()
        return {tag: min(count / self._tag_totals[tag], 1) for tag, count in joint}

    def _scores(self, word: str) -> Shares:
        """log P(word | symbol), for the symbols of each likely tag."""
        word, scores = word_key(word), {}
        seen = self._symbols.get(word) or self._symbols.get(word.lower()) or Counter()
        for tag, count in self._joint(word).items():
            kinds = self._kinds[tag]
            prior = {symbol: types / kinds.total() for symbol, types in kinds.items()}
            uses = Counter({symbol: seen[symbol] for symbol in kinds})
            for symbol, share in _smoothed(uses, prior, SPLIT_SMOOTHING).items():
                scores[symbol] = math.log(min(count * share / self._totals[symbol], 1))
        return scores
