"""A small Lark grammar over words, as plain rules for the traced parsers."""

import re
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from semantics.errors import GrammarError
from semantics.knowledge.sources import Source
from semantics.parsing.compiler import load

_RULE_NAME = re.compile(r"^[ \t]*[?!]?(_?[a-z]\w*)(?:\.-?\d+)?[ \t]*:", re.MULTILINE)


class Production(NamedTuple):
    """One rule of a grammar."""

    parent: str
    children: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.parent} -> {' '.join(self.children)}"

    def dotted(self, dot: int) -> str:
        return f"{self.parent} -> {' '.join([*self.children[:dot], '•', *self.children[dot:]])}"


class WordGrammar:
    """Each terminal is a category of whole words. With no `start`, the first rule is the goal."""

    def __init__(self, source: Source) -> None:
        self.name = source.name
        if not (names := _RULE_NAME.findall(source.text)):
            raise GrammarError(f"{self.name} has no rules; write some, as in `s: np vp`")
        self.goal: str = "start" if "start" in names else names[0]
        lark = load([source, Source(self.name, "" if "start" in names else f"start: {self.goal}")])
        self.rules = [
            Production(str(rule.origin.name), tuple(str(symbol.name) for symbol in rule.expansion))
            for rule in lark.rules
            if "start" in names or rule.origin.name != "start"
        ]
        self.patterns = {t.name: t.pattern.to_regexp() for t in lark.terminals}
        if empty := [rule.parent for rule in self.rules if not rule.children]:
            raise GrammarError(
                f"{self.name}: {empty[0]} can be empty; give it a word or more, and write "
                f"`{empty[0]}?` where it may be missing"
            )
        if cycle := _cycle([rule for rule in self.rules if len(rule.children) == 1]):
            raise GrammarError(f"{self.name}: the unary cycle {cycle} has no end; remove one rule")

    def categories(self, word: str) -> list[str]:
        """Letter case counts only if some category has the word as it is typed."""
        for flags in (0, re.IGNORECASE):
            if matching := [n for n, p in self.patterns.items() if re.fullmatch(p, word, flags)]:
                return matching
        return []

    def left_recursion(self) -> str:
        """A chain of rules that can begin with itself; empty if there is none."""
        return _cycle(self.rules)


def _cycle(rules: list[Production]) -> str:
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for rule in rules:
        sorter.add(rule.children[0], rule.parent)
    try:
        sorter.prepare()
    except CycleError as error:
        return " -> ".join(error.args[1])
    return ""
