"""English text in, ranked and explained thematic-role frames out."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from semantics.engine import Engine
from semantics.errors import GrammarError, InputError, RuleError, SemanticsError
from semantics.knowledge.sources import Source
from semantics.results import (
    Argument,
    Document,
    Dropped,
    Frame,
    Problem,
    RankedSense,
    Reading,
    Sentence,
    Token,
    Violation,
    Word,
)

if TYPE_CHECKING:
    from semantics.qa import Answer, KnowledgeBase

__all__ = [
    "Answer",
    "Argument",
    "Document",
    "Dropped",
    "Engine",
    "Frame",
    "GrammarError",
    "InputError",
    "KnowledgeBase",
    "Problem",
    "RankedSense",
    "Reading",
    "RuleError",
    "SemanticsError",
    "Sentence",
    "Source",
    "Token",
    "Violation",
    "Word",
    "analyze",
]

_default_engine = cache(Engine)


def __getattr__(name: str) -> Any:
    """Question answering is imported when it is first used."""
    if name in ("Answer", "KnowledgeBase"):
        return getattr(import_module("semantics.qa"), name)
    raise AttributeError(f"module 'semantics' has no attribute {name!r}")


def analyze(text: str) -> Document:
    """The sentences of `text`, under the built-in rules."""
    return _default_engine().analyze(text)
