"""Intervals and significance, with the sentence as the unit. The seed is fixed.

A table has a row for each sentence, a column for each figure, and a part and a whole in each cell.
"""

from collections.abc import Iterator

import numpy as np

from semantics.runtime.tables import Array

ROUNDS = 2000
_CELLS = 2_000_000  # random numbers drawn at once


def ratios(sums: Array) -> Array:
    """NaN where the whole is 0."""
    with np.errstate(invalid="ignore", divide="ignore"):
        ratios: Array = sums[..., 0] / sums[..., 1]
    return ratios


def _shapes(sentences: int) -> Iterator[tuple[int, int]]:
    step = max(_CELLS // sentences, 1)
    return ((min(step, ROUNDS - done), sentences) for done in range(0, ROUNDS, step))


def resampled(table: Array) -> Array:
    """The figures in each bootstrap round. Tables of one length get the same draws."""
    random, rounds = np.random.default_rng(0), []
    for rows, size in _shapes(len(table)):
        draws = random.integers(size, size=(rows, size)) + size * np.arange(rows)[:, None]
        weights = np.bincount(draws.ravel(), minlength=rows * size).reshape(rows, size)
        rounds.append(ratios(np.tensordot(weights, table, 1)))
    return np.concatenate(rounds)


def intervals(rounds: Array) -> list[tuple[float, float]]:
    """The middle 95% of each column."""
    known = (column[~np.isnan(column)] for column in rounds.T)
    bounds = (np.percentile(c, [2.5, 97.5]) if len(c) else (np.nan, np.nan) for c in known)
    return [(float(low), float(high)) for low, high in bounds]


def p_values(first: Array, second: Array) -> Array:
    """Approximate randomisation: how often swapping results at random gives as wide a gap."""
    random, one, other = np.random.default_rng(0), first.sum(0), second.sum(0)
    observed = abs(ratios(one) - ratios(other))
    as_wide = np.zeros(len(observed))
    for shape in _shapes(len(first)):
        moved = np.tensordot(random.integers(2, size=shape), second - first, 1)
        as_wide += (~(abs(ratios(one + moved) - ratios(other - moved)) < observed - 1e-9)).sum(0)
    return (as_wide + 1) / (ROUNDS + 1)
