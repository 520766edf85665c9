"""Each predicate of a parse with the phrases that depend on it, wherever they stand."""

from typing import Any, NamedTuple

from semantics.clauses.gaps import Gaps
from semantics.clauses.slots import NOUN_POSITIONS, POSITIONS, Slot
from semantics.knowledge.toml_files import word_sets
from semantics.knowledge.verbs import Verbs
from semantics.parsing.parses import Parse
from semantics.text import ud

_CONJUNCT = frozenset([ud.CONJ])
_NOMINAL_POSITIONS = frozenset(["subject", "object", "indirect_object", "oblique", "attribute"])


class Clause(NamedTuple):
    predicate: int
    head: int  # of the clause: not the predicate where that is a copula, or is elided
    kind: str  # verb, copula, adjective or noun
    lemma: str  # with its particle: turn_off
    voice: str
    slots: tuple[Slot, ...]
    native: str = ""  # the lemma in its own language, where `lemma` is its English link


class ClauseFinder:
    def __init__(self, settings: dict[str, Any], verbs: Verbs) -> None:
        self._verbs = verbs
        self._words = word_sets(settings["clauses"] | settings["tags"])
        self._pro_verb = settings["clauses"].get("pro_verb", {})

    def __call__(self, parse: Parse) -> list[Clause]:
        gaps, clauses = Gaps(parse, self._words), []
        for place, word in enumerate(parse.words):
            pos = word.pos
            if pos == "VERB":
                if parse.relations[place] not in (ud.CASE, ud.MARK, ud.FIXED, ud.AUX, ud.AUX_PASS):
                    clauses.append(self._verbal(parse, gaps, place))
            elif pos == "AUX":
                if parse.relations[place] == ud.COP:
                    clauses += self._copular(parse, gaps, place)
                elif not parse.relations[place].startswith(ud.AUX):
                    clauses.append(self._verbal(parse, gaps, place))
            elif pos == "NOUN" and (noun := self._nominal(parse, gaps, place)):
                clauses.append(noun)
        clauses = self._with_elided(parse, clauses)
        if ud.CONJ in parse.relations:
            return [each_conjunct(parse, clause) for clause in clauses]
        return clauses

    def _verbal(self, parse: Parse, gaps: Gaps, verb: int) -> Clause:
        lemma, slots = parse.words[verb].key, gaps.slots(verb)
        for slot in slots:
            if slot.position == "particle" or (slot.position == "adverb" and slot.head == verb + 1):
                phrasal = f"{lemma}_{parse.words[slot.head].key}"
                if self._verbs.is_phrasal(phrasal, slot.position == "particle"):
                    lemma = phrasal
                    break
        return Clause(verb, verb, "verb", lemma, gaps.voice(verb), tuple(slots))

    def _copular(self, parse: Parse, gaps: Gaps, copula: int) -> list[Clause]:
        """The copula's clause and, where PropBank has roles for the adjective, that one's."""
        head = parse.heads[copula]
        word, slots = parse.words[head], gaps.slots(head)
        if word.pos == "VERB" or parse.child(head, ud.OUTER_SUBJECTS) is not None:
            outer = parse.dependents(head, ud.OUTER_SUBJECTS)
            slots = [Slot(subject, ud.NSUBJ, "subject", "", "") for subject in outer]
        clauses = []
        if word.pos == "ADJ" and self._verbs.has(word.key, "a"):
            clauses.append(Clause(head, head, "adjective", word.key, "active", tuple(slots)))
        if word.pos == "ADJ":  # what follows an adjective completes the adjective
            slots = [s for s in slots if s.head < head or s.position in ("subject", "adverbial")]
        marker = parse.marker(head) if parse.child(head, (ud.CASE,)) is not None else ""
        attribute = Slot(
            gaps.antecedent(head, head), ud.COP, "attribute", marker.rpartition("_")[2], ""
        )
        lemma = parse.words[copula].key
        return [Clause(copula, head, "copula", lemma, "active", (*slots, attribute)), *clauses]

    def _nominal(self, parse: Parse, gaps: Gaps, noun: int) -> Clause | None:
        """An event noun's clause: Brazil's defeat by France, or Ann took a walk."""
        word, relations = parse.words[noun], parse.relations
        if not parse.children[noun] or not self._verbs.has(word.key, "n"):
            return None
        slots = [
            Slot(child, relations[child], position, parse.marker(child), "")
            for child in parse.children[noun]
            if (position := NOUN_POSITIONS.get(relations[child]))
        ]
        verb = parse.heads[noun]
        if relations[noun] == ud.OBJ and parse.words[verb].key in self._words["light_verbs"]:
            shared = (s for s in gaps.slots(verb) if s.position in ("subject", "indirect_object"))
            slots += [slot._replace(via="light verb") for slot in shared]
        return Clause(noun, noun, "noun", word.key, "active", tuple(slots)) if slots else None

    def _with_elided(self, parse: Parse, clauses: list[Clause]) -> list[Clause]:
        """Fill in `does so`, `Tom did too` and gapped conjuncts from the clause before them."""
        found: list[Clause] = []
        for clause in clauses:
            stand_in = self._stand_in(parse, clause) if clause.kind == "verb" else None
            earlier = [c for c in found if c.kind == "verb"] if stand_in is not None else []
            if earlier:
                governor = parse.heads[clause.head]
                source = next((c for c in earlier if c.head == governor), earlier[-1])
                own = [slot for slot in clause.slots if slot.head != stand_in]
                clause = _copied(source, clause.predicate, clause.head, own)
            found.append(clause)
        if ud.ORPHAN in parse.relations:
            for clause in list(found):
                for promoted in parse.dependents(clause.head, _CONJUNCT):
                    if remnants := parse.dependents(promoted, (ud.ORPHAN,)):
                        own = _remnants(parse, clause, promoted, remnants)
                        found.append(_copied(clause, clause.predicate, promoted, own))
        return found

    def _stand_in(self, parse: Parse, clause: Clause) -> int | None:
        """The word that stands for an earlier V-bar, if the clause has one."""
        word = parse.words[clause.predicate]
        if word.key == self._pro_verb.get("verb"):
            for slot in clause.slots:
                if (
                    slot.head > clause.head
                    and parse.words[slot.head].key in self._pro_verb["words"]
                ):
                    return slot.head
        bare = word.pos == "AUX" and parse.relations[clause.head] in (
            ud.CONJ,
            ud.ADVCL,
            ud.PARATAXIS,
        )
        return clause.predicate if bare and word.key != "be" else None


def _copied(source: Clause, predicate: int, head: int, own: list[Slot]) -> Clause:
    """The source clause, with `own` in place of the slots that they contrast with."""
    replaced = {(slot.position, slot.marker) for slot in own}
    kept = [
        slot._replace(via="ellipsis")
        for slot in source.slots
        if (slot.position, slot.marker) not in replaced
        and slot.position not in ("adverb", "auxiliary", "discourse", "adverbial")
    ]
    return source._replace(predicate=predicate, head=head, slots=(*own, *kept))


def _remnants(parse: Parse, source: Clause, promoted: int, remnants: list[int]) -> list[Slot]:
    first = ud.NSUBJ if not parse.marker(promoted) else ud.OBL
    slots = [Slot(promoted, first, POSITIONS[first], parse.marker(promoted), "")]
    has_object = any(slot.position == "object" for slot in source.slots)
    for remnant in remnants:
        marker = parse.marker(remnant)
        relation = ud.ADVMOD if parse.words[remnant].pos == "ADV" else ud.OBJ
        relation = ud.OBL if marker or (relation == ud.OBJ and not has_object) else relation
        slots.append(Slot(remnant, relation, POSITIONS[relation], marker, ""))
    return slots


def each_conjunct(parse: Parse, clause: Clause) -> Clause:
    """The clause with a slot for each later conjunct of its noun phrases."""
    more = [
        slot._replace(head=other, marker=parse.marker(other) or slot.marker, follows=slot.head)
        for slot in clause.slots
        if slot.position in _NOMINAL_POSITIONS or clause.kind == "noun"
        for other in parse.dependents(slot.head, _CONJUNCT)
        if parse.words[other].pos not in ("VERB", "AUX")
        and parse.child(other, (ud.COP, ud.NSUBJ, ud.ORPHAN)) is None
        and not (slot.via == "relative" and other > clause.head)
    ]
    return clause._replace(slots=(*clause.slots, *more)) if more else clause
