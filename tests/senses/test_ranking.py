import math

import pytest

from semantics import Engine


def word(found, lemma):
    return next(word for word in found.best.words if word.lemma == lemma)


@pytest.mark.parametrize(
    ("text", "lemma", "supersense"),
    [
        ("She washed the dishes.", "dish", "noun.artifact"),
        ("She cooked a spicy dish.", "dish", "noun.food"),
        ("He grilled the bass.", "bass", "noun.food"),
        ("They fished from the bank of the river.", "bank", "noun.object"),
    ],
)
def test_context_chooses_the_sense(sentence, text, lemma, supersense):
    assert word(sentence(text), lemma).supersense == supersense


def test_the_parts_of_a_score_give_its_probability(sentence):
    senses = word(sentence("The band played on the stage."), "stage").senses
    odds = [math.exp(sum(sense.parts.values())) for sense in senses]
    expected = [own / sum(odds) for own in odds]
    assert [sense.probability for sense in senses] == pytest.approx(expected, abs=1e-4)
    assert expected == sorted(expected, reverse=True)


def test_a_multiword_entry_has_one_sense(sentence):
    assert word(sentence("Brazil won the world cup."), "cup").sense == "world_cup.n.01"


@pytest.mark.parametrize("form", ["original", "simplified", "extended"])
def test_each_form_of_lesk_favours_the_overlapping_sense(form):
    found = Engine(lesk=form).analyze("The bank lent money and took deposits.")[0]
    overlaps = {sense.sense: sense.parts["lesk"] for sense in word(found, "bank").senses}
    assert overlaps["depository_financial_institution.n.01"] > overlaps["bank.n.01"]


def test_lesk_can_be_switched_off():
    found = Engine(without=["lesk"]).analyze("The bank lent money and took deposits.")[0]
    assert {sense.parts["lesk"] for sense in word(found, "bank").senses} == {0}


def test_a_plural_with_its_own_meaning_keeps_it(sentence):
    found = sentence("For years she kept the pliers.")
    assert [word(found, lemma).sense for lemma in ("year", "pliers")] == [
        "year.n.01",
        "pliers.n.01",
    ]
