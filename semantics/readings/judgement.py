"""Whether a sentence is grammatical, judged when that is first asked."""

from dataclasses import dataclass

from semantics.clauses.finder import Clause
from semantics.errors import BUGS, bug_message
from semantics.grammaticality import Checks
from semantics.grammaticality.certainty import reported
from semantics.parsing.parses import Parse
from semantics.results import Problem

FAULT_COST = 3.0  # to acceptability
_OMISSIONS = ("fragment", "valency", "structure")  # the kinds of fault that clipped text shows


@dataclass(eq=False)
class Judgement:
    """Called, it gives a sentence's problems and its acceptability."""

    score: float  # without the faults' cost
    problems: tuple[Problem, ...] = ()
    unchecked: tuple[Checks, Parse, list[Clause]] | None = None
    is_clipped: bool = False  # a heading, item or cell, which need not be a whole sentence
    unreported: int = 0  # faults too doubtful to report, which still lower acceptability

    def __call__(self) -> tuple[tuple[Problem, ...], float]:
        if unchecked := self.unchecked:
            checks, parse, clauses = unchecked
            try:
                faults = checks(parse, clauses)
                self.problems = tuple(reported(parse, faults))
                if self.is_clipped:
                    self.problems = tuple(p for p in self.problems if p.kind not in _OMISSIONS)
                self.unreported = max(len(faults) + bool(parse.loose) - len(self.problems), 0)
            except BUGS as error:
                self.problems = (Problem("error", bug_message(error), ()),)
            self.unchecked = None
        return self.problems, self.score - FAULT_COST * (len(self.problems) + self.unreported)

    def __getstate__(self) -> dict[str, object]:
        """The checks do not cross between processes, so their work is done first."""
        return {"problems": self()[0], "score": self.score, "unreported": self.unreported}
