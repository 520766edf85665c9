"""Learn the sense ranking from SemCor: counts from most of it, and weights from the rest."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from semantics.build.semcor import SenseSentence
from semantics.corpora.treebanks import segment_of
from semantics.knowledge.wordnet import WordNet, sense_priors
from semantics.languages.english import English
from semantics.parsing.scorer import Scores
from semantics.readings.batches import batches
from semantics.readings.pipeline import Pipeline
from semantics.runtime.tables import Array, Table
from semantics.senses.collocations import STRENGTH_UNIT, features
from semantics.senses.contexts import Contexts, Parsed
from semantics.senses.evidence import KINDS
from semantics.senses.ranker import word_classes
from semantics.text.sentences import MAX_TOKENS, Given

log = logging.getLogger(__name__)

TOPIC_SIZE = 56
PENALTY, SMALLEST_WEIGHT = 2.5, 0.1375  # of collocation weights
_RANKS = 64  # no entry has this many senses
_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}


@dataclass(frozen=True)
class Labelled:
    """A batch of SemCor, analysed as far as its senses."""

    contexts: Contexts
    scores: Scores | None
    synsets: Array  # each word's right one, or -1


def spread(firsts: Array, sizes: Array) -> tuple[Array, Array]:
    """Every member of the ranges, and the range that each belongs to."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return np.arange(len(owners)) + (firsts - np.cumsum(sizes) + sizes)[owners], owners


def analysed(
    language: English, sentences: list[SenseSentence], keep_scores: bool
) -> Iterator[Labelled]:
    """A labelled multiword is one token, with its lemma and tag given."""
    pipeline, segments, labels, document = Pipeline(language), [], {}, ""
    for sentence in sentences:
        forms, given, synsets, place = [], [], [], 0
        starts = {label.start: label for label in sentence.labels if not label.is_name}
        while place < len(sentence.forms):
            label = starts.get(place)
            end = label.end if label else place + 1
            forms.append(" ".join(sentence.forms[place:end]))
            given.append(Given(label.lemma, _POS[label.pos]) if label else Given())
            synsets.append(label.synset if label else -1)
            place = end
        if len(forms) <= MAX_TOKENS:
            segments.append(segment_of(forms, given, sentence.document != document))
            labels[id(segments[-1])], document = synsets, sentence.document
    for batch in batches(segments):
        works, scores = pipeline.parse(batch)
        parses = [
            Parsed(draft.parse, draft.phrases, draft.clauses, w.first_row, w.opens_passage, True)
            for w in works
            for draft in w.drafts[:1]
        ]
        right = [synset for work in works for synset in labels[id(work.segment)]]
        yield Labelled(language.linker(parses), scores if keep_scores else None, np.array(right))


def fillers_seen(corpus: list[Labelled]) -> Iterator[tuple[int, int, int]]:
    """(verb synset, slot, noun synset) for each labelled subject and object."""
    for batch in corpus:
        for verb, noun, _, slot, stand_in in batch.contexts.links:
            filler = stand_in if stand_in >= 0 else batch.synsets[noun]
            if slot >= 0 and batch.synsets[verb] >= 0 and filler >= 0:
                yield int(batch.synsets[verb]), slot, int(filler)


def _senses_of(batch: Labelled, wordnet: WordNet) -> tuple[Array, Array]:
    """Each word's entry if it is labelled and ambiguous, else -1; and its sense's rank."""
    entries, offsets = np.array(batch.contexts.entries), wordnet.senses.offsets
    sizes = np.where(entries < 0, 0, offsets[entries + 1] - offsets[entries])
    senses, owners = spread(offsets[entries], sizes * (sizes > 1))
    right = wordnet.senses.values[senses] == batch.synsets[owners]
    ranks = np.full(len(entries), -1)
    ranks[owners[right]] = (senses - offsets[entries[owners]])[right]
    return np.where(ranks < 0, -1, entries), ranks


def write_collocations(corpus: list[Labelled], wordnet: WordNet, table: Table) -> None:
    """Logistic regression: a weight for each feature of a word and each sense seen with it."""
    parts, first, offsets = [], 0, wordnet.senses.offsets
    for batch in corpus:
        entries, ranks = _senses_of(batch, wordnet)
        divisions = batch.contexts.divisions()
        words, keys, _ = features(batch.contexts.words(divisions), divisions.sentences, wordnet).T
        labelled = entries[words] >= 0
        parts.append(
            (words[labelled] + first, keys[labelled].astype(np.int64) * _RANKS, entries, ranks)
        )
        first += len(entries)
    words, keys, entries, ranks = map(np.concatenate, zip(*parts, strict=True))
    sizes = np.where(entries < 0, 0, offsets[entries + 1] - offsets[entries])
    senses, owners = spread(offsets[entries], sizes)
    right = senses - offsets[entries[owners]] == ranks[owners]

    pairs = np.unique(keys + ranks[words])
    firsts = np.searchsorted(pairs, keys)
    columns, cells_of = spread(firsts, np.searchsorted(pairs, keys + _RANKS) - firsts)
    own = pairs[columns] % _RANKS < sizes[words[cells_of]]  # two keys may share a hash
    rows = (np.cumsum(sizes) - sizes)[words[cells_of]] + pairs[columns] % _RANKS
    cells = np.ones(own.sum(), np.float32), (rows[own], columns[own])
    design = sparse.csr_matrix(cells, (len(senses), len(pairs)))

    base = 0.8 * np.log(sense_priors(np.bincount(senses, right, offsets[-1]), offsets))[senses]
    weights, squares = np.zeros(len(pairs)), np.zeros(len(pairs))
    for _ in range(30):  # AdaGrad
        odds = np.exp(base + design @ weights)
        slopes = design.T @ (odds / np.bincount(owners, odds)[owners] - right) + PENALTY * weights
        squares += slopes**2
        weights -= 0.2 * slopes / (np.sqrt(squares) + 0.3)
    kept = np.abs(weights) > SMALLEST_WEIGHT
    table.write(
        collocation_keys=(pairs[kept] // _RANKS).astype(np.uint32),
        collocation_ranks=(pairs[kept] % _RANKS).astype(np.uint8),
        collocation_strengths=np.rint(STRENGTH_UNIT * weights[kept])
        .clip(-127, 127)
        .astype(np.int8),
    )


def write_vectors(sense_vectors: Array, glosses: Array, language: English, table: Table) -> None:
    """Row 0, of zeros, is for synsets with no vector. Only the first rows have a sense vector."""
    wordnet, related = language.wordnet, language.table("lesk").ragged("related")
    entries, synsets = wordnet.entry_of_sense, wordnet.senses.values
    is_ambiguous = np.diff(wordnet.senses.offsets)[entries] > 1
    is_attested = np.add.reduceat(wordnet.counts, wordnet.senses.offsets[:-1])[entries] > 0
    is_word = (
        np.array(["_" not in entry for entry in wordnet.entries])[entries] & ~wordnet.capitalised
    )
    learned = np.unique(synsets[is_ambiguous & is_attested])
    wanted = np.concatenate(
        [learned, np.setdiff1d(synsets[is_ambiguous | is_attested | is_word], learned)]
    )
    rows = np.zeros(len(wordnet.names), np.int32)
    rows[wanted] = np.arange(1, len(wanted) + 1)

    links = sparse.csr_matrix(
        (np.ones(len(related.values), np.float32), related.values, related.offsets),
        (len(rows),) * 2,
    )
    links, glosses = links.maximum(links.T), glosses.astype(np.float32)
    topics = (glosses + links @ glosses / (np.asarray(links.sum(1)) + 1))[
        wanted
    ]  # one step of propagation
    topics -= topics.mean(0)
    topics = (
        topics @ np.linalg.eigh(topics.T @ topics)[1][:, -TOPIC_SIZE - 3 : -3]
    )  # past word class
    topics *= 127 / np.linalg.norm(topics, axis=1, keepdims=True)
    scale = np.abs(sense_vectors[learned]).max() / 127
    table.write(
        vector_rows=rows,
        scale=np.array([scale], np.float32),
        sense_vectors=np.pad(np.rint(sense_vectors[learned] / scale), ((1, 1), (0, 0))).astype(
            np.int8
        ),
        topics=np.pad(np.rint(topics), ((1, 0), (0, 0))).astype(np.int8),
    )


def fit_weights(language: English, held_out: list[Labelled], table: Table) -> None:
    """Maximum likelihood on documents that no count, vector or frequency has seen."""
    wordnet, counts = language.wordnet, language.wordnet.counts.astype(np.float64)
    for batch in held_out:
        entries, ranks = _senses_of(batch, wordnet)
        np.subtract.at(counts, (wordnet.senses.offsets[entries] + ranks)[entries >= 0], 1)
    wordnet.priors[:] = sense_priors(np.maximum(counts, 0), wordnet.senses.offsets)
    parts, first = [], 0
    for batch in held_out:
        assert batch.scores
        evidence = language.gatherer(batch.contexts, batch.scores)
        senses, owners = spread(
            wordnet.senses.offsets[batch.contexts.entries], np.diff(evidence.candidates.offsets)
        )
        wanted = _senses_of(batch, wordnet)[0][owners] >= 0
        right = evidence.candidates.synsets == batch.synsets[owners]
        classes = word_classes(wordnet)[wordnet.supersense[evidence.candidates.synsets]]
        own = (evidence.values.T, owners + first, classes, right, senses)
        parts.append([column[wanted] for column in own])
        first += len(batch.synsets)
    columns, words, classes, right, senses = map(np.concatenate, zip(*parts, strict=True))
    words = np.unique(words, return_inverse=True)[1]

    # A sense that recurs all through one document is not that many independent witnesses.
    importance = np.bincount(senses[right])[senses[right]] ** -0.3
    importance /= importance.mean()

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(4, -1)
        scores = (columns * weights[classes]).sum(1)
        totals = np.bincount(words, np.exp(scores))
        errors = ((np.exp(scores) / totals[words] - right) * importance[words])[:, None] * columns
        apart = weights - weights.mean(0)  # the word classes are drawn toward each other
        slopes = np.array([errors[classes == row].sum(0) for row in range(4)]) + 20 * apart
        return importance @ (np.log(totals) - scores[right]) + 10 * (apart**2).sum(), slopes.ravel()

    bounds = [(None, 0) if name in ("proper",) else (0, None) for name in KINDS] * 4
    weights = minimize(loss, np.zeros(4 * len(KINDS)), jac=True, bounds=bounds).x.reshape(4, -1)
    scores = (columns * weights[classes]).sum(1)
    best = np.maximum.reduceat(scores, np.flatnonzero(np.diff(words, prepend=-1)))
    log.info(
        "senses: %.1f%% right on held-out ambiguous words", 100 * np.mean(scores[right] == best)
    )
    table.write(weights=weights.astype(np.float32))
