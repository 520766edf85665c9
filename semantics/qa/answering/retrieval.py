"""The stored sentences that share the most with a question, weighted by how rare each word is."""

import math
from collections.abc import Collection
from typing import NamedTuple, Protocol

import numpy as np

from semantics.qa.lexis import Lexis, as_carried
from semantics.qa.questions.asked import Question
from semantics.qa.store.passages import Passage
from semantics.runtime.tables import Array

MOST_POSTINGS = 8000  # of a word, the latest. Alignment still credits it in older sentences
MOST_OF_KIN = 1500
SHORTLIST = 200  # sentences whose neighbours are looked at
_CARRIED = 0.9999  # so that a sentence which has the word itself wins a tie
_ROUNDING = 1e-6
_IMAGINED = 30  # sentences of ordinary text that steady a word's rarity in a small store
_NEXT_DOOR, _NEARBY, _REACH = 0.3, 0.2, 4  # what a word counts for in a neighbouring sentence


class Shelf(Protocol):
    """The sentences to search. Those of one document have consecutive numbers."""

    @property
    def size(self) -> int: ...
    def postings(self, terms: Collection[str], most: int) -> Array:
        """The latest sentences that have one of the terms, in ascending order."""

    def passage(self, number: int) -> Passage: ...


class Hit(NamedTuple):
    """A sentence that was retrieved."""

    number: int
    score: float  # the share of the question's weight that it and its neighbours have
    nearby: Array  # for each of the question's words, what the neighbours alone have of it
    is_known: list[bool]  # for each of the question's words, whether any sentence has it
    is_cut_short: bool  # a sentence too old to be read may match as well as the best


class Retrieved(NamedTuple):
    """What a question finds."""

    weights: Array  # for each of the question's words; they sum to 1
    hits: list[Hit]  # best first, and the latest among equals


class _Cut(NamedTuple):
    """A list of the sentences with a word of the question, or its kin, that was read in part."""

    row: int
    oldest: int
    strength: float


def retrieve(question: Question, shelf: Shelf, lexis: Lexis, most: int) -> Retrieved:
    weights, postings, cuts = list[float](), [], []
    for place, terms in question.terms.items():
        word = question.passage.words[place]
        kin = lexis.kin(word.lemma, word.pos)
        same = shelf.postings(terms, MOST_POSTINGS)
        read = [(same, 1.0, MOST_POSTINGS)]
        for likeness in set(kin.values()):
            related = [term for term in kin if kin[term] == likeness]
            read.append((shelf.postings(related, MOST_OF_KIN), likeness.strength**2, MOST_OF_KIN))
        row_number = len(weights)
        cuts += [_Cut(row_number, each[0], worth) for each, worth, cap in read if len(each) >= cap]
        postings.append([(numbers, strength) for numbers, strength, _ in read if len(numbers)])
        expected = len(same) + 0.5 + _IMAGINED * lexis.commonness(word.lemma)
        weights.append(math.log(1 + (shelf.size + _IMAGINED) / expected))
    shares = np.array(weights) / (sum(weights) or 1.0)
    if not any(postings):
        return Retrieved(shares, [])
    numbers = np.sort(np.concatenate([numbers for lists in postings for numbers, _ in lists]))
    numbers = numbers[np.diff(numbers, prepend=-1) > 0]
    strengths = np.zeros((len(postings), len(numbers)))
    for row, lists in zip(strengths, postings, strict=True):
        for listed, strength in sorted(lists, key=lambda pair: pair[1]):
            row[np.searchsorted(numbers, listed)] = strength
    for row, terms in zip(strengths, question.terms.values(), strict=True):
        if len(carried := shelf.postings(as_carried(terms), MOST_POSTINGS)):
            row[np.isin(numbers, carried)] *= _CARRIED
    shortlist = _best(shares @ strengths, SHORTLIST)
    nearby = _nearby(numbers, strengths, shortlist)
    scores = shares @ np.maximum(strengths[:, shortlist], nearby)
    is_known = list(map(bool, postings))
    ranked = _best(scores, most, numbers[shortlist])
    unread = _most_unread(shares, cuts, numbers, strengths, shortlist[ranked])
    is_cut = bool(unread >= scores.max() - _ROUNDING)
    hits = [
        Hit(int(numbers[shortlist[n]]), float(scores[n]), nearby[:, n], is_known, is_cut)
        for n in ranked
    ]
    return Retrieved(shares, hits)


def _most_unread(
    shares: Array, cuts: list[_Cut], numbers: Array, strengths: Array, taken: Array
) -> float:
    """The best score of a sentence not taken, if it had each word that was not read so far back."""
    if not cuts:
        return 0.0
    possible, of_unlisted = strengths.copy(), np.zeros(len(shares))
    for row, oldest, strength in cuts:
        possible[row] = np.maximum(possible[row], np.where(numbers < oldest, strength, 0.0))
        of_unlisted[row] = max(of_unlisted[row], strength)
    bounds = np.where((possible > strengths).any(0), shares @ possible, 0.0)
    bounds[taken] = 0.0
    return float(max(bounds.max(), shares @ of_unlisted))


def _best(scores: Array, most: int, numbers: Array | None = None) -> Array:
    """The places of the highest scores, best first. A later sentence wins a tie."""
    scores = scores.round(6)
    order = np.arange(len(scores)) if numbers is None else np.argsort(numbers)
    if len(order) > most:  # only these need sorting
        order = order[scores[order] >= np.partition(scores, -most)[-most]]
    ranked: Array = order[np.argsort(scores[order], kind="stable")[::-1][:most]]
    return ranked


def _nearby(numbers: Array, strengths: Array, shortlist: Array) -> Array:
    steps = np.array([step for step in range(-_REACH, _REACH + 1) if step])
    wanted = numbers[shortlist, None] + steps
    places = np.minimum(np.searchsorted(numbers, wanted), len(numbers) - 1)
    shares = np.where(numbers[places] == wanted, np.where(steps == -1, _NEXT_DOOR, _NEARBY), 0.0)
    nearby: Array = (strengths[:, places] * shares).max(2)
    return nearby
