"""Named features as numbers, so that kernels can combine them and look their weights up."""

from semantics.knowledge.lexemes import code_of
from semantics.runtime.tables import Array
from semantics.runtime.vectors import place_among

_BITS = 31
_MASK = (1 << _BITS) - 1


def feature(name: str) -> int:
    return code_of(name) & _MASK


def paired(first: int, second: int) -> int:
    """The feature that holds where both do. Either may also be any small number."""
    return ((int(first) + 2) * 0x3D4D51CB + int(second) * 0x2545F491 >> 8) & _MASK


def row_of(known: Array, code: int) -> int:
    """A feature's place in the sorted array, counted from 1; 0 if it was never seen."""
    place = place_among(known, code, _BITS)
    return place + 1 if place < len(known) and known[place] == code else 0
