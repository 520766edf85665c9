"""The clauses of a sentence that say what a question's main clause says."""

from typing import TYPE_CHECKING

from semantics.qa.store.passages import Predicate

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
        described = [] if place is None else [*alignment.partners(place)]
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
