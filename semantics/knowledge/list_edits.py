"""A user's additions to built-in lists. What is added must have the shape of what is there."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from semantics.errors import unknown
from semantics.knowledge.toml_files import Section

_KINDS = {
    str: "a word in quotes",
    bool: "true or false",
    int: "a number",
    float: "a number",
    list: "a list in square brackets",
    dict: "a table",
}
# The fields of a record that take only the values that they have already.
_CHOICES = ("tag", "paradigm", "case", "number", "gender", "quantifier", "is_a")


class Added(str):
    """A word that a user's file put in a list. Where lists compete, it counts before the rest."""

    edits: Section  # the table that has it,
    key: str  # under this key
    models: Sequence[Any]  # the list as it was

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class Limits(NamedTuple):
    """What a built-in file says may be done to it. The first two hold patterns for paths."""

    open_tables: tuple[str, ...] = ()  # their keys are words, so they take new keys
    fixed: tuple[str, ...] = ()  # they are no word lists, and the code depends on their values
    # The keys of its tables that take only the values that they have already, and these others.
    choices: tuple[Sequence[str], ...] = ()


def _is_among(path: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def edited(table: dict[str, Any], edits: Section, limits: Limits, path: str = "") -> dict[str, Any]:
    """A copy of the table with the edits. The parts that they leave alone are not copied.

    A list grows, and a single value is replaced.
    """
    if not _is_among(path, limits.open_tables):
        edits.check_keys(table)
    result = dict(table)
    for key, value in edits.values.items():
        if _is_among(_dotted(path, key), limits.fixed):
            edits.fail(key, f"{key} is no word list, and a rule file cannot change it")
        for field, *others in limits.choices if isinstance(value, dict) and not path else ():
            known = {record[field] for record in table.values() if field in record}
            edits.table(key).strings(field, valid={*known, *others})
        if key not in table:
            name = _spelt_like(key, list(table))
            result[name] = _shaped(value, list(table.values()), edits, key)
        elif isinstance(table[key], dict):
            result[key] = edited(table[key], edits.table(key), limits, _dotted(path, key))
        elif isinstance(table[key], list):
            result[key] = _edited_list(table[key], edits, key)
        else:
            result[key] = _shaped(value, [table[key]], edits, key)
    return result


def _dotted(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def _edited_list(items: list[Any], edits: Section, key: str) -> list[Any]:
    """The edit is the items to add, or `{ add = [...], remove = [...] }`."""
    if not isinstance(edits.values[key], dict):
        return items + _added(items, edits, key)
    change = edits.table(key)
    if items and isinstance(items[0], dict) and not change.values.keys() <= {"add", "remove"}:
        edits.fail(key, f"{key} is a list of tables; write its header with double brackets")
    change.check_keys(["add", "remove"])
    removed = _items(items, change, "remove")
    for item in removed:
        if item not in items:
            change.fail_at("remove", item, unknown(f"item of {key}", item, map(str, items)))
    return [item for item in items if item not in removed] + _added(items, change, "add")


def _added(models: list[Any], edits: Section, key: str) -> list[Any]:
    items = [Added(i) if isinstance(i, str) else i for i in _items(models, edits, key)]
    for word in items:
        if isinstance(word, Added):
            word.edits, word.key, word.models = edits, key, models
    return items


def _items(models: list[Any], edits: Section, key: str) -> list[Any]:
    value = edits.values.get(key, [])
    items = value if isinstance(value, list) else [value]
    if items and all(isinstance(item, dict) for item in items + models):
        return [_shaped(entry.values, models, entry, "") for entry in edits.tables(key)]
    return [_shaped(item, models, edits, key) for item in items]


def _shaped(value: Any, models: Sequence[Any], edits: Section, key: str) -> Any:
    """The value, spelt as the models are. It is refused unless it has the shape of one of them."""
    kind = _KINDS.get(type(value))
    alike = [model for model in models or [""] if _KINDS[type(model)] == kind]
    if not alike:
        wanted = _KINDS[type(models[0]) if models else str]
        edits.fail(key, f"{value!r} does not fit in {key}, which takes {wanted}")
    if isinstance(value, str):
        if not value.strip() and "" not in alike:
            edits.fail(key, f"{key} has an empty word, which nothing can match")
        if " " not in value.strip() and len(alike) > 2 and all(" " in model for model in alike):
            edits.fail(key, f"each entry of {key} has several words, as in {alike[0]!r}")
        return _spelt_like(value.strip(), alike)
    if isinstance(value, list):
        return _shaped_list(value, alike, edits, key)
    if isinstance(value, dict):
        return _shaped_table(value, alike, edits, key)
    if not abs(value) <= (most := 1000 * max(1, *map(abs, alike))):
        edits.fail(key, f"{key} must be a number between {-most:,.0f} and {most:,.0f}")
    if isinstance(value, float) and all(isinstance(model, int) for model in alike):
        return int(value) if value.is_integer() else value
    return value


def _shaped_list(items: list[Any], models: list[list[Any]], edits: Section, key: str) -> list[Any]:
    """Several models of one length are rows, such as an ending and what replaces it."""
    width = len(models[0])
    if len(models) > 2 and width > 1 and all(len(model) == width for model in models):
        if len(items) != width:
            edits.fail(key, f"each entry of {key} has {width} parts, as in {models[0]!r}")
        columns = zip(items, zip(*models, strict=True), strict=True)
        return [_shaped(item, column, edits, key) for item, column in columns]
    parts = [part for model in models for part in model]
    return [_shaped(item, parts, edits, key) for item in items]


def _shaped_table(
    table: dict[str, Any], models: list[dict[str, Any]], edits: Section, key: str
) -> dict[str, Any]:
    """Models that have a key in common are records, whose keys are fixed."""
    entry = edits.table(key) if edits.values.get(key) is table else edits
    values = [value for model in models for value in model.values()]
    required = [name for name in models[0] if all(name in model for model in models)]
    if len(models) < 2 or not required:
        return {name: _shaped(value, values, entry, name) for name, value in table.items()}
    fields = {name: [m[name] for m in models if name in m] for model in models for name in model}
    Section(entry.source, table, entry.path).check_keys(fields, required)
    for name in filter(table.__contains__, _CHOICES):
        if table[name] not in fields[name]:
            entry.fail(name, unknown(name, table[name], set(map(str, fields[name]))))
    return {name: _shaped(value, fields[name], entry, name) for name, value in table.items()}


def _spelt_like(word: str, models: Sequence[str]) -> str:
    """In lower case, and with underscores for spaces, if all the models are."""
    word = word.replace("’", "'")
    if len(models) > 1 and all(model == model.lower() for model in models):
        word = word.lower()
    if any("_" in model for model in models) and not any(" " in model for model in models):
        word = word.replace(" ", "_")
    return word
