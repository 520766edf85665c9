"""The words of a batch of parses, gathered into arrays for the sense ranking."""

from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from semantics.clauses.finder import Clause
from semantics.clauses.noun_phrases import Phrases
from semantics.knowledge.lexemes import code_of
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
    """A column for each fact about the words of a batch."""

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

    @property
    def lengths(self) -> Array:
        """Of the sentences."""
        lengths: Array = self.sentences[1:] - self.sentences[:-1]
        return lengths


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
            np.array([0, *accumulate(len(parsed.parse.words) for parsed in parses)]),
            np.array([*openers, len(parses)]),
            np.array([parsed.is_best for parsed in parses]),
        )

    def words(self, divisions: Divisions) -> Words:
        parses = [parsed.parse for parsed in self.parses]
        lexemes = [word for parse in parses for word in parse.words]
        relations = chain.from_iterable([parse.relations for parse in parses])
        numbers, lengths = np.arange(len(lexemes)), divisions.lengths
        firsts = divisions.sentences[:-1].repeat(lengths)
        first_rows = np.array([parsed.first_row for parsed in self.parses]).repeat(lengths)
        heads = np.fromiter(chain.from_iterable([parse.heads for parse in parses]), np.int64)
        settled = np.full(len(lexemes), -1)
        settled.put(list(self.settled), list(self.settled.values()))
        return Words(
            np.where(settled < 0, self.entries, -1),
            settled,
            numbers - firsts + first_rows,
            np.frombuffer(bytearray([word.is_lower for word in lexemes]), bool),
            np.frombuffer(bytearray([word.pos in _CONTENT for word in lexemes]), bool),
            np.fromiter([word.code for word in lexemes], np.int64),
            np.fromiter([_label_code(word.xpos) for word in lexemes], np.int64),
            np.fromiter(map(_label_code, relations), np.int64),
            np.where(heads < 0, numbers, heads + firsts),
        )
