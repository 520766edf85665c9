"""Settle each clause's roles, passing over those that break a restriction."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from semantics.knowledge.fillers import Filler
from semantics.knowledge.inventory import CORE_LABELS
from semantics.knowledge.rules import HARD, Restriction, RoleRule
from semantics.roles.labeller import Candidates
from semantics.roles.proposals import NO_ROLE, Option
from semantics.senses.restrictions import Restrictions

COMPARABLE = math.exp(-HARD)  # a clean role must be this likely, against a violating one, to win
_NEGLIGIBLE = 1e-12  # the probability of a label that no rule proposed
_SURELY_NONE = 0.8  # a marked phrase is left out of its frame only if "none" is this likely
_CORE = len(CORE_LABELS)


class Choice(NamedTuple):
    slot: int
    label: int
    role: str
    rule: RoleRule
    probability: float
    restrictions: tuple[Restriction, ...]
    broken: Restriction | None

    @property
    def is_ruled_out(self) -> bool:
        return self.broken is not None and self.broken.is_hard


@dataclass(slots=True, eq=False)
class Checked:
    """A clause with its roles settled."""

    candidates: Candidates
    restricted: list[tuple[int, Filler]]  # for each slot: the noun that restrictions apply to
    choices: list[Choice]
    rejected: list[Choice]
    cost: float  # of the restrictions that the choices break


class Checker:
    def __init__(self, restrictions: Restrictions | None) -> None:
        self._restrictions = restrictions

    def __call__(self, found: Candidates, restricted: list[tuple[int, Filler]]) -> Checked:
        """The surest phrase chooses first, and each core label goes to one phrase."""
        checked = Checked(found, restricted, [], [], 0.0)
        slots, taken = found.clause.slots, set[int]()
        odds, label_of = found.probabilities, {}
        for _, slot in sorted([(-odds[n, own[0]], n) for n, own in enumerate(found.labels)]):
            if slots[slot].follows < 0:
                labels = found.labels[slot]
                if not taken.isdisjoint(labels):
                    labels = [label for label in labels if label not in taken]
                if choice := self._choose(checked, slot, labels):
                    label_of[slots[slot].head] = choice.label
                    if choice.label < _CORE:
                        taken.add(choice.label)
        for slot, conjunct in enumerate(slots):
            if conjunct.follows in label_of:
                own = conjunct.marker and found.labels[slot][0] >= _CORE
                self._choose(
                    checked, slot, found.labels[slot] if own else [label_of[conjunct.follows]]
                )
        checked.choices.sort()
        return checked

    def _choose(self, checked: Checked, slot: int, labels: list[int]) -> Choice | None:
        found = checked.candidates
        proposals, chosen = found.proposals[slot], None
        violating: list[Choice] = []
        for label in labels:
            probability = found.probabilities[slot, label]
            if probability < (violating[0].probability * COMPARABLE if violating else _NEGLIGIBLE):
                break
            if label == NO_ROLE and not violating and not self._needs_role(found, slot):
                break
            for option in proposals.options:
                if option.label == label:
                    choice = self._judge(checked, slot, option)
                    if not choice.is_ruled_out:
                        chosen = choice
                        break
                    violating.append(choice)
            if chosen:
                break
        if violating and not chosen and found.clause.slots[slot].position == "oblique":
            adjuncts = (own for own in proposals.pressed if own.label >= _CORE)
            judged = (self._judge(checked, slot, own) for own in adjuncts)
            chosen = next((choice for choice in judged if not choice.broken), None)
        if chosen:
            checked.cost += HARD * bool(violating)  # it is only a second choice
            for option in proposals.pressed:
                if option.rule.weight > 0 and option != (chosen.label, chosen.role, chosen.rule):
                    choice = self._judge(checked, slot, option)
                    violating += [choice] * choice.is_ruled_out
            if violating:
                checked.rejected += {choice.role: choice for choice in reversed(violating)}.values()
        elif violating:
            chosen = violating[0]
        if chosen:
            checked.choices.append(chosen)
            checked.cost += chosen.broken.cost if chosen.broken else 0.0
        return chosen

    def _needs_role(self, found: Candidates, slot: int) -> bool:
        """What the parse attaches to a verb by a case marker is part of its frame."""
        own = found.clause.slots[slot]
        is_marked = own.position == "oblique" and bool(own.marker) and not own.via
        is_possible = found.probabilities[slot, NO_ROLE] < _SURELY_NONE
        return is_marked and is_possible and found.clause.kind == "verb"

    def _place(self, found: Candidates, slot: int, role: str) -> str:
        return found.cues[slot].place

    def _judge(self, checked: Checked, slot: int, option: Option) -> Choice:
        label, role, rule = option
        found, filler = checked.candidates, checked.restricted[slot][1]
        restrictions: tuple[Restriction, ...] = ()
        broken = None
        if filler.senses and self._restrictions and found.clause.kind == "verb":
            place = self._place(found, slot, role)
            restrictions = self._restrictions.of_role(found.clause.lemma, found.usage, role, place)
            # An implied argument is a guess, and too weak a ground for a soft restriction.
            is_stated = found.clause.slots[slot].via in ("", "relative", "control")
            for restriction in restrictions:
                if (
                    is_stated or restriction.source in ("user", "written")
                ) and self._restrictions.is_broken(restriction, found.clause.lemma, place, filler):
                    broken = restriction
                    break
        probability = found.probabilities[slot, label]
        return Choice(slot, label, role, rule, probability, restrictions, broken)
