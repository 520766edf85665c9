"""The stored sentences, facts and changes, as a question looks them up."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
import orjson

from semantics.qa.answers import Evidence
from semantics.qa.store.connection import Connection
from semantics.qa.store.facts import MOST_IN_A_SENTENCE, Change, Fact, Phrase
from semantics.qa.store.passages import Passage, Setting
from semantics.qa.store.rows import EVERYTHING, IN_A_FACT, OF_A_THING, Block, facts_in, passage_in
from semantics.runtime.tables import Array

_WITH_SOURCES = "sentences s JOIN sources o ON o.id = s.source"
_DATE = "coalesce(s.year, o.date, '') || ''"


class Origin(NamedTuple):
    """Where a sentence was told."""

    voice: int  # shared by unnamed texts that continue one another
    date: str  # the last year that it names, or else its document's date


class Mention(NamedTuple):
    """A sentence that has some of the terms sought."""

    terms: frozenset[str]
    date: str


class StoredShelf:
    """For one question, within the store's transaction. It sees the sentences of its scope."""

    def __init__(self, connection: Connection, scope: Block = EVERYTHING) -> None:
        self._db, self._one, self._scope = connection.db, connection.one, scope
        self._passages: dict[int, Passage] = {}
        self._facts: dict[int, list[Fact]] = {}
        self._postings: dict[tuple[frozenset[str], int], Array] = {}

    @cached_property
    def size(self) -> int:
        if self._scope == EVERYTHING:
            return int(self._one("SELECT sentences FROM totals"))
        return int(
            self._one("SELECT count(*) FROM sentences WHERE id BETWEEN ? AND ?", *self._scope)
        )

    def postings(self, terms: Collection[str], most: int) -> Array:
        if (key := (frozenset(terms), most)) not in self._postings:
            self._postings[key] = self._read_postings(terms, most)
        return self._postings[key]

    def _read_postings(self, terms: Collection[str], most: int) -> Array:
        query = """SELECT group_concat(sentence) FROM (SELECT sentence FROM postings
            WHERE term = ? AND sentence BETWEEN ? AND ? ORDER BY sentence DESC LIMIT ?)"""
        lists = (self._one(query, term, *self._scope, most) for term in self.known(terms))
        numbers = np.sort(np.fromstring(",".join(lists), np.int64, sep=","))
        return numbers[np.diff(numbers, prepend=-1) > 0][-most:]  # np.unique is many times slower

    def count(self, term: str, most: int) -> int:
        query = """SELECT count(*) FROM (SELECT 1 FROM postings
            WHERE term = ? AND sentence BETWEEN ? AND ? LIMIT ?)"""
        return int(self._one(query, term, *self._scope, most))

    def known(self, terms: Collection[str]) -> list[str]:
        """Those of the terms that some sentence has."""
        query = """SELECT value FROM json_each(?) WHERE EXISTS
            (SELECT 1 FROM postings WHERE term = value AND sentence BETWEEN ? AND ?)"""
        return [term for (term,) in self._db.execute(query, (_json(sorted(terms)), *self._scope))]

    def _following(self, prefix: str) -> list[str]:
        """The rest of each term that starts so, the most lately used first."""
        query = """SELECT term FROM postings WHERE term > ?1 AND term < ?1 || char(1114111)
            AND sentence BETWEEN ?2 AND ?3 GROUP BY term ORDER BY max(sentence) DESC, term DESC"""
        return [
            term.removeprefix(prefix) for (term,) in self._db.execute(query, (prefix, *self._scope))
        ]

    def mentions(self, among: Collection[str], terms: frozenset[str]) -> dict[int, Mention]:
        """The sentences with a term that is `among` those, latest first, with their `terms`."""
        query = f"""SELECT s.id, s.terms, {_DATE} FROM {_WITH_SOURCES}
            WHERE s.id IN (SELECT value FROM json_each(?)) ORDER BY s.id DESC"""
        rows = self._db.execute(query, (_json(self.postings(among, self.size).tolist()),))
        return {n: Mention(terms.intersection(held.split()), date) for n, held, date in rows}

    def passage(self, number: int) -> Passage:
        """One with no words, if there is no such sentence."""
        if number not in self._passages:
            blob = self._one("SELECT passage FROM analyses WHERE id = ?", number)
            self._passages[number] = (
                passage_in(blob) if blob else Passage([], [], [], [], [], Setting())
            )
        return self._passages[number]

    def earlier(self, number: int, back: int) -> int:
        """The sentence that many before, which may be in an earlier text of its thread."""
        query = "SELECT id FROM sentences WHERE id <= ? ORDER BY id DESC LIMIT 1 OFFSET ?"
        return int(self._one(query, number, back) or number)

    def later(self, number: int, most: int) -> list[int]:
        query = "SELECT id FROM sentences WHERE id > ? ORDER BY id LIMIT ?"
        return [each for (each,) in self._db.execute(query, (number, most))]

    def origin(self, number: int) -> Origin:
        query = f"SELECT coalesce(o.thread, o.id), {_DATE} FROM {_WITH_SOURCES} WHERE s.id = ?"
        return Origin(*self._db.execute(query, (number,)).fetchone())

    def voice(self, name: str) -> int:
        """That of the source's sentences."""
        return int(self._one("SELECT coalesce(thread, id) FROM sources WHERE name = ?", name))

    def evidence(self, number: int, words: Collection[int] = ()) -> Evidence:
        """Its span runs over those words, or else over the whole sentence."""
        told = self.passage(number).words if words else []
        return self._quoted(
            number, (told[min(words)].start, told[max(words)].end) if words else None
        )

    def evidence_of(self, fact: Fact, part: Phrase | Fact) -> Evidence:
        return self._quoted(fact.sentence, (part.start, part.end))

    def _quoted(self, number: int, span: tuple[int, int] | None) -> Evidence:
        query = f"SELECT o.name, s.text, s.start FROM {_WITH_SOURCES} WHERE s.id = ?"
        name, text, start = self._db.execute(query, (number,)).fetchone()
        first, end = span or (0, len(text))
        return Evidence(name, text, start, start + len(text), (start + first, start + end))

    def facts(self, sentence: int) -> list[Fact]:
        if sentence not in self._facts:
            blob = self._one("SELECT facts FROM analyses WHERE id = ?", sentence)
            self._facts[sentence] = facts_in(blob, sentence)
        return self._facts[sentence]

    def fact(self, number: int) -> Fact:
        sentence, place = divmod(number, MOST_IN_A_SENTENCE)
        return self.facts(sentence)[place]

    def search(
        self, predicates: Collection[str], groups: Sequence[Collection[str]]
    ) -> Iterator[Fact]:
        """The facts with a word of each group, and one of the predicates if any. Newest first."""

        def sentences(group: Collection[str]) -> Array:
            starts = (word + IN_A_FACT for word in group)
            terms = [
                start + verb for start in starts for verb in predicates or self._following(start)
            ]
            return self.postings(terms, self.size)

        for number in reduce(np.intersect1d, map(sentences, groups)).tolist()[::-1]:
            for fact in reversed(self.facts(number)):
                keys = {key for phrase in fact.phrases for key in phrase.keys}
                is_it = not predicates or not {fact.lemma, *fact.implies}.isdisjoint(predicates)
                if is_it and not any(map(keys.isdisjoint, groups)):
                    yield fact

    def things(self, word: str) -> list[str]:
        """The things with changes that go by the word, newest first."""
        return self._following(word + OF_A_THING)

    def changes(self, column: str, name: str) -> Iterator[Change]:
        """Those of a `thing` or of a `holder`, newest first and lazily."""
        query = f"""SELECT {", ".join(Change._fields)} FROM changes
            WHERE {column} = ? AND fact BETWEEN ? AND ? ORDER BY fact DESC, id DESC"""
        return map(Change._make, self._db.execute(query, (name, *self._scope.facts)))


def _json(items: list[str] | list[int]) -> str:
    return orjson.dumps(items).decode()
