import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from semantics import Engine
from semantics.runtime import vectors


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


@pytest.mark.parametrize(
    ("text", "lemma", "sense"),
    [
        ("The mole dug a tunnel.", "mole", "mole.n.06"),
        ("The potter fired the vase.", "fire", "fire.v.03"),
        ("A cone fell from the pine.", "cone", "cone.n.03"),
        ("The crane waded through the marsh.", "crane", "crane.n.05"),
        ("The crane hoisted the container.", "crane", "crane.n.04"),
    ],
)
def test_a_rare_sense_wins_on_one_cue(sentence, text, lemma, sense):
    assert word(sentence(text), lemma).sense == sense


def test_other_sentences_of_the_passage_are_context(engine):
    def share_of_bird(text):
        senses = word(engine.analyze(text)[-1], "crane").senses
        return next(sense.probability for sense in senses if sense.sense == "crane.n.05")

    birds = share_of_bird("Herons and storks nest in the reeds. We saw a crane.")
    building = share_of_bird("Builders poured concrete on the site. We saw a crane.")
    assert birds > building + 0.15


@given(arrays(np.int8, 112), arrays(np.int8, 112), st.floats(-4, 4))
def test_vector_operations_agree_with_the_loops_that_are_compiled(left, right, weight):
    wide = left.astype(np.int16)
    assert vectors.whole_dot(wide, right) == vectors._whole_dot(wide, right)
    by_numpy, by_loop = np.ones(112), np.ones(112)
    vectors.add(by_numpy, left, weight)
    vectors._add(by_loop, left, weight)
    vectors.add_product(by_numpy, left, right.astype(np.float32) / 7, weight)
    vectors._add_product(by_loop, left, right.astype(np.float32) / 7, weight)
    assert by_numpy.tolist() == by_loop.tolist()


def test_a_sense_that_is_animate_makes_its_noun_an_agent(sentence):
    found = sentence("The seal caught a fish.")
    assert word(found, "seal").supersense == "noun.animal"
    assert found.best.frames[0]["agent"].text == "The seal"
