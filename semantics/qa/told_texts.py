"""Texts on their way into a store and out of it: told, replaced, read again and forgotten."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from semantics.engine import Engine
from semantics.errors import InputError, SourceExistsError, UnknownSourceError, unknown
from semantics.qa.reading.discourses import Discourse
from semantics.qa.store.database import Store, ThreadEnd
from semantics.qa.store.rows import Rows, StoredSource
from semantics.qa.words import Words
from semantics.text.layouts import Layout
from semantics.text.records import records
from semantics.text.sentences import Segment, lines_of

_CONTEXT = 20  # sentences that are read again, so that a new text's pronouns can refer to them

Status = Literal["added", "replaced", "unchanged"]


@dataclass(frozen=True, slots=True)
class Told:
    """What `tell` did."""

    source: str
    sentences: int
    facts: int
    changed: bool  # false if the source already had this text
    status: Status


class _OpenThread(NamedTuple):
    """The thread that was last continued here, and what its reader remembers."""

    end: ThreadEnd | None
    discourse: Discourse


class Sources:
    """The writing half of a knowledge base. A new text is read before the store is locked."""

    def __init__(self, store: Store, engine: Engine, words: Words) -> None:
        self._store, self._engine, self._words = store, engine, words
        self._open_thread: _OpenThread | None = None

    def add(self, name: str | None, parts: list[StoredSource], replace: bool) -> Told:
        """A text that stands alone, or the records of one."""
        store = self._store
        if name is not None:
            with store.transaction():
                held = self._replaced(name, _named(parts, name))
                if _content(held) == _content(_named(parts, name)):
                    return self._told(name, "unchanged")
                _refuse_if_taken(held, replace)
        read = [self._read(part, Discourse(self._words)) for part in parts]
        with store.transaction(write=True):
            name = self._next_name() if name is None else name
            held = self._replaced(name, _named(parts, name))
            _refuse_if_taken(held, replace)
            self._remove(held)
            for part, rows in zip(_named(parts, name), read, strict=True):
                store.add(part, rows)
            return self._told(name, "replaced" if held else "added")

    def add_unnamed(self, source: StoredSource, continues: bool) -> Told:
        store = self._store
        while True:
            with store.transaction():
                end = store.thread_end() if continues else None
                context = store.last_sentences(end.thread, _CONTEXT) if end else []
            discourse = self._resumed(end, context)
            rows = self._read(source, discourse)
            with store.transaction(write=True):
                if continues and store.thread_end() != end:
                    continue  # another process came between, and may have forgotten the context
                name = self._next_name()
                thread = (end.thread if end else store.next_id()) if continues else None
                store.add(source._replace(name=name, thread=thread), rows)
                told = self._told(name, "added")
                end = store.thread_end()
            self._open_thread = _OpenThread(end, discourse)
            return told

    def forget(self, name: str) -> None:
        with self._store.transaction(write=True):
            if not (held := self._store.told_as(name)):
                raise self.unknown(name)
            self._remove(held)
        try:
            self._store.connection.erase_deleted()
        except InputError as error:
            raise InputError(
                f"{name!r} is forgotten, but the file may still hold its words: {error}"
            ) from None

    def text(self, name: str) -> str:
        for source in self._store.told_as(name):
            if source.name == name:
                return source.text
        raise self.unknown(name)

    def names_under(self, name: str) -> list[str]:
        """The source's name, or those of its records."""
        if not (held := self._store.told_as(name)):
            raise self.unknown(name)
        return [source.name for source in held if source.name]

    def segments(self, sources: Iterable[StoredSource]) -> Iterator[Segment]:
        """Their sentences, each with its source's name. A thread is one document."""
        thread = None
        for source in sources:
            continues, thread = source.thread is not None and source.thread == thread, source.thread
            for segment in self._engine.segments(lines_of(source.text), source.layout):
                segment.origin = {"source": source.name}
                segment.opens_document = segment.opens_document and not continues
                yield segment

    def read_all(self) -> None:
        """Read every source again, within the caller's transaction."""
        self._read_again(self._store.sources())

    def _next_name(self) -> str:
        name = f"text {self._store.next_id()}"
        while self._store.told_as(name):
            name += "+"
        return name

    def _replaced(self, name: str, parts: list[StoredSource]) -> list[StoredSource]:
        """What is held under the name, or under that of one of its records."""
        names = dict.fromkeys([name, *(part.name for part in parts if part.name)])
        return list(dict.fromkeys(held for n in names for held in self._store.told_as(n)))

    def _remove(self, sources: list[StoredSource]) -> None:
        """The rest of a thread is read again, since its pronouns may have stood for these."""
        for source in sources:
            self._store.remove(source)
            if source.thread is not None:
                self._read_again(self._store.thread(source.thread))

    def _read_again(self, sources: Iterable[StoredSource]) -> None:
        self._open_thread = None
        thread, discourse = None, Discourse(self._words)
        for source in sources:
            if source.thread is None or source.thread != thread:
                thread, discourse = source.thread, Discourse(self._words)
            self._store.clear(source)
            self._store.fill(source, self._read(source, discourse))

    def _resumed(self, end: ThreadEnd | None, context: list[str]) -> Discourse:
        """A reader that has read the end of the thread."""
        open_thread, self._open_thread = self._open_thread, None
        if end and open_thread and open_thread.end == end:
            return open_thread.discourse
        discourse = Discourse(self._words)
        self._read(StoredSource(None, "\n\n".join(context)), discourse)
        return discourse

    def _read(self, source: StoredSource, discourse: Discourse) -> Rows:
        rows = Rows()
        for sentence in self._engine.stream(lines_of(source.text), source.layout):
            discourse.read(sentence, source.date, rows)
        return rows

    def _told(self, name: str, status: Status) -> Told:
        sources = self._store.told_as(name)
        sentences, facts = map(sum, zip(*map(self._store.size, sources), strict=True))
        return Told(name, sentences, facts, status != "unchanged", status)

    def unknown(self, name: str) -> UnknownSourceError:
        names = self._store.names()
        wholes = (each.rpartition("#")[0] for each in names if "#" in each)  # of records
        return UnknownSourceError(unknown("source", name, dict.fromkeys([*wholes, *names])))


def records_of(source: StoredSource, layout: Layout) -> list[StoredSource]:
    """A source of plain text for each record, so that an answer's offsets count in its words.

    Each is named `#` and its id until the whole has a name.
    """
    parts: dict[str, StoredSource] = {}
    for record in records(lines_of(source.text), layout):
        name = f"#{record.id}"
        if name in parts:
            raise InputError(f"two records have the id {record.id!r}; give each its own")
        parts[name] = source._replace(name=name, text=record.text, layout="text", record_of="")
    if not parts:
        raise InputError("the text has no records; give it some")
    return list(parts.values())


def _named(parts: list[StoredSource], name: str) -> list[StoredSource]:
    return [
        part._replace(name=name)
        if part.record_of is None
        else part._replace(name=f"{name}{part.name}", record_of=name)
        for part in parts
    ]


def _content(sources: list[StoredSource]) -> list[StoredSource]:
    """What was told, without the place that the store gave it."""
    return [source._replace(id=0, thread=None) for source in sources]


def _refuse_if_taken(held: list[StoredSource], replace: bool) -> None:
    if held and not replace:
        name = held[0].record_of or held[0].name
        raise SourceExistsError(
            f"the store already has a text named {name!r}; choose another name, or replace it"
        )
