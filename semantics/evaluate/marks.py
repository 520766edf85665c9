"""Every figure is a ratio of two sums over sentences, so any of them can be resampled."""

from collections import Counter
from collections.abc import Collection, Hashable
from typing import NamedTuple

Ratio = tuple[float, float]
Figures = dict[str, Ratio]


class Marks(NamedTuple):
    """One sentence's share of each figure."""

    genre: str
    text: str
    figures: Figures
    bets: tuple[tuple[float, bool], ...] = ()  # each answer's probability, and whether it is right


def percent(part: float, whole: float = 1) -> Ratio:
    return 100 * part, whole


def matches(gold: Collection[Hashable], said: Collection[Hashable]) -> int:
    return (Counter(gold) & Counter(said)).total()


def f1(gold: Collection[Hashable], said: Collection[Hashable]) -> Ratio:
    return percent(2 * matches(gold, said), len(gold) + len(said))


def f1_in_full(name: str, gold: Collection[Hashable], said: Collection[Hashable]) -> Figures:
    right = matches(gold, said)
    return {
        name: f1(gold, said),
        f"{name} precision": percent(right, len(said)),
        f"{name} recall": percent(right, len(gold)),
    }
