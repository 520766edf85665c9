"""Penn trees made ready for learning: no traces or function tags, and a head in each phrase."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from semantics.corpora.penn_trees import DEEPEST_TREE
from semantics.errors import InputError
from semantics.methods.english import ENGLISH, TAGS, Tagged

if TYPE_CHECKING:
    from nltk import Tree

START = "(start)"  # stands above every tree, whatever its own root is called
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}

_FUNCTIONS = re.compile(r"(?<=.)[-=|].*")
_ESCAPE = re.compile("|".join(_BRACKETS))


def unescaped(word: str) -> str:
    """`:)` for the treebank's `:-RRB-`."""
    return _ESCAPE.sub(lambda match: _BRACKETS[match[0]], word) if "B-" in word else word


@dataclass(slots=True)
class Node:
    """A phrase or a tagged word, with its span."""

    label: str
    start: int
    end: int
    children: list["Node"]
    head: int = 0  # among the children
    word: str = ""  # of a tag, which has no children

    def phrases(self) -> Iterator["Node"]:
        """This node and those under it, top-down, without the tags."""
        pending = [self]
        while pending:
            node = pending.pop()
            if node.children:
                yield node
                pending += node.children[::-1]

    def tagged(self) -> list[Tagged]:
        if not self.children:
            return [(self.word, self.label)]
        return [pair for child in self.children for pair in child.tagged()]

    @property
    def head_word(self) -> "Node":
        return self.children[self.head].head_word if self.children else self


def node_of(tree: "Tree") -> Node:
    """The tree under a START node."""
    if not hasattr(tree, "label"):
        raise InputError("give each tree as an nltk.Tree; `read_trees` reads them from a file")
    if not (root := _cleaned(tree, 0, 0)):
        raise InputError(f"the tree {_shown(tree)} has no words")
    return Node(START, 0, root.end, [root])


def _shown(tree: "Tree") -> str:
    return " ".join(str(tree).split())[:80]


def _cleaned(tree: "Tree", start: int, depth: int) -> Node | None:
    label = "_".join(str(tree.label()).split()) or "TOP"
    if len(tree) == 1 and isinstance(tree[0], str):
        return None if label == "-NONE-" else Node(label, start, start + 1, [], word=tree[0])
    if depth > DEEPEST_TREE:
        raise InputError(f"a tree is over the limit of {DEEPEST_TREE} levels")
    children, end = [], start
    for branch in tree:
        if not hasattr(branch, "label"):
            raise InputError(f"give each word a tag of its own, as in (NN dog): {_shown(tree)}")
        if child := _cleaned(branch, end, depth + 1):
            children.append(child)
            end = child.end
    if not children:
        return None
    label = _FUNCTIONS.sub("", label)
    return Node(label, start, end, children, _head(label, tuple(c.label for c in children)))


@lru_cache(50_000)
def _head(label: str, children: tuple[str, ...]) -> int:
    places = list(range(len(children)))
    for search in ENGLISH["heads"].get(label, ()):
        direction, *choices = search.split()
        places.sort(reverse=direction == "right")
        for wanted in (choice.split("|") for choice in choices):
            if matching := [place for place in places if children[place] in wanted]:
                is_later_conjunct = matching[0] > 1 and children[matching[0] - 1] == "CC"
                return matching[0] - 2 * (is_later_conjunct and children[matching[0] - 2] in wanted)
    return next((place for place in places if children[place] not in TAGS["punctuation"]), 0)
