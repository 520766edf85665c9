"""Corpora in their public formats, plain or gzipped."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from semantics.errors import InputError
from semantics.methods.models import PathName
from semantics.text.files import TextFile

if TYPE_CHECKING:
    from nltk import Tree

DEEPEST_TREE = 200

Chunked = tuple[str, str, str]  # a word, its tag and its IOB tag

IOB_TAG = re.compile(r"O|[BI](-\S+)?")
_BRACKET = re.compile(r"[()]")


def read_lines(path: PathName) -> Iterator[str]:
    """`-` is standard input."""
    try:
        yield from TextFile(str(path))
    except InputError as error:
        if "--encoding" not in str(error):  # an option that these commands lack
            raise
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def corpus_name(path: PathName) -> str:
    """`news` for `data/news.txt.gz`."""
    return Path(path).name.partition(".")[0]


def blocks(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines between blank ones."""
    for is_blank, block in groupby(enumerate(lines, 1), lambda pair: not pair[1].strip()):
        if not is_blank:
            yield list(block)


def read_chunks(path: PathName) -> list[list[Chunked]]:
    """CoNLL-2000's layout: a word, its tag and its IOB tag on each line."""
    sentences = []
    for block in blocks(read_lines(path)):
        sentence = []
        for number, line in block:
            row = line.split()
            if len(row) != 3 or not IOB_TAG.fullmatch(row[2]):
                raise InputError(
                    f"{path}, line {number}: give a word, its tag and an IOB tag, as in `dog NN "
                    "I-NP`, with a blank line between sentences"
                )
            sentence.append((row[0], row[1], row[2]))
        sentences.append(sentence)
    if not sentences:
        raise InputError(f"{path} is empty; give CoNLL-2000's three columns")
    return sentences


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
