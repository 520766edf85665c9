import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import Engine, Source
from semantics.workbench import changes

HAMMER = "The child broke the window with a hammer."
RULES = """
words.blicket = { is_a = "hand_tool.n.01" }
sense_rule = [{ name = "dish-is-food", word = "dish", sense = "dish.n.02" }]
restriction = [{ name = "eyes", verb = "see", role = "instrument", must_be = "body_part" }]
"""


@pytest.fixture(scope="module")
def other():
    return Engine(Source("other.toml", RULES))


@pytest.fixture
def changed(sentence, other):
    return lambda text: changes(sentence(text), other.analyze(text, "lines")[0])


def test_a_changed_sense_names_its_rule(changed):
    (change,) = (change for change in changed("She washed the dish.") if "dish:" in change.after)
    assert (change.kind, change.way) == ("sense", "changed")
    assert (change.before, change.after) == ("dish: dish.n.01", "dish: dish.n.02")
    assert "dish-is-food" in change.rules


def test_a_lifted_violation_names_the_users_restriction(sentence):
    rule = 'restriction = [{ name = "any", verb = "eat", role = "object", must_be = "concrete" }]'
    after = Engine(Source("r.toml", rule)).analyze("He ate glass.")[0]
    change = changes(sentence("He ate glass."), after)[0]
    assert "unusual" in change.before and change.rules == ("any",)


def test_a_new_word_gains_a_sense(changed):
    assert ("sense", "gained") in [(c.kind, c.way) for c in changed("She bought a blicket.")]


def test_a_restriction_loses_a_reading_and_says_why(changed):
    found = {(c.kind, c.way): c for c in changed("I saw the man with the telescope.")}
    lost = found.get(("reading", "lost")) or found["reading", "changed"]
    assert "instrument=telescope" in lost.before
    assert "(eyes)" in found["dropped", "gained"].after


WORDS = "the a child saw washed dish blicket with telescope and not , ."


@given(words=st.lists(st.sampled_from(WORDS.split()), max_size=9))
def test_changes_are_symmetric_and_none_from_itself(sentence, other, words):
    text = " ".join(words) + "\n"
    old, new = sentence(text), other.analyze(text, "lines")[0]
    assert changes(old, old) == []
    there = {(c.kind, c.before, c.after) for c in changes(old, new) if c.kind != "reading"}
    assert there == {(c.kind, c.after, c.before) for c in changes(new, old) if c.kind != "reading"}


def test_a_corpus_lists_what_changed_and_counts_it(cli, save, odd_rules):
    outcome = cli("diff", save("c.txt", f"Dogs bark. {HAMMER}"), "--rules", odd_rules)
    assert outcome.status == 0
    lines = [" ".join(line.split()) for line in outcome.out.splitlines()]
    assert lines[:3] == [
        f"c.txt, sentence 2: {HAMMER}",
        "frame - break(agent=child, patient=window, instrument=hammer)",
        "+ break(agent=child, patient=window, beneficiary=hammer) by with-benefits",
    ]
    assert {"2 sentences, 1 changed", "frame 0 0 1"} <= set(lines)


@pytest.mark.parametrize(("option", "way"), [("--rules", "lost"), ("--old-rules", "gained")])
def test_a_suite_also_says_which_examples_turned(cli, save, odd_rules, option, way):
    suite = save("s.toml", f'[[example]]\ntext = "{HAMMER}"\nframes.break.instrument = "hammer"')
    outcome = cli("diff", suite, option, odd_rules, "--format", "json", "--exit-code")
    difference, summary = map(json.loads, outcome.out.splitlines())
    assert outcome.status == 1
    assert difference["origin"] == "s.toml, line 1"
    assert summary["counts"]["example"][way] == 1


def test_lines_may_be_starred_and_come_from_standard_input(cli, odd_rules):
    outcome = cli("diff", "-", "--lines", "--rules", odd_rules, stdin="# c\n*Dogs barks.\n")
    assert outcome.out == "1 sentence, 0 changed\n"


def test_comparing_rules_with_themselves_is_refused(cli, save):
    outcome = cli("diff", save("c.txt", HAMMER))
    assert outcome.status == 2 and "--rules" in outcome.err
