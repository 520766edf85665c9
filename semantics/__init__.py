"""English text in, ranked and explained thematic-role frames out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from semantics.engine import Engine
    from semantics.errors import GrammarError, InputError, PatternError, RuleError, SemanticsError
    from semantics.find import Binding, Match, Pattern
    from semantics.knowledge.sources import Source
    from semantics.qa import Answer, KnowledgeBase
    from semantics.results import (
        Argument,
        Document,
        Dropped,
        Entity,
        Frame,
        Problem,
        RankedSense,
        Reading,
        Sentence,
        Token,
        Violation,
        Word,
    )

__all__ = [
    "Answer",
    "Argument",
    "Binding",
    "Document",
    "Dropped",
    "Engine",
    "Entity",
    "Frame",
    "GrammarError",
    "InputError",
    "KnowledgeBase",
    "Match",
    "Pattern",
    "PatternError",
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

# Where the names are defined. Each is imported on first use, so the command line starts at once.
_MODULES = ("errors", "results", "knowledge.sources", "engine", "find", "qa")


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module in _MODULES:
            if (value := getattr(import_module(f"semantics.{module}"), name, None)) is not None:
                globals()[name] = value
                return value
    raise AttributeError(f"module 'semantics' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def analyze(text: str) -> "Document":
    """The sentences of `text`, under the built-in rules."""
    from semantics.engine import default_engine

    return default_engine().analyze(text)
