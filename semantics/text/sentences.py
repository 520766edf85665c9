"""What the reader hands to the engine: tokenised sentences, and where they stand in the text."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

MAX_TOKENS = 300  # in one sentence

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


@dataclass(frozen=True, slots=True)
class Unit:
    """The part of a document that a sentence stands in."""

    kind: str  # paragraph, heading, dateline, item or cell
    start: int  # its offset, which tells it from other units
    headings: tuple[str, ...] = ()  # that it stands under, the outermost first
    lead_in: str | None = None  # for an item, the sentence before its list
    row: str | None = None  # for a cell, the first cell of its row
    column: str | None = None  # for a cell, the header of its column
    row_start: int | None = None  # for a cell, an offset that the cells of its row share


@dataclass(frozen=True, slots=True)
class Given:
    """What CoNLL-U input already says of a token; None where it has `_`."""

    lemma: str | None = None
    pos: str | None = None
    xpos: str | None = None
    features: str | None = None
    head: int | None = None  # counted from 0; the root is its own head
    relation: str | None = None
    graph: str | None = None
    misc: str | None = None


class Cleaned(NamedTuple):
    """A sentence without its markup, and with its broken words joined."""

    text: str
    starts: list[int]  # of the tokens, in this text
    typed_ends: list[int]  # of the tokens, in the text as typed


@dataclass(slots=True)
class Segment:
    """A sentence that is tokenised but not yet analysed.

    The text and all offsets are as typed. The forms are as read: `n&rsquo;t` is `n’t`.
    """

    text: str
    start: int
    forms: list[str]
    starts: list[int]
    opens_document: bool = False
    closes_document: bool = False  # known to, without reading on
    given: list[Given] | None = None
    other_lines: tuple[tuple[int, str], ...] = ()  # CoNLL-U lines kept before the nth token
    origin: dict[str, Any] | None = None  # its file's name and its record's id, for the output
    unit: Unit | None = None
    cleaned: Cleaned | None = None  # None if it is read just as it is typed

    @property
    def plain_text(self) -> str:
        return self.cleaned.text if self.cleaned else self.text

    def end(self, token: int) -> int:
        """Where a token ends in the text as typed."""
        if self.cleaned:
            return self.cleaned.typed_ends[token]
        return self.starts[token] + len(self.forms[token])

    def ends(self) -> list[int]:
        if self.cleaned:
            return self.cleaned.typed_ends
        return [start + len(form) for form, start in zip(self.forms, self.starts, strict=True)]

    def typed_forms(self) -> list[str]:
        """The tokens as typed. CoNLL-U input has typed them in its FORM column."""
        if self.given or not self.cleaned:
            return self.forms
        return [self.text[start:end] for start, end in zip(self.starts, self.ends(), strict=True)]

    def phrase(self, first: int, end: int) -> str:
        """The words from token `first` up to token `end`, without markup."""
        read = self.cleaned or self
        return read.text[read.starts[first] : read.starts[end - 1] + len(self.forms[end - 1])]

    def has_space_after(self, token: int) -> bool:
        """True of the last token."""
        starts = (self.cleaned or self).starts
        return starts[token + 1 : token + 2] != [starts[token] + len(self.forms[token])]


def lines_of(text: str) -> list[str]:
    """The lines of `text`, with their ends."""
    return _LINE.findall(text)
