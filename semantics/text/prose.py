"""Text as it is read, which knows where each of its characters was typed."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple


class Piece(NamedTuple):
    """A stretch of a text, and what it is read as."""

    start: int
    end: int
    text: str


class Prose:
    """Typed text that starts at `offset` in its document. Editing it gives an `Edited`."""

    __slots__ = ("_offset", "text")

    def __init__(self, text: str, offset: int = 0) -> None:
        self.text, self._offset = text, offset

    def start(self, place: int) -> int:
        """The offset at which the character at `place` was typed."""
        return self._offset + place

    def end(self, place: int) -> int:
        """The offset at which the text up to `place` ended, as typed."""
        return self._offset + place

    def typed(self, start: int, end: int) -> str:
        """What was typed between two offsets."""
        return self.text[start - self._offset : end - self._offset]

    def piece(self, start: int, end: int) -> Piece:
        return Piece(start, end, self.text[start:end])

    def only(self, pieces: list[Piece]) -> "Prose":
        """Without what lies between the pieces, which are as `piece` gives them."""
        is_whole = sum([len(piece.text) for piece in pieces]) == len(self.text)
        return self if is_whole else Edited(self, pieces)

    def replaced(self, pattern: re.Pattern[str], read: Callable[[re.Match[str]], str]) -> "Prose":
        """With each match of the pattern read as something else."""
        pieces, place = [], 0
        for match in pattern.finditer(self.text):
            if (text := read(match)) != match[0]:
                pieces += [self.piece(place, match.start()), Piece(*match.span(), text)]
                place = match.end()
        return Edited(self, [*pieces, self.piece(place, len(self.text))]) if pieces else self


class Edited(Prose):
    """Pieces of another text, in order. What lies between them is left out."""

    __slots__ = ("_pieces", "_places", "_source")

    def __init__(self, source: Prose, pieces: Iterable[Piece]) -> None:
        self._source, self._pieces = source, [piece for piece in pieces if piece.text]
        self._places = [0, *accumulate(len(piece.text) for piece in self._pieces)]
        self.text = "".join(piece.text for piece in self._pieces)

    def start(self, place: int) -> int:
        return self._source.start(self._in_source(place).start)

    def end(self, place: int) -> int:
        return self._source.end(self._in_source(place - 1).stop)

    def typed(self, start: int, end: int) -> str:
        return self._source.typed(start, end)

    def _in_source(self, place: int) -> range:
        """What a character comes from: one character, or all of a piece that changed in length."""
        number = bisect_right(self._places, place) - 1
        piece = self._pieces[number]
        if piece.end - piece.start != len(piece.text):
            return range(piece.start, piece.end)
        start = piece.start + place - self._places[number]
        return range(start, start + 1)
