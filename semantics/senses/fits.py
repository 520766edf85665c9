"""Preferences passed once each way along each pair, so the cost is linear in the senses."""

import math

import numpy as np

from semantics.knowledge.preferences import PreferenceArrays
from semantics.runtime.tables import Array
from semantics.runtime.vectors import add, dot, scale
from semantics.senses.ranking import Candidates

# noun fit: a noun's sense in the slot of the verb or adjective, whatever that means.
# verb fit: a verb's sense with its noun, as that now seems to be meant.
# joint fit: a noun's sense in the slot of the verb, as that now seems to be meant.
FIT_KINDS = ("noun fit", "verb fit", "joint fit")
NOUN_FIT, VERB_FIT, JOINT_FIT = range(len(FIT_KINDS))
_MISFIT = 0.25  # what a negative association is worth: people often say the unusual
_TRUST = 0.7  # in a fit, when it revises the belief that is passed on


def add_fits(
    pairs: Array, candidates: Candidates, tables: PreferenceArrays, values: Array
) -> Array:
    """Fill in the three fits of each candidate, and return how well each word suits its slots."""
    offsets, synsets, likely = candidates
    vectors, scales, sense_rows, class_of, classes = tables
    by_word = np.zeros(len(offsets) - 1)
    expected, wanted = np.zeros(classes.shape[1]), np.zeros(classes.shape[1])
    for pair in range(len(pairs)):
        governor, noun, row, slot, stand_in = pairs[pair]
        strength, total = float(scales[row]) if row >= 0 else 0.0, 0.0
        senses = range(offsets[noun], offsets[noun + 1 if stand_in < 0 else noun])
        scale(expected, 0.0)
        if stand_in >= 0:
            add(expected, classes[class_of[stand_in]], 1.0)
        for sense in senses:
            kind = classes[class_of[synsets[sense]]]
            fit = strength * dot(kind, vectors[row])
            values[NOUN_FIT, sense] += max(fit, _MISFIT * fit)
            belief = likely[sense] * math.exp(_TRUST * fit)
            add(expected, kind, belief)
            total += belief
        scale(expected, 1 / total if total else 1.0)
        by_word[noun] += strength * dot(vectors[row], expected)
        if slot < 0:
            continue
        scale(wanted, 0.0)
        total = 0.0
        for sense in range(offsets[governor], offsets[governor + 1]):
            sense_row = sense_rows[synsets[sense]]
            if sense_row < 0:
                continue
            verb_row = sense_row + slot
            fit = float(scales[verb_row]) * dot(vectors[verb_row], expected)
            values[VERB_FIT, sense] += max(fit, _MISFIT * fit)
            belief = likely[sense] * math.exp(_TRUST * fit)
            add(wanted, vectors[verb_row], belief * float(scales[verb_row]))
            total += belief
        scale(wanted, 1 / total if total else 1.0)
        for sense in senses:
            values[JOINT_FIT, sense] += dot(classes[class_of[synsets[sense]]], wanted)
    return by_word
