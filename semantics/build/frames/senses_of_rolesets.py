"""Which of a word's WordNet senses each of its rolesets has. No published resource says."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from semantics.build.frames.classes import Classes
from semantics.build.frames.examples import Example
from semantics.build.frames.rolesets import Roleset
from semantics.runtime.tables import Array

# The weights of a sense's ties to the roleset's classes, of how alike their definitions are, and
# of how common the roleset is.
TIE_WEIGHT, LIKENESS_WEIGHT, SHARE_WEIGHT = 0.6, 10.0, 0.3
GUESS_WEIGHT = 3.0  # the number of examples that the guess from those three is worth
NEAR_BEST = 0.5  # a sense belongs to each roleset that has this much of its likeliest one's share
COMMON_SENSE = 0.25  # and a roleset has any sense that makes up this share of its uses
_ROUNDS = 3


def definition(roleset: Roleset, lemma: str) -> str:
    """In the form of a gloss, to be compared with one."""
    parameters = ", ".join(parameter.description for parameter in roleset.parameters.values())
    return f"{lemma.replace('_', ' ')}: {roleset.description} ({parameters})"


def roleset_shares(lemma: str, rolesets: Sequence[Roleset], examples: Sequence[Example]) -> Array:
    """Before any example, a word's own rolesets are likelier than others', and earlier ones."""
    counts = np.array([1.0 if r.name.startswith(f"{lemma}.") else 0.2 for r in rolesets])
    counts /= 1 + np.arange(len(rolesets))
    for number, roleset in enumerate(rolesets):
        counts[number] += sum(e.weight for e in examples if e.roleset == roleset.name)
    shares: Array = counts / counts.sum()
    return shares


def tie_scores(
    classes: Classes, lemma: str, senses: Sequence[int], rolesets: Sequence[Roleset]
) -> Array:
    """(sense, roleset): the strongest tie of the sense to a class that the roleset links to."""
    ties = [
        [max((classes.tie(lemma, sense, name) for name in r.links), default=0) for r in rolesets]
        for sense in senses
    ]
    scores: Array = TIE_WEIGHT * np.array(ties, float)
    return scores


def memberships(
    senses: Sequence[int], names: Sequence[str], scores: Array, examples: Sequence[Example]
) -> Array:
    """(sense, roleset): whether the roleset has the sense. `scores` give the first guess.

    An example has a known roleset, and senses that its context makes more or less likely. The
    roleset of each sense is fitted to those by expectation maximisation.
    """
    usable = [e for e in examples if e.roleset in names and e.synsets.tolist() == list(senses)]
    contexts = np.array([example.shares for example in usable]).reshape(-1, len(senses))
    is_of = np.array([[e.roleset == name for name in names] for e in usable], float)
    is_of = is_of.reshape(-1, len(names))
    guess = of_sense = softmax(scores, axis=1)
    for _ in range(_ROUNDS):
        beliefs = contexts * (is_of @ of_sense.T) + 1e-12
        counts = (beliefs / beliefs.sum(1, keepdims=True)).T @ is_of
        of_sense = counts + GUESS_WEIGHT * guess
        of_sense /= of_sense.sum(1, keepdims=True)
    is_member: Array = of_sense >= NEAR_BEST * of_sense.max(1, keepdims=True)
    is_member |= (counts >= COMMON_SENSE * counts.sum(0)) & (counts >= 2)
    for roleset in np.flatnonzero(~is_member.any(0)):
        is_member[of_sense[:, roleset].argmax(), roleset] = True
    return is_member


def with_room_for_objects(
    is_member: Array, scores: Array, rolesets: Sequence[Roleset], takes_object: Sequence[bool]
) -> Array:
    """A sense that takes an object also joins the likeliest roleset that has room for one."""
    has_room = np.array([roleset.has_room_for_object for roleset in rolesets])
    widened = is_member.copy()
    for sense in np.flatnonzero(takes_object):
        if has_room.any() and not is_member[sense, has_room].any():
            widened[sense, np.where(has_room, scores[sense], -np.inf).argmax()] = True
    return widened
