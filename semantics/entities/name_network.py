"""A small network that says, of each word that might be in a name, if it is and of what kind.

It has two layers: one over each word, and one over each candidate with its context. It multiplies
whole numbers, so a word gets the same scores in any batch.
"""

from typing import NamedTuple

import numpy as np

from semantics.entities.name_signals import CONTEXT, ONE, REACH, Scored, observe, whole
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array, Table
from semantics.runtime.vectors import add, softmax, whole_dot

KINDS = ("person", "organisation", "place", "other")
OUTSIDE, BEGINS, CONTINUES = PLACES = range(3)  # of a word in relation to a name
_PLACES = len(PLACES)


class NameNetwork(NamedTuple):
    """The weights. A layer has a row for each unit, with its bias last."""

    embeddings: Array  # a row of bytes for each of the scorer's features
    scale: float  # the size of one unit of them
    word: Array
    context: Array
    output: Array


def load_network(table: Table) -> NameNetwork:
    layers = [table.array(name).T.astype(float) for name in ("word", "context", "output")]
    weights = [np.ascontiguousarray(np.rint(ONE * layer), np.int16) for layer in layers]
    return NameNetwork(table.array("embeddings"), table.array("scale").item(), *weights)


@Kernel
def judge(words: Scored, features: Array, network: NameNetwork) -> tuple[Array, Array]:
    """The candidates; and for each, the probabilities of its PLACES and the scores of its KINDS."""
    signals, contexts, is_seen = observe(words)
    size = len(network.word)
    states = np.zeros((len(signals) + 1, size), np.int16)  # the last row is for no word
    sums = np.empty(size)
    for word in range(len(signals)):
        if is_seen[word]:
            _layer(signals[word], network.word, sums)
            for row in features[word]:
                add(sums[: network.embeddings.shape[1]], network.embeddings[row], network.scale)
            _activate(sums, states[word])
    outputs = np.empty((len(contexts), len(network.output)))
    around, hidden = np.empty(CONTEXT * size, np.int16), np.empty(len(network.context), np.int16)
    sums = np.empty(len(hidden))
    for candidate in range(len(contexts)):
        for place in range(CONTEXT):
            for unit in range(size):
                around[place * size + unit] = states[contexts[candidate, place], unit]
        _layer(around, network.context, sums)
        _activate(sums, hidden)
        _layer(hidden, network.output, outputs[candidate])
        softmax(outputs[candidate][:_PLACES])
    return contexts[:, REACH], outputs


def _layer(inputs: Array, weights: Array, sums: Array) -> None:
    for unit in range(len(weights)):
        product = whole_dot(inputs, weights[unit][: len(inputs)])
        sums[unit] = (product / ONE + weights[unit, len(inputs)]) / ONE


def _activate(sums: Array, states: Array) -> None:
    for unit in range(len(sums)):
        states[unit] = whole(max(sums[unit], 0.0))
