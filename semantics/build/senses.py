"""Learn the sense ranking from SemCor: counts from most of it, and weights from the rest."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from semantics.batches import batches
from semantics.build.semcor import SenseSentence
from semantics.build.treebanks import segment_of
from semantics.knowledge.wordnet import WordNet, sense_priors
from semantics.language import Language
from semantics.readings.pipeline import Pipeline
from semantics.senses.contexts import Contexts
from semantics.senses.evidence import COLUMNS, Evidence, spread
from semantics.senses.ranking import word_classes
from semantics.syntax.scorer import Scores
from semantics.tables import Array, Table
from semantics.text.sentences import MAX_TOKENS, Given

log = logging.getLogger(__name__)

TOPIC_SIZE = 56
_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}


@dataclass(frozen=True)
class Labelled:
    """A batch of SemCor, analysed as far as its senses."""

    contexts: Contexts
    scores: Scores | None
    synsets: Array  # each word's right one, or -1


def analysed(
    language: Language, sentences: list[SenseSentence], keep_scores: bool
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
        pipeline.assign_roles(works, scores)
        right = [synset for work in works for _ in work.kept for synset in labels[id(work.segment)]]
        yield Labelled(pipeline.contexts(works), scores if keep_scores else None, np.array(right))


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
    """A collocation's strength: how much likelier it makes the sense than its frequency does."""
    rows = []
    for batch in corpus:
        entries, ranks = _senses_of(batch, wordnet)
        words, keys = batch.contexts.collocations(entries, batch.contexts.global_heads())
        rows.append(
            np.stack([keys, ranks[words], wordnet.senses.offsets[entries[words]] + ranks[words]], 1)
        )
    seen, counts = np.unique(np.concatenate(rows), axis=0, return_counts=True)
    keys, ranks, senses = seen.T
    groups = np.unique(keys, return_inverse=True)[1]
    totals, priors = np.bincount(groups, counts)[groups], wordnet.priors[senses]
    strengths = np.log1p(counts / (2 * priors + 0.5))
    kept = (totals > 1) | (priors < 0.7)
    table.write(
        collocation_keys=keys[kept].astype(np.uint32),
        collocation_ranks=ranks[kept].astype(np.uint8),
        collocation_strengths=np.rint(
            20 * strengths[kept] / (1 + 0.25 * np.log(totals[kept]))
        ).astype(np.uint8),
    )


def write_vectors(sense_vectors: Array, glosses: Array, wordnet: WordNet, table: Table) -> None:
    """Vectors for the synsets of ambiguous or attested words. Row 0, of zeros, is for the rest."""
    sizes = np.diff(wordnet.senses.offsets)[wordnet.entry_of_sense]
    wanted = np.unique(wordnet.senses.values[(sizes > 1) | (wordnet.counts > 0)])
    rows = np.zeros(len(wordnet.names), np.uint16)
    rows[wanted] = np.arange(1, len(wanted) + 1)
    topics = glosses[wanted].astype(np.float32)
    topics -= topics.mean(0)
    topics = (
        topics @ np.linalg.eigh(topics.T @ topics)[1][:, -TOPIC_SIZE - 3 : -3]
    )  # past word class
    topics *= 127 / np.linalg.norm(topics, axis=1, keepdims=True)
    scale = np.abs(sense_vectors[wanted]).max() / 127
    table.write(
        vector_rows=rows,
        scale=np.array([scale], np.float32),
        sense_vectors=np.pad(np.rint(sense_vectors[wanted] / scale), ((1, 0), (0, 0))).astype(
            np.int8
        ),
        topics=np.pad(np.rint(topics), ((1, 0), (0, 0))).astype(np.int8),
    )


def fit_weights(language: Language, held_out: list[Labelled], table: Table) -> None:
    """Maximum likelihood on documents that no count, vector or frequency has seen."""
    wordnet, counts = language.wordnet, language.wordnet.counts.astype(np.float64)
    for batch in held_out:
        entries, ranks = _senses_of(batch, wordnet)
        np.subtract.at(counts, (wordnet.senses.offsets[entries] + ranks)[entries >= 0], 1)
    language.gatherer.priors = sense_priors(np.maximum(counts, 0), wordnet.senses.offsets)
    # WordNet orders a rare word's senses by these very documents, which would give answers away.
    is_attested = np.add.reduceat(np.maximum(counts, 0), wordnet.senses.offsets[:-1]) >= 4
    parts, first = [], 0
    for batch in held_out:
        assert batch.scores
        evidence: Evidence = language.gatherer(batch.contexts, batch.scores)
        entries = _senses_of(batch, wordnet)[0]
        wanted = ((entries >= 0) & is_attested[entries])[evidence.owners]
        right = evidence.synsets == batch.synsets[evidence.owners]
        own = (
            evidence.columns,
            evidence.owners + first,
            word_classes(wordnet, evidence.synsets),
            right,
        )
        parts.append([column[wanted] for column in own])
        first += len(batch.synsets)
    columns, words, classes, right = map(np.concatenate, zip(*parts, strict=True))
    words = np.unique(words, return_inverse=True)[1]

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(4, -1)
        scores = (columns * weights[classes]).sum(1)
        totals = np.bincount(words, np.exp(scores))
        errors = (np.exp(scores) / totals[words] - right)[:, None] * columns
        apart = weights - weights.mean(0)  # the word classes are drawn toward each other
        slopes = np.array([errors[classes == row].sum(0) for row in range(4)]) + 20 * apart
        return np.log(totals).sum() - scores[right].sum() + 10 * (apart**2).sum(), slopes.ravel()

    bounds = [(None, 0) if name in ("proper", "doubt") else (0, None) for name in COLUMNS] * 4
    weights = minimize(loss, np.zeros(4 * len(COLUMNS)), jac=True, bounds=bounds).x.reshape(4, -1)
    scores = (columns * weights[classes]).sum(1)
    best = np.maximum.reduceat(scores, np.flatnonzero(np.diff(words, prepend=-1)))
    log.info(
        "senses: %.1f%% right on held-out ambiguous words", 100 * np.mean(scores[right] == best)
    )
    table.write(weights=weights.astype(np.float32))
