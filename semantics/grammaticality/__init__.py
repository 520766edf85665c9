"""Grammatical faults that the phrase-structure rules do not see."""

from collections.abc import Sequence
from typing import Any

from semantics.clauses.finder import Clause
from semantics.grammaticality.agreement import Agreement
from semantics.grammaticality.auxiliaries import Auxiliaries, verb_chain
from semantics.grammaticality.comparison import Comparison
from semantics.grammaticality.complements import Complements
from semantics.grammaticality.coordination import Coordination
from semantics.grammaticality.determiners import Determiners
from semantics.grammaticality.ellipsis import Ellipses
from semantics.grammaticality.extraction import Extraction
from semantics.grammaticality.forms import Forms
from semantics.grammaticality.negation import Negation
from semantics.grammaticality.nouns import Nouns
from semantics.grammaticality.objects import Objects
from semantics.grammaticality.order import Order
from semantics.grammaticality.pronouns import Pronouns
from semantics.grammaticality.relatives import Relatives
from semantics.grammaticality.tag_questions import TagQuestions
from semantics.grammaticality.triggers import Triggers
from semantics.grammaticality.valency import Valency
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.results import Problem


class Checks:
    """A language with no checks.toml is judged by its phrase-structure rules alone."""

    def __init__(self, settings: dict[str, Any], verbs: Verbs, wordnet: WordNet) -> None:
        self._has_checks = "agreement" in settings
        if not self._has_checks:
            return
        self._triggers = triggers = Triggers()
        forms, nouns, objects = Forms(settings), Nouns(settings, wordnet), Objects(verbs)
        self._agreement = Agreement(settings["agreement"], triggers, forms, nouns)
        self._auxiliaries = Auxiliaries(settings["auxiliaries"], triggers, forms)
        self._ellipses = Ellipses(settings["ellipsis"], triggers)
        self._order = Order(settings["order"], triggers, forms)
        self._pronouns = Pronouns(settings["binding"], triggers, nouns)
        self._valency = Valency(settings["valency"], forms, objects)
        self._elliptical = frozenset(settings["ellipsis"]["verbs"])
        # These only add to the triggers.
        Comparison(settings["comparison"], triggers, objects)
        Complements(settings["complements"], triggers, forms, objects)
        Coordination(settings["coordination"], triggers, forms)
        Determiners(settings["determiners"], triggers, nouns)
        Extraction(settings["extraction"], triggers, forms, nouns, objects)
        Negation(settings["negation"], triggers, forms)
        Relatives(settings["relatives"], triggers, forms, nouns, objects)
        TagQuestions(settings["tag_questions"], triggers, forms, nouns)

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
        if found := self._auxiliaries(parse, clause, chain, subject):
            problems.append(found)
        if subject:
            if found := self._agreement(parse, clause, verb, subject):
                problems.append(found)
            is_inverted = verb < subject.head and not subject.via and words[verb].pos == "AUX"
            if is_inverted and (found := self._order.inverted(parse, head, verb, subject.head)):
                problems.append(found)
        problems += self._pronouns(parse, clause, subject)
        if words[head].key in self._elliptical and (found := self._ellipses(parse, head)):
            problems.append(found)
        if words[predicate].pos == "VERB" and (found := self._valency(parse, clause)):
            problems.append(found)
