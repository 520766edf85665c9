"""Which of the rules that differ between two engines really made a change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from semantics.engine import Engine
from semantics.results import Sentence
from semantics.workbench.ablation import Ablation, Case, Needs, each_alone
from semantics.workbench.changes import Change, changes
from semantics.workbench.pieces import Piece, pieces_of


class Pair(NamedTuple):
    """One sentence, as each engine has it."""

    before: Sentence
    after: Sentence

    def changes(self) -> list[Change]:
        return changes(*self, is_traced=False)


class _Side(NamedTuple):
    """One engine, and the pieces that only it has."""

    name: str  # its field in a pair
    engine: Engine
    pieces: list[Piece]


class Causes:
    """Names a change's causes: the rules without which that change is not made."""

    def __init__(
        self, before: Engine, after: Engine, before_trial: Callable[[], object] = bool
    ) -> None:
        old, new = pieces_of(before), pieces_of(after)
        self._before = _Side("before", before, _only_in(old, new))
        self._after = _Side("after", after, _only_in(new, old))
        self._names = _names([*self._after.pieces, *self._before.pieces])
        self._before_trial = before_trial

    def changes(self, before: Sentence, after: Sentence) -> list[Change]:
        """As `changes`, with each one's true `rules`. The sentences are from the two engines."""
        return self.of_each([Pair(before, after)])[0]

    def of_each(self, pairs: Sequence[Pair]) -> list[list[Change]]:
        """The same for many sentences, which is far quicker than one at a time."""
        made = [pair.changes() for pair in pairs]
        if len(self._names) == 1:
            return [[replace(change, rules=self._names) for change in some] for some in made]
        places = [place for place, some in enumerate(made) if some]
        old = each_alone(self._before.engine, (pairs[place].before for place in places))
        new = each_alone(self._after.engine, (pairs[place].after for place in places))
        alone = list(map(Pair, old, new))
        needs: list[Needs] = [
            {change: [] for change in pair.changes() if change in made[place]}
            for place, pair in zip(places, alone, strict=True)
        ]
        for side in (self._after, self._before):
            for known, more in zip(needs, self._needs(side, alone, needs), strict=True):
                known |= more
        for place, known in zip(places, needs, strict=True):
            made[place] = self._named(pairs[place], made[place], known)
        return made

    def _needs(self, side: _Side, pairs: list[Pair], known: list[Needs]) -> list[Needs]:
        """The side's pieces that make those changes that have no cause yet."""

        def remaining(engine: Engine, places: list[int]) -> list[list[Change]]:
            tried = each_alone(engine, (getattr(pairs[place], side.name) for place in places))
            return [
                pairs[place]._replace(**{side.name: sentence}).changes()
                for place, sentence in zip(places, tried, strict=True)
            ]

        if not side.pieces:
            return known
        cases = [
            Case.of([c for c in needs if not needs[c]], side.pieces, side.engine, *pair)
            for pair, needs in zip(pairs, known, strict=True)
        ]
        return Ablation(side.engine, self._before_trial).needs(side.pieces, cases, remaining)

    def _named(self, pair: Pair, made: list[Change], needs: Needs) -> list[Change]:
        """A change that needs its passage is not made alone, so only its trace tells the cause."""
        traces = made if all(change in needs for change in made) else changes(*pair)
        return [
            replace(change, rules=_names(needs[change]))
            if change in needs
            else replace(change, rules=tuple(filter(self._names.__contains__, traced.rules)))
            for change, traced in zip(made, traces, strict=True)
        ]


def _names(pieces: list[Piece]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(piece.name for piece in pieces))


def _only_in(pieces: list[Piece], others: list[Piece]) -> list[Piece]:
    contents = {piece.content for piece in others}
    return [piece for piece in pieces if piece.content not in contents]
