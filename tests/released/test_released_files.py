"""Rule, suite and grammar files that version 0.1.0 took still load, and still work."""

from pathlib import Path

import pytest

from semantics import Engine, Source
from semantics.workbench import Bench, read_suites

HERE = Path(__file__).parent
GRAMMAR_RULES = """
    a_bar adjective adverb adverbial advp advp_conjunct ap ap_conjunct clausal_subject clause
    clause_conjunct complement conjunction determiner existence existential fragment
    function_word gapped headless imperative interjection inverted modifier_conjunct n_bar
    name_part nominal noun noun_modifier np np_conjunct open_complement participle possessor pp
    pp_conjunct predeterminer predicate predicate_conjunct predicative preposition
    preposition_conjunct pronominal quantity quantity_conjunct question range_end relative
    remnant report sentence start subordinate subordinator utterance v_bar verb verb_conjunct vp
    vp_conjunct wh_clause with_recipient
"""


@pytest.mark.parametrize("code", ["en", "hi", "mr", "bn"])
def test_every_built_in_rule_can_still_be_disabled(code):
    rules = Engine(HERE / f"disable-{code}.toml").language_of(code).rules
    assert rules.names.isdisjoint(["animate-subject"])


def test_a_rule_file_with_every_key():
    engine = Engine(HERE / "every-key.toml")
    (frame,) = engine.analyze("They guzzle beer via a nutrunner.")[0].best.frames
    assert frame["instrument"].rule == "via-marks-instrument"
    assert frame["instrument"].sense == "hand_tool.n.01"
    assert "guzzle-fuel" in [violation.restriction for violation in frame.violations]


def test_a_suite_with_every_key():
    outcomes = Bench().run(read_suites(HERE / "suite.txt"))
    assert [outcome.status for outcome in outcomes] == ["passed", "known"]


def test_a_grammar_file_and_the_rules_that_it_could_extend():
    grammar = Source("verb-last.lark", "%extend clause: nsubj{np} obj{np} verb")
    engine = Engine(grammars=[grammar])
    assert engine.analyze("The child the toy broke.")[0].grammatical
    text = "\n".join(source.text for source in engine.language.grammar_files)
    defined = {line.partition(":")[0].lstrip("?!").partition(".")[0] for line in text.splitlines()}
    assert defined >= set(GRAMMAR_RULES.split())


def test_tables_of_an_earlier_release_are_refused_by_name(cli, tmp_path):
    (tmp_path / "wordnet").mkdir()
    (tmp_path / "wordnet" / "synsets.txt").write_text("entity.n.01\n")
    assert "from an earlier release" in cli("analyze", "Ann left.", "--tables", str(tmp_path)).err
