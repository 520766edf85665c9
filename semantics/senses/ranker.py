"""Rank each word's senses by one weighted sum of the evidence."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from semantics.knowledge.wordnet import WordNet
from semantics.parsing.scorer import Scores
from semantics.runtime.kernels import Kernel, Pinned
from semantics.runtime.tables import Array
from semantics.runtime.vectors import softmax
from semantics.senses.context_finder import ContextFinder
from semantics.senses.contexts import Parsed
from semantics.senses.evidence import KINDS, Gatherer, Sources, gather
from semantics.senses.lesk import FORMS
from semantics.senses.ranking import PARTS, Candidates, Ranking
from semantics.senses.sense_rules import apply_bond

WORD_CLASSES = ("adj", "adv", "noun", "verb")  # each has its own row of weights
_PARTS = len(PARTS)


class _Weights(NamedTuple):
    """How evidence adds up."""

    supersense: Array  # by synset
    weights: Array  # (supersense, kind of evidence)
    part_of: Array  # by kind of evidence


def word_classes(wordnet: WordNet) -> Array:
    """Each supersense's place in WORD_CLASSES."""
    return np.array([WORD_CLASSES.index(name.split(".")[0]) for name in wordnet.supersenses])


def switched_on(without: Collection[str], lesk: str) -> Array:
    """For each kind of evidence, whether the settings let it count."""
    return np.array(
        [
            not (part == "fit" and "restrictions" in without)
            and not (part == "lesk" and "lesk" in without)
            and (part != "lesk" or lesk == "extended" or kind in FORMS[lesk])
            for kind, part in KINDS.items()
        ]
    )


class Ranker:
    """Ranks English senses from parses and clauses. `weights` has a row for each word class."""

    def __init__(
        self, context_finder: ContextFinder, gatherer: Gatherer, wordnet: WordNet, weights: Array
    ) -> None:
        self._context_finder, self._gatherer, self._wordnet = context_finder, gatherer, wordnet
        self._rank = Pinned(_rank)
        part_of = np.array([PARTS.index(part) for part in KINDS.values()])
        by_supersense = weights.astype(float)[word_classes(wordnet)]
        self._weights = _Weights(wordnet.supersense, by_supersense, part_of)

    def __call__(self, parses: Sequence[Parsed], scores: Scores) -> Ranking:
        contexts = self._context_finder(parses)
        sources = self._gatherer.sources(contexts, scores)
        candidates, parts, best, fits = self._rank.run(sources, self._weights)
        ranking = Ranking(self._wordnet, candidates, parts, best.tolist())
        ranking.fits = fits.tolist()
        for word, ruling in contexts.rulings:
            ranking.apply(word, ruling)
        for bond in contexts.bonds:
            apply_bond(ranking, bond)
        return ranking


@Kernel
def _rank(sources: Sources, summing: _Weights) -> tuple[Candidates, Array, Array, Array]:
    """The candidates and the parts of their scores; and each word's winner, and its fit."""
    candidates, values, fits = gather(sources)
    offsets, synsets, shares = candidates
    parts, best = np.zeros((len(synsets), _PARTS)), np.empty(len(offsets) - 1, np.int64)
    for word in range(len(best)):
        winner = offsets[word]
        for sense in range(offsets[word], offsets[word + 1]):
            supersense, shares[sense] = summing.supersense[synsets[sense]], 0.0
            for kind in range(len(values)):
                score = values[kind, sense] * summing.weights[supersense, kind]
                parts[sense, summing.part_of[kind]] += score
                shares[sense] += score
            winner = sense if shares[sense] > shares[winner] else winner
        best[word] = synsets[winner] if winner < offsets[word + 1] else -1
        softmax(shares[offsets[word] : offsets[word + 1]])
    return candidates, parts, best, fits
