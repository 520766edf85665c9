import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import Engine, Source
from semantics.workbench import Bench, read_suites
from semantics.workbench.expectations import _each_has_its_own

TOY, RICE = "The child broke the toy.", "I eat beans with rice."
TELESCOPE = "I saw the man with the telescope."
NURSE = "A nurse examined every patient."
STORY = "Ann met Tom. She sold him a car."


@pytest.fixture
def judge(engine):
    def failures(text, expected):
        suite = Source("s.toml", f"[[example]]\ntext = {json.dumps(text)}\n{expected}")
        return Bench(engine).run(read_suites(suite, lang="auto"))[0].failures

    return failures


@pytest.mark.parametrize(
    ("text", "expected", "holds"),
    [
        (TOY, 'frames.break = { agent = "child", "theme|patient" = "toy" }', True),
        (TOY, "frames.broke = { instrument = false }", True),
        (TOY, "frames.break = { agent = false }", False),
        (TOY, 'frames.break = { agent = "toy" }', False),
        (TOY, 'frames.break = { agent = "chil" }', False),
        (TOY, "frames.eat = {}", False),
        ("She paid $5.", 'pos."$" = "SYM"', True),
        (TOY, "reading_count = 1", True),
        (TOY, "reading_count = 2", False),
        (TOY, 'readings = [{ break = { agent = "child" } }]', True),
        (TOY, "readings = [{ break = {} }, { break = {} }]", False),
        (TELESCOPE, "readings = [{ see = {} }, { see = { instrument = false } }]", True),
        (RICE, 'dropped.eat = { instrument = "rice" }', True),
        (TOY, 'dropped.break = { agent = "child" }', False),
        (TOY, "status.break = { negated = false, asserted = true }", True),
        (TOY, "status.break = { negated = true }", False),
        ("She washed the dish.", 'senses.dish = ["dish.n.01"]', True),
        ("She washed the dish.", 'senses.dish = ["dish.n.02"]', False),
        ("She drove the car.", 'senses.car = "auto.n.01"', True),
        (TOY, "violation = false", True),
        (TOY, 'violation = "unusual"', False),
        ("He ate glass.", 'violation = "unusual"', True),
        ("He ate glass.", "violation = false", False),
        (TOY, "grammatical = true", True),
        (TOY, "grammatical = false", False),
        (TOY, 'lemmas.broke = "break"\npos.broke = "VERB"', True),
        (TOY, 'lemmas.broke = "broke"', False),
        (TOY, 'pos.broke = ["ADJ", "NOUN"]', False),
        (TOY, "status.break = { modal = false }", True),
        (TOY, 'entities.toy = { kind = "person" }', False),
        (
            "She put the lid of the jar on the shelf.",
            'attachments = { jar = "lid", on = "put" }',
            True,
        ),
        ("She put the lid of the jar on the shelf.", 'attachments.shelf = "jar"', False),
        (NURSE, "scopes = 2", True),
        (NURSE, "scopes = 1", False),
        (NURSE, 'formula = "exists x.Isa(x,nurse)"', False),
        (STORY, 'antecedents = { She = "Ann", him = "Tom", car = false }', True),
        (STORY, 'antecedents.She = "Tom"', False),
        (STORY, 'answers."Who sold a car?" = "Ann"\nframes.sell = { agent = "She" }', True),
        (STORY, 'answers."Who sold a car?" = "Tom"', False),
        (STORY, 'answers."Who sold a car?" = false', False),
    ],
)
def test_each_expectation_can_hold_and_can_fail(judge, text, expected, holds):
    assert len(judge(text, expected)) == (0 if holds else 1)


def test_a_formula_may_have_either_scope_and_other_variables(judge, sentence):
    renaming = "x1", "z9"
    for formula in sentence(NURSE).best.formulas:
        assert not judge(NURSE, f'formula = "{str(formula).replace(*renaming)}"')


def test_a_wrong_role_is_blamed_on_a_rule_only_if_that_decided_it(judge):
    (failure,) = judge(TOY, 'frames.break = { instrument = "child" }')
    assert failure.expected == "break(instrument=child)"
    assert failure.found == "break(agent=child, patient=toy)"
    for rule in failure.rules:
        frame = Engine(Source("r.toml", f'disable = ["{rule}"]')).analyze(TOY)[0].best.frames[0]
        assert "agent" not in frame
    assert failure.causes[0].startswith("“The child” is agent by ")


@pytest.mark.parametrize(
    ("text", "expected", "rule"),
    [
        (RICE, 'frames.eat = { instrument = "rice" }', "instruments-are-things"),
        ("She washed the dish.", 'senses.dish = ["dish.n.02"]', "wash-things"),
        ("He ate glass.", "violation = false", "eat-food"),
    ],
)
def test_a_restriction_is_blamed_for_what_it_removed(judge, text, expected, rule):
    assert rule in judge(text, expected)[0].rules


def test_a_word_that_the_text_lacks_is_pointed_out(judge):
    (failure,) = judge(TOY, 'frames.break = { agent = "Child" }')
    assert "not a word of the text" in failure.causes[-1]


def test_a_sentence_with_no_reading_fails_with_the_cause(judge):
    found = judge("dogs " * 400, 'frames.bark = {}\nsenses.dogs = ["dog.n.01"]\ngrammatical = true')
    assert ["limit" in failure.causes[0] for failure in found] == [True] * 3


@given(st.lists(st.lists(st.integers(0, 3), unique=True), max_size=4))
def test_matching_agrees_with_trying_every_order(options):
    orders = permutations(range(4), len(options))
    possible = any(all(map(list.__contains__, options, order)) for order in orders)
    assert _each_has_its_own(options) == possible
