"""A source, and the rows that are read from it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from semantics.qa.store.passages import Passage
from semantics.qa.store.stored_facts import Statement, dumps, terms_of

_BLOCK_SIZE = 10**8


class StoredSource(NamedTuple):
    """A text as it was told. The fields are the columns of the table `sources`."""

    name: str | None  # None until the store has named it
    text: str
    layout: str = "text"
    thread: int | None = None
    record_of: str | None = None
    date: str | None = None
    id: int | None = None


class Block(NamedTuple):
    """The ids that one source's rows may have.

    Ids thus follow the order of telling, even after a source is read again.
    """

    first: int
    last: int

    @classmethod
    def of(cls, source: int) -> "Block":
        return cls((source - 1) * _BLOCK_SIZE + 1, source * _BLOCK_SIZE)


EVERYTHING = Block(0, 2**62)


class Rows:
    """One source's rows, numbered from 0, made before the store is locked."""

    def __init__(self) -> None:
        self.sentences: list[tuple[int, int, str]] = []
        self.passages: list[tuple[int, str, str]] = []
        self.postings: list[tuple[str, int]] = []
        self.facts: list[tuple[int, int, str]] = []
        self.terms: list[tuple[str, str, int]] = []
        self.changes: list[tuple[int, int, str, str, str, float | None]] = []
        self.things: set[tuple[str, int, str]] = set()

    def add_passage(self, passage: Passage, terms: Collection[str]) -> None:
        """The analysis of the sentence that was added last."""
        sentence = len(self.sentences) - 1
        self.passages.append((sentence, " ".join(sorted(terms)), passage.dumps()))
        self.postings += [(term, sentence) for term in terms]

    def add(self, start: int, text: str, statements: Iterable[Statement]) -> None:
        sentence = len(self.sentences)
        self.sentences.append((sentence, start, text))
        for fact, changes, time in statements:
            number = len(self.facts)
            self.facts.append((number, sentence, dumps(fact)))
            self.terms += [(word, predicate, number) for word, predicate in terms_of(fact)]
            for relation, thing, holder in changes:
                change = (len(self.changes), number, relation, thing.thing, holder.thing, time)
                self.changes.append(change)
                self.things.update((k, number, p.thing) for p in (thing, holder) for k in p.keys)
