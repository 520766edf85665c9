"""A report as a table, or as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from semantics.evaluate.report import Report
from semantics.evaluate.tasks import TASKS
from semantics.formats.table import counted


def _figures(report: Report, baseline: Report | None) -> dict[str, Any]:
    figures = {name: estimate._asdict() for name, estimate in report.estimates().items()}
    for name, difference in (report.against(baseline) if baseline else {}).items():
        figures[name]["difference"] = difference._asdict()
    return {"count": len(report.marks), "figures": figures}


def record(report: Report, baseline: Report | None, by_genre: bool, worst: int) -> dict[str, Any]:
    written = {"task": report.task, **_figures(report, baseline)}
    if by_genre:
        others = baseline.by_genre() if baseline else {}
        written["genres"] = {g: _figures(r, others.get(g)) for g, r in report.by_genre().items()}
    if bins := report.calibration():
        written["calibration"] = {
            "error": report.calibration_error(),
            "bins": [group._asdict() for group in bins],
        }
    if worst:
        written["worst"] = [marks.text for marks in report.worst(worst)]
    return written


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()


def _section(title: str, unit: str, part: dict[str, Any]) -> Iterator[str]:
    yield f"{title}: {counted(part['count'], unit)}"
    header = ["figure", "value", "95% interval"]
    if any("difference" in figure for figure in part["figures"].values()):
        header += ["change", "95% interval", "p"]
    rows = [header]
    for name, figure in part["figures"].items():
        digits = 2 if name.startswith(("mean ", "crossing")) and name != "mean recall" else 1
        row = [name, *_cells(figure, f".{digits}f")]
        if change := figure.get("difference"):
            row += [*_cells(change, f"+.{digits}f"), f"{change['p']:.4f}"]
        rows.append([*row, *[""] * (len(header) - len(row))])
    yield from _columns(rows)


def _cells(figure: dict[str, float], style: str) -> list[str]:
    return [f"{figure['value']:{style}}", f"{figure['low']:{style}} to {figure['high']:{style}}"]


def table(written: dict[str, Any]) -> Iterator[str]:
    """The lines that show a `record`."""
    unit = TASKS[written["task"]].unit
    yield from _section(written["task"], unit, written)
    if calibration := written.get("calibration"):
        yield f"calibration error: {calibration['error']:.1f} points"
    for genre, part in written.get("genres", {}).items():
        yield ""
        yield from _section(genre, unit, part)
    if worst := written.get("worst"):
        yield from ["", "worst:", *worst]
