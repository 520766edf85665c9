"""The named constraints of `constraints.toml`, which keep a sentence from answering a question."""

from functools import lru_cache
from typing import NamedTuple

from semantics.qa.answering.alignment import Alignment
from semantics.qa.constraints import (  # noqa: F401 (each adds its own to COMPARISONS)
    on_answers,
    on_clauses,
    on_figures,
    on_heads,
    on_lists,
    on_markers,
    on_nouns,
    on_rivals,
)
from semantics.qa.constraints.clashes import COMPARISONS, Clash, Groups
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import YES_OR_NO

CONTRADICT, VETO, DOUBT = "contradict", "veto", "doubt"
_A_STRAY_WORD = 0.1  # of the weight of a question's words


class Objection(NamedTuple):
    """A constraint that a sentence breaks."""

    constraint: str
    effect: str
    clash: Clash

    @property
    def step(self) -> str:
        return f"{self.clash.reason} ({self.constraint})"


class Constraints:
    """Those of a language, with what its user's rule files add."""

    def __init__(self, lexis: Lexis) -> None:
        rules = lexis.language.lexicon["constraints"].items()
        self._rules = [
            (n, rule, Groups(rule["words"])) for n, rule in rules if rule["effect"] != "none"
        ]

    def __call__(self, alignment: Alignment) -> list[Objection]:
        """They only raise doubt if the sentence differs further, or the question is vague."""
        question = alignment.question
        objections = [
            Objection(name, rule["effect"], clash)
            for name, rule, groups in self._rules
            if rule.get("tense", question.tense) == question.tense
            if rule.get("asks", question.asks) == question.asks
            for clash in COMPARISONS[rule["compares"]](alignment, groups)
        ]
        explained = {place for each in objections for place in each.clash.explains}
        is_close = alignment.weight_of(set(alignment.missing) - explained) < _A_STRAY_WORD
        if is_close and (question.asks == YES_OR_NO or not question.is_vague):
            return objections
        return [each if each.clash.is_plain else each._replace(effect=DOUBT) for each in objections]


constraints_of = lru_cache(8)(Constraints)
