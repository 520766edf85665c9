"""Examples as the engine's own kernels see them, with the right answers marked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from semantics.build.frames.examples import Example
from semantics.clauses.slots import SURE_VIAS
from semantics.corpora.meaning_bank import our_names
from semantics.knowledge.inventory import LABELS, NO_LABEL, ROLE_NAMES
from semantics.knowledge.verb_entries import EntryArrays
from semantics.roles.choices import Predication
from semantics.roles.chooser import FrameChooser
from semantics.roles.cues import Cues
from semantics.roles.encoding import Batch
from semantics.roles.learned import NO_CONTEXT, VERB_FEATURES
from semantics.roles.network import FEATURES, describe
from semantics.roles.shortlist import Senses, score_entries, shortlist
from semantics.roles.votes import Poll, counts_for, poll
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array
from semantics.senses.ranking import Candidates

CLAUSES = 160  # in one step of training
RIVALRY = 0.5  # how much of an entry's own score counts in training; the roles learn the rest
# A phrase that a preposition attaches to a verb is seldom outside its frame. Where the treebank has
# it so, the two annotations mostly just disagree about a head.
UNLIKELY_NONE = 0.25
_GOLD = 1000.0  # puts the right entry first


class Lesson(NamedTuple):
    """Some clauses' candidates, pairs and options. Each field's comment says what it goes by."""

    offsets: Tensor  # candidate: its own score
    clauses: Tensor  # candidate: its clause, whose first candidate is the right one
    weights: Tensor  # clause
    candidates: Tensor  # pair: its candidate
    competes: Tensor  # pair: 0 for a later conjunct
    pair_weights: Tensor  # pair: 0 unless its right options are known
    features: Tensor  # pair: the codes that the network reads
    roles: Tensor  # pair: its entry's
    pairs: Tensor  # option: its pair
    labels: Tensor  # option
    is_right: Tensor  # option
    verb_features: Tensor  # option
    voted: Tensor  # vote: the option that it is for
    voters: Tensor  # vote: its rule

    def loss(self, scores: Tensor) -> Tensor:
        """The cost of the right entry and the right options, given each option's score."""
        every = log_sums(scores, self.pairs, len(self.candidates))
        right = log_sums(scores.masked_fill(~self.is_right, -50), self.pairs, len(every))
        totals = self.offsets.index_add(0, self.candidates, every * self.competes)
        is_first = torch.diff(self.clauses, prepend=torch.tensor([-1])) > 0
        of_entries = log_sums(totals, self.clauses, len(self.weights)) - totals[is_first]
        return (self.pair_weights @ (every - right) + self.weights @ of_entries) / CLAUSES


def log_sums(scores: Tensor, groups: Tensor, size: int) -> Tensor:
    """The logarithm of each group's summed exponentials."""
    highest = torch.full([size], -torch.inf).scatter_reduce(0, groups, scores.detach(), "amax")
    return highest + torch.zeros(size).index_add(0, groups, (scores - highest[groups]).exp()).log()


def encoded(examples: Sequence[Example]) -> tuple[list[Predication], Candidates]:
    """The examples as one batch for the chooser."""
    predications = [
        example.predication._replace(first_word=number - example.predication.clause.predicate)
        for number, example in enumerate(examples)
    ]
    senses = Candidates(
        np.cumsum([0, *(len(example.synsets) for example in examples)]),
        np.concatenate([example.synsets for example in examples]),
        np.concatenate([example.shares for example in examples]),
    )
    return predications, senses


def scored_entries(
    chooser: FrameChooser, examples: Sequence[Example]
) -> tuple[Batch, Array, Array]:
    """Every candidate, scored without its context, and whether it is the right one."""
    predications, senses = encoded(examples)
    batch = chooser.encode(predications)
    candidates = score_entries(batch, chooser.candidates.arrays, Senses(*senses), NO_CONTEXT)
    is_right = [
        (chooser.candidates.entry(entry).roleset or "") == examples[clause].roleset
        for clause, entry, _ in candidates.tolist()
    ]
    return batch, candidates, np.array(is_right, bool)


def lessons(chooser: FrameChooser, examples: Sequence[Example]) -> Iterator[Lesson]:
    for first in range(0, len(examples), CLAUSES):
        yield _lesson(chooser, examples[first : first + CLAUSES])


def _lesson(chooser: FrameChooser, examples: Sequence[Example]) -> Lesson:
    lexicon = chooser.candidates.arrays
    batch, candidates, is_right = scored_entries(chooser, examples)
    candidates["score"] += _GOLD * is_right
    candidates = shortlist(candidates, _GOLD + 6)
    is_gold = candidates["score"] > _GOLD / 2
    filled = np.zeros(len(batch.phrases), np.int64)
    pairs, ballots, options = scored = poll(
        batch, lexicon, chooser.rules.arrays, candidates, filled
    )
    pair_of = np.arange(len(pairs)).repeat(pairs["end_option"] - pairs["first_option"])
    answers = [answer for example in examples for answer in _answers(example)]
    is_right = np.array(
        [
            answers[phrase].allows(LABELS[label], ROLE_NAMES[role])
            for phrase, (label, role) in zip(
                pairs["phrase"][pair_of].tolist(), options[["label", "role"]].tolist(), strict=True
            )
        ],
        bool,
    )
    weights = np.array([answer.weight for answer in answers])[pairs["phrase"]]
    weights *= is_gold[pairs["candidate"]] & (np.bincount(pair_of, is_right, len(pairs)) > 0)
    voted, cast = _votes(scored, pair_of)
    columns = (
        (RIVALRY * (candidates["score"] - _GOLD * is_gold)).astype(np.float32),
        candidates["clause"].astype(int),
        np.array([example.weight for example in examples], np.float32),
        pairs["candidate"],
        batch.phrases["follows"][pairs["phrase"]] < 0,
        weights.astype(np.float32),
        _describe(pairs, batch, lexicon),
        lexicon.entries["roles"][pairs["entry"]].astype(int),
        pair_of,
        options["label"],
        is_right,
        np.stack([options[name] for name in VERB_FEATURES], 1).astype(np.float32),
        voted,
        ballots["rule"][cast],
    )
    return Lesson(*(torch.from_numpy(column.copy()) for column in columns))


def _votes(scored: Poll, pair_of: Array) -> tuple[Array, Array]:
    """Each option and ballot such that the ballot counts for the option."""
    pairs, ballots, options = scored
    sizes = (pairs["end_ballot"] - pairs["first_ballot"])[pair_of]
    voted = np.arange(len(options)).repeat(sizes)
    cast = np.arange(len(voted)) + (pairs["first_ballot"][pair_of] - sizes.cumsum() + sizes)[voted]
    counts = counts_for(ballots[cast], options[["label", "role"]][voted]) > 0
    return voted[counts], cast[counts]


class _Answer(NamedTuple):
    """What is right for one phrase. An empty label or set of roles allows any."""

    label: str
    roles: tuple[str, ...]
    weight: float

    def allows(self, label: str, role: str) -> bool:
        return self.label in ("", label) and (not self.roles or role in self.roles)


def _is_predicative(cues: Cues) -> bool:
    return cues.position == "open_complement" and cues.pos in ("ADJ", "NOUN", "PROPN")


def _answers(example: Example) -> Iterator[_Answer]:
    clause = example.predication.clause
    for number, slot in enumerate(clause.slots):
        label = example.labels[number]
        role = example.roles[number] if example.roles else ""
        roles = our_names(role) if role else ()
        weight = example.weight if (label or roles) and slot.follows < 0 else 0.0
        if label == NO_LABEL and slot.via in SURE_VIAS:
            weight = 0.0  # PropBank leaves most understood subjects unmarked
        if label == NO_LABEL and _is_predicative(example.predication.cues[number]):
            label, roles = "", ("attribute", "result")  # PropBank has `him happy` as one argument
        is_marked = slot.position == "oblique" and slot.marker and not slot.via
        if label == NO_LABEL and is_marked and clause.kind == "verb":
            weight *= UNLIKELY_NONE
        yield _Answer(label, roles, weight)


@Kernel
def _describe(pairs: Array, batch: Batch, lexicon: EntryArrays) -> Array:
    features = np.empty((len(pairs), FEATURES), np.int64)
    for number in range(len(pairs)):
        describe(pairs[number], batch, lexicon, features[number])
    return features
