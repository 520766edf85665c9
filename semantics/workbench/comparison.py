"""Run a suite or a corpus under two engines, and tally what changes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cache
from itertools import islice, tee
from typing import Any, NamedTuple, TypeVar

from semantics.engine import Engine
from semantics.errors import SemanticsError
from semantics.formats.table import aligned, counted, one_line
from semantics.results import Sentence
from semantics.text.layouts import Layout
from semantics.workbench.bench import Bench
from semantics.workbench.causes import Causes, Pair
from semantics.workbench.changes import KINDS, WAYS, Change, notable
from semantics.workbench.suites import Example

Item = TypeVar("Item")

_AT_ONCE = 500  # sentences, which share the engines that are built to find causes


@dataclass(frozen=True)
class Difference:
    """A sentence that changed."""

    origin: str
    before: Sentence
    after: Sentence
    changes: list[Change]

    def text(self) -> str:
        rows: list[list[str]] = []
        for change in notable(self.changes, self.before, self.after):
            sides = [
                f"{s} {text}" for s, text in (("-", change.before), ("+", change.after)) if text
            ]
            if change.rules:
                sides[-1] += f" by {', '.join(change.rules)}"
            rows += map(list, zip([change.kind, ""], map(one_line, sides), strict=False))
        return "\n".join([one_line(f"{self.origin}: {self.after.text}"), *aligned(rows, 2)])

    def record(self) -> dict[str, Any]:
        records = [asdict(change) | {"way": change.way} for change in self.changes]
        return {"origin": self.origin, "text": self.after.text, "changes": records}


class _Row(NamedTuple):
    """A sentence that is yet to be compared."""

    origin: str
    lang: str
    pair: Pair
    known: list[Change]  # that the pair does not show
    is_comparable: bool = True


class Comparison:
    """Yields the sentences that differ as it goes, so a corpus of any size takes little memory.

    names_causes: if false, no time is spent on finding the rules that made each change.
    """

    def __init__(self, before: Engine, after: Engine, names_causes: bool = True) -> None:
        self._benches, self._names_causes = (Bench(before), Bench(after)), names_causes
        self._lang, self._causes = after.settings.lang, cache(self._causes_in)
        self.sentences = self.differing = 0
        self.counts = Counter[tuple[str, str]]()

    def of_corpus(
        self, lines: Iterable[str], name: str, layout: str | Layout = "text"
    ) -> Iterator[Difference]:
        return self._differences(self._rows_of_corpus(lines, name, layout))

    def of_examples(self, examples: Iterable[Example]) -> Iterator[Difference]:
        """An example is gained if it has come to pass, and lost if it has come to fail."""
        return self._differences(self._rows_of_examples(examples))

    def _rows_of_corpus(
        self, lines: Iterable[str], name: str, layout: str | Layout
    ) -> Iterator[_Row]:
        sides = zip(self._benches, tee(lines), strict=True)
        old, new = (bench.engine(self._lang).stream(copy, layout) for bench, copy in sides)
        for number, (before, after) in enumerate(_aligned_sentences(old, new), 1):
            origin, pair = f"{name}, sentence {number}", Pair(before[0], (after or before)[0])
            if [s.text for s in before] == [s.text for s in after]:
                yield _Row(origin, self._lang, pair, [])
            else:
                was, now = (" | ".join(s.text for s in side) or None for side in (before, after))
                split = Change("sentence", was, now)
                yield _Row(origin, self._lang, pair, [split], is_comparable=False)

    def _rows_of_examples(self, examples: Iterable[Example]) -> Iterator[_Row]:
        for batch in _some_at_a_time(examples):
            for was, now in zip(*(bench.run(batch) for bench in self._benches), strict=True):
                verdicts = []
                if was.failures and not now.failures:
                    verdicts.append(Change("example", None, "now passes"))
                elif now.failures and not was.failures:
                    verdicts.append(Change("example", "no longer passes", None))
                pair = Pair(was.sentence, now.sentence)
                yield _Row(now.example.origin, now.example.lang, pair, verdicts)

    def _differences(self, rows: Iterable[_Row]) -> Iterator[Difference]:
        for batch in _some_at_a_time(rows):
            made = {lang: self._changes(lang, batch) for lang in {row.lang for row in batch}}
            for row in batch:
                self.sentences += 1
                compared = next(made[row.lang]) if row.is_comparable else []
                if differences := compared + row.known:
                    self.differing += 1
                    self.counts.update((change.kind, change.way) for change in differences)
                    yield Difference(row.origin, *row.pair, differences)

    def _changes(self, lang: str, rows: list[_Row]) -> Iterator[list[Change]]:
        pairs = [row.pair for row in rows if row.lang == lang and row.is_comparable]
        if self._names_causes:
            return iter(self._causes(lang).of_each(pairs))
        return map(Pair.changes, pairs)

    def _causes_in(self, lang: str) -> Causes:
        before, after = (bench.engine(lang) for bench in self._benches)
        return Causes(before, after)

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


def _some_at_a_time(items: Iterable[Item]) -> Iterator[list[Item]]:
    """What came before a fault in the input is still handed on."""
    batch: list[Item] = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == _AT_ONCE:
                yield batch
                batch = []
    except SemanticsError:
        yield batch
        raise
    yield batch


def _aligned_sentences(
    old: Iterator[Sentence], new: Iterator[Sentence]
) -> Iterator[tuple[list[Sentence], list[Sentence]]]:
    """The shortest runs that end at the same place: a rule file may change where sentences end."""

    def end(run: list[Sentence]) -> int:
        return run[-1].start + len(run[-1].text)

    for first in old:
        before, after = [first], list(islice(new, 1))
        while after and end(before) != end(after):
            behind, rest = (before, old) if end(before) < end(after) else (after, new)
            if (following := next(rest, None)) is None:
                break
            behind.append(following)
        yield before, after
