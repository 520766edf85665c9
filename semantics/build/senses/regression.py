"""The two logistic regressions: one for collocations, and one that weighs each kind of evidence."""

import logging

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from semantics.build.senses.labelled import Labelled, joined, sense_counts, spread
from semantics.knowledge.wordnet import WordNet, sense_priors
from semantics.runtime.tables import Array
from semantics.senses.collocations import STRENGTH_UNIT, Collocations, features
from semantics.senses.evidence import KINDS, Gatherer, gather
from semantics.senses.ranker import WORD_CLASSES, word_classes

log = logging.getLogger(__name__)

PENALTY, SMALLEST_WEIGHT = 2.5, 0.15  # of collocation weights
# An example of a sense that was seen n times counts as n to this power. So rare senses shape the
# weights nearly as much as common ones, and frequency is trusted the less.
BALANCE = -0.6
_RANKS = 64  # no entry has this many senses
_CLASS_PULL = 10  # draws the word classes' weights toward each other


def fit_collocations(corpus: list[Labelled], wordnet: WordNet) -> Collocations:
    """A weight for each feature of a word and each sense that was seen with it."""
    _, firsts, sizes, ranks = joined(corpus)
    examples, keys = _features_of_examples(corpus, wordnet)
    senses, owners = spread(firsts, sizes)
    is_right = senses == (firsts + ranks)[owners]

    pairs = np.unique(keys + ranks[examples])  # each is a key and a rank
    lowest = np.searchsorted(pairs, keys)
    columns, uses = spread(lowest, np.searchsorted(pairs, keys + _RANKS) - lowest)
    is_real = pairs[columns] % _RANKS < sizes[examples[uses]]  # two keys may share a hash
    rows = (np.cumsum(sizes) - sizes)[examples[uses]] + pairs[columns] % _RANKS
    cells = np.ones(is_real.sum(), np.float32), (rows[is_real], columns[is_real])
    design = sparse.csr_matrix(cells, (len(senses), len(pairs)))

    priors = sense_priors(sense_counts(corpus, wordnet), wordnet.senses.offsets)
    base = 0.8 * np.log(priors)[senses]
    weights, squares = np.zeros(len(pairs)), np.zeros(len(pairs))
    for _ in range(30):  # AdaGrad
        odds = np.exp(base + design @ weights)
        errors = odds / np.bincount(owners, odds)[owners] - is_right
        slopes = design.T @ errors + PENALTY * weights
        squares += slopes**2
        weights -= 0.2 * slopes / (np.sqrt(squares) + 0.3)
    kept = np.abs(weights) > SMALLEST_WEIGHT
    return Collocations(
        (pairs[kept] // _RANKS).astype(np.uint32),
        (pairs[kept] % _RANKS).astype(np.uint8),
        np.rint(STRENGTH_UNIT * weights[kept]).clip(-127, 127).astype(np.int8),
    )


def _features_of_examples(corpus: list[Labelled], wordnet: WordNet) -> tuple[Array, Array]:
    """For each feature: its example, and its key with room below it for a rank."""
    examples, keys, total = [], [], 0
    for batch in corpus:
        words, batch_keys, _ = features(batch.words, batch.sentences, wordnet.inventory).T
        is_labelled = np.isin(words, batch.examples.words)
        examples.append(total + np.searchsorted(batch.examples.words, words[is_labelled]))
        keys.append(batch_keys[is_labelled] * _RANKS)
        total += len(batch.examples.words)
    return np.concatenate(examples), np.concatenate(keys)


def importance(corpus: list[Labelled], wordnet: WordNet) -> Array:
    """How much each example of running text counts. The mean is 1."""
    _, firsts, _, ranks = joined(corpus)
    weights = sense_counts(corpus, wordnet)[firsts + ranks] ** BALANCE
    return np.asarray(weights / weights.mean())


def fit_weights(
    held_out: list[Labelled], counts_for: Array, gatherer: Gatherer, wordnet: WordNet
) -> Array:
    """A row for each word class, by maximum likelihood on text that the evidence has not seen."""
    columns = np.hstack([_evidence(batch, gatherer) for batch in held_out]).T
    _, firsts, sizes, ranks = joined(held_out)
    senses, owners = spread(firsts, sizes)
    is_right = senses == (firsts + ranks)[owners]
    classes = word_classes(wordnet)[wordnet.supersense[wordnet.senses.values[senses]]]
    shape = len(WORD_CLASSES), len(KINDS)
    members = np.eye(len(WORD_CLASSES))[classes]

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(shape)
        scores = (columns @ weights.T * members).sum(1)
        totals = np.bincount(owners, np.exp(scores))
        errors = (np.exp(scores) / totals[owners] - is_right) * counts_for[owners]
        apart = weights - weights.mean(0)
        slopes = (members * errors[:, None]).T @ columns + 2 * _CLASS_PULL * apart
        surprise = counts_for @ (np.log(totals) - scores[is_right])
        return surprise + _CLASS_PULL * (apart**2).sum(), slopes.ravel()

    bounds = [(None, 0) if name == "proper" else (0, None) for name in KINDS] * len(WORD_CLASSES)
    weights = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x.reshape(shape)
    scores = (columns * weights[classes]).sum(1)
    share = np.mean(scores[is_right] == np.maximum.reduceat(scores, np.cumsum(sizes) - sizes))
    log.info("senses: %.1f%% right on held-out ambiguous words", 100 * share)
    return np.asarray(weights, np.float32)


def _evidence(batch: Labelled, gatherer: Gatherer) -> Array:
    """(kind, candidate), for the candidates of the batch's examples."""
    assert batch.analysis
    evidence = gather(gatherer.sources(*batch.analysis))
    places, _ = spread(evidence.candidates.offsets[batch.examples.words], batch.examples.sizes)
    return evidence.values[:, places]
