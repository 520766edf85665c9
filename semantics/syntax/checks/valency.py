"""Whether a verb has the complements that it takes, where it takes them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from semantics.knowledge.verbs import Verbs
from semantics.results import Problem
from semantics.syntax.checks.forms import problem
from semantics.syntax.clauses import Clause
from semantics.syntax.parses import Parse
from semantics.text.tokens import CACHED_WORDS

_COMPLEMENTS = {
    "object": ("object", "an object"),
    "indirect_object": ("two_objects", "an indirect object"),
    "complement": ("complement", "a clause"),
}
_ANY_COMPLEMENT = frozenset([*_COMPLEMENTS, "open_complement"])


class Valency:
    def __init__(self, settings: dict[str, Any], verbs: Verbs) -> None:
        self._settings = settings
        self._complements = lru_cache(CACHED_WORDS)(verbs.complements)

    def __call__(self, parse: Parse, clause: Clause) -> Iterator[Problem]:
        verb, takes = clause.head, self._complements(clause.lemma)
        positions = {slot.position for slot in clause.slots if slot.via != "later conjunct"}
        if "expletive" in positions and "open_complement" in positions:
            yield from self._expletive(parse, clause)
        if not takes or "particle" in positions:
            return
        if "indirect_object" in positions and "object" not in positions:
            positions = positions - {"indirect_object"} | {"object"}
        if clause.voice == "passive" and parse.child(verb, ("aux:pass",)) is not None:
            is_stranded = any(parse.words[slot.head].pos == "ADP" for slot in clause.slots)
            is_controlled = (
                "open_complement" in positions and clause.lemma in self._settings["no_passive"]
            )
            if is_controlled or not ({"object", "complement"} & set(takes) or is_stranded):
                yield problem("valency", "{} has no passive here.", parse, verb)
            elif "object" in positions and "two_objects" not in takes:
                yield problem("valency", "{} is passive, and still has an object.", parse, verb)
        for position, (shape, phrase) in _COMPLEMENTS.items():
            if (
                position in positions
                and shape not in takes
                and not self._is_quoted(parse, clause, position)
            ):
                yield problem("valency", "{} does not take " + phrase + ".", parse, verb)
        if (
            "none" not in takes
            and clause.voice == "active"
            and not self._is_completed(parse, clause)
        ):
            yield problem("valency", "{} needs a complement.", parse, verb)

    def _expletive(self, parse: Parse, clause: Clause) -> Iterator[Problem]:
        """'There seems to be', but not 'there tries to be'."""
        if clause.lemma in self._settings["control"]:
            yield problem(
                "valency", "{} cannot have an empty subject or object.", parse, clause.head
            )

    def _is_quoted(self, parse: Parse, clause: Clause, position: str) -> bool:
        """Almost any verb may follow a quotation: 'No,' she smiled."""
        return position == "complement" and any(
            s.position == position and s.head < clause.head for s in clause.slots
        )

    def _is_completed(self, parse: Parse, clause: Clause) -> bool:
        """It has a complement, or stands where one is understood."""
        head = clause.head
        if any(slot.position in _ANY_COMPLEMENT for slot in clause.slots):
            return True
        while parse.relations[head] == "xcomp":
            head = parse.heads[head]
        is_compared = parse.marker(head) in self._settings["comparatives"]
        is_degree = parse.relations[head] == "advcl" and parse.words[parse.heads[head]].pos == "ADJ"
        return is_compared or is_degree or parse.relations[head] in ("amod", "conj", "compound")
