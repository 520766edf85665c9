"""The parts of an engine's settings that can be left out, and the sentences that each can reach."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from semantics.engine import Engine
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.rule_files import RULE_TABLES
from semantics.knowledge.sources import KeyPath, Source
from semantics.knowledge.toml_files import Section
from semantics.languages.user_files import language_of_rules, languages_in_use
from semantics.results import Sentence
from semantics.settings import ENGLISH, Settings
from semantics.text.tokens import CACHED_WORDS

_WORD_KEYS = ("verb", "noun", "adjective", "word", "marker")  # of a rule, or of its `when`
_PLAIN_WORDS = re.compile(r"[a-z]+(?:[ _-][a-z]+)*")
_BREAK = re.compile(r"[ _-]")


@dataclass(frozen=True, eq=False)
class Piece:
    """A rule, a word, a list, a grammar or a cue that is switched off.

    A built-in rule has no file, and has its language's code as its content.
    """

    name: str
    kind: str  # as its table is named in a rule file; or grammar, or without
    origin: str
    content: str  # the same in two engines only if the piece is
    file: int = -1  # its place among the rule files or the grammars
    path: KeyPath = ()
    signs: tuple[frozenset[str], ...] = ()  # an English sentence needs a word of each set


def suspects(pieces: Sequence[Piece], engine: Engine, *analyses: Sentence) -> list[Piece]:
    """Those that could act on a sentence, going by the words that they name."""
    if any(sentence.lang != ENGLISH for sentence in analyses):
        return list(pieces)
    stems = frozenset[str]().union(*(words_of(s, engine.language.morphology) for s in analyses))
    return [piece for piece in pieces if not any(map(stems.isdisjoint, piece.signs))]


def words_of(sentence: Sentence, morphology: Morphology) -> frozenset[str]:
    """Its forms and lemmas in lower case, their parts, and whatever they could be forms of."""
    lemmas = (word.lemma for word in sentence.best.words) if sentence.readings else ()
    forms = {form.lower() for form in (*sentence.segment.forms, *lemmas)}
    parts = (part for form in forms for part in _BREAK.split(form))
    return frozenset(forms).union(*(_stems(part, morphology) for part in parts))


@lru_cache(CACHED_WORDS)
def _stems(word: str, morphology: Morphology) -> frozenset[str]:
    """The word, or the first of several, and whatever that could be a form of."""
    first, *_ = _BREAK.split(word)
    return frozenset([first, *(stem for pos in "vna" for stem in morphology.stems(first, pos))])


def pieces_of(engine: Engine) -> list[Piece]:
    """Everything that the engine's user gave it."""
    settings, names = engine.settings, _names_by_origin(engine)
    pieces = [Piece(f"--without {cue}", "without", "", cue) for cue in sorted(settings.without)]
    for number, grammar in enumerate(settings.grammars):
        pieces.append(Piece(grammar.name, "grammar", grammar.name, grammar.text, number))
    for number, source in enumerate(settings.rules):
        file, code = Section.parse(source), language_of_rules(source, settings)
        for name, part, value in _parts(file, engine):
            kind, origin, content = str(part.path[0]), part.origin, repr((code, name, value))
            name = name or names.get(origin, f"{kind} ({origin})")
            signs = tuple(_signs(kind, part, engine.language.morphology))
            pieces.append(Piece(name, kind, origin, content, number, part.path, signs))
    return pieces


def _signs(kind: str, part: Section, morphology: Morphology) -> Iterator[frozenset[str]]:
    cues = part.table("when") if kind == "rule" else part
    named = [[str(part.path[-1])]] if kind == "words" else map(cues.strings, _WORD_KEYS)
    for words in named:
        if words and all(_PLAIN_WORDS.fullmatch(word.lower()) for word in words):
            yield frozenset(stem for word in words for stem in _stems(word.lower(), morphology))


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


def settings_without(settings: Settings, pieces: frozenset[Piece]) -> Settings:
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
