"""Pronouns with two candidate names, in the tab-separated layout of the GAP corpus."""

from collections.abc import Iterator
from typing import NamedTuple

from semantics.corpora.files import PathName, read_lines
from semantics.errors import InputError


class GapName(NamedTuple):
    """A name's offsets in the text, and whether the pronoun stands for it."""

    start: int
    end: int
    is_meant: bool


class GapExample(NamedTuple):
    """A text, and one pronoun in it."""

    text: str
    pronoun: str
    offset: int
    names: tuple[GapName, ...]


def read_gap(path: PathName) -> Iterator[GapExample]:
    rows = (line.rstrip("\r\n").split("\t") for line in read_lines(path))
    header = [name.strip("\ufeff ").lower() for name in next(rows, [])]
    for number, row in enumerate(rows, 2):
        if not "".join(row).strip():
            continue
        try:
            yield _example(dict(zip(header, row, strict=False)))
        except KeyError as error:
            raise InputError(f"{path}, line {number}, lacks GAP's column {error}") from None
        except ValueError as error:
            raise InputError(f"{path}, line {number}, is not in GAP's format: {error}") from None


def _example(cells: dict[str, str]) -> GapExample:
    names = []
    for column in "ab":
        if (verdict := cells[f"{column}-coref"].strip().upper()) not in ("TRUE", "FALSE"):
            raise ValueError(f"{column.upper()}-coref is {verdict!r}, not TRUE or FALSE")
        start = _offset(cells, column)
        names.append(GapName(start, start + len(cells[column]), verdict == "TRUE"))
    return GapExample(cells["text"], cells["pronoun"], _offset(cells, "pronoun"), tuple(names))


def _offset(cells: dict[str, str], column: str) -> int:
    offset = int(cells[f"{column}-offset"])
    if not cells["text"].startswith(cells[column], offset):
        raise ValueError(f"the text has no {cells[column]!r} at offset {offset}")
    return offset
