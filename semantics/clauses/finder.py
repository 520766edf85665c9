"""Each predicate of a parse with the phrases that depend on it, wherever they stand."""

from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from semantics.clauses.deals import Deals
from semantics.clauses.event_nouns import EventNouns
from semantics.clauses.gaps import Gaps
from semantics.clauses.governors import Governors
from semantics.clauses.objects import title_in, transfer_in
from semantics.clauses.slots import POSITIONS, Slot, subject_slot
from semantics.knowledge.list_edits import Added
from semantics.knowledge.toml_files import word_sets
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.text import ud

_PREDICATES = frozenset(["NOUN", "VERB", "AUX"])
_SHARES = frozenset(["%", "percent", "pct"])
_CONJUNCT = frozenset([ud.CONJ])
_FUNCTION_WORDS = ud.MARKERS | ud.AUXILIARIES | {ud.FIXED}
_ELLIPTICAL = frozenset([ud.CONJ, ud.ADVCL, ud.PARATAXIS])
_OF_A_CLAUSE = frozenset([ud.COP, ud.NSUBJ, ud.ORPHAN])
_NOMINAL_POSITIONS = frozenset(["subject", "object", "indirect_object", "oblique", "attribute"])


class Clause(NamedTuple):
    """A predicate with its slots."""

    predicate: int
    head: int  # of the clause: not the predicate where that is a copula, or is elided
    kind: str  # verb, copula, adjective or noun
    lemma: str  # with its particle: turn_off
    voice: str
    slots: tuple[Slot, ...]
    native: str = ""  # the lemma in its own language, where `lemma` is its English link
    is_event: bool = False  # a noun that names an event even when it has no argument


class ClauseFinder:
    """Finds the clauses of an English parse, in the order of their predicates."""

    def __init__(
        self,
        settings: dict[str, Any],
        verbs: Verbs,
        wordnet: WordNet,
        governors: Governors,
        written: frozenset[tuple[str, str]] = frozenset(),
    ) -> None:
        """`written`: the lemmas that rule files give roles to, each with its part of speech."""
        self._written = written
        self._verbs, self._governors = verbs, governors
        self._words = word_sets(settings["clauses"] | settings["tags"])
        added = (verb for verb in settings["clauses"]["object_control"] if isinstance(verb, Added))
        self._words["users_control"] = frozenset(added)
        self._words["having_done"] = frozenset(settings["status"]["having_done"])
        self._pro_verb = settings["clauses"].get("pro_verb", {})
        self._deals = Deals(self._words, wordnet)
        self._event_nouns = EventNouns(self._words, verbs, wordnet, written)

    def __call__(self, parse: Parse) -> list[Clause]:
        gaps, relations = Gaps(parse, self._words, self._governors), parse.relations
        verbs, nouns, clauses = [], [], []
        for place, word in enumerate(parse.words):
            if word.pos not in _PREDICATES:
                continue
            if word.pos == "NOUN":
                if self._event_nouns.has_roles(word) and not _is_in_a_name(parse, place):
                    nouns.append(place)
            elif word.pos == "AUX" and relations[place] == ud.COP:
                clauses += self._copular(parse, gaps, place)
            elif self._is_a_predicate(parse, place):
                gaps.slots(place)  # all are found first, since a verb may take one from another
                verbs.append(place)
        verbal = [self._verbal(parse, gaps, verb) for verb in verbs]
        clauses += self._with_elided(parse, verbal) if len(verbal) > 1 else verbal
        offered = (self._event_nouns.loan(c.lemma, c.voice, c.slots) for c in verbal)
        loans = {loan.noun: loan for loan in offered if loan} if nouns else {}
        for noun in nouns:
            word, slots = parse.words[noun], self._event_nouns.slots(parse, noun, loans.get(noun))
            if word.key in self._deals.predicates:
                slots = self._deals.with_price_first(parse, slots)
                slots += tuple(self._deals.terms(parse, noun, list(slots)))
            if (is_event := self._event_nouns.is_event(word)) or slots:
                clauses.append(Clause(noun, noun, "noun", word.key, "active", slots, "", is_event))
        clauses.sort(key=attrgetter("predicate"))
        if ud.ORPHAN in relations:
            clauses += _gapped(parse, clauses)
        return with_conjuncts(parse, clauses)

    def _is_a_predicate(self, parse: Parse, verb: int) -> bool:
        """Not an auxiliary, and not a lone participle used as an adjective: `the attached file`.

        `Flying planes`, with no determiner, keeps its clause, which rivals that of the gerund.
        """
        if parse.relations[verb] != ud.AMOD or parse.children[verb]:
            return parse.relations[verb] not in _FUNCTION_WORDS
        word, noun = parse.words[verb], parse.heads[verb]
        is_bare = (
            parse.children[noun][0] == verb and parse.words[noun].xpos in self._words["plural"]
        )
        return is_bare and word.xpos in self._words["active_participle"]

    def _verbal(self, parse: Parse, gaps: Gaps, verb: int) -> Clause:
        lemma, slots = parse.words[verb].key, gaps.slots(verb)
        for slot in slots:
            if slot.position != "particle" and slot.head != verb + 1:
                continue
            joined = f"{lemma}_{parse.words[slot.head].key}"
            if slot.position == "object" and joined in self._words["idioms"]:
                lemma, slots = joined, [other for other in slots if other is not slot]
                break
            if slot.position == "object" and parse.children[slot.head]:
                slots = slots + transfer_in(parse, slot.head, self._words)
            is_particle = slot.position == "particle"
            if (is_particle or slot.position == "adverb") and self._verbs.is_phrasal(
                joined, is_particle
            ):
                lemma = joined
                break
        if lemma in self._deals.predicates:
            slots = slots + self._deals.terms(parse, verb, slots)
        elif lemma in self._words["naming"]:
            slots = slots + title_in(parse, slots)
        return Clause(verb, verb, "verb", lemma, gaps.voice(verb), tuple(slots))

    def _copular(self, parse: Parse, gaps: Gaps, copula: int) -> list[Clause]:
        """The copula's clause and, where PropBank has roles for the adjective, that one's."""
        head = parse.heads[copula]
        word, slots = parse.words[head], gaps.slots(head)
        if word.pos == "VERB" or parse.child(head, ud.OUTER_SUBJECTS) is not None:
            outer = parse.dependents(head, ud.OUTER_SUBJECTS)
            slots = [subject_slot(subject) for subject in outer]
        clauses = []
        if word.pos == "ADJ" and (
            self._verbs.has(word.key, "a") or (word.key, "a") in self._written
        ):
            clauses.append(Clause(head, head, "adjective", word.key, "active", tuple(slots)))
        if word.pos == "ADJ":  # what follows an adjective completes the adjective
            slots = [s for s in slots if s.head < head or s.position in ("subject", "adverbial")]
        marker = parse.marker(head) if parse.child(head, (ud.CASE,)) is not None else ""
        attribute = Slot(
            gaps.antecedent(head, head), ud.COP, "attribute", marker.rpartition("_")[2], ""
        )
        lemma = parse.words[copula].key
        return [Clause(copula, head, "copula", lemma, "active", (*slots, attribute)), *clauses]

    def _with_elided(self, parse: Parse, clauses: list[Clause]) -> list[Clause]:
        """Fill in `does so` and `Tom did too` from the clause before them."""
        filled: list[Clause] = []
        for clause in clauses:
            stand_in = self._stand_in(parse, clause) if filled else None
            if stand_in is not None:
                governor = parse.heads[clause.head]
                source = next((c for c in filled if c.head == governor), filled[-1])
                stated = [slot for slot in clause.slots if slot.head != stand_in]
                clause = _copied(source, clause.predicate, clause.head, stated)
            filled.append(clause)
        return filled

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
        is_bare = word.pos == "AUX" and parse.relations[clause.head] in _ELLIPTICAL
        return clause.predicate if is_bare and word.key != "be" else None


def _is_in_a_name(parse: Parse, noun: int) -> bool:
    """`the Soil Conservation Service`."""
    is_part = parse.relations[noun] in ud.NAME_PARTS and not parse.words[noun].is_lower
    return is_part and parse.words[parse.heads[noun]].pos == "PROPN"


def _gapped(parse: Parse, clauses: list[Clause]) -> list[Clause]:
    """The second clause of `Ann ate rice, and Tom beans`."""
    return [
        _copied(clause, clause.predicate, promoted, _remnants(parse, clause, promoted, remnants))
        for clause in clauses
        for promoted in parse.dependents(clause.head, _CONJUNCT)
        if (remnants := parse.dependents(promoted, (ud.ORPHAN,)))
    ]


def _copied(source: Clause, predicate: int, head: int, stated: list[Slot]) -> Clause:
    """The source clause, with `stated` in place of the slots that they contrast with."""
    replaced = {(slot.position, slot.marker) for slot in stated}
    kept = [
        slot._replace(via="ellipsis")
        for slot in source.slots
        if (slot.position, slot.marker) not in replaced
        and slot.position not in ("adverb", "auxiliary", "discourse", "adverbial")
    ]
    return source._replace(predicate=predicate, head=head, slots=(*stated, *kept))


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


def with_conjuncts(parse: Parse, clauses: list[Clause]) -> list[Clause]:
    """The clauses, with a slot for each later conjunct of their noun phrases."""
    if ud.CONJ not in parse.relations:
        return clauses
    joined = {
        parse.heads[place]
        for place, relation in enumerate(parse.relations)
        if relation == ud.CONJ and parse.words[place].pos not in ("VERB", "AUX")
    }
    return [_each_conjunct(parse, clause, joined) for clause in clauses] if joined else clauses


def _each_conjunct(parse: Parse, clause: Clause, joined: set[int]) -> Clause:
    more = [
        slot._replace(head=other, marker=parse.marker(other) or slot.marker, follows=slot.head)
        for slot in clause.slots
        if slot.head in joined and (slot.position in _NOMINAL_POSITIONS or clause.kind == "noun")
        for other in parse.dependents(slot.head, _CONJUNCT)
        if parse.words[other].pos not in ("VERB", "AUX")
        and parse.child(other, _OF_A_CLAUSE) is None
        and not (slot.via == "relative" and other > clause.head)
        and not _only_describes(parse, slot.head, other)
    ]
    return clause._replace(slots=(*clause.slots, *more)) if more else clause


def _only_describes(parse: Parse, first: int, later: int) -> bool:
    """Whether a seeming conjunct belongs to a description of the first, or restates its amount.

    `Acme Corp, a Dallas, Texas, maker of pumps and valves`; `500 shares, or 6 percent of them`.
    """
    words, joiner = parse.words, parse.child(later, (ud.CC,))
    if joiner is not None and words[joiner].features.get("connective") == "or":
        counted = [parse.child(noun, (ud.NUMMOD,)) is not None for noun in (first, later)]
        if counted[0] and words[later].pos == "ADJ":  # 20 percent or more
            return True
        if all(counted) or (any(counted) and words[joiner - 1].word == ","):
            return words[later].key in _SHARES or words[joiner - 1].word == ","
    for comma in range(first + 1, later - 1):
        if words[comma].word == "," and "PROPN" in (words[first].pos, words[comma - 1].pos):
            following = words[comma + 1]
            if following.pos == "DET" and following.features.get("quantifier") == "exists":
                return not _is_listed_after(parse, comma, later)
    return False


def _is_listed_after(parse: Parse, comma: int, later: int) -> bool:
    """`Ann, a nurse, and Tom`: a comma and a conjunction end the description."""
    tags = [word.pos for word in parse.words[comma + 1 : later]]
    return ("PUNCT", "CCONJ") in pairwise(tags)
