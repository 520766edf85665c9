"""One question, put to the states, then to the events, then to chains of relations."""

from semantics.qa.answers import Answer
from semantics.qa.events import Events
from semantics.qa.holdings import Holdings
from semantics.qa.orders import Orders
from semantics.qa.places import Places
from semantics.qa.questions import interpretations
from semantics.qa.store import Store
from semantics.qa.words import Words
from semantics.results import Sentence


def answer(sentence: Sentence, words: Words, store: Store, most: int) -> list[Answer]:
    """The answers to the first interpretation that has any."""
    events, orders = Events(words, store), Orders(words, store)
    states = Places(words, store, events.matcher), Holdings(words, store, events.matcher)
    for question in interpretations(sentence, words):
        for state in states:
            if answers := state.answers(question, most):
                return answers[:most]
            events.skips_changes |= answers is not None and question.fact.tense == "present"
        answers = events.answers(question, most)
        if question.asks or not answers:
            known = {each.text.lower() for each in answers}
            answers += [each for each in orders.answers(question) if each.text.lower() not in known]
        if answers:
            return answers[:most]
    return []
