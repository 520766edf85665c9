"""Rank each word's senses by one weighted sum of the evidence."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from semantics.knowledge.wordnet import WordNet
from semantics.parsing.scorer import Scores
from semantics.results import RankedSense
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array
from semantics.runtime.vectors import OPERATIONS, softmax
from semantics.senses.contexts import DROPPED, Contexts, Ruling
from semantics.senses.evidence import KINDS, PARTS, Gatherer
from semantics.senses.lesk import FORMS

_PARTS = len(PARTS)
_PART_OF = np.array([PARTS.index(part) for part in KINDS.values()])


def word_classes(wordnet: WordNet) -> Array:
    """Which row of weights each supersense takes: adjective, adverb, noun or verb."""
    names = ["adj", "adv", "noun", "verb"]
    return np.array([names.index(name.split(".")[0]) for name in wordnet.supersenses])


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
        is_on = [
            not (part == "fit" and "restrictions" in without)
            and not (part == "lesk" and "lesk" in without)
            and (part != "lesk" or lesk == "extended" or kind in FORMS[lesk])
            for kind, part in KINDS.items()
        ]
        self._weights = (weights * np.array(is_on, float))[word_classes(wordnet)]

    def __call__(self, contexts: Contexts, scores: Scores) -> Ranking:
        offsets, synsets, values, by_word = self._gatherer(contexts, scores)
        rulings: dict[int, tuple[float, str]] = {}

        def ranked(more: Iterable[Ruling]) -> tuple[Array, Array, Array]:
            for word, rank, cost, rule in more:
                candidate = int(offsets[word]) + rank
                rulings[candidate] = (rulings.get(candidate, (0.0,))[0] + cost, rule)
            shares = np.zeros(len(synsets))
            shares.put(list(rulings), [-cost for cost, _ in rulings.values()])
            parts, best = _RANK(
                offsets,
                synsets,
                values,
                self._wordnet.supersense,
                (self._weights, _PART_OF),
                shares,
            )
            return parts, shares, best

        parts, shares, best = ranked(contexts.rulings)
        if contexts.bonds:
            parts, shares, best = ranked(_joint_rulings(contexts, offsets, shares))
            if settling := list(_settling_rulings(contexts, offsets, shares)):
                parts, shares, best = ranked(settling)
        fits = np.add.reduceat(by_word, contexts.readings[:-1]).tolist()
        return Ranking(self._wordnet, offsets, synsets, parts, shares, best.tolist(), rulings, fits)


def _joint_rulings(contexts: Contexts, offsets: Array, shares: Array) -> Iterator[Ruling]:
    """A restriction on a verb's sense favours the pairs that meet it, and bars the rest."""
    for verb, bound, noun, breaking, restriction in contexts.bonds:
        met = math.exp(restriction.cost)
        unmet = 1e-6 if restriction.is_hard else 1 / met
        is_bound = sum(float(shares[offsets[verb] + rank]) for rank in bound)
        breaks = sum(float(shares[offsets[noun] + rank]) for rank in breaking)
        odds = max(1 - breaks, 0) * met + breaks * unmet
        yield from ((verb, rank, -math.log(odds), restriction.name) for rank in bound)
        free = max(1 - is_bound, 0)
        cost = math.log((is_bound * met + free) / (is_bound * unmet + free))
        yield from ((noun, rank, cost, restriction.name) for rank in breaking)


def _settling_rulings(contexts: Contexts, offsets: Array, shares: Array) -> Iterator[Ruling]:
    """The noun's best sense must meet a hard restriction of the verb's best."""
    for verb, bound, noun, breaking, restriction in contexts.bonds:
        own, its = (shares[offsets[word] : offsets[word + 1]].argmax() for word in (verb, noun))
        if restriction.is_hard and own in bound and its in breaking:
            yield from ((noun, rank, DROPPED, restriction.name) for rank in breaking)


def _rank(
    offsets: Array,
    synsets: Array,
    values: Array,
    supersense: Array,
    kinds: tuple[Array, Array],
    shares: Array,
) -> tuple[Array, Array]:
    """Each candidate's parts and each word's best synset. `shares` starts as the rules' scores."""
    weights, part_of = kinds
    parts, best = np.zeros((len(synsets), _PARTS)), np.empty(len(offsets) - 1, np.int64)
    for word in range(len(best)):
        winner = offsets[word]
        for sense in range(offsets[word], offsets[word + 1]):
            for kind in range(len(values)):
                score = values[kind, sense] * weights[supersense[synsets[sense]], kind]
                parts[sense, part_of[kind]] += score
                shares[sense] += score
            winner = sense if shares[sense] > shares[winner] else winner
        best[word] = synsets[winner] if winner < offsets[word + 1] else -1
        softmax(shares[offsets[word] : offsets[word + 1]])
    return parts, best


_RANK = Kernel("sense ranking", _rank, in_place=OPERATIONS)
