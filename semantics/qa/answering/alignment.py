"""Which word of a sentence stands for each word of a question, and how their frames agree."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from semantics.qa import lexis as likenesses
from semantics.qa.answering.counterparts import counterparts
from semantics.qa.answering.retrieval import Hit, Shelf, retrieve
from semantics.qa.answering.stretches import Stretch
from semantics.qa.lexis import Lexis, Likeness, light_verbs, unit_vectors
from semantics.qa.questions.asked import Question
from semantics.qa.store.passages import OBJECT, SUBJECT, Bond, Passage, Predicate
from semantics.qa.words import words_of
from semantics.runtime.tables import Array
from semantics.text import ud

SENTENCES = 4  # that a question is aligned with
FIRM = likenesses.KIND.strength  # a weaker likeness is only a hint
_CLOSE_VECTORS = 0.72
_WORTH_A_LOOK = 0.35  # of the best sentence's score
_SHORT_STEPS = dict.fromkeys([ud.CONJ, ud.APPOS, ud.FLAT, ud.COMPOUND], 0.4)
_CORE = (SUBJECT, OBJECT, "to")


class Pair(NamedTuple):
    """The sentence's word for one of the question's."""

    word: int
    likeness: Likeness


class Agreement(NamedTuple):
    """A predicate of the sentence, against the one that the question asks about."""

    strength: float  # of the two predicates' likeness
    slots: dict[str, str]  # the question's slots in this predicate's terms, if it is a converse
    kept: list[Bond]  # the question's arguments that stand in the same slot here
    open: list[Bond]  # its `someone` and `something` whose slots are filled here
    moved: list[tuple[Bond, Bond]]  # those that stand in another slot
    replaced: list[tuple[Bond, Bond]]  # those whose slot holds something else

    @property
    def is_same_verb(self) -> bool:
        return self.strength >= likenesses.SYNONYM.strength

    def slot_for(self, asked: Bond) -> str:
        return self.slots.get(asked.slot, asked.slot)


@dataclass(eq=False)
class Alignment:
    """Matrices have a row for each of `question.terms` and a column for each word of `passage`."""

    question: Question
    passage: Passage
    hit: Hit
    weights: Array  # of the question's words
    lexis: Lexis

    @cached_property
    def places(self) -> list[int]:
        return list(self.question.terms)

    @cached_property
    def cosines(self) -> Array:
        lexis = self.lexis
        asked = np.array(lexis.rows(self.question.passage))[self.places]
        told = lexis.vectors[lexis.rows(self.passage)]
        cosines: Array = unit_vectors(lexis.vectors[asked]) @ unit_vectors(told).T
        return cosines

    @cached_property
    def candidates(self) -> dict[int, list[Pair]]:
        """For each of the question's words, every word that can stand for it."""
        return {place: self._pairs_for(row, place) for row, place in enumerate(self.places)}

    def _pairs_for(self, row: int, place: int) -> list[Pair]:
        lexis, passage, terms = self.lexis, self.passage, self.question.terms[place]
        asked, pairs = self.question.passage.words[place], []
        kin, cosines = lexis.kin(asked.lemma, asked.pos), self.cosines[row].tolist()
        for word, told in enumerate(lexis.terms(passage)):
            if not told:
                continue
            if not terms.isdisjoint(told):
                is_same = passage.words[word].lemma == asked.lemma
                pairs.append(Pair(word, likenesses.SAME if is_same else likenesses.STEM))
            elif shared := kin.keys() & told:
                pairs.append(Pair(word, kin[min(shared)]))
            elif cosines[word] > 0.25 and place != self.question.focus and self.is_a(word, place):
                pairs.append(Pair(word, likenesses.KIND))
            elif cosines[word] > _CLOSE_VECTORS:
                pairs.append(Pair(word, likenesses.SIMILAR))
        light = (word for word, verb in light_verbs(passage).items() if verb in terms)
        pairs += [Pair(word, likenesses.SAME) for word in light]
        if year := self.question.passage.years.get(place):
            spanning = (p for p in passage.periods if p.first <= year <= (p.last or year))
            pairs += [Pair(period.word, likenesses.WITHIN) for period in spanning]
        for reference in passage.references:
            if not terms.isdisjoint(lexis.text_terms(reference.words)):
                pairs.append(Pair(reference.word, likenesses.REFERENT))
        return pairs

    def is_a(self, word: int, place: int) -> bool:
        """Whether the sentence's word names a kind of what the question's word names."""
        told, asked = self.passage.words[word], self.question.passage.words[place]
        if told.pos == asked.pos == "VERB":
            return told.lemma in words_of(self.lexis.language).related_verbs(asked.lemma)
        is_nominal = told.pos in ("NOUN", "PROPN", "ADJ") and asked.pos == "NOUN"
        return is_nominal and self.lexis.is_a(told.lemma, asked.lemma)

    @cached_property
    def strengths(self) -> Array:
        strengths = np.zeros((len(self.places), len(self.passage.words)), np.float32)
        for row, pairs in zip(strengths, self.candidates.values(), strict=True):
            for word, likeness in pairs:
                row[word] = max(row[word], likeness.strength)
        return strengths

    @cached_property
    def pairs(self) -> dict[int, Pair]:
        """The best for each word: the most alike, and then the nearest to the others."""
        weighted = self.weights[:, None] * self.strengths
        company = (weighted.sum(0) - weighted) @ 0.6 ** distances(self.passage)
        return {
            place: max(pairs, key=lambda pair: pair.likeness.strength + company[row, pair.word] / 2)
            for row, (place, pairs) in enumerate(self.candidates.items())
            if pairs
        }

    def partner(self, place: int | None) -> int | None:
        """The sentence's word that firmly stands for the question's."""
        pair = None if place is None else self.pairs.get(place)
        return pair.word if pair and pair.likeness.strength >= FIRM else None

    def partners(self, place: int) -> tuple[int, ...]:
        """All the words that firmly stand for the question's."""
        return self._partners.get(place, ())

    @cached_property
    def _partners(self) -> dict[int, tuple[int, ...]]:
        return {
            place: tuple(word for word, likeness in pairs if likeness.strength >= FIRM)
            for place, pairs in self.candidates.items()
        }

    @cached_property
    def shared(self) -> set[int]:
        """The sentence's words that firmly stand for one of the question's."""
        return {word for place in self.places for word in self.partners(place)}

    @cached_property
    def in_setting(self) -> set[int]:
        """The question's words that the sentence's headings, lead-in, row or column have."""
        lexis, asked = self.lexis, self.question.lemmas  # a heading on buying tells of no selling
        converses = {lexis.stem(b) for a, b in lexis.converses if a in asked and b not in asked}
        return self.question.found_in(lexis.setting_terms(self.passage.setting) - converses, lexis)

    @cached_property
    def missing(self) -> list[int]:
        """The question's words that neither the sentence nor its setting has."""
        lacking = (place for place in self.places if self.partner(place) is None)
        return [place for place in lacking if place not in self.in_setting]

    def weight_of(self, places: Collection[int]) -> float:
        return float(self.weights @ [place in places for place in self.places])

    @cached_property
    def covered(self) -> Array:
        """For each of the question's words, how well the sentence or its setting has it."""
        setting = [0.9 if place in self.in_setting else 0.0 for place in self.places]
        covered: Array = np.maximum(self.strengths.max(1), setting)
        return covered

    @cached_property
    def agreements(self) -> dict[int, Agreement]:
        """By the place of each predicate of the sentence."""
        return {told.word: self._agreement(told) for told in self.passage.predicates}

    def _agreement(self, told: Predicate) -> Agreement:
        question, asked = self.question, self.question.predicate
        if asked is None:
            return Agreement(0.0, {}, [], [], [], [])
        pairs = self.candidates.get(asked.word, [])
        strength = max((p.likeness.strength for p in pairs if p.word == told.word), default=0.0)
        if asked.word not in question.terms and asked.lemma == told.lemma:
            strength = FIRM  # be, have or do
        slots = self.lexis.converses.get((asked.lemma, told.lemma), {})
        if asked.lemma == told.lemma and told.lemma in self.lexis.lists["mutual"]:  # Ann met Tom
            objects, subjects = self.passage.arguments(told.word, OBJECT), question.given
            if any(self.holds(b, g.word) for b in objects for g in subjects if g.slot == SUBJECT):
                slots = {SUBJECT: OBJECT, OBJECT: SUBJECT}
        agreement = Agreement(strength, slots, [], [], [], [])
        bonds = self.passage.arguments(told.word)
        for given in question.given:
            slot = agreement.slot_for(given)
            in_slot = [bond for bond in bonds if bond.slot == slot]
            holders = [bond for bond in bonds if self.holds(bond, given.word)]
            if given.word not in question.terms:
                if in_slot:
                    agreement.open.append(given)
            elif any(b.slot == slot or (b.label == given.label and not slots) for b in holders):
                agreement.kept.append(given)
            elif holders and (slot in _CORE or holders[0].slot in _CORE):
                agreement.moved.append((given, holders[0]))
            elif holders:
                agreement.kept.append(given)
            elif in_slot:
                agreement.replaced.append((given, in_slot[0]))
        return agreement

    @cached_property
    def clauses(self) -> list[Predicate]:
        return counterparts(self)

    @cached_property
    def is_news(self) -> bool:
        """Whether a word such as `now` or `new` bears on the match itself."""
        passage, asked = self.passage, self.question.passage
        heads = {w for p in self.places if asked.phrase_head(p) == p for w in self.partners(p)}
        clauses = {next(passage.clauses_around(head), None) for head in heads}
        return any(
            passage.words[sign].head in heads
            if passage.words[sign].relation == ud.AMOD
            else next(passage.clauses_around(sign), None) in clauses
            for sign in self.lexis.current_words(passage)
        )

    def in_clause_of(self, clause: Predicate) -> Callable[[Stretch], bool]:
        """A test of whether a stretch goes with that one of `clauses`, and with no other."""
        passage, heads = self.passage, {told.head for told in self.clauses}

        def belongs(stretch: Stretch) -> bool:
            if above := [word for word in passage.lineages[stretch.head] if word in heads]:
                return above[0] == clause.head
            predicates = {bond.predicate for bond in passage.bonds_of[stretch.head]}
            return len(heads) <= 1 or clause.word in predicates

        return belongs

    def is_only_elsewhere(self, place: int) -> bool:
        """Whether the store has the question's word, but neither in this sentence nor near it."""
        row = self.places.index(place)
        return place in self.missing and self.hit.is_known[row] and not self.hit.nearby[row]

    def holds(self, bond: Bond, place: int) -> bool:
        """Whether an argument of the sentence has a firm partner of the question's word."""
        return any(bond.start <= word < bond.end for word in self.partners(place))

    def likeliest_bond(self, word: int) -> Bond | None:
        """Of a word's bonds, the one under the predicate that is most like the question's."""

        def fit(bond: Bond) -> float:
            agreement = self.agreements[bond.predicate]
            return agreement.strength + len(agreement.kept) / 3 + self.fills_gap(bond) / 2

        return max(self.passage.bonds_of[word], key=fit, default=None)

    def fills_gap(self, bond: Bond) -> bool:
        """Whether it is the very argument that the question leaves open."""
        gap, agreement = self.question.bond, self.agreements[bond.predicate]
        if gap is None or agreement.strength < FIRM:
            return False
        if gap.label.startswith("ARGM"):
            return bond.label == gap.label or bond.role == gap.role
        return bond.slot == agreement.slot_for(gap)


def aligned(
    question: Question, shelf: Shelf, lexis: Lexis, most: int, least: float = _WORTH_A_LOOK
) -> list[Alignment]:
    """The sentences that are worth a close look, best first."""
    weights, hits = retrieve(question, shelf, lexis, most)
    return [
        Alignment(question, shelf.passage(hit.number), hit, weights, lexis)
        for hit in hits
        if hit.score >= least * hits[0].score
    ]


@lru_cache(64)
def distances(passage: Passage) -> Array:
    """Between each two words, along the parse. A conjunct or a part of a name is close by."""
    above = np.zeros((len(passage.words),) * 2, np.float32)
    for place, lineage in enumerate(passage.lineages):
        above[place, lineage] = 1
    steps = np.array([_SHORT_STEPS.get(word.relation, 1.0) for word in passage.words], np.float32)
    depths = above @ steps
    between: Array = depths[:, None] + depths - 2 * (above * steps) @ above.T
    return between
