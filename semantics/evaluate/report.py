"""A run's figures: summed, split by genre, compared with another run's, saved and loaded."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from semantics.corpora.files import PathName
from semantics.errors import InputError
from semantics.evaluate.marks import Marks
from semantics.evaluate.resampling import intervals, p_values, ratios, resampled
from semantics.methods.models import read_json, write_json
from semantics.runtime.tables import Array

BINS = 10


class Estimate(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float  # of the 95% interval
    high: float


class Difference(NamedTuple):
    """How far two runs differ on a figure, and whether by chance."""

    value: float
    low: float
    high: float
    p: float


class Bin(NamedTuple):
    """Answers of about the same stated probability."""

    answers: int
    stated: float
    right: float


class Report:
    """The marks of each sentence of a run."""

    def __init__(self, task: str, marks: Iterable[Marks]) -> None:
        self.task, self.marks = task, list(marks)
        wholes: dict[str, float] = {}
        for sentence in self.marks:
            for name, (_, whole) in sentence.figures.items():
                wholes[name] = wholes.get(name, 0) + whole
        self.names = [name for name, whole in wholes.items() if whole]

    def _table(self, names: Sequence[str]) -> Array:
        rows = [[marks.figures.get(name, (0, 0)) for name in names] for marks in self.marks]
        return np.array(rows, float).reshape(len(rows), len(names), 2)

    def values(self) -> dict[str, float]:
        return dict(zip(self.names, ratios(self._table(self.names).sum(0)).tolist(), strict=True))

    def estimates(self) -> dict[str, Estimate]:
        pairs = zip(
            self.values().items(), intervals(resampled(self._table(self.names))), strict=True
        )
        return {name: Estimate(value, *bounds) for (name, value), bounds in pairs}

    def by_genre(self) -> dict[str, "Report"]:
        genres = sorted({marks.genre for marks in self.marks})
        return {g: Report(self.task, (m for m in self.marks if m.genre == g)) for g in genres}

    def against(self, other: "Report") -> dict[str, Difference]:
        """This run's figures less the other's, paired sentence by sentence."""
        if other.task != self.task or [m.text for m in other.marks] != [m.text for m in self.marks]:
            raise InputError(
                "the two runs are not of the same task and sentences; "
                "use the same files, --genre, --longest and --limit for both"
            )
        names = [name for name in self.names if name in other.names]
        ours, others = self._table(names), other._table(names)
        gaps = (ratios(ours.sum(0)) - ratios(others.sum(0))).tolist()
        bounds = intervals(resampled(ours) - resampled(others))
        rows = zip(names, gaps, bounds, p_values(ours, others).tolist(), strict=True)
        return {name: Difference(gap, *interval, p) for name, gap, interval, p in rows}

    def calibration(self) -> list[Bin]:
        """How often answers are right, by tenths of their stated probability, in percent."""
        bets = np.array([bet for marks in self.marks for bet in marks.bets], float).reshape(-1, 2)
        places = np.minimum((bets[:, 0] * BINS).astype(int), BINS - 1)
        groups = (bets[places == place] for place in np.unique(places))
        return [Bin(len(group), *(100 * group.mean(0)).tolist()) for group in groups]

    def calibration_error(self) -> float | None:
        """The mean gap, in points, between what is stated and what comes true."""
        if not (bins := self.calibration()):
            return None
        return sum(b.answers * abs(b.stated - b.right) for b in bins) / sum(b.answers for b in bins)

    def worst(self, count: int) -> list[Marks]:
        """The sentences that lose the most of the first figure."""

        def loss(marks: Marks) -> float:
            part, whole = marks.figures.get(self.names[0], (0, 0))
            return 100 * whole - part

        return sorted(filter(loss, self.marks), key=loss, reverse=True)[:count]

    def save(self, path: PathName) -> None:
        write_json(path, {"task": self.task, "marks": [list(marks) for marks in self.marks]})

    @classmethod
    def load(cls, path: PathName) -> "Report":
        saved = read_json(path)
        try:
            report = cls(saved["task"], (Marks(*row) for row in saved["marks"]))
            report.values()
        except (AttributeError, LookupError, TypeError, ValueError):
            raise InputError(f"{path} is not a saved run; make one with --save") from None
        return report
