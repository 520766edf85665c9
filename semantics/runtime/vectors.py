"""The few vector operations that the kernels need, in 64-bit floats and in a fixed order.

The interpreter runs some as one NumPy call. Numba compiles a loop that gives the same result.
"""

import math

import numpy as np

from semantics.runtime.kernels import compiled_as
from semantics.runtime.tables import Array


def dot(left: Array, right: Array) -> float:
    total = 0.0
    for place in range(len(left)):
        total += float(left[place]) * float(right[place])
    return total


def _whole_dot(left: Array, right: Array) -> int:
    total = np.int32(0)
    for place in range(len(left)):
        total = np.int32(total + left[place] * right[place])
    return int(total)


@compiled_as(_whole_dot)
def whole_dot(left: Array, right: Array) -> int:
    """Of two vectors of integers. It must fit in 32 bits."""
    return int(left.astype(np.int64) @ right)


def _add(target: Array, source: Array, weight: float) -> None:
    for place in range(len(target)):
        target[place] += weight * np.float64(source[place])


@compiled_as(_add)
def add(target: Array, source: Array, weight: float) -> None:
    target += weight * source[: len(target)].astype(np.float64)


def _add_product(target: Array, left: Array, right: Array, weight: float) -> None:
    for place in range(len(target)):
        target[place] += weight * np.float64(left[place]) * np.float64(right[place])


@compiled_as(_add_product)
def add_product(target: Array, left: Array, right: Array, weight: float) -> None:
    target += weight * left.astype(np.float64) * right


def scale(target: Array, weight: float) -> None:
    for place in range(len(target)):
        target[place] *= weight


def softmax(scores: Array) -> None:
    total, highest = 0.0, -math.inf
    for place in range(len(scores)):
        highest = max(highest, scores[place])
    for place in range(len(scores)):
        scores[place] = math.exp(scores[place] - highest)
        total += scores[place]
    for place in range(len(scores)):
        scores[place] /= total


def place_among(hashes: Array, key: int, bits: int) -> int:
    """Where the key belongs among sorted hashes of so many bits: the first that is not less."""
    place, last = 0, len(hashes) - 1
    if last < 0:
        return 0
    for _ in range(3):  # hashes are evenly spread, so their difference foretells the distance
        place = min(max(place + ((key - int(hashes[place])) * len(hashes) >> bits), 0), last)
    while place > 0 and hashes[place] >= key:
        place -= 1
    while place <= last and hashes[place] < key:
        place += 1
    return place
