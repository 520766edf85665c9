"""Rank each word's senses by one weighted sum of the evidence."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from semantics.knowledge.wordnet import WordNet
from semantics.results import RankedSense
from semantics.senses.contexts import Contexts
from semantics.senses.evidence import COLUMNS, PARTS, Evidence, Gatherer
from semantics.senses.lesk import FORMS
from semantics.syntax.scorer import Scores
from semantics.tables import Array

_MEMBERSHIP = np.array([[name in names for names in PARTS.values()] for name in COLUMNS], "f4")


def word_classes(wordnet: WordNet, synsets: Array) -> Array:
    """Which row of weights each synset takes: adjective, adverb, noun or verb."""
    names = ["adj", "adv", "noun", "verb"]
    rows: Array = np.array([names.index(name.split(".")[0]) for name in wordnet.supersenses])
    return rows[wordnet.supersense[synsets]]


@dataclass(frozen=True)
class Ranking:
    """For the words of a batch. The results look their senses up here when they are asked."""

    wordnet: WordNet
    offsets: Array
    synsets: Array
    parts: Array  # (candidate, part)
    shares: Array
    best: list[int]  # each word's synset, or -1
    rulings: dict[int, tuple[float, str]]  # by candidate
    fits: list[float]  # by reading: how well its nouns suit their slots

    def ranked(self, word: int) -> tuple[RankedSense, ...]:
        found = []
        for candidate in range(self.offsets[word], self.offsets[word + 1]):
            parts = dict(zip(PARTS, self.parts[candidate].tolist(), strict=True))
            cost, rule = self.rulings.get(candidate, (0.0, None))
            parts |= {"rule": -cost} if rule else {}
            synset = self.synsets[candidate]
            found.append(
                RankedSense(
                    self.wordnet.names[synset],
                    float(self.shares[candidate]),
                    self.wordnet.supersense_of(synset),
                    parts,
                    rule,
                )
            )
        return tuple(sorted(found, key=lambda sense: -sense.probability))


class Ranker:
    def __init__(
        self,
        gatherer: Gatherer,
        wordnet: WordNet,
        weights: Array,
        without: Collection[str],
        lesk: str,
    ) -> None:
        self._gatherer, self._wordnet = gatherer, wordnet
        off = [*PARTS["fit"]] * ("restrictions" in without)
        if "lesk" in without or lesk != "extended":
            off += [name for name in PARTS["lesk"] if "lesk" in without or name not in FORMS[lesk]]
        self._weights = weights * np.array([name not in off for name in COLUMNS], "f4")

    def __call__(self, contexts: Contexts, scores: Scores) -> Ranking:
        evidence = self._gatherer(contexts, scores)
        weighted = evidence.columns * self._weights[word_classes(self._wordnet, evidence.synsets)]
        parts = np.einsum("cf,fp->cp", weighted, _MEMBERSHIP)
        totals = parts.sum(1)
        rulings: dict[int, tuple[float, str]] = {}
        for word, rank, cost, rule in contexts.rulings:
            candidate = int(evidence.offsets[word]) + rank
            rulings[candidate] = (rulings.get(candidate, (0.0,))[0] + cost, rule)
            totals[candidate] -= cost
        shares = evidence.shares(totals)
        best = _best(evidence, shares)
        fits = np.add.reduceat(evidence.fits, contexts.readings[:-1]).tolist()
        offsets, synsets = evidence.offsets, evidence.synsets
        return Ranking(self._wordnet, offsets, synsets, parts, shares, best, rulings, fits)


def _best(evidence: Evidence, shares: Array) -> list[int]:
    best = np.full(len(evidence.offsets) - 1, -1)
    ranked = np.flatnonzero(np.diff(evidence.offsets))
    if len(ranked):
        highest = np.zeros(len(best), shares.dtype)
        highest[ranked] = np.maximum.reduceat(shares, evidence.offsets[ranked])
        winners = np.flatnonzero(shares == highest[evidence.owners])[::-1]
        best[evidence.owners[winners]] = evidence.synsets[winners]
    synsets: list[int] = best.tolist()
    return synsets
