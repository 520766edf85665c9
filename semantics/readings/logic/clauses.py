"""A clause yields a formula over its event.

An event that is not asserted is `Unreal`, not `Isa`, so that nothing can be proved to have
happened from a wish or a report. Event variables start with v, since NLTK's models refuse e.
"""

from functools import reduce

from nltk.sem import logic
from nltk.sem.logic import Expression, Variable

from semantics.readings.logic.formulas import Meaning, atom, bind, conjoin, constant, term
from semantics.readings.logic.nouns import Nouns
from semantics.results import Argument, Frame

_SILENT_ROLES = ("negation", "modal")


class Clauses(Nouns):
    def _clause(self, phrase: Meaning, frame: Frame) -> None:
        dependents = phrase.dependents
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
        body = bind([q for q in own if q not in wide], body)
        body = bind(wide, -body if any(a.role == "negation" for a in frame) else body)
        for other in joined:
            is_choice = self._connective(other.head, "cc") == "or"
            body = (logic.OrExpression if is_choice else logic.AndExpression)(body, other.formula)
        for condition in conditions:
            assert condition.formula is not None
            unless = self._connective(condition.head, "mark") == "unless"
            body = logic.ImpExpression(-condition.formula if unless else condition.formula, body)
        phrase.formula = bind(late, body)

    def _is_condition(self, head: int) -> bool:
        return self._connective(head, "mark") is not None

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
        event = Variable(f"v{frame.head}")
        parts = [
            atom("Isa" if self._is_real(frame) else "Unreal", term(event), constant(frame.lemma))
        ]
        parts += (
            [atom("Modal", term(event), constant(frame.modal))]
            if frame.modal and frame.tense != "future"
            else []
        )
        governor = self._frames.get(self._parse.heads[frame.head])
        if governor and governor.kind == "verb" and not self._is_condition(frame.head):
            parts += [
                atom(a.role, term(Variable(f"v{governor.head}")), term(event))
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
                    atom(argument.role, term(event), self._referent(argument.head)),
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
            others = parse.dependents(first, ("conj",))
            is_choice = any(self._connective(other, "cc") == "or" for other in others)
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
            said.insert(0, bind(place.store, reduce(logic.AndExpression, links)))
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

    def _connective(self, head: int, relation: str) -> str | None:
        """What the phrase's conjunction or subordinator means: or, if or unless."""
        word = self._parse.child(head, (relation,))
        return None if word is None else self._parse.words[word].features.get("connective")
