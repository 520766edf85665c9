"""The store's sources: adding, listing and removing them, with all that is read from them."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager
from os import PathLike
from typing import NamedTuple

from semantics.qa.store.connection import Connection
from semantics.qa.store.rows import Block, Rows, StoredSource, fact_terms_in
from semantics.qa.store.versions import prepare

_SOURCE_COLUMNS = ", ".join(StoredSource._fields)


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
        source, marks = source._replace(id=self.next_id()), ", ".join("?" for _ in source)
        self._db.execute(f"INSERT INTO sources ({_SOURCE_COLUMNS}) VALUES ({marks})", source)
        self.fill(source, rows)

    def next_id(self) -> int:
        """The id that the next source will have."""
        return int(self._one("SELECT seq FROM sqlite_sequence WHERE name = 'sources'") or 0) + 1

    def fill(self, source: StoredSource, rows: Rows) -> None:
        """Write what was read from a source."""
        block, insert = Block.of(source.id), self._db.executemany
        row_id = f"? + {block.first}"
        insert(
            f"INSERT INTO sentences VALUES ({row_id}, {source.id}, ?, ?, ?, ?, ?)", rows.sentences
        )
        insert(f"INSERT INTO analyses VALUES ({row_id}, ?, ?)", rows.analyses)
        insert(f"INSERT INTO postings VALUES (?, {row_id})", sorted(rows.postings))
        changes = ((c.relation, c.thing, c.holder, c.time, c.fact) for c in rows.changes)
        insert(f"INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ? + {block.facts.first})", changes)
        self._db.execute("UPDATE totals SET sentences = sentences + ?", (len(rows.sentences),))

    def clear(self, source: StoredSource) -> None:
        """Remove all that was read from a source."""
        db, block = self._db, Block.of(source.id)
        query = """SELECT id, terms, a.facts FROM sentences JOIN analyses a USING (id)
            WHERE id BETWEEN ? AND ?"""
        for number, terms, facts in db.execute(query, block):
            postings = [(term, number) for term in (*terms.split(), *fact_terms_in(facts))]
            db.executemany("DELETE FROM postings WHERE term = ? AND sentence = ?", postings)
        db.execute("DELETE FROM changes WHERE fact BETWEEN ? AND ?", block.facts)
        db.execute("DELETE FROM analyses WHERE id BETWEEN ? AND ?", block)
        removed = db.execute("DELETE FROM sentences WHERE id BETWEEN ? AND ?", block).rowcount
        db.execute("UPDATE totals SET sentences = sentences - ?", (removed,))

    def remove(self, source: StoredSource) -> None:
        self.clear(source)
        self._db.execute("DELETE FROM sources WHERE id = ?", (source.id,))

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
        query = "SELECT count(*), total(facts) FROM sentences WHERE id BETWEEN ? AND ?"
        sentences, facts = self._db.execute(query, Block.of(source.id)).fetchone()
        return sentences, int(facts)

    def last_sentences(self, thread: int, most: int) -> list[str]:
        """The end of a thread, in order."""
        query = """SELECT s.text FROM sentences s CROSS JOIN sources o ON o.id = s.source
            WHERE s.id >= ? AND o.thread = ? ORDER BY s.id DESC LIMIT ?"""
        latest = self._db.execute(query, (Block.of(thread).first, thread, most)).fetchall()
        return [text for (text,) in reversed(latest)]

    def block_of(self, name: str) -> Block | None:
        """The ids of all that was told under a name."""
        query = "SELECT min(id), max(id) FROM sources WHERE name = ? OR record_of = ?"
        first, last = self._db.execute(query, (name, name)).fetchone()
        return Block.of(first, last) if first else None
