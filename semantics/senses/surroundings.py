"""The words around each ambiguous word, as rows of the word vectors."""

from typing import NamedTuple

import numpy as np

from semantics.knowledge.lexemes import code_of
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array
from semantics.runtime.vectors import place_among
from semantics.senses.contexts import Words
from semantics.text import ud

MOST_BOUND, REACH = 10, 7  # words bound to one word; content words on each side of it
# How a word is bound to another. From _BY_RELATION on, each relation has two numbers: one for the
# head that the word has by it, and one for a dependent.
NO_TIE, _BEFORE, _AFTER, _PREPOSITION, _BY_RELATION = range(5)
_CASE, _MARK, _PUNCT = code_of(ud.CASE), code_of(ud.MARK), code_of(ud.PUNCT)


class Vocabulary(NamedTuple):
    """The lemmas and the relations that have vectors, by their hashes in ascending order."""

    word_codes: Array
    word_rows: Array  # a rare word shares the row of a common one like it
    relation_codes: Array

    @property
    def ties(self) -> int:
        return _BY_RELATION + 2 * len(self.relation_codes)


class Surroundings(NamedTuple):
    """A row for each word of a batch. A word with no vector, and an empty place, are -1."""

    rows: Array  # its own vector
    bound: Array  # the vectors of its head, its dependents and their prepositions, and beside it
    ties: Array  # how each of those is bound to it
    near: Array  # the vectors of the content words around it


@Kernel
def surroundings(words: Words, sentences: Array, vocabulary: Vocabulary) -> Surroundings:
    size, (codes, word_rows, relation_codes) = len(words.codes), vocabulary
    around = Surroundings(
        np.empty(size, np.int32),
        np.full((size, MOST_BOUND), -1, np.int32),
        np.zeros((size, MOST_BOUND), np.int32),
        np.full((size, 2 * REACH), -1, np.int32),
    )
    relations = np.empty(size, np.int64)
    for word in range(size):
        place = place_among(codes, words.codes[word], 32) % len(codes)
        around.rows[word] = int(word_rows[place]) if codes[place] == words.codes[word] else -1
        place = place_among(relation_codes, words.relations[word], 32)
        relations[word] = place % len(relation_codes)
    _fill(words, sentences, relations, around)
    return around


def _fill(words: Words, sentences: Array, relations: Array, around: Surroundings) -> None:
    rows, heads = around.rows, words.heads
    counts, content = np.zeros(len(rows), np.int64), np.empty(len(rows), np.int64)
    for sentence in range(len(sentences) - 1):
        first, end, total = sentences[sentence], sentences[sentence + 1], 0
        for word in range(first, end):
            head_row = rows[heads[word]] if heads[word] != word else -1
            _bind(around, counts, word, head_row, _BY_RELATION + 2 * relations[word])
            if word > first:
                _bind(around, counts, word, rows[word - 1], _BEFORE)
            if word + 1 < end:
                _bind(around, counts, word, rows[word + 1], _AFTER)
            if words.is_content[word] and rows[word] >= 0:
                content[total] = word
                total += 1
        passed = 0  # content words
        for word in range(first, end):
            head, relation = heads[word], words.relations[word]
            if head != word and relation != _PUNCT:
                _bind(around, counts, head, rows[word], _BY_RELATION + 2 * relations[word] + 1)
            if relation in (_CASE, _MARK) and heads[head] != head:
                _bind(around, counts, heads[head], rows[word], _PREPOSITION)
            if passed < total and content[passed] < word:
                passed += 1
            if words.entries[word] >= 0:
                _note_near(around, word, content[max(passed - REACH, 0) : total])


def _bind(around: Surroundings, counts: Array, word: int, row: int, tie: int) -> None:
    if counts[word] < MOST_BOUND:
        around.bound[word, counts[word]], around.ties[word, counts[word]] = row, tie
        counts[word] += 1


def _note_near(around: Surroundings, word: int, others: Array) -> None:
    count = 0
    for other in others:
        if count == 2 * REACH:
            return
        if around.rows[other] != around.rows[word]:
            around.near[word, count] = around.rows[other]
            count += 1
