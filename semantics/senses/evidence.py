"""The evidence for each sense of each word in a batch, a named column for each kind."""

from dataclasses import dataclass

import numpy as np

from semantics.knowledge.lexemes import code_of
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.wordnet import WordNet
from semantics.senses.contexts import Contexts, keyed
from semantics.senses.lesk import OVERLAPS, Lesk
from semantics.syntax.scorer import Scores
from semantics.tables import Array, Table

# The parts of a sense's score, and the columns that each one sums.
PARTS = {
    "prior": ("frequency", "proper"),
    "context": ("query", "supersense", "collocation", "roleset", "elsewhere"),
    "lesk": (*OVERLAPS, "topic", "passage topic", "neighbour topic"),
    "fit": ("noun fit", "verb fit", "joint fit", "doubt"),
}
COLUMNS = {name: column for column, name in enumerate(n for names in PARTS.values() for n in names)}
STRENGTH_UNIT = 40  # collocation weights are stored in fortieths
_BINDING = [
    code_of(r) for r in ("compound", "amod", "nmod", "conj", "obj", "obl", "nsubj", "appos")
]


def spread(firsts: Array, sizes: Array) -> tuple[Array, Array]:
    """Every member of the ranges, and the range that each belongs to."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return np.arange(len(owners)) + (firsts - np.cumsum(sizes) + sizes)[owners], owners


def sum_rows(rows: Array, groups: Array, count: int) -> Array:
    """The sum of the rows of each group."""
    totals = np.zeros((count, rows.shape[1]), rows.dtype)
    if len(groups):
        order = np.argsort(groups, kind="stable")
        starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
        totals[groups[order][starts]] = np.add.reduceat(rows[order], starts)
    return totals


def collocation_keys(contexts: Contexts, entries: Array, heads: Array, wordnet: WordNet) -> tuple[Array, Array]:
    """(word, key) for each feature of each ambiguous word."""
    offsets = wordnet.senses.offsets
    kinds = np.where(entries < 0, 99, wordnet.supersense[wordnet.senses.values[offsets[np.maximum(entries, 0)]]])
    words, codes = contexts.collocations(heads, kinds)
    wanted = ((entries >= 0) & (offsets[entries + 1] - offsets[entries] > 1))[words]
    return words[wanted], keyed(codes[wanted], entries[words[wanted]])


def _dot(left: Array, right: Array) -> Array:
    products: Array = np.einsum("ij,ij->i", left, right)
    return products


def _unit(rows: Array) -> Array:
    units: Array = rows / (np.sqrt(_dot(rows, rows))[:, None] + 1e-3)
    return units


@dataclass(frozen=True)
class Evidence:
    offsets: Array  # each word's range of candidates
    owners: Array  # each candidate's word
    senses: Array
    synsets: Array
    columns: Array  # (candidate, column)
    fits: Array  # by word: how well it suits the slots that it fills

    def shares(self, scores: Array) -> Array:
        """Scores as probabilities among the senses of each word."""
        odds = np.exp(np.clip(scores, -60, 60), dtype=np.float64)
        shares: Array = (odds / np.bincount(self.owners, odds)[self.owners]).astype(np.float32)
        return shares

    def candidates(self, ranked: list[tuple[int, int]]) -> Array:
        """The candidates for (word, rank) pairs."""
        pairs = np.array(ranked, np.intp).reshape(-1, 2)
        found: Array = self.offsets[pairs[:, 0]] + pairs[:, 1]
        return found


class Gatherer:
    def __init__(
        self, table: Table, wordnet: WordNet, lesk: Lesk, preferences: Preferences
    ) -> None:
        self._wordnet, self._lesk, self._preferences = wordnet, lesk, preferences
        self._vector_rows, self._scale = table.array("vector_rows"), table.array("scale")
        self._sense_vectors, self._topics = table.array("sense_vectors"), table.array("topics")
        self.keys, self.ranks, self.strengths = (
            table.array(f"collocation_{name}") for name in ("keys", "ranks", "strengths")
        )
        self.priors = wordnet.priors

    def __call__(self, contexts: Contexts, scores: Scores) -> Evidence:
        wordnet, entries = self._wordnet, np.array(contexts.entries)
        firsts = wordnet.senses.offsets[entries]
        sizes = np.where(entries < 0, 0, wordnet.senses.offsets[entries + 1] - firsts)
        senses, owners = spread(firsts, sizes)
        synsets, offsets = wordnet.senses.values[senses], np.concatenate([[0], np.cumsum(sizes)])
        columns = np.zeros((len(senses), len(COLUMNS)), "f4", "F")
        evidence = Evidence(offsets, owners, senses, synsets, columns, np.zeros(len(entries)))
        column = dict(zip(COLUMNS, evidence.columns.T, strict=True))
        column["frequency"][:] = np.log(self.priors[senses])
        column["proper"][:] = wordnet.capitalised[senses] & np.array(contexts.lower)[owners]
        rows, vector_rows = np.array(contexts.rows)[owners], self._vector_rows[synsets]
        column["query"][:] = (
            _dot(scores.queries[rows], self._sense_vectors.take(vector_rows, 0, mode="clip").astype("f4")) * self._scale
        )
        column["supersense"][:] = scores.supersenses[rows, wordnet.supersense[synsets]]
        heads = contexts.global_heads()
        column["collocation"][:] = self._collocations(evidence, *collocation_keys(contexts, entries, heads, wordnet))
        column["roleset"][evidence.candidates(contexts.in_class)] = 1
        column["doubt"][evidence.candidates(contexts.doubts)] = 1

        likely = evidence.shares(0.7 * (column["frequency"] + column["query"]))
        terms = np.where(entries < 0, 0, self._lesk.term_of_entry[entries])
        readings, passages = (
            np.array(contexts.readings),
            np.array([*contexts.passages, len(contexts.is_best)]),
        )
        overlaps = self._lesk(synsets, offsets, terms, readings, passages)
        for name, values in zip(OVERLAPS, overlaps.T, strict=True):
            column[name][:] = values
        reading_of = np.repeat(np.arange(len(readings) - 1), np.diff(readings))
        passage_of = np.repeat(np.arange(len(passages) - 1), np.diff(passages))
        counted = np.array(contexts.is_best)[reading_of]
        column["elsewhere"][:] = _elsewhere(
            evidence, likely * counted[owners], passage_of[reading_of], counted
        )

        topics = self._topics[vector_rows] / np.float32(127)
        meanings = sum_rows(topics * likely[:, None], owners, len(entries))
        meanings *= (self._lesk.rarity[terms] / np.float32(60))[:, None]
        sentences = sum_rows(meanings, reading_of, len(readings) - 1)
        wholes = sum_rows(
            sentences * np.array(contexts.is_best)[:, None], passage_of, len(passages) - 1
        )
        bound = np.flatnonzero(np.isin(contexts.relations, _BINDING))
        ends = np.concatenate([bound, heads[bound]])
        neighbours = sum_rows(meanings[np.roll(ends, len(bound))], ends, len(entries))
        column["topic"][:] = _dot(topics, _unit(sentences[reading_of] - meanings)[owners])
        column["passage topic"][:] = _dot(
            topics, _unit(wholes[passage_of] - sentences)[reading_of[owners]]
        )
        column["neighbour topic"][:] = _dot(topics, _unit(neighbours)[owners])
        if contexts.links:
            self._fit(evidence, np.array(contexts.links), likely, column)
        return evidence

    def _collocations(self, evidence: Evidence, words: Array, keys: Array) -> Array:
        firsts = np.searchsorted(self.keys, keys)
        hits = np.flatnonzero(self.keys.take(firsts, mode="clip") == keys)
        rows, found = spread(
            firsts[hits], np.searchsorted(self.keys, keys[hits], "right") - firsts[hits]
        )
        owners = words[hits][found]
        candidates = evidence.offsets[owners] + self.ranks[rows]
        own = candidates < evidence.offsets[owners + 1]  # two keys may share a hash
        return np.bincount(candidates[own], self.strengths[rows][own] / STRENGTH_UNIT, len(evidence.senses))

    def _fit(
        self, evidence: Evidence, links: Array, likely: Array, column: dict[str, Array]
    ) -> None:
        """Pass one message each way along each link, so the cost is linear in the senses."""
        preferences, offsets, count = self._preferences, evidence.offsets, len(evidence.senses)
        governors, nouns, rows, slots, stand_ins = links.T
        noun_senses, noun_link = spread(
            offsets[nouns], (offsets[nouns + 1] - offsets[nouns]) * (stand_ins < 0)
        )
        classes = preferences.class_vectors[preferences.class_of[evidence.synsets[noun_senses]]]
        asked = preferences.vectors(rows) * (rows >= 0)[:, None]
        fits = _dot(classes, asked[noun_link])
        column["noun fit"][:] = np.bincount(noun_senses, fits, count)

        beliefs = likely[noun_senses] * np.exp(0.7 * fits)
        beliefs /= np.bincount(noun_link, beliefs)[noun_link]
        expected = sum_rows(classes * beliefs[:, None], noun_link, len(links))
        expected[stand_ins >= 0] = preferences.class_vectors[
            preferences.class_of[stand_ins[stand_ins >= 0]]
        ]
        evidence.fits[:] = np.bincount(nouns, _dot(asked, expected), len(evidence.fits))
        verb_senses, verb_link = spread(
            offsets[governors], (offsets[governors + 1] - offsets[governors]) * (slots >= 0)
        )
        wants = preferences.vectors(
            preferences.sense_rows[evidence.synsets[verb_senses]] + slots[verb_link]
        )
        fits = _dot(wants, expected[verb_link])
        column["verb fit"][:] = np.bincount(verb_senses, fits, count)

        beliefs = likely[verb_senses] * np.exp(0.7 * fits)
        beliefs /= np.bincount(verb_link, beliefs)[verb_link]
        wanted = sum_rows(wants * beliefs[:, None], verb_link, len(links))
        column["joint fit"][:] = np.bincount(noun_senses, _dot(classes, wanted[noun_link]), count)


def _elsewhere(evidence: Evidence, likely: Array, passages: Array, counted: Array) -> Array:
    """How likely the sense is at the word's other uses in the passage: one sense per discourse."""
    keys = (passages[evidence.owners] << 20) + evidence.senses
    groups = np.unique(keys, return_inverse=True)[1]
    others = np.bincount(groups, counted[evidence.owners])[groups] - counted[evidence.owners]
    shares: Array = (np.bincount(groups, likely)[groups] - likely) / (others + 1)
    return shares
