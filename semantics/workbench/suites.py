"""Example suites: TOML files, or plain text with `*` before each ungrammatical sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from semantics.engine import File
from semantics.errors import InputError
from semantics.knowledge.sources import Source
from semantics.knowledge.toml_files import Section
from semantics.settings import languages
from semantics.text.files import checked
from semantics.text.sentences import lines_of
from semantics.text.tokens import plain
from semantics.workbench.suite_keys import EXPECTATIONS, OF_A_TEXT, expectations_of

_STARS = "*∗＊"


@dataclass(frozen=True)
class Example:
    """A text, and what should be true of its analysis."""

    text: str
    lang: str
    expected: dict[str, Any]  # by the keys of EXPECTATIONS
    suite: str
    line: int
    known_failure: str = ""  # why it is known to fail

    @property
    def origin(self) -> str:
        return f"{self.suite}, line {self.line}"

    @property
    def is_running_text(self) -> bool:
        """Then it may be several sentences, and the keys of a sentence are about the last."""
        return not self.expected.keys().isdisjoint(OF_A_TEXT)


def read_suites(*files: File, lang: str | None = None, known: File | None = None) -> list[Example]:
    """The examples of the files, and of the `.toml` files in any folder among them.

    lang: for examples that name none; by default English in TOML, and detected in plain text.
    known: a file that lists the sentences known to fail, one a line.
    """
    examples = []
    for source in map(Source.read, suite_files(files)):
        checked(source.text, source.name)
        is_toml = source.name.lower().endswith(".toml") or "[[example]]" in source.text
        of_file = list(_toml(source, lang or "en") if is_toml else _plain(source, lang or "auto"))
        if not of_file:
            form = 'an [[example]] with a text = "..."' if is_toml else "a sentence a line"
            raise InputError(f"{source.name} has no examples; write {form}")
        examples += of_file
    if known is None:
        return examples
    listing = Source.read(known)
    failing = {_wording(e): f"listed in {e.origin}" for e in _plain(listing, "")}
    return [replace(e, known_failure=failing.get(_wording(e), e.known_failure)) for e in examples]


def _wording(example: Example) -> str:
    """The same however its spaces, quotes and dashes were typed."""
    return " ".join(plain(example.text).split())


def suite_files(files: Iterable[File]) -> Iterator[File]:
    for file in files:
        if isinstance(file, Source) or not Path(file).is_dir():
            yield file
        else:
            yield from sorted(Path(file).glob("*.toml")) or [Path(file) / "*.toml"]


def plain_examples(lines: Iterable[str], name: str, lang: str) -> Iterator[Example]:
    """Blank lines, and those that start with `#`, are skipped."""
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and line[0] != "#":
            expected = {"grammatical": line[0] not in _STARS}
            yield Example(line.lstrip(_STARS).strip(), lang, expected, name, number)


def _plain(source: Source, lang: str) -> Iterator[Example]:
    return plain_examples(lines_of(source.text), source.name, lang)


def _toml(source: Source, lang: str) -> Iterator[Example]:
    file, valid = Section.parse(source), ["auto", *languages()]
    file.check_keys(["example", "lang"])
    file.strings("lang", "language", valid)
    for section in file.tables("example"):
        section.check_keys(["text", "lang", "note", "known_failure", *EXPECTATIONS], ["text"])
        text = checked(section.string("text"), section.origin)
        if len(lines_of(text.strip())) != 1 and section.values.keys().isdisjoint(OF_A_TEXT):
            section.fail("text", "text must be one sentence, on one line")
        section.strings("lang", "language", valid)
        known = section.values.get("known_failure", False)
        if not isinstance(known, bool | str):
            section.fail("known_failure", "known_failure must be true, or the reason in quotes")
        yield Example(
            text.strip(),
            section.string("lang", file.string("lang", lang)),
            expectations_of(section),
            source.name,
            section.line,
            "known failure" if known is True else known or "",
        )
