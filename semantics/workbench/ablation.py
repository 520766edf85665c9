"""Find the rules that something depends on, by really running without them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

from semantics.engine import Engine
from semantics.errors import SemanticsError
from semantics.knowledge.rule_files import RULE_TABLES
from semantics.knowledge.sources import KeyPath, Source
from semantics.knowledge.toml_files import Section
from semantics.languages.user_files import language_of_rules, languages_in_use
from semantics.results import Sentence
from semantics.settings import Settings

Case = TypeVar("Case")
Affected = Callable[[Engine, Sequence[Case]], Sequence[Case]]  # the cases that come out otherwise

_KEPT_ENGINES = 64
_STEM = 4  # letters


@dataclass(frozen=True)
class Piece:
    """A part of an engine's settings that can be left out: a rule, a word, a list, a grammar."""

    name: str
    kind: str  # as its table is named in a rule file; or grammar, or without
    origin: str
    content: str  # the same in two engines only if the piece is
    file: int = -1  # its place among the rule files or the grammars
    path: KeyPath = ()
    word: str = ""  # of a sense rule or under [words]: it acts only where this stands

    def may_act_on(self, spellings: str) -> bool:
        """`spellings` has a sentence's words and lemmas. Only first letters are compared."""
        return all(
            part[:_STEM] in spellings for part in self.word.lower().replace("-", " ").split()
        )


def pieces_of(engine: Engine) -> list[Piece]:
    """Everything that the engine's user gave it."""
    settings, names = engine.settings, _names_by_origin(engine)
    pieces = [Piece(f"--without {cue}", "without", "", cue) for cue in sorted(settings.without)]
    for number, grammar in enumerate(settings.grammars):
        pieces.append(Piece(grammar.name, "grammar", grammar.name, grammar.text, number))
    for number, source in enumerate(settings.rules):
        file, code = Section.parse(source), language_of_rules(source, settings)
        for name, part, value in _parts(file, engine):
            origin, content = part.origin, repr((code, name, value))
            word = str(part.path[-1]) if part.path[0] == "words" else part.values.get("word", "")
            word = "" if "'" in word or not word.isascii() else word.replace("_", " ")
            name = name or names.get(origin, f"{part.path[0]} ({origin})")
            pieces.append(Piece(name, str(part.path[0]), origin, content, number, part.path, word))
    return pieces


def _names_by_origin(engine: Engine) -> dict[str, str]:
    """For the rules that their files do not name."""
    names: dict[str, str] = {}
    for code in languages_in_use(engine.settings):
        rules = engine.language_of(code).rules
        for group in (rules.restrictions, rules.sense_rules, rules.attachments):
            names |= {rule.origin: rule.name for rule in group}
    return names


def _parts(file: Section, engine: Engine) -> Iterator[tuple[str, Section, Any]]:
    """Each one's name, place and value. A new type is part of the rules that use it."""

    def at(*path: str) -> Section:
        return Section(file.source, {}, path)

    for kind in RULE_TABLES:
        yield from ((rule.string("name"), rule, rule.values) for rule in file.tables(kind))
    yield from ((f"disable {name}", at("disable", name), name) for name in file.strings("disable"))
    for word, value in file.table("words").values.items():
        yield f"words.{word}", at("words", word), value
    for name, value in file.table("types").values.items():
        if name in engine.language.rules.built_in_types:
            yield f"types.{name}", at("types", name), value
    for path, value in _lists(file.table("lexicon").values, ("lexicon",)):
        yield ".".join(path), at(*path), value


def _lists(table: dict[str, Any], path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and not value.keys() <= {"add", "remove"}:
            yield from _lists(value, (*path, key))
        else:
            yield (*path, key), value


def _without(settings: Settings, pieces: frozenset[Piece]) -> Settings:
    grammars = {piece.file for piece in pieces if piece.kind == "grammar"}
    rules = [
        replace(source, omitted=source.omitted | {p.path for p in pieces if p.path and p.file == n})
        for n, source in enumerate(settings.rules)
    ]
    built_in = [p for p in pieces if p.file < 0 and p.kind != "without"]
    for code in sorted({piece.content for piece in built_in}):
        names = [piece.name for piece in built_in if piece.content == code]
        rules.append(Source("disabled", f"lang = {code!r}\ndisable = {names!r}"))
    return replace(
        settings,
        rules=tuple(rules),
        grammars=tuple(g for number, g in enumerate(settings.grammars) if number not in grammars),
        without=settings.without - {p.content for p in pieces if p.kind == "without"},
    )


class Ablation:
    """Builds one engine again without some of its pieces. The engines share most stages.

    A built-in rule is a piece too, with no file, and its language's code as its content.
    `before_trial` is called before each run, so that a caller can raise to stop a long search.
    """

    def __init__(self, engine: Engine, before_trial: Callable[[], object] = bool) -> None:
        self._settings, self._before_trial = engine.settings, before_trial
        self._engine_without = lru_cache(_KEPT_ENGINES)(self._build)

    def _build(self, pieces: frozenset[Piece]) -> Engine | None:
        """None if the rest cannot do without them, as when a later file disables one by name."""
        try:
            return Engine.of(_without(self._settings, pieces))
        except SemanticsError:
            return None

    def needed(
        self,
        pieces: Sequence[Piece],
        cases: Sequence[Case],
        affected: Affected[Case],
        idle: Iterable[Piece] = (),
    ) -> list[Piece]:
        """The pieces without which some of the cases come out otherwise.

        It halves the pieces again and again, so a few among many take few runs. Pieces that
        are thought `idle` are left out of every run, for speed, if that changes nothing.
        """

        def search(
            part: Sequence[Piece], gone: frozenset[Piece], among: Sequence[Case]
        ) -> list[Piece]:
            self._before_trial()
            engine = self._engine_without(gone.union(part))
            if engine and not (among := affected(engine, among)):
                return []
            if len(part) == 1:
                return list(part) if engine else []
            first, second = part[: len(part) // 2], part[len(part) // 2 :]
            if alone := search(first, gone, among) + search(second, gone, among):
                return alone
            if not engine:
                return []
            # Each half stands in for the other, so each is tried with the other gone too.
            return search(first, gone.union(second), among) + search(
                second, gone.union(first), among
            )

        if not pieces or not cases:
            return []
        gone = frozenset(idle)
        if gone and ((lean := self._engine_without(gone)) is None or affected(lean, cases)):
            gone = frozenset()
        return search(pieces, gone, cases)


def alone(engine: Engine, sentence: Sentence) -> Sentence:
    """The sentence under that engine, out of its passage."""
    if sentence.segment.given:
        return next(engine.map(lambda _, sentences: sentences, [[[sentence.segment]]]))[0]
    return engine.analyze(" ".join(sentence.plain_text.split()) + "\n", "lines")[0]
