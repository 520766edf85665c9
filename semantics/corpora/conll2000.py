"""CoNLL-2000's chunks."""

import re

from semantics.corpora.files import PathName, blocks, read_lines
from semantics.errors import InputError

IOB_TAG = re.compile(r"O|[BI](-\S+)?")

Chunked = tuple[str, str, str]  # a word, its tag and its IOB tag


def read_chunks(path: PathName) -> list[list[Chunked]]:
    """CoNLL-2000's layout: a word, its tag and its IOB tag on each line."""
    sentences = []
    for block in blocks(read_lines(path)):
        sentence = []
        for number, line in block:
            cells = line.split()
            if len(cells) != 3 or not IOB_TAG.fullmatch(cells[-1]):
                raise InputError(
                    f"{path}, line {number}: give a word, its tag and an IOB tag, as in `dog NN "
                    "I-NP`, with a blank line between sentences"
                )
            word, tag, chunk = cells
            sentence.append((word, tag, chunk))
        sentences.append(sentence)
    if not sentences:
        raise InputError(f"{path} is empty; give CoNLL-2000's three columns")
    return sentences
