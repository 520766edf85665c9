import json
import tomllib

import pytest

from semantics import Engine, Source
from semantics.workbench import Bench, read_suites, suggest
from semantics.workbench.suggestions.draft_rules import DraftRule


def suite(*examples):
    tables = (f"[[example]]\ntext = {json.dumps(text)}\n{keys}\n" for text, keys in examples)
    return "\n".join(tables)


def examples_of(*examples):
    return read_suites(Source("s.toml", suite(*examples)), lang="auto")


def statuses(rules, examples):
    return [outcome.status for outcome in Bench(Engine(Source("r.toml", rules))).run(examples)]


VIA = ("She checked it via the gauge.", 'frames.check = { purpose = "gauge" }')


@pytest.mark.parametrize(
    ("text", "expected", "table"),
    [
        (*VIA, "[[rule]]"),
        ("The blicket cut the rope.", 'senses.blicket = ["knife.n.01"]', "[words.blicket]"),
        ("She fed the mole.", 'senses.mole = ["mole.n.03"]', "["),
        ("The wugen ran.", 'lemmas.wugen = "wug"', "[words.wugen]"),
        ("The old man the boats.", 'frames.man = { agent = "old" }', "[words.man]"),
        ("I eat beans with rice.", 'frames.eat = { instrument = "rice" }', "[[restriction]]"),
        ("The toaster drank the sand.", "violation = false", "[[restriction]]"),
        ("Ann wrote that Tom won.", 'status.win = { stance = "asserted" }', "stance.factive]"),
        ("Ann told Tom to sing.", 'frames.sing = { agent = "Ann" }', "subject_control]"),
    ],
)
def test_each_kind_of_failure_gets_rules_that_mend_it(engine, text, expected, table):
    examples = examples_of((text, expected))
    (suggestion,) = suggest(examples, engine)
    assert table in suggestion.toml
    assert (suggestion.fixes, suggestion.breaks) == (tuple(examples), ())
    assert statuses(suggestion.toml, examples) == ["passed"]


def test_a_rule_is_as_general_as_the_passing_examples_allow(engine):
    def kind(*others):
        (suggestion,) = suggest(examples_of(VIA, *others), engine)
        return tomllib.loads(suggestion.toml)["rule"][0]["when"]["is_a"]

    assert kind() == "artifact.n.01"
    limit = ("She checked it via the rope.", "frames.check = { purpose = false }")
    assert kind(limit) == "instrumentality.n.03"


def test_one_rule_may_mend_several_and_all_paste_together(engine):
    examples = examples_of(
        VIA,
        ("She checked it via the meter.", 'frames.check = { purpose = "meter" }'),
        ("Ann wrote that Tom won.", "status.win = { asserted = true }"),
        ("Ann shouted that Tom won.", "status.win = { asserted = true }"),
    )
    suggestions = suggest(examples, engine)
    assert [len(suggestion.fixes) for suggestion in suggestions] == [2, 2]
    assert set(statuses("\n".join(s.toml for s in suggestions), examples)) == {"passed"}


def test_one_restriction_is_widened_for_several_examples_and_may_be_the_users():
    drinks = [(f"She drank the {thing}.", "violation = false") for thing in ("sand", "idea")]
    examples = examples_of(*drinks)
    mine = '[[restriction]]\nname = "mine"\nverb = "drink"\nrole = "object"\nmust_be = "drink"'
    for rules, replaced in (("", ()), (mine, ("mine",))):
        (suggestion,) = suggest(examples, Engine(Source("mine.toml", rules)))
        assert (len(suggestion.fixes), suggestion.replaces) == (2, replaced)


def test_nothing_is_suggested_that_breaks_an_example(engine):
    contrary = (VIA[0], "frames.check = { purpose = false }")
    assert suggest(examples_of(VIA, contrary), engine) == []


def test_the_work_can_be_bounded(engine):
    assert suggest(examples_of(VIA), engine, most_trials=0) == []


def test_the_command_prints_a_rule_file_with_its_changes_in_a_corpus(cli, save):
    name = save("s.toml", suite(VIA, ("Dogs bark.", "reading_count = 9")))
    corpus = save("c.txt", "Dogs bark. He checked the oil via the rod.")
    outcome = cli("check", name, "--suggest", "--corpus", corpus)
    assert "#   fixes   s.toml, line 1" in outcome.out
    assert "#   changes 1 sentence of the corpus" in outcome.out
    assert outcome.out.endswith("# 1 suggestion, for 1 of 2 failing examples.\n")
    assert "1 passed, 1 failed" in cli("check", name, "--rules", save("r.toml", outcome.out)).out
    record = json.loads(cli("check", name, "--suggest", "--format", "json").out)
    assert record["suggestions"][0]["toml"] in outcome.out


def test_a_rule_that_reaches_past_its_words_still_breaks_nothing(engine, monkeypatch):
    examples = examples_of(VIA, ("She checked it via the rope.", "frames.check.purpose = false"))
    monkeypatch.setattr(DraftRule, "bears_on", lambda draft, spellings: "gauge" in spellings)
    (suggestion,) = suggest(examples, engine)
    assert statuses(suggestion.toml, examples) == ["passed", "passed"]
