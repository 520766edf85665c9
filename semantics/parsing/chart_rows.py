"""The records that the chart's kernel works on, and the names of their arrays' columns.

Scores are integers: thousandths of a natural logarithm. An arc with a positive score is not the
scorer's: it is an offer, which only a user's new rule may take.
"""

from typing import NamedTuple

from semantics.runtime.tables import Array

UNIT = 1000
NONE = -(10**9)
UNLIKELY_ROOT = -14 * UNIT

START = 1  # every grammar's symbol 0 is any word, and this is the next
HEAD, RELATION, SCORE = 0, 1, 2  # columns of arcs
LABEL = RELATION  # in a row of tags, the tag
TAG, LOOSE, ARC = 3, 4, 5  # more columns of the result; a word is LOOSE if no rule placed it
RESULT, CHILD, BONUS, DEPENDENT, IS_NEW = range(5)  # columns of rules; CHILD is the head child
HOW, VIA, LEFT, RIGHT = 0, 1, 2, 3  # a backpointer: the kind of step, its rule or tag or arc
LEAF, UNARY, WILDCARD = -1, -2, -3  # values of HOW; otherwise it is a binary rule
WORD, FIRST, END, BEST = 0, 1, 2, 3  # columns of nodes; BEST is its best symbol
FROM, TO = 0, 1  # columns of ranges


class Lattice(NamedTuple):
    """One sentence's view of its batch's arrays. A word's rows are between its offsets."""

    arcs: Array  # rows of (head, relation, score), each word's best first
    arc_offsets: Array
    tags: Array  # rows of (unused, tag, score)
    tag_offsets: Array
    is_punctuation: Array


class Rules(NamedTuple):
    """A grammar, binarised."""

    matches: Array  # (tag, symbol): whether the tag is that symbol
    shown: Array  # by symbol: how readily a tree shows it
    unary: Array
    binary: Array
    binary_offsets: Array  # by relation and side


class Arcs(NamedTuple):
    """The arcs that the chart may try in one sentence."""

    rows: Array
    usable: Array  # by word: its range of rows
    reach: Array  # by word: the first and the last place of it and its sure dependents


class Chart(NamedTuple):
    """A node is a span with one head word, and holds the best score of each symbol."""

    nodes: Array
    scores: Array  # (node, symbol)
    back: Array  # (node, symbol): a backpointer
    cells: Array  # (first, end): the span's range of nodes
