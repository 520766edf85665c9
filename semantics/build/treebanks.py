"""Training corpora in CoNLL-U and the Universal Propositions layout."""

import gzip
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from semantics.text.sentences import Given, Segment


@dataclass(frozen=True)
class GoldSentence:
    """The word rows of one sentence, split into columns."""

    rows: list[list[str]]

    @property
    def forms(self) -> list[str]:
        return [row[1] for row in self.rows]

    @property
    def tags(self) -> list[str]:
        return [f"{row[3]}.{row[4]}" for row in self.rows]

    @property
    def heads(self) -> list[int]:
        """Counted from 0; the root is its own head."""
        return [int(row[6]) - 1 if row[6] != "0" else i for i, row in enumerate(self.rows)]

    @property
    def relations(self) -> list[str]:
        return [row[7] for row in self.rows]


def read_treebank(path: Path) -> list[GoldSentence]:
    blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
    rows = ((line.split("\t") for line in block.split("\n")) for block in blocks)
    return [GoldSentence([row for row in block if row[0].isdigit()]) for block in rows]


def segment_of(forms: list[str], given: list[Given] | None = None, opens: bool = True) -> Segment:
    """Tokens that are already cut, as input for the pipeline."""
    starts = list(accumulate((len(form) + 1 for form in forms[:-1]), initial=0))
    return Segment(" ".join(forms), 0, forms, starts, opens, given=given)
