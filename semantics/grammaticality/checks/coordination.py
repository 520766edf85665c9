"""Conjunctions that come in pairs, and verbs that are joined."""

from typing import Any

from semantics.grammaticality.forms import Forms
from semantics.grammaticality.shapes import is_unbroken
from semantics.grammaticality.triggers import Triggers, problem
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Problem
from semantics.text import ud


class Coordination:
    """Rejects 'both Ann or Tom' and 'has washed and drying'."""

    def __init__(self, settings: dict[str, Any], triggers: Triggers, forms: Forms) -> None:
        self._words, self._pairs, self._forms = word_sets(settings), settings["pairs"], forms
        triggers.add(self._paired, relations=[ud.CC_PRECONJ])
        triggers.add(self._verb, relations=[ud.CONJ])
        triggers.add(self._after_negative, words=settings["negative"])

    def _paired(self, parse: Parse, place: int) -> Problem | None:
        key = parse.words[place].key
        if not (wanted := self._pairs.get(key)):
            return None
        conjuncts = parse.dependents(parse.heads[place], (ud.CONJ,))
        joint = parse.child(conjuncts[-1], (ud.CC,)) if conjuncts else None
        if joint is None:
            if any(word.word in wanted for word in parse.words[place:]):
                return None
            return problem("agreement", "{} has no conjunction to go with.", parse, place)
        if parse.words[joint].word not in wanted:
            return problem("agreement", "{} does not go with {}.", parse, place, joint)
        return None

    def _after_negative(self, parse: Parse, joint: int) -> Problem | None:
        """'Ann nor Tom' lacks its `neither`."""
        if joint < 2 and (joint == 0 or parse.words[0].pos == "PUNCT"):
            return None
        if any(word.key in self._words["negatives"] for word in parse.words[:joint]):
            return None
        return problem("agreement", "{} needs a negative before it.", parse, joint)

    def _verb(self, parse: Parse, second: int) -> Problem | None:
        """'has washed and drying', where the auxiliary suits only the first."""
        first = parse.heads[second]
        progressive = self._forms.tags["active_participle"]
        if parse.words[second].xpos not in progressive or parse.words[first].pos != "VERB":
            return None
        if parse.relations[first] != ud.ROOT or parse.child(
            second, ud.AUXILIARIES_AND_COPULA | {ud.MARK}
        ):
            return None
        if any(
            w.xpos in progressive or w.key in self._words["progressive"]
            for w in parse.words[:second]
        ):
            return None
        if not is_unbroken(parse, first, second):
            return None
        return problem(
            "auxiliary", "{} and {} are joined, but differ in form.", parse, first, second
        )
