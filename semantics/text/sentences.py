"""What the reader hands to the engine: tokenised sentences, and where they stand in the text."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

MAX_TOKENS = 300  # in one sentence

_CLOSER = dict(zip("([{<“‘«\"'", ")]}>”’»\"'", strict=True)) | {"``": "''"}
_OPENER = {closer: opener for opener, closer in _CLOSER.items()}
PAIRED = frozenset(_CLOSER | _OPENER)
_INSIDE_QUOTES = frozenset(",.!?")  # may stand between a span's last word and its closing mark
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
        """The words from token `first` up to token `end`, without markup or line breaks."""
        read = self.cleaned or self
        text = read.text[read.starts[first] : read.starts[end - 1] + len(self.forms[end - 1])]
        return " ".join(text.split()) if "\n" in text or "\r" in text else text

    def balanced(self, first: int, end: int) -> tuple[int, int]:
        """A span of tokens, widened to close the brackets and quotes that it leaves open."""
        inner = self.forms[first:end]
        if PAIRED.isdisjoint(inner):
            return first, end
        for place in range(end, len(self.forms)):
            if (form := self.forms[place]) in _OPENER and self._depth(first, end, form) > 0:
                end = place + 1
            elif form not in _INSIDE_QUOTES:
                break
        while first and (form := self.forms[first - 1]) in _CLOSER:
            if self._depth(first, end, _CLOSER[form]) >= 0:
                break
            first -= 1
        return first, end

    def _depth(self, first: int, end: int, closer: str) -> int:
        """How many more of a pair of marks the span opens than it closes."""
        opener, depth = _OPENER[closer], 0
        for place in range(first, end):
            if (form := self.forms[place]) == opener == closer:  # a straight quote
                follows_word = place > 0 and not self.has_space_after(place - 1)
                depth += -1 if follows_word and self.forms[place - 1] not in "([" else 1
            elif form in (opener, closer):
                depth += 1 if form == opener else -1
        return depth

    def has_space_after(self, token: int) -> bool:
        """True of the last token."""
        starts = (self.cleaned or self).starts
        return starts[token + 1 : token + 2] != [starts[token] + len(self.forms[token])]


def lines_of(text: str) -> list[str]:
    """The lines of `text`, with their ends."""
    lines = text.splitlines(keepends=True)  # it also breaks at form feeds and the like
    return lines if len(lines) < 2 else _LINE.findall(text)
