"""The one reader of TOML. It reports a fault with its file, line and the nearest valid name."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NoReturn

from semantics.errors import RuleError, unknown
from semantics.knowledge.sources import KeyPath, Source

_KEPT_FILES = 16
_KEY = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_DOTTED_KEY = rf"{_KEY}(?:[ \t]*\.[ \t]*{_KEY})*"
_STATEMENT = re.compile(rf"[ \t]*(\[*)[ \t]*({_DOTTED_KEY})[ \t]*(=|\]+\s*(?:#|$))")


@dataclass(frozen=True)
class Section:
    """A table, and where it stands in its file."""

    source: Source
    values: dict[str, Any]
    path: KeyPath = ()

    @staticmethod
    @lru_cache(_KEPT_FILES)
    def parse(source: Source) -> "Section":
        """The values are shared by all who read the same text, so they are never changed."""
        if source.omitted:
            whole = Section.parse(replace(source, omitted=frozenset())).values
            return Section(source, _without(whole, source.omitted))
        try:
            values = tomllib.loads(source.text)
        except RecursionError:
            raise RuleError(f"{source.name} nests its tables or lists too deeply") from None
        except tomllib.TOMLDecodeError as error:
            cause, _, place = str(error).partition(" (at ")
            numbered = re.match(r"line (\d+)", place)
            where = numbered[0] if numbered else "at its end"
            line = int(numbered[1]) if numbered else source.text.count("\n") + 1
            message = f"{source.name}, {where}: not valid TOML: {cause}{_slip(source.text, line)}"
            raise RuleError(message, line) from None
        return Section(source, values)

    @property
    def line(self) -> int:
        return _line_of(self.source, self.path)

    @property
    def origin(self) -> str:
        return f"{self.source.name}, line {self.line}"

    def fail(self, word: object, message: str) -> NoReturn:
        """Raise an error at the line of one of the table's keys, or of a word in its values."""
        self.fail_at(word if isinstance(word, str) and word in self.values else "", word, message)

    def fail_at(self, key: str, word: object, message: str) -> NoReturn:
        raise self.fault(key, word, message)

    def fault(self, key: str, word: object, message: str) -> RuleError:
        """An error at the first line, from the key's on, that has the word."""
        first = _line_of(self.source, (*self.path, key))
        pattern = re.compile(rf"^[^#]*(?<!\w){re.escape(str(word))}(?!\w)")
        lines = enumerate(self.source.text.split("\n")[first - 1 :], first)
        line = next((number for number, text in lines if word and pattern.match(text)), first)
        return RuleError(f"{self.source.name}, line {line}: {message}", line)

    def check_keys(self, allowed: Collection[str], required: Collection[str] = ()) -> None:
        for key in self.values:
            if key not in allowed:
                self.fail(key, unknown("key", key, allowed))
        for key in required:
            if key not in self.values:
                self.fail("", f"{key!r} is missing")

    def table(self, key: str) -> "Section":
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            self.fail(key, f"{key} must be a table, such as {key} = {{ name = ... }}")
        return Section(self.source, values, (*self.path, key))

    def tables(self, key: str) -> Iterator["Section"]:
        """Each `[[key]]`."""
        tables = self.values.get(key, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            self.fail(key, f"write [[{key}]], with double brackets, above each {key}")
        for place, values in enumerate(tables):
            if (path := (*self.path, key, place)) not in self.source.omitted:
                yield Section(self.source, values, path)

    def strings(self, key: str, kind: str = "", valid: Collection[str] | None = None) -> list[str]:
        """A string or a list of them; empty if the key is absent."""
        value = self.values.get(key, [])
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) and item for item in values):
            self.fail(key, f"{key} must be a word in quotes, or a list of them")
        if key in self.values and not values:
            self.fail(key, f"{key} is an empty list, which nothing can match")
        for item in values:
            if valid is not None and item not in valid:
                self.fail_at(key, item, unknown(kind or key, item, valid))
        return values

    def string(self, key: str, default: str = "") -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str) or (key in self.values and not value.strip()):
            self.fail(key, f"{key} must be one string, in quotes, and not an empty one")
        return value

    def flag(self, key: str) -> bool | None:
        value = self.values.get(key)
        if value is not None and not isinstance(value, bool):
            self.fail(key, f"{key} must be true or false, without quotes")
        return value

    def number(self, key: str, default: float) -> float:
        value = self.values.get(key, default)
        if type(value) not in (int, float) or not abs(value) <= 1000:
            self.fail(key, f"{key} must be a number between -1000 and 1000")
        return float(value)


def _slip(text: str, line: int) -> str:
    """What a word processor or a web page may have put in a line that is not valid."""
    typed = text.split("\n")[line - 1]
    if re.search(r"[=[,]\s*[“”‘’]", typed):
        return "; use straight quotes"
    if re.search(r"[^\S \t\r]", typed):
        return "; it has a no-break space or the like, so type its spaces again"
    return "; remove the line of backticks" if typed.startswith("```") else ""


def _without(values: dict[str, Any], paths: Collection[KeyPath]) -> dict[str, Any]:
    """A copy without some keys, or words of lists. `Section.tables` passes over omitted tables."""
    below: dict[object, set[KeyPath]] = defaultdict(set)
    for path in paths:
        below[path[0]].add(path[1:])
    kept = {}
    for key, value in values.items():
        if not (omitted := below.get(key)):
            kept[key] = value
        elif () in omitted:
            continue
        elif isinstance(value, dict):
            kept[key] = _without(value, omitted)
        elif isinstance(value, list):
            items = [item for item in value if isinstance(item, dict) or (item,) not in omitted]
            kept |= {key: items} if items else {}
    return kept


def _line_of(source: Source, path: KeyPath) -> int:
    """The line of the key, or of the nearest table around it that has a line of its own."""
    lines = _lines_of_keys(source.text)
    while path not in lines:
        path = path[:-1]
    return lines[path]


@lru_cache(_KEPT_FILES)
def _lines_of_keys(text: str) -> dict[KeyPath, int]:
    """Where each table and key is first named, which `tomllib` does not tell."""
    lines: dict[KeyPath, int] = {(): 1}
    latest: dict[KeyPath, int] = {}  # for each list of tables, the place of the last one so far
    table: KeyPath = ()
    for number, line in enumerate(text.split("\n"), 1):
        if not (statement := _STATEMENT.match(line)):
            continue
        brackets, dotted, end = statement.groups()
        if bool(brackets) == (end == "="):  # an item of a long list
            continue
        path = () if brackets else table
        keys = [key.strip("\"'") for key in re.findall(_KEY, dotted)]
        for count, key in enumerate(keys, 1):
            path = (*path, key)
            lines.setdefault(path, number)
            if brackets == "[[" and count == len(keys):
                latest[path] = latest.get(path, -1) + 1
            if path in latest:
                path = (*path, latest[path])
                lines.setdefault(path, number)
        if brackets:
            table = path
    return lines


def word_sets(section: dict[str, Any]) -> dict[str, frozenset[str]]:
    """The lists of one section of a language's settings."""
    return {name: frozenset(words) for name, words in section.items() if isinstance(words, list)}
