"""Lesk overlap: the words that a sense's gloss shares with the context, weighted by rarity.

Glosses are stored as term ids. A synset's terms are those of its synonyms and definition, then
those of its examples.
"""

import math
import threading
from functools import cached_property
from typing import NamedTuple

import numpy as np

from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Array, Table
from semantics.senses.contexts import Batch

# original: the definition against the definitions of the other words' senses.
# simplified: the gloss against the sentence.
# related: the glosses of hypernyms, hyponyms, parts and so on against the sentence.
# document: the sense's own and related glosses against the rest of the passage.
# near: the gloss against the word's head, dependents and sisters.
OVERLAPS = ("original", "simplified", "related", "document", "near")
ORIGINAL, SIMPLIFIED, RELATED, DOCUMENT, NEAR = range(len(OVERLAPS))
FORMS = {"original": ["original"], "simplified": ["simplified"], "extended": OVERLAPS}

_DEFINING_SENSES = 4  # a word's commonest senses lend their definitions to the original form
_MOST_RELATED = 4  # the nearest come first; the vectors speak for the rest
_DAMPING = 60  # so that a long gloss does not win by its length
_SHARED = -1  # more than one word's definitions have the term
_LAST_STAMP = 2**30
# The columns of `marks`, which has a row for each term. The first four hold the stamp of the last
# passage or sentence to have it as a word, sentence to have it defined, and candidate to count it.
_PASSAGE, _SENTENCE, _DEFINED, _COUNTED, _DEFINER, _WORD = range(6)
_NEXT_STAMP = 0  # in one more row, after those of the terms


class GlossArrays(NamedTuple):
    """The tables."""

    terms: Array
    offsets: Array  # each synset's range of terms
    defined: Array  # by synset: how many of its terms come before those of its examples
    related: Array  # synsets
    related_offsets: Array
    rarity: Array  # by term
    term_of_entry: Array


class _Seen(NamedTuple):
    """Where each term was last seen."""

    marks: Array
    base: int  # this batch's passages, sentences and candidates are stamped from here
    terms: Array  # by word of the batch


def add_overlaps(batch: Batch, glosses: GlossArrays, marks: Array, values: Array) -> None:
    """Fill in the OVERLAPS, a row each, for every candidate.

    `marks` is kept between batches, and each batch has new stamps, so it is seldom cleared.
    """
    (sentences, passages, _), (offsets, synsets, _) = batch.divisions, batch.candidates
    seen = _Seen(marks, int(marks[-1, _NEXT_STAMP]), np.empty(sentences[-1], np.int64))
    marks[-1, _NEXT_STAMP] += len(synsets) + len(sentences)
    for word, entry in enumerate(batch.words.entries):
        seen.terms[word] = glosses.term_of_entry[entry] if entry >= 0 else 0
    for passage in range(len(passages) - 1):
        for word in range(sentences[passages[passage]], sentences[passages[passage + 1]]):
            seen.marks[seen.terms[word], _PASSAGE] = seen.base + passage
        for sentence in range(passages[passage], passages[passage + 1]):
            words = range(sentences[sentence], sentences[sentence + 1])
            stamps = seen.base + passage, seen.base + sentence
            for word in words:
                _mark(batch, glosses, seen, word, seen.base + sentence)
            for word in words:
                if offsets[word + 1] - offsets[word] > 1:
                    for sense in range(offsets[word], offsets[word + 1]):
                        _count(batch, glosses, seen, (word, sense), stamps, values)


def _mark(batch: Batch, glosses: GlossArrays, seen: _Seen, word: int, stamp: int) -> None:
    """Note that the sentence has the word, and the terms that define it."""
    (offsets, synsets, _), marks, itself = batch.candidates, seen.marks, seen.terms[word]
    marks[itself, _SENTENCE], marks[itself, _WORD] = stamp, word
    for sense in range(offsets[word], min(offsets[word + 1], offsets[word] + _DEFINING_SENSES)):
        first = glosses.offsets[synsets[sense]]
        for place in range(first, first + glosses.defined[synsets[sense]]):
            term = glosses.terms[place]
            is_alone = marks[term, _DEFINED] != stamp or marks[term, _DEFINER] == itself
            marks[term, _DEFINED], marks[term, _DEFINER] = stamp, itself if is_alone else _SHARED


def _count(
    batch: Batch,
    glosses: GlossArrays,
    seen: _Seen,
    candidate: tuple[int, int],
    stamps: tuple[int, int],
    values: Array,
) -> None:
    """Add up one candidate's overlaps: first its gloss, then the related definitions."""
    (word, sense), (passage, sentence) = candidate, stamps
    marks, heads, itself = seen.marks, batch.words.heads, seen.terms[word]
    synset = batch.candidates.synsets[sense]
    first = glosses.related_offsets[synset]
    for link in range(first - 1, min(glosses.related_offsets[synset + 1], first + _MOST_RELATED)):
        is_gloss = link < first
        source = synset if is_gloss else glosses.related[link]
        examples = glosses.offsets[source] + glosses.defined[source]
        end = glosses.offsets[source + 1] if is_gloss else examples
        for place in range(glosses.offsets[source], end):
            term = glosses.terms[place]
            if not is_gloss and marks[term, _PASSAGE] != passage:
                continue
            if term == itself or marks[term, _COUNTED] == seen.base + sense:
                continue
            marks[term, _COUNTED], rarity = seen.base + sense, glosses.rarity[term]
            if marks[term, _SENTENCE] == sentence:
                values[SIMPLIFIED if is_gloss else RELATED, sense] += rarity
                other = marks[term, _WORD]
                is_bound = heads[word] == other or heads[other] == word
                if is_gloss and (is_bound or heads[word] == heads[other]):
                    values[NEAR, sense] += rarity
            elif marks[term, _PASSAGE] == passage:
                values[DOCUMENT, sense] += rarity
            is_defined = is_gloss and place < examples and marks[term, _DEFINED] == sentence
            if is_defined and marks[term, _DEFINER] != itself:
                values[ORIGINAL, sense] += rarity
    for kind in range(NEAR + 1):
        if values[kind, sense]:
            values[kind, sense] = math.log1p(values[kind, sense] / _DAMPING)


class Lesk:
    """The glosses' terms."""

    def __init__(self, table: Table, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._terms, self._related = table.ragged("terms"), table.ragged("related")
        self.rarity = table.array("rarity")  # tenths of inverse document frequency; term 0 is none
        self._term_of_entry = table.array("term_of_entry")
        self.arrays = GlossArrays(
            self._terms.values,
            self._terms.offsets,
            table.array("defined"),
            self._related.values,
            self._related.offsets,
            self.rarity,
            self._term_of_entry,
        )
        self._scratch = threading.local()

    def marks(self) -> Array:
        """This thread's, for `add_overlaps`."""
        marks: Array | None = getattr(self._scratch, "marks", None)
        if marks is None or marks.item(-1, _NEXT_STAMP) >= _LAST_STAMP:
            marks = self._scratch.marks = np.zeros((len(self.rarity) + 1, _WORD + 1), np.int32)
            marks[-1, _NEXT_STAMP] = 1
        return marks

    def related(self, synset: int) -> list[int]:
        """Hypernyms, domains, parts, derived words and the like; none if no word is ambiguous."""
        return self._related[synset]

    def defining_words(self, synset: int) -> list[str]:
        """The words of its synonyms and its definition, rarest first."""
        return self._words(self._terms[synset][: self.arrays.defined[synset]])

    def example_words(self, synset: int) -> list[str]:
        """The other words of its examples, rarest first."""
        return self._words(self._terms[synset][self.arrays.defined[synset] :])

    def _words(self, terms: list[int]) -> list[str]:
        entries = self._entry_of_term[sorted(terms, key=self.rarity.__getitem__, reverse=True)]
        return [self._wordnet.entries[entry][:-2] for entry in entries]

    @cached_property
    def _entry_of_term(self) -> Array:
        """A compound has the term of its last word, so only single words are looked at."""
        single = np.flatnonzero(["_" not in entry for entry in self._wordnet.entries])
        entries = np.zeros(len(self.rarity), np.int32)
        entries[self._term_of_entry[single]] = single
        return entries

    def shared_words(self, synset: int, others: list[int]) -> list[str]:
        """The entries in `others` that the synset's gloss or a related one has."""
        signature = set(self._terms[synset])
        for gloss in self._related[synset][:_MOST_RELATED]:
            signature.update(self._terms[gloss][: self.arrays.defined[gloss]])
        shared = (e for e in others if e >= 0 and self._term_of_entry[e] in signature)
        return list(dict.fromkeys(self._wordnet.entries[entry][:-2] for entry in shared))
