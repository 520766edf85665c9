import pytest
from nltk.inference import ResolutionProver
from nltk.sem import Assignment, Model, Valuation


@pytest.fixture(scope="module")
def follows(sentence):
    def prove(*texts):
        *premises, goal = (sentence(text).best.logic for text in texts)
        return ResolutionProver().prove(goal, premises)

    return prove


def test_a_modifier_can_be_dropped_but_not_added(follows):
    assert follows("A child broke a toy with a hammer.", "A child broke a toy.")
    assert not follows("Ann sang.", "Ann sang loudly.")


def test_a_passive_means_what_its_active_does(follows):
    assert follows("A toy was broken by a child.", "A child broke a toy.")


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("A dog barked.", True),
        ("Every dog barked.", False),
        ("No dog barked.", False),
        ("No cat barked.", True),
    ],
)
def test_truth_in_a_model(sentence, text, truth):
    kinds = {("d1", "dog"), ("d2", "dog"), ("c", "cat"), ("e", "bark")}
    names = [(name, name) for _, name in kinds]
    role = sentence("A dog barked.").best.frames[0].arguments[0].role.title()
    valuation = Valuation([*names, ("Isa", kinds), (role, {("e", "d1")})])
    model = Model(valuation.domain, valuation)
    assert model.satisfy(sentence(text).best.logic, Assignment(valuation.domain)) is truth
