"""What was learned of labels: a network with one hidden layer, over features of phrase and entry.

It scores PropBank labels, never role names. A core label's score is its own plus that of the role
that the entry has under it, which rare verbs share with common ones.
"""

from typing import Any, NamedTuple

import numpy as np

from semantics.knowledge.verb_entries import EntryArrays
from semantics.roles.codes import paired, row_of
from semantics.roles.encoding import CUE_FEATURES, Batch
from semantics.roles.votes import CORE, Poll
from semantics.runtime.tables import Array
from semantics.runtime.vectors import add, dot, scale

NAMED_LABELS = 5  # ARG0 to ARG4, whose role names are features
_OTHER_FEATURES = 14
FEATURES = CUE_FEATURES + NAMED_LABELS + _OTHER_FEATURES


class Network(NamedTuple):
    """The weights."""

    codes: Array  # of the features that it knows, sorted
    vectors: Array  # a row for each, after a row of zeros for any other
    label_output: Array  # (hidden unit, label)
    role_output: Array  # (role, hidden unit)


def describe(pair: Any, batch: Batch, lexicon: EntryArrays, features: Array) -> None:
    """Fill in the codes of the pair's features."""
    phrase, entry = batch.phrases[pair["phrase"]], lexicon.entries[pair["entry"]]
    roleset, verb_class = entry["roleset"], entry["verb_class"]
    expected = paired(pair["listed"], pair["usual"])
    others = (
        paired(phrase["word"], 0),
        paired(phrase["tag"], 0),
        paired(phrase["supersense"], 0),
        paired(phrase["marker"], phrase["kind"]),
        paired(phrase["marker"], phrase["word"]),
        paired(phrase["wide_place"], phrase["tag"]),
        paired(roleset, -1),
        paired(roleset, phrase["wide_place"]),
        paired(roleset, phrase["voiced_place"]),
        paired(roleset, phrase["shape"]),
        paired(roleset, paired(phrase["wide_place"], phrase["kind"])),
        paired(verb_class, phrase["place"]),
        paired(expected, int(verb_class >= 0)),
        paired(expected, phrase["wide_place"]),
    )
    for number in range(_OTHER_FEATURES):
        features[number] = others[number]
    for number in range(CUE_FEATURES):
        features[_OTHER_FEATURES + number] = phrase["features"][number]
    for label in range(NAMED_LABELS):
        features[FEATURES - 1 - label] = paired(entry["roles"][label], -2 - label)


def score_labels(batch: Batch, lexicon: EntryArrays, poll: Poll, network: Network) -> None:
    """Fill in each option's `network` part."""
    features = np.empty(FEATURES, np.int64)
    hidden, scores = np.zeros(network.vectors.shape[1]), np.zeros(network.label_output.shape[1])
    for pair in poll.pairs:
        describe(pair, batch, lexicon, features)
        scale(hidden, 0.0)
        scale(scores, 0.0)
        for code in features:
            row = row_of(network.codes, int(code))
            if row:
                add(hidden, network.vectors[row], 1.0)
        for unit in range(len(hidden)):
            hidden[unit] = max(hidden[unit], 0.0)
            if hidden[unit]:
                add(scores, network.label_output[unit], hidden[unit])
        for label in range(CORE):
            role = lexicon.entries[pair["entry"]]["roles"][label]
            if role:
                scores[label] += dot(hidden, network.role_output[role])
        for option in poll.options[pair["first_option"] : pair["end_option"]]:
            option["network"] = scores[option["label"]]
