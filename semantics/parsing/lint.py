"""Faults in a user's grammar file that Lark would accept, or would never finish loading."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NoReturn

from semantics.errors import GrammarError, unknown
from semantics.knowledge.sources import Source

MOST_ALTERNATIVES = 1000  # in users' files together, with their options spelt out
MOST_NESTED_TERMINALS = 20

_NOT_NAMES = re.compile(r'"(?:\\.|[^"\\])*"|//.*|/(?:\\.|[^/\\])+/|#.*')
_DEFINITION = re.compile(r"\s*(?:%\w+\s+)?[?!]*(\w+)(\{[^}]*\})?(?:\.-?\d+)?\s*:")
_TERMINAL = re.compile(r"\b[A-Z_]{2,}\b")


def _lines(sources: Sequence[Source]) -> Iterator[tuple[str, str]]:
    """Each line's place, and its text without comments, strings and patterns."""
    for source in sources:
        for number, line in enumerate(source.text.split("\n"), 1):
            yield f"{source.name}, line {number}", _NOT_NAMES.sub(" ", line)


def definitions(sources: Sequence[Source]) -> dict[str, str]:
    """Where each rule, template and terminal is last defined."""
    return {m[1]: place for place, line in _lines(sources) if (m := _DEFINITION.match(line))}


def fail(sources: Sequence[Source], name: str, message: str) -> NoReturn:
    """Blame the last line that defines the name or, failing that, mentions it."""
    uses = [place for place, line in _lines(sources) if name in re.findall(r"\w+", line)]
    place = definitions(sources).get(name) or (uses[-1] if uses else sources[-1].name)
    raise GrammarError(f"{place}: {message}") from None


def check_text(users: Sequence[Source]) -> None:
    """Before Lark reads the files."""
    alternatives = nested = 0
    in_terminal = False
    for place, line in _lines(users):
        defined = _DEFINITION.match(line)
        body = line[defined.end() :] if defined else line
        in_terminal = defined[1].isupper() if defined else in_terminal
        nested += len(_TERMINAL.findall(body)) * in_terminal
        alternatives += _expansions(body)
        fault = ""
        if directive := re.match(r"\s*%(import|declare|ignore)", line):
            fault = f"%{directive[1]} is not allowed; every grammar file's rules are in scope"
        elif "~" in body:
            fault = "~ is not allowed; repeat by recursion instead"
        elif "->" in body:
            fault = "an alias (->) is not allowed; give the alternative a rule of its own"
        elif defined and defined[2] and body.strip() != defined[2].strip("{ }"):
            fault = f"a template only names a relation, as in `{defined[1]}{{x}}: x`"
        elif re.search(r"\{[^}]*[{|]", body):
            fault = "a relation wraps one name, as in obj{np}; give the rest a rule of its own"
        elif alternatives > MOST_ALTERNATIVES or nested > MOST_NESTED_TERMINALS:
            fault = (
                f"the grammar is over the limit of {MOST_ALTERNATIVES:,} alternatives, or of "
                f"{MOST_NESTED_TERMINALS} terminals inside terminals"
            )
        if fault:
            raise GrammarError(f"{place}: {fault}")


def _expansions(body: str) -> int:
    """No fewer than the alternatives that Lark makes of a line."""
    total, choices, depth = 0, 0, 0
    for mark in re.findall(r"[][()|?*]", f"{body}|" if body.strip() else body):
        depth += (mark in "([") - (mark in ")]")
        if mark == "|" and depth <= 0:
            total, choices = total + 2 ** min(choices, 20), 0
        else:
            choices += mark in "|?*["
    return total + (2 ** min(choices, 20) if choices else 0)


def check_use(
    users: Sequence[Source], used: Collection[str], idle_templates: Collection[str],
    idle_terminals: Collection[str], tags: list[str], relations: list[str],
) -> None:  # fmt: skip
    """After Lark has read them: everything that they define must be able to take effect."""
    for name, place in definitions(users).items():
        if name in idle_templates:
            spelt = [relation.replace(":", "_") for relation in relations]
            raise GrammarError(f"{place}: {unknown('relation', name, spelt)}")
        if name not in used:
            raise GrammarError(
                f"{place}: {name} is unreachable from start; use it in a rule that is reached, "
                f"as in `%extend clause: {name}`"
            )
    for pattern in idle_terminals:
        for source in users:
            for number, line in enumerate(source.text.split("\n"), 1):
                if pattern in line:
                    raise GrammarError(
                        f"{source.name}, line {number}: a terminal matches tags, not words: "
                        + unknown("tag", pattern, tags)
                    )
