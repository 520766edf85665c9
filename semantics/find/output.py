"""Matches as a table for people, as CSV and as JSON Lines."""

from collections.abc import Iterable, Iterator

import orjson

from semantics.find.matches import Match
from semantics.find.search import Pattern
from semantics.formats.csv import csv_lines
from semantics.formats.table import one_line, shortened


def csv_header(pattern: Pattern) -> str:
    return csv_lines([pattern.columns])


def csv_rows(matches: Iterable[Match]) -> str:
    return csv_lines(match.row().values() for match in matches)


def as_csv(pattern: Pattern, batches: Iterable[list[Match]]) -> Iterator[str]:
    """The header waits for the first batch, so that input that fails at once leaves no output."""
    texts = map(csv_rows, batches)
    yield csv_header(pattern) + next(texts, "")
    yield from texts


def as_json(pattern: Pattern, batches: Iterable[list[Match]]) -> Iterator[str]:
    for matches in batches:
        yield "".join(orjson.dumps(match.record()).decode() + "\n" for match in matches)


def as_table(pattern: Pattern, batches: Iterable[list[Match]]) -> Iterator[str]:
    """Rows are shown as they come, so a column may grow wider than its heading."""
    heading: list[list[str]] = [[*pattern.variables, "predicate", "stance", "where"]]
    widths = [0] * len(heading[0])
    for matches in filter(None, batches):
        rows, heading = [*heading, *map(_cells, matches)], []
        widths = [max(width, *map(len, cells)) for width, *cells in zip(widths, *rows, strict=True)]
        yield "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)


def _cells(match: Match) -> list[str]:
    names = [shortened(filler.name) if filler else "-" for filler in match.fillers.values()]
    stance = f"{match.stance}, negated" if match.negated else match.stance
    if match.according_to:
        stance += f" ({shortened(match.according_to)})"
    where = ":".join(
        str(part) for part in (match.source, match.id, match.start) if part is not None
    )
    return [*names, one_line(match.predicate), stance, one_line(where)]


WRITERS = {"table": as_table, "csv": as_csv, "json": as_json}
