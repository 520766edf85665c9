"""The weights of the cues that rank a pronoun's antecedents.

One log-linear model scores each pair of a referent and a group of pronouns. It learns from two
kinds of example. GAP says which name a `he` or `she` stands for. In any other text the pronoun
itself is the label: the weights must foretell whether he, she, it or they stands at a place, which
they can do only by knowing which referent is likely there. The text is resolved anew with each
round's weights, since a pronoun's cues depend on the links before it.
"""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from semantics.corpora.gap import GapExample
from semantics.discourse.agreement import GROUPS, PERSONAL, Cue, Vocabulary, Weights
from semantics.discourse.antecedents import Contest, agreeing
from semantics.discourse.nominals import Analysis, analysis_of
from semantics.discourse.referents import Referent
from semantics.discourse.resolver import Resolver
from semantics.discourse.salience import agreement, no_antecedent, salience
from semantics.engine import Engine
from semantics.runtime.tables import Array, Table

log = logging.getLogger(__name__)

ROUNDS = 3
UNLABELLED_WEIGHT = 0.3  # of such a pronoun, against one of GAP's
SHARED_DECAY = 3.0  # the penalty on a cue's squared weight
PERSONAL_DECAY = 4.0  # and on what it adds for `he` and `she`
_CREDIT_FOR_NOTHING = 0.3
_LEAST_COUNT = 5  # rarer cues are dropped
_LEAST_WEIGHT = 0.03
_MOST_STEPS = 60


class Text(NamedTuple):
    """An analysed text, with GAP's label if it has one."""

    sentences: list[Analysis | None]
    label: GapExample | None = None


class Option(NamedTuple):
    """One way to fill a pronoun's place: a group of pronouns, for a referent or for none."""

    referent: Referent | None
    group: str
    cues: list[Cue]


class Example(NamedTuple):
    """A pronoun's options, and those of them that may be right."""

    options: list[Option]
    right: Sequence[float]  # from 0 to 1
    weight: float


def analysed(engine: Engine, labelled: Sequence[GapExample], plain: Iterable[str]) -> list[Text]:
    documents = engine.pipe([*(example.text for example in labelled), *plain])
    labels = iter(labelled)
    return [Text(list(map(analysis_of, document)), next(labels, None)) for document in documents]


def train(vocabulary: Vocabulary, texts: Sequence[Text]) -> Weights:
    vocabulary.weights = Weights({}, {})
    for number in range(ROUNDS):
        log.info("Pronouns, round %d of %d.", number + 1, ROUNDS)
        vocabulary.weights = fit([e for text in texts for e in examples(vocabulary, text)])
    return vocabulary.weights


def write(weights: Weights, table: Table) -> None:
    rows = (
        (personal, weights.other[cue], cue) for cue, personal in sorted(weights.personal.items())
    )
    table.write(
        cue_weights=(
            "\t".join([f"{personal:.2f}", f"{other:.2f}", *cue])
            for personal, other, cue in rows
            if max(abs(personal), abs(other)) >= _LEAST_WEIGHT
        )
    )


def examples(vocabulary: Vocabulary, text: Text) -> list[Example]:
    """Resolve the text, and note every pronoun's options as they then stand."""
    resolver, contests = Resolver(vocabulary), list[tuple[int, str, list[Option]]]()
    referents_at: dict[int, Referent] = {}  # by offset in the text

    def offset(head: int) -> int:
        assert analysis
        return analysis.segment.start + analysis.segment.starts[head]

    def watch(contest: Contest) -> None:
        contests.append((offset(contest.site.head), contest.group, _options(contest, vocabulary)))

    resolver.antecedents.watch = watch
    for analysis in text.sentences:
        referents_at |= {offset(head): r.referent for head, r in resolver.read(analysis).items()}
    made = []
    for place, group, options in contests:
        if text.label and text.label.offset == place:
            options = [option for option in options if option.group == group]
            made.append(Example(options, _as_labelled(options, text.label, referents_at), 1.0))
        else:
            made.append(Example(options, _as_observed(options, group), UNLABELLED_WEIGHT))
    return [example for example in made if any(example.right)]


def _options(contest: Contest, vocabulary: Vocabulary) -> list[Option]:
    site, options, saliences = contest.site, [], dict[Referent, list[Cue]]()
    for group in GROUPS:
        options.append(Option(None, group, no_antecedent(site, group)))
        for rank, referent in enumerate(agreeing(contest.candidates, group, vocabulary)):
            if referent not in saliences:
                saliences[referent] = salience(referent, site)
            cues = saliences[referent] + agreement(referent, site, group, rank)
            options.append(Option(referent, group, cues))
    return options


def _as_observed(options: list[Option], group: str) -> list[float]:
    """`No antecedent` could explain any pronoun, so it earns only part of the credit."""
    return [
        0.0 if option.group != group else 1.0 if option.referent else _CREDIT_FOR_NOTHING
        for option in options
    ]


def _as_labelled(
    options: list[Option], label: GapExample, referents_at: dict[int, Referent]
) -> list[bool]:
    """If it stands for neither name, any other option may be right."""
    meant, excluded = set[Referent](), set[Referent]()
    for name in label.names:
        bearers = (referents_at[at] for at in range(name.start, name.end) if at in referents_at)
        (meant if name.is_meant else excluded).update(bearers)
    if any(name.is_meant for name in label.names):
        return [option.referent in meant for option in options]
    return [option.referent not in excluded for option in options]


def fit(data: Sequence[Example]) -> Weights:
    """Maximise the likelihood of each example's right options, taken together."""
    options = [option for example in data for option in example.options]
    counts = Counter(cue for option in options for cue in option.cues)
    cues = sorted(cue for cue, count in counts.items() if count >= _LEAST_COUNT)
    matrix = _cue_matrix(options, cues)
    is_personal = np.array([option.group in PERSONAL for option in options], float)
    is_right = np.array([right for example in data for right in example.right], float)
    sizes = [len(example.options) for example in data]
    starts, example_of = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(data)), sizes)
    importance = np.array([example.weight for example in data])
    decay = np.array([SHARED_DECAY, PERSONAL_DECAY])
    sides = np.stack([np.ones_like(is_personal), is_personal], 1)  # shared weights, and additions

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(-1, 2)
        scores = ((matrix @ weights) * sides).sum(1)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[example_of]) + 1e-30
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_right, starts)
        excess = odds * (
            (importance / total)[example_of] - is_right * (importance / right)[example_of]
        )
        gradient = matrix.T @ (excess[:, None] * sides) + 2 * decay * weights
        return importance @ np.log(total / right) + (decay * weights**2).sum(), gradient.ravel()

    settings = {"maxiter": _MOST_STEPS}
    best = optimize.minimize(
        loss, np.zeros(2 * len(cues)), jac=True, method="L-BFGS-B", options=settings
    )
    shared, added = best.x.reshape(-1, 2).T
    personal = dict(zip(cues, (shared + added).tolist(), strict=True))
    return Weights(personal, dict(zip(cues, shared.tolist(), strict=True)))


def _cue_matrix(options: Sequence[Option], cues: Sequence[Cue]) -> sparse.csr_array:
    """A row for each option, with a 1 for each of its cues."""
    column_of = {cue: column for column, cue in enumerate(cues)}
    columns, starts = list[int](), [0]
    for option in options:
        columns += [column_of[cue] for cue in option.cues if cue in column_of]
        starts.append(len(columns))
    return sparse.csr_array((np.ones(len(columns)), columns, starts), (len(options), len(cues)))
