"""The CKY chart: the cost of the best tree for every symbol over every span."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array

UNIT = 10_000  # a cost is minus a log probability, in whole multiples of 1 / UNIT
NONE = 500_000_000  # no tree; three of them still fit in 32 bits
_RULES_A_WORD = 100  # with so many rules, a word here is about as much work as in the main chart

Item = tuple[int, int, int]  # start, end, symbol


class Edge(NamedTuple):
    """One way to make an item."""

    excess: int  # its cost above the best way's
    children: tuple[Item, ...]  # none for a word
    head: int


def _fill(chart: Array, words: Array, binary: Array, offsets: Array, unary: Array) -> None:
    """Rules are rows of parent, left, right and cost; `offsets` finds them by left child."""
    length, symbols = words.shape
    present = np.empty((length, length + 1, symbols), np.int32)  # the left children in each cell
    sizes = np.zeros((length, length + 1), np.int32)
    for width in range(1, length + 1):
        for start in range(length - width + 1):
            end = start + width
            cell = chart[start, end]
            if width == 1:
                cell[:] = words[start]
            else:
                cell[:] = NONE
            for middle in range(start + 1, end):
                lefts, rights = chart[start, middle], chart[middle, end]
                for left in present[start, middle, : sizes[start, middle]]:
                    inside = lefts[left]
                    for rule in range(offsets[left], offsets[left + 1]):
                        right = rights[binary[rule, 2]]
                        if right < NONE:
                            parent = binary[rule, 0]
                            cell[parent] = min(cell[parent], inside + right + binary[rule, 3])
            changed = True
            while changed:
                changed = False
                for rule in range(len(unary)):
                    cost = cell[unary[rule, 1]] + unary[rule, 3]
                    if cost < cell[unary[rule, 0]]:
                        cell[unary[rule, 0]] = cost
                        changed = True
            for symbol in range(symbols):
                if cell[symbol] < NONE and offsets[symbol] < offsets[symbol + 1]:
                    present[start, end, sizes[start, end]] = symbol
                    sizes[start, end] += 1


_FILL = Kernel(_fill)


def _cost(log_probability: float) -> int:
    """At least 1, so that a cycle of unary rules never ties with the tree inside it."""
    return max(round(-UNIT * log_probability), 1)


class BinaryGrammar:
    """A grammar's rules as arrays of costs, indexed for the chart."""

    def __init__(self, rules: Sequence[Sequence[Any]]) -> None:
        """A rule is a parent, its left and right child ("" if none), its head, and a count."""
        self.symbols = sorted({symbol for *symbols, _, _ in rules for symbol in symbols} - {""})
        self.numbers = {symbol: number for number, symbol in enumerate(self.symbols)} | {"": -1}
        totals = Counter[str]()
        for parent, *_, count in rules:
            totals[parent] += count
        self.probabilities = [count / totals[parent] for parent, *_, count in rules]
        table = np.array(
            [
                [*(self.numbers[symbol] for symbol in symbols), _cost(math.log(share)), head]
                for (*symbols, head, _), share in zip(rules, self.probabilities, strict=True)
            ],
            np.int32,
        )
        self.unary, binary = table[table[:, 2] < 0], table[table[:, 2] >= 0]
        self.binary, self.offsets = self._sorted(binary, 1)
        self.unary_by_parent, self.binary_by_parent = (
            np.split(rows, offsets[1:-1])
            for rows, offsets in (self._sorted(self.unary, 0), self._sorted(binary, 0))
        )

    def _sorted(self, rules: Array, column: int) -> tuple[Array, Array]:
        rules = rules[np.argsort(rules[:, column], kind="stable")]
        return rules, np.searchsorted(rules[:, column], np.arange(len(self.symbols) + 1))


class Chart:
    """The filled chart of one sentence."""

    def __init__(self, grammar: BinaryGrammar, tags: Sequence[Mapping[str, float]]) -> None:
        """`tags` has each word's log probability under each symbol that can be its tag."""
        self._grammar, self.length = grammar, len(tags)
        self._words = np.full((len(tags), len(grammar.symbols)), NONE, np.int32)
        for row, scores in zip(self._words, tags, strict=True):
            row[[grammar.numbers[symbol] for symbol in scores]] = list(map(_cost, scores.values()))
        self.costs = np.empty((len(tags), len(tags) + 1, len(grammar.symbols)), np.int32)
        _FILL.expect(len(tags) ** 2 * len(grammar.binary) // _RULES_A_WORD)
        _FILL(self.costs, self._words, grammar.binary, grammar.offsets, grammar.unary)

    def edges(self, item: Item, slack: int = 0) -> Iterator[Edge]:
        """The ways to make an item that cost at most `slack` more than the best."""
        start, end, symbol = item
        costs, grammar = self.costs, self._grammar
        cell = costs[start, end]
        best = int(cell[symbol])
        if end == start + 1 and (excess := int(self._words[start, symbol]) - best) <= slack:
            yield Edge(excess, (), 0)
        if len(rules := grammar.unary_by_parent[symbol]):
            over = cell[rules[:, 1]] + (rules[:, 3] - best)
            for rule in (over <= slack).nonzero()[0].tolist():
                yield Edge(int(over[rule]), ((start, end, int(rules[rule, 1])),), 0)
        if end > start + 1 and len(rules := grammar.binary_by_parent[symbol]):
            over = costs[start, start + 1 : end].take(rules[:, 1], 1) + (rules[:, 3] - best)
            over += costs[start + 1 : end, end][:, rules[:, 2]]
            splits, places = (over <= slack).nonzero()
            joins = zip(
                splits.tolist(), rules[places].tolist(), over[splits, places].tolist(), strict=True
            )
            for split, (_, left, right, _, head), excess in joins:
                middle = start + 1 + split
                yield Edge(excess, ((start, middle, left), (middle, end, right)), head)

    def pieces(self, symbols: Iterable[int]) -> list[Item]:
        """The fewest items of these symbols that cover the words; the cheapest among equals."""
        columns = np.fromiter(symbols, int)
        best: list[tuple[int, int, list[Item]]] = [(0, 0, [])]
        for end in range(1, self.length + 1):
            costs = self.costs[:end, end][:, columns]
            ways = zip(best, costs.min(1).tolist(), columns[costs.argmin(1)].tolist(), strict=True)
            best.append(
                min(
                    (count + 1, total + cost, [*items, (start, end, symbol)])
                    for start, ((count, total, items), cost, symbol) in enumerate(ways)
                    if cost < NONE
                )
            )
        return best[-1][2]
