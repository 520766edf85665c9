"""The learned part of role labelling: which usage a predicate has, and which label a phrase.

Labels are scored by a network with one hidden layer over named features of the cues. A core
label's score is its own plus that of the role under it, which rare verbs share with common ones.
"""

from array import array
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import repeat

import numpy as np
import orjson

from semantics.clauses.finder import Clause
from semantics.knowledge.fillers import Filler
from semantics.knowledge.inventory import CORE_LABELS, CORE_ROLES
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.verbs import VerbEntry
from semantics.parsing.parses import Parse
from semantics.roles.cues import Cues
from semantics.roles.network import RANK_LABELS
from semantics.runtime.tables import Array, Table, lookup
from semantics.text.tokens import CACHED_WORDS

_NOMINAL = ("NOUN", "PROPN", "PRON")
ROLE_ROWS = {role: row for row, role in enumerate(sorted(CORE_ROLES), 1)}
NAMED_LABELS = CORE_LABELS[:5]


def role_rows(usage: VerbEntry) -> list[int]:
    """The role that the usage has under each of the NAMED_LABELS; 0 for none."""
    return [ROLE_ROWS.get(usage.roles.get(label, ""), 0) for label in NAMED_LABELS]


def slot_features(cues: Cues, is_before: bool) -> list[str]:
    position = f"{cues.predicate} {cues.position} {cues.voice}"
    return [
        f"relation {cues.predicate} {cues.relation} {is_before and bool(cues.position)}",
        f"marker {cues.marker} {cues.position}",
        f"clause {position} {' '.join(sorted(cues.has))}",
        f"animate {cues.animate} {cues.place} {cues.case}",
        f"via {cues.via} {position}",
    ]


def usage_features(usage: VerbEntry) -> list[str]:
    roles = [f"has {label} {usage.roles.get(label)}" for label in NAMED_LABELS]
    return [f"roleset {usage.roleset}", *roles]


def place_features(usage: VerbEntry, place: str, voice: str) -> list[str]:
    framed = usage.verb_class.frames.get(place, ())
    labels = [label for label, role in usage.roles.items() if role in framed]
    wide = place.removeprefix("sole ")
    return [
        f"roleset {usage.roleset} {wide}",
        f"roleset {usage.roleset} {place} {voice}",
        f"class {usage.verb_class.name} {place}",
        f"frames {' '.join(labels)} {bool(usage.verb_class.name)}",
    ]


def filler_features(word: Lexeme, filler: Filler, marker: str, hide_meaning: bool) -> list[str]:
    hidden = hide_meaning and word.pos in _NOMINAL
    supersense = "" if hidden else filler.supersense
    return [
        f"word {'' if hidden else word.key}",
        f"tag {word.xpos} {word.word[-2:] if word.pos == 'ADV' else ''}",
        f"supersense {supersense}",
        f"marked {marker} {supersense or word.pos}",
    ]


def usage_cues(parse: Parse, clause: Clause, cues: list[Cues], fillers: list[Filler]) -> list[str]:
    """What tells one roleset of a predicate from another."""
    found = ["", clause.voice, parse.words[clause.predicate].xpos]
    for slot, own, filler in zip(clause.slots, cues, fillers, strict=True):
        place = own.place
        found += (
            place,
            f"{place}={parse.words[slot.head].key}",
            f"{place}:{filler.supersense or own.marker}",
        )
    return found


class LabelScorer:
    def __init__(self, table: Table, without: Collection[str]) -> None:
        self._rows = {name: row for row, name in enumerate(table.strings("features"), 1)}
        self._vectors = table.array("vectors")  # row 0: a feature never seen
        self._output = np.ascontiguousarray(table.array("output").T)
        self._role_output = table.array("role_output")
        self._roles = lru_cache(CACHED_WORDS)(lambda usage: array("i", role_rows(usage)).tobytes())
        self._choices = table.lines("usage_weights")
        self._hide_meaning = "animacy" in without
        self._usage_weights = lru_cache(CACHED_WORDS)(self._read_usage_weights)
        self._slot, self._usage = self._numbered(slot_features), self._numbered(usage_features)
        self._place, self._filler = self._numbered(place_features), self._numbered(filler_features)

    def _numbered(self, features: Callable[..., list[str]]) -> Callable[..., bytes]:
        """The function's features as their rows, packed so that joining them makes an array."""
        row_of = self._rows.get

        @lru_cache(CACHED_WORDS)
        def rows(*arguments: object) -> bytes:
            return array("i", map(row_of, features(*arguments), repeat(0))).tobytes()

        return rows

    def features(
        self,
        parse: Parse,
        clause: Clause,
        cues: list[Cues],
        fillers: list[Filler],
        usage: VerbEntry,
    ) -> list[bytes]:
        """For each slot in turn, the rows of its features and then of the usage's roles."""
        found: list[bytes] = []
        of_usage, roles = self._usage(usage), self._roles(usage)
        for slot, own, filler in zip(clause.slots, cues, fillers, strict=True):
            found += (
                self._slot(own, slot.head < clause.predicate),
                of_usage,
                self._place(usage, own.place, own.voice),
                self._filler(parse.words[slot.head], filler, own.marker, self._hide_meaning),
                roles,
            )
        return found

    def rank(self, features: list[bytes], weights: Array) -> tuple[Array, Array]:
        """Given the rules' weights, (phrase, label) probabilities and the likeliest labels."""
        rows = np.frombuffer(b"".join(features), np.intc).reshape(len(weights), -1)
        layers = (self._vectors, self._output, self._role_output)
        found: tuple[Array, Array] = RANK_LABELS(rows, len(NAMED_LABELS), weights, *layers)
        return found

    def _read_usage_weights(self, key: str) -> dict[str, tuple[int, ...]]:
        """As tuples, which the garbage collector soon stops visiting."""
        rows = orjson.loads(lookup(self._choices, key) or "{}")
        return dict(zip(rows, map(tuple, rows.values()), strict=True))

    def choose_usage(self, key: str, cues: list[str]) -> int:
        """The likeliest of the usages of `lemma pos`, by its place among them."""
        weights = self._usage_weights(key)
        totals = list(map(sum, zip(*filter(None, map(weights.get, cues)), strict=True)))
        return totals.index(max(totals)) if totals else 0
