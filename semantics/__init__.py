"""English text in, ranked and explained thematic-role frames out."""

from functools import cache

from semantics.engine import Engine
from semantics.errors import GrammarError, InputError, RuleError, SemanticsError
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
from semantics.sources import Source

__all__ = [
    "Argument",
    "Document",
    "Dropped",
    "Engine",
    "Frame",
    "GrammarError",
    "InputError",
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


def analyze(text: str) -> Document:
    """The sentences of `text`, under the built-in rules."""
    return _default_engine().analyze(text)
