"""The weighted chart: the best derivation of a sentence under the grammar and the scorer.

A node is a span with one head word; it holds the best score of each symbol. Only arcs that the
scorer finds likely are tried, which leaves a few nodes a word. Any arc may also be taken as a
wildcard, at a cost. If no node spans the sentence, the best fragments are glued together.

Scores are integers: thousandths of a natural logarithm. An arc with a positive score is not the
scorer's: it is an offer, which only a user's new rule may take.
"""

import numpy as np

from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array

UNIT = 1000
NONE = -(10**9)
LIFT_COST, WILDCARDS_IN_GLUE = UNIT, 3
UNLIKELY_ROOT = -14 * UNIT
HEADS_PER_SPAN, NODES_PER_WORD = 6, 60

START = 1  # every grammar's symbol 0 is any word, and this is the next
HEAD, RELATION, SCORE = 0, 1, 2  # columns of `arcs`
LABEL = RELATION  # in `tags`, the tag
TAG, LOOSE, ARC = 3, 4, 5  # more columns of the result; a word is LOOSE if no rule placed it
RESULT, CHILD, BONUS, DEPENDENT, IS_NEW = range(5)  # columns of rules; CHILD is the head child
HOW, VIA, LEFT, RIGHT = 0, 1, 2, 3  # a backpointer: the kind of step, its rule or tag or arc
LEAF, UNARY, WILDCARD = -1, -2, -3  # values of HOW; otherwise it is a binary rule
REPEATED = -4  # marks the head of a wildcard, whose symbol is its parent's
WORD, FIRST, END, BEST = 0, 1, 2, 3  # columns of `nodes`; BEST is its best symbol


def parse(
    arcs: Array,
    arc_offsets: Array,
    tags: Array,
    tag_offsets: Array,
    is_punctuation: Array,
    matches: Array,
    shown: Array,
    unary: Array,
    binary: Array,
    binary_offsets: Array,
    floors: Array,
    wildcard_cost: int,
    forced: int,
) -> tuple[Array, Array, int]:
    """Parse the sentence whose words the offsets cover, taking the arc `forced` if not -1.

    A word's arcs are tried down to its score in `floors`.

    Returns a row a word (HEAD, RELATION, SCORE, TAG, LOOSE), the derivation, and its score.
    The root's head is -1, and so is the relation of a word none of whose arcs could be used.
    """
    length, base = len(arc_offsets) - 1, arc_offsets[0]
    given, arc_offsets = arcs[base : arc_offsets[length]], arc_offsets - base
    chosen = np.zeros((length, 6), np.int32)
    words = np.empty(length, np.int32)
    size = 0
    for word in range(length):
        chosen[word, TAG], chosen[word, ARC] = tags[tag_offsets[word], LABEL], -1
        if not is_punctuation[word]:
            words[size] = word
            size += 1
    arcs = _lift(given, arc_offsets, is_punctuation)
    usable, reach = _usable_arcs(
        arcs, arc_offsets, words[:size], is_punctuation, floors, forced - base
    )

    capacity = size * min(NODES_PER_WORD, size * HEADS_PER_SPAN) + HEADS_PER_SPAN
    nodes = np.empty((capacity, 4), np.int32)
    scores = np.empty((capacity, matches.shape[1]), np.int32)
    back = np.empty((capacity, matches.shape[1], 4), np.int32)
    cells = np.zeros((size + 1, size + 1, 2), np.int32)  # a span's nodes: from, to
    ends = np.empty((size, size), np.int32)  # for each first word, those of its spans with a node
    used, spans = 0, np.zeros(size, np.int32)
    for width in range(1, size + 1):
        for first in range(size - width + 1):
            end, opened = first + width, used
            if used + HEADS_PER_SPAN > capacity:
                break
            if width == 1:
                used = _open(nodes, scores, used, words[first], first, end)
                for tag in range(tag_offsets[words[first]], tag_offsets[words[first] + 1]):
                    for symbol in range(matches.shape[1]):
                        if matches[tags[tag, LABEL], symbol]:
                            score, label = tags[tag, SCORE], tags[tag, LABEL]
                            _improve(scores, back, opened, symbol, score, LEAF, label, 0, 0)
            for span in range(spans[first]):
                split = ends[first, span]
                for left in range(cells[first, split, 0], cells[first, split, 1]):
                    for right in range(cells[split, end, 0], cells[split, end, 1]):
                        for side in range(2):  # 0: the dependent is on the left
                            head, other = (left, right) if side else (right, left)
                            word = nodes[other, WORD]
                            if nodes[other, FIRST] > reach[word, 0]:
                                continue
                            if nodes[other, END] <= reach[word, 1]:
                                continue
                            for arc in range(usable[word, 0], usable[word, 1]):
                                if arcs[arc, HEAD] != nodes[head, WORD]:
                                    continue
                                key = 2 * arcs[arc, RELATION] + side
                                rules = (binary_offsets[key], binary_offsets[key + 1])
                                is_offer = arcs[arc, SCORE] > 0
                                if is_offer and not _is_taken(scores, binary, rules, head, other):
                                    continue
                                node = opened
                                while node < used and nodes[node, WORD] != nodes[head, WORD]:
                                    node += 1
                                if node - opened == HEADS_PER_SPAN:
                                    continue
                                if node == used:
                                    used = _open(nodes, scores, used, arcs[arc, HEAD], first, end)
                                step = (node, head, other, arc, arcs[arc, SCORE])
                                _attach(nodes, scores, back, binary, rules, step, wildcard_cost)
            for node in range(opened, used):
                _close(nodes, scores, back, unary, node)
            cells[first, end, 0], cells[first, end, 1] = opened, used
            ends[first, spans[first]] = end
            spans[first] += used > opened

    pieces, total = _cover(nodes[:used], scores, cells, arcs, usable, wildcard_cost)
    steps = _derive(nodes, back, (unary, binary, shown), arcs, words, pieces, chosen)
    root = -1
    for piece in range(len(pieces)):
        word = nodes[pieces[piece, 0], WORD]
        chosen[word, LOOSE] = 0 if pieces[piece, 2] and pieces[piece, 1] == START else 1
        root = word if pieces[piece, 2] else root
    for word in range(length):
        if (
            chosen[word, ARC] >= 0
            and arcs[chosen[word, ARC], HEAD] != given[chosen[word, ARC], HEAD]
        ):
            chosen[word, ARC] = -1  # lifted: let it find its true head again
    _attach_loose(given, arc_offsets, is_punctuation, root, chosen)
    return chosen, steps, total


def _lift(arcs: Array, offsets: Array, is_punctuation: Array) -> Array:
    """The arcs, with each best one that crosses another moved up until it does not.

    In 'What do you want to eat?', `What` belongs to `eat`, and the tree shows it under `want`.
    """
    lifted, length = arcs.copy(), len(offsets) - 1
    for word in range(length):
        first = head = arcs[offsets[word], HEAD]
        between, lifts = min(word, head) + 1, 0
        while between < max(word, head) and lifts < 4:
            above, climbed = between, 0
            while above != head and arcs[offsets[above], HEAD] != above and climbed < length:
                above, climbed = arcs[offsets[above], HEAD], climbed + 1
            if above == head or is_punctuation[between]:
                between += 1
            else:
                head, lifts = arcs[offsets[head], HEAD], lifts + 1
                between = min(word, head) + 1
        if head != first and head != word and lifts < 4:
            for arc in range(offsets[word], offsets[word + 1]):
                if arcs[arc, HEAD] == first:
                    lifted[arc, HEAD], lifted[arc, SCORE] = head, arcs[arc, SCORE] - LIFT_COST
    return lifted


def _usable_arcs(
    arcs: Array, offsets: Array, words: Array, is_punctuation: Array, floors: Array, forced: int
) -> tuple[Array, Array]:
    """Each word's range of arcs above its floor, and the span its sure dependents cover."""
    usable = np.zeros((len(offsets) - 1, 2), np.int32)
    reach = np.zeros((len(offsets) - 1, 2), np.int32)
    for place in range(len(words)):
        reach[words[place], 0] = reach[words[place], 1] = place
    for place in range(len(words)):
        first, limit = offsets[words[place]], offsets[words[place] + 1]
        end = first + 1
        while end < limit and arcs[end, SCORE] >= floors[words[place]]:
            end += 1
        if first <= forced < limit:
            first, end = forced, forced + 1
        usable[words[place], 0], usable[words[place], 1] = first, end
        head, sure = arcs[first, HEAD], True
        for arc in range(first, end):
            sure = sure and arcs[arc, HEAD] == head
        if sure and not is_punctuation[head]:
            reach[head, 0], reach[head, 1] = min(reach[head, 0], place), max(reach[head, 1], place)
    return usable, reach


def _open(nodes: Array, scores: Array, node: int, word: int, first: int, end: int) -> int:
    nodes[node, WORD], nodes[node, FIRST], nodes[node, END] = word, first, end
    for symbol in range(scores.shape[1]):
        scores[node, symbol] = NONE
    return node + 1


def _improve(
    scores: Array,
    back: Array,
    node: int,
    symbol: int,
    score: int,
    how: int,
    via: int,
    left: int,
    right: int,
) -> None:
    if score > scores[node, symbol]:
        scores[node, symbol] = score
        back[node, symbol, HOW], back[node, symbol, VIA] = how, via
        back[node, symbol, LEFT], back[node, symbol, RIGHT] = left, right


def _is_taken(scores: Array, binary: Array, rules: tuple[int, int], head: int, other: int) -> bool:
    for rule in range(rules[0], rules[1]):
        inner, outer = scores[head, binary[rule, CHILD]], scores[other, binary[rule, DEPENDENT]]
        if inner > NONE and outer > NONE and binary[rule, IS_NEW]:
            return True
    return False


def _attach(
    nodes: Array,
    scores: Array,
    back: Array,
    binary: Array,
    rules: tuple[int, int],
    step: tuple[int, int, int, int, int],
    wildcard_cost: int,
) -> None:
    """Join a head node and a dependent node by each rule of the arc's relation, and by none."""
    node, head, other, arc, arc_score = step
    for rule in range(rules[0], rules[1]):
        inner, outer = scores[head, binary[rule, CHILD]], scores[other, binary[rule, DEPENDENT]]
        if inner > NONE and outer > NONE and (arc_score <= 0 or binary[rule, IS_NEW]):
            score = inner + outer + arc_score + binary[rule, BONUS]
            _improve(scores, back, node, binary[rule, RESULT], score, rule, arc, head, other)
    if arc_score > 0:
        return
    loose = scores[other, nodes[other, BEST]] + arc_score - wildcard_cost
    for symbol in range(scores.shape[1]):
        if scores[head, symbol] > NONE and scores[head, symbol] + loose > scores[node, symbol]:
            score = scores[head, symbol] + loose
            _improve(scores, back, node, symbol, score, WILDCARD, arc, head, other)


def _close(nodes: Array, scores: Array, back: Array, unary: Array, node: int) -> None:
    """Apply the unary rules, which come children first, and note the node's best symbol."""
    for rule in range(len(unary)):
        if scores[node, unary[rule, CHILD]] > NONE:
            score = scores[node, unary[rule, CHILD]] + unary[rule, BONUS]
            _improve(scores, back, node, unary[rule, RESULT], score, UNARY, rule, 0, 0)
    best, highest = 0, scores[node, 0]
    for symbol in range(scores.shape[1]):
        highest = max(highest, scores[node, symbol])
    while scores[node, best] < highest:
        best += 1
    nodes[node, BEST] = best


def _cover(
    nodes: Array, scores: Array, cells: Array, arcs: Array, usable: Array, wildcard_cost: int
) -> tuple[Array, int]:
    """The best nodes that cover the sentence, right to left: (node, symbol, is it the root)."""
    size = len(cells) - 1
    best = np.full((size + 1, 2, 4), NONE, np.int64)  # by end, and by whether a root is taken
    best[0, 0, 0] = 0
    for end in range(1, size + 1):
        for first in range(end):
            for node in range(cells[first, end, 0], cells[first, end, 1]):
                word, symbol = nodes[node, WORD], nodes[node, BEST]
                as_root, as_piece = UNLIKELY_ROOT, UNLIKELY_ROOT
                for arc in range(usable[word, 0], usable[word, 1]):
                    if arcs[arc, HEAD] == word:
                        as_root = max(as_root, arcs[arc, SCORE])
                    elif arcs[arc, SCORE] <= 0:
                        as_piece = max(as_piece, arcs[arc, SCORE])
                as_piece += scores[node, symbol] - WILDCARDS_IN_GLUE * wildcard_cost
                whole = scores[node, START] >= scores[node, symbol] - wildcard_cost
                as_root += scores[node, START] if whole else scores[node, symbol] - wildcard_cost
                for before, after in ((0, 0), (1, 1), (0, 1)):
                    score = best[first, before, 0] + (as_piece if before == after else as_root)
                    if best[first, before, 0] > NONE and score > best[end, after, 0]:
                        best[end, after, 0], best[end, after, 1] = score, node
                        best[end, after, 2] = START if whole and before != after else symbol
                        best[end, after, 3] = before
    pieces = np.empty((size, 3), np.int32)
    count, end, rooted = 0, size, 1
    while end > 0:
        node, before = best[end, rooted, 1], best[end, rooted, 3]
        pieces[count, 0], pieces[count, 1] = node, best[end, rooted, 2]
        pieces[count, 2] = rooted - before
        count, end, rooted = count + 1, nodes[node, FIRST], before
    return pieces[:count], best[size, 1, 0]


def _derive(
    nodes: Array,
    back: Array,
    grammar: tuple[Array, Array, Array],
    arcs: Array,
    words: Array,
    pieces: Array,
    chosen: Array,
) -> Array:
    """Fill in `chosen`, and list the tree's nodes top down as (label, depth, first word).

    A label is LEAF, a symbol, or after the symbols two for each relation: plain and wildcard.
    """
    unary, binary, shown = grammar
    stack = np.empty((2 * len(words) + 2, 4), np.int32)  # node, symbol, depth, label above it
    steps = np.empty((len(words) * (len(unary) + 4), 3), np.int32)
    height = count = 0
    for piece in range(len(pieces)):
        height = _push(stack, height, pieces[piece, 0], pieces[piece, 1], 0, NONE)
    while height:
        height -= 1
        node, symbol, depth, above = stack[height]
        how, via, head, other = back[node, symbol]
        visible = above != REPEATED and shown[symbol] > (how == UNARY)
        own = LEAF if how == LEAF else symbol if visible else NONE
        for label in (np.int32(above), np.int32(own)):
            if label >= LEAF:
                steps[count, 0], steps[count, 1] = label, depth
                steps[count, 2] = words[nodes[node, FIRST]]
                count, depth = count + 1, depth + 1
        if how == LEAF:
            chosen[nodes[node, WORD], TAG] = via
        elif how == UNARY:
            height = _push(stack, height, node, unary[via, CHILD], depth, NONE)
        else:
            wild = int(how == WILDCARD)
            chosen[nodes[other, WORD], ARC], chosen[nodes[other, WORD], LOOSE] = via, wild
            inner = symbol if wild else binary[how, CHILD]
            outer = nodes[other, BEST] if wild else binary[how, DEPENDENT]
            relation = len(shown) + 2 * arcs[via, RELATION] + wild
            head_first = nodes[head, FIRST] < nodes[other, FIRST]
            if head_first:
                height = _push(stack, height, other, outer, depth, relation)
            height = _push(stack, height, head, inner, depth, REPEATED if wild else NONE)
            if not head_first:
                height = _push(stack, height, other, outer, depth, relation)
    return steps[:count].copy()


def _push(stack: Array, height: int, node: int, symbol: int, depth: int, above: int) -> int:
    stack[height, 0], stack[height, 1] = node, symbol
    stack[height, 2], stack[height, 3] = depth, above
    return height + 1


def _attach_loose(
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


CHART = Kernel(
    "chart parser",
    parse,
    [_lift, _usable_arcs, _cover, _derive],
    in_place=[_open, _improve, _is_taken, _attach, _close, _push, _attach_loose],
)
