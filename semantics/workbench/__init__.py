"""Run example suites under a set of rules, and compare the results under two."""

from semantics.workbench.bench import Bench, Outcome
from semantics.workbench.causes import Causes
from semantics.workbench.changes import Change, changes
from semantics.workbench.coverage import never_fired
from semantics.workbench.expectations import Failure
from semantics.workbench.suggestions import Suggestion, suggest
from semantics.workbench.suites import Example, read_suites

__all__ = [
    "Bench",
    "Causes",
    "Change",
    "Example",
    "Failure",
    "Outcome",
    "Suggestion",
    "changes",
    "never_fired",
    "read_suites",
    "suggest",
]
