"""A failing example, with what is needed to draft rules for it."""

from collections.abc import Collection, Iterator
from functools import cached_property

from semantics.engine import Engine
from semantics.knowledge.rules import Restriction
from semantics.results import Argument, Frame, Word
from semantics.settings import ENGLISH
from semantics.text import ud
from semantics.workbench.bench import Outcome, with_first_names
from semantics.workbench.named_words import NamedWords, Roles
from semantics.workbench.pieces import words_of

_PERSON, _THING = "person.n.01", "artifact.n.01"
_VERY_COMMON = 200  # uses in WordNet's tagged texts
_VAGUE = ("causal_agent.n.01", "thing.n.12")  # the first has both people and drugs
# How far a role is from holding. Each counts for more than a sense or a violation that it upsets.
_REFUSED, _WRONG_ROLE, _NO_ARGUMENT, _NO_FRAME = 3, 4, 8, 12


class Case:
    """An example as it comes out under one engine. `rule_names` are those it had before drafts."""

    def __init__(self, outcome: Outcome, engine: Engine, rule_names: Collection[str]) -> None:
        self.outcome, self.rule_names = outcome, rule_names
        self.named = NamedWords(outcome.sentence)
        self.language = engine.language_of(outcome.sentence.lang)
        self.wordnet = self.language.wordnet
        self.expected = with_first_names(outcome.example.expected, self.wordnet)
        self.failing = {failure.key for failure in outcome.failures}

    @property
    def words(self) -> tuple[Word, ...]:
        sentence = self.outcome.sentence
        return sentence.best.words if sentence.readings else ()

    @cached_property
    def spellings(self) -> frozenset[str]:
        return words_of(self.outcome.sentence, self.language.morphology)

    @cached_property
    def distance(self) -> int:
        """0 if it passes. It falls with each step, such as the right tag before the right role."""
        if not self.failing:
            return 0
        distance = sum(failure.key != "frames" for failure in self.outcome.failures)
        violations = sum(len(frame.violations) for frame in self.named.frames)
        if "violation" in self.failing:  # one of the wrong kind is nearer than none
            distance += not violations if self.expected["violation"] else violations
        for verb, roles in self.unmet_frames():
            if (frame := self.named.nearest_frame(verb, roles)) is None:
                distance += _NO_FRAME * (len(roles) + 1)
                continue
            if self.refused(verb, roles):
                distance += _REFUSED
                continue
            for _, word in self.unmet_roles(frame, roles):
                is_absent = isinstance(word, str) and not self.argument(frame, word)
                distance += _NO_ARGUMENT if is_absent else _WRONG_ROLE
        return distance + sum(
            not self.can_mean(word, allowed) for word, allowed in self.unmet_senses()
        )

    def unmet_frames(self) -> Iterator[tuple[str, Roles]]:
        for verb, roles in self.expected.get("frames", {}).items():
            if not self.named.has(self.named.frames, {verb: roles}):
                yield verb, roles

    def refused(self, verb: str, roles: Roles) -> list[Frame]:
        """The frames of dropped readings that have all the roles."""
        frames = [frame for dropped in self.outcome.sentence.dropped for frame in dropped.frames]
        return [frame for frame in frames if self.named.has([frame], {verb: roles})]

    def unmet_roles(self, frame: Frame, roles: Roles) -> list[tuple[str, str | bool]]:
        return [(role, w) for role, w in roles.items() if not self.named.fills(frame, role, w)]

    def unmet_senses(self) -> Iterator[tuple[Word, list[str]]]:
        for form, allowed in self.expected.get("senses", {}).items():
            words = self.named.words(form)
            if words and not any(word.sense in allowed for word in words):
                yield self.head_of(words), allowed

    def head_of(self, words: list[Word]) -> Word:
        places = {word.index for word in words}
        return next(word for word in reversed(words) if word.head not in places)

    def can_mean(self, word: Word, senses: list[str]) -> bool:
        return any(ranked.sense in senses for ranked in word.senses)

    def argument(self, frame: Frame, form: str) -> Argument | None:
        places = self.named.places(form)
        return next((argument for argument in frame if argument.head in places), None)

    def lemma(self, word: Word) -> str:
        return word.lemma.lower()

    def is_very_common(self, verb: str) -> bool:
        """A rule on `come` or `show` reaches far more text than any suite has."""
        entry = self.wordnet.entry(verb, "v")
        return entry >= 0 and self.wordnet.frequency(entry) >= _VERY_COMMON

    def verb(self, frame: Frame) -> str:
        """As rules name it, which for any language is in English."""
        if frame.lemma.isascii() or not frame.sense:
            return frame.lemma
        return frame.sense.rsplit(".", 2)[0]

    def signs_of(self, frame: Frame) -> frozenset[str]:
        """Words of which any sentence with that verb has one."""
        return frozenset([frame.lemma.split("_")[0], self.lemma(self.words[frame.predicate])])

    def marker_sign(self, marker: str) -> str:
        """A word that any sentence with the marker has. In other languages it may be an ending."""
        word = marker.rpartition("_")[2]
        return word if self.language.code == ENGLISH and word.isalpha() else ""

    def dependents(self, word: Word, relations: frozenset[str]) -> list[Word]:
        return [w for w in self.words if w.head == word.index and w.relation in relations]

    def marker(self, word: Word) -> str:
        cases = self.dependents(word, frozenset([ud.CASE]))
        parts = [
            part for case in cases for part in (case, *self.dependents(case, frozenset([ud.FIXED])))
        ]
        return "_".join(map(self.lemma, parts))

    def ladder(self, sense: str | None) -> list[str]:
        """A noun sense and its hypernyms, the most general first.

        It stops below those that take in both people and things, and below `abstraction`.
        """
        wordnet = self.wordnet
        if not sense or ".n." not in sense or (synset := wordnet.synset(sense)) < 0:
            return []
        people, things = (wordnet.ancestors(wordnet.synset(name)) for name in (_PERSON, _THING))
        rungs = [s for s in wordnet.path(synset)[:-2] if s not in people or s not in things]
        return [name for rung in reversed(rungs) if (name := wordnet.names[rung]) not in _VAGUE]

    def allowed_by(self, restriction: Restriction) -> list[str]:
        """Its `must_be`, as a rule file can name it."""
        if (kind := restriction.must_be) is None:
            return []
        names, types = kind.name.split(" or "), self.language.rules.types
        if all(name in types or self.wordnet.synset(name) >= 0 for name in names):
            return names
        return sorted(self.wordnet.names[root] for root in kind.roots)


def short(sense: str) -> str:
    """For a rule's name: `hand-tool` for hand_tool.n.01."""
    return sense.rsplit(".", 2)[0].replace("_", "-")
