"""Phrase-structure trees, as nested lists: a label, then children. A leaf is a token's index.

A dependent sits in a node named for its relation, marked `*` if it was a wildcard.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from semantics.parsing.chart_rows import LEAF
from semantics.runtime.tables import Array
from semantics.text import ud

Tree = list[Any]

_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"})


def tree_of(steps: Array, length: int, labels: list[str]) -> Tree:
    """The chart's derivation, with the punctuation put back."""
    top: Tree = ["glue"]
    path = [top] * (len(steps) + 1)  # the open node at each depth
    following = 0
    for label, depth, first in steps.tolist():
        parent = path[depth]
        if following < first:
            parent += [[ud.PUNCT, mark] for mark in range(following, first)]
            following = first
        if label == LEAF:
            parent.append(first)
            following += 1
        else:
            path[depth + 1] = node = [labels[label]]
            parent.append(node)
    top += [[ud.PUNCT, mark] for mark in range(following, length)]
    pieces = [
        i for i, child in enumerate(top) if i and (type(child) is int or child[0] != ud.PUNCT)
    ]
    if len(pieces) > 1:
        return top
    only = top[pieces[0]] if type(top[pieces[0]]) is list else ["fragment", top[pieces[0]]]
    return [only[0], *top[1 : pieces[0]], *only[1:], *top[pieces[0] + 1 :]]


def bracketed(tree: Tree, forms: Sequence[str]) -> str:
    """The tree as `nltk.Tree.fromstring` reads it."""
    parts: list[str] = []
    pending: list[Any] = [tree]
    while pending:
        node = pending.pop()
        if node is None:
            parts.append(")")
        elif type(node) is int:
            form = forms[node]
            parts.append(" " + (form if form.isalnum() else _leaf(form)))
        else:
            parts.append(" (" + node[0])
            pending.append(None)
            pending += node[:0:-1]
    return "".join(parts)[1:]


@lru_cache(1000)  # nearly all are punctuation
def _leaf(form: str) -> str:
    """NLTK would take a backslash to escape the bracket after it."""
    leaf = "_".join(form.split()).translate(_ESCAPES) or "_"
    return f"{leaf} " if leaf.endswith("\\") else leaf


def with_punctuation(tree: Tree | int, length: int) -> Tree:
    """A tree of Lark's, which has only the words, with the marks between them put back."""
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
    return tree_of(np.array(steps), length, labels)
