"""The clauses of a sentence that say what a question's main clause says."""

from itertools import takewhile
from typing import TYPE_CHECKING

from semantics.qa.questions.asked import YES_OR_NO
from semantics.qa.store.passages import Bond, Predicate
from semantics.text import ud

if TYPE_CHECKING:
    from semantics.qa.answering.alignment import Alignment


def counterparts(alignment: "Alignment") -> list[Predicate]:
    """Best first."""
    passage, question = alignment.passage, alignment.question
    asked, clauses, described = question.predicate, list[Predicate](), list[int]()
    if asked and asked.kind != "copula" and asked.word in question.terms:
        words = alignment.partners(asked.word)
        clauses = [
            told for told in passage.predicates if told.word in words and told.kind == "verb"
        ]
        above = {passage.words[word].head for word in words if not clauses}  # smoking is forbidden
        ruling = alignment.lexis.lists["ruling"]
        clauses += [
            told for told in passage.predicates if told.word in above and told.lemma in ruling
        ]
        described = [word for word in words if passage.words[word].pos == "ADJ"]
    elif asked and asked.lemma == "be":  # is it open; who is the mayor
        place = asked.head if asked.head in question.terms else question.anchor
        described = [] if place is None else alignment.partners(place)
    elif asked:  # have, do
        clauses = [
            p
            for p in passage.predicates
            if p.lemma == asked.lemma and alignment.agreements[p.word].kept
        ]
    linked = {
        bond.predicate for word in described for bond in passage.bonds_of[passage.phrase_head(word)]
    }
    clauses += [told for told in passage.predicates if told.lemma == "be" and told.word in linked]
    clauses.sort(key=lambda told: -len(alignment.agreements[told.word].kept))
    return list(dict.fromkeys(clauses))


def restated(alignment: "Alignment") -> Predicate | None:
    """A clause that a question of yes or no follows in order: its subject, then the rest."""
    question, passage = alignment.question, alignment.passage
    if question.asks != YES_OR_NO or alignment.missing:
        return None
    for told in passage.predicates:
        is_asked = (
            told.word in alignment.shared or told.lemma == question.passage.words[0].lemma == "be"
        )
        bonds = [bond for bond in passage.arguments(told.word) if bond.word in alignment.shared]
        subjects = [bond for bond in bonds if passage.words[bond.word].relation in ud.SUBJECTS]
        if (
            is_asked
            and subjects
            and told.kind in ("verb", "copula")
            and _is_restated(alignment, told, subjects[0], bonds)
        ):
            return told
    return None


def _is_restated(alignment: "Alignment", told: Predicate, subject: Bond, bonds: list[Bond]) -> bool:
    places = alignment.places
    rest = places[len(list(takewhile(lambda place: alignment.holds(subject, place), places))) :]
    is_passive = alignment.passage.words[subject.word].relation == ud.NSUBJ_PASS
    if not rest or rest == places or (is_passive and "be" not in alignment.question.lemmas):
        return False
    others = [bond for bond in bonds if bond.word != subject.word]
    return all(
        told.word in alignment.partners(p) or any(alignment.holds(b, p) for b in others)
        for p in rest
    )
