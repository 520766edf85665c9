"""PropBank's release for the English Web Treebank, joined to the treebank's own sentences.

A `.gold_skel` file has a document's labels without its words: a line for each token, with a
roleset, and then a column for each predicate that brackets its arguments, as in `(ARG0*` ... `*)`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from semantics.corpora.files import blocks, read_lines
from semantics.corpora.treebanks import GoldSentence, Proposition

_ROLESETS = 7  # the column; those after it are the predicates'

Rows = list[list[str]]


def with_propositions(treebank: list[GoldSentence], folder: Path) -> list[GoldSentence]:
    """The sentences that the release labels. Those whose tokens differ there are left out."""
    files = {
        f"{path.parent.parent.name}-{path.name.removesuffix('.xml.gold_skel')}": path
        for path in folder.glob("*/*/*.xml.gold_skel")
    }

    @cache
    def sentences_of(document: str) -> dict[int, Rows]:
        lines = read_lines(files[document]) if document in files else ()
        numbered = enumerate(blocks(lines), 1)
        return {number: [line.split() for _, line in block] for number, block in numbered}

    labelled = []
    for sentence in treebank:
        document, _, number = sentence.id.rpartition("-")
        rows = sentences_of(document).get(int(number), []) if number.isdecimal() else []
        if len(rows) == len(sentence.forms):
            labelled.append(replace(sentence, propositions=_propositions(rows, sentence.heads)))
    return labelled


def _propositions(rows: Rows, heads: list[int]) -> list[Proposition]:
    rolesets, *columns = list(zip(*rows, strict=True))[_ROLESETS:]
    predicates = [place for place, roleset in enumerate(rolesets) if roleset != "-"]
    return [
        Proposition(
            predicate,
            rolesets[predicate],
            {_head_of(span, heads): label for label, span in _arguments(column)},
        )
        for predicate, column in zip(predicates, columns, strict=False)
    ]


def _arguments(column: Sequence[str]) -> Iterator[tuple[str, range]]:
    label, first = "", 0
    for place, cell in enumerate(column):
        if cell.startswith("("):
            label, first = cell.strip("(*)"), place
        if cell.endswith(")"):
            yield label, range(first, place + 1)


def _head_of(span: range, heads: list[int]) -> int:
    """The word of the span that is nearest the root; the first, of several."""

    def depth(word: int) -> int:
        return 0 if heads[word] == word else 1 + depth(heads[word])

    return min(span, key=depth)
