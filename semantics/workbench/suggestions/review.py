"""Run each suggestion just as it will be printed, and say what it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from semantics.engine import Engine
from semantics.results import Sentence
from semantics.workbench.changes import changes
from semantics.workbench.comparison import Difference
from semantics.workbench.pieces import words_of
from semantics.workbench.suggestions.cases import Case
from semantics.workbench.suggestions.draft_rules import merged, toml_of
from semantics.workbench.suggestions.rule_search import Drafts, Mend, Trials, bears_on
from semantics.workbench.suites import Example


@dataclass(frozen=True)
class Suggestion:
    """Rules to paste, with what they did when they were run."""

    toml: str
    lang: str  # of the examples that it is for
    fixes: tuple[Example, ...]
    breaks: tuple[Example, ...]
    needs: tuple[int, ...]  # the other suggestions that it was run with, counted from 1
    replaces: tuple[str, ...]  # the user's rules whose names it has
    changed: tuple[Difference, ...]  # in the corpus

    def record(self) -> dict[str, Any]:
        def named(examples: tuple[Example, ...]) -> list[dict[str, Any]]:
            return [{"suite": e.suite, "line": e.line, "text": e.text} for e in examples]

        return vars(self) | {
            "fixes": named(self.fixes),
            "breaks": named(self.breaks),
            "changed": [difference.record() for difference in self.changed],
        }


class _Group(NamedTuple):
    """The tables of one suggestion, and the examples that they were drafted for."""

    tables: Drafts
    examples: list[Example]


def _grouped(mends: Sequence[Mend], trials: Trials) -> list[_Group]:
    """Examples whose rules share a table share a suggestion."""
    tables = merged([draft for mend in mends for draft in mend.drafts], trials.taken)
    groups: list[_Group] = []
    for mend in mends:
        group = _Group(tuple(tables[d.slot or d] for d in mend.drafts), [mend.example])
        sharing = [other for other in groups if set(other.tables) & set(group.tables)]
        place = groups.index(sharing[0]) if sharing else len(groups)
        groups = [other for other in groups if other not in sharing]
        joined = dict.fromkeys(table for part in (*sharing, group) for table in part.tables)
        examples = [example for part in (*sharing, group) for example in part.examples]
        groups.insert(place, _Group(tuple(joined), examples))
    return groups


class Review:
    """Of the mends for one language's examples."""

    def __init__(
        self, trials: Trials, cases: Sequence[Case], mends: Sequence[Mend], corpus: list[str]
    ) -> None:
        self._trials, self._cases, self._corpus = trials, cases, corpus
        self._groups = _grouped(mends, trials)

    def suggestions(self, earlier: int) -> list[Suggestion]:
        """`earlier` suggestions, for other languages, come before these."""
        return [self._suggestion(place, earlier) for place in range(len(self._groups))]

    def _suggestion(self, place: int, earlier: int) -> Suggestion:
        (tables, drafted_for), needs = self._groups[place], self._needs(place)
        base, whole = self._tables(needs), self._tables(sorted([*needs, place]))
        cases = [
            case
            for case in self._cases
            if bears_on(tables, case.spellings) or case.outcome.example in drafted_for
        ]
        examples = [case.outcome.example for case in cases]
        before = self._passing(base, examples) if needs else [not c.distance for c in cases]
        pairs = list(zip(examples, before, self._passing(whole, examples), strict=True))
        return Suggestion(
            toml=toml_of(tables),
            lang=examples[0].lang,
            fixes=tuple(example for example, was, now in pairs if now and not was),
            breaks=tuple(example for example, was, now in pairs if was and not now),
            needs=tuple(earlier + other + 1 for other in needs),
            replaces=tuple(table.values["name"] for table in tables if table.replaces),
            changed=self._changed(tables, base, whole) if self._corpus else (),
        )

    def _tables(self, places: Sequence[int]) -> Drafts:
        return tuple(table for place in places for table in self._groups[place].tables)

    def _passing(self, tables: Drafts, examples: Sequence[Example]) -> list[bool]:
        cases = self._trials.run(tables, examples)
        return [not case.distance for case in cases] if cases else [False for _ in examples]

    def _needs(self, place: int) -> list[int]:
        """Each was drafted on top of those before it, and a few rest on one of them."""

        def is_enough(others: Sequence[int]) -> bool:
            return all(self._passing(self._tables(sorted([*others, place])), examples))

        examples = self._groups[place].examples
        needs = [] if is_enough([]) else [n for n in range(len(self._groups)) if n != place]
        for other in list(needs):
            if is_enough(fewer := [n for n in needs if n != other]):
                needs = fewer
        return needs

    @cached_property
    def _corpus_words(self) -> list[frozenset[str]]:
        engine = self._trials.engine
        return [words_of(s, engine.language.morphology) for s in _analysed(engine, self._corpus)]

    def _changed(self, tables: Drafts, base: Drafts, whole: Drafts) -> tuple[Difference, ...]:
        places = [n for n, words in enumerate(self._corpus_words) if bears_on(tables, words)]
        texts = [self._corpus[place] for place in places]
        old, new = (_analysed(self._trials.engine_with(drafts), texts) for drafts in (base, whole))
        differences = (
            Difference(f"sentence {place + 1}", before, after, changes(before, after))
            for place, before, after in zip(places, old, new, strict=False)
        )
        return tuple(difference for difference in differences if difference.changes)


def _analysed(engine: Engine | None, texts: list[str]) -> list[Sentence]:
    lines = (" ".join(text.split()) + "\n" for text in texts)
    return list(engine.stream(lines, "lines")) if engine else []
