"""JSON and CSV input: a document a record, with an id that its sentences carry."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import orjson

from semantics.errors import InputError, unknown
from semantics.text.files import MAX_LINE, checked, whole
from semantics.text.layouts import Layout

_DELIMITERS = ",;\t|"
_LINES_BEFORE_HEADER = 20  # a spreadsheet may have a title and notes above its header


class Record(NamedTuple):
    """One document of a file that holds many."""

    id: Any
    text: str


def records(lines: Iterable[str], layout: Layout) -> Iterator[Record]:
    read = _csv_records if layout.name == "csv" else _json_records
    return read(iter(lines), layout.text_field or "text", layout.id_field)


def _json_records(lines: Iterator[str], text_field: str, id_field: str | None) -> Iterator[Record]:
    for kind, number, record in _json_values(lines):
        place = f"{kind} {number}"
        if not isinstance(record, dict):
            raise InputError(f'{place} is not a JSON object, such as {{"text": "..."}}')
        for option, field in (("--text-field", text_field), ("--id-field", id_field)):
            if field is not None and field not in record:
                raise InputError(f"{place}, {option}: {unknown('field', field, record)}")
        if not isinstance(text := record[text_field], str | None):
            raise InputError(f"{place} has a {text_field!r} that is not a string")
        yield Record(record.get(id_field or "id", number), checked(text or "", place))


def _json_values(lines: Iterator[str]) -> Iterator[tuple[str, int, Any]]:
    """Each line's value. A file may also be one array, or one object on several lines."""
    is_first = True
    for number, line in enumerate(lines, 1):
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        if is_first and (line.startswith("[") or line == "{"):
            value = _parsed(whole(chain([f"{line}\n"], lines), "one JSON value"), number)
            items = value if isinstance(value, list) else [value]
            yield from (("item", place, item) for place, item in enumerate(items, 1))
        else:
            yield "line", number, _parsed(line, number)
        is_first = False


def _parsed(text: str, first_line: int) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"line {first_line + error.lineno - 1} is not JSON: {error.msg}") from None


class _Header(NamedTuple):
    """The line of a CSV file that names its columns."""

    line: int
    delimiter: str
    names: list[str]


def _csv_records(lines: Iterator[str], text_field: str, id_field: str | None) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    top = [line.lstrip("\ufeff") for line in islice(lines, _LINES_BEFORE_HEADER)]
    if not any(map(str.strip, top)):
        return
    header = _header(top, text_field)
    if id_field is not None and _name(id_field) not in header.names:
        raise InputError(f"--id-field: {unknown('column', id_field, header.names)}")
    for number, row in _rows(chain(top[header.line :], lines), header):
        cells = dict(zip(header.names, row, strict=False))
        if (text := cells.get(_name(text_field))) is None:
            raise InputError(f"line {number} ends before its {text_field!r} column")
        yield Record(cells.get(_name(id_field or "id"), "").strip() or number, text)


def _name(column: str) -> str:
    return column.strip().casefold()


def _header(top: list[str], text_field: str) -> _Header:
    """The first line that names the text's column, under whichever delimiter makes it do so."""
    candidates = [
        _Header(number, delimiter, list(map(_name, next(_reader([line], delimiter), []))))
        for number, line in enumerate(top, 1)
        if line.strip()
        for delimiter in _DELIMITERS
    ]
    for header in candidates:
        if header.names.count(_name(text_field)) > 1:
            raise InputError(f"line {header.line} has two columns named {text_field!r}")
        if _name(text_field) in header.names:
            return header
    widest = max(candidates[: len(_DELIMITERS)], key=lambda header: len(header.names))
    problem = unknown("column", text_field, widest.names)
    raise InputError(f"{problem} (--text-field names the column of text, as the header has it)")


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _rows(lines: Iterable[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds data, with the number of its first line."""
    reader, width = _reader(lines, header.delimiter, strict=True), len(header.names)
    number = header.line + 1
    try:
        for row in reader:
            if any(map(str.strip, row[width:])):
                raise InputError(
                    f"line {number} has {len(row)} columns, and the header has {width}; "
                    f"put double quotes around a text that holds {header.delimiter!r}"
                )
            if any(map(str.strip, row)) and list(map(_name, row)) != header.names:
                yield number, row
            number = header.line + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {number} is not CSV: {error}; check its double quotes") from None
