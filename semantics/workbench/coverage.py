"""Which rules never fired: they left no trace in a set of results, and changed none of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from semantics.engine import Engine
from semantics.knowledge.rules import AttachmentRule, Restriction, RoleRule, SenseRule
from semantics.results import Sentence
from semantics.workbench.ablation import Ablation, Affected, Case, Piece, alone, pieces_of
from semantics.workbench.changes import differ


@dataclass(frozen=True)
class Rule:
    """A rule, word or list, and where it is written."""

    name: str
    kind: str  # as its table is named in a rule file
    origin: str
    is_users: bool

    @classmethod
    def of(cls, piece: Piece) -> "Rule":
        return cls(piece.name, piece.kind, piece.origin, piece.file >= 0)


def users_pieces(engine: Engine) -> list[Piece]:
    """Those of the rule files."""
    return [piece for piece in pieces_of(engine) if piece.path]


def built_in_pieces(engine: Engine, code: str) -> Iterator[Piece]:
    """The language's built-in rules that the user has neither replaced nor disabled."""
    rules = engine.language_of(code).rules
    users = {piece.name for piece in users_pieces(engine)}
    groups: dict[str, Sequence[RoleRule | Restriction | SenseRule | AttachmentRule]] = {
        "rule": rules.role_rules,
        "restriction": rules.restrictions,
        "sense_rule": rules.sense_rules,
        "attachment": rules.attachments,
    }
    for kind, group in groups.items():
        yield from (Piece(r.name, kind, r.origin, code) for r in group if r.name not in users)
    for metonymy in rules.metonymies:
        if metonymy.name not in users:
            yield Piece(metonymy.name, "metonymy", "built in", code)


def _traced(pieces: Sequence[Piece], sentences: Sequence[Sentence]) -> set[str]:
    """The rules that gave a role, were checked against a phrase, or excused a violation.

    That may be in any reading, kept or dropped.
    """
    names, excuses = set(), set[str]()
    for sentence in sentences:
        frames = [frame for reading in sentence.readings for frame in reading.frames]
        frames += [frame for dropped in sentence.dropped for frame in dropped.frames]
        for argument in (argument for frame in frames for argument in frame):
            names.add(argument.rule)
            names.update(restriction.name for restriction in argument.restrictions)
        excuses.update(v.reason for f in frames for v in f.violations if v.kind == "metonymy")
    metonymies = (piece.name for piece in pieces if piece.kind == "metonymy")
    return names | {name for name in metonymies if any(f" {name}." in e for e in excuses)}


def unfired(
    engine: Engine,
    pieces: Sequence[Piece],
    sentences: Sequence[Sentence],
    cases: Sequence[Case],
    affected: Affected[Case],
    before_trial: Callable[[], object] = bool,
) -> list[Piece]:
    """`sentences` are the analyses of the `cases`."""
    fired = _traced(pieces, sentences)
    silent = [piece for piece in pieces if piece.name not in fired]
    if any(piece.kind in ("restriction", "sense_rule") for piece in silent):  # slow, so last
        words = (word for s in sentences for reading in s.readings for word in reading.words)
        fired = {sense.rule for word in words for sense in word.senses if sense.rule}
        silent = [piece for piece in silent if piece.name not in fired]
    ablation = Ablation(engine, before_trial)
    while needed := ablation.needed(silent, cases, affected):
        silent = [piece for piece in silent if piece not in needed]
    return silent


def never_fired(
    engine: Engine, sentences: Sequence[Sentence], before_trial: Callable[[], object] = bool
) -> list[Rule]:
    """The engine's user's rules, words and lists that did nothing in its sentences."""

    @cache
    def usual(place: int) -> Sentence:
        return alone(engine, sentences[place])

    def affected(other: Engine, places: Sequence[int]) -> list[int]:
        return [place for place in places if differ(usual(place), alone(other, sentences[place]))]

    places = range(len(sentences))
    pieces = unfired(engine, users_pieces(engine), sentences, places, affected, before_trial)
    return list(map(Rule.of, pieces))
