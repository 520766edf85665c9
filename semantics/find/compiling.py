"""A pattern's names, looked up and checked."""

import logging
import re
from typing import NamedTuple, NoReturn

from semantics.clauses.stances import ASSERTED, STANCES
from semantics.errors import PatternError, unknown
from semantics.find.predicates import Predicates, PredicateTest, read_converses, spelt_plainly
from semantics.find.syntax import ANYTHING, FrameSyntax, Name, RoleSyntax
from semantics.knowledge.inventory import ROLES
from semantics.languages.english import English
from semantics.results import Frame

log = logging.getLogger(__name__)

_SENSE = re.compile(r".+\.[nvasr]\.\d+")
_CLASS = re.compile(r".+-\d[\d.-]*")
_SOURCE = re.compile(r"(\w+) (?:by|according to) (.+)")
_FLAGS = ("negated", "not negated", "not asserted", "active", "passive")


class Mark(NamedTuple):
    """One alternative between square brackets."""

    name: str  # a stance, or one of _FLAGS
    source: str = ""

    def holds(self, frame: Frame) -> bool:
        if self.name in STANCES:
            is_source = not self.source or has_words(frame.according_to or "", self.source)
            return frame.stance == self.name and is_source
        if self.name == "not asserted":
            return frame.stance != ASSERTED
        return self.name in (frame.voice, "negated" if frame.negated else "not negated")


class RoleTest(NamedTuple):
    """What one argument must be. A test that is empty holds."""

    names: tuple[str, ...]
    is_optional: bool
    variable: str | None
    words: tuple[str, ...]
    kinds: frozenset[str]  # of entities
    synsets: frozenset[int]
    frame: "FrameTest | None"


class FrameTest(NamedTuple):
    """What one frame must be. Of each group of marks, one must hold."""

    predicate: PredicateTest
    roles: tuple[RoleTest, ...]
    marks: tuple[tuple[Mark, ...], ...]


def has_words(text: str, words: str) -> bool:
    """Whether the words stand whole in the text, in any letter case."""
    return f" {_spaced(words)} " in f" {_spaced(text)} "


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\s.,'’()<>]+", text.casefold()))


class Compiler:
    """Makes the tests of one pattern, and lists its variables."""

    def __init__(self, text: str, language: English, event_nouns: bool, converses: bool) -> None:
        self._text, self._language, self._event_nouns = text, language, event_nouns
        self._converses = read_converses(language) if converses else []
        self._entity_types: dict[str, list[str]] = language.lexicon["find"]["kinds"]
        self.variables: list[str] = []

    def frame(self, syntax: FrameSyntax) -> FrameTest:
        wanted = self._predicates(syntax.predicates)
        return FrameTest(
            PredicateTest(wanted, self._language, self._event_nouns, self._converses),
            tuple(map(self._role, syntax.roles)),
            tuple(tuple(map(self._mark, group)) for group in syntax.marks),
        )

    def _fail(self, name: Name, cause: str) -> NoReturn:
        raise PatternError(cause, self._text, name.position)

    def _predicates(self, names: tuple[Name, ...]) -> Predicates:
        wanted, classes = Predicates(), self._language.verbs.class_names
        for name in names:
            key = name.text.lower().replace(" ", "_")
            if key in ANYTHING:
                wanted.is_any = True
            elif _SENSE.fullmatch(key):
                wanted.senses.add(self._synset(name))
            elif _CLASS.fullmatch(key):
                if key not in classes:
                    self._fail(name, unknown("VerbNet class", key, classes))
                wanted.classes.add(key)
            else:
                wanted.lemmas.add(spelt_plainly(self._lemma(name, key)))
        return wanted

    def _lemma(self, name: Name, key: str) -> str:
        """An inflected verb would match nothing, so it is refused."""
        if not key:
            self._fail(name, "expected a verb between the quotation marks")
        if not any(self._language.verbs.has(key, pos) for pos in "vna"):
            for stem in self._language.morphology.stems(key, "v"):
                if self._language.verbs.has(stem, "v"):
                    self._fail(name, f"write the verb's plain form: {stem!r}, not {key!r}")
            if key.isascii() and self._language.wordnet.entry(key, "v") < 0:
                log.warning("The lexicon has no verb %r; check its spelling.", key)
        return key

    def _synset(self, name: Name) -> int:
        synset = self._language.wordnet.synset(name.text.lower().replace(" ", "_"))
        if synset < 0:
            self._fail(name, f"WordNet has no sense {name.text!r}; `semantics lookup` lists them")
        return synset

    def _role(self, syntax: RoleSyntax) -> RoleTest:
        names = tuple(
            name.text.lower().replace(" ", "_").replace("-", "_") for name in syntax.names
        )
        for name, role in zip(syntax.names, names, strict=True):
            if role not in ROLES and role not in ANYTHING:
                self._fail(name, unknown("role", name.text, ROLES))
        filler = syntax.filler
        variable = filler.variable.text if filler.variable else None
        if variable and variable not in self.variables:
            self.variables.append(variable)
        kinds = frozenset(name.text.lower() for name in filler.types).intersection(
            self._entity_types
        )
        return RoleTest(
            () if ANYTHING.intersection(names) else names,
            syntax.is_optional,
            variable,
            tuple(name.text for name in filler.words),
            kinds,
            frozenset(synset for name in filler.types for synset in self._roots(name)),
            self.frame(filler.frame) if filler.frame else None,
        )

    def _roots(self, name: Name) -> frozenset[int]:
        """The synsets of a type. An entity kind also stands for the nouns that describe one."""
        key, types = name.text.lower().replace(" ", "_"), self._language.rules.types
        if key in self._entity_types:
            return frozenset(
                root for named in self._entity_types[key] for root in types[named].roots
            )
        if key in types:
            return types[key].roots
        if not _SENSE.fullmatch(key):
            self._fail(name, unknown("type", name.text, [*self._entity_types, *types]))
        return frozenset([self._synset(name)])

    def _mark(self, name: Name) -> Mark:
        sourced = _SOURCE.fullmatch(name.text.lower())
        mark = Mark(sourced[1], sourced[2]) if sourced else Mark(name.text.lower())
        if mark.name not in (STANCES if sourced else (*STANCES, *_FLAGS)):
            self._fail(name, unknown("stance", mark.name, [*STANCES, *_FLAGS]))
        return mark
