"""The words of a batch of parses, gathered into arrays for the sense ranking."""

from array import array
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from semantics.clauses.finder import Clause
from semantics.clauses.noun_phrases import Phrases
from semantics.knowledge.lexemes import Lexeme, code_of
from semantics.knowledge.rules import Restriction
from semantics.parsing.parses import Parse
from semantics.runtime.tables import Array
from semantics.senses.ranking import Candidates, Ruling

_CONTENT = frozenset(["NOUN", "PROPN", "VERB", "ADJ", "ADV"])
_label_code = cache(code_of)


class Parsed(NamedTuple):
    """One parse of a sentence whose senses are to be ranked."""

    parse: Parse
    phrases: Phrases
    clauses: list[Clause]
    first_row: int  # in the scorer's output
    opens_passage: bool
    is_best: bool  # of its sentence; only that one is context for the rest of the passage


class SlotPair(NamedTuple):
    """A noun in a slot of a verb or an adjective."""

    governor: int
    noun: int
    row: int  # of the slot's preferences, or -1
    slot: int  # its place in SENSE_SLOTS, or -1
    stand_in: int  # a synset for a noun that has no senses, such as a pronoun; or -1


class Bond(NamedTuple):
    """A restriction on some senses of a verb, and the noun that it applies to."""

    verb: int
    noun: int
    restriction: Restriction
    stand_in: int  # as in a pair


class Words(NamedTuple):
    """A column of integers for each fact about the words of a batch."""

    entries: Array  # in WordNet; -1 for a word with no senses to rank
    settled: Array  # the one synset that such a word has, or -1
    rows: Array  # in the scorer's output
    is_lower: Array
    is_content: Array  # a noun, a name, a full verb, an adjective or an adverb
    codes: Array  # the hashes of lemmas, of tags and of relations
    tags: Array
    relations: Array
    heads: Array  # the root is its own head


class Divisions(NamedTuple):
    """How the words of a batch fall into sentences and passages."""

    sentences: Array  # each one's first word, and the total; a rival parse counts as a sentence
    passages: Array  # each one's first sentence, and the total
    is_best: Array  # by sentence


class Batch(NamedTuple):
    """What the kernels that gather evidence read."""

    words: Words
    divisions: Divisions
    candidates: Candidates  # the shares are a first guess


@dataclass
class Contexts:
    """What is gathered, a parse at a time. Words are numbered through the batch."""

    parses: list[Parsed] = field(default_factory=list)
    entries: list[int] = field(default_factory=list)
    settled: dict[int, int] = field(default_factory=dict)
    pairs: list[SlotPair] = field(default_factory=list)
    bonds: list[Bond] = field(default_factory=list)
    rulings: list[tuple[int, Ruling]] = field(default_factory=list)  # each with its word

    def divisions(self) -> Divisions:
        parses = self.parses
        openers = [number for number, parsed in enumerate(parses) if parsed.opens_passage]
        return Divisions(
            np.array([0, *accumulate([len(parsed.parse.words) for parsed in parses])]),
            np.array([*openers, len(parses)]),
            np.array([parsed.is_best for parsed in parses]),
        )

    def words(self) -> Words:
        entries, settled = self.entries.copy(), [-1] * len(self.entries)
        for word, synset in self.settled.items():
            entries[word], settled[word] = -1, synset
        lexemes: list[Lexeme] = []
        rows: list[int] = []
        relations: list[int] = []
        heads: list[int] = []
        for parsed in self.parses:
            parse, first = parsed.parse, len(lexemes)
            lexemes += parse.words
            rows += range(parsed.first_row, parsed.first_row + len(parse.words))
            relations += map(_label_code, parse.relations)
            heads += [first + (word if head < 0 else head) for word, head in enumerate(parse.heads)]
        is_lower: list[int] = [word.is_lower for word in lexemes]
        is_content: list[int] = [word.pos in _CONTENT for word in lexemes]
        codes, tags = [word.code for word in lexemes], [_label_code(word.xpos) for word in lexemes]
        numbers = array("q")  # far quicker to fill from lists than NumPy's own
        for column in (entries, settled, rows, is_lower, is_content, codes, tags, relations, heads):
            numbers.fromlist(column)
        return Words._make(np.frombuffer(numbers, np.int64).reshape(len(Words._fields), -1))
