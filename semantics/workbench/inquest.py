"""What the rules had to do with a run of examples: which made one fail, and which never fired."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from semantics.engine import Engine
from semantics.workbench.ablation import Ablation, Piece, pieces_of
from semantics.workbench.bench import Bench, Outcome
from semantics.workbench.changes import differ
from semantics.workbench.coverage import Rule, built_in_pieces, unfired, users_pieces
from semantics.workbench.expectations import Failure


class Inquest:
    """Runs the examples again without some of the rules."""

    def __init__(self, bench: Bench, outcomes: Sequence[Outcome]) -> None:
        self._by_engine: dict[Engine, list[Outcome]] = defaultdict(list)
        for outcome in outcomes:
            self._by_engine[bench.engine(outcome.example.lang)].append(outcome)
        self._bench = bench
        self._ablations = {
            engine: (Ablation(engine), pieces_of(engine)) for engine in self._by_engine
        }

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
            idle = unfired(engine, pieces, sentences, outcomes, _changed)
            silent |= {piece.name: piece for piece in idle}
            fired.update(piece.name for piece in set(pieces) - set(idle))
        return [Rule.of(piece) for name, piece in silent.items() if name not in fired]

    def explained(self, outcome: Outcome) -> Outcome:
        """With each failure blamed on any of the user's rules without which it holds."""
        failures = tuple(self._explained(outcome, failure) for failure in outcome.failures)
        return replace(outcome, failures=failures)

    def _explained(self, outcome: Outcome, failure: Failure) -> Failure:
        def mended(engine: Engine, cases: Sequence[Outcome]) -> Sequence[Outcome]:
            left = Bench(engine).run([outcome.example])[0].failures
            holds = all((f.key, f.expected) != (failure.key, failure.expected) for f in left)
            return cases if holds else []

        ablation, pieces = self._ablations[self._bench.engine(outcome.example.lang)]
        names = [piece.name for piece in ablation.needed(pieces, [outcome], mended)]
        if not names:
            return failure
        innocent = [name for name in failure.rules if name not in names]
        causes = [cause for cause in failure.causes if not any(name in cause for name in innocent)]
        causes += [f"it holds without {name}" for name in names if name not in failure.rules]
        return replace(failure, causes=tuple(causes), rules=tuple(names))


def _changed(engine: Engine, outcomes: Sequence[Outcome]) -> list[Outcome]:
    pairs = zip(outcomes, Bench(engine).run([o.example for o in outcomes]), strict=True)
    return [
        old
        for old, new in pairs
        if _verdicts(old) != _verdicts(new) or differ(old.sentence, new.sentence)
    ]


def _verdicts(outcome: Outcome) -> list[tuple[str, str]]:
    return [(failure.expected, failure.found) for failure in outcome.failures]
