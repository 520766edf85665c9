"""The understood subject of a verb that has none of its own."""

from abc import ABC, abstractmethod

from semantics.clauses.governors import Governors, Shape
from semantics.clauses.slots import Slot, object_slot, slot_at, subject_slot
from semantics.parsing.parses import Parse
from semantics.text import ud

_POSSESSOR = frozenset([ud.NMOD_POSS])
_MOVING_ANOTHER = frozenset(["causing", "ordering", "ordering_to"])  # kinds of stance.toml


class Subjects(ABC):
    """Finds understood subjects, given the slots of the predicates above."""

    _parse: Parse
    _words: dict[str, frozenset[str]]
    _governors: Governors

    @abstractmethod
    def slots(self, head: int) -> list[Slot]:
        """The slots of the predicate with that head."""

    @abstractmethod
    def voice(self, verb: int) -> str:
        """Active or passive."""

    def _understood_subject(self, head: int, slots: list[Slot]) -> Slot | None:
        """It may add the object that the same construction leaves out to `slots`."""
        parse = self._parse
        relation, governor = parse.relations[head], parse.heads[head]
        if relation == ud.XCOMP:
            return self._controller(head, governor, slots)
        if relation == ud.CCOMP and parse.marker(head) in self._words["infinitive"]:
            is_tough = parse.words[governor].key in self._words["tough"]
            return self._unless_tough(governor, "control", slots) if is_tough else None
        if relation == ud.CONJ:
            return self._of_conjunct(head, governor)
        if relation == ud.ADVCL:
            return self._of_adverbial(head, governor, slots)
        if relation == ud.ACL or relation == ud.AMOD:
            return self._of_modifier(head, governor, slots)
        if relation == ud.CSUBJ and parse.words[governor].key in self._words["time_taking"]:
            return self._of_time_taken(governor, slots)
        return None

    def _of_time_taken(self, governor: int, slots: list[Slot]) -> Slot | None:
        """`It took Ann an hour to leave`: Ann leaves, in an hour."""
        outer = self.slots(governor)
        taken, doer = slot_at(outer, "object"), slot_at(outer, "indirect_object")
        if taken and self._parse.words[taken.head].key in self._words["durations"]:
            slots.append(Slot(taken.head, ud.OBL_UNMARKED, "oblique", "", "object control"))
        return doer and subject_slot(doer.head, "object control")

    def _subject_of(self, governor: int, via: str) -> Slot | None:
        subject = slot_at(self.slots(governor), "subject")
        return subject and subject_slot(subject.head, via)

    def _of_conjunct(self, head: int, first: int) -> Slot | None:
        """None for an imperative after a statement: `We are busy, but let me know`."""
        parse, words = self._parse, self._words
        is_bare = parse.words[head].xpos in words["base"] and not parse.marker(head)
        if is_bare and parse.child(head, ud.AUXILIARIES_AND_COPULA) is None:
            copula = parse.child(first, (ud.COP,))
            if parse.words[first if copula is None else copula].word in words["never_before_base"]:
                return None
        return self._subject_of(first, "conjunct")

    def _controller(self, head: int, governor: int, slots: list[Slot]) -> Slot | None:
        """`Ann tried to leave`, `Ann told Tom to leave`."""
        parse, words, outer = self._parse, self._words, self.slots(governor)
        lemma, doer = parse.words[governor].key, slot_at(outer, "object", "indirect_object")
        if doer is None and (asked := self._appealed_to(head, governor)):
            return asked
        if doer is None or self._keeps_its_subject(lemma):
            return self._unless_tough(governor, "control", slots)
        is_gerund = parse.words[head].xpos in words["active_participle"]
        if is_gerund and parse.words[doer.head].key in words["spent"]:  # had trouble sleeping
            return self._subject_of(governor, "control")
        is_fronted = doer.head < governor and slot_at(slots, "object", "complement") is None
        if is_fronted and (not doer.via or not self._needs_an_object(governor)):
            slots.append(doer._replace(via=doer.via or "fronted"))
            outer.remove(doer)
            return self._subject_of(governor, "control")
        if lemma in words["having_done"] and self.voice(head) == "passive":
            self._add_arranger(outer, slots)
        return subject_slot(doer.head, "object control")

    def _add_arranger(self, outer: list[Slot], slots: list[Slot]) -> None:
        """`Ann had her watch repaired`: it was repaired for Ann."""
        subject = slot_at(outer, "subject")
        if subject and self._governors.can_act(self._parse.words[subject.head]):
            slots.append(Slot(subject.head, ud.OBL, "oblique", "", "arranged"))

    def _unless_tough(self, governor: int, via: str, slots: list[Slot]) -> Slot | None:
        """In `the book is easy to read` the subject above is the object here."""
        subject = self._subject_of(governor, via)
        if subject is None or not self._is_tough(governor):
            return subject
        is_placed = self._take_stranded(subject.head, slots, "tough")
        if not is_placed and slot_at(slots, "object", "complement") is None:
            slots.append(object_slot(subject.head, "tough"))
        return None

    def _is_tough(self, word: int) -> bool:
        """`easy`, or any adjective after `too` that is said of a thing: `the tea is too hot`."""
        words = self._parse.words
        if words[word].key in self._words["tough"]:
            return True
        if words[word].pos != "ADJ" or words[word - 1].key not in self._words["excess"]:
            return False
        subject = slot_at(self.slots(word), "subject")
        return subject is not None and not self._governors.can_act(words[subject.head])

    def _of_adverbial(self, head: int, governor: int, slots: list[Slot]) -> Slot | None:
        """`issued shares to acquire it`, `after buying it`, `pressed the bank to sell`."""
        parse, words = self._parse, self._words
        marker, outer = parse.marker(head), self.slots(governor)
        is_infinitive = marker.rpartition("_")[2] in words["infinitive"]
        is_infinitive = is_infinitive and parse.words[head].xpos not in words["active_participle"]
        if head > governor and self._is_done_by_object(governor, marker):
            is_passive = self.voice(governor) == "passive"
            doer = slot_at(outer, "subject") if is_passive else slot_at(outer, "object")
            if doer is not None and self._governors.can_act(parse.words[doer.head]):
                return subject_slot(doer.head, "object control")
        if is_infinitive and (asked := self._appealed_to(head, governor)):
            return asked
        if parse.words[governor].key in words["tough"] or (
            is_infinitive and self._is_tough(governor)
        ):
            return self._unless_tough(governor, "adjunct", slots)
        is_active, doer = self.voice(head) == "active", slot_at(outer, "subject")
        is_sure = is_active and parse.words[governor].pos == "VERB"
        if is_sure and self.voice(governor) == "passive":
            agent = next((slot for slot in outer if slot.relation == ud.OBL_AGENT), None)
            doer, is_sure = agent or doer, agent is not None
        if doer is None or marker in words["comparing_markers"]:
            return None
        if not self._governors.can_act(parse.words[doer.head]):  # a thing has no purposes or means
            return None if marker and is_active else subject_slot(doer.head, "adjunct")
        is_gerund = marker in words["same_subject_markers"] or (
            not marker and parse.words[head].key not in words["dangling"]
        )
        via = "purpose" if is_infinitive else "gerund" if is_gerund else "adjunct"
        via = via if is_sure else "adjunct"
        if (
            via == "adjunct"
            and marker
            and parse.words[governor].pos == "VERB"
            and not is_infinitive
        ):
            return None  # `talked about selling it` does not say who would sell
        return subject_slot(doer.head, via)

    def _is_done_by_object(self, governor: int, marker: str) -> bool:
        verb, words = self._parse.words[governor], self._words
        if self._keeps_its_subject(verb.key):
            return False
        if marker in words["object_control_markers"] and verb.key in words["object_control"]:
            return True
        is_engaging = verb.key in words["engaging"] or verb.key in words["users_control"]
        if marker in words["infinitive"] and is_engaging:
            return True
        return marker in words["urging_markers"] and self._needs_an_object(governor)

    def _appealed_to(self, head: int, governor: int) -> Slot | None:
        """`Ann appealed to Tom to leave`."""
        parse, words = self._parse, self._words
        verb = parse.words[governor].key
        if verb in words["oblique_control"] or verb in words["users_control"]:
            for slot in self.slots(governor):
                is_between = slot.position == "oblique" and governor < slot.head < head
                if is_between and self._governors.can_act(parse.words[slot.head]):
                    return subject_slot(slot.head, "object control")
        return None

    def _keeps_its_subject(self, verb: str) -> bool:
        """`Ann promised Tom to leave`, unless a user has said that the object does it."""
        return verb in self._words["subject_control"] and verb not in self._words["users_control"]

    def _needs_an_object(self, governor: int) -> bool:
        """Whether the verb makes or tells another to act, as `press` does and `want` need not."""
        verb = self._parse.words[governor]
        if verb.pos != "VERB" or verb.key in self._words["purpose_verbs"]:
            return False
        kind = self._governors.kind(verb, "", Shape.OBJECT_TO)
        return kind is not None and kind.name in _MOVING_ANOTHER

    def _of_modifier(self, head: int, noun: int, slots: list[Slot]) -> Slot | None:
        """`the letter signed by noon`, `visiting aunts`, `a book to read`, `her plan to leave`."""
        parse, marker = self._parse, self._parse.marker(head)
        is_gerund = parse.words[head].xpos in self._words["active_participle"] and head > noun
        if is_gerund and parse.words[noun].key in self._words["spent"]:  # had trouble sleeping
            return self._holder(noun, "control")
        if not marker:
            return subject_slot(noun, "attributive" if head < noun else "participle")
        is_infinitive = marker in self._words["infinitive"]
        if parse.words[noun].key in self._words["control_nouns"]:
            owner = self._named_after_for(head, noun) or self._owner(noun)
            return None if owner is None else subject_slot(owner, "owner")
        if not is_infinitive:
            return None
        if parse.heads[noun] < 0 and parse.words[noun].pos == "PROPN":  # Acme to sell unit
            return subject_slot(noun, "owner")
        if self.voice(head) == "active":
            if self._take_stranded(noun, slots, "infinitive"):
                return self._holder(noun)
            if not slot_at(slots, "object", "complement", "open_complement"):
                slots.append(object_slot(noun, "infinitive"))
                return self._holder(noun)
            is_deed = parse.words[noun].key in self._words["measures"]  # took steps to sell it
            if self._is_issued(noun):
                return self._holder(noun, "purpose")
            if is_deed:
                return self._holder(noun)
        return subject_slot(noun, "infinitive")

    def _is_issued(self, noun: int) -> bool:
        """`will issue shares to acquire it`, with the purpose parsed under the object."""
        parse = self._parse
        is_object = parse.relations[noun] == ud.OBJ
        return is_object and parse.words[parse.heads[noun]].key in self._words["funding"]

    def _holder(self, noun: int, via: str = "adjunct") -> Slot | None:
        """`she has a book to read`."""
        is_object = self._parse.relations[noun] == ud.OBJ
        return self._subject_of(self._parse.heads[noun], via) if is_object else None

    def _named_after_for(self, head: int, noun: int) -> int | None:
        """`an agreement for Acme to buy it`."""
        parse = self._parse
        for child in parse.dependents(noun, (ud.NMOD,)):
            is_for = child < head and parse.marker(child) in self._words["subject_markers"]
            if is_for and self._governors.can_act(parse.words[child]):
                return child
        return None

    def _owner(self, noun: int) -> int | None:
        """Whose plan it is: `her plan`, `a bid by Ann`, `Ann signed an agreement`."""
        parse, words = self._parse, self._words
        if (possessor := parse.child(noun, _POSSESSOR)) is not None:
            return possessor
        for child in parse.dependents(noun, (ud.NMOD,)):
            if parse.marker(child) in words["agent_markers"]:
                return child
        while parse.relations[noun] == ud.NMOD:  # signed a letter of intent
            noun = parse.heads[noun]
        verb = parse.heads[noun]
        if (subject := parse.child(noun, ud.SUBJECTS)) is not None:  # Acme is in talks to buy it
            return subject if parse.marker(noun) else None
        if verb < 0:  # a headline: Acme in pact to buy it
            return noun if parse.words[noun].pos == "PROPN" else None
        if parse.relations[noun] not in (ud.OBJ, ud.OBL):
            return None
        if parse.words[verb].key in words["answering"]:  # rejected an offer: another's
            return None
        given = slot_at(self.slots(verb), "indirect_object")  # gave Tom the right to buy it
        owner = given or slot_at(self.slots(verb), "subject")
        return owner and owner.head

    def _take_stranded(self, noun: int, slots: list[Slot], via: str) -> bool:
        """Make the noun the object of a preposition that has none: `a pen to write with`."""
        for place, slot in enumerate(slots):
            if slot.position == "oblique" and self._parse.words[slot.head].pos == "ADP":
                slots[place] = Slot(noun, ud.OBL, "oblique", self._parse.words[slot.head].key, via)
                return True
        return False
