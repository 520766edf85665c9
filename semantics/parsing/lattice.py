"""The tags and arcs worth trying for each word, cut from the scorer's output."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import eq

import numpy as np

from semantics.parsing.chart_rows import HEAD, LABEL, SCORE, UNIT, Lattice
from semantics.parsing.scorer import IMPOSSIBLE, Scores
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array
from semantics.text.sentences import Given

TAG_BEAM, ARC_BEAM = 5.0, 9.0  # how far below a word's best a choice is kept
MOST_CHOICES = 10


def lattices(scores: Scores, punctuation_tags: Array) -> list[Lattice]:
    by_word = scores.tags[:, None]
    arcs, arc_offsets, tags, tag_offsets, is_punctuation = _cut(
        scores.arcs, by_word, scores.heads, punctuation_tags
    )
    sentences = []
    for first, end in pairwise(scores.firsts):
        marks = is_punctuation[first:end]
        if marks[0] and marks.all():
            marks[0] = False  # one must be the root
        words = slice(first, end + 1)
        sentences.append(Lattice(arcs, arc_offsets[words], tags, tag_offsets[words], marks))
    return sentences


@Kernel
def _cut(
    arc_scores: Array, tag_scores: Array, heads: Array, punctuation_tags: Array
) -> tuple[Array, Array, Array, Array, Array]:
    """The fields of one lattice for the whole batch."""
    arcs, arc_offsets = _within(arc_scores, heads, ARC_BEAM)
    tags, tag_offsets = _within(tag_scores, heads, TAG_BEAM)
    is_punctuation = np.empty(len(heads), np.bool_)
    for word in range(len(heads)):
        is_punctuation[word] = punctuation_tags[tags[tag_offsets[word], LABEL]]
    return arcs, arc_offsets, tags, tag_offsets, is_punctuation


def _within(scores: Array, heads: Array, beam: float) -> tuple[Array, Array]:
    """Rows of (head, label, score) near each word's best, best first; and the words' offsets."""
    rows = np.empty((len(scores) * MOST_CHOICES + 1, 3), np.int32)
    offsets = np.zeros(len(scores) + 1, np.int64)
    for word in range(len(scores)):
        first = end = offsets[word]
        least = IMPOSSIBLE
        for choice in range(scores.shape[1]):
            for value in scores[word, choice]:
                least = max(least, float(value) - beam)
        for choice in range(scores.shape[1]):
            for label, value in enumerate(scores[word, choice]):
                if float(value) < least:
                    continue
                place, score = end, int(min(max(float(value), -50.0), 0.0) * UNIT)
                while place > first and rows[place - 1, SCORE] < score:
                    for column in range(3):
                        rows[place, column] = rows[place - 1, column]
                    place -= 1
                rows[place, HEAD], rows[place, LABEL] = heads[word, choice], label
                rows[place, SCORE], end = score, min(end + 1, first + MOST_CHOICES)
        offsets[word + 1] = end
    return rows, offsets


def with_only(lattice: Lattice, word: int, head: int, relation: int) -> Lattice:
    """The lattice with one arc for the word. If the scorer left it out, it is very unlikely."""
    offsets = lattice.arc_offsets
    first, end = offsets[word], offsets[word + 1]
    rows = lattice.arcs[first:end]
    offered = rows[(rows[:, HEAD] == head) & (rows[:, LABEL] == relation), SCORE]
    score = offered[0] if len(offered) else rows[0, SCORE] - int(ARC_BEAM * UNIT)
    arc = np.array([[head, relation, score]], rows.dtype)
    arcs = np.concatenate([lattice.arcs[offsets[0] : first], arc, lattice.arcs[end : offsets[-1]]])
    shifted = offsets - offsets[0]
    shifted[word + 1 :] -= len(rows) - 1
    return lattice._replace(arcs=arcs, arc_offsets=shifted)


def impose(
    scores: Scores, first: int, given: Sequence[Given], tags: list[str], relations: list[str]
) -> None:
    """Rule out what contradicts CoNLL-U input. A label that the scorer lacks rules out nothing."""
    tag_names, relation_names = tuple(tags), tuple(relations)
    for word, known in enumerate(given, first):
        if known.pos:
            keep_only(scores.tags[word], _those(tag_names, str.startswith, f"{known.pos}."))
        if known.xpos:
            keep_only(scores.tags[word], _those(tag_names, str.endswith, f".{known.xpos}"))
        if known.head is not None:
            if known.head not in scores.heads[word]:
                scores.heads[word, 0] = known.head
            keep_only(scores.arcs[word], (scores.heads[word] == known.head)[:, None])
        if known.relation:
            keep_only(scores.arcs[word], _those(relation_names, eq, known.relation))


@lru_cache(1000)
def _those(labels: tuple[str, ...], matches: Callable[[str, str], bool], text: str) -> Array:
    return np.array([matches(label, text) for label in labels])


def keep_only(scores: Array, allowed: Array | list[bool]) -> None:
    masked = np.where(allowed, scores, IMPOSSIBLE)
    if len(possible := masked[masked > IMPOSSIBLE / 2]):
        scores[...] = masked - np.logaddexp.reduce(possible)
