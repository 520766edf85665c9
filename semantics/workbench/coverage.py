"""Which rules never fired: they left no trace in a set of results, and changed none of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from semantics.engine import Engine
from semantics.knowledge.rules import AttachmentRule, Restriction, RoleRule, SenseRule
from semantics.results import Sentence
from semantics.workbench.ablation import Ablation, Case, each_alone
from semantics.workbench.changes import differ
from semantics.workbench.pieces import Piece, pieces_of, suspects

IsSame = Callable[[Engine, list[int]], list[bool]]  # how the sentences at these places come out

_SAME = "it comes out the same"
_AT_ONCE = 200  # sentences that are run again whenever another rule is found to have fired
_WITNESSES = 10  # sentences that are searched at once; one is enough to show that a rule fired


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


def _ruling_on_senses(
    engine: Engine, pieces: Sequence[Piece], sentences: Sequence[Sentence]
) -> set[str]:
    """The rules that chose or dropped a sense. Ranking senses is slow, so few words are asked."""
    pieces = [piece for piece in pieces if piece.kind in ("restriction", "sense_rule")]
    names = set()
    for sentence in sentences:
        kinds = {piece.kind for piece in suspects(pieces, engine, sentence)}
        for reading in sentence.readings if kinds else ():
            heads = {argument.head for frame in reading.frames for argument in frame}
            places = range(len(sentence.tokens)) if "sense_rule" in kinds else heads
            ranked = (sense for place in places for sense in reading.details.senses(place))
            names |= {sense.rule for sense in ranked if sense.rule}
    return names


def unfired(
    engine: Engine,
    pieces: Sequence[Piece],
    sentences: Sequence[Sentence],
    is_same: IsSame,
    before_trial: Callable[[], object] = bool,
) -> list[Piece]:
    """`sentences` are the engine's."""
    fired, ablation = _traced(pieces, sentences), Ablation(engine, before_trial)
    silent = [piece for piece in pieces if piece.name not in fired]

    def needed_by(places: list[int]) -> set[Piece]:
        """Some of the silent pieces that these sentences need, if they need any."""
        if lean := ablation.without(silent):
            places = [p for p, same in zip(places, is_same(lean, places), strict=True) if not same]
        for start in range(0, len(places), _WITNESSES):
            witnesses = places[start : start + _WITNESSES]
            cases = [Case.of([_SAME], silent, engine, sentences[place]) for place in witnesses]
            searched = ablation.needs(silent, cases, partial(_holding, is_same, witnesses))
            if needed := {piece for needs in searched for piece in needs[_SAME]}:
                return needed
        return set()

    for first in range(0, len(sentences), _AT_ONCE):
        places = list(range(first, min(first + _AT_ONCE, len(sentences))))
        while silent and (needed := needed_by(places)):
            silent = [piece for piece in silent if piece not in needed]
    fired = _ruling_on_senses(engine, silent, sentences)
    return [piece for piece in silent if piece.name not in fired]


def _holding(
    is_same: IsSame, places: list[int], engine: Engine, among: list[int]
) -> list[list[str]]:
    return [[_SAME] if same else [] for same in is_same(engine, [places[n] for n in among])]


def never_fired(
    engine: Engine, sentences: Sequence[Sentence], before_trial: Callable[[], object] = bool
) -> list[Rule]:
    """The engine's user's rules, words and lists that did nothing in its sentences."""

    @cache
    def usual() -> list[Sentence]:
        return each_alone(engine, sentences)

    def is_same(other: Engine, places: list[int]) -> list[bool]:
        tried = each_alone(other, (sentences[place] for place in places))
        return [not differ(usual()[place], new) for place, new in zip(places, tried, strict=True)]

    pieces = unfired(engine, users_pieces(engine), sentences, is_same, before_trial)
    return list(map(Rule.of, pieces))
