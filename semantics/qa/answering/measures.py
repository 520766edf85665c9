"""The numbers that the ranker sees: how well each word, frame and stretch suits a question."""

from itertools import pairwise

import numpy as np

from semantics.qa.answering.alignment import Alignment, distances
from semantics.qa.store.passages import Bond, Passage
from semantics.runtime.tables import Array

_LONGEST_PATH = 3
_OF_A_FRAME = 11  # measures
_BREAKS = frozenset([",", ";", ":", "(", "—"])


class Paths:
    """The relations along the parse from each word of the sentence to the question's words."""

    def __init__(self, alignment: Alignment) -> None:
        question, passage = alignment.question, alignment.passage
        self.asked = {p: _path(question.passage, question.gap, p) for p in alignment.pairs}
        self.told = {}
        for place, pair in alignment.pairs.items():
            near = np.flatnonzero(distances(passage)[pair.word] <= _LONGEST_PATH).tolist()
            self.told[place] = {word: _path(passage, word, pair.word) for word in near}

    def to(self, place: int | None, word: int) -> str:
        return self.told[place].get(word, "far") if place in self.told else "none"


def _path(passage: Passage, start: int, goal: int) -> str:
    up, down = passage.lineages[start], passage.lineages[goal]
    steps = [f"<{passage.words[word].relation}" for word in up if word not in down]
    steps += [f">{passage.words[word].relation}" for word in down[::-1] if word not in up]
    return "".join(steps) if len(steps) <= _LONGEST_PATH else "far"


def word_measures(
    alignment: Alignment, bonds: list[Bond | None], paths: Paths, rank: int, best_score: float
) -> Array:
    columns = [*_likenesses(alignment), *_company(alignment), *_positions(alignment, paths)]
    frames = [_frame_fit(alignment, bond) for bond in bonds]
    whole = np.tile(sentence_fit(alignment, rank, best_score), (len(bonds), 1))
    measures: Array = np.hstack([np.array(columns).T, frames, whole], dtype=np.float32)
    return measures


def _likenesses(alignment: Alignment) -> list[Array]:
    """How like the question's words each word is."""
    question, passage, strengths = alignment.question, alignment.passage, alignment.strengths
    words, focus, asked = range(len(passage.words)), question.focus, question.passage.lower
    columns = [
        strengths.max(0),
        3 * (alignment.weights[:, None] * strengths).max(0),
        alignment.cosines.max(0),
        (alignment.cosines * (1 - alignment.covered[:, None])).max(0),
        np.array([focus is not None and alignment.is_a(word, focus) for word in words]),
    ]
    for place in (question.anchor, focus):
        for matrix in (strengths, alignment.cosines):
            columns.append(
                np.zeros(len(words)) if place is None else matrix[alignment.places.index(place)]
            )
    pairs = set(pairwise(asked))
    in_a_pair = np.array([False, *(pair in pairs for pair in pairwise(passage.lower)), False])
    beside_the_gap = {asked[question.phrase.start - 1], *asked[-2:]}
    for listed in (beside_the_gap, set(asked)):
        columns.append(np.array([word in listed for word in passage.lower]))
        columns.append(np.array([marker in listed for marker in passage.markers]))
    return [*columns, in_a_pair[:-1], in_a_pair[1:]]


def _company(alignment: Alignment) -> list[Array]:
    """How much of the question stands near each word: before it, after it, and along the parse."""
    size, between = len(alignment.passage.words), distances(alignment.passage)
    shared = np.flatnonzero(alignment.strengths.any(0))
    weighted = (alignment.weights[:, None] * alignment.strengths[:, shared])[:, None, :]
    steps = np.arange(size)[:, None] - shared
    nearness = [
        np.where(side > 0, decay ** np.abs(side), 0)
        for side in (steps, -steps)
        for decay in (0.6, 0.9)
    ]
    nearness += [np.where(steps != 0, decay ** between[:, shared], 0) for decay in (0.45, 0.75)]
    return [2 * (weighted * each).max(2, initial=0).sum(0) for each in nearness]


def _positions(alignment: Alignment, paths: Paths) -> list[Array]:
    """Whether each word stands to the aligned words as the gap does to the question's."""
    question, passage = alignment.question, alignment.passage
    size, between = len(passage.words), distances(passage)
    asked_between = distances(question.passage)[question.gap]
    same_distance, same_path, above = np.zeros((3, size))
    for place, (word, likeness) in alignment.pairs.items():
        weight = alignment.weights[alignment.places.index(place)] * likeness.strength
        same_distance += weight * 0.5 ** np.abs(between[word] - asked_between[place])
        same_path[
            [w for w, path in paths.told[place].items() if path == paths.asked[place] != "far"]
        ] += weight
        above[passage.lineages[word][1:]] += weight
    columns = [2 * same_distance, 2 * same_path, above]
    for sought in (question.anchor, question.focus):
        if sought in alignment.pairs:
            word = alignment.pairs[sought].word
            steps = word - np.arange(size)
            columns += [0.6 ** between[word], np.sign(steps) * 0.85 ** np.abs(steps)]
        else:
            columns += [np.zeros(size), np.zeros(size)]
    return columns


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
