"""What a search returns."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

_OF_THE_MATCH = (
    *("predicate", "negated", "stance", "according_to"),
    *("sentence", "source", "id", "start", "end"),
)


@dataclass(frozen=True, slots=True)
class Binding:
    """The phrase that a variable stands for. Offsets count characters in the source."""

    name: str  # what it stands for: `Acme Corp` for `it`, and `$5` for `for $5 in cash`
    text: str  # the whole argument
    kind: str | None  # of the entity, if it is a name or a value
    value: int | float | str | None
    unit: str | None
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Match:
    """One way in which a pattern holds. The status is that of its outermost frame."""

    fillers: dict[str, Binding | None]  # None for an optional role that is not there
    predicate: str
    negated: bool
    stance: str
    according_to: str | None
    sentence: str
    source: str | None  # the file, or the name in the store
    id: object  # of the record, in JSON Lines or CSV
    start: int  # of the sentence, in the source
    end: int

    def __getitem__(self, variable: str) -> Binding | None:
        return self.fillers[variable]

    def row(self) -> dict[str, Any]:
        """Flat, with the pattern's `columns` as its keys."""
        fillers = self.fillers.values()
        cells: list[Any] = [filler and filler.name for filler in fillers]
        for filler in fillers:
            cells += (filler.value, filler.unit) if filler else (None, None)
        cells += (getattr(self, name) for name in _OF_THE_MATCH)
        return dict(zip(columns_of(self.fillers), cells, strict=True))

    def record(self) -> dict[str, Any]:
        """The row, and all that is known of each filler."""
        row = self.row()
        fillers = {name: filler and asdict(filler) for name, filler in self.fillers.items()}
        return row | {_unused("fillers", row): fillers}


def columns_of(variables: Iterable[str]) -> list[str]:
    """A variable keeps its name, so another column of that name gets an underscore."""
    columns = list(variables)
    values = [f"{variable}_{part}" for variable in columns for part in ("value", "unit")]
    for name in (*values, *_OF_THE_MATCH):
        columns.append(_unused(name, columns))
    return columns


def _unused(name: str, taken: Iterable[str]) -> str:
    while name in taken:
        name += "_"
    return name
