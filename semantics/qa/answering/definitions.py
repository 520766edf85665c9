"""Answers that say what something is, or what an abbreviation stands for."""

from dataclasses import replace
from itertools import islice

from semantics.qa.answering.alignment import Alignment, aligned
from semantics.qa.answering.open_questions import phrases
from semantics.qa.answering.replies import reply
from semantics.qa.answering.retrieval import SHORTLIST
from semantics.qa.answers import Answer
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import Question
from semantics.qa.store.passages import SUBJECT, Predicate
from semantics.qa.store.shelves import StoredShelf

_MOST = 3
_SPELT_OUT = 0.9
_NOUNS = ("NOUN", "PROPN")


def definitions(alignments: list[Alignment], shelf: StoredShelf) -> list[Answer]:
    """The earliest first, since a text says what a thing is before it says more of it."""
    if not alignments[0].question.is_about_one_term:
        return []
    in_order = sorted(alignments, key=lambda each: each.hit.number)
    found = (a for a in in_order if any(_defines(a, told) for told in a.passage.predicates))
    return [answer for each in islice(found, _MOST) for answer in phrases([each], shelf)[:1]]


def _defines(alignment: Alignment, told: Predicate) -> bool:
    """`Oslo is a city` or `"Work" means a text`, but not `Oslo's port is a harbour`."""
    passage, lexis = alignment.passage, alignment.lexis
    is_nominal = passage.words[told.head].pos in _NOUNS and not passage.markers[told.head]
    is_linked = is_nominal if told.kind == "copula" else told.lemma in lexis.lists["defining"]
    if told.negated or not is_linked:
        return False
    terms, asked = lexis.terms(passage), alignment.question.terms.values()
    for subject in passage.arguments(told.word, SUBJECT):
        named = [terms[word] for word in passage.noun_phrase(subject.word) if terms[word]]
        if len(named) == len(asked) and all(map(frozenset.intersection, named, asked)):
            return True
    return False


def spelt_out(question: Question, shelf: StoredShelf, lexis: Lexis) -> Answer | None:
    """The earliest words whose initials spell the abbreviation, in a sentence that has it too."""
    abbreviation = replace(question, terms=dict(islice(question.terms.items(), 1)))
    alignments = aligned(abbreviation, shelf, lexis, SHORTLIST)
    for alignment in sorted(alignments, key=lambda each: each.hit.number):
        passage, step = alignment.passage, "its initials spell the abbreviation"
        for start in range(len(passage.words)) if alignment.shared else ():
            if words := _spelling_from(start, alignment):
                text = passage.phrase(words.start, words.stop)
                return reply(text, _SPELT_OUT, alignment, shelf, words, [step])
    return None


def _spelling_from(start: int, alignment: Alignment) -> range | None:
    """A small word may be left out of the abbreviation, as `for` is in the BIS."""
    passage, terms = alignment.passage, alignment.lexis.terms(alignment.passage)
    left = "".join(filter(str.isalnum, alignment.question.abbreviation.lower()))
    for word in range(start, len(terms)) if terms[start] else ():
        initials = "".join(part[:1] for part in passage.lower[word].split("-"))
        is_spelt = left.startswith(initials)
        if word in alignment.shared or passage.lower[word] == "(" or (terms[word] and not is_spelt):
            break
        if not (left := left.removeprefix(initials)):
            return range(start, word + 1)
    return None
