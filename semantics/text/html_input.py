"""HTML to blocks. Markdown, which may hold HTML, is built into blocks by the same code."""

import html
import re
from collections import Counter
from html.parser import HTMLParser
from typing import NamedTuple

from semantics.text.blocks import Block, Cell, Grid
from semantics.text.prose import Edited, Piece, Prose

Attributes = dict[str, str | None]


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_UNREAD = _tags(
    "script style pre template noscript svg math select textarea iframe del s strike rt"
)
_HEADINGS = {"title": 0, "h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
_ITEMS, _CELLS, _LISTS = _tags("li dt dd"), _tags("td th"), _tags("ul ol dl menu")
_CODE = _tags("code kbd samp tt")
_PERMALINKS = _tags("# ¶ §")  # what generated pages put beside a heading
_EMPTY = _tags("area base br col embed hr img input link meta param source track wbr")
_BLOCKS = _tags(
    "address article aside blockquote body button caption center details dialog div fieldset "
    "figcaption figure footer form head header hr html legend main nav option p pre section "
    "summary table tbody tfoot thead tr"
).union(_HEADINGS, _ITEMS, _CELLS, _LISTS)
# An opening tag closes these, where their end tags were left out.
_CLOSES = {
    "li": ("p", "li"),
    **dict.fromkeys(("dt", "dd"), ("p", "dt", "dd")),
    **dict.fromkeys(_CELLS, ("p", "td", "th")),
    "tr": ("p", "td", "th", "tr"),
}
_DEEPEST = 100
_REFERENCE_OR_SPACE = re.compile(r"&#?\w{1,32};?|\s{2,}|[\r\n]")
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)


class _Element(NamedTuple):
    """An open element, and what the text in it is."""

    tag: str = ""
    kind: str = "paragraph"
    level: int = 0
    depth: int = 0  # two for each list that it is inside; a definition is one below its term
    is_read: bool = True
    grid: Grid | None = None
    cell: Cell | None = None


class BlockBuilder:
    """Is told a document's tags and text in order, and gathers its blocks."""

    def __init__(self, document: Prose) -> None:
        self.document = document
        self._blocks: list[Block] = []
        self._open, self._open_tags = [_Element()], Counter[str]()
        self._pieces: list[Piece] = []
        self._code: list[range] = []
        self._code_start = 0

    def blocks(self) -> list[Block]:
        self._end_block()
        return self._blocks

    def add(self, piece: Piece) -> None:
        if not self._open[-1].is_read or not piece.text:
            return
        follows_stop = self._pieces and self._pieces[-1].text[-1] in '.,;!?"”'
        is_footnote_mark = follows_stop and self._open_tags["sup"]
        is_permalink = piece.text in _PERMALINKS and self._open[-1].tag == "a"
        if not (is_footnote_mark or is_permalink):
            self._pieces.append(piece)

    def open(self, tag: str, offset: int, attributes: Attributes) -> None:
        if tag == "br":
            self.add(Piece(offset, offset + 1, "\n"))
        elif tag in _BLOCKS:
            self._end_block()
            while self._open[-1].tag in _CLOSES.get(tag, ("p",)):
                self.close(self._open[-1].tag, offset)
        if tag not in _EMPTY:
            self._open.append(_element(self._open[-1], tag, offset, attributes))
            self._open_tags[tag] += 1
        if tag in _CODE:
            self._code_start = offset

    def close(self, tag: str, offset: int) -> None:
        if tag in _BLOCKS:
            self._end_block()
        if not self._open_tags[tag]:
            return
        if tag in _CODE:
            self._code.append(range(self._code_start, offset))
            self._code_start = offset
        while (closed := self._open[-1].tag) != tag:
            self.close(closed, offset)
        self._open_tags[self._open.pop().tag] -= 1

    def _end_block(self) -> None:
        if self._pieces:
            element, prose = self._open[-1], Edited(self.document, self._pieces)
            block = Block(element.kind, prose, element.level, element.cell, tuple(self._code))
            self._blocks.append(block)
        self._pieces, self._code = [], []


def _element(parent: _Element, tag: str, offset: int, attributes: Attributes) -> _Element:
    is_hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style") or "")
    element = parent._replace(tag=tag, is_read=parent.is_read and not (tag in _UNREAD or is_hidden))
    if tag in _HEADINGS:
        return element._replace(kind="heading", level=_HEADINGS[tag], cell=None)
    if tag in _LISTS:
        return element._replace(depth=min(parent.depth + 2, _DEEPEST))
    if tag in _ITEMS and not parent.cell:
        return element._replace(kind="item", level=parent.depth + (1 if tag == "dd" else 0))
    if tag == "table":
        return element._replace(grid=Grid())
    if parent.grid and tag == "tr":
        parent.grid.start_row(offset)
    if parent.grid and tag in _CELLS:
        columns, rows = (_span(attributes.get(name)) for name in ("colspan", "rowspan"))
        return element._replace(kind="cell", cell=parent.grid.add_cell(tag == "th", columns, rows))
    return element


def _span(value: str | None) -> int:
    return max(1, int(value)) if value and value.isdecimal() and len(value) < 4 else 1


class HtmlReader(HTMLParser):
    """Reads one stretch of a document as HTML."""

    def __init__(self, builder: BlockBuilder, start: int, end: int) -> None:
        super().__init__()
        self._builder, self._end = builder, end
        self._source = builder.document.text[start:end]
        self._line_starts = [start, *(start + m.end() for m in re.finditer("\n", self._source))]
        self._text_start: int | None = None

    def read(self) -> None:
        """As in a browser, a tag or comment that is never closed hides the rest."""
        self.feed(self._source + "<wbr>")  # the parser holds text back until it sees a tag
        self._reach()

    def handle_data(self, data: str) -> None:
        if self._text_start is None:
            self._text_start = self._offset()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._builder.open(tag, self._reach(), dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        self._builder.close(tag, self._reach())

    def handle_comment(self, data: str) -> None:
        self._reach()

    def handle_decl(self, decl: str) -> None:
        self._reach()

    def handle_pi(self, data: str) -> None:
        self._reach()

    def parse_html_declaration(self, i: int) -> int:
        """A browser takes any `<![...>` for a comment, where this parser may raise an error."""
        if self.rawdata.startswith("<![", i):
            return self.parse_bogus_comment(i)
        return super().parse_html_declaration(i)

    def _offset(self) -> int:
        line, column = self.getpos()
        return min(self._line_starts[line - 1] + column, self._end)

    def _reach(self) -> int:
        """Hand over the text that ends where the parser now is, and return that offset."""
        place, end, builder = self._text_start, self._offset(), self._builder
        if place is not None:
            for match in _REFERENCE_OR_SPACE.finditer(builder.document.text, place, end):
                builder.add(builder.document.piece(place, match.start()))
                read = " " if match[0].isspace() else _characters(match[0])
                builder.add(Piece(*match.span(), read))
                place = match.end()
            builder.add(builder.document.piece(place, end))
        self._text_start = None
        return end


def _characters(reference: str) -> str:
    return html.unescape(reference).replace("\n", " ")


def html_blocks(text: str) -> list[Block]:
    builder = BlockBuilder(Prose(text))
    HtmlReader(builder, 0, len(text)).read()
    return builder.blocks()
