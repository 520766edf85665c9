"""A source, and the rows that are read from it."""

import zlib
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import orjson

from semantics.qa.store.facts import MOST_IN_A_SENTENCE, Change, Fact, Phrase
from semantics.qa.store.passages import Passage

# In the index, a word is followed by one of these and a fact's predicate, or a thing's name.
IN_A_FACT, OF_A_THING = "\t", "\n"
_BLOCK_SIZE = 10**7  # more sentences than the longest text has


class StoredSource(NamedTuple):
    """A text as it was told. The fields are the columns of the table `sources`."""

    name: str | None  # None until the store has named it
    text: str
    layout: str = "text"
    thread: int | None = None
    record_of: str | None = None
    date: str | None = None
    id: int = 0  # until the store has it


class Block(NamedTuple):
    """The ids that the sentences of some sources may have.

    Ids thus follow the order of telling, even after a source is read again.
    """

    first: int
    last: int

    @classmethod
    def of(cls, first_source: int, last_source: int | None = None) -> "Block":
        return cls(
            first_source * _BLOCK_SIZE, ((last_source or first_source) + 1) * _BLOCK_SIZE - 1
        )

    @property
    def facts(self) -> "Block":
        """The ids that their facts may have."""
        return Block(self.first * MOST_IN_A_SENTENCE, (self.last + 1) * MOST_IN_A_SENTENCE - 1)


EVERYTHING = Block(0, 2**53)


class Rows:
    """One source's rows, numbered from 0, made before the store is locked."""

    def __init__(self) -> None:
        self.sentences: list[tuple[int, int, int | None, int, str, str]] = []
        self.analyses: list[tuple[int, bytes, bytes]] = []
        self.postings: list[tuple[str, int]] = []
        self.changes: list[Change] = []

    def add(
        self,
        start: int,
        text: str,
        passage: Passage,
        terms: Collection[str],
        facts: list[tuple[Fact, list[Change]]],
    ) -> None:
        number, facts = len(self.sentences), facts[:MOST_IN_A_SENTENCE]
        fact_terms = sorted({term for fact, changes in facts for term in _terms(fact, changes)})
        year = max(passage.years.values(), default=None)
        self.sentences.append((number, start, year, len(facts), " ".join(sorted(terms)), text))
        body = orjson.dumps(
            {"facts": [fact for fact, _ in facts], "terms": fact_terms}, _named_fields
        )
        self.analyses.append((number, zlib.compress(passage.dumps().encode()), zlib.compress(body)))
        self.postings += [(term, number) for term in (*terms, *fact_terms)]
        for fact_id, (_, changes) in enumerate(facts, number * MOST_IN_A_SENTENCE):
            self.changes += [change._replace(fact=fact_id) for change in changes]


def _terms(fact: Fact, changes: list[Change]) -> Iterator[str]:
    verbs = () if fact.kind == "noun" else (fact.lemma, *fact.implies)
    changed = {name for change in changes for name in (change.thing, change.holder)}
    for phrase in fact.phrases:
        yield from (key + IN_A_FACT + verb for key in phrase.keys for verb in verbs)
        if phrase.thing in changed:
            yield from (key + OF_A_THING + phrase.thing for key in phrase.keys)


def _named_fields(record: Fact | Phrase) -> dict[str, Any]:
    """Those that differ from their defaults."""
    pairs = zip(record._fields, record, strict=True)
    return {name: value for name, value in pairs if value != record._field_defaults.get(name)}


def passage_in(blob: bytes) -> Passage:
    return Passage.loads(zlib.decompress(blob).decode())


def fact_terms_in(blob: bytes) -> list[str]:
    terms: list[str] = orjson.loads(zlib.decompress(blob))["terms"]
    return terms


def facts_in(blob: bytes, sentence: int) -> list[Fact]:
    def with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}

    facts = orjson.loads(zlib.decompress(blob))["facts"]
    for number, fields in enumerate(facts, sentence * MOST_IN_A_SENTENCE):
        fields.update(
            id=number, phrases=[Phrase(**with_tuples(each)) for each in fields["phrases"]]
        )
    return [Fact(**with_tuples(fields)) for fields in facts]
