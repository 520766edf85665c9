"""Decision lists from raw text: Yarowsky's bootstrapping, and Hearst's self-training.

Both start from a few labelled contexts. Each round learns clues from the labelled ones, and labels
a little more of the text with them than the last round did. A context is labelled either by the
`sum` of its clues, as Hearst did, or by the `strongest` alone, as Yarowsky did.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

import numpy as np

from semantics.errors import InputError, unknown
from semantics.methods.senses.contexts import Clue, Context, Example
from semantics.methods.senses.decision_lists import UNLABELLED, DecisionList, Evidence, log_odds
from semantics.runtime.tables import Array
from semantics.text.tokens import plain

PRIOR = 30.0  # each sense's counts are smoothed with this many average contexts
LAST_SHARE = 0.9  # of the contexts, that the sum labels in the last round
LAST_RULES = 200  # for each sense, that the strongest is chosen from in the last round
SURE = 2.3  # the log odds that a clue needs before it may label a context alone

Labeller = Callable[[Evidence, Array, int, float], Array]  # labels, senses, progress from 0 to 1


def bootstrap(
    contexts: Iterable[Context],
    seeds: Mapping[str, Iterable[str]],
    documents: Sequence[Hashable] | None = None,
    labeller: str = "sum",
) -> DecisionList:
    """Learn from (tagged words, index) pairs and a few seed words for each sense.

    `documents` names each context's document, for the rule of one sense a discourse.
    """
    contexts, senses = list(contexts), list(seeds)
    if len(senses) < 2 or not contexts:
        raise InputError("bootstrapping needs some contexts, and seed words for two senses or more")
    evidence = Evidence(contexts)
    votes = np.zeros((len(contexts), len(senses)), bool)
    for number, given in enumerate(seeds.values()):
        words = [given] if isinstance(given, str) else given
        wanted = {Clue(near=plain(word).lower()) for word in words}
        is_seed = np.array([clue in wanted for clue in evidence.clues], bool)
        votes[evidence.contexts[is_seed[evidence.holding]], number] = True
    labels = np.where(votes.sum(1) == 1, votes.argmax(1), UNLABELLED)
    if unseen := [sense for number, sense in enumerate(senses) if number not in labels]:
        raise InputError(
            f"no context of {evidence.word!r} has only the seeds of {unseen[0]!r}; "
            "choose commoner seed words, or give more text"
        )
    return _grow(evidence, labels, senses, documents, labeller)


def self_train(
    examples: Iterable[Example],
    contexts: Iterable[Context],
    documents: Sequence[Hashable] | None = None,
    labeller: str = "sum",
) -> DecisionList:
    """Learn from a few (tagged words, index, sense) examples and many unlabelled contexts."""
    examples, contexts = list(examples), list(contexts)
    senses = list(dict.fromkeys(sense for _, _, sense in examples))
    if len(senses) < 2:
        raise InputError("self-training needs labelled examples of two senses or more")
    labels = [*(senses.index(sense) for _, _, sense in examples), *[UNLABELLED] * len(contexts)]
    evidence = Evidence([*(example[:2] for example in examples), *contexts])
    apart = None if documents is None else [*(object() for _ in examples), *documents]
    return _grow(evidence, np.array(labels), senses, apart, labeller)


def _grow(
    evidence: Evidence,
    fixed: Array,
    senses: list[str],
    documents: Sequence[Hashable] | None,
    labeller: str,
) -> DecisionList:
    if labeller not in LABELLERS:
        raise InputError(unknown("labeller", labeller, LABELLERS))
    if documents is not None and len(documents) != len(fixed):
        raise InputError("give one document for each context")
    (relabel, rounds), labels = LABELLERS[labeller], fixed
    for number in range(1, rounds + 1):
        relabelled = relabel(evidence, labels, len(senses), number / rounds)
        labels = np.where(fixed == UNLABELLED, relabelled, fixed)
        if documents:
            labels = _one_sense_a_discourse(labels, documents, len(senses))
    return evidence.decision_list(labels, senses)


def _by_sum(evidence: Evidence, labels: Array, senses: int, progress: float) -> Array:
    """Every recurring clue votes, as in Naive Bayes, and each sense keeps its surest contexts."""
    totals = np.bincount(evidence.holding, minlength=len(evidence.clues))
    recurs = totals > 1
    smoothed = (evidence.counts(labels, senses) + PRIOR * totals[:, None] / len(labels))[recurs]
    weights = np.zeros((len(totals), senses))
    weights[recurs] = np.log(smoothed / smoothed.sum(0))
    sums = [np.bincount(evidence.contexts, w[evidence.holding], len(labels)) for w in weights.T]
    sizes = np.bincount(evidence.contexts, recurs[evidence.holding], len(labels))
    ordered, best = np.sort(sums, 0), np.argmax(sums, 0)
    margins = (ordered[-1] - ordered[-2]) / np.sqrt(sizes + 1)
    relabelled = np.full(len(labels), UNLABELLED)
    for sense in range(senses):
        of_sense = np.flatnonzero((best == sense) & (margins > 0))
        most = int(LAST_SHARE * progress**2 * len(of_sense)) + 1
        relabelled[of_sense[np.argsort(-margins[of_sense], kind="stable")[:most]]] = sense
    return relabelled


def _by_strongest(evidence: Evidence, labels: Array, senses: int, progress: float) -> Array:
    """The strongest of each sense's commonest sure clues decides."""
    counts = evidence.counts(labels, senses)
    best, strengths = log_odds(counts, np.bincount(labels[labels != UNLABELLED], minlength=senses))
    kept, most = np.zeros(len(best), bool), round(LAST_RULES * progress)
    for sense in range(senses):
        sure = np.flatnonzero((best == sense) & (strengths >= SURE) & (counts[:, sense] > 1))
        kept[sure[np.argsort(-counts[sure, sense], kind="stable")[:most]]] = True
    holds = kept[evidence.holding]
    contexts, clues = evidence.contexts[holds], evidence.holding[holds]
    order = np.lexsort((clues, -strengths[clues]))
    decided, first = np.unique(contexts[order], return_index=True)
    relabelled = np.full(len(labels), UNLABELLED)
    relabelled[decided] = best[clues[order][first]]
    return relabelled


LABELLERS: dict[str, tuple[Labeller, int]] = {  # each with its number of rounds
    "sum": (_by_sum, 6),
    "strongest": (_by_strongest, 40),
}


def _one_sense_a_discourse(labels: Array, documents: Sequence[Hashable], senses: int) -> Array:
    """Where a document's labelled contexts agree, the others follow them."""
    numbers: dict[Hashable, int] = {}
    owners = np.array([numbers.setdefault(document, len(numbers)) for document in documents])
    seen = np.zeros((len(numbers), senses), bool)
    seen[owners[labels != UNLABELLED], labels[labels != UNLABELLED]] = True
    return np.where(seen.sum(1)[owners] == 1, seen.argmax(1)[owners], labels)
