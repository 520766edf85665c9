"""Which frames a pattern's predicate stands for: by lemma, sense or class, noun or converse."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from semantics.languages.english import English
from semantics.results import Frame
from semantics.text.tokens import CACHED_WORDS

_NUKTAS = dict.fromkeys([0x093C, 0x09BC])

Renaming = dict[str, frozenset[str]]  # a role of the pattern: the frame's roles that play it
SAME_ROLES: Renaming = {}


@dataclass
class Predicates:
    """The alternatives of one predicate, sorted by what they are."""

    is_any: bool = False
    lemmas: set[str] = field(default_factory=set)
    senses: set[int] = field(default_factory=set)
    classes: set[str] = field(default_factory=set)


class Converse(NamedTuple):
    """Verbs that tell one event from the other side: a `buy` pattern also fits `sell`."""

    asked: list[str]
    said: list[str]
    renaming: Renaming


def spelt_plainly(lemma: str) -> str:
    """Without the dots under Devanagari and Bengali letters, which writers often leave out."""
    return unicodedata.normalize("NFD", lemma).translate(_NUKTAS)


def read_converses(language: English) -> list[Converse]:
    """Each pair of find.toml, in both directions."""
    converses = []
    for pair in language.lexicon["find"]["converses"]:
        roles = [(first.split("|"), second.split("|")) for first, second in pair["roles"]]
        forward = {role: frozenset(second) for first, second in roles for role in first}
        backward = {role: frozenset(first) for first, second in roles for role in second}
        converses.append(Converse(pair["verbs"], pair["converses"], forward))
        converses.append(Converse(pair["converses"], pair["verbs"], backward))
    return converses


class PredicateTest:
    """Says whether a frame's predicate fits, and if it does, under which role names."""

    def __init__(
        self, wanted: Predicates, language: English, event_nouns: bool, converses: list[Converse]
    ) -> None:
        self.wanted, self._event_nouns = wanted, event_nouns
        self._wordnet, self._verbs = language.wordnet, language.verbs
        self._converses = [c for c in converses if any(map(self._names_verb, c.asked))]
        self._first_senses = {s for lemma in wanted.lemmas for s in self._first_sense(lemma)}
        self._fits = lru_cache(CACHED_WORDS)(self._find_fits)

    def __call__(self, frame: Frame) -> list[Renaming]:
        """A renaming for each way in which it fits."""
        return self._fits(frame.lemma, frame.kind, frame.sense, frame.verb_class, frame.roleset)

    def can_fit(self, lemma: str) -> bool:
        """Whether a verb or noun with this lemma could fit a pattern that has only lemmas."""
        nouns = self._verbs.entries(lemma, "n")
        return any(
            self._find_fits(lemma, "noun", None, None, noun.roleset) for noun in nouns
        ) or any(
            lemma == verb.partition("_")[0]
            for verb in (*self.wanted.lemmas, *(v for c in self._converses for v in c.said))
        )

    def _find_fits(
        self, lemma: str, kind: str, sense: str | None, verb_class: str | None, roleset: str | None
    ) -> list[Renaming]:
        wanted = self.wanted
        if kind == "noun" and not self._event_nouns:
            return []
        is_in_class = not wanted.classes.isdisjoint(
            self._verbs.verb_class(verb_class or "").lineage
        )
        fits = wanted.is_any or spelt_plainly(lemma) in wanted.lemmas or is_in_class
        if sense and not fits:
            fits = self._is_under_a_sense([self._wordnet.synset(sense)])
        verb = lemma
        if kind == "noun":
            verb = (roleset or lemma).partition(".")[0]
            is_synonym = not self._first_senses.isdisjoint(self._first_sense(verb))
            fits = fits or self._names_verb(verb) or (is_synonym and verb == lemma)
        renamings = [converse.renaming for converse in self._converses if verb in converse.said]
        if fits:  # a verb that is named itself keeps its roles, unless it is its own converse
            is_mutual = any(verb in c.said and verb in c.asked for c in self._converses)
            return [SAME_ROLES, *renamings[:1]] if is_mutual else [SAME_ROLES]
        return renamings[:1]

    def _names_verb(self, verb: str) -> bool:
        return verb in self.wanted.lemmas or self._is_under_a_sense(self._first_sense(verb))

    def _first_sense(self, verb: str) -> list[int]:
        return self._wordnet.synsets(verb, "v")[:1]

    def _is_under_a_sense(self, synsets: Iterable[int]) -> bool:
        above = map(self._wordnet.ancestors, synsets)
        return not all(map(self.wanted.senses.isdisjoint, above))
