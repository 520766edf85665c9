"""Compiled tables: a folder of memory-mapped arrays and lists of strings."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]

LEXICON = Path(str(files("semantics.lexicon")))
GRAMMARS = Path(str(files("semantics.grammars")))
COMPILED = LEXICON / "compiled"

_BLOCK = 32  # lines that are scanned for a key


class Ragged:
    """Rows of different lengths, stored end to end."""

    def __init__(self, offsets: Array, values: Array) -> None:
        self.offsets, self.values = offsets, values
        self._offsets, self._values = offsets.data, values.data  # far quicker to index singly

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]], dtype: DTypeLike = np.int32) -> "Ragged":
        offsets = np.array(list(accumulate(map(len, rows), initial=0)), np.int32)
        return cls(offsets, np.fromiter(chain.from_iterable(rows), dtype))

    def __getitem__(self, row: int) -> list[int]:
        return self._values[self._offsets[row] : self._offsets[row + 1]].tolist()

    def span(self, row: int) -> slice:
        """Where the row lies in `values`."""
        return slice(self._offsets[row], self._offsets[row + 1])


class SortedLines:
    """A long sorted list, kept as one string. A string for each line takes four times the room."""

    def __init__(self, text: str) -> None:
        self._text = "\n" + text
        characters = np.frombuffer(self._text.encode("ascii", "replace"), np.uint8)
        breaks = np.flatnonzero(characters == ord("\n")).astype(np.int32)
        self._before, self._after = breaks[:-1].data, breaks[1:].data  # each line
        self._openers = [self[line] for line in range(0, len(self), _BLOCK)]
        self._blocks = [*self._before[::_BLOCK], len(text)]  # the break before each, and the last

    def __len__(self) -> int:
        return len(self._before)

    def __getitem__(self, line: int) -> str:
        return self._text[self._before[line] + 1 : self._after[line]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._text.split("\n")[1:-1])

    def find(self, key: str) -> int:
        """Its place, or -1."""
        block = bisect_right(self._openers, key) - 1
        if block < 0 or "\n" in key:
            return -1
        start = self._blocks[block]
        at = self._text.find(f"\n{key}\n", start, self._blocks[block + 1] + 1)
        return block * _BLOCK + self._text.count("\n", start, at) if at >= 0 else -1

    def endings(self, prefix: str) -> dict[str, int]:
        """The rest of each line that starts so, and its place."""
        text, opening = self._text, "\n" + prefix
        block = max(bisect_left(self._openers, prefix) - 1, 0)
        start = self._blocks[block]
        at = text.find(opening, start, self._blocks[block + 1] + len(opening))
        if at < 0 or "\n" in prefix:
            return {}
        place, places = block * _BLOCK + text.count("\n", start, at), {}
        while text.startswith(opening, at):
            places[text[at + len(opening) : self._after[place]]] = place
            at, place = self._after[place], place + 1
        return places


@dataclass(frozen=True)
class Table:
    """A folder of arrays and lists of strings."""

    folder: Path

    def array(self, name: str) -> Array:
        return np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))

    def ragged(self, name: str) -> Ragged:
        return Ragged(self.array(f"{name}_offsets"), self.array(name))

    def strings(self, name: str) -> list[str]:
        return self._text(name).split("\n")[:-1]

    def sorted_lines(self, name: str) -> SortedLines:
        return SortedLines(self._text(name))

    def _text(self, name: str) -> str:
        return (self.folder / f"{name}.txt").read_text(encoding="utf-8")

    def lines(self, name: str) -> tuple[str, ...]:
        """For a long list: the garbage collector never walks a tuple of strings."""
        return tuple(self.strings(name))

    def mapping(self, name: str) -> dict[str, str]:
        """For a short list of `key<TAB>value` lines that is asked often."""
        return dict(line.split("\t") for line in self.strings(name))

    def write(self, **columns: Array | Ragged | Iterable[str]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, column in columns.items():
            if isinstance(column, Ragged):
                self.write(**{name: column.values, f"{name}_offsets": column.offsets})
            elif isinstance(column, np.ndarray):
                path = self.folder / f"{name}.npy"
                path.unlink(missing_ok=True)  # whoever has the old one mapped keeps it
                np.save(path, np.ascontiguousarray(column))
            else:
                text = "".join(f"{line}\n" for line in column)
                (self.folder / f"{name}.txt").write_text(text, encoding="utf-8", newline="\n")


def read_only(array: Array) -> Array:
    """Like a mapped table, so that a kernel that takes either is compiled once."""
    array.flags.writeable = False
    return array


def find(ordered: Sequence[str], key: str) -> int:
    """The place of `key` in a sorted list, or -1. Unlike a dict, it costs nothing to load."""
    place = bisect_left(ordered, key)
    return place if place < len(ordered) and ordered[place] == key else -1


def lookup(ordered: Sequence[str], key: str) -> str | None:
    """The value in a sorted list of `key<TAB>value` lines."""
    prefix = key + "\t"
    place = bisect_left(ordered, prefix)
    if place < len(ordered) and ordered[place].startswith(prefix):
        return ordered[place][len(prefix) :]
    return None
