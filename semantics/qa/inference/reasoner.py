"""One question, put to the states, then to chains of relations, then to the events."""

from collections.abc import Collection
from typing import NamedTuple

from semantics.qa.answers import Answer
from semantics.qa.inference.events import Events
from semantics.qa.inference.holdings import Holdings
from semantics.qa.inference.kinds import Kinds
from semantics.qa.inference.orders import Orders
from semantics.qa.inference.places import Places
from semantics.qa.inference.queries import query_of
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import Question
from semantics.qa.store.shelves import StoredShelf
from semantics.qa.words import words_of


class Inferred(NamedTuple):
    """What follows from the stored facts."""

    answers: list[Answer]
    outdated: Collection[int] = ()  # the sentences that are known not to give the answer


def infer(question: Question, shelf: StoredShelf, lexis: Lexis, most: int) -> Inferred:
    words = words_of(lexis.language)
    if (query := query_of(question, words)) is None:
        return Inferred([])
    kinds = Kinds(words, shelf)
    places, events = Places(words, shelf, kinds), Events(words, lexis, shelf, kinds)
    answers = (
        places.answers(query, most)
        or Holdings(words, shelf, kinds).answers(query, most)
        or Orders(words, shelf).answers(query)
        or events.answers(query, most)
    )
    if answers or not question.is_present:
        return Inferred(answers)
    return Inferred([], places.outdated() | events.overridden)
