"""The layout that people type by hand: headlines, datelines, bullets, timestamps and tables."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain

from semantics.text.blocks import Block, Grid
from semantics.text.prose import Piece, Prose
from semantics.text.sentences import lines_of

_LONG_PARAGRAPH = 20_000  # characters; a longer one is cut at a sentence's end, so it streams
_LONGEST_PARAGRAPH = 200_000  # is cut wherever it can be
_LONGEST_TITLE = 100  # characters
_TYPED_RANK = 7  # a title that is only known by its look ranks below all marked headings

_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d{1,6})?)?(?:\ ?[AaPp][Mm]\b)?"
_TIMESTAMP = rf"(?:(?:\d{{4}}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{{2,4}}),?[\ T])?{_CLOCK}Z?"
_GAP = r"[^\S\r\n]"  # a space of any width, or a tab
_ORDINAL = r"(?:\d{1,2}|[a-z]|[ivx]{2,4})"
_ZONE = r"(?:[AP]\.?M|[A-Z]{1,3}T|UTC)\b"
_MARKER = re.compile(
    rf"""\ufeff*+ (?:{_GAP}*+>(?!\ ?[\d=]){_GAP}?)*+ (?P<indent>{_GAP}*+) (?:
        (?P<bullet> [•◦▪▫●○■□‣⁃∙·►▶➢➤→✓✔☐☑\uf0b7\uf0a7] ) {_GAP}*+
      | (?P<dash>   [-*+–—] ) {_GAP}++
      | (?P<number> \(?(?:{_ORDINAL}|[A-Z])\) | {_ORDINAL}\. ) {_GAP}++
      | (?P<note>   \[\^\w{{1,20}}\]: ) {_GAP}++
      | (?P<hashes> \#{{1,6}} ) {_GAP}++
      | (?P<time>   [\[(]{_TIMESTAMP}[\])] {_GAP}*+ (?:[-–—:]{_GAP}++)?
                  | {_TIMESTAMP} (?:{_GAP}*+[-–—:|]{_GAP}++(?!\d) | {_GAP}++(?!{_ZONE})(?=[A-Z])) )
    )? (?=\S)""",
    re.VERBOSE,
)
_CUE = re.compile(rf"[\s\ufeff]*+{_CLOCK}[ \t]*+-->[ \t]*+{_CLOCK}")  # in subtitles
_RULE = re.compile(r"[\s\ufeff>]*+(?:([-=*_~─])(?:[ \t]*+\1){2,}+)?\s*")
_TABLE_RULE = re.compile(r"\s*+[|+](?=.*[-=]{2})[-=:|+ \t]++\s*")
_TABLE_ROW = re.compile(r"[\s\ufeff]*+\|.*\|\s*+")
_CELL = re.compile(r"(?<=\|)[^|]*(?=\|)")
_DATELINE = re.compile(
    r"""\s*+(?P<dateline>
        [A-Z][\w.'’]*(?:,?\ [\w.'’]+){0,7}\ \([A-Z][\w ./-]{1,24}\)(?=\s?[-–—]|:)
      | (?:[A-Z][A-Z.'’]+[ /-]){0,3}[A-Z][A-Z.'’]{3,}(?:,\ [A-Z][\w.]*(?:\ [\w.]+){0,2}){0,3}
        (?=\s[-–—]|\s?(?:—|--))(?!\s?[-–—]+[^.]{1,200}(?:\s[-–]|—|--))
    )\s?(?:[-–—]{1,2}|:)\s*(?=["“‘']?[A-Z0-9])""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"""(?:[a-z]{4}[.!?]|।)["”’)]?\s*$""")
_PART_OF_LINE = re.compile(
    rf"""  .{{{_LONG_PARAGRAPH},{_LONGEST_PARAGRAPH}}}? (?:[a-z]{{4}}[.!?]|।) \s++ (?![a-z])
         | .{{1,{_LONGEST_PARAGRAPH}}} \S{{0,2000}} \s*""",
    re.VERBOSE | re.DOTALL,
)
_PUNCTUATED = re.compile(r"""[.!?…।॥:;,]["'”’)\]*_]*(?:\[\w+\])*$""")


def paragraphs(lines: Iterable[str]) -> Iterator[Block]:
    """The stretches between blank lines."""
    held: list[str] = []
    start = size = 0
    for line in chain.from_iterable(map(_in_parts, lines)):
        if not held and line.isspace():
            start += len(line)
            continue
        held.append(line)
        size += len(line)
        is_long = size > _LONG_PARAGRAPH
        is_due = is_long and (size > _LONGEST_PARAGRAPH or _SENTENCE_END.search(line[-20:]))
        if is_due or line.isspace():
            yield Block("paragraph", Prose("".join(held), start))
            held, start, size = [], start + size, 0
    yield Block("paragraph", Prose("".join(held), start))


def _in_parts(line: str) -> Iterable[str]:
    """A whole book may stand on one line."""
    if len(line) <= _LONGEST_PARAGRAPH:
        return (line,)
    return (part[0] for part in _PART_OF_LINE.finditer(line))


def after_marker(line: str) -> int:
    """Where a line's words begin, after any bullet, number or timestamp."""
    marker = _MARKER.match(line)
    return marker.end() if marker else 0


class Divider:
    """Divides paragraphs into the blocks that their lines show."""

    def __init__(self, joiners: frozenset[str]) -> None:
        self._joiners = joiners  # a line that ends in one of these goes on

    def __call__(self, paragraph: Block) -> Iterator[Block]:
        if paragraph.kind == "cell":
            yield paragraph
            return
        if paragraph.kind != "paragraph":  # markup says what it is, but a bullet may be typed too
            text = paragraph.prose.text
            yield _part(paragraph, paragraph.kind, after_marker(text), len(text))
            return
        for block in self._by_line(paragraph):
            match = _DATELINE.match(block.prose.text) if block.kind == "paragraph" else None
            if match and not match.string[match.end() : match.end() + 20].isupper():
                yield _part(block, "dateline", *match.span("dateline"))
                yield _part(block, "paragraph", match.end(), len(block.prose.text))
            else:
                yield block

    def _by_line(self, paragraph: Block) -> Iterator[Block]:
        prose, grid = paragraph.prose, Grid()
        lines = lines_of(prose.text)
        starts = accumulate(map(len, lines), initial=0)
        rows = zip(starts, ["", *lines], lines, [*lines[1:], ""], strict=False)
        kind, level, pieces = "paragraph", 0, list[Piece]()
        for start, before, line, after in rows:
            marker = _MARKER.match(line)
            is_first = not pieces
            opened = self._opened(marker, before, line, after, is_first or kind == "item")
            if opened or kind == "heading" or self._leaves_item(kind, before, line):
                yield Block(kind, prose.only(pieces), level, code=paragraph.code)
                (kind, level), pieces = opened or ("paragraph", 0), []
            if kind == "row":
                yield from _cells(paragraph, grid, start, line, bool(_TABLE_RULE.fullmatch(after)))
            if kind in ("row", "nothing"):
                kind = "paragraph"
            else:
                skipped = (marker.end() if opened else marker.start("indent")) if marker else 0
                pieces.append(prose.piece(start + skipped, start + len(line)))
        yield Block(kind, prose.only(pieces), level, code=paragraph.code)

    def _opened(
        self, marker: re.Match[str] | None, before: str, line: str, after: str, is_fresh: bool
    ) -> tuple[str, int] | None:
        """The kind and level of the block that a line opens. `is_fresh`: no prose runs into it."""
        opens_with_letter = line[0].isalpha()
        if not marker or (not opens_with_letter and _is_wordless(line, after)):
            return "nothing", 0
        if not opens_with_letter and _TABLE_ROW.fullmatch(line):
            return "row", 0
        if marker["hashes"]:
            return "heading", len(marker["hashes"])
        if marker.lastgroup != "indent":
            is_sure = is_fresh or marker["bullet"] or not self._runs_on(before, line, marker, after)
            return ("item", len(marker["indent"].expandtabs(4))) if is_sure else None
        if is_fresh and len(line) < _LONGEST_TITLE and not _PUNCTUATED.search(line.rstrip()):
            if (rule := _RULE.fullmatch(after)) and rule[1]:
                return "heading", 1 if rule[1] == "=" else 2
            if not before.strip() and self._is_title(line, after):
                return "heading", _TYPED_RANK
        return None

    def _runs_on(self, before: str, line: str, marker: re.Match[str], after: str) -> bool:
        """Whether what looks like a marker is only where a line of prose was wrapped."""
        following = _MARKER.match(after)
        if following and following.lastgroup == marker.lastgroup:
            return False
        if self._is_unfinished(before):
            return True
        is_midway = marker["number"] and marker["number"].strip("().") not in ("1", "a", "A", "i")
        is_open = not _PUNCTUATED.search(before.rstrip()[-40:])
        return is_open and bool(is_midway or line[marker.end()].islower())

    def _is_unfinished(self, line: str) -> bool:
        last = line[-40:].split()[-1:]
        return any(word.lower() in self._joiners or word[-1] == "," for word in last)

    def _leaves_item(self, kind: str, before: str, line: str) -> bool:
        """An item goes on over indented lines, and over lines that finish its sentence."""
        return kind == "item" and line[0].isupper() and not self._is_unfinished(before)

    def _is_title(self, line: str, after: str) -> bool:
        """A line in capitals above one that is not, or a line in title case by itself."""
        goes_on = after[:1].islower() or (after.lstrip()[:1].islower() and line[0].isspace())
        if goes_on or self._is_unfinished(line):
            return False
        if html.unescape(line).isupper():
            return not html.unescape(after).isupper() and sum(map(str.isalpha, line)) > 3
        words = [word for word in line.split() if word not in self._joiners]
        is_title_case = line[0].isupper() and not any(word[0].islower() for word in words)
        return after.isspace() and is_title_case and not _DATELINE.match(line)


def _is_wordless(line: str, after: str) -> bool:
    """A rule, or a subtitle's number or times."""
    is_cue = _CUE.match(line) or (line.strip("\ufeff \r\n").isdecimal() and _CUE.match(after))
    return bool(is_cue or _RULE.fullmatch(line) or _TABLE_RULE.fullmatch(line))


def _part(block: Block, kind: str, start: int, end: int) -> Block:
    return block._replace(kind=kind, prose=block.prose.only([block.prose.piece(start, end)]))


def _cells(paragraph: Block, grid: Grid, start: int, line: str, is_header: bool) -> Iterator[Block]:
    grid.start_row(paragraph.prose.start(start))
    for cell in _CELL.finditer(line):
        block = _part(paragraph, "cell", start + cell.start(), start + cell.end())
        yield block._replace(cell=grid.add_cell(is_header))
