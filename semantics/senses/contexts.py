"""The words of a batch of readings, gathered into arrays for the sense ranking."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from semantics.knowledge.lexemes import code_of
from semantics.syntax.parses import Parse
from semantics.tables import Array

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
    heads: list[int] = field(default_factory=list)  # counted within the reading
    readings: list[int] = field(default_factory=lambda: [0])  # each reading's first word
    passages: list[int] = field(default_factory=list)  # each passage's first reading
    is_best: list[bool] = field(default_factory=list)  # by reading
    # (governor, noun, the slot's row of preferences, 0 subject / 1 object / -1, a stand-in synset)
    links: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    rolesets: list[tuple[int, int]] = field(default_factory=list)  # (word, its roleset's code)
    # (word, sense rank, what it costs, the rule's name); a negative cost chooses the sense
    rulings: list[tuple[int, int, float, str]] = field(default_factory=list)
    doubts: list[tuple[int, int]] = field(default_factory=list)  # (word, rank) breaks a soft one
    in_class: list[tuple[int, int]] = field(default_factory=list)  # (verb, rank) fits its roleset

    def add(self, parse: Parse, entries: list[int], first_row: int, is_best: bool) -> int:
        """Add a reading, and return the number of its first word."""
        first = len(self.entries)
        self.entries += entries
        self.rows += range(first_row, first_row + len(entries))
        self.lower += [word.is_lower for word in parse.words]
        self.codes += [word.code for word in parse.words]
        self.tags += [_label_code(word.xpos) for word in parse.words]
        self.relations += map(_label_code, parse.relations)
        self.heads += parse.heads
        self.readings.append(len(self.entries))
        self.is_best.append(is_best)
        return first

    def global_heads(self) -> Array:
        """The root is its own head."""
        heads = np.array(self.heads)
        firsts = np.repeat(self.readings[:-1], np.diff(self.readings))
        return np.where(heads < 0, np.arange(len(heads)), heads + firsts)

    def collocations(self, heads: Array, kinds: Array) -> tuple[Array, Array]:
        """(word, code) for each feature of each word. `kinds` are the words' coarse classes."""
        codes, tags, relations = (np.array(c, np.uint64) for c in (self.codes, self.tags, self.relations))
        words, kinds = np.arange(len(codes)), kinds.astype(np.uint64)
        before, after = np.roll(codes, 1), np.roll(codes, -1)
        before[self.readings[:-1]] = after[np.array(self.readings[1:]) - 1] = 0
        marked = np.flatnonzero((relations == _label_code("case")) | (relations == _label_code("mark")))
        markers = np.zeros_like(codes)
        markers[heads[marked]] = codes[marked]
        links = relations + markers * 3
        rolesets = np.array(self.rolesets, np.int64).reshape(-1, 2)
        features = [
            (words, before),
            (words, after),
            (words, tags),
            (words, links),
            (words, codes[heads] + links * 5),
            (words, kinds[heads] + links * 5),
            (heads, links),
            (heads, codes + links * 5),
            (heads, kinds + links * 5),
            (rolesets[:, 0], rolesets[:, 1].astype(np.uint64)),
        ]
        owners = np.concatenate([owner for owner, _ in features])
        return owners, np.concatenate([code * 16 + kind for kind, (_, code) in enumerate(features)])


def keyed(codes: Array, owners: Array) -> Array:
    """A 32-bit key for a feature of an entry, or of a supersense."""
    mixed = (codes + (owners.astype(np.uint64) << np.uint64(44))) * np.uint64(0x9E3779B97F4A7C15)
    keys: Array = (mixed >> np.uint64(32)).astype(np.uint32)
    return keys
