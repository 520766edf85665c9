"""Score each entry of a predicate before any role is known, and keep the few that could win.

An entry's score adds how likely its senses are, how common its roleset is, and learned weights
for that roleset beside the clause's words.
"""

import math
from typing import NamedTuple

import numpy as np

from semantics.knowledge.inventory import CORE_LABELS
from semantics.knowledge.verb_entries import EntryArrays
from semantics.roles.codes import paired, row_of
from semantics.roles.encoding import PREDICATE_FEATURES, Batch
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array

SENSE_WEIGHT, SHARE_WEIGHT = 1.6, 0.5
CONTEXT_STEP = 0.05  # of the weights, which are stored as bytes
PHRASE_FEATURES = 3
MOST_ENTRIES, MARGIN = 3, 3.0  # that are kept, and how far behind the best they may be
NO_EVENT = 10.0  # what a light verb loses if no noun can take over its participants
LIGHT = 2.0  # and what it always loses, since it leaves its own subject without a role
NO_ROOM = 8.0  # what an entry loses if the clause has an object, and it has one role at most
_LIGHT_LABEL = CORE_LABELS.index("ARGM-PRR")
_IMPOSSIBLE = 1e-40  # the share of a sense that the word lacks

CANDIDATE = np.dtype([("clause", np.int32), ("entry", np.int32), ("score", np.float64)])


class Senses(NamedTuple):
    """The arrays of a `SenseShares`."""

    offsets: Array
    synsets: Array
    shares: Array


class ContextWeights(NamedTuple):
    """Sorted codes of a roleset paired with a feature; and their weights, after a 0 for others."""

    codes: Array
    weights: Array


def context_features(batch: Batch, number: int) -> Array:
    """What tells one roleset of the nth clause's predicate from another."""
    clause = batch.clauses[number]
    size = clause["end_phrase"] - clause["first_phrase"]
    features = np.empty(PREDICATE_FEATURES + PHRASE_FEATURES * size, np.int64)
    for place in range(PREDICATE_FEATURES):
        features[place] = clause["features"][place]
    for slot in range(size):
        phrase = batch.phrases[clause["first_phrase"] + slot]
        place = PREDICATE_FEATURES + PHRASE_FEATURES * slot
        features[place] = phrase["place"]
        features[place + 1] = paired(phrase["place"], phrase["word"])
        features[place + 2] = paired(phrase["place"], phrase["kind"])
    return features


def _sense_score(lexicon: EntryArrays, number: int, senses: Senses, word: int) -> float:
    """An entry with no senses of its own suits any."""
    entry, share = lexicon.entries[number], _IMPOSSIBLE
    first = int(entry["first_sense"])
    for candidate in range(senses.offsets[word], senses.offsets[word + 1]):
        is_its = entry["senses"] == 0
        for sense in range(first, first + int(entry["senses"])):
            is_its |= lexicon.senses[sense] == senses.synsets[candidate]
        if is_its:
            share += senses.shares[candidate]
    return SENSE_WEIGHT * math.log(share)


def _misfit(roles: Array, batch: Batch, number: int) -> float:
    """What an entry with these roles loses for being unable to take the nth clause's object."""
    clause, has_object, has_event = batch.clauses[number], False, False
    for phrase in batch.phrases[clause["first_phrase"] : clause["end_phrase"]]:
        if phrase["is_object"] and phrase["follows"] < 0:  # only a first conjunct is lent roles
            has_object, has_event = True, has_event or phrase["is_event"] != 0
    if roles[_LIGHT_LABEL]:
        return 0.0 if has_event else NO_EVENT
    count = 0
    for role in roles:
        count += int(role != 0)
    return NO_ROOM if has_object and count < 2 else 0.0


@Kernel
def score_entries(
    batch: Batch, lexicon: EntryArrays, senses: Senses, context: ContextWeights
) -> Array:
    """A candidate for each roleset of each clause: the entry whose senses are likeliest."""
    size = 0
    for clause in batch.clauses:
        size += int(clause["end_entry"] - clause["first_entry"])
    candidates, count = np.empty(size, CANDIDATE), 0
    for number in range(len(batch.clauses)):
        clause, first = batch.clauses[number], count
        for entry in range(clause["first_entry"], clause["end_entry"]):
            score = _sense_score(lexicon, entry, senses, clause["word"])
            score += SHARE_WEIGHT * math.log(int(lexicon.entries[entry]["share"]) / 100)
            score -= _misfit(lexicon.entries[entry]["roles"], batch, number)
            roleset = lexicon.entries[entry]["roleset"]
            is_new = count == first or roleset != lexicon.entries[entry - 1]["roleset"]
            count += int(is_new)
            candidate = candidates[count - 1]
            if is_new or score > candidate["score"]:
                candidate["clause"], candidate["entry"], candidate["score"] = number, entry, score
        if count - first > 1:
            _add_context(candidates[first:count], context_features(batch, number), lexicon, context)
    return candidates[:count]


def _add_context(
    candidates: Array, features: Array, lexicon: EntryArrays, context: ContextWeights
) -> None:
    for candidate in candidates:
        roleset, total = lexicon.entries[candidate["entry"]]["roleset"], 0
        for code in features:
            total += int(context.weights[row_of(context.codes, paired(roleset, code))])
        candidate["score"] += CONTEXT_STEP * total


def doubt_light_verbs(candidates: Array, lexicon: EntryArrays) -> None:
    """This is kept out of `score_entries`, or the weights that are fitted on it would undo it."""
    for candidate in candidates:
        if lexicon.entries[candidate["entry"]]["roles"][_LIGHT_LABEL]:
            candidate["score"] -= LIGHT


@Kernel
def shortlist(candidates: Array, margin: float) -> Array:
    """The best few candidates of each clause, best first."""
    kept, count, best = np.empty(len(candidates), CANDIDATE), 0, 0
    for candidate in candidates:
        if count and kept[best]["clause"] != candidate["clause"]:
            best = count
        place = count
        while place > best and kept[place - 1]["score"] < candidate["score"]:
            kept[place] = kept[place - 1]
            place -= 1
        kept[place], count = candidate, min(count + 1, best + MOST_ENTRIES)
        while kept[count - 1]["score"] < kept[best]["score"] - margin:
            count -= 1
    return kept[:count]
