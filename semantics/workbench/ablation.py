"""Find the rules that something depends on, by really running without them.

Building an engine costs as much as analysing dozens of sentences. So many sentences are searched
in step, and those whose next trials do not clash share one engine and one batch.
"""

import gc
from collections.abc import Callable, Collection, Generator, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from semantics.engine import Engine
from semantics.errors import SemanticsError
from semantics.readings.batches import batches
from semantics.results import Sentence
from semantics.text.sentences import Segment
from semantics.workbench.pieces import Piece, settings_without, suspects

Facts = Collection[Hashable]
Observe = Callable[[Engine, list[int]], Iterable[Facts]]  # what holds of the cases at these places
Needs = dict[Hashable, list[Piece]]  # by fact: the pieces without which it does not hold


class Case(NamedTuple):
    """What holds of one sentence or example, and the pieces that are likely to act on it."""

    facts: Facts
    suspects: Sequence[Piece]
    shown: set[str]  # the names of the rules that voted for its roles

    @classmethod
    def of(
        cls, facts: Facts, pieces: Sequence[Piece], engine: Engine, *analyses: Sentence
    ) -> "Case":
        frames = (f for s in analyses for reading in s.readings for f in reading.frames)
        shown = {argument.rule for frame in frames for argument in frame}
        return cls(facts, suspects(pieces, engine, *analyses), shown)


class _Request(NamedTuple):
    """A case's next trial. It makes no difference whether any other piece is there."""

    gone: frozenset[Piece]
    kept: frozenset[Piece]


_Result = Facts | None  # None if the other pieces cannot load without those that are gone


class _Search:
    """The trials of one case. Its generators yield a request, and are sent the result."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._results: dict[_Request, _Result] = {}

    def needs(self, pieces: Sequence[Piece]) -> Generator[_Request, _Result, Needs]:
        """If a fact needs none of the suspects, all the pieces are tried."""
        needs: Needs = {}
        for fact in self._case.facts:
            needs[fact] = []
            for among in filter(None, [self._case.suspects, pieces]):
                if not needs[fact]:
                    whole = _Request(frozenset(), frozenset(among))
                    needs[fact] = yield from self._halve(fact, among, whole)
        return needs

    def _halve(
        self, fact: Hashable, part: Sequence[Piece], base: _Request
    ) -> Generator[_Request, _Result, list[Piece]]:
        """Halving finds a few pieces among many in few trials."""
        if (request := _also_without(base, part)) not in self._results:
            self._results[request] = yield request
        holding = self._results[request]
        if holding is not None and fact in holding:
            return []
        if len(part) == 1:
            return [] if holding is None else list(part)
        first, second = self._in_two(part)
        needed = yield from self._halve(fact, first, base)
        needed += yield from self._halve(fact, second, base)
        if not needed and holding is not None:  # each half stands in for the other
            needed += yield from self._halve(fact, first, _also_without(base, second))
            needed += yield from self._halve(fact, second, _also_without(base, first))
        return needed

    def _in_two(self, part: Sequence[Piece]) -> tuple[Sequence[Piece], Sequence[Piece]]:
        """Those that the results show are parted from the rest, which one trial then clears."""
        shown = [piece for piece in part if piece.name in self._case.shown]
        if 0 < len(shown) < len(part):
            return shown, [piece for piece in part if piece not in shown]
        return part[: len(part) // 2], part[len(part) // 2 :]


def _also_without(request: _Request, pieces: Sequence[Piece]) -> _Request:
    return _Request(request.gone.union(pieces), request.kept.difference(pieces))


@dataclass
class _Trial:
    """Requests that one engine can serve."""

    places: list[int] = field(default_factory=list)
    gone: set[Piece] = field(default_factory=set)
    kept: set[Piece] = field(default_factory=set)

    def take_if_it_fits(self, place: int, request: _Request) -> None:
        if self.gone.isdisjoint(request.kept) and self.kept.isdisjoint(request.gone):
            self.places.append(place)
            self.gone |= request.gone
            self.kept |= request.kept


class Ablation:
    """Builds one engine again without some of its pieces. The engines share most stages.

    `before_trial` is called before each run, so that a caller can raise to stop a long search.
    """

    def __init__(self, engine: Engine, before_trial: Callable[[], object] = bool) -> None:
        self._settings, self._before_trial = engine.settings, before_trial

    def without(self, pieces: Iterable[Piece]) -> Engine | None:
        """None if the rest cannot do without them, as when a later file disables one by name."""
        self._before_trial()
        gc.collect(1)  # the last trial's engine, which the command line would leave for long
        try:
            return Engine.of(settings_without(self._settings, frozenset(pieces)))
        except SemanticsError:
            return None

    def needs(self, pieces: Sequence[Piece], cases: Sequence[Case], see: Observe) -> list[Needs]:
        """For each case, which of the pieces each of its facts needs."""
        searches = [_Search(case).needs(pieces) for case in cases]
        needs: dict[int, Needs] = {}
        waiting: dict[int, _Request] = {}
        results: dict[int, _Result] = dict.fromkeys(range(len(cases)))  # None starts a generator
        while True:
            for place, result in results.items():
                waiting.pop(place, None)
                try:
                    waiting[place] = searches[place].send(result)
                except StopIteration as end:
                    needs[place] = end.value
            if not waiting:
                return [needs[place] for place in range(len(cases))]
            results = self._try(waiting, see)

    def _try(self, waiting: dict[int, _Request], see: Observe) -> dict[int, _Result]:
        """Serve the request that has waited longest, and all that can go with it."""
        trial = _Trial()
        for place, request in waiting.items():
            trial.take_if_it_fits(place, request)
        if engine := self.without(trial.gone):
            return dict(zip(trial.places, see(engine, trial.places), strict=True))
        first = trial.places[0]
        if waiting[first].gone != trial.gone:  # another's request may have spoilt it
            return self._try({first: waiting[first]}, see)
        return {place: None for place in trial.places if waiting[place].gone == trial.gone}


def each_alone(engine: Engine, sentences: Iterable[Sentence]) -> list[Sentence]:
    """The sentences under that engine, out of their passages."""

    def segment(sentence: Sentence) -> Segment:
        if sentence.segment.given:
            return replace(sentence.segment, opens_document=True, closes_document=True)
        return next(engine.segments([" ".join(sentence.plain_text.split())], "lines"))

    work = batches(map(segment, sentences))
    return list(chain.from_iterable(engine.map(lambda _, analysed: analysed, work)))
