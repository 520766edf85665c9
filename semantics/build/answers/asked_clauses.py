"""A sentence's clauses, with what can be asked of each, worded as an answer would word it."""

from collections.abc import Iterator
from typing import NamedTuple

from semantics.qa.store.passages import OBJECT, SUBJECT, Bond, Passage, Predicate
from semantics.text import ud

WHEN, WHERE, HOW, WHY = "When", "Where", "How", "Why"
OBJECTS = frozenset([OBJECT, "recipient", "complement"])  # the slots that a passive can promote
_OPENERS = {
    "ARGM-TMP": WHEN,
    **dict.fromkeys(["ARGM-LOC", "ARGM-DIR", "ARGM-GOL"], WHERE),
    **dict.fromkeys(["ARGM-MNR", "ARGM-PRD", "ARGM-COM"], HOW),
    **dict.fromkeys(["ARGM-CAU", "ARGM-PRP"], WHY),
    "ARGM-EXT": "How much",
}
_OPENERS_BY_MARKER = {
    **dict.fromkeys(["in", "at", "on", "into", "within", "near", "across", "around"], WHERE),
    **dict.fromkeys(["with", "by", "through", "via", "as", "without", "like"], HOW),
    **dict.fromkeys(["for", "because", "since"], WHY),
    **dict.fromkeys(["if", "during", "after", "before", "until", "while"], WHEN),
}
_CAUSING = frozenset(
    [
        "allow",
        "cause",
        "enable",
        "encourage",
        "force",
        "help",
        "lead",
        "let",
        "make",
        "permit",
        "prevent",
        "require",
        "result",
    ]
)
_APART = frozenset([ud.PUNCT, ud.CC, ud.PARATAXIS, ud.DISCOURSE])
_OF_ITS_OWN_CLAUSE = frozenset([ud.COP, ud.AUX, ud.MARK, *ud.SUBJECTS])
_MODIFIERS = frozenset([ud.ADVCL, ud.NMOD, ud.OBL, *ud.NOUN_CLAUSES])
_SETTING_OFF = frozenset([",", "(", ";", ":", "--", "—", "–", "such", "including"])


class Argument(NamedTuple):
    """What a question can ask for."""

    slot: str  # a bond's, or the opener of a question about a circumstance
    word: int = -1
    text: str = ""  # with its marker
    marker: str = ""

    @property
    def is_a_circumstance(self) -> bool:
        return self.slot in _OPENERS.values()

    @property
    def bare(self) -> str:
        return self.text[len(self.marker) :].strip()


class Clause(NamedTuple):
    """A verb or an event noun, with its arguments."""

    predicate: Predicate
    core: list[Argument]
    circumstances: list[Argument]
    deed: Argument  # from the verb to the end of its arguments

    def filling(self, *slots: str) -> list[Argument]:
        return [each for each in self.core + self.circumstances if each.slot in slots]


class Clauses:
    """Of one sentence. An answer stops before a modifier of more than `longest` words."""

    def __init__(self, passage: Passage, longest: int) -> None:
        self.passage, self._longest = passage, longest
        self.by_word = {
            predicate.word: self._clause(predicate)
            for predicate in passage.predicates
            if predicate.kind in ("verb", "noun") and predicate.lemma != "be"
        }

    def _clause(self, predicate: Predicate) -> Clause:
        verb, bonds = predicate.word, self.passage.arguments(predicate.word)
        numbered = (bond for bond in bonds if bond.label.removeprefix("ARG").isdecimal())
        core = {bond.slot: self._argument(bond.slot, bond.word, verb) for bond in numbered}
        circumstances = [
            self._argument(opener, bond.word, verb)
            for bond in bonds
            if (opener := self._asks(bond))
        ]
        return Clause(predicate, list(core.values()), circumstances, self._deed(verb))

    def _asks(self, bond: Bond) -> str:
        """The question word for a circumstance."""
        if bond.label != "ARGM-ADV":
            return _OPENERS.get(bond.label, "")
        word = self.passage.words[bond.word]
        is_a_manner = word.tag == "VBG" or word.form.endswith("ly")
        return _OPENERS_BY_MARKER.get(self.passage.markers[bond.word], HOW if is_a_manner else "")

    def _deed(self, verb: int) -> Argument:
        return Argument("", verb, self.passage.phrase(verb, max(self._words(verb, -1)) + 1))

    def _argument(self, slot: str, head: int, verb: int) -> Argument:
        """Its words stop short of the verb's own clause."""
        passage = self.passage
        places = [place for place in self._words(head, verb) if (place < verb) == (head < verb)]
        first, marker = min(places), ""
        if passage.words[first].relation in ud.MARKERS and passage.words[first].head == head:
            if head in passage.lineages[verb] and slot not in _OPENERS.values():
                first += 1  # it is another clause's marker
            else:
                marker = passage.lower[first]
        return Argument(slot, head, passage.phrase(first, max(places) + 1), marker)

    def _words(self, head: int, verb: int) -> list[int]:
        """A phrase without the verb's clause, and without the asides that follow it."""
        passage, words = self.passage, [head]
        apart = (
            _APART | _OF_ITS_OWN_CLAUSE if head in passage.lineages[verb] and verb >= 0 else _APART
        )
        for child in passage.children[head]:
            relation = passage.words[child].relation
            if child == verb or relation in apart:
                continue
            phrase = self._words(child, verb)
            is_long = relation in _MODIFIERS and len(phrase) > self._longest
            if relation == ud.CONJ:
                is_another_deed = verb < 0 and passage.words[child].pos == "VERB"
                is_aside = is_another_deed or bool(passage.dependents(child, *ud.SUBJECTS))
            else:
                is_aside = not _SETTING_OFF.isdisjoint(passage.lower[min(phrase) - 1 :][:2])
            if child > head and (is_long or is_aside):
                break
            words += phrase
        return words

    def implied(self, clause: Clause) -> list[Argument]:
        """What a reader takes from around a clause for a doer or a circumstance that it lacks."""
        offers = [*self._from_outer_clause(clause), *self._from_within(clause)]
        verb = clause.predicate.word
        lineage = self.passage.lineages[verb]
        for outer in filter(None, map(self.by_word.get, lineage[1:])):
            marked = [each for each in outer.filling(WHEN, WHERE, WHY, HOW) if each.marker]
            offers += [each for each in marked + outer.filling(SUBJECT) if each.word not in lineage]
        offers += self._from_beside(clause)
        offers = [each for each in offers if " " in each.text or each.slot == SUBJECT]
        held = {each.word for each in clause.core if each.slot in (SUBJECT, OBJECT)} | {verb}
        return [o for o in offers if not clause.filling(o.slot) and o.word not in held]

    def _from_outer_clause(self, clause: Clause) -> Iterator[Argument]:
        """She pressed it to open it. She opened it by pressing it. The storm made her leave."""
        verb = self.passage.words[clause.predicate.word]
        marker, above = self.passage.markers[clause.predicate.word], verb.head
        if verb.relation == ud.ACL and above not in self.by_word:
            above = self.passage.words[above].head
        if (outer := self.by_word.get(above)) is None:
            return
        if outer.predicate.lemma in _CAUSING and verb.relation in (ud.XCOMP, ud.CCOMP, ud.ADVCL):
            yield from (
                each._replace(slot=s) for each in outer.filling(SUBJECT) for s in (WHY, HOW)
            )
        elif verb.relation in (ud.ADVCL, ud.ACL) and marker in ("to", "so", "in_order", "for"):
            yield outer.deed._replace(slot=HOW)
        elif verb.relation == ud.ADVCL and marker in ("", "by"):
            yield outer.deed._replace(slot=WHY)
            if not marker:
                yield outer.deed._replace(slot=HOW)
        elif verb.relation == ud.CONJ:
            yield outer.deed._replace(slot=WHY)

    def _from_within(self, clause: Clause) -> Iterator[Argument]:
        """She put it in a box. She met friends in Oslo."""
        for argument in clause.core:
            nested = self.passage.dependents(argument.word, ud.NMOD)
            phrases = (self._argument("", word, clause.predicate.word) for word in nested)
            for each in (argument, *phrases):
                if opener := _OPENERS_BY_MARKER.get(each.marker):
                    is_dated = each.word in self.passage.years
                    yield each._replace(slot=WHEN if is_dated else opener)

    def _from_beside(self, clause: Clause) -> Iterator[Argument]:
        """A later deed that is joined to it, and any other clause's time and place."""
        verb = clause.predicate.word
        others = sorted(self.by_word.keys() - {verb}, key=lambda word: abs(word - verb))
        for word in others:
            other, told = self.by_word[word], self.passage.words[word]
            if told.head == verb and told.relation in (ud.CONJ, ud.ADVCL):
                yield other.deed._replace(slot=HOW if told.tag == "VBG" else WHY)
            settings = other.filling(WHEN, WHERE)
            yield from (
                a for a in settings if a.marker and a.word not in self.passage.lineages[verb]
            )
