"""Pick each clause's entry and roles: the highest total, with no core label given twice."""

import math
from typing import Any

import numpy as np

from semantics.roles.encoding import Batch
from semantics.roles.votes import CORE, Poll
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array

_SETS = 1 << CORE  # of core labels
_NEGLIGIBLE = 40.0  # an option so far behind the best adds nothing to a sum of odds

PICK = np.dtype(  # for a phrase
    [
        *((name, np.int64) for name in ("pair", "option", "label", "role", "rule")),
        ("probability", np.float64),  # of its role, given the other phrases' labels
    ]
)


def score_of(option: Any) -> Any:
    """Of a record, or of an array of them."""
    return option["rules"] + option["verb"] + option["network"] - option["cost"]


def _best_labels(pairs: Array, phrases: Array, options: Array, picked: Array) -> float:
    """The highest total of one candidate's phrases. `picked` gets each one's option.

    For each set of core labels, it keeps the best total of the phrases so far that uses just those.
    """
    totals = np.full(_SETS, -np.inf)
    totals[0] = 0.0
    steps = np.empty((len(pairs), _SETS), np.int32)
    for slot in range(len(pairs)):
        if phrases[slot]["follows"] < 0:
            _extend(totals, steps[slot], pairs[slot], options)
    taken = 0
    for labels in range(_SETS):
        taken = labels if totals[labels] >= totals[taken] else taken
    total = float(totals[taken])
    for slot in range(len(pairs) - 1, -1, -1):
        if phrases[slot]["follows"] < 0:
            picked[slot] = steps[slot, taken]
            taken &= ~(1 << int(options[picked[slot]]["label"]))
    return total


def _extend(totals: Array, steps: Array, pair: Any, options: Array) -> None:
    """Add one phrase. Larger sets go first, so that each builds on totals without the phrase."""
    first = free = int(pair["first_option"])  # `free` becomes the best that takes no core label
    end_core = first + 1
    for number in range(first + 1, pair["end_option"]):
        if options[number]["label"] < CORE:
            end_core = number + 1
        elif score_of(options[number]) > score_of(options[free]):
            free = number
    for taken in range(_SETS - 1, -1, -1):
        before = totals[taken]
        if before > -np.inf:
            totals[taken], steps[taken] = before + score_of(options[free]), free
            for number in range(first + 1, end_core):
                more, total = (
                    taken | 1 << int(options[number]["label"]),
                    before + score_of(options[number]),
                )
                if more != taken and total > totals[more]:
                    totals[more], steps[more] = total, number


def _conjunct_option(pair: Any, options: Array, label: int, is_marked: bool) -> int:
    """A later conjunct has the first one's label, unless its own preposition makes an adjunct."""
    best = same = first = int(pair["first_option"])
    for number in range(first + 1, pair["end_option"]):
        score = score_of(options[number])
        best = number if score > score_of(options[best]) else best
        if options[number]["label"] == label and (same == first or score > score_of(options[same])):
            same = number
    return best if is_marked and best != first and options[best]["label"] >= CORE else same


def _probability(pair: Any, options: Array, picked: int, taken: int) -> float:
    winner, same, total = options[picked], 0.0, 0.0
    for option in options[pair["first_option"] : pair["end_option"]]:
        if option["label"] == winner["label"] or not taken >> option["label"] & 1:
            odds = math.exp(min(score_of(option) - score_of(winner), _NEGLIGIBLE))
            total += odds
            same += odds if option["role"] == winner["role"] else 0.0
    return same / total


def _record(pairs: Array, phrases: Array, options: Array, picked: Array, picks: Array) -> None:
    taken = 0
    for slot in range(len(pairs)):
        if phrases[slot]["follows"] >= 0:
            label = options[picked[phrases[slot]["follows"]]]["label"]
            picked[slot] = _conjunct_option(pairs[slot], options, label, phrases[slot]["is_marked"])
        elif options[picked[slot]]["label"] < CORE:
            taken |= 1 << int(options[picked[slot]]["label"])
    for slot in range(len(pairs)):
        pick, option = picks[slot], options[picked[slot]]
        pick["option"], pick["label"] = picked[slot], option["label"]
        pick["role"], pick["rule"] = option["role"], option["rule"]
        pick["probability"] = _probability(pairs[slot], options, picked[slot], taken)


@Kernel
def assign(batch: Batch, candidates: Array, poll: Poll, clauses: Array, picks: Array) -> Array:
    """Fill in the picks of the `clauses`, which are numbered in order. Returns their entries."""
    entries, picked = np.zeros(len(clauses), np.int64), np.empty(len(batch.phrases), np.int64)
    place, first_pair, highest = 0, 0, -np.inf
    for candidate in candidates:
        if candidate["clause"] > clauses[place]:
            place, highest = place + 1, -np.inf
            if place == len(clauses):
                break
        clause = batch.clauses[candidate["clause"]]
        first, end = int(clause["first_phrase"]), int(clause["end_phrase"])
        pairs, phrases = poll.pairs[first_pair : first_pair + end - first], batch.phrases[first:end]
        if candidate["clause"] == clauses[place]:
            total = candidate["score"] + _best_labels(pairs, phrases, poll.options, picked)
            if total > highest:
                highest, entries[place] = total, candidate["entry"]
                _record(pairs, phrases, poll.options, picked, picks[first:end])
                for slot in range(end - first):
                    picks[first + slot]["pair"] = first_pair + slot
        first_pair += end - first
    return entries
