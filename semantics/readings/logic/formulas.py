"""The pieces that formulas are made of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

import regex
from nltk.sem import logic
from nltk.sem.logic import Expression, Variable

_RESERVED = {*logic.Tokens.TOKENS, "forall"}


def constant(text: str) -> Expression:
    """A name that NLTK reads back as a constant, and never as a variable or a keyword."""
    name = regex.sub(r"\W+", "_", text).strip("_") or "symbol"
    is_taken = name in _RESERVED or regex.fullmatch(r"[A-Za-z]\d*", name)
    return logic.ConstantExpression(Variable(f"{name}_" if is_taken else name))


def atom(predicate: str, *terms: Expression) -> Expression:
    return constant(predicate.title().replace("_", ""))(*terms)


def conjoin(parts: Sequence[Expression | None]) -> Expression | None:
    present = [part for part in parts if part is not None]
    return reduce(logic.AndExpression, present) if present else None


@dataclass
class Quantifier:
    noun: int
    kind: str  # exists, the, all, no or which
    variable: Variable
    restriction: Expression | None

    def over(self, body: Expression | None) -> Expression:
        both = conjoin([self.restriction, body]) or atom(
            "Isa", term(self.variable), constant("entity")
        )
        if self.kind == "all" and body is not None:
            scope = (
                body if self.restriction is None else logic.ImpExpression(self.restriction, body)
            )
            return logic.AllExpression(self.variable, scope)
        if self.kind == "which":
            return both  # its variable is abstracted over the whole question
        found = logic.ExistsExpression(self.variable, both)
        return -found if self.kind == "no" else found


@dataclass
class Meaning:
    """Of a phrase, as the phrase above it sees it."""

    head: int
    relation: str = ""
    dependents: list["Meaning"] = field(default_factory=list)
    covers: set[int] = field(default_factory=set)
    store: list[Quantifier] = field(default_factory=list)
    formula: Expression | None = None  # a clause's, or what a modifier says of its head


def term(variable: Variable) -> Expression:
    return logic.VariableExpression(variable)


def bind(store: list[Quantifier], body: Expression) -> Expression:
    """The first quantifier takes the widest scope. A name only adds what was said of it."""
    for quantifier in reversed(store):
        body = quantifier.restriction & body if quantifier.kind == "name" else quantifier.over(body)
    return body
