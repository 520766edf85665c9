"""The rules' votes on each phrase, under each entry that its verb may have.

A rule that holds votes with its weight for one role: the first in its list that the entry has;
failing that, its first, under the `label` or `instead_of` that it gives; failing that, the first
that any verb may take. A label and a role that get a vote are an option, and so is having no role.
"""

from typing import Any, NamedTuple

import numpy as np

from semantics.knowledge.inventory import (
    ADJUNCT_LABELS,
    CORE_LABELS,
    LABELS,
    NO_LABEL,
    ROLE_NAMES,
    label_bits,
)
from semantics.knowledge.verb_entries import EntryArrays
from semantics.roles.encoding import Batch
from semantics.roles.rule_table import (
    EITHER,
    EVERY_LABEL,
    LISTED_LABELS,
    SUBJECT_LABEL,
    RuleArrays,
)
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array

CORE, NO_ROLE = len(CORE_LABELS), LABELS.index(NO_LABEL)
_CORE_BITS, _ROLES = label_bits(CORE_LABELS), len(ROLE_NAMES)
_ADJUNCT_BITS = np.array([label_bits(ADJUNCT_LABELS.get(role, ())) for role in ROLE_NAMES])
# Where a user's rule puts a role that neither the verb nor any adjunct has.
_USUAL_LABELS = dict.fromkeys(["agent", "causer", "experiencer"], "ARG0")
_USUAL_LABELS |= dict.fromkeys(["patient", "theme"], "ARG1")
_USUAL_BITS = np.array([label_bits([_USUAL_LABELS.get(role, "ARG2")]) for role in ROLE_NAMES])

# Sets of labels and of roles are held as `label_bits` and `role_bits`.
PAIR = np.dtype(  # a phrase, under one candidate entry
    [
        *((name, np.int64) for name in ("candidate", "entry", "phrase")),
        *((name, np.int64) for name in ("listed", "usual")),  # the entry's labels for its place
        ("alternation", np.int64),  # 1 for an object whose place is set by a preposition
        *((name, np.int64) for name in ("first_ballot", "end_ballot")),
        *((name, np.int64) for name in ("first_option", "end_option")),
    ]
)
BALLOT = np.dtype(  # one rule's vote on one pair
    [
        ("rule", np.int64),
        ("role", np.int64),  # 0 if it named a stand-in: then it is for any name that a label has
        ("labels", np.int64),
        ("roles", np.int64),
    ]
)
OPTION = np.dtype(
    [
        *((name, np.int64) for name in ("label", "role")),
        ("rule", np.int64),  # that gets the credit; -1 for no role
        *((name, np.bool_) for name in ("is_listed", "is_usual")),  # at its place, by the entry
        ("is_duplicate", np.bool_),  # an adjunct, though the entry has this role
        *((name, np.float64) for name in ("rules", "verb", "network", "cost")),  # its score's parts
    ],
    align=True,
)


class Poll(NamedTuple):
    """Pairs go by candidate and then by phrase. Each has a run of ballots and one of options."""

    pairs: Array
    ballots: Array
    options: Array


def counts_for(ballot: Any, option: Any) -> Any:
    """Whether a ballot is a vote for an option. Both may be records, or arrays of them."""
    return (ballot["labels"] >> option["label"]) & (ballot["roles"] >> option["role"]) & 1


def _pairs(batch: Batch, lexicon: EntryArrays, candidates: Array) -> Array:
    size = 0
    for candidate in candidates:
        clause = batch.clauses[candidate["clause"]]
        size += int(clause["end_phrase"] - clause["first_phrase"])
    pairs, count = np.zeros(size, PAIR), 0
    for number in range(len(candidates)):
        clause = batch.clauses[candidates[number]["clause"]]
        for phrase in range(clause["first_phrase"], clause["end_phrase"]):
            pair = pairs[count]
            pair["candidate"], pair["entry"] = number, candidates[number]["entry"]
            pair["phrase"] = phrase
            _find_place(pair, batch.phrases[phrase]["place_number"], lexicon)
            if batch.phrases[phrase]["is_object"]:
                _find_alternation(
                    pair, batch.phrases[clause["first_phrase"] : clause["end_phrase"]], lexicon
                )
            count += 1
    return pairs


def _find_place(pair: Any, name: int, lexicon: EntryArrays) -> bool:
    entry = lexicon.entries[pair["entry"]]
    for number in range(entry["first_place"], int(entry["first_place"]) + int(entry["places"])):
        place = lexicon.places[number]
        if name >= 0 and place["name"] == name:
            pair["listed"], pair["usual"] = place["listed"], place["usual"]
            return True
    return False


def _find_alternation(pair: Any, phrases: Array, lexicon: EntryArrays) -> None:
    """'load hay onto the truck', 'load the truck with hay': the preposition decides the object."""
    for phrase in phrases:
        if _find_place(pair, phrase["object_place_number"], lexicon):
            pair["alternation"] = 1
            return


def _labels_of(names: Array, roles: int) -> int:
    labels = 0
    for label in range(CORE):
        if names[label] and roles >> int(names[label]) & 1:
            labels |= 1 << label
    return labels


def _holds(rule: Any, pair: Any, names: Array, filled: int) -> bool:
    """The conditions that only an entry, or the other phrases' roles, can answer."""
    return bool(
        (not rule["verb_has"] or _labels_of(names, rule["verb_has"]))
        and (rule["alternation"] == EITHER or rule["alternation"] == pair["alternation"])
        and rule["filled"] & filled == rule["filled"]
        and not rule["unfilled"] & filled
    )


def _labels_for_stand_in(stand_in: int, names: Array, listed: int) -> int:
    labels = _labels_of(names, -1)
    if stand_in == EVERY_LABEL:
        return labels
    if stand_in == LISTED_LABELS:
        return labels & listed
    if stand_in != SUBJECT_LABEL:
        labels &= ~1  # the object's is the lowest label after ARG0
    return labels & -labels


def _vote(rule: Any, roles: Array, entry: Any, listed: int, allowed: int) -> tuple[int, int]:
    """The role that the rule votes for and the labels that may carry it; no labels if none."""
    first, names = roles[0], entry["roles"]
    renamable = _labels_of(names, -1) if rule["is_users"] or not entry["is_users"] else 0
    given = int(rule["labels"]) & (renamable | ~_CORE_BITS)
    for role in roles:
        if role >= _ROLES:
            labels = _labels_for_stand_in(role, names, listed)
            if labels:
                return 0, labels
        else:
            labels = _labels_of(names, allowed & 1 << role)
            if labels:
                return role, _with_adjuncts(labels | given if role == first else labels, role)
    is_possible = first < _ROLES and allowed >> first & 1 == 1
    labels = given | renamable & _labels_of(names, rule["instead_of"])
    if is_possible and labels:
        return first, _with_adjuncts(labels, first)
    for role in roles:
        if role < _ROLES and allowed >> role & 1 and _ADJUNCT_BITS[role]:
            return role, _ADJUNCT_BITS[role]
    if is_possible and rule["is_users"]:
        return first, _USUAL_BITS[first]
    return 0, 0


def _with_adjuncts(labels: int, role: int) -> int:
    """Adds the role's usual adjunct labels, unless the rule gave one."""
    return labels if labels & ~_CORE_BITS else labels | int(_ADJUNCT_BITS[role])


def _cast(
    batch: Batch, lexicon: EntryArrays, table: RuleArrays, candidates: Array, filled: Array
) -> tuple[Array, Array]:
    """The pairs and their ballots. `filled`: by phrase, the roles that the others have."""
    pairs = _pairs(batch, lexicon, candidates)
    ballots, count = np.empty(len(pairs) * len(table.rules), BALLOT), 0
    for pair in pairs:
        entry, clause = lexicon.entries[pair["entry"]], candidates[pair["candidate"]]["clause"]
        pair["first_ballot"], barred = count, 0
        for number in range(len(table.rules)):
            bits = (
                batch.verb_rules[clause, number // 8]
                & batch.phrase_rules[pair["phrase"], number // 8]
            )
            if (
                int(bits) >> number % 8 & 1
                and table.classes[number, entry["verb_class"]]
                and _holds(table.rules[number], pair, entry["roles"], filled[pair["phrase"]])
            ):
                ballots[count]["rule"] = number
                barred |= int(table.rules[number]["never"])
                count += 1
        pair["end_ballot"] = count
        if entry["is_users"]:  # no built-in rule overrules its names
            for role in entry["roles"]:
                barred &= ~(1 << int(role))
        for ballot in ballots[pair["first_ballot"] : count]:
            rule = table.rules[ballot["rule"]]
            allowed = -1 if rule["is_users"] else ~barred
            roles = table.roles[rule["first_role"] : rule["end_role"]]
            role, labels = _vote(rule, roles, entry, pair["listed"], allowed)
            ballot["role"], ballot["labels"] = role, labels
            ballot["roles"] = 1 << role if role else allowed
    return pairs, ballots[:count]


def _tally(pairs: Array, ballots: Array, lexicon: EntryArrays, table: RuleArrays) -> Array:
    """Each pair's options, with the sum of their votes. Having no role comes first."""
    size = len(pairs)
    for ballot in ballots:
        labels = int(ballot["labels"])
        while labels:
            size, labels = size + 1, labels & labels - 1
    options, count = np.zeros(size, OPTION), 0
    for pair in pairs:
        names = lexicon.entries[pair["entry"]]["roles"]
        cast = ballots[pair["first_ballot"] : pair["end_ballot"]]
        pair["first_option"] = count
        options[count]["label"], options[count]["rule"] = NO_ROLE, -1
        count += 1
        for label in range(NO_ROLE):
            roles, role = _roles_voted_for(cast, label, names), 0
            while roles >> role:
                if roles >> role & 1:
                    options[count]["label"], options[count]["role"] = label, role
                    _count_votes(options[count], cast, table.rules, names)
                    _consult_entry(options[count], pair, names)
                    count += 1
                role += 1
        pair["end_option"] = count
    return options[:count]


def _roles_voted_for(ballots: Array, label: int, names: Array) -> int:
    roles = 0
    for ballot in ballots:
        if ballot["labels"] >> label & 1:
            role = int(ballot["role"]) if ballot["role"] else int(names[label])
            roles |= 1 << role & int(ballot["roles"])
    return roles


def _count_votes(option: Any, ballots: Array, rules: Array, names: Array) -> None:
    """The credit goes to a user's rule, or else to the weightiest that stands for this role."""
    is_renamed = option["label"] >= CORE or names[option["label"]] != option["role"]
    highest = -np.inf
    for ballot in ballots:
        if counts_for(ballot, option):
            rule = rules[ballot["rule"]]
            option["rules"] += rule["weight"]
            rank = rule["weight"] + (1e6 if rule["is_users"] and rule["weight"] >= 0 else 0.0)
            if rank > highest and (ballot["role"] or not is_renamed):
                highest, option["rule"] = rank, ballot["rule"]


def _consult_entry(option: Any, pair: Any, names: Array) -> None:
    label, labels = option["label"], _labels_of(names, 1 << option["role"])
    option["is_listed"] = pair["listed"] >> label & 1
    option["is_usual"] = pair["usual"] >> label & 1
    option["is_duplicate"] = labels != 0 and label >= CORE


@Kernel
def poll(
    batch: Batch, lexicon: EntryArrays, table: RuleArrays, candidates: Array, filled: Array
) -> Poll:
    pairs, ballots = _cast(batch, lexicon, table, candidates, filled)
    return Poll(pairs, ballots, _tally(pairs, ballots, lexicon, table))
