"""Write the tables of the sense ranking.

The evidence is learned twice. The first time leaves out the held-out text, which then shows how far
each kind can be trusted. The second time uses everything.
"""

import copy
from typing import NamedTuple

import numpy as np

from semantics.build.neural.sense_space import SenseLessons, export_space, trained_space
from semantics.build.senses.encodings import Encodings
from semantics.build.senses.labelled import Labelled, joined, sense_counts
from semantics.build.senses.regression import fit_collocations, fit_weights, importance
from semantics.knowledge.wordnet import WordNet, sense_priors
from semantics.languages.english import English
from semantics.runtime.tables import Array, Table
from semantics.senses.evidence import EVERYDAY_UNIT, Gatherer
from semantics.senses.surroundings import Vocabulary, surroundings

# A sense that was seen more often than this is drawn less: its chance falls by that power.
ENOUGH_USES, THINNING = 6, -0.35
EVERYDAY_IMPORTANCE = 2.0  # of a held-out everyday sentence's words, against SemCor's
_PRIOR_USES = 2  # SemCor's shares count as this many everyday uses of a word
_DISCOUNT = 0.6  # from each count, since one use of a sense shows little
_IN_TEXT, _IN_EXAMPLES = 0.7, 0.15  # the weight of frequency; a dictionary shows every sense


class SenseCorpora(NamedTuple):
    """Labelled text of three kinds."""

    running: list[Labelled]  # SemCor
    examples: list[Labelled]  # WordNet's own
    everyday: list[Labelled]  # the Meaning Bank's short sentences

    def taught(self) -> "SenseCorpora":
        return SenseCorpora(*([b for b in corpus if not b.analysis] for corpus in self))

    def held_out(self) -> "SenseCorpora":
        return SenseCorpora(*([b for b in corpus if b.analysis] for corpus in self))

    def whole(self) -> list[Labelled]:
        return [*self.running, *self.examples, *self.everyday]


class SenseTables:
    """Learns the evidence from labelled text. `commonness` is by row of the vocabulary."""

    def __init__(
        self, language: English, encodings: Encodings, vocabulary: Vocabulary, commonness: Array
    ) -> None:
        self._language, self._wordnet = language, language.wordnet
        self._encodings, self._vocabulary, self._commonness = encodings, vocabulary, commonness

    def write(self, corpora: SenseCorpora, table: Table) -> None:
        self._write_evidence(corpora.taught(), table)
        self._write_weights(corpora.held_out(), table)
        self._write_evidence(corpora, table)

    def _write_evidence(self, corpora: SenseCorpora, table: Table) -> None:
        wordnet, vocabulary = self._wordnet, self._vocabulary
        collocations = fit_collocations(corpora.whole(), wordnet)._asdict()
        table.write(**{f"collocation_{name}": column for name, column in collocations.items()})
        table.write(everyday=_everyday_odds(corpora.everyday, wordnet))
        space = trained_space(self._encodings, vocabulary.ties, self._lessons(corpora), wordnet)
        vectors, rows = export_space(space, self._commonness)
        table.write(**vectors._asdict())
        table.write(**vocabulary._replace(word_rows=rows[vocabulary.word_rows])._asdict())

    def _lessons(self, corpora: SenseCorpora) -> SenseLessons:
        whole, contexts = corpora.whole(), []
        for batch in whole:
            _, *columns = surroundings(batch.words, batch.sentences, self._vocabulary)
            contexts.append([column[batch.examples.words] for column in columns])
        _, firsts, sizes, ranks = joined(whole)
        lengths = [sum(len(batch.examples.words) for batch in corpus) for corpus in corpora]
        uses = sense_counts(whole, self._wordnet)[firsts + ranks]
        chances = np.minimum(1, (uses / ENOUGH_USES) ** THINNING)
        chances[np.repeat([False, False, True], lengths)] = 1  # there is little everyday text
        prior_weights = np.repeat([_IN_TEXT, _IN_EXAMPLES, _IN_TEXT], lengths)
        bound, ties, near = map(np.concatenate, zip(*contexts, strict=True))
        return SenseLessons(firsts, sizes, ranks, chances, prior_weights, bound, ties, near)

    def _write_weights(self, held_out: SenseCorpora, table: Table) -> None:
        language, wordnet = self._language, copy.copy(self._wordnet)
        # WordNet's counts are SemCor's, so they include the held-out documents.
        counts = np.maximum(wordnet.counts - sense_counts(held_out.running, wordnet), 0)
        wordnet.priors = sense_priors(counts, wordnet.senses.offsets).astype(np.float32)
        gatherer = Gatherer(table, wordnet, language.lesk, language.preferences)
        everyday = np.full(len(joined(held_out.everyday).words), EVERYDAY_IMPORTANCE)
        counts_for = np.concatenate([importance(held_out.running, wordnet), everyday])
        batches = [*held_out.running, *held_out.everyday]
        table.write(weights=fit_weights(batches, counts_for, gatherer, wordnet))


def _everyday_odds(everyday: list[Labelled], wordnet: WordNet) -> Array:
    """By sense: the logarithm of how much commoner it is in these sentences than in SemCor."""
    counts, priors = np.maximum(sense_counts(everyday, wordnet) - _DISCOUNT, 0), wordnet.priors
    totals = np.bincount(wordnet.entry_of_sense, counts)[wordnet.entry_of_sense]
    odds = np.log((counts / priors + _PRIOR_USES) / (totals + _PRIOR_USES))
    return np.asarray(np.rint(EVERYDAY_UNIT * odds).clip(-127, 127), np.int8)


def write_query_vectors(vectors: Array, wordnet: WordNet, table: Table) -> None:
    """The scorer's own vectors, for the senses of ambiguous words that SemCor has.

    Row 0, of zeros, is for all other synsets.
    """
    entries = wordnet.entry_of_sense
    is_ambiguous = np.diff(wordnet.senses.offsets) > 1
    is_attested = np.bincount(entries, wordnet.counts) > 0
    learned = np.unique(wordnet.senses.values[(is_ambiguous & is_attested)[entries]])
    rows = np.zeros(len(wordnet.names), np.uint16)
    rows[learned] = np.arange(1, len(learned) + 1)
    scale = np.abs(vectors[learned]).max() / 127
    table.write(
        vector_rows=rows,
        scale=np.array([scale], np.float32),
        sense_vectors=np.pad(np.rint(vectors[learned] / scale), ((1, 0), (0, 0))).astype(np.int8),
    )
