import pytest


@pytest.mark.parametrize(
    ("good", "bad", "kind"),
    [
        ("The dogs bark at night.", "The dogs barks at night.", "agreement"),
        ("These cars are old.", "These car are old.", "agreement"),
        ("The key to the doors is lost.", "The key to the doors are lost.", "agreement"),
        ("She saw him.", "She saw he.", "case"),
        ("He saw her.", "Him saw her.", "case"),
        ("She has been working.", "She has being working.", "auxiliary"),
        ("She must leave.", "She must leaves.", "auxiliary"),
        ("The guests arrived.", "The guests arrived the cake.", "valency"),
        ("She opened the door quickly.", "She opened quickly the door.", "order"),
    ],
)
def test_a_fault_is_named_and_the_sentence_still_analysed(sentence, good, bad, kind):
    right, wrong = sentence(good), sentence(bad)
    assert right.grammatical
    assert kind in [problem.kind for problem in wrong.problems]
    assert wrong.best.frames
    assert wrong.acceptability < right.acceptability


def test_word_salad_is_incomplete_and_says_where(sentence):
    found = sentence("of the quickly and and broke with the the")
    assert not found.complete
    assert found.problems[0].kind == "structure"
    assert found.problems[0].tokens
