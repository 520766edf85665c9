"""What the reader hands to the engine: tokenised sentences, and where they stand in the text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from semantics.text.tokens import Tokenizer, plain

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


_BLOCK_CHARACTERS = 20_000  # a paragraph longer than this is split as it streams

_STOPS = frozenset(".!?…।॥")
_CLOSERS = frozenset("\"'’”»)]")
_BULLET = re.compile(r"(?:[-*•–]|\d{1,2}[.)])\s")


class Splitter:
    def __init__(self, settings: dict[str, Any], is_one_word: Callable[[str], bool]) -> None:
        self.tokenizer = Tokenizer(settings["tokens"], is_one_word)
        self._titles = frozenset(f"{title}." for title in settings["tokens"]["titles"])
        self._before_numbers = frozenset(settings["tokens"]["before_numbers"])
        self._openers = frozenset(word.title() for word in settings["sentences"]["openers"])
        self._joiners = frozenset(settings["sentences"]["joiners"])

    def each_line(self, lines: Iterable[str]) -> Iterator[Segment]:
        """Each line as one sentence and its own document."""
        start = 0
        for line in lines:
            text = line.rstrip("\r\n")
            yield Segment(text, start, *self.tokenizer.tokenize(text), True, True)
            start += len(line)

    def running_text(self, lines: Iterable[str]) -> Iterator[Segment]:
        """The sentences of one document."""
        for number, segment in enumerate(self._paragraphs(lines)):
            segment.opens_document = number == 0
            yield segment

    def _paragraphs(self, lines: Iterable[str]) -> Iterator[Segment]:
        block, start, due = "", 0, _BLOCK_CHARACTERS
        for line in lines:
            block += line
            if line.isspace():
                yield from self._split(block, start)
                block, start, due = "", start + len(block), _BLOCK_CHARACTERS
            elif len(block) > due:
                segments = list(self._split(block, start))
                yield from segments[:-1]
                cut = segments[-1].start - start if segments else len(block)
                block, start = block[cut:], start + cut
                due = 2 * len(block) + _BLOCK_CHARACTERS
        yield from self._split(block, start)

    def _split(self, block: str, offset: int) -> Iterator[Segment]:
        forms, starts = self.tokenizer.tokenize(block)
        first = 0
        for boundary in sorted(self._boundaries(block, forms, starts)):
            while first < boundary:
                last = _cut(forms, first, boundary)
                begin, end = starts[first], starts[last - 1] + len(forms[last - 1])
                places = [start - begin for start in starts[first:last]]
                yield Segment(block[begin:end], offset + begin, forms[first:last], places)
                first = last

    def _boundaries(self, block: str, forms: list[str], starts: list[int]) -> set[int]:
        """The tokens that start a sentence, and the end."""
        found = {len(forms)}
        for i, form in enumerate(forms):
            if form[-1] in _STOPS:
                after = i + 1
                while after < len(forms) and _closes(forms, starts, after):
                    after += 1
                if after < len(forms) and self._ends_sentence(block, forms, starts, i, after):
                    found.add(after)
        lines = lines_of(block)
        width = max((len(line.strip()) for line in lines), default=0)
        token = place = 0
        for line, following in pairwise(lines):
            place += len(line)
            while token < len(forms) and starts[token] < place:
                token += 1
            if 0 < token < len(forms):
                room = width - len(line.strip())
                if self._ends_line(forms[token - 1], forms[token], following, room, width):
                    found.add(token)
        return found

    def _ends_sentence(
        self, block: str, forms: list[str], starts: list[int], stop: int, after: int
    ) -> bool:
        form, following = forms[stop], forms[after]
        if form[0] not in _STOPS:  # an abbreviation
            return form.lower() not in self._titles and following in self._openers
        if following[0] in ",;:" or following[0] in _STOPS:
            return False
        if not block[starts[after] - 1].isspace():
            return following in self._openers
        previous = forms[stop - 1].lower() if stop else ""
        if form == "." and previous in self._before_numbers and following[0].isdigit():
            return False
        if form == "." and previous.isdigit() and _starts_line(block, starts[stop - 1]):
            return len(previous) > 2  # or it numbers a list
        if after > stop + 1 or plain(form).startswith(".."):  # "Stop!" she said
            return not following[0].islower() or (form == "." and after > stop + 1)
        return True

    def _ends_line(self, last: str, first: str, line: str, room: int, width: int) -> bool:
        """Whether a line break follows a title or a list item, and is not a hard wrap."""
        if last.lower() in self._joiners or last.lower() in self._titles:
            return False
        if _BULLET.match(line.lstrip()) or first in self._openers:
            return True
        return first[0].isupper() and first != "I" and room - len(first) > 0.4 * width > 12


def _starts_line(block: str, place: int) -> bool:
    before = block[max(0, place - 8) : place].rstrip(" \t")
    return not before or before[-1] in "\r\n"


def _closes(forms: list[str], starts: list[int], i: int) -> bool:
    return forms[i][0] in _CLOSERS and starts[i] == starts[i - 1] + len(forms[i - 1])


def _cut(forms: list[str], first: int, last: int) -> int:
    """Where a sentence ends if it is to stay within the limit: at late punctuation, if any."""
    if last - first <= MAX_TOKENS:
        return last
    limit = first + MAX_TOKENS
    marks = (i for i in range(limit, limit - MAX_TOKENS // 2, -1) if forms[i - 1] in ";:,")
    return next(marks, limit)
