"""Phrase-structure trees, in brackets or as nested lists: a label, then children.

A leaf is a token's index. A dependent sits in a node named for its relation, marked `*` if it was
a wildcard.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from semantics.parsing.chart_rows import LEAF
from semantics.runtime.tables import Array
from semantics.text import ud

Tree = list[Any]

_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"})
_OPENS, _CLOSES = " (", ")"


class FlatTree(NamedTuple):
    """A tree without its punctuation, as a list of its nodes from the top down."""

    steps: Array  # rows of (label, depth, first word); the label of a word is LEAF
    labels: list[str]
    length: int  # of the sentence, in tokens

    def bracketed(self, forms: Sequence[str]) -> str:
        """As `nltk.Tree.fromstring` reads it."""
        leaves = [" " + form if form.isalnum() else _leaf(form) for form in forms]
        return "".join(self._written(leaves))[1:]

    def nested(self) -> Tree:
        outermost: Tree = []
        path = [outermost]
        for part in self._written(range(self.length)):
            if part == _OPENS:
                path[-1].append(node := list[Any]())
                path.append(node)
            elif part == _CLOSES:
                path.pop()
            else:
                path[-1].append(part)
        tree: Tree = outermost[0]
        return tree

    def _written(self, leaves: Sequence[Any]) -> list[Any]:
        """Brackets, labels and leaves in order, with the punctuation put back."""
        names, (labels, depths, firsts) = self.labels, self.steps.T.tolist()
        steps = zip(labels, depths, firsts, strict=True)
        if depths.count(0) > 1 or labels[0] == LEAF:
            parts, top = [_OPENS, "glue" if depths.count(0) > 1 else "fragment"], 0
        else:
            root, _, _ = next(steps)
            parts, top = [_OPENS, names[root]], 1
        following, inside = 0, top  # the next token, and the depth of the open node's children
        for label, depth, first in steps:
            while inside > depth:
                parts.append(_CLOSES)
                inside -= 1
            while following < first:
                parts += _OPENS, ud.PUNCT, leaves[following], _CLOSES
                following += 1
            if label == LEAF:
                parts.append(leaves[first])
                following += 1
            else:
                parts += _OPENS, names[label]
                inside += 1
        parts += [_CLOSES] * (inside - top)
        for mark in leaves[following:]:
            parts += _OPENS, ud.PUNCT, mark, _CLOSES
        parts.append(_CLOSES)
        return parts


@lru_cache(1000)  # nearly all are punctuation
def _leaf(form: str) -> str:
    """With a space before it. NLTK would take a backslash to escape the bracket after it."""
    leaf = "_".join(form.split()).translate(_ESCAPES) or "_"
    return f" {leaf} " if leaf.endswith("\\") else f" {leaf}"


def flattened(tree: Tree | int, length: int) -> FlatTree:
    """Of a tree of Lark's, which has only the words."""
    steps = []
    labels: list[str] = []
    pending: list[tuple[Any, int]] = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        first = node
        while isinstance(first, list):
            first = first[1]
        steps.append((len(labels) if isinstance(node, list) else LEAF, depth, first))
        if isinstance(node, list):
            labels.append(node[0])
            pending += [(child, depth + 1) for child in node[:0:-1]]
    return FlatTree(np.array(steps), labels, length)
