"""A document as a series of blocks, and the unit that each block's sentences get."""

from dataclasses import dataclass, field
from typing import NamedTuple

from semantics.text.prose import Prose
from semantics.text.sentences import Unit

_LONGEST_LABEL = 300  # characters of a heading, lead-in or header that each unit repeats
_MOST_COLUMNS = 1000  # that a table's headers are kept for


@dataclass(eq=False)
class Cell:
    """A table's cell. The others that it names come before it, so they are read by its turn."""

    row_start: int
    first_in_row: "Cell | None" = None
    header: "Cell | None" = None
    text: str = ""


class Block(NamedTuple):
    """Text that no sentence runs into or out of."""

    kind: str  # as a unit's
    prose: Prose
    level: int = 0  # a heading's rank, or an item's depth
    cell: Cell | None = None
    code: tuple[range, ...] = ()  # the offsets of each piece of inline code


@dataclass
class Grid:
    """A table that is being read, a cell at a time. Headers may span columns, and any cell rows."""

    _headers: dict[int, Cell] = field(default_factory=dict)
    _rows_covered: dict[int, int] = field(default_factory=dict)  # by column, by a cell above
    _new_headers: dict[int, Cell] | None = None  # this row's cells, while all are headers
    _first: Cell | None = None
    _column: int = 0
    _row_start: int = 0

    def start_row(self, offset: int) -> None:
        self._headers |= self._new_headers or {}
        self._rows_covered = {c: rows - 1 for c, rows in self._rows_covered.items() if rows > 1}
        self._first = self._first if 0 in self._rows_covered else None
        self._new_headers, self._column, self._row_start = {}, 0, offset

    def add_cell(self, is_header: bool, columns: int = 1, rows: int = 1) -> Cell:
        while self._column in self._rows_covered:
            self._column += 1
        covered = range(self._column, min(self._column + columns, _MOST_COLUMNS))
        if is_header and self._new_headers is not None:
            cell = Cell(self._row_start)
            self._new_headers |= dict.fromkeys(covered, cell)
        else:
            cell = Cell(self._row_start, self._first, self._headers.get(self._column))
            self._new_headers = None
        self._rows_covered |= dict.fromkeys(covered, rows)
        self._first = self._first or cell
        self._column += columns
        return cell


class Outline:
    """Follows a document's blocks in order, to tell each what it stands under."""

    def __init__(self) -> None:
        self._headings: dict[int, str] = {}  # by rank
        self._lead_ins: dict[int, str] = {}  # by depth; a paragraph's is -1

    def unit(self, block: Block, start: int, sentences: list[str]) -> Unit:
        """`sentences` are the block's."""
        if block.kind == "heading":
            self._headings = _above(self._headings, block.level)
        headings = tuple(self._headings.values())
        if block.kind == "item":
            self._lead_ins = _above(self._lead_ins, block.level)
            lead_in = next(reversed(self._lead_ins.values()), None)
            self._lead_ins[block.level] = _label(sentences[-1])
            return Unit("item", start, headings, lead_in)
        self._lead_ins = {}
        if cell := block.cell:
            cell.text = _label(" ".join([cell.text, *sentences]))
            row, column = _text(cell.first_in_row), _text(cell.header)
            return Unit("cell", start, headings, None, row, column, cell.row_start)
        if block.kind == "heading":
            self._headings[block.level] = _label(" ".join(sentences))
        else:
            self._lead_ins[-1] = _label(sentences[-1])
        return Unit(block.kind, start, headings)


def _above(by_level: dict[int, str], level: int) -> dict[int, str]:
    return {other: text for other, text in by_level.items() if other < level}


def _label(text: str) -> str:
    return " ".join(text[:_LONGEST_LABEL].split())


def _text(cell: Cell | None) -> str | None:
    return cell.text if cell and cell.text else None
