"""Blocks of running text, or a sentence a line, to tokenised segments."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import Any

from semantics.text.blocks import Block, Outline
from semantics.text.cleaning import cleaned
from semantics.text.plain_text import Divider, after_marker, paragraphs
from semantics.text.prose import Edited, Prose
from semantics.text.sentences import MAX_TOKENS, Cleaned, Segment
from semantics.text.stops import Dictionary, Stops, Tokens
from semantics.text.tokens import Tokenizer

_LINE_BREAKS = re.compile(r"[\r\n]+")
_LONG_LINE = 100_000  # characters
_SPACE = re.compile(r"\s")


class Splitter:
    """Cuts text by the settings of a language's text.toml."""

    def __init__(self, settings: dict[str, Any], dictionary: Dictionary) -> None:
        self.tokenizer = Tokenizer(settings["tokens"], dictionary.is_one_token)
        self._stops = Stops(settings, dictionary)
        self._divide = Divider(self._stops.joiners)
        self._conjunctions = frozenset(settings["sentences"]["after_loose_hyphen"])

    def each_line(self, lines: Iterable[str]) -> Iterator[Segment]:
        """Each line as one sentence and its own document.

        A very long one can have no reading, so only its opening is tokenised.
        """
        start = 0
        for line in lines:
            text, size = line.rstrip("\r\n"), _LONG_LINE
            segment = self._line(text[:size], start)
            while size < len(text) and len(segment.forms) <= 2 * MAX_TOKENS:
                segment = self._line(text[: (size := 2 * size)], start)
            segment.text, segment.opens_document, segment.closes_document = text, True, True
            yield segment
            start += len(line)

    def _line(self, text: str, start: int) -> Segment:
        words = after_marker(text)
        prose = self._cleaned(Prose(text[words:], start + words), is_plain=True)
        if isinstance(prose, Edited):
            prose = prose.replaced(_LINE_BREAKS, lambda breaks: " ")  # that a tag stood for
        tokens = self._tokens(prose)
        if isinstance(prose, Edited):
            return _segment(prose, tokens, 0, len(tokens.forms), start)
        starts = [words + place for place in tokens.starts] if words else tokens.starts
        return Segment(text, start, tokens.forms, starts)

    def running_text(self, lines: Iterable[str]) -> Iterator[Segment]:
        """The sentences of one document in plain text."""
        return self.document(paragraphs(lines), is_plain=True)

    def document(self, blocks: Iterable[Block], is_plain: bool = False) -> Iterator[Segment]:
        outline, is_first = Outline(), True
        for block in chain.from_iterable(map(self._divide, blocks)):
            if segments := list(self._sentences(block, is_plain)):
                unit = outline.unit(block, segments[0].start, [s.plain_text for s in segments])
                for segment in segments:
                    segment.unit, segment.opens_document, is_first = unit, is_first, False
                    yield segment

    def _cleaned(self, prose: Prose, is_plain: bool) -> Prose:
        return cleaned(prose, self._stops.is_word, self._conjunctions, is_plain)

    def _tokens(self, prose: Prose, code: tuple[range, ...] = ()) -> Tokens:
        tokens = Tokens(prose.text, *self.tokenizer.tokenize(prose.text))
        if code:
            tokens = _joined(tokens, _inside_code(prose, tokens, code))
        return _joined(tokens, self._stops.abbreviations(tokens))

    def _sentences(self, block: Block, is_plain: bool) -> Iterator[Segment]:
        if not block.prose.text.strip():
            return
        prose = self._cleaned(block.prose, is_plain)
        tokens, first = self._tokens(prose, block.code), 0
        for boundary in self._stops.boundaries(tokens):
            if block.code and _goes_on_after_code(prose, tokens, boundary, block.code):
                continue
            while first < boundary:
                end = _cut(tokens.forms, first, boundary)
                yield _segment(prose, tokens, first, end, prose.start(tokens.starts[first]))
                first = end


def _segment(prose: Prose, tokens: Tokens, first: int, end: int, start: int) -> Segment:
    """The sentence of these tokens, whose text as typed begins at the offset `start`."""
    forms, places = tokens.forms[first:end], tokens.starts[first:end]
    if not forms:
        return Segment("", start, [], [])
    begin, stop = places[0], places[-1] + len(forms[-1])
    read, starts = tokens.text[begin:stop], [place - begin for place in places]
    typed = prose.typed(prose.start(begin), prose.end(stop))
    may_hide_a_space = "_" in "".join(forms)  # as a token of code does
    if typed == read and start == prose.start(begin) and not may_hide_a_space:
        return Segment(typed, start, forms, starts)
    typed_starts = [prose.start(place) - start for place in places]
    ends = [prose.end(place + len(f)) - start for place, f in zip(places, forms, strict=True)]
    return Segment(typed, start, forms, typed_starts, cleaned=Cleaned(read, starts, ends))


def _inside_code(prose: Prose, tokens: Tokens, code: tuple[range, ...]) -> list[int]:
    """The tokens of inline code after its first: code is one word, and is not read."""
    inside, previous = [], None
    for token, offset in enumerate(map(prose.start, tokens.starts)):
        span = _nearest(code, offset)
        if offset in span and span is previous:
            inside.append(token)
        previous = span if offset in span else None
    return inside


def _goes_on_after_code(prose: Prose, tokens: Tokens, token: int, code: tuple[range, ...]) -> bool:
    """A stop that is code ends no sentence before lower case: Press `?` for help."""
    if not tokens.form(token)[:1].islower():
        return False
    offset = prose.start(tokens.starts[token - 1])
    return offset in _nearest(code, offset)


def _nearest(code: tuple[range, ...], offset: int) -> range:
    """The last piece of code that opens at the offset or before it."""
    return code[bisect_right(code, offset, key=attrgetter("start")) - 1]


def _joined(tokens: Tokens, tails: list[int]) -> Tokens:
    """With each of the `tails` made part of the token before it. A space in it becomes `_`."""
    if not tails:
        return tokens
    is_tail = frozenset(tails).__contains__
    firsts = [token for token in range(len(tokens.forms)) if not is_tail(token)]
    forms = []
    for first, end in zip(firsts, [*firsts[1:], len(tokens.forms)], strict=True):
        stop = tokens.starts[end - 1] + len(tokens.forms[end - 1])
        forms.append(_SPACE.sub("_", tokens.text[tokens.starts[first] : stop]))
    return Tokens(tokens.text, forms, [tokens.starts[first] for first in firsts])


def _cut(forms: list[str], first: int, last: int) -> int:
    """Where a sentence ends if it is to stay within the limit: at late punctuation, if any."""
    if last - first <= MAX_TOKENS:
        return last
    limit = first + MAX_TOKENS
    marks = (i for i in range(limit, limit - MAX_TOKENS // 2, -1) if forms[i - 1] in ";:,")
    return next(marks, limit)
