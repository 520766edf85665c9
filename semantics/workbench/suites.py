"""Example suites: TOML files, or plain text with `*` before each ungrammatical sentence."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from semantics.engine import File
from semantics.errors import InputError, unknown
from semantics.knowledge.inventory import ROLES
from semantics.knowledge.sources import Source
from semantics.knowledge.toml_files import Section
from semantics.settings import languages
from semantics.text.files import checked
from semantics.text.sentences import lines_of

log = logging.getLogger(__name__)

EXPECTATIONS = (
    *("frames", "readings", "reading_count", "dropped"),
    *("status", "senses", "violation", "grammatical"),
)
VIOLATIONS = ("unusual", "scoped", "metonymy", "figurative")
_STATUSES = ("negated", "asserted", "stance", "according_to", "modal", "tense", "aspect", "voice")
_STARS = "*∗＊"


@dataclass(frozen=True)
class Example:
    text: str
    lang: str
    expected: dict[str, Any]  # by the keys of EXPECTATIONS
    suite: str
    line: int
    known_failure: str = ""  # why it is known to fail

    @property
    def origin(self) -> str:
        return f"{self.suite}, line {self.line}"


def read_suites(*files: File, lang: str | None = None, known: File | None = None) -> list[Example]:
    """The examples of the files, and of the `.toml` files in any folder among them.

    lang: for examples that name none; by default English in TOML, and detected in plain text.
    known: a file that lists the sentences known to fail, one a line.
    """
    examples = []
    for source in map(Source.read, suite_files(files)):
        checked(source.text, source.name)
        is_toml = source.name.lower().endswith(".toml") or "[[example]]" in source.text
        found = list(_toml(source, lang or "en") if is_toml else _plain(source, lang or "auto"))
        if not found:
            form = 'an [[example]] with a text = "..."' if is_toml else "a sentence a line"
            raise InputError(f"{source.name} has no examples; write {form}")
        examples += found
    if known is None:
        return examples
    listing = Source.read(known)
    failing = {example.text: f"listed in {example.origin}" for example in _plain(listing, "")}
    return [replace(e, known_failure=failing.get(e.text, e.known_failure)) for e in examples]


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
        if len(lines_of(text.strip())) != 1:
            section.fail("text", "text must be one sentence, on one line")
        section.strings("lang", "language", valid)
        known = section.values.get("known_failure", False)
        if not isinstance(known, bool | str):
            section.fail("known_failure", "known_failure must be true, or the reason in quotes")
        yield Example(
            text.strip(),
            section.string("lang", file.string("lang", lang)),
            _expected(section),
            source.name,
            section.line,
            "known failure" if known is True else known or "",
        )


def _expected(section: Section) -> dict[str, Any]:
    expected = {key: section.values[key] for key in EXPECTATIONS if key in section.values}
    for frames in (section.table("frames"), section.table("dropped"), *_readings(section)):
        for verb in frames.values:
            _check_roles(frames.table(verb))
    statuses, senses = section.table("status"), section.table("senses")
    for status in map(statuses.table, statuses.values):
        status.check_keys(_STATUSES)
        for key in status.values:
            (status.flag if key in ("negated", "asserted") else status.string)(key)
    if senses.values:
        expected["senses"] = {word: senses.strings(word) for word in senses.values}
    if type(count := expected.get("reading_count", 1)) is not int or count < 0:
        section.fail("reading_count", "reading_count must be a whole number, without quotes")
    if (kind := expected.get("violation", False)) is not False and kind not in VIOLATIONS:
        section.fail("violation", unknown("violation", kind, [*VIOLATIONS, "false"]))
    section.flag("grammatical")
    return expected


def _readings(section: Section) -> list[Section]:
    readings = section.values.get("readings", [])
    if not isinstance(readings, list) or not all(isinstance(entry, dict) for entry in readings):
        section.fail("readings", 'readings must be a list, as in [{ see = { agent = "I" } }]')
    return list(section.tables("readings"))


def _check_roles(frame: Section) -> None:
    """Beside a role of ours, a suite may allow another inventory's name for it."""
    for roles, word in frame.values.items():
        names = roles.split("|")
        for name in (name for name in names if name not in ROLES):
            if ROLES.isdisjoint(names):
                frame.fail(name, unknown("role", name, ROLES))
            if get_close_matches(name, ROLES, 1, 0.8):
                log.warning("%s: %s", frame.origin, unknown("role", name, ROLES))
        if word is not False and not (isinstance(word, str) and word):
            frame.fail(roles, f"{roles} must be its head word in quotes, or false for none")
