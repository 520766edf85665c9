"""The roles that the rules propose for a phrase, given its cues and the verb's frames."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semantics.knowledge.inventory import ADJUNCT_LABELS, LABELS, NO_LABEL
from semantics.knowledge.rules import ANY_CORE, FROM_FRAMES, RoleRule
from semantics.knowledge.verbs import VerbEntry
from semantics.roles.cues import Cues
from semantics.runtime.tables import Array

EXCLUDED = -60.0  # the weight of a label that no rule proposes
NO_ROLE = LABELS.index(NO_LABEL)

_LABEL_IDS = {label: number for number, label in enumerate(LABELS)}
_OF_VERB = frozenset(["verb", "verb_class", "verb_has", "filled", "unfilled"])
USUAL_LABEL = {
    "agent": "ARG0",
    "causer": "ARG0",
    "experiencer": "ARG0",
    "patient": "ARG1",
    "theme": "ARG1",
}
_UNPROPOSED = array("f", [0.0 if label == NO_LABEL else EXCLUDED for label in LABELS])
_CACHED = 6000

Core = tuple[tuple[str, str], ...]  # a usage's labels, each with its role


class Option(NamedTuple):
    label: int
    role: str
    rule: RoleRule


_option = lru_cache(_CACHED)(Option)  # thousands of proposals share a few hundred


class Proposals(NamedTuple):
    weights: bytes  # a 32-bit float for each label
    options: tuple[Option, ...]  # those of one label are tried in this order
    pressed: tuple[Option, ...]  # the first option of each label that a rule adds weight to

    def role(self, label: int) -> str:
        return next((option.role for option in self.options if option.label == label), "")


def weights_of(proposals: Iterable[Proposals]) -> Array:
    """(phrase, label)."""
    packed = bytearray().join([own.weights for own in proposals])
    return np.frombuffer(packed, np.float32).reshape(-1, len(LABELS))


class Proposer:
    def __init__(self, rules: list[RoleRule]) -> None:
        self._rules = sorted(
            rules, key=lambda rule: (not rule.is_users, -rule.weight * rule.is_users)
        )
        self._of_verb = {rule for rule in rules if not _OF_VERB.isdisjoint(rule.when)}
        self.named_words = frozenset(str(w) for rule in rules for w in rule.when.get("word", ()))
        self.asks_what_is_filled = any({"filled", "unfilled"} & set(rule.when) for rule in rules)
        self._placed = lru_cache(_CACHED)(self._place)
        self._matching = lru_cache(_CACHED)(self._match)
        self._proposals = lru_cache(_CACHED)(self._propose)
        self._options = lru_cache(_CACHED)(_options_of)

    def __call__(
        self, cues: Cues, lemma: str, usage: VerbEntry, filled: frozenset[str] = frozenset()
    ) -> Proposals:
        rules, place, asks_of_verb = self._matching(cues)
        if asks_of_verb:
            rules = tuple(
                [r for r in rules if r not in self._of_verb or _fits(r, lemma, usage, filled)]
            )
        return self._proposals(rules, usage.signature, usage.verb_class.frames.get(place, ()))

    def _place(self, position: str, marker: str) -> list[RoleRule]:
        """A first sieve, by the two cues that most rules name."""
        return [
            rule
            for rule in self._rules
            if position in rule.when.get("position", (position,))
            and marker in rule.when.get("marker", (marker,))
        ]

    def _match(self, cues: Cues) -> tuple[tuple[RoleRule, ...], str, bool]:
        rules = tuple([r for r in self._placed(cues.position, cues.marker) if _holds(r, cues)])
        return rules, cues.frame_place, not self._of_verb.isdisjoint(rules)

    def _propose(
        self, rules: tuple[RoleRule, ...], core: Core, framed: tuple[str, ...]
    ) -> Proposals:
        options: list[Option] = []
        for rule in rules:
            options += self._options(rule, core, framed if FROM_FRAMES in rule.roles else ())
        if barred := frozenset().union(*[rule.never for rule in rules]):
            options = [own for own in options if own.role not in barred or own.rule.is_users]
        weights = array("f", _UNPROPOSED)
        for label, _, rule in options:
            if rule.weight > weights[label]:
                weights[label] = rule.weight
        pressed = {own.label: own for own in reversed(options) if weights[own.label] > 0}
        return Proposals(weights.tobytes(), tuple(options), tuple(sorted(pressed.values())))


def _options_of(rule: RoleRule, core: Core, framed: tuple[str, ...]) -> tuple[Option, ...]:
    """The rule's roles, under each label that the verb or the adjuncts have for them."""
    labels, stand_ins = {role: label for label, role in reversed(core)}, stand_ins_of(core, framed)
    pairs = [
        (label, role)
        for named in rule.roles
        for role in stand_ins.get(named, (named,))
        for label in ((labels[role],) if role in labels else ())
        + (ADJUNCT_LABELS.get(role, ()) if role == named else ())
    ]
    unlabelled = tuple([role for role in framed if role not in labels])
    first = (unlabelled if rule.roles[0] == FROM_FRAMES else rule.roles)[:1]
    more = [label for label in rule.labels if _exists(label, core)]
    more += [
        label for label, role in core if role in rule.instead_of and rule.roles[0] not in labels
    ]
    pairs += [(label, role) for label in more for role in first]
    if rule.is_users and not pairs and rule.roles[0] not in stand_ins:
        pairs = [(USUAL_LABEL.get(rule.roles[0], "ARG2"), rule.roles[0])]
    return tuple([_option(_LABEL_IDS[label], role, rule) for label, role in pairs])


def stand_ins_of(core: Core, framed: tuple[str, ...]) -> dict[str, list[str]]:
    """What a rule may name in place of a role, and the verb's roles that each stands for."""
    own = [role for _, role in core]
    return {
        ANY_CORE: own,
        FROM_FRAMES: [role for role in framed if role in own],
        "subject": own[:1],
        "object": [role for label, role in core if label != "ARG0"][:1],
    }


def _exists(label: str, core: Core) -> bool:
    return label.startswith("ARGM") or any(label == own for own, _ in core)


def _holds(rule: RoleRule, cues: Cues) -> bool:
    for cue, allowed in rule.when.items():
        if cue == "has":
            holds = not allowed.isdisjoint(cues.has)
        elif cue == "lacks":
            holds = allowed.isdisjoint(cues.has)
        elif cue == "relation":
            holds = cues.relation in allowed or cues.relation.partition(":")[0] in allowed
        else:
            holds = cue in _OF_VERB or getattr(cues, cue) in allowed
        if not holds:
            return False
    return rule.is_a is None or rule.is_a in cues.kinds


def _fits(rule: RoleRule, lemma: str, usage: VerbEntry, filled: frozenset[str]) -> bool:
    when = rule.when
    return (
        ("verb" not in when or lemma in when["verb"])
        and (
            "verb_class" not in when or not when["verb_class"].isdisjoint(usage.verb_class.lineage)
        )
        and ("verb_has" not in when or not when["verb_has"].isdisjoint(usage.roles.values()))
        and when.get("filled", frozenset()) <= filled
        and when.get("unfilled", frozenset()).isdisjoint(filled)
    )
