"""The ways in which a compiled pattern holds in one sentence."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from semantics.errors import InputError
from semantics.find.bindings import bind
from semantics.find.compiling import FrameTest, RoleTest, has_words
from semantics.find.matches import Binding
from semantics.find.predicates import Renaming
from semantics.knowledge.wordnet import WordNet
from semantics.results import Argument, Frame, Sentence

MOST_WAYS = 10_000  # to fill the roles of one frame

Bindings = dict[str, Binding]


class _Filling(NamedTuple):
    """One way to fill one role."""

    head: int | None  # None where an optional role is left out
    bindings: Bindings


class Matcher:
    """Matches within a sentence's best reading."""

    def __init__(self, sentence: Sentence, wordnet: WordNet) -> None:
        self._sentence, self._wordnet = sentence, wordnet
        self._known: dict[tuple[int, int], list[Bindings]] = {}

    def ways(self, test: FrameTest, frame: Frame) -> list[Bindings]:
        """The distinct values of the variables under which the frame passes the test."""
        key = id(test), id(frame)
        if key not in self._known:
            ways: dict[object, Bindings] = {}
            if all(any(mark.holds(frame) for mark in group) for group in test.marks):
                for renaming in test.predicate(frame):
                    for bindings in self._fill_roles(test, frame, renaming):
                        ways.setdefault(frozenset(bindings.items()), bindings)
            self._known[key] = list(ways.values())
        return self._known[key]

    def _fill_roles(self, test: FrameTest, frame: Frame, renaming: Renaming) -> Iterator[Bindings]:
        options = [self._fillings(role, frame, renaming) for role in test.roles]
        if prod(map(len, options)) > MOST_WAYS:
            raise InputError(
                f"the pattern fits the sentence at offset {self._sentence.start} in more than "
                f"{MOST_WAYS:,} ways; give it fewer roles, or types on its variables"
            )
        for fillings in product(*options):
            heads = [filling.head for filling in fillings if filling.head is not None]
            if len(set(heads)) == len(heads) and (joined := _joined(fillings)) is not None:
                yield joined

    def _fillings(self, role: RoleTest, frame: Frame, renaming: Renaming) -> list[_Filling]:
        """Those of the first of the role's names that has any."""
        for name in role.names or [""]:
            names = renaming.get(name) or _unless_renamed(name, renaming)
            fillings = [
                _Filling(self._whole(argument.head), bindings)
                for argument in frame
                if argument.role in names or not name
                for bindings in self._fill(role, argument)
            ]
            if fillings:
                return fillings
        return [_Filling(None, {})] if role.is_optional else []

    def _whole(self, word: int) -> int:
        """Two words of one name are one filler."""
        names = (e.head for e in self._sentence.entities if e.span[0] <= word < e.span[1])
        return next(names, word)

    def _fill(self, role: RoleTest, argument: Argument) -> list[Bindings]:
        binding = bind(self._sentence, argument, role.kinds)
        if not (
            self._has_words(role, argument, binding) and self._has_type(role, argument, binding)
        ):
            return []
        bound = {role.variable: binding} if role.variable else {}
        if role.frame is None:
            return [bound]
        return [
            inner | bound
            for frame in self._sentence.best.frames
            if frame.head == argument.head
            for inner in self.ways(role.frame, frame)
        ]

    def _has_words(self, role: RoleTest, argument: Argument, binding: Binding) -> bool:
        """The head word, its lemma, or a part of the name that it stands for."""
        if not role.words:
            return True
        sentence = self._sentence
        spellings = [
            sentence.segment.forms[argument.head],
            sentence.best.words[argument.head].lemma,
        ]
        return any(
            words.casefold() in map(str.casefold, spellings)
            or ((binding.kind or " " in words) and has_words(binding.name, words))
            for words in role.words
        )

    def _has_type(self, role: RoleTest, argument: Argument, binding: Binding) -> bool:
        if not (role.kinds or role.synsets) or binding.kind in role.kinds:
            return True
        sense = argument.sense
        return sense is not None and not role.synsets.isdisjoint(
            self._wordnet.ancestors(self._wordnet.synset(sense))
        )


def _unless_renamed(name: str, renaming: Renaming) -> frozenset[str]:
    """A role keeps its name under a converse, unless that name now plays another part."""
    return frozenset() if any(name in names for names in renaming.values()) else frozenset([name])


def _joined(fillings: tuple[_Filling, ...]) -> Bindings | None:
    """None if a variable would stand for two things."""
    joined: Bindings = {}
    for filling in fillings:
        for variable, binding in filling.bindings.items():
            if joined.setdefault(variable, binding).name.casefold() != binding.name.casefold():
                return None
    return joined
