"""The outcome of a run of suites, for people and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from semantics.formats.table import aligned, counted, one_line
from semantics.workbench.bench import STATUSES, Bench, Outcome
from semantics.workbench.coverage import Rule
from semantics.workbench.inquest import Inquest


def explanation(outcome: Outcome, rules: dict[str, Rule]) -> str:
    """Expected against found, with the causes and where their rules are written."""
    example = outcome.example
    lines = [f"{outcome.status.upper()} {one_line(example.origin)}: {one_line(example.text)}"]
    rows = [["known", example.known_failure]] if outcome.status == "known" else []
    for failure in outcome.failures:
        expected = f"dropped {failure.expected}" if failure.key == "dropped" else failure.expected
        rows += [["expected", expected], ["found", failure.found]]
        rows += (["because", cause] for cause in failure.causes)
        for name in failure.rules:
            if (rule := rules.get(name)) and rule.origin not in name:
                rows.append(["rule", f"{name}: {rule.origin}"])
    if outcome.status == "fixed":
        rows.append(["note", "it passes now; it need not be a known failure"])
    return "\n".join(lines + aligned([[name, one_line(text)] for name, text in rows], 2))


class Report:
    """The failures with their causes, the rules that never fired, and the totals."""

    def __init__(self, bench: Bench, outcomes: Sequence[Outcome]) -> None:
        self._outcomes, self._inquest = outcomes, Inquest(bench, outcomes)
        self.counts = Counter(outcome.status for outcome in outcomes)
        self._suites: dict[str, Counter[str]] = {}
        for outcome in outcomes:
            self._suites.setdefault(outcome.example.suite, Counter())[outcome.status] += 1

    def text(self, verbose: bool = False) -> str:
        """`verbose` adds the known failures, and the built-in rules that never fired."""
        shown = ("failed", "fixed", "known") if verbose else ("failed", "fixed")
        outcomes = self._inquest.explained([o for o in self._outcomes if o.status in shown])
        rules = self._inquest.rules()
        blocks = [explanation(outcome, rules) for outcome in outcomes]
        blocks += ["\n".join(self._never_fired(verbose)), "\n".join(self._totals())]
        return "\n\n".join(filter(None, blocks))

    def _never_fired(self, verbose: bool) -> Iterator[str]:
        if rules := self._inquest.never_fired(verbose):
            yield "Never fired:"
            rows = [[r.kind, r.name, "" if r.origin in r.name else r.origin] for r in rules]
            yield from aligned([list(map(one_line, row)) for row in rows], 2)

    def _totals(self) -> Iterator[str]:
        if len(self._suites) > 1:
            yield from aligned([[one_line(s), _tally(n)] for s, n in self._suites.items()], 0)
        yield f"{counted(len(self._outcomes), 'example')}: {_tally(self.counts)}"

    def record(self) -> dict[str, Any]:
        return {
            **_counts(self.counts),
            "suites": {name: _counts(counts) for name, counts in self._suites.items()},
            "examples": [
                {
                    "suite": outcome.example.suite,
                    "line": outcome.example.line,
                    "text": outcome.example.text,
                    "status": outcome.status,
                    "failures": list(map(asdict, outcome.failures)),
                }
                for outcome in self._inquest.explained(self._outcomes)
            ],
            "never_fired": list(map(asdict, self._inquest.never_fired(with_built_in=True))),
        }


def _counts(counts: Counter[str]) -> dict[str, int]:
    return {status: counts[status] for status in STATUSES}


def _tally(counts: Counter[str]) -> str:
    shown = (status for status in STATUSES if counts[status] or status == "passed")
    return ", ".join(f"{counts[s]:,} {'known to fail' if s == 'known' else s}" for s in shown)
