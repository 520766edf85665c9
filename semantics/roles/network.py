"""The labeller's network, run as one kernel: rows of features in, probabilities of labels out."""

import numpy as np

from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array
from semantics.runtime.vectors import OPERATIONS, add, dot, scale, softmax

KEPT = 3  # labels a phrase, besides those that a rule presses for


def _rank_labels(
    rows: Array, roles: int, weights: Array, vectors: Array, output: Array, role_output: Array
) -> tuple[Array, Array]:
    """Each phrase's probabilities, and its likeliest labels.

    A phrase's `rows` are of its features, then of the `roles` under its first labels. `weights`
    are the rules' own, and `output` has a row for each hidden unit.
    """
    shares, labels = np.empty(weights.shape), np.empty((len(rows), KEPT), np.int64)
    hidden, features = np.zeros(vectors.shape[1]), rows.shape[1] - roles
    for phrase in range(len(rows)):
        scores = shares[phrase]
        for label in range(len(scores)):
            scores[label] = weights[phrase, label]
        scale(hidden, 0.0)
        for feature in range(features):
            add(hidden, vectors[rows[phrase, feature]], 1.0)
        for unit in range(len(hidden)):
            hidden[unit] = max(hidden[unit], 0.0)
            if hidden[unit]:
                add(scores, output[unit], hidden[unit])
        for label in range(roles):
            if rows[phrase, features + label]:
                scores[label] += dot(hidden, role_output[rows[phrase, features + label]])
        _likeliest(scores, labels[phrase])
        softmax(scores)
    return shares, labels


def _likeliest(scores: Array, labels: Array) -> None:
    """Best first; among equals, the earlier."""
    for label in range(len(scores)):
        place = min(label, KEPT)
        while place and scores[labels[place - 1]] < scores[label]:
            if place < KEPT:
                labels[place] = labels[place - 1]
            place -= 1
        if place < KEPT:
            labels[place] = label


RANK_LABELS = Kernel("role labeller", _rank_labels, in_place=[*OPERATIONS, _likeliest])
