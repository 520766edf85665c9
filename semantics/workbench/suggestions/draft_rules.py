"""A rule that might mend an example, and its TOML."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

Values = dict[str, Any]


@dataclass(frozen=True, eq=False)
class DraftRule:
    """One table of a rule file.

    Drafts with the same `slot` become one table: TOML allows a header only once, and a second
    restriction on one role would narrow the first.
    """

    header: str  # as in `[[rule]]` or `[words.nutrunner]`
    values: Values
    words: frozenset[str] = frozenset()  # it bears only on sentences with one of these, if any
    slot: object = None
    wider: tuple["DraftRule", ...] = field(default=(), repr=False)  # the most general first
    bolder: tuple["DraftRule", ...] = field(default=(), repr=False)  # only if they mend more
    replaces: bool = False  # a user's rule, whose name it keeps
    marker: str = ""  # a word that those sentences must have as well

    def bears_on(self, spellings: frozenset[str]) -> bool:
        has_word = not self.words or not self.words.isdisjoint(spellings)
        return has_word and (not self.marker or self.marker in spellings)

    def toml(self) -> str:
        lines = (f"{key_text(key)} = {_value_text(value)}" for key, value in self.values.items())
        return "\n".join([self.header, *lines]) + "\n"


def word_rule(spelling: str, words: Iterable[str] = (), **values: str) -> DraftRule:
    header = f"[words.{key_text(spelling)}]"
    return DraftRule(
        header, values, frozenset([*words, *re.findall(r"\w+", spelling.lower())]), header
    )


def list_rule(path: str, word: str, action: str = "add") -> DraftRule:
    """`path` is the file, the table and the list, as in `stance.factive`."""
    header = f"[lexicon.{path}]"
    return DraftRule(header, {action: [word]}, frozenset(word.split("_")[:1]), header)


def merged(drafts: Iterable[DraftRule], taken: Collection[str]) -> dict[object, DraftRule]:
    """By slot, or else by the draft itself. Each has a name of its own, and none that is taken."""
    tables: dict[object, DraftRule] = {}
    for draft in drafts:
        key = draft.slot or draft
        tables[key] = _joined(tables[key], draft) if key in tables else draft
    names = set(taken)
    for key, table in tables.items():
        if "name" in table.values and not table.replaces:
            stem = name = table.values["name"]
            for number in range(2, len(names) + 3):
                name = f"{stem}-{number}" if name in names else name
            names.add(name)
            tables[key] = replace(table, values=table.values | {"name": name})
    return tables


def _joined(first: DraftRule, second: DraftRule) -> DraftRule:
    values = second.values | first.values
    for key, value in second.values.items():
        if isinstance(value, list) and key in first.values:
            values[key] = list(dict.fromkeys(first.values[key] + value))
    words = first.words | second.words if first.words and second.words else frozenset()
    return replace(first, values=values, words=words)


def toml_of(tables: Iterable[DraftRule]) -> str:
    return "\n".join(table.toml() for table in tables)


def key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value_text(key)


def _value_text(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{key_text(key)} = {_value_text(item)}" for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value_text, value))}]"
    return json.dumps(value, ensure_ascii=not str(value).isprintable())
