"""Try drafted rules on the examples, and keep those that mend some and break none."""

import gc
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from semantics.engine import Engine
from semantics.errors import SemanticsError
from semantics.knowledge.sources import Source
from semantics.languages.user_files import languages_in_use
from semantics.workbench.bench import Bench
from semantics.workbench.suggestions import for_lists, for_roles, for_senses, for_words
from semantics.workbench.suggestions.cases import Case
from semantics.workbench.suggestions.draft_rules import DraftRule, merged, toml_of
from semantics.workbench.suites import Example

MOST_RULES = 6  # for one example
_KEPT_ENGINES = 32
_FIRST_FEW = 4  # examples are run to see if a draft breaks one; then twice as many each time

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


def bears_on(drafts: Drafts, spellings: frozenset[str]) -> bool:
    return any(draft.bears_on(spellings) for draft in drafts)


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
        self._cases: dict[tuple[Engine, int], Case] = {}  # by engine, and the example's `id`

    @property
    def are_spent(self) -> bool:
        return self.count >= self._most

    def engine_with(self, drafts: Drafts) -> Engine | None:
        """None if the rules are refused."""
        return (
            self._engines(toml_of(merged(drafts, self.taken).values())) if drafts else self.engine
        )

    def forget_engines(self) -> None:
        self._engines.cache_clear()
        self._cases.clear()
        gc.collect(1)  # which the command line would put off for long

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
        fresh = [example for example in examples if (engine, id(example)) not in self._cases]
        for outcome in Bench(engine).run(fresh):
            self._cases[engine, id(outcome.example)] = Case(outcome, engine, self.taken)
        return [self._cases[engine, id(example)] for example in examples]


def find_mends(trials: Trials, cases: list[Case]) -> list[Mend]:
    """A draft is tried only on the examples that have its words. Then all are run once.

    If one has broken after all, the search starts again, and tries each draft on that one too.
    """
    examples, fragile = [case.outcome.example for case in cases], set[int]()
    while mends := Search(trials, cases, fragile).mends():
        after = trials.run(tuple(draft for mend in mends for draft in mend.drafts), examples)
        broken = {n for n, case in enumerate(after) if _is_broken(cases[n], case)}
        if not broken:
            return mends
        if broken <= fragile:
            break
        fragile |= broken
    return []


class Search:
    """Mends the failing examples in turn. Each mend is tried on top of those before it."""

    def __init__(self, trials: Trials, cases: list[Case], fragile: set[int]) -> None:
        self._trials, self._cases, self._fragile = trials, list(cases), fragile
        self._examples = [case.outcome.example for case in cases]
        self._spellings = [case.spellings for case in cases]
        self._kept: Drafts = ()
        self._times_harmed = Counter[int]()  # by place. Such an example is likely to be so again

    def mends(self) -> list[Mend]:
        """For each example that needs rules of its own, and for which some are found."""
        mends = {}
        for place, example in enumerate(self._examples):
            if not self._cases[place].distance:
                continue
            self._trials.forget_engines()
            if drafts := self._mend(place):
                cases = self._run(self._kept + drafts, sorted({place, *self._reached(drafts)}))
                if cases and not any(_is_broken(self._cases[n], cases[n]) for n in cases):
                    self._kept += drafts
                    self._cases = [cases.get(n, case) for n, case in enumerate(self._cases)]
                    mends[place] = Mend(example, drafts)
        return [mend for place, mend in mends.items() if not self._drop_if_needless(place, mend)]

    def _reached(self, drafts: Drafts) -> list[int]:
        """The places of the examples that the drafts could change."""
        return [
            place
            for place, spellings in enumerate(self._spellings)
            if place in self._fragile or bears_on(drafts, spellings)
        ]

    def _run(self, drafts: Drafts, places: list[int]) -> dict[int, Case]:
        """Empty if the rules are refused."""
        cases = self._trials.run(drafts, [self._examples[place] for place in places])
        return dict(zip(places, cases, strict=False))

    def _drop_if_needless(self, place: int, mend: Mend) -> bool:
        """A later, wider rule may do all that this one did."""
        others = tuple(draft for draft in self._kept if draft not in mend.drafts)
        later = self._kept[self._kept.index(mend.drafts[-1]) + 1 :]
        if not bears_on(later, self._spellings[place]):
            return False
        passing = [n for n in self._reached(mend.drafts) if not self._cases[n].distance]
        for places in ([place], passing):
            cases = self._run(others, places)
            if not cases or any(case.distance for case in cases.values()):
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

    def _mended(self, drafts: Drafts) -> int:
        failing = [place for place in self._reached(drafts) if self._cases[place].distance]
        return sum(not case.distance for case in self._run(self._kept + drafts, failing).values())

    def _breaks(self, drafts: Drafts, is_strict: bool = False) -> bool:
        """Strictly, it may not turn a failing example into another that is no nearer either."""
        places = [p for p in self._reached(drafts) if is_strict or not self._cases[p].distance]
        places.sort(key=self._times_harmed.__getitem__, reverse=True)
        count = _FIRST_FEW
        while places:
            for place, new in self._run(self._kept + drafts, places[:count]).items():
                if _is_broken(self._cases[place], new) or _is_meddled_with(self._cases[place], new):
                    self._times_harmed[place] += 1
                    return True
            places, count = places[count:], 2 * count
        return False


def _is_broken(old: Case, new: Case) -> bool:
    return not old.distance and new.distance > 0


def _is_meddled_with(old: Case, new: Case) -> bool:
    was, now = ([failure.found for failure in case.outcome.failures] for case in (old, new))
    return was != now and new.distance >= old.distance
