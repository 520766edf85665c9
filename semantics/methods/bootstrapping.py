"""Decision lists from raw text: Yarowsky's bootstrapping, and Hearst's self-training.

Both start from a few labelled contexts. Each round learns clues from the labelled ones, keeps a
few more than the last round for each sense, and labels the text anew with them.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np

from semantics.errors import InputError
from semantics.methods.contexts import Clue, Context, Example
from semantics.methods.decision_lists import UNLABELLED, DecisionList, Evidence, log_odds
from semantics.tables import Array
from semantics.text.tokens import plain

ROUNDS = 40
RULES_A_ROUND = 5  # for each sense
SURE = 3.0  # the log odds that a clue needs before it may label the text


def bootstrap(
    contexts: Iterable[Context],
    seeds: Mapping[str, Iterable[str]],
    documents: Sequence[Hashable] | None = None,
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
        words = {
            Clue(near=plain(w).lower()) for w in ([given] if isinstance(given, str) else given)
        }
        is_seed = np.array([clue in words for clue in evidence.clues], bool)
        votes[evidence.contexts[is_seed[evidence.holding]], number] = True
    labels = np.where(votes.sum(1) == 1, votes.argmax(1), UNLABELLED)
    if unseen := [sense for number, sense in enumerate(senses) if number not in labels]:
        raise InputError(
            f"no context of {evidence.word!r} has only the seeds of {unseen[0]!r}; "
            "choose commoner seed words, or give more text"
        )
    return _grow(evidence, labels, senses, documents)


def self_train(
    examples: Iterable[Example],
    contexts: Iterable[Context],
    documents: Sequence[Hashable] | None = None,
) -> DecisionList:
    """Learn from a few (tagged words, index, sense) examples and many unlabelled contexts."""
    examples, contexts = list(examples), list(contexts)
    senses = list(dict.fromkeys(sense for _, _, sense in examples))
    if len(senses) < 2:
        raise InputError("self-training needs labelled examples of two senses or more")
    labels = [*(senses.index(sense) for _, _, sense in examples), *[UNLABELLED] * len(contexts)]
    evidence = Evidence([*(example[:2] for example in examples), *contexts])
    apart = documents and [*(object() for _ in examples), *documents]
    return _grow(evidence, np.array(labels), senses, apart)


def _grow(
    evidence: Evidence, fixed: Array, senses: list[str], documents: Sequence[Hashable] | None
) -> DecisionList:
    if documents is not None and len(documents) != len(fixed):
        raise InputError("give one document for each context")
    labels = fixed
    for number in range(1, ROUNDS + 1):
        found = _relabel(evidence, labels, len(senses), number * RULES_A_ROUND)
        labels = np.where(fixed == UNLABELLED, found, fixed)
        if documents:
            labels = _one_sense_a_discourse(labels, documents, len(senses))
    return evidence.decision_list(labels, senses)


def _relabel(evidence: Evidence, labels: Array, senses: int, most: int) -> Array:
    """Label each context by the strongest of the `most` commonest sure clues of each sense."""
    counts = evidence.counts(labels, senses)
    best, strengths = log_odds(counts, np.bincount(labels[labels != UNLABELLED], minlength=senses))
    kept = np.zeros(len(best), bool)
    for sense in range(senses):
        sure = np.flatnonzero((best == sense) & (strengths >= SURE) & (counts[:, sense] > 1))
        kept[sure[np.argsort(-counts[sure, sense], kind="stable")[:most]]] = True
    holds = kept[evidence.holding]
    contexts, clues = evidence.contexts[holds], evidence.holding[holds]
    order = np.lexsort((clues, -strengths[clues]))
    decided, first = np.unique(contexts[order], return_index=True)
    found = np.full(len(labels), UNLABELLED)
    found[decided] = best[clues[order][first]]
    return found


def _one_sense_a_discourse(labels: Array, documents: Sequence[Hashable], senses: int) -> Array:
    """Where a document's labelled contexts agree, the others follow them."""
    numbers: dict[Hashable, int] = {}
    owners = np.array([numbers.setdefault(document, len(numbers)) for document in documents])
    seen = np.zeros((len(numbers), senses), bool)
    seen[owners[labels != UNLABELLED], labels[labels != UNLABELLED]] = True
    return np.where(seen.sum(1)[owners] == 1, seen.argmax(1)[owners], labels)
