"""The named constraints of `constraints.toml`, which keep a sentence from answering a question."""

from functools import lru_cache
from typing import NamedTuple

from semantics.errors import RuleError, unknown
from semantics.qa.answering.alignment import Alignment
from semantics.qa.constraints import on_answers, on_clauses, on_markers, on_nouns
from semantics.qa.constraints.clashes import Clash, Comparison, Groups
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import YES_OR_NO

CONTRADICT, VETO, DOUBT, NONE = EFFECTS = ("contradict", "veto", "doubt", "none")
_A_STRAY_WORD = 0.1  # of the weight of a question's words
_COMPARISONS = on_markers.ALL | on_nouns.ALL | on_clauses.ALL | on_answers.ALL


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
        self._rules: list[tuple[str, str, Comparison, Groups]] = []
        for name, rule in lexis.language.lexicon["constraints"].items():
            for key, valid in (("compares", _COMPARISONS), ("effect", EFFECTS)):
                if rule[key] not in valid:
                    raise RuleError(f"the constraint {name}: {unknown(key, rule[key], valid)}")
            if rule["effect"] != NONE:
                groups = Groups.of(rule["words"])
                self._rules.append((name, rule["effect"], _COMPARISONS[rule["compares"]], groups))

    def __call__(self, alignment: Alignment) -> list[Objection]:
        """They only raise doubt if the sentence differs further, or the question is vague."""
        question = alignment.question
        objections = [
            Objection(name, effect, clash)
            for name, effect, compare, groups in self._rules
            for clash in compare(alignment, groups)
        ]
        explained = {place for each in objections for place in each.clash.explains}
        is_close = alignment.weight_of(set(alignment.missing) - explained) < _A_STRAY_WORD
        if is_close and (question.asks == YES_OR_NO or not question.is_vague):
            return objections
        return [each if each.clash.is_plain else each._replace(effect=DOUBT) for each in objections]


constraints_of = lru_cache(8)(Constraints)
