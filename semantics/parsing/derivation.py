"""The best derivation, read back from a filled chart."""

import numpy as np

from semantics.parsing.chart_rows import (
    ARC,
    BEST,
    CHILD,
    DEPENDENT,
    END,
    FIRST,
    FROM,
    HEAD,
    LEAF,
    LOOSE,
    NONE,
    RELATION,
    SCORE,
    START,
    TAG,
    TO,
    UNARY,
    UNLIKELY_ROOT,
    WILDCARD,
    WORD,
    Arcs,
    Chart,
    Rules,
)
from semantics.runtime.tables import Array

WILDCARDS_IN_GLUE = 3  # what it costs to glue a piece on
REPEATED = -4  # marks the head of a wildcard, whose symbol is its parent's
NODE, SYMBOL, IS_ROOT = 0, 1, 2  # columns of pieces
HAD_ROOT, TOTAL = 2, 3  # in a cover, after the NODE and SYMBOL of its last piece


def cover(chart: Chart, arcs: Arcs, wildcard_cost: int) -> tuple[Array, int]:
    """The best pieces that cover the sentence, right to left, and their score."""
    size = len(chart.cells) - 1
    covers = np.full((size + 1, 2, 4), NONE, np.int64)  # by end, and by whether it has a root
    covers[0, 0, TOTAL] = 0
    for end in range(1, size + 1):
        for first in range(end):
            for node in range(chart.cells[first, end, FROM], chart.cells[first, end, TO]):
                extend_covers(covers, chart, arcs, node, wildcard_cost)
    pieces = np.empty((size, 3), np.int32)
    count, end, has_root = 0, size, 1
    while end > 0:
        node, had_root = covers[end, has_root, NODE], covers[end, has_root, HAD_ROOT]
        pieces[count, NODE], pieces[count, SYMBOL] = node, covers[end, has_root, SYMBOL]
        pieces[count, IS_ROOT] = has_root - had_root
        count, end, has_root = count + 1, chart.nodes[node, FIRST], had_root
    return pieces[:count], covers[size, 1, TOTAL]


def extend_covers(covers: Array, chart: Chart, arcs: Arcs, node: int, wildcard_cost: int) -> None:
    """Put the node after the covers that end where it starts: as the root, or glued on."""
    word, symbol = chart.nodes[node, WORD], chart.nodes[node, BEST]
    first, end = chart.nodes[node, FIRST], chart.nodes[node, END]
    as_root, as_piece = UNLIKELY_ROOT, UNLIKELY_ROOT
    for arc in range(arcs.usable[word, FROM], arcs.usable[word, TO]):
        if arcs.rows[arc, HEAD] == word:
            as_root = max(as_root, arcs.rows[arc, SCORE])
        elif arcs.rows[arc, SCORE] <= 0:
            as_piece = max(as_piece, arcs.rows[arc, SCORE])
    best, as_sentence = chart.scores[node, symbol], chart.scores[node, START]
    is_sentence = as_sentence >= best - wildcard_cost
    as_piece += best - WILDCARDS_IN_GLUE * wildcard_cost
    as_root += max(as_sentence, best - wildcard_cost)
    for had_root, has_root in ((0, 0), (1, 1), (0, 1)):
        is_root, before = had_root != has_root, covers[first, had_root, TOTAL]
        total = before + (as_root if is_root else as_piece)
        if before > NONE and total > covers[end, has_root, TOTAL]:
            covers[end, has_root, NODE], covers[end, has_root, TOTAL] = node, total
            covers[end, has_root, SYMBOL] = START if is_sentence and is_root else symbol
            covers[end, has_root, HAD_ROOT] = had_root


def derive(
    chart: Chart,
    rules: Rules,
    arcs: Array,
    words: Array,
    pieces: Array,
    chosen: Array,
) -> Array:
    """Fill in `chosen`, and list the tree's nodes top down as (label, depth, first word).

    A label is LEAF, a symbol, or after the symbols two for each relation: plain and wildcard.
    """
    nodes, back = chart.nodes, chart.back
    unary, binary, shown = rules.unary, rules.binary, rules.shown
    stack = np.empty((2 * len(words) + 2, 4), np.int32)  # node, symbol, depth, label above it
    steps = np.empty((len(words) * (len(unary) + 4), 3), np.int32)
    height = count = 0
    for piece in range(len(pieces)):
        height = push(stack, height, pieces[piece, NODE], pieces[piece, SYMBOL], 0, NONE)
    while height:
        height -= 1
        node, symbol, depth, above = stack[height]
        how, via, head, other = back[node, symbol]
        visible = above != REPEATED and shown[symbol] > (how == UNARY)
        node_label = LEAF if how == LEAF else symbol if visible else NONE
        for label in (np.int32(above), np.int32(node_label)):
            if label >= LEAF:
                steps[count, 0], steps[count, 1] = label, depth
                steps[count, 2] = words[nodes[node, FIRST]]
                count, depth = count + 1, depth + 1
        if how == LEAF:
            chosen[nodes[node, WORD], TAG] = via
        elif how == UNARY:
            height = push(stack, height, node, unary[via, CHILD], depth, NONE)
        else:
            wild = int(how == WILDCARD)
            chosen[nodes[other, WORD], ARC], chosen[nodes[other, WORD], LOOSE] = via, wild
            inner = symbol if wild else binary[how, CHILD]
            outer = nodes[other, BEST] if wild else binary[how, DEPENDENT]
            relation = len(shown) + 2 * arcs[via, RELATION] + wild
            head_first = nodes[head, FIRST] < nodes[other, FIRST]
            if head_first:
                height = push(stack, height, other, outer, depth, relation)
            height = push(stack, height, head, inner, depth, REPEATED if wild else NONE)
            if not head_first:
                height = push(stack, height, other, outer, depth, relation)
    return steps[:count].copy()


def push(stack: Array, height: int, node: int, symbol: int, depth: int, above: int) -> int:
    stack[height, 0], stack[height, 1] = node, symbol
    stack[height, 2], stack[height, 3] = depth, above
    return height + 1
