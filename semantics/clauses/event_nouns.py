"""The clauses of event nouns, with what a light or support verb lends them."""

from functools import lru_cache
from typing import NamedTuple

from semantics.clauses.slots import NOUN_POSITIONS, Slot, slot_at, subject_slot
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.text import ud
from semantics.text.tokens import CACHED_WORDS

_EVENTS = frozenset(["noun.act", "noun.event"])
_MOSTLY = 0.6  # the share of its uses in which a noun must be an event to need no argument
_LENT = frozenset(["indirect_object", "oblique", "adverb", "adverbial", "open_complement"])


class Loan(NamedTuple):
    """What a light or support verb gives to its noun."""

    noun: int
    doer: Slot | None
    others: list[Slot]


class EventNouns:
    """Finds the slots of a noun that has a verb's roles: Brazil's defeat by France."""

    def __init__(
        self,
        words: dict[str, frozenset[str]],
        verbs: Verbs,
        wordnet: WordNet,
        written: frozenset[tuple[str, str]],
    ) -> None:
        self._words, self._verbs, self._wordnet, self._written = words, verbs, wordnet, written
        self._lending = words["light_verbs"] | words["support_verbs"]
        self.is_event = lru_cache(CACHED_WORDS)(self._is_mostly_an_event)

    def has_roles(self, noun: Lexeme) -> bool:
        return self._verbs.has(noun.key, "n") or (noun.key, "n") in self._written

    def _is_mostly_an_event(self, noun: Lexeme) -> bool:
        if (noun.key, "n") in self._written:
            return True
        if noun.entry < 0:
            return False
        wordnet, events, uses = self._wordnet, 0.0, 0.0
        counts = wordnet.counts[wordnet.senses_of(noun.entry)].tolist()
        for rank, (synset, count) in enumerate(
            zip(wordnet.senses[noun.entry], counts, strict=True)
        ):
            share = count + 1 / (rank + 1)
            uses += share
            events += share if wordnet.supersense_of(synset) in _EVENTS else 0
        return events >= _MOSTLY * uses

    def loan(self, verb: str, voice: str, slots: tuple[Slot, ...]) -> Loan | None:
        """A light verb lends all that it has. A support verb lends only the parties and terms."""
        if verb not in self._lending:
            return None
        noun = slot_at(slots, "subject" if voice == "passive" else "object")
        is_causative = any(s.position == "open_complement" and not s.marker for s in slots)
        if noun is None or is_causative:  # makes takeovers costly
            return None
        is_light = verb in self._words["light_verbs"]
        lent = [
            slot._replace(via="light verb")
            for slot in slots
            if slot.position in _LENT
            and slot.relation != ud.OBL_AGENT
            and (is_light or slot.marker in self._words["party_markers"])
        ]
        if voice == "passive":
            doer = next((slot for slot in slots if slot.relation == ud.OBL_AGENT), None)
        else:
            doer = slot_at(slots, "subject")
        via = "light verb" if is_light else "support verb"
        return Loan(noun.head, doer and subject_slot(doer.head, via), lent)

    def slots(self, parse: Parse, noun: int, loan: Loan | None) -> tuple[Slot, ...]:
        """A noun that names its own doer takes none from a support verb."""
        relations = parse.relations
        slots = [
            Slot(child, relations[child], position, parse.marker(child), "")
            for child in parse.children[noun]
            if (position := NOUN_POSITIONS.get(relations[child]))
        ]
        if loan is None or parse.words[noun].key in self._words["prices"]:  # pay a price
            return tuple(slots)
        has_doer = any(
            slot.position == "possessor" or slot.marker in self._words["agent_markers"]
            for slot in slots
        )
        if loan.doer and (loan.doer.via == "light verb" or not has_doer):
            slots.append(loan.doer)
        return (*slots, *loan.others)
