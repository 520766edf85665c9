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
