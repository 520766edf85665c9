"""Run a suite or a corpus under two engines, and tally what changes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import islice, tee
from typing import Any

from semantics.engine import Engine
from semantics.formats.table import aligned, one_line
from semantics.results import Sentence
from semantics.text.layouts import Layout
from semantics.workbench.bench import Bench
from semantics.workbench.changes import KINDS, WAYS, Change, changes, notable
from semantics.workbench.notation import counted
from semantics.workbench.suites import Example

_EXAMPLES_AT_ONCE = 500


@dataclass(frozen=True)
class Difference:
    origin: str
    before: Sentence
    after: Sentence
    changes: list[Change]

    def text(self) -> str:
        rows = []
        for change in notable(self.changes, self.before, self.after):
            rules = f" by {', '.join(change.rules)}" * bool(change.rules)
            sides = [(s, t) for s, t in (("-", change.before), ("+", change.after)) if t]
            for number, (sign, text) in enumerate(sides, 1):
                text += rules * (number == len(sides))
                rows.append([change.kind * (number == 1), f"{sign} {one_line(text)}"])
        return "\n".join([one_line(f"{self.origin}: {self.after.text}"), *aligned(rows, 2)])

    def record(self) -> dict[str, Any]:
        found = [asdict(change) | {"way": change.way} for change in self.changes]
        return {"origin": self.origin, "text": self.after.text, "changes": found}


class Comparison:
    """Yields the sentences that differ as it goes, so a corpus of any size takes little memory."""

    def __init__(self, before: Engine, after: Engine) -> None:
        self._engines, self._benches = (before, after), (Bench(before), Bench(after))
        self.sentences = self.differing = 0
        self.counts = Counter[tuple[str, str]]()

    def of_corpus(
        self, lines: Iterable[str], name: str, layout: str | Layout = "text"
    ) -> Iterator[Difference]:
        old, new = (e.stream(own, layout) for e, own in zip(self._engines, tee(lines), strict=True))
        for number, (before, after) in enumerate(zip(old, new, strict=True), 1):
            yield from self._compare(f"{name}, sentence {number}", before, after)

    def of_examples(self, examples: Iterable[Example]) -> Iterator[Difference]:
        """An example is gained if it has come to pass, and lost if it has come to fail."""
        examples = iter(examples)
        while batch := list(islice(examples, _EXAMPLES_AT_ONCE)):
            for was, now in zip(*(bench.run(batch) for bench in self._benches), strict=True):
                verdicts = []
                if was.failures and not now.failures:
                    verdicts.append(Change("example", None, "now passes"))
                elif now.failures and not was.failures:
                    verdicts.append(Change("example", "no longer passes", None))
                yield from self._compare(now.example.origin, was.sentence, now.sentence, *verdicts)

    def _compare(
        self, origin: str, before: Sentence, after: Sentence, *more: Change
    ) -> Iterator[Difference]:
        self.sentences += 1
        if found := [*changes(before, after), *more]:
            self.differing += 1
            self.counts.update((change.kind, change.way) for change in found)
            yield Difference(origin, before, after, found)

    def text(self) -> str:
        """The counts so far."""
        rows = [["", *WAYS]] + [
            [kind, *(f"{self.counts[kind, way]:,}" for way in WAYS)]
            for number, kind in enumerate(KINDS)
            if number < 3 or any(self.counts[kind, way] for way in WAYS)
        ]
        total = f"{counted(self.sentences, 'sentence')}, {self.differing:,} changed"
        return "\n".join([total, *aligned(rows, 2)]) if self.differing else total

    def record(self) -> dict[str, Any]:
        counts = {kind: {way: self.counts[kind, way] for way in WAYS} for kind in KINDS}
        return {"sentences": self.sentences, "changed": self.differing, "counts": counts}
