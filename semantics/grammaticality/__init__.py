"""Grammatical faults that the phrase-structure rules do not see."""

from collections.abc import Sequence
from typing import Any

from semantics.clauses.finder import Clause
from semantics.grammaticality.checks.agreement import Agreement
from semantics.grammaticality.checks.auxiliaries import Auxiliaries, verb_chain
from semantics.grammaticality.checks.comparison import Comparison
from semantics.grammaticality.checks.complements import Complements
from semantics.grammaticality.checks.coordination import Coordination
from semantics.grammaticality.checks.determiners import Determiners
from semantics.grammaticality.checks.ellipsis import Ellipses
from semantics.grammaticality.checks.extraction import Extraction
from semantics.grammaticality.checks.negation import Negation
from semantics.grammaticality.checks.order import Order
from semantics.grammaticality.checks.pronouns import Pronouns
from semantics.grammaticality.checks.relatives import Relatives
from semantics.grammaticality.checks.tag_questions import TagQuestions
from semantics.grammaticality.checks.valency import Valency
from semantics.grammaticality.forms import Forms
from semantics.grammaticality.nouns import Nouns
from semantics.grammaticality.objects import Objects
from semantics.grammaticality.triggers import Triggers
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.results import Problem


class Checks:
    """A language with no checks.toml is only checked for a main verb."""

    def __init__(self, settings: dict[str, Any], verbs: Verbs, wordnet: WordNet) -> None:
        self._has_checks = "agreement" in settings
        if not self._has_checks:
            return
        self._triggers = triggers = Triggers()
        forms, nouns, objects = Forms(settings), Nouns(settings, wordnet), Objects(verbs)
        self._agreement = Agreement(settings["agreement"], triggers, forms, nouns)
        self._auxiliaries = Auxiliaries(settings["auxiliaries"], triggers, forms)
        self._ellipses = Ellipses(settings["ellipsis"], triggers)
        self._order = Order(settings["order"], triggers)
        self._pronouns = Pronouns(settings["binding"], triggers, nouns)
        self._valency = Valency(settings["valency"], forms, objects)
        self._elliptical = frozenset(settings["ellipsis"]["verbs"])
        # These only add to the triggers.
        Comparison(settings["comparison"], triggers, objects)
        Complements(settings["complements"], triggers, forms)
        Coordination(settings["coordination"], triggers, forms)
        Determiners(settings["determiners"], triggers, nouns)
        Extraction(settings["extraction"], triggers, forms, nouns, objects)
        Negation(settings["negation"], triggers, forms)
        Relatives(settings["relatives"], triggers, forms, nouns, objects)
        TagQuestions(settings["tag_questions"], triggers, forms, nouns)

    def __call__(self, parse: Parse, clauses: Sequence[Clause]) -> list[Problem]:
        """Every fault that the parse shows. `certainty` says which are the writer's."""
        problems = []
        root = parse.heads.index(-1)
        if all(clause.head != root or clause.kind == "noun" for clause in clauses):
            problems.append(Problem("fragment", "There is no main verb.", (root,)))
        if not self._has_checks:
            return problems
        problems += self._triggers(parse)
        for clause in clauses:
            if clause.kind == "verb" or clause.kind == "copula":
                self._check_clause(parse, clause, problems)
        return list(dict.fromkeys(problems)) if len(problems) > 1 else problems

    def _check_clause(self, parse: Parse, clause: Clause, problems: list[Problem]) -> None:
        words, head, predicate = parse.words, clause.head, clause.predicate
        if head != (parse.heads[predicate] if clause.kind == "copula" else predicate):
            return  # its verb is elided
        chain, subject = verb_chain(parse, clause), None
        for slot in clause.slots:
            if slot.position == "subject":
                subject = slot
                break
        verb = chain[0]
        if fault := self._auxiliaries(parse, clause, chain, subject):
            problems.append(fault)
        if subject:
            if fault := self._agreement(parse, clause, verb, subject):
                problems.append(fault)
            is_inverted = verb < subject.head and not subject.via and words[verb].pos == "AUX"
            if is_inverted and (fault := self._order.inverted(parse, head, verb, subject.head)):
                problems.append(fault)
        problems += self._pronouns(parse, clause, subject)
        if words[head].key in self._elliptical and (fault := self._ellipses(parse, head)):
            problems.append(fault)
        if words[predicate].pos == "VERB" and (fault := self._valency(parse, clause)):
            problems.append(fault)
