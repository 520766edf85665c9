"""Role rules compiled: sets of rules as bits, and what each rule votes for as a record."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from semantics.knowledge.inventory import ROLE_NAMES, ROLE_NUMBERS, label_bits, role_bits
from semantics.knowledge.rules import ANY_CORE, FROM_FRAMES, Kind, RoleRule
from semantics.roles.cues import Cues
from semantics.runtime.tables import Array, read_only

# What a rule may name in place of a role. They are numbered on from the roles.
STAND_INS = (ANY_CORE, FROM_FRAMES, "subject", "object")
EVERY_LABEL, LISTED_LABELS, SUBJECT_LABEL, OBJECT_LABEL = range(
    len(ROLE_NAMES), len(ROLE_NAMES) + len(STAND_INS)
)
_NUMBERS = ROLE_NUMBERS | {name: EVERY_LABEL + number for number, name in enumerate(STAND_INS)}
_ONE_VALUED = (
    *("predicate", "position", "voice", "marker", "case", "animate", "pos", "via", "word"),
    *("valency", "agrees", "verb_form"),
)
_values_of = attrgetter(*_ONE_VALUED)
EITHER = -1  # of a rule that does not ask about a flag

RULE = np.dtype(
    [
        ("weight", np.float64),
        ("is_users", np.bool_),
        ("first_role", np.int32),  # in `RuleArrays.roles`
        ("end_role", np.int32),
        ("labels", np.int64),  # as `label_bits`
        *((name, np.int64) for name in ("instead_of", "never")),  # as `role_bits`, like the next
        *((name, np.int64) for name in ("verb_has", "filled", "unfilled")),
        ("alternation", np.int8),
    ]
)


class RuleArrays(NamedTuple):
    """The rules' votes, and those of their conditions that depend on the verb's entry."""

    rules: Array
    roles: Array
    classes: Array  # (rule, VerbNet class): whether it may hold. The last column is for no class


class RuleTable:
    """Finds the rules that hold of a phrase or a verb, as bytes with a bit for each rule."""

    def __init__(self, rules: Sequence[RoleRule], class_names: Sequence[str]) -> None:
        self.rules, self.width = rules, len(rules) // 8 + 1
        self.asks_what_is_filled = any({"filled", "unfilled"} & set(rule.when) for rule in rules)
        self.arrays = _arrays(rules, class_names)
        self._all = (1 << len(rules)) - 1
        self._asking: dict[str, int] = defaultdict(int)  # by cue
        self._naming: dict[str, dict[object, int]] = defaultdict(lambda: defaultdict(int))
        for number, rule in enumerate(rules):
            kinds = {"is_a": {_key(rule.is_a)}} if rule.is_a else {}
            for cue, values in (rule.when | kinds).items():
                self._asking[cue] |= 1 << number
                for value in values:
                    self._naming[cue][value] |= 1 << number
        self._one_valued = [(self._allowing(cue, ()), self._naming[cue]) for cue in _ONE_VALUED]
        self._of_relation = cache(self._by_relation)
        self._of_has, self._of_kinds = cache(self._by_positions), cache(self._by_kinds)

    def of_verb(self, lemma: str) -> bytes:
        return self._allowing("verb", (lemma,)).to_bytes(self.width, "little")

    def of_phrase(self, cues: Cues) -> bytes:
        holding = (
            self._of_relation(cues.relation) & self._of_has(cues.has) & self._of_kinds(cues.kinds)
        )
        for (free, naming), value in zip(self._one_valued, _values_of(cues), strict=True):
            holding &= free | naming.get(value, 0)
        return holding.to_bytes(self.width, "little")

    def without(self, rows: Array, rule: RoleRule) -> Array:
        """Rows of bits, with the rule's cleared."""
        others = self._all & ~(1 << self.rules.index(rule))
        cleared = rows & np.frombuffer(others.to_bytes(self.width, "little"), np.uint8)
        return read_only(cleared)

    def _by_relation(self, relation: str) -> int:
        return self._allowing("relation", (relation, relation.partition(":")[0]))

    def _by_positions(self, positions: frozenset[str]) -> int:
        holding = self._allowing("has", positions)
        for position in positions:
            holding &= ~self._naming["lacks"].get(position, 0)
        return holding

    def _by_kinds(self, kinds: frozenset[Kind]) -> int:
        return self._allowing("is_a", map(_key, kinds))

    def _allowing(self, cue: str, values: Iterable[object]) -> int:
        """The rules that do not ask about the cue, and those that name one of the values."""
        allowing = self._all & ~self._asking[cue]
        for value in values:
            allowing |= self._naming[cue].get(value, 0)
        return allowing


def _key(kind: Kind) -> tuple[str, float]:
    """By value, since the cues may have been read in another process."""
    return kind.name, kind.share


def _arrays(rules: Sequence[RoleRule], class_names: Sequence[str]) -> RuleArrays:
    records = []
    roles: list[int] = []
    classes = np.ones((len(rules), len(class_names) + 1), bool)
    for number, rule in enumerate(rules):
        (alternation,) = rule.when.get("alternation", [EITHER])
        role_cues = (rule.when.get(cue, ()) for cue in ("verb_has", "filled", "unfilled"))
        records.append(
            (
                rule.weight,
                rule.is_users,
                len(roles),
                len(roles) + len(rule.roles),
                label_bits(rule.labels),
                role_bits(rule.instead_of),
                role_bits(rule.never),
                *(role_bits(map(str, named)) for named in role_cues),
                alternation,
            )
        )
        roles += [_NUMBERS[role] for role in rule.roles]
        if named := rule.when.get("verb_class"):
            above = tuple(f"{name}-" for name in named)  # a subclass's name extends its class's
            classes[number] = [f"{name}-".startswith(above) for name in (*class_names, "")]
    return RuleArrays(np.array(records, RULE), np.array(roles, np.int64), classes)
