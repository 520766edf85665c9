"""The formats by name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from semantics.formats.conllu import conllu
from semantics.formats.records import json_line
from semantics.formats.table import one_line, table
from semantics.language import Language
from semantics.results import Sentence

if TYPE_CHECKING:
    from semantics.engine import Engine


def tree(sentence: Sentence, explain: Language | None = None) -> str:
    return one_line(sentence.best.tree if sentence.readings else "") + "\n"


def logic(sentence: Sentence, explain: Language | None = None) -> str:
    return f"{sentence.best.logic if sentence.readings else ''}\n"


FORMATS: dict[str, Callable[[Sentence, Language | None], str]] = {
    "table": table,
    "json": json_line,
    "conllu": conllu,
    "tree": tree,
    "logic": logic,
}


def render(name: str, explain: bool, engine: "Engine", sentences: list[Sentence]) -> str:
    language = engine.language if explain else None
    return "".join([FORMATS[name](sentence, language) for sentence in sentences])
