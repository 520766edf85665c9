"""Where adverbs and inverted auxiliaries may stand."""

from collections.abc import Iterator
from typing import Any

from semantics.results import Problem
from semantics.syntax.checks.forms import problem
from semantics.syntax.clauses import Clause
from semantics.syntax.parses import Parse
from semantics.syntax.slots import Slot

_NEAR = 5  # a longer object may follow an adverb


class Order:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings

    def __call__(
        self, parse: Parse, clause: Clause, verb: int, subject: Slot | None
    ) -> Iterator[Problem]:
        """`verb` is the first of the clause's verbs."""
        if subject and not subject.via and verb < subject.head and parse.words[verb].pos == "AUX":
            yield from self._inverted(parse, clause, verb, subject.head)
        for slot in clause.slots:
            if slot.position == "object" and not slot.via and 1 < slot.head - clause.head <= _NEAR:
                yield from self._before_object(parse, clause, slot.head)
            elif (
                slot.position == "adverb" and parse.words[slot.head].key in self._settings["focus"]
            ):
                following = parse.words[slot.head + 1 : slot.head + 2]
                if not following or following[0].pos == "PUNCT":
                    yield problem(
                        "order", "{} must stand before what it modifies.", parse, slot.head
                    )

    def _is_manner(self, parse: Parse, slot: Slot) -> bool:
        word = parse.words[slot.head].word
        is_derived = word.endswith(self._settings["adverb_ending"])
        return slot.position == "adverb" and is_derived and word not in self._settings["inverting"]

    def _inverted(self, parse: Parse, clause: Clause, verb: int, subject: int) -> Iterator[Problem]:
        if parse.marker(clause.head) in self._settings["uninverted_markers"]:
            yield problem("inversion", "{} is inverted inside another clause.", parse, verb)
        for slot in clause.slots:
            is_full_negator = parse.words[slot.head].word in self._settings["full_negators"]
            is_between = verb < slot.head < subject
            if slot.head < subject and (
                self._is_manner(parse, slot) or (is_full_negator and is_between)
            ):
                yield problem("order", "{} stands before an inverted subject.", parse, slot.head)

    def _before_object(self, parse: Parse, clause: Clause, noun: int) -> Iterator[Problem]:
        """No manner adverb comes between a verb and a short object, nor anything before `it`."""
        is_weak = parse.words[noun].word in self._settings["weak_objects"]
        for other in clause.slots:
            is_heavy = is_weak and other.position in ("indirect_object", "particle")
            if clause.head < other.head < noun and (is_heavy or self._is_manner(parse, other)):
                message = "{} stands between {} and its object."
                yield problem("order", message, parse, other.head, clause.head)
