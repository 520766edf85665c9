"""Which arcs a grammar's rules could ever join, by the tags of the two words."""

import numpy as np

from semantics.parsing.chart_rows import CHILD, DEPENDENT, RESULT, START
from semantics.parsing.grammar import Grammar
from semantics.runtime.tables import Array


def head_tags(grammar: Grammar) -> Array:
    """(symbol, tag): whether a word with the tag can head the symbol."""
    heads: Array = grammar.tables.matches.T.copy()
    steps = np.unique(
        np.vstack([grammar.tables.unary[:, :2], grammar.tables.binary[:, :2]]), axis=0
    )
    while (heads[steps[:, CHILD]] > heads[steps[:, RESULT]]).any():
        np.logical_or.at(heads, steps[:, RESULT], heads[steps[:, CHILD]])
    return heads


def root_tags(grammar: Grammar) -> Array:
    tags: Array = head_tags(grammar)[START]
    return tags


def licences(grammar: Grammar, only: Array | None = None) -> Array:
    """(relation, side, dependent's tag, head's tag); on side 0 the dependent is on the left.

    `only` marks the binary rules that count.
    """
    heads, tags = head_tags(grammar), len(grammar.tags)
    keys = np.repeat(
        np.arange(len(grammar.tables.binary_offsets) - 1), np.diff(grammar.tables.binary_offsets)
    )
    allowed = np.zeros((2 * len(grammar.relations), tags, tags), np.bool_)
    for number in range(len(keys)) if only is None else np.flatnonzero(only):
        rule = grammar.tables.binary[number]
        allowed[keys[number]] |= np.outer(heads[rule[DEPENDENT]], heads[rule[CHILD]])
    return allowed.reshape(-1, 2, tags, tags)
