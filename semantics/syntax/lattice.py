"""The tags and arcs worth trying for each word, cut from the scorer's output."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semantics.syntax.chart import UNIT
from semantics.syntax.scorer import IMPOSSIBLE, Scores
from semantics.tables import Array
from semantics.text.sentences import Given

TAG_BEAM, ARC_BEAM = 5.0, 9.0  # how far below a word's best a choice is kept
MOST_CHOICES = 10


class Lattice(NamedTuple):
    """One sentence's view of its batch's arrays. A word's rows are between its offsets."""

    arcs: Array  # rows of (head, relation, score), each word's best first
    arc_offsets: Array
    tags: Array  # rows of (tag, 0, score)
    tag_offsets: Array
    is_punctuation: Array


def lattices(scores: Scores, punctuation_tags: Array) -> list[Lattice]:
    words, relations = len(scores.tags), scores.arcs.shape[2]
    word, choice, arc_scores, arc_offsets = _within(scores.arcs.reshape(words, -1), ARC_BEAM)
    arcs = np.empty((len(word), 3), np.int32)
    arcs[:, 0], arcs[:, 1] = scores.heads[word, choice // relations], choice % relations
    arcs[:, 2] = arc_scores
    _, tag, tag_scores, tag_offsets = _within(scores.tags, TAG_BEAM)
    tags = np.zeros((len(tag), 3), np.int32)
    tags[:, 0], tags[:, 2] = tag, tag_scores
    is_punctuation = punctuation_tags[tag[tag_offsets[:-1]]]
    only_marks = np.logical_and.reduceat(is_punctuation, scores.firsts[:-1])
    is_punctuation[np.array(scores.firsts[:-1])[only_marks]] = False  # one must be the root
    return [
        Lattice(arcs, arc_offsets[a : b + 1], tags, tag_offsets[a : b + 1], is_punctuation[a:b])
        for a, b in zip(scores.firsts, scores.firsts[1:], strict=False)
    ]


def _within(scores: Array, beam: float) -> tuple[Array, Array, Array, Array]:
    """(word, choice, score) of what is near each word's best, best first; and word offsets."""
    kept = np.flatnonzero(scores >= (scores.max(1) - beam)[:, None])
    word, choice = np.divmod(kept, scores.shape[1])
    values = (scores.ravel()[kept].clip(-50, 0) * UNIT).astype(np.int32)
    order = np.argsort(word * (64 * UNIT) - values, kind="stable")
    starts = np.searchsorted(word, np.arange(len(scores)))
    order = order[np.arange(len(word)) - starts[word] < MOST_CHOICES]
    word = word[order]
    return word, choice[order], values[order], np.searchsorted(word, np.arange(len(scores) + 1))


def impose(
    scores: Scores, first: int, given: Sequence[Given], tags: list[str], relations: list[str]
) -> None:
    """Rule out what contradicts CoNLL-U input. A label that the scorer lacks rules out nothing."""
    for word, known in enumerate(given, first):
        if known.pos:
            _keep(scores.tags[word], [tag.startswith(f"{known.pos}.") for tag in tags])
        if known.xpos:
            _keep(scores.tags[word], [tag.endswith(f".{known.xpos}") for tag in tags])
        if known.head is not None:
            if known.head not in scores.heads[word]:
                scores.heads[word, 0] = known.head
            _keep(scores.arcs[word], (scores.heads[word] == known.head)[:, None])
        if known.relation:
            _keep(scores.arcs[word], [relation == known.relation for relation in relations])


def _keep(scores: Array, allowed: Array | list[bool]) -> None:
    masked = np.where(allowed, scores, IMPOSSIBLE)
    if masked.max() > IMPOSSIBLE / 2:
        scores[...] = masked - np.logaddexp.reduce(masked, None)
