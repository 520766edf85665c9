"""The knowledge base: tell it text, then ask."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, count
from os import PathLike
from threading import RLock
from typing import TYPE_CHECKING, Any, Self

from semantics.engine import Engine, default_engine
from semantics.errors import InputError
from semantics.qa.answering.asker import Asker
from semantics.qa.answers import Answer, Evidence
from semantics.qa.lexis import lexis_of
from semantics.qa.questions.as_typed import QuestionReader
from semantics.qa.store import export
from semantics.qa.store.database import Store
from semantics.qa.store.rows import EVERYTHING, StoredSource
from semantics.qa.store.shelves import StoredShelf
from semantics.qa.store.versions import migrate
from semantics.qa.told_texts import Sources, Told, records_of
from semantics.qa.words import words_of
from semantics.runtime.collector import collector_paused
from semantics.runtime.threads import one_blas_thread
from semantics.text.files import checked
from semantics.text.layouts import Layout, layout_of
from semantics.text.sentences import Segment

if TYPE_CHECKING:
    import networkx as nx

    from semantics.find import Match, Pattern

MAX_TEXT = 20_000_000  # characters in one source
MAX_QUESTION = 500
MAX_NAME = 1000
MAX_TURNS = 6  # of a conversation, that a pronoun may refer to
_PAGE = 200  # sentences whose facts are fetched at a time


class KnowledgeBase:
    """Facts in a SQLite file, or in memory if no path is given. Threads may share it.

    engine: analyses the text and the questions; by default, one with the built-in rules.
    create: if false, a missing file is an error.
    """

    def __init__(
        self,
        path: str | PathLike[str] | None = None,
        engine: Engine | None = None,
        *,
        create: bool = True,
    ) -> None:
        self._engine = engine or default_engine()
        self._words = words_of(self._engine.language)
        self._store, self._lock = Store(path, create), RLock()
        self._sources = Sources(self._store, self._engine, self._words)
        try:
            migrate(self._store.connection, self._sources.read_all)
        except BaseException:
            self.close()
            raise

    def tell(
        self,
        text: str,
        source: str | None = None,
        layout: str | Layout | None = None,
        *,
        date: str | datetime.date | None = None,
        replace: bool = True,
        continues: bool = True,
    ) -> Told:
        """Add a document, whole or not at all.

        layout: how to read it, as in `Engine.analyze`; by default, as the source's suffix implies.
        date: when it was written, as 2024, 2024-03 or 2024-03-05. Later news supersedes earlier.
        replace: if false, a name that holds another text raises `SourceExistsError`.
        continues: if false, an unnamed text stands alone, as a named one always does.
        """
        check_text(text, "the text")
        if source is not None:
            check_text(source, "a source's name", MAX_NAME)
        layout = layout_of(source) if layout is None else layout
        layout = layout if isinstance(layout, Layout) else Layout(layout)
        told = StoredSource(source, text, layout.name, date=iso_date(date))
        parts = records_of(told, layout) if layout.has_records else [told]
        with self._lock:
            if source is None and not layout.has_records:
                return self._sources.add_unnamed(told, continues)
            return self._sources.add(source, parts, replace)

    def ask(
        self,
        question: str,
        limit: int = 20,
        *,
        source: str | None = None,
        follows: Sequence[str] = (),
    ) -> list[Answer]:
        """Best first, and the most recent among equals. Empty if no answer is likely.

        source: answer from that source alone.
        follows: the questions and answers just before, which its pronouns may refer to.
        """
        with self._asking(question, limit, source, follows) as asker:
            return asker.answers(limit) if asker else []

    def search(
        self,
        question: str,
        limit: int = 10,
        *,
        source: str | None = None,
        follows: Sequence[str] = (),
    ) -> list[Evidence]:
        """The sentences that bear on a question or on keywords, best first."""
        with self._asking(question, limit, source, follows) as asker:
            return asker.search(limit) if asker else []

    @contextmanager
    def _asking(
        self, question: str, limit: int, source: str | None, follows: Sequence[str]
    ) -> Iterator[Asker | None]:
        check_text(question, "the question", MAX_QUESTION)
        if not isinstance(limit, int) or limit < 1:
            raise InputError(f"the limit must be a whole number of 1 or more, not {limit!r}")
        if source is not None:
            check_text(source, "a source's name", MAX_NAME)
        turns = [follows] if isinstance(follows, str) else list(follows)[-MAX_TURNS:]
        for turn in turns:
            check_text(turn, "an earlier turn")
        store, lexis = self._store, lexis_of(self._engine.language)
        with self._lock, one_blas_thread(), collector_paused(), store.transaction():
            if (scope := EVERYTHING if source is None else store.block_of(source)) is None:
                raise self._sources.unknown(source or "")
            shelf = StoredShelf(store.connection, scope)
            turns = [turn[:MAX_QUESTION] for turn in turns]
            asked = QuestionReader(self._engine, lexis)(question, shelf, turns)
            yield Asker(asked, shelf, lexis) if asked else None

    def find(self, pattern: "str | Pattern", source: str | None = None) -> Iterator["Match"]:
        """The frames that fit a pattern, in every source or in one, oldest first."""
        from semantics.find import Pattern  # Lark is slow to import

        compiled = pattern if isinstance(pattern, Pattern) else Pattern(pattern, self._engine)
        return chain.from_iterable(compiled.find_in_batches(self.segments(source)))

    def segments(self, source: str | None = None) -> Iterator[Segment]:
        """The sentences of the texts, not yet analysed. The store is not locked meanwhile."""
        if source is not None:
            check_text(source, "a source's name", MAX_NAME)
        with self._lock, self._store.transaction():
            names = self._store.names() if source is None else self._sources.names_under(source)
        return self._sources.segments(chain.from_iterable(map(self._stored, names)))

    def _stored(self, name: str) -> list[StoredSource]:
        with self._lock, self._store.transaction():
            return [source for source in self._store.told_as(name) if source.name == name]

    def forget(self, source: str) -> None:
        """Remove a source's text and all that was read from it, leaving no copy in the file."""
        check_text(source, "a source's name", MAX_NAME)
        with self._lock:
            self._sources.forget(source)

    def sources(self) -> list[str]:
        """Oldest first."""
        with self._lock, self._store.transaction():
            return self._store.names()

    def text(self, source: str) -> str:
        """As it was told. An answer's offsets count in it."""
        check_text(source, "a source's name", MAX_NAME)
        with self._lock, self._store.transaction():
            return self._sources.text(source)

    def reanalyze(self) -> None:
        """Read every source again, as a later release or other rules would."""
        with self._lock, self._store.transaction(write=True):
            self._sources.read_all()

    def facts(self) -> Iterator[dict[str, Any]]:
        """Each fact as plain data, oldest first."""
        last, numbers = 0, count(1)
        while True:
            with self._lock, self._store.transaction():
                shelf = StoredShelf(self._store.connection)
                page = shelf.later(last, _PAGE)
                facts = chain.from_iterable(map(shelf.facts, page))
                records = [export.record(next(numbers), f, shelf.evidence_of(f, f)) for f in facts]
            if not page:
                return
            yield from records
            last = page[-1]

    def graph(self) -> "nx.MultiDiGraph":
        """A node for each fact and each thing, and an edge for each role."""
        return export.graph(self.facts())

    def close(self) -> None:
        with self._lock:
            self._store.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def iso_date(date: object) -> str | None:
    if date is None:
        return None
    if isinstance(date, datetime.date):
        return date.isoformat()[:10]
    if isinstance(date, str) and re.fullmatch(r"\d{4}(-\d\d){0,2}", iso := date.strip(), re.ASCII):
        with suppress(ValueError):
            datetime.date.fromisoformat(f"{iso}-01-01"[:10])
            return iso
    raise InputError(
        f"the date must be a text such as '2024', '2024-03' or '2024-03-05', not {date!r}"
    )


def check_text(text: object, name: str, most: int = MAX_TEXT) -> None:
    if not isinstance(text, str):
        raise InputError(f"{name} must be a str, not {type(text).__name__}")
    if len(text) > most:
        raise InputError(f"{name} is over the limit of {most:,} characters; shorten or split it")
    if not text.replace("\ufeff", "").strip():
        raise InputError(f"{name} is empty; give it some words")
    checked(text, name)
