"""Grammatical faults that the phrase-structure rules do not see."""

from collections.abc import Sequence
from typing import Any

from semantics.knowledge.verbs import Verbs
from semantics.results import Problem
from semantics.syntax.checks.agreement import Agreement
from semantics.syntax.checks.auxiliaries import Auxiliaries, verb_chain
from semantics.syntax.checks.forms import Forms
from semantics.syntax.checks.order import Order
from semantics.syntax.checks.valency import Valency
from semantics.syntax.clauses import Clause
from semantics.syntax.parses import Parse


class Checks:
    """A language with no checks.toml is judged by its phrase-structure rules alone."""

    def __init__(self, settings: dict[str, Any], verbs: Verbs) -> None:
        self._has_checks = "agreement" in settings
        if self._has_checks:
            forms = Forms(settings)
            self._agreement = Agreement(settings["agreement"], forms)
            self._auxiliaries = Auxiliaries(settings["auxiliaries"], forms)
            self._order = Order(settings["order"])
            self._valency = Valency(settings["valency"], verbs)

    def __call__(self, parse: Parse, clauses: Sequence[Clause]) -> list[Problem]:
        problems = []
        if parse.loose:
            words = ", ".join(f"“{parse.words[word].word}”" for word in parse.loose[:5])
            message = f"No written rule places {words}; a wildcard or glue does."
            problems.append(Problem("structure", message, tuple(parse.loose)))
        root = parse.heads.index(-1)
        if all(clause.head != root or clause.kind == "noun" for clause in clauses):
            problems.append(Problem("fragment", "There is no main verb.", (root,)))
        if not self._has_checks:
            return problems
        problems += self._agreement.of_phrases(parse)
        for clause in clauses:
            head = parse.heads[clause.predicate] if clause.kind == "copula" else clause.predicate
            if clause.kind in ("verb", "copula") and clause.head == head:  # and so it is not elided
                chain = verb_chain(parse, clause)
                subject = next((slot for slot in clause.slots if slot.position == "subject"), None)
                problems += self._auxiliaries(parse, clause, chain, subject)
                problems += self._order(parse, clause, chain[0], subject)
                if subject:
                    problems += self._agreement.of_clause(parse, clause, chain[0], subject)
                if parse.words[clause.predicate].pos == "VERB":
                    problems += self._valency(parse, clause)
        return problems
