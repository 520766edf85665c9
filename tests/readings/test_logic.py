import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.inference import ResolutionProver
from nltk.sem import Assignment, Expression, Model, Valuation

from semantics.readings.logic.formulas import constant


@pytest.fixture(scope="module")
def follows(sentence):
    def prove(*texts):
        *premises, goal = (sentence(text).best.logic for text in texts)
        return ResolutionProver().prove(goal, premises)

    return prove


@pytest.fixture(scope="module")
def holds(sentence):
    """Whether a sentence is true of a cat and two dogs, of which some bark."""

    def evaluate(text, barking):
        reading = sentence(text).best
        role = next(a.role for a in reading.frames[0] if a.role != "negation").title()
        kinds = {("d1", "dog"), ("d2", "dog"), ("c", "cat"), ("e", "bark")}
        barkers = {("e", dog) for dog in [*barking, "nobody"]}
        names = [(name, name) for _, name in kinds]
        valuation = Valuation([*names, ("Isa", kinds), (role, barkers)])
        model = Model(valuation.domain, valuation)
        return model.satisfy(reading.logic, Assignment(valuation.domain))

    return evaluate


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
        ("None of the dogs barked.", False),
    ],
)
def test_truth_in_a_model(holds, text, truth):
    assert holds(text, barking=["d1"]) is truth


@pytest.mark.parametrize(
    "text", ["Not all dogs bark.", "Not every dog barked.", "Not all of the dogs barked."]
)
def test_a_negated_universal_denies_only_that_all_do(holds, text):
    assert holds(text, barking=["d1"]) and holds(text, barking=[])
    assert not holds(text, barking=["d1", "d2"])


def test_not_only_denies_nothing(follows):
    assert follows("Not only a dog barked.", "A dog barked.")


def test_different_amounts_have_different_formulas(sentence):
    amounts = ["$5", "£5", "€5", "-$5", "5", "-5", "5%", "1.5", "1/5", "1:5", "15", "0.5", ".5"]
    formulas = [sentence(f"The total fell to {amount} yesterday.").best.logic for amount in amounts]
    assert len(set(formulas)) == len(amounts)
    assert all(Expression.fromstring(str(formula)) == formula for formula in formulas)


@given(st.text(min_size=1))
def test_any_text_makes_a_constant_that_nltk_reads_back(text):
    assert Expression.fromstring(str(constant(text))) == constant(text)


@pytest.mark.parametrize(
    ("text", "scopes"),
    [
        ("A nurse examined every patient.", 2),
        ("Every student did not pass.", 2),
        ("Ann did not read a book.", 2),
        ("A nurse gave every patient a pill.", 4),
        ("A nurse examined a patient.", 1),
        ("The nurse examined every patient.", 1),
        ("Ann did not read any book.", 1),
        ("Every nurse bought flowers.", 1),
        ("Not all birds fly.", 1),
        ("Not every student passed an exam.", 2),
    ],
)
def test_each_order_of_scope_that_differs_is_a_formula(sentence, text, scopes):
    reading = sentence(text).best
    assert len(reading.formulas) == scopes and reading.formulas[0] == reading.logic
    assert not any(formula.free() for formula in reading.formulas)


def test_the_surface_scope_of_a_nurse_is_the_stronger(sentence):
    one_nurse, any_nurse = sentence("A nurse examined every patient.").best.formulas
    assert ResolutionProver().prove(any_nurse, [one_nurse])
    assert str(any_nurse).startswith("all ")
