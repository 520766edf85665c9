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
    """The first answers are as expected, give or take a preposition; or else none is sure."""

    def bare(text):
        return re.sub("^(in|on|at|to|by) ", "", text)

    def check(text, question, expected):
        with KnowledgeBase() as base:
            base.tell(text)
            answers = base.ask(question)
        said = answers[: len(expected)] if expected else [a for a in answers if a.confidence >= 0.5]
        assert [bare(answer.text) for answer in said] == list(map(bare, expected))

    return check
