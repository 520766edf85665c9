import re

import pytest

from semantics import KnowledgeBase


@pytest.fixture
def base():
    with KnowledgeBase() as base:
        yield base


@pytest.fixture(scope="session")
def answers():
    """The texts of the answers to one question about one text."""

    def ask(text, question):
        with KnowledgeBase() as base:
            base.tell(text)
            return [answer.text for answer in base.ask(question)]

    return ask


@pytest.fixture(scope="session")
def check():
    """The first answers are as expected. `[]` is no answer at all, and `None` only a guess.

    The ranker may leave out a preposition that the question word already implies.
    """

    def bare(text):
        return re.sub("^(in|on|at|to) ", "", text)

    def check(text, question, expected):
        with KnowledgeBase() as base:
            base.tell(text)
            answers = base.ask(question)
        if expected is None:
            assert all(answer.confidence < 0.5 for answer in answers)
        else:
            said = answers[: len(expected) or None]
            assert [bare(answer.text) for answer in said] == list(map(bare, expected))

    return check
