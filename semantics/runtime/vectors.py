"""The few vector operations that the kernels need, in 64-bit floats and in a fixed order."""

import math

from semantics.runtime.tables import Array


def dot(left: Array, right: Array) -> float:
    total = 0.0
    for place in range(len(left)):
        total += float(left[place]) * float(right[place])
    return total


def add(target: Array, source: Array, weight: float) -> None:
    for place in range(len(target)):
        target[place] += weight * float(source[place])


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


OPERATIONS = (dot, add, scale, softmax)
