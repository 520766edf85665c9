"""Named features as numbers, so that kernels can combine them and look their weights up."""

from semantics.knowledge.lexemes import code_of
from semantics.runtime.tables import Array

_BITS = 0x7FFFFFFF


def feature(name: str) -> int:
    return code_of(name) & _BITS


def paired(first: int, second: int) -> int:
    """The feature that holds where both do. Either may also be any small number."""
    return ((int(first) + 2) * 0x3D4D51CB + int(second) * 0x2545F491 >> 8) & _BITS


def row_of(known: Array, code: int) -> int:
    """A feature's place in the sorted array, counted from 1; 0 if it was never seen."""
    low, high = 0, len(known)
    while low < high:
        middle = (low + high) // 2
        if known[middle] < code:
            low = middle + 1
        else:
            high = middle
    return low + 1 if low < len(known) and known[low] == code else 0
