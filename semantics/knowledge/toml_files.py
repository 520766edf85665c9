"""TOML tables whose faults are reported with file, line and the nearest valid name."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from semantics.errors import RuleError, unknown
from semantics.knowledge.sources import Source


@dataclass(frozen=True)
class Section:
    """A table, and the line that it starts on."""

    source: Source
    values: dict[str, Any]
    line: int = 1

    @classmethod
    def parse(cls, source: Source) -> "Section":
        try:
            return cls(source, tomllib.loads(source.text))
        except RecursionError:
            raise RuleError(f"{source.name} nests its tables or lists too deeply") from None
        except tomllib.TOMLDecodeError as error:
            cause, _, place = str(error).partition(" (at ")
            line = re.match(r"line \d+", place)
            curly = "; use straight quotes" if re.search("[=[] *[“”‘’]", source.text) else ""
            where = line[0] if line else "at its end"
            raise RuleError(f"{source.name}, {where}: not valid TOML: {cause}{curly}") from None

    @property
    def origin(self) -> str:
        return f"{self.source.name}, line {self.line}"

    def fail(self, word: object, message: str) -> NoReturn:
        """Raise an error at the first line from here on that has the word."""
        raise RuleError(f"{self.source.name}, line {self._line_of(str(word))}: {message}")

    def _line_of(self, word: str) -> int:
        pattern = re.compile(rf"^[^#]*(?<![\w.]){re.escape(word)}(?!\w)")
        lines = enumerate(self.source.text.split("\n")[self.line - 1 :], self.line)
        return next((number for number, line in lines if word and pattern.match(line)), self.line)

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
        return Section(self.source, values, self.line)

    def tables(self, key: str) -> Iterator["Section"]:
        """Each `[[key]]`."""
        tables = self.values.get(key, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            self.fail(key, f"write [[{key}]], with double brackets, above each {key}")
        header = re.compile(rf"\s*\[\[\s*{key}\s*\]\]")
        lines = (n for n, line in enumerate(self.source.text.split("\n"), 1) if header.match(line))
        for values in tables:
            yield Section(self.source, values, next(lines, self.line))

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
                self.fail(item, unknown(kind or key, item, valid))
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


def word_sets(section: dict[str, Any]) -> dict[str, frozenset[str]]:
    """The lists of one section of a language's settings."""
    return {name: frozenset(words) for name, words in section.items() if isinstance(words, list)}
