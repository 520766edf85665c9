"""The pieces that formulas are made of."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

import regex
from nltk.sem import logic
from nltk.sem.logic import Expression, Variable

_RESERVED = {*logic.Tokens.TOKENS, "forall"}
_THOUSANDS = regex.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_BETWEEN_WORDS = regex.compile(r"\s|[-'.](?!\d)|(?<=\p{L})[-'.]")
_SIGN_NAMES = {"-": "minus", ".": "point", "/": "over"}


def constant(text: str) -> Expression:
    """A name that NLTK reads back as a constant, and never as a variable or a keyword.

    NLTK allows no signs in a name, so each is spelt out: 1.5 is `1_point_5`.
    """
    text = _BETWEEN_WORDS.sub("_", _THOUSANDS.sub("", text))
    text = regex.sub(r"\W", lambda sign: f"_{_name_of_sign(sign[0])}_", text)
    name = regex.sub(r"_+", "_", text).strip("_") or "symbol"
    is_taken = name in _RESERVED or regex.fullmatch(r"[A-Za-z]\d*", name)
    return logic.ConstantExpression(Variable(f"{name}_" if is_taken else name))


def _name_of_sign(sign: str) -> str:
    name = _SIGN_NAMES.get(sign) or unicodedata.name(sign, f"u{ord(sign):x}")
    return regex.sub(r"\W", "_", name.lower())


def atom(predicate: str, *terms: Expression) -> Expression:
    return constant(predicate.title().replace("_", ""))(*terms)


def conjoin(parts: Sequence[Expression | None]) -> Expression | None:
    """One chain from the left, as NLTK would read it back."""
    present = [conjunct for part in parts if part is not None for conjunct in _conjuncts(part)]
    return reduce(logic.AndExpression, present) if present else None


def _conjuncts(formula: Expression) -> list[Expression]:
    later = []
    while isinstance(formula, logic.AndExpression):
        later.append(formula.second)
        formula = formula.first
    return [formula, *reversed(later)]


def term(variable: Variable) -> Expression:
    return logic.VariableExpression(variable)


@dataclass(eq=False)
class Quantifier:
    """What takes scope in a clause: a noun phrase, or the clause's negation."""

    word: int  # the noun, or the negator
    kind: str  # exists, the, all, no, which, name or not
    restriction: Expression | None = None
    negated: bool = False  # as in "not every student"
    rises: bool = False  # it can take scope over what comes before it

    @property
    def variable(self) -> Variable:
        return Variable(f"x{self.word}")

    def over(self, body: Expression | None) -> Expression:
        """The formula in which it has `body` in its scope."""
        formula = self._over(body)
        return -formula if self.negated or self.kind in ("no", "not") else formula

    def _over(self, body: Expression | None) -> Expression:
        both = conjoin([self.restriction, body])
        if both is None:
            both = atom("Isa", term(self.variable), constant("entity"))
        if self.kind in ("name", "not", "which"):  # what is asked is bound over the whole question
            return both
        if self.kind == "all" and body is not None:
            if self.restriction is not None:
                body = logic.ImpExpression(self.restriction, body)
            return logic.AllExpression(self.variable, body)
        return logic.ExistsExpression(self.variable, both)


@dataclass
class Meaning:
    """Of a phrase, as the phrase above it sees it."""

    head: int
    relation: str = ""
    dependents: list["Meaning"] = field(default_factory=list)
    covers: set[int] = field(default_factory=set)
    store: list[Quantifier] = field(default_factory=list)  # quantifiers that are not yet bound
    formula: Expression | None = None  # a clause's, or what a modifier says of its head


def bind(store: Sequence[Quantifier], body: Expression) -> Expression:
    """The first quantifier takes the widest scope."""
    for quantifier in reversed(store):
        body = quantifier.over(body)
    return body
