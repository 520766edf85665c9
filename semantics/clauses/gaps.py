"""Arguments that are not beside their verb: relative clauses, reports and shared conjuncts."""

from semantics.clauses.governors import Governors
from semantics.clauses.reports import find_asides, told_by
from semantics.clauses.slots import POSITIONS, Slot, kept_slot, object_slot, slot_at, subject_slot
from semantics.clauses.subjects import Subjects
from semantics.parsing.parses import Parse
from semantics.text import ud

_CHAIN = ud.COMPLEMENTS | {ud.CONJ}
_MAY_HAVE_A_GAP = ud.COMPLEMENTS | ud.RELATIVE_CLAUSES
_MARKED = frozenset(["oblique", "adverbial", "complement", "open_complement"])
_NOMINAL = frozenset(["NOUN", "PROPN", "PRON"])


class Gaps(Subjects):
    """The slots of the predicates of one parse. `words` holds the language's word lists."""

    def __init__(
        self, parse: Parse, words: dict[str, frozenset[str]], governors: Governors
    ) -> None:
        self._parse, self._words, self._governors = parse, words, governors
        self._slots: dict[int, list[Slot]] = {}
        asides = find_asides(parse, governors)
        self._reported = {verb: said for said, verb in asides.items()} if asides else asides

    def slots(self, head: int) -> list[Slot]:
        if (slots := self._slots.get(head)) is None:
            parse = self._parse
            self._slots[head] = slots = self._dependents(head)
            if head in self._reported:
                self._add_report(head, slots)
            elif parse.heads[head] >= 0:
                self._add_implied(head, slots)
            if parse.words[head].key in self._words["telling"]:
                self._add_told(head, slots)
            if head + 2 < len(parse.heads) and parse.heads[head + 2] == head:
                self._share_object_backward(head, slots)
        return slots

    def voice(self, verb: int) -> str:
        parse = self._parse
        if parse.child(verb, ud.PASSIVE_SIGNS) is not None:
            return "passive"
        if parse.words[verb].xpos not in self._words["passive_participle"]:
            return "active"
        if parse.child(verb, (ud.AUX,)) is not None:
            return "active"
        if parse.relations[verb] == ud.CONJ and parse.words[parse.heads[verb]].pos == "VERB":
            return self.voice(parse.heads[verb])
        return (
            "active"
            if parse.child(verb, (ud.OBJ,)) and parse.child(verb, (ud.NSUBJ,))
            else "passive"
        )

    def antecedent(self, word: int, clause: int) -> int:
        """What a relative pronoun in the clause stands for; any other word stands for itself."""
        parse = self._parse
        if parse.words[word].xpos not in self._words["relative"]:
            return word
        while parse.relations[clause] in _CHAIN:
            clause = parse.heads[clause]
        if parse.relations[clause] not in ud.RELATIVE_CLAUSES:
            return word
        if parse.child(word, ud.RELATIVE_CLAUSES) is not None:  # what she said
            return word
        noun = parse.heads[clause]
        if parse.relations[clause] == ud.ACL_RELCL or parse.words[noun].pos in _NOMINAL:
            return noun
        if parse.words[word].key in self._words["personal_relatives"]:
            return self._noun_before(clause, word)
        return word if parse.words[word].pos == "PRON" else noun  # it rained, which helped

    def _noun_before(self, clause: int, pronoun: int) -> int:
        """`distrust Victor, who envies them`, with the clause parsed under the verb."""
        parse = self._parse
        for place in reversed(range(parse.span(clause)[0])):
            if parse.words[place].pos in _NOMINAL and parse.relations[place] not in ud.NAME_PARTS:
                return place
        return pronoun

    def _dependents(self, head: int) -> list[Slot]:
        parse, stranded = self._parse, None
        slots: list[Slot] = []
        words, relations, relative = parse.words, parse.relations, self._words["relative"]
        for child in parse.children[head]:
            relation = relations[child]
            if (position := POSITIONS.get(relation)) is None:
                continue
            word, marker = words[child], ""
            if position in _MARKED:
                if parse.children[child]:
                    marker = parse.marker(child) or self._opening_adverb(child, position)
                elif word.pos == "ADP" and position == "oblique":
                    stranded = len(slots)
            elif relation == ud.AUX:
                if word.xpos not in self._words["modal"]:
                    continue
            elif relation == ud.CC and relations[head] == ud.CONJ:
                continue
            if word.xpos in relative and (noun := self.antecedent(child, head)) != child:
                slots.append(
                    Slot(noun, relation, position, marker or self._adverb(child), "relative")
                )
            else:
                slots.append(kept_slot(child, relation, position, marker, ""))
        if stranded is not None:
            self._join_stranded(head, slots, stranded)
        return slots

    def _add_report(self, verb: int, slots: list[Slot]) -> None:
        """`Prices rose, say the traders`, perhaps parsed with the speaker as an object."""
        speaker = slot_at(slots, "object", "indirect_object")
        if speaker and slot_at(slots, "subject") is None:
            slots[slots.index(speaker)] = subject_slot(speaker.head)
        slots.append(Slot(self._reported[verb], ud.CCOMP, "complement", "", "report"))

    def _add_told(self, verb: int, slots: list[Slot]) -> None:
        parse, hearer = self._parse, slot_at(slots, "object")
        said = hearer and parse.child(hearer.head, (ud.ACL_RELCL,))
        if hearer and said and told_by(parse, said, self._words["telling"]) == verb:
            slots[slots.index(hearer)] = hearer._replace(
                relation=ud.IOBJ, position="indirect_object"
            )
            slots.append(Slot(said, ud.CCOMP, "complement", "", "report"))

    def _opening_adverb(self, clause: int, position: str) -> str:
        """'when it rains': the treebank's adverb, which marks the clause as `after` would."""
        first = self._parse.children[clause][0]
        is_relative = self._parse.words[first].xpos in self._words["relative"]
        return self._adverb(first) if is_relative and position == "adverbial" else ""

    def _adverb(self, word: int) -> str:
        lexeme = self._parse.words[word]
        return lexeme.key if lexeme.pos == "ADV" else ""

    def _join_stranded(self, head: int, slots: list[Slot], stranded: int) -> None:
        """'Who did you speak to': the fronted phrase is the preposition's object."""
        marker = self._parse.words[slots[stranded].head].key
        for place, slot in enumerate(slots):
            if slot.head < head and slot.position in ("object", "oblique") and not slot.marker:
                slots[place] = Slot(slot.head, ud.OBL, "oblique", marker, slot.via)
                del slots[stranded]
                return

    def _add_implied(self, head: int, slots: list[Slot]) -> None:
        parse = self._parse
        if parse.relations[head] == ud.CONJ:
            self._share(head, parse.heads[head], slots)
        if (
            parse.relations[head] in _MAY_HAVE_A_GAP
            and (noun := self._gapped_noun(head)) is not None
        ):
            self._fill_gap(head, noun, slots)
        if slot_at(slots, "subject", "expletive") is None:
            subject = self._understood_subject(head, slots)
            if subject is not None and subject.head != head:
                slots.insert(0, subject)

    def _gapped_noun(self, head: int) -> int | None:
        """The noun of the bare relative clause whose deepest verb this is."""
        parse, top = self._parse, head
        while parse.relations[top] in ud.COMPLEMENTS:
            top = parse.heads[top]
        if parse.relations[top] not in ud.RELATIVE_CLAUSES:
            return None
        if told_by(parse, top, self._words["telling"]) is not None:
            return None
        noun = parse.heads[top]
        if any(word.xpos in self._words["relative"] for word in parse.words[noun + 1 : top + 1]):
            return None
        if parse.words[noun].key in self._words["adverbial_nouns"]:
            return noun if head == top else None
        deeper = parse.child(head, ud.COMPLEMENTS)
        if deeper is not None and parse.words[deeper].pos == "VERB":
            full = (
                parse.child(deeper, (ud.OBJ,)) is not None and parse.relations[deeper] == ud.XCOMP
            )
            return noun if full else None
        return noun

    def _fill_gap(self, head: int, noun: int, slots: list[Slot]) -> None:
        parse = self._parse
        if self._take_stranded(noun, slots, "relative"):
            return
        if parse.relations[head] != ud.XCOMP and slot_at(slots, "subject") is None:
            slots.insert(0, subject_slot(noun, "relative"))
        elif parse.words[noun].key in self._words["adverbial_nouns"]:
            slots.append(Slot(noun, ud.OBL_UNMARKED, "oblique", "", "relative"))
        elif slot_at(slots, "object") is None:
            slots.append(object_slot(noun, "relative"))

    def _share(self, head: int, first: int, slots: list[Slot]) -> None:
        """A later conjunct without a subject shares the first's modal, and an object after both."""
        parse = self._parse
        if slot_at(slots, "subject", "expletive") is not None:
            return
        bare = parse.child(head, ud.AUXILIARIES_AND_COPULA) is None
        bare = bare and parse.words[head].xpos not in self._words["finite"]
        for slot in self.slots(first):
            if slot.position in ("auxiliary", "adverb", "adverbial"):
                before = slot.head < first and (bare or slot.position == "adverbial")
            else:
                before = slot.position == "object" and slot.via == "relative"
            after = slot.head > head and slot.via != "conjunct"
            if (before or after) and not (slot.position == "object" and slot_at(slots, "object")):
                slots.append(slot._replace(via="conjunct"))

    def _share_object_backward(self, head: int, slots: list[Slot]) -> None:
        """'washed and sliced the carrots', parsed with the object on the second verb."""
        parse = self._parse
        later = head + 2
        if parse.relations[later] != ud.CONJ or any(slot.head > head for slot in slots):
            return
        shared = parse.child(later, (ud.OBJ,))
        is_alike = parse.words[later].xpos == parse.words[head].xpos
        if shared and is_alike and parse.words[head].key not in self._words["serial_verbs"]:
            slots.append(object_slot(shared, "later conjunct"))
