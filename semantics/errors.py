"""Errors a user can cause. Each message names the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class SemanticsError(Exception):
    """The root of every error that this package raises on purpose."""


class InputError(SemanticsError, ValueError):
    """Text, a file or an option that cannot be used."""


class SourceExistsError(InputError):
    """A text was told under a name that holds another, without leave to replace it."""


class UnknownSourceError(InputError):
    """A store has no text of that name."""


class RuleError(SemanticsError):
    """A fault in a rule file, and the line that it is on."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class GrammarError(SemanticsError):
    """A fault in a grammar file."""


def missing_extra(need: str, extra: str) -> InputError:
    return InputError(f"{need}; in the checkout, run: pip install '.[{extra}]'")


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """A message for a name that is not valid, with the nearest that is."""
    names = sorted(valid)
    if nearest := get_close_matches(str(name), names, 1):
        return f"unknown {kind} {name!r}; did you mean {nearest[0]!r}?"
    choices = f"; choose from {', '.join(names)}" if 0 < len(names) <= 25 else ""
    return f"unknown {kind} {name!r}{choices}"


BUGS = (ArithmeticError, LookupError, RecursionError, TypeError, ValueError)  # cost one sentence


def bug_message(error: Exception) -> str:
    return f"The engine failed on this sentence, which is a bug: {error!r}."
