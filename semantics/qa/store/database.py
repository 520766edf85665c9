"""The store's tables: adding and removing sources, and looking up facts and changes."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from os import PathLike
from typing import NamedTuple

import orjson

from semantics.facts.fields import Fact, Phrase
from semantics.qa.answers import Evidence
from semantics.qa.store.connection import Connection
from semantics.qa.store.rows import EVERYTHING, Block, Rows, StoredSource
from semantics.qa.store.stored_facts import loads, terms_of
from semantics.qa.store.versions import prepare

_COUNTED = 200  # how far postings are counted, to find a question's rarest word
_FIRST_PAGE, _LARGEST_PAGE = 32, 2048  # rows that are fetched at a time
_AMONG = "IN (SELECT value FROM json_each(?))"
_SOURCE_COLUMNS = ", ".join(StoredSource._fields)


class Stored(NamedTuple):
    """A fact, with its id and its sentence's."""

    id: int
    fact: Fact
    sentence: int


class StoredChange(NamedTuple):
    """A row of the table `changes`."""

    id: int
    fact: int
    relation: str
    thing: str
    holder: str
    time: float | None


class ThreadEnd(NamedTuple):
    """How far a run of unnamed texts has got. It differs once one is added or forgotten."""

    thread: int
    last_source: int
    sources: int


class Store:
    """The tables of one store. Its methods are called within a `transaction`."""

    def __init__(self, path: str | PathLike[str] | None, create: bool = True) -> None:
        self.connection = Connection(path, create)
        self._one = self.connection.one
        self.scope = EVERYTHING  # the rows that look-ups see
        try:
            prepare(self.connection, create)
        except BaseException:
            self.connection.close()
            raise

    @property
    def _db(self) -> sqlite3.Connection:
        return self.connection.db

    def transaction(self, write: bool = False) -> AbstractContextManager[None]:
        if write:
            self.connection.refuse_if_read_only()
            self.connection.allow_readers()
        return self.connection.transaction(write)

    def add(self, source: StoredSource, rows: Rows) -> None:
        marks = ", ".join("?" for _ in source)
        added = self._db.execute(
            f"INSERT INTO sources ({_SOURCE_COLUMNS}) VALUES ({marks})", source
        )
        self.fill(source._replace(id=added.lastrowid), rows)

    def next_id(self) -> int:
        """The id that the next source will have."""
        return int(self._one("SELECT seq FROM sqlite_sequence WHERE name = 'sources'") or 0) + 1

    def fill(self, source: StoredSource, rows: Rows) -> None:
        """Write what was read from a source."""
        row_id, insert = f"? + {_block_of(source).first}", self._db.executemany
        insert(f"INSERT INTO sentences VALUES ({row_id}, {source.id}, ?, ?)", rows.sentences)
        insert(f"INSERT INTO passages VALUES ({row_id}, ?, ?)", rows.passages)
        insert(f"INSERT INTO postings VALUES (?, {row_id})", sorted(rows.postings))
        self._db.execute("UPDATE totals SET sentences = sentences + ?", (len(rows.sentences),))
        insert(f"INSERT INTO facts VALUES ({row_id}, {row_id}, ?)", rows.facts)
        insert(f"INSERT INTO terms VALUES (?, ?, {row_id})", sorted(rows.terms))
        insert(f"INSERT INTO changes VALUES ({row_id}, {row_id}, ?, ?, ?, ?)", rows.changes)
        insert(f"INSERT INTO things VALUES (?, {row_id}, ?)", sorted(rows.things))

    def clear(self, source: StoredSource) -> None:
        """Remove all that was read from a source."""
        db, block = self._db, _block_of(source)
        for number, body in db.execute(
            "SELECT id, body FROM facts WHERE id BETWEEN ? AND ?", block
        ):
            terms = [(*term, number) for term in terms_of(loads(body))]
            db.executemany("DELETE FROM terms WHERE word = ? AND predicate = ? AND fact = ?", terms)
            words = {(word, number) for word, _, _ in terms}
            db.executemany("DELETE FROM things WHERE word = ? AND fact = ?", words)
        for number, held in db.execute(
            "SELECT id, terms FROM passages WHERE id BETWEEN ? AND ?", block
        ):
            postings = [(term, number) for term in held.split()]
            db.executemany("DELETE FROM postings WHERE term = ? AND sentence = ?", postings)
        for table in ("changes", "facts", "passages", "sentences"):
            removed = db.execute(f"DELETE FROM {table} WHERE id BETWEEN ? AND ?", block).rowcount
        db.execute("UPDATE totals SET sentences = sentences - ?", (removed,))

    def remove(self, source: StoredSource) -> None:
        self.clear(source)
        self._db.execute("DELETE FROM sources WHERE id = ?", (source.id,))

    def scrub(self) -> None:
        """Leave no copy of what was removed. It is called outside any transaction."""
        self.connection.erase_deleted()

    def names(self) -> list[str]:
        """Of the sources, oldest first."""
        return [name for (name,) in self._db.execute("SELECT name FROM sources ORDER BY id")]

    def sources(self) -> Iterator[StoredSource]:
        """Oldest first."""
        return self._sources("true")

    def told_as(self, name: str) -> list[StoredSource]:
        """The source of that name, or the records of the text that was told under it."""
        return list(self._sources("name = ? OR record_of = ?", name, name))

    def thread(self, thread: int) -> Iterator[StoredSource]:
        """The unnamed texts that continue one another, oldest first."""
        return self._sources("thread = ?", thread)

    def _sources(self, condition: str, *values: object) -> Iterator[StoredSource]:
        query = f"SELECT {_SOURCE_COLUMNS} FROM sources WHERE {condition} ORDER BY id"
        return map(StoredSource._make, self._db.execute(query, values))

    def thread_end(self) -> ThreadEnd | None:
        """None unless the last source that was told can be continued."""
        thread = self._one("SELECT thread FROM sources ORDER BY id DESC LIMIT 1")
        query = "SELECT thread, max(id), count(*) FROM sources WHERE thread = ?"
        return ThreadEnd(*self._db.execute(query, (thread,)).fetchone()) if thread else None

    def size(self, source: StoredSource) -> tuple[int, int]:
        """How many sentences and facts a source has."""
        query, block = "SELECT count(*) FROM {} WHERE id BETWEEN ? AND ?", _block_of(source)
        return self._one(query.format("sentences"), *block), self._one(
            query.format("facts"), *block
        )

    def last_sentences(self, thread: int, most: int) -> list[str]:
        """The end of a thread, in order."""
        query = """SELECT s.text FROM sentences s CROSS JOIN sources o ON o.id = s.source
            WHERE s.id >= ? AND o.thread = ? ORDER BY s.id DESC LIMIT ?"""
        latest = self._db.execute(query, (Block.of(thread).first, thread, most)).fetchall()
        return [text for (text,) in reversed(latest)]

    def search(
        self,
        predicates: Sequence[str] | None,
        groups: Sequence[Sequence[str]],
    ) -> Iterator[Stored]:
        """The facts with one of the predicates and a word of each group, newest first."""
        condition = f"word {_AMONG} AND fact >= {self.scope.first}" + (
            f" AND predicate {_AMONG}" if predicates else ""
        )
        among = [_json(predicates)] if predicates else []
        count = f"SELECT count(*) FROM (SELECT 1 FROM terms WHERE {condition} LIMIT {_COUNTED})"
        sizes = sorted((self._one(count, _json(g), *among), _json(g)) for g in groups)
        if not all(size for size, _ in sizes):
            return
        rarest, *others = [group for _, group in sizes] or [_json([""])]
        also = f""" AND EXISTS (SELECT 1 FROM terms WHERE word {_AMONG}
            AND predicate = t.predicate AND fact = t.fact)""" * len(others)
        query = f"""SELECT fact FROM terms t WHERE {condition} AND fact < ? {also}
            ORDER BY fact DESC LIMIT ?"""
        before, page = self.scope.last + 1, _FIRST_PAGE
        while True:
            rows = self._db.execute(query, (rarest, *among, before, *others, page)).fetchall()
            for (before,) in dict.fromkeys(rows):
                yield self.stored(before)
            if len(rows) < page:
                return
            page = min(4 * page, _LARGEST_PAGE)

    def stored(self, number: int) -> Stored:
        return self.facts(number - 1, 1)[0]

    def fact(self, number: int) -> Fact:
        return self.stored(number).fact

    def voice(self, name: str) -> int:
        """The same for unnamed texts that continue one another, and otherwise a source's own."""
        return int(self._one("SELECT coalesce(thread, id) FROM sources WHERE name = ?", name))

    def block_of(self, name: str) -> Block | None:
        """The ids of all that was told under a name."""
        query = "SELECT min(id), max(id) FROM sources WHERE name = ? OR record_of = ?"
        first, last = self._db.execute(query, (name, name)).fetchone()
        return Block(Block.of(first).first, Block.of(last).last) if first else None

    def evidence(self, number: int, part: Phrase | Fact) -> Evidence:
        query = """SELECT o.name, s.text, s.start FROM facts f JOIN sentences s ON s.id = f.sentence
            JOIN sources o ON o.id = s.source WHERE f.id = ?"""
        name, text, start = self._db.execute(query, (number,)).fetchone()
        return Evidence(
            name, text, start, start + len(text), (start + part.start, start + part.end)
        )

    def facts(self, after: int, most: int) -> list[Stored]:
        query = "SELECT id, body, sentence FROM facts WHERE id > ? ORDER BY id LIMIT ?"
        return [Stored(n, loads(body), s) for n, body, s in self._db.execute(query, (after, most))]

    def things(self, word: str, modifiers: Sequence[str]) -> list[str]:
        """The things with changes that go by the word and have the modifiers, newest first."""
        also = " AND instr(' ' || replace(thing, '#', ' ') || ' ', ?)" * len(modifiers)
        query = f"""SELECT thing FROM things WHERE word = ? {also} AND fact BETWEEN ? AND ?
            GROUP BY thing ORDER BY max(fact) DESC, thing DESC"""
        rows = self._db.execute(query, (word, *(f" {m} " for m in modifiers), *self.scope))
        return [thing for (thing,) in rows]

    def changes(self, column: str, name: str) -> Iterator[StoredChange]:
        """All changes of a `thing` or a `holder`, newest first and lazily."""
        query = f"""SELECT * FROM changes WHERE {column} = ? AND id >= {self.scope.first}
            AND id < ? ORDER BY id DESC LIMIT ?"""
        before, page = self.scope.last + 1, _FIRST_PAGE
        while rows := self._db.execute(query, (name, before, page)).fetchall():
            for change in map(StoredChange._make, rows):
                yield change
            before, page = change.id, min(4 * page, _LARGEST_PAGE)


def _block_of(source: StoredSource) -> Block:
    assert source.id is not None
    return Block.of(source.id)


def _json(words: Sequence[str]) -> str:
    return orjson.dumps(words).decode()
