"""The words of a batch of readings, gathered into arrays for the sense ranking."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from semantics.knowledge.lexemes import code_of
from semantics.knowledge.rules import Restriction
from semantics.parsing.parses import Parse
from semantics.runtime.tables import Array

ENTRY, ROW, IS_LOWER, CODE, TAG, RELATION, HEAD = range(7)  # the rows of `Contexts.array`

# (word, sense rank, what it costs, the rule's name); a negative cost favours the sense
Ruling = tuple[int, int, float, str]
DROPPED, CHOSEN = 20.0, -50.0  # the costs that settle the matter
DOUBTS = ("doubt", "animacy doubt")  # a demand for an animate noun is far more often met

_label_code = cache(code_of)


@dataclass
class Contexts:
    """Words are numbered through the batch."""

    entries: list[int] = field(default_factory=list)  # -1 for a word with no senses to rank
    rows: list[int] = field(default_factory=list)  # in the scorer's output
    lower: list[bool] = field(default_factory=list)
    codes: list[int] = field(default_factory=list)
    tags: list[int] = field(default_factory=list)
    relations: list[int] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)  # the root is its own head
    readings: list[int] = field(default_factory=lambda: [0])  # each reading's first word
    passages: list[int] = field(default_factory=list)  # each passage's first reading
    is_best: list[bool] = field(default_factory=list)  # by reading
    # (governor, noun, the slot's row of preferences, 0 subject / 1 object / -1, a stand-in synset)
    links: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    rolesets: list[tuple[int, int]] = field(default_factory=list)  # (word, its roleset's code)
    rulings: list[Ruling] = field(default_factory=list)
    # (verb, its ranks that have the restriction, noun, its ranks that break it, the restriction)
    bonds: list[tuple[int, list[int], int, list[int], Restriction]] = field(default_factory=list)
    # by kind: the (word, rank) that breaks a soft restriction
    doubts: dict[str, list[tuple[int, int]]] = field(default_factory=lambda: defaultdict(list))
    in_class: list[tuple[int, int]] = field(default_factory=list)  # (verb, rank) fits its roleset

    def add(self, parse: Parse, entries: list[int], first_row: int, is_best: bool) -> int:
        """Add a reading, and return the number of its first word."""
        first, root = len(self.entries), parse.heads.index(-1)
        self.entries += entries
        self.rows += range(first_row, first_row + len(entries))
        self.lower += [word.is_lower for word in parse.words]
        self.codes += [word.code for word in parse.words]
        self.tags += [_label_code(word.xpos) for word in parse.words]
        self.relations += map(_label_code, parse.relations)
        self.heads += [first + head for head in parse.heads]
        self.heads[first + root] = first + root
        self.readings.append(len(self.entries))
        self.is_best.append(is_best)
        return first

    def array(self) -> Array:
        labels = (self.codes, self.tags, self.relations)
        return np.array([self.entries, self.rows, self.lower, *labels, self.heads], np.int64)


def pairs(rows: list[tuple[int, int]]) -> Array:
    return np.array(rows, np.int64).reshape(-1, 2)
