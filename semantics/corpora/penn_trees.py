"""Phrase-structure trees in the Penn Treebank's brackets."""

import re
from typing import TYPE_CHECKING

from semantics.corpora.files import PathName, read_lines
from semantics.errors import InputError

if TYPE_CHECKING:
    from nltk import Tree

DEEPEST_TREE = 200

_BRACKET = re.compile(r"[()]")


def read_trees(path: PathName) -> list["Tree"]:
    """Penn brackets, on one line or several."""
    from nltk import Tree

    text, trees, depth, start = "".join(read_lines(path)), [], 0, 0

    def fault(place: int, cause: str) -> InputError:
        return InputError(f"{path}, line {text.count(chr(10), 0, place) + 1}: {cause}")

    for bracket in _BRACKET.finditer(text):
        start = start if depth else bracket.start()
        depth += 1 if bracket[0] == "(" else -1
        if depth < 0:
            raise fault(start, "a `)` closes nothing; write a bracket that is a word as -RRB-")
        if depth > DEEPEST_TREE:
            raise fault(start, f"the tree is over the limit of {DEEPEST_TREE} levels")
        if not depth:
            try:
                trees.append(Tree.fromstring(text[start : bracket.end()]))
            except ValueError:
                raise fault(start, "this is not a tree like (NP (DT the) (NN dog))") from None
    if depth:
        raise fault(start, "this tree is never closed; write a bracket that is a word as -LRB-")
    if not trees:
        raise InputError(f"{path} has no trees; give Penn brackets, as in (NP (DT a) (NN dog))")
    return trees
