"""The weighted chart: the best derivation of a sentence under the grammar and the scorer.

Only arcs that the scorer finds likely are tried, which leaves a few nodes a word. An arc can be
taken as a wildcard, at a cost. If no node spans the sentence, the best pieces are glued together.
"""

import numpy as np

from semantics.parsing.chart_arcs import attach_loose, lift, usable_arcs
from semantics.parsing.chart_rows import (
    ARC,
    BEST,
    BONUS,
    CHILD,
    DEPENDENT,
    END,
    FIRST,
    FROM,
    HEAD,
    HOW,
    IS_NEW,
    LABEL,
    LEAF,
    LEFT,
    LOOSE,
    NONE,
    RELATION,
    RESULT,
    RIGHT,
    SCORE,
    START,
    TAG,
    TO,
    UNARY,
    VIA,
    WILDCARD,
    WORD,
    Arcs,
    Chart,
    Lattice,
    Rules,
)
from semantics.parsing.derivation import IS_ROOT, NODE, SYMBOL, cover, derive
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array

HEADS_PER_SPAN, NODES_PER_WORD = 6, 60

Join = tuple[int, int, int]  # the head's node, the dependent's node, and the arc between them
Backpointer = tuple[int, int, int, int]  # HOW, VIA, LEFT and RIGHT


@Kernel
def best_derivation(
    lattice: Lattice, rules: Rules, floors: Array, wildcard_cost: int, forced: int
) -> tuple[Array, Array, int]:
    """Parse one sentence, taking the arc `forced` unless it is -1.

    A word's arcs are tried down to its score in `floors`.

    Returns a row a word (HEAD, RELATION, SCORE, TAG, LOOSE), the derivation, and its score.
    The root's head is -1, and so is the relation of a word none of whose arcs could be used.
    """
    is_punctuation, base = lattice.is_punctuation, lattice.arc_offsets[0]
    given, offsets = lattice.arcs[base : lattice.arc_offsets[-1]], lattice.arc_offsets - base
    chosen = np.zeros((len(is_punctuation), 6), np.int32)
    words, size = np.empty(len(chosen), np.int32), 0
    for word in range(len(chosen)):
        chosen[word, TAG], chosen[word, ARC] = lattice.tags[lattice.tag_offsets[word], LABEL], -1
        if not is_punctuation[word]:
            words[size], size = word, size + 1
    lifted = lift(given, offsets, is_punctuation)
    arcs = usable_arcs(lifted, offsets, words[:size], is_punctuation, floors, forced - base)

    chart = _fill(lattice, rules, arcs, words[:size], wildcard_cost)
    pieces, total = cover(chart, arcs, wildcard_cost)
    steps = derive(chart, rules, lifted, words, pieces, chosen)

    root = -1
    for piece in range(len(pieces)):
        word, is_root = chart.nodes[pieces[piece, NODE], WORD], pieces[piece, IS_ROOT]
        chosen[word, LOOSE] = 0 if is_root and pieces[piece, SYMBOL] == START else 1
        root = word if is_root else root
    for word in range(len(chosen)):
        arc = chosen[word, ARC]
        if arc >= 0 and lifted[arc, HEAD] != given[arc, HEAD]:
            chosen[word, ARC] = -1  # let it find its true head again
    attach_loose(given, offsets, is_punctuation, root, chosen)
    return chosen, steps, total


def _fill(lattice: Lattice, rules: Rules, arcs: Arcs, words: Array, wildcard_cost: int) -> Chart:
    """Make the nodes of each span, shortest spans first. `words` leaves out punctuation."""
    size, symbols = len(words), rules.matches.shape[1]
    capacity = size * min(NODES_PER_WORD, size * HEADS_PER_SPAN) + HEADS_PER_SPAN
    chart = Chart(
        np.empty((capacity, 4), np.int32),
        np.empty((capacity, symbols), np.int32),
        np.empty((capacity, symbols, 4), np.int32),
        np.zeros((size + 1, size + 1, 2), np.int32),
    )
    ends = np.empty((size, size), np.int32)  # for each first word, those of its spans with a node
    used, spans, cells = 0, np.zeros(size, np.int32), chart.cells
    for width in range(1, size + 1):
        for first in range(size - width + 1):
            if used + HEADS_PER_SPAN > capacity:
                return chart
            end = first + width
            cells[first, end, FROM] = cells[first, end, TO] = used
            if width == 1:
                _add_word(chart, lattice, rules, words[first], first)
            for span in range(spans[first]):
                split = ends[first, span]
                if cells[split, end, TO] > cells[split, end, FROM]:
                    _join_spans(chart, rules, arcs, (first, split, end), wildcard_cost)
            for node in range(used, cells[first, end, TO]):
                _close(chart, rules.unary, node)
            if cells[first, end, TO] > used:
                ends[first, spans[first]] = end
                spans[first] += 1
            used = cells[first, end, TO]
    return chart


def _add_word(chart: Chart, lattice: Lattice, rules: Rules, word: int, place: int) -> None:
    node = _node_for(chart, word, place, place + 1)
    for tag in range(lattice.tag_offsets[word], lattice.tag_offsets[word + 1]):
        label, score = lattice.tags[tag, LABEL], lattice.tags[tag, SCORE]
        for symbol in range(rules.matches.shape[1]):
            if rules.matches[label, symbol]:
                _improve(chart, node, symbol, score, (LEAF, label, 0, 0))


def _node_for(chart: Chart, word: int, first: int, end: int) -> int:
    """The span's node with that head word, made if need be; -1 if the span has too many."""
    opened, used = chart.cells[first, end, FROM], chart.cells[first, end, TO]
    for node in range(opened, used):
        if chart.nodes[node, WORD] == word:
            return node
    if used - opened == HEADS_PER_SPAN:
        return -1
    chart.nodes[used, WORD], chart.nodes[used, FIRST], chart.nodes[used, END] = word, first, end
    for symbol in range(chart.scores.shape[1]):
        chart.scores[used, symbol] = NONE
    chart.cells[first, end, TO] = used + 1
    return int(used)


def _join_spans(
    chart: Chart, rules: Rules, arcs: Arcs, places: tuple[int, int, int], wildcard_cost: int
) -> None:
    """Try each node of the left span as dependent and as head of each node of the right one."""
    (first, split, end), cells = places, chart.cells
    for left in range(cells[first, split, FROM], cells[first, split, TO]):
        for right in range(cells[split, end, FROM], cells[split, end, TO]):
            _join_nodes(chart, rules, arcs, right, left, wildcard_cost)
            _join_nodes(chart, rules, arcs, left, right, wildcard_cost)


def _join_nodes(
    chart: Chart, rules: Rules, arcs: Arcs, head: int, dependent: int, wildcard_cost: int
) -> None:
    """By each arc between their words, if the dependent already has its own sure dependents."""
    nodes, word = chart.nodes, chart.nodes[dependent, WORD]
    if nodes[dependent, FIRST] > arcs.reach[word, FROM]:
        return
    if nodes[dependent, END] <= arcs.reach[word, TO]:
        return
    for arc in range(arcs.usable[word, FROM], arcs.usable[word, TO]):
        if arcs.rows[arc, HEAD] == nodes[head, WORD]:
            _attach(chart, rules, arcs.rows, (head, dependent, arc), wildcard_cost)


def _attach(chart: Chart, rules: Rules, arcs: Array, join: Join, wildcard_cost: int) -> None:
    """Join two nodes by each rule of the arc's relation, and then as a wildcard."""
    (head, dependent, arc), nodes, scores, binary = join, chart.nodes, chart.scores, rules.binary
    is_head_first = nodes[head, FIRST] < nodes[dependent, FIRST]
    left, right = (head, dependent) if is_head_first else (dependent, head)
    word, first, end = nodes[head, WORD], nodes[left, FIRST], nodes[right, END]
    key, is_offer = 2 * arcs[arc, RELATION] + int(is_head_first), arcs[arc, SCORE] > 0
    node = -1 if is_offer else _node_for(chart, word, first, end)  # an offer may go untaken
    for rule in range(rules.binary_offsets[key], rules.binary_offsets[key + 1]):
        inner, outer = scores[head, binary[rule, CHILD]], scores[dependent, binary[rule, DEPENDENT]]
        if inner == NONE or outer == NONE or (is_offer and not binary[rule, IS_NEW]):
            continue
        node = _node_for(chart, word, first, end) if is_offer else node
        if node >= 0:
            score = inner + outer + arcs[arc, SCORE] + binary[rule, BONUS]
            _improve(chart, node, binary[rule, RESULT], score, (rule, arc, head, dependent))
    if is_offer or node < 0:
        return
    loose = scores[dependent, nodes[dependent, BEST]] + arcs[arc, SCORE] - wildcard_cost
    for symbol in range(scores.shape[1]):
        if scores[head, symbol] > NONE:
            score = scores[head, symbol] + loose
            _improve(chart, node, symbol, score, (WILDCARD, arc, head, dependent))


def _improve(chart: Chart, node: int, symbol: int, score: int, pointer: Backpointer) -> None:
    if score > chart.scores[node, symbol]:
        chart.scores[node, symbol], back = score, chart.back
        how, via, left, right = pointer
        back[node, symbol, HOW], back[node, symbol, VIA] = how, via
        back[node, symbol, LEFT], back[node, symbol, RIGHT] = left, right


def _close(chart: Chart, unary: Array, node: int) -> None:
    """Apply the unary rules, which come children first, and note the node's best symbol."""
    scores = chart.scores
    for rule in range(len(unary)):
        if scores[node, unary[rule, CHILD]] > NONE:
            score = scores[node, unary[rule, CHILD]] + unary[rule, BONUS]
            _improve(chart, node, unary[rule, RESULT], score, (UNARY, rule, 0, 0))
    best, highest = 0, scores[node, 0]
    for symbol in range(scores.shape[1]):
        highest = max(highest, scores[node, symbol])
    while scores[node, best] < highest:
        best += 1
    chart.nodes[node, BEST] = best
