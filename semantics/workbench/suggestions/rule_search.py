"""Try drafted rules on the examples, and keep those that mend some and break none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from semantics.engine import Engine
from semantics.errors import SemanticsError
from semantics.knowledge.sources import Source
from semantics.languages.user_files import languages_in_use
from semantics.workbench.bench import Bench
from semantics.workbench.named_words import words_of
from semantics.workbench.suggestions import for_lists, for_roles, for_senses, for_words
from semantics.workbench.suggestions.cases import Case
from semantics.workbench.suggestions.draft_rules import DraftRule, merged, toml_of
from semantics.workbench.suites import Example

MOST_RULES = 6  # for one example
_KEPT_ENGINES = 32

# What explains most comes first: a word's class before a rule about that one word.
_DRAFTERS: tuple[Callable[[Case], Iterator[DraftRule]], ...] = (
    for_words.for_stated_words,
    for_words.for_missing_senses,
    for_words.for_unknown_fillers,
    for_lists.for_control,
    for_roles.for_attachments,
    for_senses.for_senses,
    for_words.for_event_nouns,
    for_senses.for_refused_roles,
    for_roles.for_entries,
    for_roles.for_roles,
    for_words.for_misparsed_frames,
    for_lists.for_status,
    for_senses.for_violations,
    for_senses.for_dropped,
)

Drafts = tuple[DraftRule, ...]


def bears_on(drafts: Drafts, words: frozenset[str]) -> bool:
    return any(not draft.words or draft.words & words for draft in drafts)


class Mend(NamedTuple):
    """The rules that make an example pass."""

    example: Example
    drafts: Drafts


class Trials:
    """Runs examples of one language under an engine's rules and some drafts."""

    def __init__(self, engine: Engine, most: float) -> None:
        self.engine, self.count, self._most = engine, 0, most
        codes = languages_in_use(engine.settings)
        self.taken = {name for code in codes for name in engine.language_of(code).rules.names}
        self._engines = lru_cache(_KEPT_ENGINES)(self._build)

    @property
    def are_spent(self) -> bool:
        return self.count >= self._most

    def engine_with(self, drafts: Drafts) -> Engine | None:
        """None if the rules are refused."""
        return (
            self._engines(toml_of(merged(drafts, self.taken).values())) if drafts else self.engine
        )

    def _build(self, toml: str) -> Engine | None:
        self.count += 1
        settings = self.engine.settings
        try:
            return Engine.of(replace(settings, rules=(*settings.rules, Source("suggested", toml))))
        except SemanticsError:
            return None

    def run(self, drafts: Drafts, examples: Sequence[Example]) -> list[Case]:
        """Empty if the rules are refused."""
        if (engine := self.engine_with(drafts)) is None:
            return []
        return [Case(outcome, engine, self.taken) for outcome in Bench(engine).run(examples)]


class Search:
    """Mends the failing examples in turn. Each mend is tried on top of those before it."""

    def __init__(self, trials: Trials, examples: Sequence[Example]) -> None:
        self._trials, self._examples = trials, examples
        self._cases = trials.run((), examples)
        self._words = [words_of(case.outcome.sentence) for case in self._cases]
        self._kept: Drafts = ()

    def mends(self) -> list[Mend]:
        """For each example that needs rules of its own, and for which some are found."""
        mends = []
        for place, example in enumerate(self._examples):
            if self._cases[place].distance and (drafts := self._mend(place)):
                cases = self._trials.run(self._kept + drafts, self._examples)
                if cases and not any(map(_is_broken, self._cases, cases)):
                    self._kept, self._cases = self._kept + drafts, cases
                    mends.append(Mend(example, drafts))
        return [mend for mend in mends if not self._drop_if_needless(mend)]

    def _drop_if_needless(self, mend: Mend) -> bool:
        """A later, wider rule may do all that this one did."""
        others = tuple(draft for draft in self._kept if draft not in mend.drafts)
        words = self._words[self._examples.index(mend.example)]
        later = self._kept[self._kept.index(mend.drafts[-1]) + 1 :]
        if not bears_on(later, words):
            return False
        for examples in (
            [mend.example],
            [c.outcome.example for c in self._cases if not c.distance],
        ):
            cases = self._trials.run(others, examples)
            if not cases or any(case.distance for case in cases):
                return False
        self._kept = others
        return True

    def _mend(self, place: int) -> Drafts:
        case, drafts = self._cases[place], Drafts()
        while case.distance:
            if len(drafts) == MOST_RULES or not (step := self._step(case, drafts)):
                return ()
            case, drafts = step
        for draft in drafts[:-1]:  # a later rule may have made it needless
            fewer = tuple(other for other in drafts if other is not draft)
            if self._passes(place, fewer) and not self._breaks(fewer):
                drafts = fewer
        for draft in drafts:
            if not self._trials.are_spent:
                drafts = self._generalised(place, drafts, draft)
        return drafts

    def _step(self, case: Case, drafts: Drafts) -> tuple[Case, Drafts] | None:
        """Add the draft that brings the example nearest to passing, and breaks no other."""
        best, nearest = None, case.distance
        for draft in (draft for drafter in _DRAFTERS for draft in drafter(case)):
            if not nearest or self._trials.are_spent:
                break
            tried = self._trials.run((*self._kept, *drafts, draft), [case.outcome.example])
            if tried and tried[0].distance < nearest and not self._breaks((*drafts, draft)):
                best, nearest = (tried[0], (*drafts, draft)), tried[0].distance
        return best

    def _generalised(self, place: int, drafts: Drafts, draft: DraftRule) -> Drafts:
        """With the widest form of the draft that does no harm; a bolder one must also mend more."""

        def instead(other: DraftRule) -> Drafts:
            return tuple(other if d is draft else d for d in drafts)

        def is_sound(variant: Drafts) -> bool:
            return self._passes(place, variant) and not self._breaks(variant, is_strict=True)

        best = next(filter(is_sound, map(instead, draft.wider)), drafts)
        if draft.bolder and sum(bool(case.distance) for case in self._cases) > 1:
            most = self._mended(best)
            for variant in map(instead, draft.bolder):
                if (count := self._mended(variant)) > most and is_sound(variant):
                    best, most = variant, count
        return best

    def _passes(self, place: int, drafts: Drafts) -> bool:
        cases = self._trials.run(self._kept + drafts, [self._examples[place]])
        return bool(cases and not cases[0].distance)

    def _compared(self, drafts: Drafts, among: Callable[[Case], bool]) -> list[tuple[Case, Case]]:
        """Before and after, for the examples that the drafts could bear on."""
        before = [
            case
            for case, words in zip(self._cases, self._words, strict=True)
            if among(case) and bears_on(drafts, words)
        ]
        after = self._trials.run(self._kept + drafts, [case.outcome.example for case in before])
        return list(zip(before, after, strict=True)) if after else []

    def _mended(self, drafts: Drafts) -> int:
        return sum(not new.distance for _, new in self._compared(drafts, lambda c: c.distance > 0))

    def _breaks(self, drafts: Drafts, is_strict: bool = False) -> bool:
        """Strictly, it may not turn a failing example into another that is no nearer either."""
        pairs = self._compared(drafts, lambda case: is_strict or not case.distance)
        return any(_is_broken(old, new) or _is_meddled_with(old, new) for old, new in pairs)


def _is_broken(old: Case, new: Case) -> bool:
    return not old.distance and new.distance > 0


def _is_meddled_with(old: Case, new: Case) -> bool:
    was, now = ([failure.found for failure in case.outcome.failures] for case in (old, new))
    return was != now and new.distance >= old.distance
