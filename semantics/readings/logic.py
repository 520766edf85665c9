"""A neo-Davidsonian formula, composed bottom-up over the tree.

A noun phrase yields a quantifier, which is stored until a clause holds every frame that uses it.
A clause yields a formula over its event. An event that is not asserted is `Unreal`, not `Isa`, so
that nothing can be proved to have happened from a wish or a report.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from lark import Tree
from lark.visitors import Transformer_NonRecursive
from nltk.sem import logic
from nltk.sem.logic import Expression, Variable

from semantics.results import Argument, Frame
from semantics.syntax.parses import Parse

_QUANTIFIERS = {
    "every": "all",
    "each": "all",
    "all": "all",
    "any": "exists",
    "no": "no",
    "neither": "no",
}
_QUANTIFIED = {
    f"{start}{end}": (quantifier, kind)
    for start, quantifier in (("every", "all"), ("some", "exists"), ("any", "exists"), ("no", "no"))
    for end, kind in (("one", "person"), ("body", "person"), ("thing", ""))
} | {"who": ("which", "person"), "what": ("which", "")}
_SILENT_ROLES = ("negation", "modal")
_RESERVED = {*logic.Tokens.TOKENS, "forall"}


def constant(text: str) -> Expression:
    """A name that NLTK reads back as a constant, and never as a variable or a keyword."""
    name = re.sub(r"\W+", "_", text).strip("_") or "symbol"
    is_taken = name in _RESERVED or re.fullmatch(r"[A-Za-z]\d*", name)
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
            "Isa", _term(self.variable), constant("entity")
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


def _term(variable: Variable) -> Expression:
    return logic.VariableExpression(variable)


class Composer(Transformer_NonRecursive[Any, Meaning]):
    def __init__(self, parse: Parse, frames: Sequence[Frame]) -> None:
        super().__init__()
        self._parse = parse
        self._frames = {f.head: f for f in reversed(frames) if f.kind in ("verb", "copula")}
        self.asked: list[Variable] = []

    def __default__(self, data: str, children: list[Any], meta: Any) -> Meaning:
        """A phrase is its head with more dependents; a relation's node closes the phrase off."""
        parts = [Meaning(c, covers={c}) if isinstance(c, int) else c for c in children]
        heads = [part for part in parts if not part.relation] or parts
        head = next((h for h in heads if self._parse.heads[h.head] < 0), heads[0])
        others = [part if part.relation else self.close(part) for part in parts if part is not head]
        phrase = Meaning(
            head.head, "", head.dependents + others, set().union(*(p.covers for p in parts))
        )
        is_dependent = data.rstrip("*") == self._parse.relations[head.head] or data in (
            "punct",
            "dep",
        )
        return self.close(phrase) if is_dependent and len(parts) == 1 else phrase

    def close(self, phrase: Meaning) -> Meaning:
        phrase.relation = self._parse.relations[phrase.head]
        phrase.dependents.sort(key=lambda dependent: dependent.head)
        if phrase.head in self._frames:
            self._clause(phrase, self._frames[phrase.head])
        elif self._is_nominal(phrase.head):
            self._noun_phrase(phrase, phrase.dependents)
        else:
            phrase.store = [q for dependent in phrase.dependents for q in dependent.store]
        return phrase

    def _is_nominal(self, word: int) -> bool:
        parse = self._parse
        if parse.relations[word].partition(":")[0] in (
            "compound",
            "flat",
            "det",
            "nummod",
            "expl",
            "fixed",
        ):
            return False
        is_argument = parse.relations[word].startswith(("nsubj", "obj", "iobj"))
        return parse.words[word].pos in ("NOUN", "PROPN", "PRON", "NUM") or is_argument

    def _name(self, word: int) -> Expression:
        parse = self._parse
        parts = sorted([word, *parse.dependents(word, ("compound", "flat", "fixed"))])
        return constant("_".join(parse.words[part].key for part in parts))

    def _referent(self, word: int) -> Expression:
        lexeme = self._parse.words[word]
        if word in self._frames and self._frames[word].kind == "verb":
            return _term(Variable(f"e{word}"))
        is_named = lexeme.pos in ("PROPN", "NUM", "PRON") and lexeme.key not in _QUANTIFIED
        return (
            _term(Variable(f"x{word}"))
            if self._is_nominal(word) and not is_named
            else self._name(word)
        )

    def _properties(
        self, head: int, of: Expression, dependents: list[Meaning]
    ) -> list[Expression | None]:
        """What a noun's modifiers say, with the quantifiers that nothing outside needs."""
        parse, found = self._parse, []
        for dependent in dependents:
            relation, word = dependent.relation.partition(":")[0], dependent.head
            if dependent.formula is not None and word in self._frames:
                found.append(dependent.formula)
            elif relation == "amod":
                adjectives = [word, *parse.dependents(word, ("conj",))]
                found += [atom("Isa", of, self._name(adjective)) for adjective in adjectives]
            elif relation == "nummod":
                found.append(atom("Count", of, self._name(word)))
            elif relation in ("nmod", "appos", "obl"):
                marker = "of" if dependent.relation == "nmod:poss" else parse.marker(word) or "with"
                other = self._referent(word)
                link = (
                    logic.EqualityExpression(of, other)
                    if relation == "appos"
                    else atom(marker, of, other)
                )
                found.append(_bind(dependent.store, link))
                dependent.store = []
        return found

    def _noun_phrase(self, phrase: Meaning, dependents: list[Meaning]) -> None:
        parse, head = self._parse, phrase.head
        word, referent = parse.words[head], self._referent(phrase.head)
        properties = self._properties(head, referent, dependents)
        phrase.store = [q for dependent in dependents for q in dependent.store]
        variable = Variable(f"x{head}")
        if word.xpos.startswith("W") and not any(
            a.head == head for f in self._frames.values() for a in f
        ):
            return  # a relative pronoun: its antecedent fills the role
        if referent != _term(variable):
            if (said := conjoin(properties)) is not None:
                phrase.store.insert(0, Quantifier(head, "name", variable, said))
            return
        kind, noun = _QUANTIFIED.get(word.key, (self._quantifier(head), word.key))
        isa = (
            atom("Isa", referent, constant(noun) if word.key in _QUANTIFIED else self._name(head))
            if noun
            else None
        )
        self.asked += [variable] * (kind == "which")
        phrase.store.insert(0, Quantifier(head, kind, variable, conjoin([isa, *properties])))

    def _quantifier(self, noun: int) -> str:
        parse = self._parse
        determiners = [
            parse.words[d] for d in parse.dependents(noun, ("det", "det:predet", "nmod:poss"))
        ]
        if not determiners:
            frame, word = self._frames.get(parse.heads[noun]), parse.words[noun]
            is_generic = (
                frame
                and frame.tense == "present"
                and frame.aspect == "simple"
                and word.word != word.key
            )
            bare = parse.relations[noun] == "nsubj" and parse.child(noun, ("nummod",)) is None
            return (
                "all"
                if is_generic and bare and parse.child(parse.heads[noun], ("expl",)) is None
                else "exists"
            )
        if determiners[0].xpos == "WDT":
            return "which"
        return _QUANTIFIERS.get(
            determiners[0].key, "exists" if determiners[0].key in ("a", "some") else "the"
        )

    def _clause(self, phrase: Meaning, frame: Frame) -> None:
        parse, dependents = self._parse, phrase.dependents
        clauses = [d for d in dependents if d.formula is not None]
        conditions = [d for d in clauses if d.relation == "advcl" and self._is_condition(d.head)]
        joined = [d for d in clauses if d.relation in ("conj", "parataxis")]
        inner = [d for d in clauses if d not in conditions and d not in joined]
        body = (
            self._copula(phrase, frame, inner)
            if frame.kind == "copula"
            else self._event(frame, inner)
        )
        store = [q for dependent in dependents for q in dependent.store]
        subjects = {a.head for a in frame if a.cues.position == "subject"}
        outside = {a.head for f in self._frames.values() if f.head not in phrase.covers for a in f}
        shared = {
            a.head
            for d in joined + conditions
            for f in self._frames.values()
            if f.head in d.covers
            for a in f
        }
        phrase.store = [q for q in store if q.noun in outside]
        late = [q for q in store if q.noun not in outside and q.noun in shared]
        own = [q for q in store if q.noun not in outside and q.noun not in shared]
        wide = [q for q in own if q.kind in ("the", "name", "which") or q.noun in subjects]
        body = _bind([q for q in own if q not in wide], body)
        body = _bind(wide, -body if any(a.role == "negation" for a in frame) else body)
        for other in joined:
            joint = parse.child(other.head, ("cc",))
            is_choice = joint is not None and parse.words[joint].key == "or"
            body = (logic.OrExpression if is_choice else logic.AndExpression)(body, other.formula)
        for condition in conditions:
            assert condition.formula is not None
            unless = parse.marker(condition.head) == "unless"
            body = logic.ImpExpression(-condition.formula if unless else condition.formula, body)
        phrase.formula = _bind(late, body)

    def _is_condition(self, head: int) -> bool:
        return self._parse.marker(head) in ("if", "unless")

    def _is_real(self, frame: Frame) -> bool:
        """Asserted, or else only asked or supposed, which the formula's shape already says."""
        parse, head = self._parse, frame.head
        while parse.relations[head] == "conj":
            head = parse.heads[head]
        if parse.relations[head] == "root" or self._is_condition(head):
            return frame.modal is None or frame.tense == "future"
        return frame.asserted and (
            not frame.negated or parse.relations[head] not in ("xcomp", "advcl")
        )

    def _event(self, frame: Frame, inner: list[Meaning]) -> Expression:
        event = Variable(f"e{frame.head}")
        parts = [
            atom("Isa" if self._is_real(frame) else "Unreal", _term(event), constant(frame.lemma))
        ]
        parts += (
            [atom("Modal", _term(event), constant(frame.modal))]
            if frame.modal and frame.tense != "future"
            else []
        )
        governor = self._frames.get(self._parse.heads[frame.head])
        if governor and governor.kind == "verb" and not self._is_condition(frame.head):
            parts += [
                atom(a.role, _term(Variable(f"e{governor.head}")), _term(event))
                for a in governor
                if a.head == frame.head
            ]
        roles: dict[tuple[str, int], Expression] = {}
        for argument in frame:
            is_clause = argument.head in self._frames and not argument.cues.via.startswith(
                ("relative", "participle")
            )
            if (
                argument.role not in _SILENT_ROLES
                and argument.cues.position != "discourse"
                and not is_clause
            ):
                self._add_role(
                    roles,
                    argument,
                    atom(argument.role, _term(event), self._referent(argument.head)),
                )
        body = conjoin([*parts, *roles.values(), *(d.formula for d in inner)])
        return logic.ExistsExpression(event, body)

    def _add_role(
        self, roles: dict[tuple[str, int], Expression], argument: Argument, said: Expression
    ) -> None:
        """Conjuncts are joined by their own conjunction."""
        parse = self._parse
        first = (
            parse.heads[argument.head]
            if parse.relations[argument.head] == "conj"
            else argument.head
        )
        if (key := (argument.role, first)) in roles:
            joints = [parse.child(other, ("cc",)) for other in parse.dependents(first, ("conj",))]
            is_choice = any(
                joint is not None and parse.words[joint].key == "or" for joint in joints
            )
            said = (logic.OrExpression if is_choice else logic.AndExpression)(roles[key], said)
        roles[key] = said

    def _copula(self, phrase: Meaning, frame: Frame, inner: list[Meaning]) -> Expression:
        parse, head = self._parse, frame.head
        subjects = [self._referent(a.head) for a in frame if a.cues.position == "subject"] or [
            constant("it")
        ]
        marker = parse.marker(head) if parse.child(head, ("case",)) is not None else ""
        own = [
            d for d in phrase.dependents if d.relation.startswith(("amod", "nmod", "nummod", "acl"))
        ]
        is_entity = parse.words[head].pos in ("PROPN", "PRON")
        said: list[Expression | None] = [d.formula for d in inner if d not in own]
        if self._is_nominal(head) and (marker or is_entity or own):
            place = Meaning(head)
            self._noun_phrase(place, own)
            other = self._referent(head)
            links = [
                atom(marker, s, other) if marker else logic.EqualityExpression(s, other)
                for s in subjects
            ]
            said.insert(0, _bind(place.store, reduce(logic.AndExpression, links)))
        else:
            kinds = [head, *(c for c in parse.dependents(head, ("conj",)) if c not in self._frames)]
            predicate = "Isa" if self._is_real(frame) else "Unreal"
            said[:0] = [
                atom(predicate, subject, self._name(kind)) for subject in subjects for kind in kinds
            ]
            said += self._properties(
                head, subjects[0], [d for d in phrase.dependents if d.relation == "obl"]
            )
        body = conjoin(said)
        assert body is not None
        return body


def _bind(store: list[Quantifier], body: Expression) -> Expression:
    """The first quantifier takes the widest scope. A name only adds what was said of it."""
    for quantifier in reversed(store):
        body = quantifier.restriction & body if quantifier.kind == "name" else quantifier.over(body)
    return body


def _as_lark(tree: Any) -> Any:
    return tree if isinstance(tree, int) else Tree(tree[0], [_as_lark(child) for child in tree[1:]])


def compose(parse: Parse, frames: Sequence[Frame]) -> Expression:
    composer = Composer(parse, frames)
    whole = composer.close(composer.transform(_as_lark(parse.tree())))
    formula = whole.formula
    if formula is None:
        said = [d.formula for d in whole.dependents if d.relation in ("parataxis", "conj")]
        formula = conjoin(said)
        if formula is None and whole.store and whole.store[-1].kind != "name":
            formula = whole.store.pop().over(None)
        if formula is None:
            formula = atom("Mentions", constant(parse.words[whole.head].key))
    formula = _bind(whole.store, formula)
    for variable in sorted(formula.free() - set(composer.asked), reverse=True):
        formula = logic.ExistsExpression(variable, formula)
    for variable in reversed([v for v in composer.asked if v in formula.free()]):
        formula = logic.LambdaExpression(variable, formula)
    return formula
