"""The knowledge base: tell it text, then ask."""

from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from threading import RLock
from typing import TYPE_CHECKING, Any, Self

import semantics
from semantics.engine import Engine
from semantics.errors import InputError, unknown
from semantics.qa.answering.asking import Asker
from semantics.qa.answers import Answer
from semantics.qa.questions.reader import interpretations, without_opening
from semantics.qa.reading.statements import Discourse
from semantics.qa.store import export
from semantics.qa.store.database import Rows, Store
from semantics.qa.words import words_of
from semantics.text.files import checked
from semantics.text.sentences import lines_of

if TYPE_CHECKING:
    import networkx as nx

MAX_TEXT = 20_000_000  # characters in one source
MAX_QUESTION = 500
MAX_NAME = 1000
_CONTEXT = 20  # sentences that are read again, so that a new text's pronouns can refer to them
_PAGE = 500


@dataclass(frozen=True, slots=True)
class Told:
    source: str
    sentences: int
    facts: int
    changed: bool  # false if the source already had this text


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
        self._engine = engine or semantics._default_engine()
        self._words = words_of(self._engine.language)
        self._store, self._lock = Store(path, create), RLock()
        self._talk: tuple[str, Discourse] | None = None  # the last unnamed source, and its context

    def tell(self, text: str, source: str | None = None) -> Told:
        """Add a document, whole or not at all.

        Telling a named source again replaces it. Texts without a name continue one another.
        """
        check_text(text, "the text")
        if source is not None:
            check_text(source, "a source's name", MAX_NAME)
        with self._lock:
            store = self._store
            with store.transaction():
                if source is not None and store.text(source) == text:
                    return Told(source, *store.size(source), False)
                context = store.last_sentences(_CONTEXT) if source is None else []
            talk, self._talk = self._talk, None
            if talk and context and context[-1][0] == talk[0]:
                discourse = talk[1]
            else:
                discourse = Discourse(self._words)
                self._read("\n\n".join(sentence for _, sentence in context), discourse)
            rows = self._read(text, discourse)
            store.allow_readers()
            with store.transaction(write=True):
                if source is not None and store.text(source) is not None:
                    store.remove(source)
                name = store.add(source, text, rows)
            self._talk = (name, discourse) if source is None else None
        return Told(name, len(rows.sentences), len(rows.facts), True)

    def ask(self, question: str, limit: int = 20) -> list[Answer]:
        """Best first, and the most recent among equals. Empty if the answer is not known."""
        check_text(question, "the question", MAX_QUESTION)
        if not isinstance(limit, int) or limit < 1:
            raise InputError(f"the limit must be a whole number of 1 or more, not {limit!r}")
        question = " ".join(question.replace("\ufeff", "").split()).rstrip("?.! ")
        question = without_opening(question, self._words)
        if not any(character.isalnum() for character in question):
            raise InputError("the question has no words; ask one such as “Who left?”")
        (sentence,) = self._engine.analyze(question[0].upper() + question[1:] + "?", "lines")
        if not sentence.readings:
            return []
        with self._lock, self._store.transaction():
            asker = Asker(self._words, self._store, limit)
            return next(filter(None, map(asker, interpretations(sentence, self._words))), [])

    def forget(self, source: str) -> None:
        """Remove a source's text and all that was read from it."""
        with self._lock, self._store.transaction(write=True):
            self._text(source)
            self._store.remove(source)
            self._talk = None

    def sources(self) -> list[str]:
        """Oldest first."""
        with self._lock, self._store.transaction():
            return list(self._store.sources())

    def text(self, source: str) -> str:
        """As it was told. An answer's offsets count in it."""
        with self._lock, self._store.transaction():
            return self._text(source)

    def reanalyze(self) -> None:
        """Read every source again, as a later release or other rules would."""
        store = self._store
        with self._lock, store.transaction(write=True):
            sources, self._talk = store.sources(), None
            for name in sources:
                store.clear(name)
            talk = Discourse(self._words)
            for name, is_named in sources.items():
                own = Discourse(self._words)
                store.fill(name, self._read(self._text(name), own if is_named else talk))
                talk = Discourse(self._words) if is_named else talk

    def facts(self) -> Iterator[dict[str, Any]]:
        """Each fact as plain data, oldest first."""
        last = 0
        while True:
            with self._lock, self._store.transaction():
                page = self._store.facts(last, _PAGE)
                records = [export.record(s, self._store.evidence(s.id, s.fact)) for s in page]
            if not page:
                return
            yield from records
            last = page[-1].id

    def graph(self) -> "nx.MultiDiGraph":
        """A node for each fact and each thing, and an edge for each role."""
        return export.graph(self.facts())

    def close(self) -> None:
        with self._lock:
            self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _text(self, source: str) -> str:
        check_text(source, "a source's name", MAX_NAME)
        if (text := self._store.text(source)) is None:
            raise InputError(unknown("source", source, self._store.sources()))
        return text

    def _read(self, text: str, discourse: Discourse) -> Rows:
        rows = Rows()
        for sentence in self._engine.stream(lines_of(text)):
            rows.add(sentence.start, sentence.text, discourse.read(sentence))
        return rows


def check_text(text: object, name: str, most: int = MAX_TEXT) -> None:
    if not isinstance(text, str):
        raise InputError(f"{name} must be a str, not {type(text).__name__}")
    if len(text) > most:
        raise InputError(f"{name} is over the limit of {most:,} characters; shorten or split it")
    if not text.replace("\ufeff", "").strip():
        raise InputError(f"{name} is empty; give it some words")
    checked(text, name)
