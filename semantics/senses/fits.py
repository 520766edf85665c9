"""Preferences passed once each way along each link, so the cost is linear in the senses."""

import math

import numpy as np

from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array
from semantics.runtime.vectors import OPERATIONS, add, dot, scale

NOUN_FIT, VERB_FIT, JOINT_FIT = range(3)
_MISFIT = 0.25  # what a negative association is worth: people often say the unusual
_TRUST = 0.7  # in a fit, when it revises the belief that is passed on


def _fits(
    links: Array,
    candidates: tuple[Array, Array, Array],
    slots: tuple[Array, Array, Array],
    class_of: Array,
    classes: Array,
    found: Array,
    by_word: Array,
) -> None:
    """Fill in the three fits of each candidate, and how well each word suits its slots."""
    (offsets, synsets, likely), (vectors, scales, sense_rows) = candidates, slots
    expected, wanted = np.zeros(classes.shape[1]), np.zeros(classes.shape[1])
    for link in range(len(links)):
        governor, noun, row, slot, stand_in = links[link]
        strength, total = float(scales[row]) if row >= 0 else 0.0, 0.0
        senses = range(offsets[noun], offsets[noun + 1 if stand_in < 0 else noun])
        scale(expected, 0.0)
        if stand_in >= 0:
            add(expected, classes[class_of[stand_in]], 1.0)
        for sense in senses:
            kind = classes[class_of[synsets[sense]]]
            fit = strength * dot(kind, vectors[row])
            found[NOUN_FIT, sense] += max(fit, _MISFIT * fit)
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
            own = sense_rows[synsets[sense]] + slot
            fit = float(scales[own]) * dot(vectors[own], expected)
            found[VERB_FIT, sense] += max(fit, _MISFIT * fit)
            belief = likely[sense] * math.exp(_TRUST * fit)
            add(wanted, vectors[own], belief * float(scales[own]))
            total += belief
        scale(wanted, 1 / total if total else 1.0)
        for sense in senses:
            found[JOINT_FIT, sense] += dot(classes[class_of[synsets[sense]]], wanted)


FITS = Kernel("sense ranking", _fits, in_place=OPERATIONS)
