"""Lesk overlap: the words that a sense's gloss shares with the context, weighted by rarity.

Glosses are stored as term ids. A synset's terms are those of its synonyms and definition, then
those of its examples.
"""

import math
import threading
from functools import cached_property

import numpy as np

from semantics.knowledge.wordnet import WordNet
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array, Table

# original: the definition against the definitions of the other words' senses.
# simplified: the gloss against the sentence.
# related: the glosses of hypernyms, hyponyms, parts and so on against the sentence.
# document: the sense's own and related glosses against the rest of the passage.
# near: the gloss against the word's head, dependents and sisters.
OVERLAPS = ("original", "simplified", "related", "document", "near")
FORMS = {"original": OVERLAPS[:1], "simplified": OVERLAPS[1:2], "extended": OVERLAPS}
_LAST_STAMP = 2**30
_SHARED = -1  # more than one word's definitions have the term


def overlaps(
    synsets: Array,
    candidates: Array,
    words: Array,
    heads: Array,
    readings: Array,
    passages: Array,
    terms: Array,
    term_offsets: Array,
    defined: Array,
    related: Array,
    related_offsets: Array,
    rarity: Array,
    marks: Array,
    base: int,
    found: Array,
) -> None:
    """Fill in the OVERLAPS, a row each, for every candidate synset.

    `candidates` gives each word's range of synsets, `words` each word's term, `readings` each
    reading's range of words, and `passages` each passage's range of readings. `marks` has, by term,
    the last passage, reading and candidate that it was seen in, who has it defined, and the word
    that it is. It is kept between calls, so the first three are numbered from `base`.
    """
    for passage in range(len(passages) - 1):
        for word in range(readings[passages[passage]], readings[passages[passage + 1]]):
            marks[words[word], 0] = base + passage
        for reading in range(passages[passage], passages[passage + 1]):
            stamp = base + reading
            for word in range(readings[reading], readings[reading + 1]):
                marks[words[word], 1], marks[words[word], 5] = stamp, word
                for sense in range(
                    candidates[word], min(candidates[word + 1], candidates[word] + 4)
                ):
                    first = term_offsets[synsets[sense]]
                    for place in range(first, first + defined[synsets[sense]]):
                        term = terms[place]
                        alone = marks[term, 3] != stamp or marks[term, 4] == words[word]
                        marks[term, 3], marks[term, 4] = stamp, words[word] if alone else _SHARED
            for word in range(readings[reading], readings[reading + 1]):
                if candidates[word + 1] - candidates[word] < 2:
                    continue
                own = words[word]
                for sense in range(candidates[word], candidates[word + 1]):
                    synset = synsets[sense]
                    for link in range(related_offsets[synset] - 1, related_offsets[synset + 1]):
                        is_own = link < related_offsets[synset]
                        gloss = synset if is_own else related[link]
                        definition_end = term_offsets[gloss] + defined[gloss]
                        for place in range(
                            term_offsets[gloss],
                            term_offsets[gloss + 1] if is_own else definition_end,
                        ):
                            term = terms[place]
                            if term == own or marks[term, 2] == base + sense:
                                continue
                            marks[term, 2] = base + sense
                            if marks[term, 1] == stamp:
                                found[1 if is_own else 2, sense] += rarity[term]
                                other = marks[term, 5]
                                is_bound = heads[word] == other or heads[other] == word
                                if is_own and (is_bound or heads[word] == heads[other]):
                                    found[4, sense] += rarity[term]
                            elif marks[term, 0] == base + passage:
                                found[3, sense] += rarity[term]
                            defines = is_own and place < definition_end
                            if defines and marks[term, 3] == stamp and marks[term, 4] != own:
                                found[0, sense] += rarity[term]
                    for kind in range(5):  # damped, so that a long gloss does not win by its length
                        found[kind, sense] = math.log1p(found[kind, sense] / 60)


_OVERLAPS = Kernel("sense ranking", overlaps)


class Lesk:
    def __init__(self, table: Table, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._terms, self._related = table.ragged("terms"), table.ragged("related")
        self._scratch = threading.local()
        self._defined = table.array("defined")
        self.rarity = table.array("rarity")  # tenths of inverse document frequency; term 0 is none
        self.term_of_entry = table.array("term_of_entry")

    def __call__(
        self,
        synsets: Array,
        candidates: Array,
        terms: Array,
        heads: Array,
        readings: Array,
        passages: Array,
        found: Array,
    ) -> None:
        glosses = (self._terms.values, self._terms.offsets, self._defined)
        links = (self._related.values, self._related.offsets)
        scratch = self._scratch
        if getattr(scratch, "base", _LAST_STAMP) >= _LAST_STAMP:
            scratch.marks, scratch.base = np.zeros((len(self.rarity), 6), np.int32), 1
        base, scratch.base = scratch.base, scratch.base + len(synsets) + len(readings)
        batch = (synsets, candidates, terms, heads, readings, passages)
        _OVERLAPS(*batch, *glosses, *links, self.rarity, scratch.marks, base, found)

    def related(self, synset: int) -> list[int]:
        """Hypernyms, domains, parts, derived words and the like; none if no word is ambiguous."""
        return self._related[synset]

    def defining_words(self, synset: int) -> list[str]:
        """The words of its synonyms and its definition, rarest first."""
        return self._words(self._terms[synset][: self._defined[synset]])

    def example_words(self, synset: int) -> list[str]:
        """The other words of its examples, rarest first."""
        return self._words(self._terms[synset][self._defined[synset] :])

    def _words(self, terms: list[int]) -> list[str]:
        entries = self._entry_of_term[sorted(terms, key=self.rarity.__getitem__, reverse=True)]
        return [self._wordnet.entries[entry][:-2] for entry in entries]

    @cached_property
    def _entry_of_term(self) -> Array:
        """A compound has the term of its last word, so only single words are looked at."""
        single = np.flatnonzero(["_" not in entry for entry in self._wordnet.entries])
        entries = np.zeros(len(self.rarity), np.int32)
        entries[self.term_of_entry[single]] = single
        return entries

    def shared_words(self, synset: int, others: list[int]) -> list[str]:
        """The entries in `others` that the synset's own or related glosses have."""
        signature = set(self._terms[synset])
        for gloss in self._related[synset]:
            signature.update(self._terms[gloss][: self._defined[gloss]])
        shared = (
            entry for entry in others if entry >= 0 and self.term_of_entry[entry] in signature
        )
        return list(dict.fromkeys(self._wordnet.entries[entry][:-2] for entry in shared))
