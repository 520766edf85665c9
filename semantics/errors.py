"""Errors a user can cause. Each message names the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches

_AROUND_A_FAULT = 70  # characters of a pattern that are shown on each side


class SemanticsError(Exception):
    """The root of every error that this package raises on purpose."""


class InputError(SemanticsError, ValueError):
    """Text, a file or an option that cannot be used."""


class SourceExistsError(InputError):
    """A text was told under a name that holds another, without leave to replace it."""


class UnknownSourceError(InputError):
    """A store has no text of that name."""


class PatternError(InputError):
    """A fault in a pattern for `find`. Its message shows the place with a caret."""

    def __init__(self, cause: str, pattern: str, position: int) -> None:
        super().__init__(cause, pattern, position)
        self.cause, self.pattern, self.position = cause, pattern, position

    def __str__(self) -> str:
        first = max(0, self.position - _AROUND_A_FAULT)
        shown = self.pattern[first : self.position + _AROUND_A_FAULT]
        shown = "".join(character if character.isprintable() else " " for character in shown)
        return f"{self.cause}\n  {shown}\n  {' ' * (self.position - first)}^"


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
    if nearest := get_close_matches(str(name), names, 1) or _in_another_case(str(name), names):
        return f"unknown {kind} {name!r}; did you mean {nearest[0]!r}?"
    choices = f"; choose from {', '.join(names)}" if 0 < len(names) <= 25 else ""
    return f"unknown {kind} {name!r}{choices}"


def _in_another_case(name: str, names: list[str]) -> list[str]:
    return [other for other in names if other.casefold() == name.casefold()]


BUGS = (ArithmeticError, LookupError, RecursionError, TypeError, ValueError)  # cost one sentence


def bug_message(error: Exception) -> str:
    return f"The engine failed on this sentence, which is a bug: {error!r}."
