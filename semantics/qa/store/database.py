"""The SQLite file: sources, sentences, facts, changes and their indexes."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from semantics.errors import InputError
from semantics.qa.answers import Evidence
from semantics.qa.store.facts import Fact, Phrase, Statement

FORMAT = 1
APPLICATION_ID = 0x53454D41  # SEMA
WAIT_SECONDS = 30  # for another writer
_COUNTED = 200  # how far postings are counted, to find a question's rarest word
_UNGUIDED = 100  # facts that are examined when the index cannot narrow them

_SCHEMA = """
CREATE TABLE sources (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE,
    named INTEGER NOT NULL, text TEXT NOT NULL);
CREATE TABLE sentences (id INTEGER PRIMARY KEY, source INTEGER NOT NULL, start INTEGER NOT NULL,
    text TEXT NOT NULL);
CREATE INDEX sentences_by_source ON sentences (source);
CREATE TABLE facts (id INTEGER PRIMARY KEY, sentence INTEGER NOT NULL, body TEXT NOT NULL);
CREATE INDEX facts_by_sentence ON facts (sentence);
CREATE TABLE terms (word TEXT, predicate TEXT, fact INTEGER,
    PRIMARY KEY (word, predicate, fact)) WITHOUT ROWID;
CREATE TABLE changes (id INTEGER PRIMARY KEY, fact INTEGER NOT NULL, relation TEXT NOT NULL,
    thing TEXT NOT NULL, holder TEXT NOT NULL, time REAL);
CREATE INDEX changes_by_thing ON changes (thing);
CREATE INDEX changes_by_holder ON changes (holder);
CREATE INDEX changes_by_fact ON changes (fact);
CREATE TABLE things (word TEXT, fact INTEGER, thing TEXT,
    PRIMARY KEY (word, fact, thing)) WITHOUT ROWID
"""
_AMONG = "IN (SELECT value FROM json_each(?))"


class Stored(NamedTuple):
    id: int
    fact: Fact
    sentence: int


class StoredChange(NamedTuple):
    id: int
    fact: int
    relation: str
    thing: str
    holder: str
    time: float | None


class Rows:
    """One document's rows, numbered from 0, made before the store is locked."""

    def __init__(self) -> None:
        self.sentences: list[tuple[int, int, str]] = []
        self.facts: list[tuple[int, int, str]] = []
        self.terms: list[tuple[str, str, int]] = []
        self.changes: list[tuple[int, str, str, str, float | None]] = []
        self.things: set[tuple[str, int, str]] = set()

    def add(self, start: int, text: str, statements: Iterable[Statement]) -> None:
        sentence = len(self.sentences)
        self.sentences.append((sentence, start, text))
        for fact, changes, time in statements:
            number = len(self.facts)
            self.facts.append((number, sentence, fact.dumps()))
            self.terms += [(word, predicate, number) for word, predicate in fact.terms()]
            for relation, thing, holder in changes:
                self.changes.append((number, relation, thing.thing, holder.thing, time))
                self.things.update((k, number, p.thing) for p in (thing, holder) for k in p.keys)


class Store:
    def __init__(self, path: str | PathLike[str] | None, create: bool = True) -> None:
        self.name = "the store" if path is None else str(path)
        if path is not None and not (create or Path(path).exists()):
            raise InputError(f"there is no store at {path}; make one with `semantics tell`")
        if path is not None and Path(path).exists() and not Path(path).is_file():
            raise InputError(f"{str(path)!r} is not a file; give a store's path, such as facts.db")
        with self._explained():
            target = ":memory:" if path is None else Path(path).absolute()
            self._db = sqlite3.connect(
                target, WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare(create)
        except BaseException:
            self.close()
            raise

    def _prepare(self, create: bool) -> None:
        if create and self._is_blank():
            with self.transaction(write=True):
                if self._is_blank():  # no other process came first
                    for statement in _SCHEMA.split(";"):
                        self._db.execute(statement)
                    self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    self._db.execute(f"PRAGMA user_version = {FORMAT}")
        if self._one("PRAGMA application_id") != APPLICATION_ID:
            raise InputError(f"{self.name} is not a store of facts; give another path")
        if (version := self._one("PRAGMA user_version")) > FORMAT:
            raise InputError(
                f"{self.name} has format {version}, and this release reads up to {FORMAT}; "
                "upgrade semantics"
            )
        self._one("PRAGMA synchronous = FULL")
        self._one("PRAGMA secure_delete = ON")

    def _is_blank(self) -> bool:
        marks = (
            "SELECT count(*) FROM sqlite_master",
            "PRAGMA application_id",
            "PRAGMA user_version",
        )
        return not any(map(self._one, marks))

    def _one(self, query: str, *values: object) -> Any:
        with self._explained():
            row = self._db.execute(query, values).fetchone()
        return row[0] if row else None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, orjson.JSONDecodeError) as error:
            code = getattr(error, "sqlite_errorname", "")
            if code == "SQLITE_NOTADB":
                raise InputError(
                    f"{self.name} is not a store of facts; give another path"
                ) from None
            fixes = {
                "SQLITE_BUSY": "another process is writing to it, so try again",
                "SQLITE_CANTOPEN": "check that its folder exists and may be written to",
                "SQLITE_READONLY": "check that it and its folder may be written to",
                "SQLITE_FULL": "free some disk space",
            }
            fix = next((f for name, f in fixes.items() if code.startswith(name)), None)
            if isinstance(error, sqlite3.ProgrammingError):
                fix = "open it again"
            fix = fix or "restore it from a copy, or tell its sources to a new store"
            raise InputError(f"cannot use {self.name}: {str(error).rstrip('.')}; {fix}") from None

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All of it or none; a reader sees one state throughout."""
        with self._explained():
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._db:
                yield

    def allow_readers(self) -> None:
        """Switch to the write-ahead log, under which a writer does not block readers."""
        try:
            self._one("PRAGMA journal_mode = WAL")
        except InputError:  # SQLite does not wait here; whoever holds the file is switching it
            self._one("PRAGMA journal_mode")

    def close(self) -> None:
        self._db.close()

    def add(self, name: str | None, text: str, rows: Rows) -> str:
        """The source's name."""
        db, named = self._db, name is not None
        source = db.execute("INSERT INTO sources VALUES (NULL, ?, ?, ?)", (name, named, text))
        if name is None:
            name = f"text {source.lastrowid}"
            while self._one("SELECT 1 FROM sources WHERE name = ?", name):
                name += "+"
            db.execute("UPDATE sources SET name = ? WHERE id = ?", (name, source.lastrowid))
        self.fill(name, rows)
        return name

    def fill(self, name: str, rows: Rows) -> None:
        source = self._one("SELECT id FROM sources WHERE name = ?", name)
        sentence = self._one("SELECT coalesce(max(id), 0) + 1 FROM sentences")
        fact = self._one("SELECT coalesce(max(id), 0) + 1 FROM facts")
        insert = self._db.executemany
        insert(f"INSERT INTO sentences VALUES (? + {sentence}, {source}, ?, ?)", rows.sentences)
        insert(f"INSERT INTO facts VALUES (? + {fact}, ? + {sentence}, ?)", rows.facts)
        insert(f"INSERT INTO terms VALUES (?, ?, ? + {fact})", sorted(rows.terms))
        insert(f"INSERT INTO changes VALUES (NULL, ? + {fact}, ?, ?, ?, ?)", rows.changes)
        insert(f"INSERT INTO things VALUES (?, ? + {fact}, ?)", sorted(rows.things))

    def clear(self, name: str) -> None:
        """Remove all that was read from a source."""
        db, source = self._db, self._one("SELECT id FROM sources WHERE name = ?", name)
        own = f"sentence IN (SELECT id FROM sentences WHERE source = {source})"
        for number, body in db.execute(f"SELECT id, body FROM facts WHERE {own}"):
            terms = [(*term, number) for term in Fact.loads(body).terms()]
            db.executemany("DELETE FROM terms WHERE word = ? AND predicate = ? AND fact = ?", terms)
            words = {(word, number) for word, _, _ in terms}
            db.executemany("DELETE FROM things WHERE word = ? AND fact = ?", words)
        db.execute(f"DELETE FROM changes WHERE fact IN (SELECT id FROM facts WHERE {own})")
        db.execute(f"DELETE FROM facts WHERE {own}")
        db.execute("DELETE FROM sentences WHERE source = ?", (source,))

    def remove(self, name: str) -> None:
        self.clear(name)
        self._db.execute("DELETE FROM sources WHERE name = ?", (name,))

    def sources(self) -> dict[str, bool]:
        """Each source's name, oldest first, and whether the user gave it."""
        return dict(self._db.execute("SELECT name, named FROM sources ORDER BY id"))

    def text(self, name: str) -> str | None:
        text: str | None = self._one("SELECT text FROM sources WHERE name = ?", name)
        return text

    def size(self, name: str) -> tuple[int, int]:
        """How many sentences and facts a source has."""
        query = """SELECT count(DISTINCT s.id), count(f.id) FROM sources o JOIN sentences s
            ON s.source = o.id LEFT JOIN facts f ON f.sentence = s.id WHERE o.name = ?"""
        sentences, facts = self._db.execute(query, (name,)).fetchone()
        return sentences, facts

    def last_sentences(self, most: int) -> list[tuple[str, str]]:
        """The source and text of the sentences that a new unnamed text continues."""
        query = """SELECT o.named, o.name, s.text FROM sentences s CROSS JOIN sources o
            ON o.id = s.source ORDER BY s.id DESC LIMIT ?"""
        found: list[tuple[str, str]] = []
        for named, name, text in self._db.execute(query, (most,)).fetchall():
            if named:
                break
            found.insert(0, (name, text))
        return found

    def search(
        self,
        predicates: Sequence[str] | None,
        groups: Sequence[Sequence[str]],
        most: int,
        strict: bool = False,
    ) -> Iterator[Stored]:
        """Newest first, facts with one of the predicates and a word from each group.

        Unless `strict`, a group that none has is ignored: the caller may know its hyponyms.
        """
        condition = f"word {_AMONG}" + (f" AND predicate {_AMONG}" if predicates else "")
        among = [_json(predicates)] if predicates else []
        count = f"SELECT count(*) FROM (SELECT 1 FROM terms WHERE {condition} LIMIT {_COUNTED})"
        sizes = sorted((self._one(count, _json(g), *among), _json(g)) for g in groups)
        if strict and not sizes[0][0]:
            return
        if sizes and not sizes[0][0]:
            most = min(most, _UNGUIDED)
        rarest, *others = [group for size, group in sizes if size] or [_json([""])]
        also = f""" AND EXISTS (SELECT 1 FROM terms WHERE word {_AMONG}
            AND predicate = t.predicate AND fact = t.fact)""" * len(others)
        query = f"""SELECT fact FROM terms t WHERE {condition} AND fact < ? {also}
            ORDER BY fact DESC LIMIT ?"""
        before, page = 2**62, min(32, most)
        while most > 0:
            rows = self._db.execute(query, (rarest, *among, before, *others, page)).fetchall()
            for (before,) in dict.fromkeys(rows):
                yield self.facts(before - 1, 1)[0]
            most = most - page if len(rows) == page else 0
            page = min(4 * page, most)

    def fact(self, number: int) -> Fact:
        return self.facts(number - 1, 1)[0].fact

    def evidence(self, number: int, part: Phrase | Fact) -> Evidence:
        query = """SELECT o.name, s.text, s.start FROM facts f JOIN sentences s ON s.id = f.sentence
            JOIN sources o ON o.id = s.source WHERE f.id = ?"""
        name, text, start = self._db.execute(query, (number,)).fetchone()
        return Evidence(
            name, text, start, start + len(text), (start + part.start, start + part.end)
        )

    def facts(self, after: int, most: int) -> list[Stored]:
        query = "SELECT id, body, sentence FROM facts WHERE id > ? ORDER BY id LIMIT ?"
        return [
            Stored(n, Fact.loads(body), s) for n, body, s in self._db.execute(query, (after, most))
        ]

    def things(self, word: str, modifiers: Sequence[str], most: int) -> list[str]:
        """The things with changes that go by the word and have the modifiers, newest first."""
        also = " AND instr(' ' || replace(thing, '#', ' ') || ' ', ?)" * len(modifiers)
        query = f"SELECT thing FROM things WHERE word = ? {also} ORDER BY fact DESC LIMIT ?"
        rows = self._db.execute(query, (word, *(f" {m} " for m in modifiers), most))
        return list(dict.fromkeys(thing for (thing,) in rows))

    def has_changes(self, fact: int) -> bool:
        return bool(self._one("SELECT 1 FROM changes WHERE fact = ?", fact))

    def changes(self, column: str, name: str, most: int, until: int = 2**62) -> list[StoredChange]:
        """The latest changes of a `thing` or a `holder`, newest first."""
        query = f"SELECT * FROM changes WHERE {column} = ? AND id <= ? ORDER BY id DESC LIMIT ?"
        return list(map(StoredChange._make, self._db.execute(query, (name, until, most))))


def _json(words: Sequence[str]) -> str:
    return orjson.dumps(words).decode()
