"""Arguments that are not beside their verb: control, relative clauses and shared conjuncts."""

from semantics.clauses.slots import POSITIONS, Slot
from semantics.parsing.parses import Parse
from semantics.text import ud

_CHAIN = frozenset([ud.XCOMP, ud.CCOMP, ud.CONJ])
_MARKED = frozenset(["oblique", "adverbial", "complement", "open_complement"])


def _find(slots: list[Slot], *positions: str) -> Slot | None:
    for slot in slots:
        if slot.position in positions:
            return slot
    return None


class Gaps:
    """The slots of the predicates of one parse. `words` holds the language's word lists."""

    def __init__(self, parse: Parse, words: dict[str, frozenset[str]]) -> None:
        self._parse, self._words = parse, words
        self._slots: dict[int, list[Slot]] = {}

    def slots(self, head: int) -> list[Slot]:
        if (slots := self._slots.get(head)) is None:
            self._slots[head] = slots = self._own(head)
            if self._parse.words[head].word in self._words["quoting"]:
                self._find_speaker(head, slots)
            if self._parse.heads[head] >= 0:
                self._add_implied(head, slots)
            if self._parse.child(head, (ud.CONJ,)) is not None:
                self._share_object_backward(head, slots)
        return slots

    def voice(self, verb: int) -> str:
        parse = self._parse
        if parse.words[verb].xpos not in self._words["passive_participle"]:
            return "passive" if parse.child(verb, ud.PASSIVE_SIGNS) is not None else "active"
        if parse.child(verb, ud.PASSIVE_SIGNS) is not None:
            return "passive"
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
        is_free = parse.child(word, ud.RELATIVE_CLAUSES) is not None
        return (
            parse.heads[clause]
            if parse.relations[clause] in ud.RELATIVE_CLAUSES and not is_free
            else word
        )

    def _own(self, head: int) -> list[Slot]:
        parse, stranded = self._parse, None
        slots: list[Slot] = []
        words, relations = parse.words, parse.relations
        for child in parse.children[head]:
            relation = relations[child]
            if (position := POSITIONS.get(relation)) is None:
                continue
            word = words[child]
            if relation == ud.AUX and word.xpos not in self._words["modal"]:
                continue
            if relation == ud.CC and relations[head] == ud.CONJ:
                continue
            if position == "oblique" and word.pos == "ADP" and not parse.children[child]:
                stranded = len(slots)
            marker = parse.marker(child) if position in _MARKED else ""
            if position == "adverbial" and not marker:
                marker = self._opening_adverb(child)
            if (
                word.xpos in self._words["relative"]
                and (noun := self.antecedent(child, head)) != child
            ):
                slots.append(
                    Slot(noun, relation, position, marker or self._adverb(child), "relative")
                )
            else:
                slots.append(Slot(child, relation, position, marker, ""))
        if stranded is not None:
            self._join_stranded(head, slots, stranded)
        return slots

    def _find_speaker(self, verb: int, slots: list[Slot]) -> None:
        """'Prices rose, say the traders', parsed with the speaker as an object."""
        parse, said = self._parse, _find(slots, "object", "indirect_object")
        if not said or _find(slots, "subject") or not 0 < verb < said.head:
            return
        if parse.words[verb - 1].pos == "PUNCT" and parse.relations[verb] == ud.PARATAXIS:
            slots[slots.index(said)] = Slot(said.head, ud.NSUBJ, "subject", "", "")

    def _opening_adverb(self, clause: int) -> str:
        """'when it rains': the treebank's adverb, which marks the clause as `after` would."""
        first = min(self._parse.children[clause], default=clause)
        is_relative = self._parse.words[first].xpos in self._words["relative"]
        return self._adverb(first) if is_relative else ""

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
        relation, governor = parse.relations[head], parse.heads[head]
        if relation == ud.CONJ:
            self._share(head, governor, slots)
        elif relation == ud.PARATAXIS and self._reports(head, governor, slots):
            slots.append(Slot(governor, ud.CCOMP, "complement", "", "report"))
        if (noun := self._gapped_noun(head)) is not None:
            self._fill_gap(head, noun, slots)
        if _find(slots, "subject", "expletive") is None:
            subject, via = self._implied_subject(head, governor, relation, slots)
            if subject is not None:
                slots.insert(0, Slot(subject, ud.NSUBJ, "subject", "", via))
                self._fill_infinitive_gap(head, governor, slots)

    def _reports(self, head: int, governor: int, slots: list[Slot]) -> bool:
        """'Prices rose, she said': a parenthetical with a subject and nothing that it says."""
        said = _find(slots, "object", "complement", "open_complement", "oblique")
        return said is None and _find(slots, "subject") is not None

    def _implied_subject(
        self, head: int, governor: int, relation: str, slots: list[Slot]
    ) -> tuple[int | None, str]:
        parse, words = self._parse, self._words
        if relation in (ud.AMOD, ud.ACL):
            return self._modified_subject(head, governor, slots)
        if relation not in (ud.XCOMP, ud.ADVCL, ud.CONJ, ud.CCOMP, ud.PARATAXIS):
            return None, ""
        outer, lemma = self.slots(governor), parse.words[governor].key
        controller = None
        if relation == ud.XCOMP and lemma not in words["subject_control"]:
            controller = _find(outer, "object", "indirect_object")
            if controller and controller.head < governor and not controller.via:
                controller = None if parse.child(head, (ud.OBJ,)) is None else controller
        elif (
            lemma in words["object_control"]
            and parse.marker(head) in words["object_control_markers"]
        ):
            controller = _find(outer, "object")
        if controller is not None:
            return controller.head, "object control"
        subject = _find(outer, "subject")
        if relation == ud.ADVCL and self.voice(governor) == "passive":
            subject = next((slot for slot in outer if slot.relation == ud.OBL_AGENT), subject)
        if subject is None or subject.head == head:
            return None, ""
        if lemma in words["tough"] and relation != ud.CONJ and _find(slots, "object") is None:
            slots.append(Slot(subject.head, ud.OBJ, "object", "", "tough"))
            return None, ""
        return subject.head, {ud.XCOMP: "control", ud.CONJ: "conjunct"}.get(relation, "adjunct")

    def _modified_subject(self, head: int, noun: int, slots: list[Slot]) -> tuple[int | None, str]:
        """'the letter signed by noon', 'visiting aunts', 'a book to read'."""
        marker = self._parse.marker(head)
        if not marker:
            return noun, "attributive" if head < noun else "participle"
        owner = self._owner(noun)
        if marker in self._words["infinitive"] and self.voice(head) == "active":
            if self._take_stranded(noun, slots, "infinitive"):
                return owner, "owner"
            if not _find(slots, "object", "complement", "open_complement"):
                slots.append(Slot(noun, ud.OBJ, "object", "", "infinitive"))
                return owner, "owner"
        return (noun, "infinitive") if owner is None else (owner, "owner")

    def _owner(self, noun: int) -> int | None:
        """Who has the noun: 'her plan to leave', 'she has a book to read'."""
        parse = self._parse
        if (possessor := parse.child(noun, (ud.NMOD_POSS,))) is not None:
            return possessor
        if parse.relations[noun] == ud.OBJ and (
            subject := _find(self.slots(parse.heads[noun]), "subject")
        ):
            return subject.head
        return None

    def _fill_infinitive_gap(self, head: int, governor: int, slots: list[Slot]) -> None:
        """'What do you want to eat', parsed with `what` as the object of `want`."""
        if self._parse.relations[head] != ud.XCOMP or _find(slots, "object", "complement"):
            return
        outer = self.slots(governor)
        fronted = _find(outer, "object")
        if fronted and fronted.head < governor and fronted.head != slots[0].head:
            slots.append(fronted._replace(via="fronted"))

    def _gapped_noun(self, head: int) -> int | None:
        """The noun of the bare relative clause whose deepest verb this is."""
        parse, top = self._parse, head
        while parse.relations[top] in ud.COMPLEMENTS:
            top = parse.heads[top]
        if parse.relations[top] not in ud.RELATIVE_CLAUSES:
            return None
        noun, first = parse.heads[top], parse.span(top)[0]
        if any(word.xpos in self._words["relative"] for word in parse.words[first : top + 1]):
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
        if parse.relations[head] != ud.XCOMP and _find(slots, "subject") is None:
            slots.insert(0, Slot(noun, ud.NSUBJ, "subject", "", "relative"))
        elif parse.words[noun].key in self._words["adverbial_nouns"]:
            slots.append(Slot(noun, ud.OBL_UNMARKED, "oblique", "", "relative"))
        elif _find(slots, "object") is None:
            slots.append(Slot(noun, ud.OBJ, "object", "", "relative"))

    def _take_stranded(self, noun: int, slots: list[Slot], via: str) -> bool:
        for place, slot in enumerate(slots):
            if slot.position == "oblique" and self._parse.words[slot.head].pos == "ADP":
                slots[place] = Slot(noun, ud.OBL, "oblique", self._parse.words[slot.head].key, via)
                return True
        return False

    def _share(self, head: int, first: int, slots: list[Slot]) -> None:
        """A later conjunct without a subject shares the first's modal, and an object after both."""
        parse = self._parse
        if _find(slots, "subject", "expletive") is not None:
            return
        bare = parse.child(head, ud.AUXILIARIES_AND_COPULA) is None
        bare = bare and parse.words[head].xpos not in self._words["finite"]
        for slot in self.slots(first):
            if slot.position in ("auxiliary", "adverb", "adverbial"):
                before = slot.head < first and (bare or slot.position == "adverbial")
            else:
                before = slot.position == "object" and slot.via == "relative"
            after = slot.head > head and slot.via != "conjunct"
            if (before or after) and not (slot.position == "object" and _find(slots, "object")):
                slots.append(slot._replace(via="conjunct"))

    def _share_object_backward(self, head: int, slots: list[Slot]) -> None:
        """'washed and sliced the carrots', parsed with the object on the second verb."""
        parse = self._parse
        if any(slot.head > head for slot in slots):
            return
        for later in parse.dependents(head, (ud.CONJ,)):
            found = parse.child(later, (ud.OBJ,))
            if found is not None and later - head <= 4 and parse.child(later, (ud.NSUBJ,)) is None:
                slots.append(Slot(found, ud.OBJ, "object", "", "later conjunct"))
                return
