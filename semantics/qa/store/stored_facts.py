"""A fact as the store keeps it: its JSON, its index terms, and the changes that it makes."""

from typing import Any, NamedTuple

import orjson

from semantics.facts.fields import Fact, Phrase


class Change(NamedTuple):
    """`relation` is `at`, `not at` or `maybe at` a place, or `with` or `not with` an owner."""

    relation: str
    thing: Phrase
    holder: Phrase


class Statement(NamedTuple):
    """A fact with what it changes, and when, in hours from the start of today."""

    fact: Fact
    changes: list[Change]
    time: float | None


def terms_of(fact: Fact) -> list[tuple[str, str]]:
    """The words and predicates that it is indexed under."""
    words = {"", *(key for p in fact.phrases for key in p.keys)}
    return [(word, lemma) for lemma in {fact.lemma, *fact.implies} for word in words]


def dumps(fact: Fact) -> str:
    """A JSON object of the fields that differ from their defaults."""
    return orjson.dumps(fact, default=_named_fields).decode()


def loads(text: str) -> Fact:
    fields = orjson.loads(text)
    fields["phrases"] = [Phrase(**_with_tuples(phrase)) for phrase in fields["phrases"]]
    return Fact(**_with_tuples(fields))


def _named_fields(record: Fact | Phrase) -> dict[str, Any]:
    defaults = record._field_defaults
    pairs = zip(record._fields, record, strict=True)
    return {name: value for name, value in pairs if value != defaults.get(name)}


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
