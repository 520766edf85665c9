"""Which of the rules that differ between two engines really made a change."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from semantics.engine import Engine
from semantics.results import Sentence
from semantics.workbench.ablation import Ablation, Piece, alone, pieces_of
from semantics.workbench.changes import Change, changes
from semantics.workbench.named_words import words_of

_Outcome = tuple[str, str | None, str | None]


class Causes:
    """Names a change's causes: the rules without which that change is not made."""

    def __init__(
        self, before: Engine, after: Engine, before_trial: Callable[[], object] = bool
    ) -> None:
        self._before, self._after = before, after
        old, new = pieces_of(before), pieces_of(after)
        self._added, self._removed = _only_in(new, old), _only_in(old, new)
        self._of_before = Ablation(before, before_trial)
        self._of_after = Ablation(after, before_trial)

    def changes(self, before: Sentence, after: Sentence) -> list[Change]:
        """As `changes`, with each one's true `rules`. The sentences are from the two engines."""
        if not (differences := changes(before, after)):
            return []
        spellings = " ".join([*words_of(before), *words_of(after)])
        added, removed = (
            [piece for piece in pieces if piece.may_act_on(spellings)]
            for pieces in (self._added, self._removed)
        )
        if not added and not removed:  # a rule's word is written in an irregular form
            added, removed = self._added, self._removed
        names = tuple(dict.fromkeys(piece.name for piece in (*added, *removed)))
        if len(names) == 1:
            return [replace(change, rules=names) for change in differences]
        trial = _Trial(alone(self._before, before), alone(self._after, after))

        idle = set(self._added).difference(added)

        def causes(change: Change) -> Iterable[str]:
            if _outcome(change) not in trial.outcomes:  # it needs its passage: only its trace tells
                return (name for name in change.rules if name in names)
            pieces = self._of_after.needed(added, [change], trial.undone_after, idle)
            pieces = pieces or self._of_before.needed(removed, [change], trial.undone_before)
            return dict.fromkeys(piece.name for piece in pieces)

        return [replace(change, rules=tuple(causes(change))) for change in differences]


class _Trial:
    """One sentence on both sides, and what is left of its changes under another engine."""

    def __init__(self, before: Sentence, after: Sentence) -> None:
        self._before, self._after = before, after
        self.outcomes = _outcomes(before, after)
        self._left: dict[Engine, set[_Outcome]] = {}

    def undone_after(self, engine: Engine, made: Sequence[Change]) -> list[Change]:
        if engine not in self._left:
            self._left[engine] = _outcomes(self._before, alone(engine, self._after))
        return [change for change in made if _outcome(change) not in self._left[engine]]

    def undone_before(self, engine: Engine, made: Sequence[Change]) -> list[Change]:
        if engine not in self._left:
            self._left[engine] = _outcomes(alone(engine, self._before), self._after)
        return [change for change in made if _outcome(change) not in self._left[engine]]


def _outcome(change: Change) -> _Outcome:
    return change.kind, change.before, change.after


def _outcomes(before: Sentence, after: Sentence) -> set[_Outcome]:
    return set(map(_outcome, changes(before, after)))


def _only_in(pieces: list[Piece], others: list[Piece]) -> list[Piece]:
    contents = {piece.content for piece in others}
    return [piece for piece in pieces if piece.content not in contents]
