"""The numbers that the ranker sees: how well each word, frame and stretch suits a question."""

from itertools import pairwise

import numpy as np

from semantics.qa.answering.alignment import Alignment, distances
from semantics.qa.store.passages import Bond
from semantics.runtime.tables import Array

_OF_A_FRAME = 11  # measures
_BREAKS = frozenset([",", ";", ":", "(", "—"])


def word_measures(alignment: Alignment, bonds: list[Bond | None], fit: list[float]) -> Array:
    """A row for each word. `bonds` has its likeliest, and `fit` is that of the whole sentence."""
    columns = [*_likenesses(alignment), *_wordings(alignment), *_positions(alignment)]
    rows = [[*_frame_fit(alignment, bond), *fit] for bond in bonds]
    measures: Array = np.hstack([np.array(columns).T, rows], dtype=np.float32)
    return measures


def _likenesses(alignment: Alignment) -> list[Array]:
    """How like the question's words each word is."""
    question, strengths = alignment.question, alignment.strengths
    words, focus = range(len(alignment.passage.words)), question.focus
    by_place = dict(zip(alignment.places, strengths, strict=True))
    return [
        strengths.max(0),
        3 * (alignment.weights[:, None] * strengths).max(0),
        alignment.cosines.max(0),
        (alignment.cosines * (1 - alignment.covered[:, None])).max(0),
        np.array([focus is not None and alignment.is_a(word, focus) for word in words]),
        *(np.zeros(len(words)) if p is None else by_place[p] for p in (question.anchor, focus)),
    ]


def _wordings(alignment: Alignment) -> list[Array]:
    """Whether the question has each word, its marker, and its pairs with its neighbours."""
    passage, asked = alignment.passage, alignment.question.passage.lower
    pairs = set(pairwise(asked))
    in_a_pair = np.array([False, *(pair in pairs for pair in pairwise(passage.lower)), False])
    columns = [in_a_pair[:-1], in_a_pair[1:]]
    beside_the_gap = {asked[alignment.question.phrase.start - 1], *asked[-2:]}
    for listed in (beside_the_gap, set(asked)):
        columns.append(np.array([word in listed for word in passage.lower]))
        columns.append(np.array([marker in listed for marker in passage.markers]))
    return columns


def _positions(alignment: Alignment) -> list[Array]:
    """How much of the question stands before each word, after it, below it, and as far from it
    along the parse as from the gap."""
    question, passage = alignment.question, alignment.passage
    places, from_the_gap = np.arange(len(passage.words)), distances(question.passage)[question.gap]
    shared = np.flatnonzero(alignment.strengths.any(0))
    weighted = 2 * (alignment.weights[:, None] * alignment.strengths[:, shared])[:, None, :]
    steps = places[:, None] - shared
    columns = [
        (weighted * np.where(side > 0, decay ** np.abs(side), 0)).max(2, initial=0).sum(0)
        for side in (steps, -steps)
        for decay in (0.6, 0.9)
    ]
    as_far, below = np.zeros((2, len(places)))
    for place, (word, likeness) in alignment.pairs.items():
        weight = alignment.weight_of([place]) * likeness.strength
        as_far += 2 * weight * 0.5 ** np.abs(distances(passage)[word] - from_the_gap[place])
        below[passage.lineages[word][1:]] += weight
    to_focus = np.zeros(len(places))
    if question.focus in alignment.pairs:
        to_focus = 0.6 ** distances(passage)[alignment.pairs[question.focus].word]
    return [*columns, as_far, below, to_focus]


def _frame_fit(alignment: Alignment, bond: Bond | None) -> list[float]:
    """How well an argument suits the gap, and its frame the rest of the question."""
    if bond is None:
        return [0.0] * _OF_A_FRAME
    question, agreement = alignment.question, alignment.agreements[bond.predicate]
    gap, strength = question.bond, agreement.strength
    in_slot = same_label = same_role = gap is not None and bond.slot == agreement.slot_for(gap)
    if gap and not agreement.slots:  # a converse has labels and roles of its own
        same_label, same_role = bond.label == gap.label, bond.role == gap.role
    is_taken = any(bond.slot == agreement.slot_for(given) for given in question.given)
    counts = (len(agreement.open) / 2, len(agreement.moved), len(agreement.replaced))
    kept = len(agreement.kept) / 2
    by_strength = (1.0, in_slot, same_label, same_role, is_taken, *counts)
    return [*(strength * value for value in by_strength), kept, kept if in_slot else 0.0, in_slot]


def sentence_fit(alignment: Alignment, rank: int, best_score: float) -> list[float]:
    """How much of the question the sentence has, and how it compares with the best retrieved."""
    question, weights, covered = alignment.question, alignment.weights, alignment.covered
    lacking = weights * (1 - np.maximum(covered, np.minimum(4 * alignment.hit.nearby, 1)))
    is_name = [question.passage.words[p].pos in ("PROPN", "NUM") for p in alignment.places]
    by_place = dict(zip(alignment.places, covered, strict=True))
    return [
        float(weights @ covered),
        weights @ np.maximum(covered, alignment.cosines.max(1)),
        float(weights @ ((1 - covered) * is_name)),
        lacking.sum(),
        2 * lacking.max(),
        alignment.hit.score,
        2 * (best_score - alignment.hit.score),
        1 / (1 + rank),
        *(0.0 if place is None else by_place[place] for place in (question.anchor, question.focus)),
        np.log(len(alignment.passage.words)) - 3,
    ]


def stretch_measures(alignment: Alignment, stretches: Array) -> Array:
    """How much of a stretch repeats the question, and how much is new."""
    strengths, passage = alignment.strengths, alignment.passage
    is_focus = np.array([place == alignment.question.focus for place in alignment.places])[:, None]
    is_content = np.array(list(map(bool, alignment.lexis.terms(passage))))
    counted = [
        np.where(is_focus, 0, strengths).max(0),
        np.where(is_focus, strengths, 0).max(0),
        np.where(is_content, 1 - strengths.max(0), 0),
        is_content,
        [word in _BREAKS for word in passage.lower],
        [word.pos in ("VERB", "AUX") for word in passage.words],
    ]
    totals = np.pad(np.array(counted, np.float32).cumsum(1), ((0, 0), (1, 0)))
    starts, ends, _ = stretches.T
    repeats, _, news, content, *_ = sums = totals[:, ends] - totals[:, starts]
    shares = [repeats / np.maximum(content, 1), news < 0.3]
    measures: Array = np.vstack([np.log1p(sums), *shares], dtype=np.float32).T
    return measures
