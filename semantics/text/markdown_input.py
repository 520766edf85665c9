"""Markdown to blocks. The parser gives lines but no offsets, so its text is found in them again."""

import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from semantics.text.blocks import Block
from semantics.text.html_input import BlockBuilder, HtmlReader
from semantics.text.prose import Edited, Piece, Prose
from semantics.text.sentences import lines_of

InlineRule = Callable[[StateInline, bool], bool]

_FRONT_MATTER = re.compile(
    r"\ufeff?(---|\+\+\+)[ \t]*[\r\n]+[\w-]+[ \t]*[:=].*?[\r\n]\1[ \t]*(?=[\r\n]|\Z)|\ufeff", re.S
)
_VERBATIM = re.compile(r"[^\s|]+(?: [^\s|]+)*|\|")  # a table's parser reads `\|` as `|`
_SPACE = re.compile(r"\s")


def _noting_end(rule: InlineRule) -> InlineRule:
    """The rule, which also notes where its construct ends, so that an address can be skipped."""

    def noting(state: StateInline, silent: bool) -> bool:
        if (matched := rule(state, silent)) and not silent:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noting


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    for name in ("link", "image", "autolink"):
        parser.inline.ruler.at(name, _noting_end(getattr(rules_inline, name)))
    return parser.disable("text_join")


def markdown_blocks(text: str) -> list[Block]:
    front = _FRONT_MATTER.match(text)
    skipped = front.end() if front else 0
    body = text[skipped:]
    line_starts = list(accumulate(map(len, lines_of(body)), initial=skipped))
    builder, place = BlockBuilder(Prose(text)), skipped
    for token in _parser().parse(body):
        lines = [line_starts[min(line, len(line_starts) - 1)] for line in token.map or ()]
        start, end = lines or (place, place)
        place = max(place, start)
        if token.type == "inline":
            pieces = _found(token.content, text, place, end)
            _Inline(builder, token.content, pieces).read(token.children or [])
            place = max([place, *(piece.end for piece in pieces)])
        elif token.type == "html_block":
            HtmlReader(builder, place, end).read()
        elif token.nesting > 0:
            builder.open(token.tag, start, {})
            place = _after_markup(token, text, place, end)
        elif token.nesting < 0:
            builder.close(token.tag, place)
    return builder.blocks()


def _after_markup(token: Token, text: str, place: int, end: int) -> int:
    """Past an item's bullet or number, which its text might otherwise be taken to start with."""
    if token.type != "list_item_open":
        return place
    return max(place, text.find(token.markup, place, end) + 1)


def _found(content: str, text: str, place: int, end: int) -> list[Piece]:
    """A paragraph's content, as pieces of the text from which its indents and `>` were cut."""
    pieces, read = [], 0
    for match in _VERBATIM.finditer(content):
        start = text.find(match[0], place, end)
        if start >= 0:
            pieces.append(Piece(place, start, content[read : match.start()]))
            pieces.append(Piece(start, start + len(match[0]), match[0]))
            place, read = start + len(match[0]), match.end()
    return [*pieces, Piece(place, place, content[read:])]


class _Inline:
    """Hands a paragraph's inline tokens to the builder, each with its offsets."""

    def __init__(self, builder: BlockBuilder, content: str, pieces: list[Piece]) -> None:
        self._builder, self._content = builder, Edited(builder.document, pieces)
        self._place = 0

    def read(self, tokens: list[Token]) -> None:
        for token in tokens:
            if token.type == "text":
                self._add_verbatim(token.content)
            elif token.type == "text_special":
                self._add(self._seek(token.markup), token.content)
            elif token.type in ("softbreak", "hardbreak"):
                self._add(self._seek("\n"), "\n")
            elif token.type == "code_inline":
                self._add_code(token)
            elif token.type == "html_inline":
                tag = self._seek(token.content)
                HtmlReader(self._builder, tag.start, tag.stop).read()
            elif token.tag == "s":
                offset = self._seek(token.markup).start
                if token.nesting > 0:
                    self._builder.open("s", offset, {})
                else:
                    self._builder.close("s", offset)
            elif token.type == "link_open":
                self._seek("<" if token.markup == "autolink" else "[")
            elif token.tag in ("em", "strong"):
                self._seek(token.markup)
            self._place = token.meta.get("end", self._place)

    def _seek(self, typed: str) -> range:
        """Move past the next place where this was typed, and return its offsets."""
        start = self._content.text.find(typed, self._place)
        if start < 0 or not typed:
            return range(0)
        self._place = start + len(typed)
        return range(self._content.start(start), self._content.end(self._place))

    def _add(self, offsets: range, text: str) -> None:
        if offsets:
            self._builder.add(Piece(offsets.start, offsets.stop, text))

    def _add_verbatim(self, text: str) -> None:
        for part in re.findall(r"[^\s|]+|.", text, re.S):
            self._add(self._seek(part), part)

    def _add_code(self, token: Token) -> None:
        self._builder.open("code", self._seek(token.markup).start, {})
        for number, word in enumerate(token.content.split()):
            if number and (space := _SPACE.match(self._content.text, self._place)):
                self._add(self._seek(space[0]), " ")
            self._add_verbatim(word)
        self._builder.close("code", self._seek(token.markup).stop)
