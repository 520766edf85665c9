"""The stored sentences, as retrieval reads them."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np
import orjson

from semantics.qa.answers import Evidence
from semantics.qa.store.database import Store
from semantics.qa.store.passages import Passage
from semantics.qa.store.rows import EVERYTHING
from semantics.runtime.tables import Array

_QUICKER_TO_READ = 500  # sentences whose terms can be read in the time of a look at the index


class Origin(NamedTuple):
    """Where a sentence was told."""

    voice: int  # shared by unnamed texts that continue one another
    date: str


class StoredShelf:
    """For one question, within the store's transaction and scope."""

    def __init__(self, store: Store) -> None:
        self._db, self._one, self._scope = store.connection.db, store.connection.one, store.scope
        self.voice = store.voice
        self._passages: dict[int, Passage] = {}

    @cached_property
    def size(self) -> int:
        if self._scope == EVERYTHING:
            return int(self._one("SELECT sentences FROM totals"))
        return int(
            self._one("SELECT count(*) FROM sentences WHERE id BETWEEN ? AND ?", *self._scope)
        )

    def postings(self, terms: Collection[str], most: int) -> Array:
        query = """SELECT json_group_array(sentence) FROM (SELECT sentence FROM postings
            WHERE term = ? AND sentence BETWEEN ? AND ? ORDER BY sentence DESC LIMIT ?)"""
        numbers: list[int] = []
        for term in self.known(terms):
            numbers += orjson.loads(self._one(query, term, *self._scope, most))
        return np.unique(np.array(numbers, np.int64))[-most:]

    def having_both(
        self, terms: frozenset[str], others: frozenset[str]
    ) -> dict[int, frozenset[str]]:
        """The sentences with one of `terms` and one of `others`, latest first, and which ones."""
        numbers = self.postings(terms, self.size)
        if len(numbers) > _QUICKER_TO_READ:
            numbers = np.intersect1d(numbers, self.postings(others, self.size), assume_unique=True)
        query = """SELECT id, terms FROM passages
            WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id DESC"""
        wanted = terms | others
        rows = self._db.execute(query, (orjson.dumps(numbers.tolist()).decode(),))
        shared = ((number, wanted.intersection(held.split())) for number, held in rows)
        return {number: held for number, held in shared if not others.isdisjoint(held)}

    def known(self, terms: Collection[str]) -> list[str]:
        """Those of the terms that some sentence has."""
        query = """SELECT value FROM json_each(?) WHERE EXISTS
            (SELECT 1 FROM postings WHERE term = value AND sentence BETWEEN ? AND ?)"""
        listed = orjson.dumps(sorted(terms)).decode()
        return [term for (term,) in self._db.execute(query, (listed, *self._scope))]

    def passage(self, number: int) -> Passage:
        """One with no words, if there is no such sentence."""
        if number not in self._passages:
            body = self._one("SELECT body FROM passages WHERE id = ?", number)
            self._passages[number] = Passage.loads(body or '{"setting": {}}')
        return self._passages[number]

    def earlier(self, number: int, back: int) -> int:
        """The sentence that many before, which may be in an earlier text of its thread."""
        query = "SELECT id FROM sentences WHERE id <= ? ORDER BY id DESC LIMIT 1 OFFSET ?"
        return int(self._one(query, number, back) or number)

    def origin(self, number: int) -> Origin:
        query = """SELECT coalesce(o.thread, o.id), coalesce(o.date, '')
            FROM sentences s JOIN sources o ON o.id = s.source WHERE s.id = ?"""
        return Origin(*self._db.execute(query, (number,)).fetchone())

    def evidence(self, number: int, words: Collection[int] = ()) -> Evidence:
        """Its span runs over those words, or else over the whole sentence."""
        query = """SELECT o.name, s.text, s.start
            FROM sentences s JOIN sources o ON o.id = s.source WHERE s.id = ?"""
        name, text, start = self._db.execute(query, (number,)).fetchone()
        span = (start, start + len(text))
        if words:
            told = self.passage(number).words
            span = (start + told[min(words)].start, start + told[max(words)].end)
        return Evidence(name, text, start, start + len(text), span)
