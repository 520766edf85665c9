"""What the rules had to do with a run of examples: which made one fail, and which never fired."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from semantics.engine import Engine
from semantics.workbench.ablation import Ablation, Case
from semantics.workbench.bench import Bench, Outcome
from semantics.workbench.changes import differ
from semantics.workbench.coverage import Rule, built_in_pieces, unfired, users_pieces
from semantics.workbench.expectations import Failure
from semantics.workbench.pieces import Piece, pieces_of


class Inquest:
    """Runs the examples again without some of the rules."""

    def __init__(self, bench: Bench, outcomes: Sequence[Outcome]) -> None:
        self._bench, self._by_engine = bench, _by_engine(bench, outcomes)

    def rules(self) -> dict[str, Rule]:
        """By name, the rules of the languages that the examples were analysed in."""
        pieces = (piece for engine in self._by_engine for piece in self._pieces(engine, True))
        return {piece.name: Rule.of(piece) for piece in pieces}

    def _pieces(self, engine: Engine, with_built_in: bool) -> list[Piece]:
        codes = {o.sentence.lang for o in self._by_engine[engine] if o.sentence.readings}
        built_in = (p for code in sorted(codes) for p in built_in_pieces(engine, code))
        return [*users_pieces(engine), *built_in] if with_built_in else users_pieces(engine)

    def never_fired(self, with_built_in: bool) -> list[Rule]:
        silent: dict[str, Piece] = {}
        fired = set[str]()
        for engine, outcomes in self._by_engine.items():
            pieces, sentences = self._pieces(engine, with_built_in), [o.sentence for o in outcomes]
            idle = unfired(engine, pieces, sentences, partial(_is_same, outcomes))
            silent |= {piece.name: piece for piece in idle}
            fired.update(piece.name for piece in set(pieces) - set(idle))
        return [Rule.of(piece) for name, piece in silent.items() if name not in fired]

    def explained(self, outcomes: Sequence[Outcome]) -> list[Outcome]:
        """With each failure blamed on any of the user's rules without which it holds."""
        explained: dict[int, Outcome] = {}
        for engine, failed in _by_engine(self._bench, [o for o in outcomes if o.failures]).items():
            pieces = pieces_of(engine)
            cases = [Case.of(_faults(o), pieces, engine, o.sentence) for o in failed]
            searched = Ablation(engine).needs(pieces, cases, partial(_faults_under, failed))
            for outcome, needs in zip(failed, searched, strict=True):
                failures = tuple(_blamed(f, needs[f.key, f.expected]) for f in outcome.failures)
                explained[id(outcome)] = replace(outcome, failures=failures)
        return [explained.get(id(outcome), outcome) for outcome in outcomes]


def _by_engine(bench: Bench, outcomes: Sequence[Outcome]) -> dict[Engine, list[Outcome]]:
    by_engine = defaultdict(list)
    for outcome in outcomes:
        by_engine[bench.engine(outcome.example.lang)].append(outcome)
    return by_engine


def _blamed(failure: Failure, pieces: list[Piece]) -> Failure:
    if not (names := [piece.name for piece in pieces]):
        return failure
    innocent = [name for name in failure.rules if name not in names]
    causes = [cause for cause in failure.causes if not any(name in cause for name in innocent)]
    causes += [f"it holds without {name}" for name in names if name not in failure.rules]
    return replace(failure, causes=tuple(causes), rules=tuple(names))


def _run_again(outcomes: Sequence[Outcome], engine: Engine, places: list[int]) -> list[Outcome]:
    return Bench(engine).run([outcomes[place].example for place in places])


def _faults(outcome: Outcome) -> list[tuple[str, str]]:
    return [(failure.key, failure.expected) for failure in outcome.failures]


def _faults_under(
    outcomes: Sequence[Outcome], engine: Engine, places: list[int]
) -> list[list[tuple[str, str]]]:
    return list(map(_faults, _run_again(outcomes, engine, places)))


def _is_same(outcomes: Sequence[Outcome], engine: Engine, places: list[int]) -> list[bool]:
    pairs = zip(
        map(outcomes.__getitem__, places), _run_again(outcomes, engine, places), strict=True
    )
    return [
        _verdicts(old) == _verdicts(new) and not differ(old.sentence, new.sentence)
        for old, new in pairs
    ]


def _verdicts(outcome: Outcome) -> list[tuple[str, str]]:
    return [(failure.expected, failure.found) for failure in outcome.failures]
