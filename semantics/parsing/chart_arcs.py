"""The arcs that the chart tries, and the arcs of the words that it could not place."""

import numpy as np

from semantics.parsing.chart_rows import (
    ARC,
    FROM,
    HEAD,
    RELATION,
    SCORE,
    TO,
    UNIT,
    UNLIKELY_ROOT,
    Arcs,
)
from semantics.runtime.tables import Array

LIFT_COST = UNIT
MOST_LIFTS = 4


def lift(arcs: Array, offsets: Array, is_punctuation: Array) -> Array:
    """The arcs, with each best one that crosses another moved up until it does not.

    In 'What do you want to eat?', `What` belongs to `eat`, and the tree shows it under `want`.
    """
    lifted = arcs.copy()
    for word in range(len(offsets) - 1):
        first = head = arcs[offsets[word], HEAD]
        between, lifts = min(word, head) + 1, 0
        while between < max(word, head) and lifts < MOST_LIFTS:
            if is_punctuation[between] or is_under(arcs, offsets, between, head):
                between += 1
            else:
                head, lifts = arcs[offsets[head], HEAD], lifts + 1
                between = min(word, head) + 1
        if head != first and head != word and lifts < MOST_LIFTS:
            for arc in range(offsets[word], offsets[word + 1]):
                if arcs[arc, HEAD] == first:
                    lifted[arc, HEAD], lifted[arc, SCORE] = head, arcs[arc, SCORE] - LIFT_COST
    return lifted


def is_under(arcs: Array, offsets: Array, word: int, head: int) -> bool:
    """By each word's best arc. Those may form a cycle, so the climb is counted."""
    for _ in range(len(offsets) - 1):
        if word == head or arcs[offsets[word], HEAD] == word:
            break
        word = arcs[offsets[word], HEAD]
    return word == head


def usable_arcs(
    arcs: Array, offsets: Array, words: Array, is_punctuation: Array, floors: Array, forced: int
) -> Arcs:
    """Each word's range of arcs above its floor, and the span its sure dependents cover."""
    usable = np.zeros((len(offsets) - 1, 2), np.int32)
    reach = np.zeros((len(offsets) - 1, 2), np.int32)
    for place in range(len(words)):
        reach[words[place], FROM] = reach[words[place], TO] = place
    for place in range(len(words)):
        first, limit = offsets[words[place]], offsets[words[place] + 1]
        end = first + 1
        while end < limit and arcs[end, SCORE] >= floors[words[place]]:
            end += 1
        if first <= forced < limit:
            first, end = forced, forced + 1
        usable[words[place], FROM], usable[words[place], TO] = first, end
        head, sure = arcs[first, HEAD], True
        for arc in range(first, end):
            sure = sure and arcs[arc, HEAD] == head
        if sure and not is_punctuation[head]:
            reach[head, FROM] = min(reach[head, FROM], place)
            reach[head, TO] = max(reach[head, TO], place)
    return Arcs(arcs, usable, reach)


def attach_loose(
    arcs: Array, offsets: Array, is_punctuation: Array, root: int, chosen: Array
) -> None:
    """Give each word that has no arc yet the best that keeps a tree, and spell the arcs out."""
    for word in range(len(chosen)):
        for arc in range(offsets[word], offsets[word + 1]):
            if chosen[word, ARC] >= 0:
                break
            above = arcs[arc, HEAD]
            if word == root:
                chosen[word, ARC] = arc if above == word else -1
            elif not is_punctuation[above]:
                while above != word and above != root and chosen[above, ARC] >= 0:
                    above = arcs[chosen[above, ARC], HEAD]
                chosen[word, ARC] = -1 if above == word else arc
    for word in range(len(chosen)):
        arc = chosen[word, ARC]
        chosen[word, HEAD] = -1 if word == root else arcs[arc, HEAD] if arc >= 0 else root
        chosen[word, RELATION] = arcs[arc, RELATION] if arc >= 0 else -1
        chosen[word, SCORE] = arcs[arc, SCORE] if arc >= 0 else UNLIKELY_ROOT
