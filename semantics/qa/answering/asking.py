"""One question, put to the states, then to the events, then to chains of relations."""

from dataclasses import replace

from semantics.qa.answering.events import Events
from semantics.qa.answering.holdings import Holdings
from semantics.qa.answering.orders import Orders
from semantics.qa.answering.places import Places
from semantics.qa.answers import Answer
from semantics.qa.questions.gaps import Question
from semantics.qa.store.database import Store
from semantics.qa.words import Words


class Asker:
    """For the interpretations of one question."""

    def __init__(self, words: Words, store: Store, most: int) -> None:
        self._yes, self._most = words.say["yes"], most
        self._events, self._orders = Events(words, store), Orders(words, store)
        self._states = [kind(words, store, self._events.matcher) for kind in (Places, Holdings)]

    def __call__(self, question: Question) -> list[Answer]:
        if not question.asks and any(phrase.scope == "or" for phrase in question.fact.phrases):
            return self._choice(question)
        for states in self._states:
            if answers := states.answers(question, self._most):
                return answers[: self._most]
            self._events.skips_changes |= answers is not None and question.fact.tense == "present"
        answers = self._events.answers(question, self._most)
        if question.asks or not answers:
            known = {answer.text.lower() for answer in answers}
            answers += [a for a in self._orders.answers(question) if a.text.lower() not in known]
        return answers[: self._most]

    def _choice(self, question: Question) -> list[Answer]:
        """`In Oslo or in Rome?` is answered by whichever holds."""
        options = [phrase for phrase in question.fact.phrases if phrase.scope == "or"]
        shared = [phrase for phrase in question.fact.phrases if phrase not in options]
        words = question.words - {word for option in options for word in option.words}
        found = []
        for option in options:
            fact = question.fact._replace(phrases=(*shared, option._replace(scope="")))
            verdicts = self(question._replace(fact=fact, words=words))
            found += [replace(v, text=option.text) for v in verdicts if v.text == self._yes]
        return found
