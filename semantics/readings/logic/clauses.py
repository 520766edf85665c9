"""A clause yields a formula over its event.

An event that is not asserted is `Unreal`, not `Isa`, so that nothing can be proved to have
happened from a wish or a report. Event variables start with v, since NLTK's models refuse e.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from nltk.sem import logic
from nltk.sem.logic import Expression, Variable

from semantics.parsing.parses import Parse
from semantics.readings.logic.formulas import (
    Meaning,
    Quantifier,
    atom,
    bind,
    conjoin,
    constant,
    term,
)
from semantics.readings.logic.nouns import Nouns
from semantics.readings.logic.scopes import scope_orders
from semantics.results import Argument, Frame
from semantics.text import ud
from semantics.text.sentences import Segment

_SILENT_ROLES = ("negation", "modal")
_NOUN_MODIFIERS = (ud.AMOD, ud.NMOD, ud.NUMMOD, ud.ACL)


class Clauses(Nouns):
    """The half of the composer that gives clauses their meanings."""

    def __init__(
        self, segment: Segment, parse: Parse, frames: Sequence[Frame], scopes: Mapping[int, int]
    ) -> None:
        """`scopes`: by a clause's head, which order its quantifiers take; by default the first."""
        super().__init__(segment, parse, frames)
        self._scopes = scopes
        self.scope_counts: dict[int, int] = {}  # how many orders each clause has

    def _clause(self, phrase: Meaning, frame: Frame) -> None:
        clauses = [d for d in phrase.dependents if d.formula is not None]
        conditions = [d for d in clauses if d.relation == ud.ADVCL and self._is_condition(d.head)]
        joined = [d for d in clauses if d.relation in (ud.CONJ, ud.PARATAXIS)]
        inner = [d for d in clauses if d not in conditions and d not in joined]
        if frame.kind == "copula":
            body = self._copula(phrase, frame, inner)
        else:
            body = self._event(frame, inner)
        store = [q for dependent in phrase.dependents for q in dependent.store]
        outside = self._fillers(self._frames.keys() - phrase.covers)
        shared = self._fillers(word for other in joined + conditions for word in other.covers)
        phrase.store = [q for q in store if q.word in outside]
        store = [q for q in store if q.word not in outside]
        orders = scope_orders(
            self._surface_order(frame, [q for q in store if q.word not in shared])
        )
        self.scope_counts[frame.head] = len(orders)
        body = bind(orders[self._scopes.get(frame.head, 0)], body)
        for other in joined:
            is_choice = self._connective(other.head, ud.CC) == "or"
            body = body | other.formula if is_choice else conjoin([body, other.formula])
        for condition in conditions:
            assert condition.formula is not None
            unless = self._connective(condition.head, ud.MARK) == "unless"
            body = logic.ImpExpression(-condition.formula if unless else condition.formula, body)
        phrase.formula = bind([q for q in store if q.word in shared], body)

    def _fillers(self, words: Iterable[int]) -> set[int]:
        """The heads of the arguments of the clauses that those words head."""
        return {a.head for word in words if word in self._frames for a in self._frames[word]}

    def _surface_order(self, frame: Frame, store: list[Quantifier]) -> list[Quantifier]:
        """Negation comes after what is definite, and after a subject that is said before it."""
        negator = frame.get("negation")
        before = negator.head if negator else len(self._parse.words)
        subjects = {a.head for a in frame if a.cues.position == "subject" and a.head < before}
        wide = [q for q in store if q.kind in ("the", "name", "which") or q.word in subjects]
        narrow = [q for q in store if q not in wide]
        if negator is None:
            return wide + narrow
        for quantifier in narrow:  # in "Not all birds fly" it is the phrase's, wherever it attaches
            opens_it = self._parse.span(quantifier.word)[0] == negator.head + 1
            if opens_it and quantifier.word < frame.head and quantifier.kind != "no":
                quantifier.negated, quantifier.rises = True, False
                return wide + narrow
        can_rise = all(q.rises for q in wide if q.word in subjects and q.kind != "the")
        return [*wide, Quantifier(negator.head, "not", rises=can_rise), *narrow]

    def _is_condition(self, head: int) -> bool:
        return self._connective(head, ud.MARK) is not None

    def _is_real(self, frame: Frame) -> bool:
        """Asserted, or else only asked or supposed, which the formula's shape already says."""
        parse, head = self._parse, frame.head
        while parse.relations[head] == ud.CONJ:
            head = parse.heads[head]
        if parse.relations[head] == ud.ROOT or self._is_condition(head):
            return frame.modal is None or frame.tense == "future"
        return frame.asserted and (
            not frame.negated or parse.relations[head] not in (ud.XCOMP, ud.ADVCL)
        )

    def _event(self, frame: Frame, inner: list[Meaning]) -> Expression:
        event = Variable(f"v{frame.head}")
        parts = [
            atom("Isa" if self._is_real(frame) else "Unreal", term(event), constant(frame.lemma))
        ]
        if frame.modal and frame.tense != "future":
            parts.append(atom("Modal", term(event), constant(frame.modal)))
        governor = self._frames.get(self._parse.heads[frame.head])
        if governor and governor.kind == "verb" and not self._is_condition(frame.head):
            parts += [
                atom(a.role, term(Variable(f"v{governor.head}")), term(event))
                for a in governor
                if a.head == frame.head
            ]
        roles: dict[tuple[str, int], Expression] = {}
        for argument in filter(self._is_participant, frame):
            said = atom(argument.role, term(event), self._referent(argument.head))
            is_excluded = self._is_conjunct(argument.head) and self._is_negated(argument.head)
            self._add_role(roles, argument, -said if is_excluded else said)
        body = conjoin([*parts, *roles.values(), *(d.formula for d in inner)])
        return logic.ExistsExpression(event, body)

    def _is_participant(self, argument: Argument) -> bool:
        """Not a function word, nor a clause, which says its own role."""
        if argument.role in _SILENT_ROLES or argument.cues.position == "discourse":
            return False
        is_antecedent = argument.cues.via.startswith(("relative", "participle"))
        return is_antecedent or argument.head not in self._frames

    def _add_role(
        self, roles: dict[tuple[str, int], Expression], argument: Argument, said: Expression
    ) -> None:
        """Conjuncts are joined by their own conjunction."""
        parse = self._parse
        first = (
            parse.heads[argument.head]
            if parse.relations[argument.head] == ud.CONJ
            else argument.head
        )
        if (key := (argument.role, first)) in roles:
            others = parse.dependents(first, (ud.CONJ,))
            is_choice = any(self._connective(other, ud.CC) == "or" for other in others)
            said = (logic.OrExpression if is_choice else logic.AndExpression)(roles[key], said)
        roles[key] = said

    def _copula(self, phrase: Meaning, frame: Frame, inner: list[Meaning]) -> Expression:
        parse, head = self._parse, frame.head
        subjects = [self._referent(a.head) for a in frame if a.cues.position == "subject"] or [
            constant("it")
        ]
        marker = parse.marker(head) if parse.child(head, (ud.CASE,)) is not None else ""
        modifiers = [d for d in phrase.dependents if d.relation.startswith(_NOUN_MODIFIERS)]
        is_entity = parse.words[head].pos in ("PROPN", "PRON")
        said: list[Expression | None] = [d.formula for d in inner if d not in modifiers]
        if self._is_nominal(head) and (marker or is_entity or modifiers):
            place = Meaning(head)
            self._noun_phrase(place, modifiers)
            other = self._referent(head)
            links = [
                atom(marker, s, other) if marker else logic.EqualityExpression(s, other)
                for s in subjects
            ]
            said.insert(0, bind(place.store, reduce(logic.AndExpression, links)))
        else:
            kinds = [
                head,
                *(c for c in parse.dependents(head, (ud.CONJ,)) if c not in self._frames),
            ]
            predicate = "Isa" if self._is_real(frame) else "Unreal"
            said[:0] = [
                atom(predicate, subject, self._name(kind)) for subject in subjects for kind in kinds
            ]
            said += self._properties(
                subjects[0], [d for d in phrase.dependents if d.relation == ud.OBL]
            )
        body = conjoin(said)
        assert body is not None
        return body

    def _connective(self, head: int, relation: str) -> str | None:
        """What the phrase's conjunction or subordinator means: or, if or unless."""
        word = self._parse.child(head, (relation,))
        return None if word is None else self._parse.words[word].features.get("connective")
