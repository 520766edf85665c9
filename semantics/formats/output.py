"""The formats by name."""

import logging
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple, Protocol

from semantics.errors import InputError
from semantics.formats.table import one_line
from semantics.languages.language import Language
from semantics.results import Sentence

log = logging.getLogger(__name__)


class HasLanguages(Protocol):
    """An engine, as far as explanations need one."""

    def language_of(self, code: str) -> Language: ...


class Format(NamedTuple):
    """Functions, named as `module.function` so that only the chosen format is imported."""

    sentence: str
    opening: str = ""
    closing: str = ""
    preparation: str = ""  # for a batch of sentences, before any is written


FORMATS = {
    "table": Format("table.table"),
    "json": Format("records.json_line", preparation="output.work_out"),
    "csv": Format("csv.rows", "csv.header"),
    "conllu": Format("conllu.conllu"),
    "tree": Format("output.tree"),
    "logic": Format("output.logic"),
    "html": Format("html.html", "html.opening", "output.end_of_page"),
    "svg": Format("output.svg"),
}


def writer(name: str) -> Callable[..., str]:
    module, _, function = name.partition(".")
    return getattr(import_module(f"semantics.formats.{module}"), function) if name else str


def tree(sentence: Sentence, explain: Language | None = None) -> str:
    return one_line(sentence.best.tree if sentence.readings else "") + "\n"


def logic(sentence: Sentence, explain: Language | None = None) -> str:
    try:
        return f"{sentence.best.logic if sentence.readings else ''}\n"
    except InputError as error:
        log.warning("At offset %d: %s", sentence.start, error)
        return "\n"


def svg(sentence: Sentence, explain: Language | None = None) -> str:
    return f"{sentence.svg() if sentence.readings else ''}\n"


def end_of_page() -> str:
    from semantics.formats.html import CLOSING

    return CLOSING


def work_out(sentences: list[Sentence]) -> None:
    """The parts that are made on demand. A part at a time is quicker than a sentence at a time."""
    for sentence in sentences:
        _ = sentence.problems
    for sentence in sentences:
        _ = sentence.mentions
    for sentence in sentences:
        for reading in sentence.readings:
            _ = reading.tree


def render(name: str, explain: bool, engine: HasLanguages, sentences: list[Sentence]) -> str:
    if preparation := FORMATS[name].preparation:
        writer(preparation)(sentences)
    write = writer(FORMATS[name].sentence)
    return "".join([write(s, engine.language_of(s.lang) if explain else None) for s in sentences])
