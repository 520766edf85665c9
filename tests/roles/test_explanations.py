import json
import pickle

import pytest

from semantics import Engine
from semantics.formats.records import json_line

TEXT = """The hammer broke the window.
She cut the rope with her brother.
The wind opened the gate on Monday.
Ann did not send Tom the bill because it was late.
The children were read a story by the fire."""


def arguments(engine):
    return {
        (number, frame.predicate, argument.head): argument
        for number, sentence in enumerate(engine.analyze(TEXT, "lines"))
        for frame in sentence.best.frames
        for argument in frame
    }


def engine_with(tmp_path, text, **options):
    (path := tmp_path / "rules.toml").write_text(text)
    return Engine(path, **options)


@pytest.mark.parametrize("without", [[], ["learned"]])
def test_decided_by_is_rule_exactly_when_disabling_it_changes_the_argument(tmp_path, without):
    before = arguments(Engine(without=without))
    assert {"rule"} < {argument.decided_by for argument in before.values()}
    for rule in {argument.rule for argument in before.values()}:
        after = arguments(engine_with(tmp_path, f'disable = ["{rule}"]', without=without))
        for key, argument in before.items():
            if argument.rule == rule:
                answer = key in after and (after[key].role, after[key].label)
                is_changed = answer != (argument.role, argument.label)
                assert is_changed == (argument.decided_by == "rule"), argument


def test_the_parts_are_the_weights_in_the_rule_files(engine):
    weights = {rule.name: rule.weight for rule in engine.language.rules.role_rules}
    for argument in arguments(engine).values():
        winner, runner_up = argument.explain().winner, argument.explain().runner_up
        assert (winner.role, winner.label) == (argument.role, argument.label)
        assert argument.rule in winner.rules
        assert winner.parts["rules"] == pytest.approx(sum(map(weights.get, winner.rules)))
        assert winner.score >= runner_up.score or runner_up.held_by is not None


def test_without_learned_the_network_adds_nothing():
    for argument in arguments(Engine(without=["learned"])).values():
        assert argument.explain().winner.parts["network"] == 0


@pytest.mark.parametrize(
    ("lang", "text", "marker"),
    [("en", "She sang in the bath.", "in"), ("hi", "राम घर में सोया।", "men")],
)
def test_weights_add_up_in_every_language(tmp_path, lang, text, marker):
    rule = '[[rule]]\nname = "{}"\nrole = "{}"\nweight = {}\nwhen = {{ marker = "{}" }}\n'
    votes = [("one", "time", 30), ("two", "time", 31), ("three", "manner", 50)]
    engine = engine_with(tmp_path, "".join(rule.format(*v, marker) for v in votes), lang=lang)
    argument = engine.analyze(text)[0].best.frames[0]["time"]
    assert (argument.rule, argument.explain().runner_up.role) == ("two", "manner")


def test_a_restriction_is_named_when_it_decides(tmp_path):
    rule = '[[rule]]\nname = "{}"\nrole = "{}"\nweight = {}\nwhen = {{ marker = "despite" }}\n'
    votes = [("means", "instrument", 70), ("cause", "cause", 31), ("cause-too", "cause", 30)]
    restriction = """[[restriction]]
        name = "tools-only"
        verb = "sing"
        role = "instrument"
        must_be = "tool"
        weight = 50"""
    engine = engine_with(tmp_path, "".join(rule.format(*vote) for vote in votes) + restriction)
    why = engine.analyze("She sang despite the noise.")[0].best.frames[0]["cause"].explain()
    assert (why.decided_by, why.runner_up.restriction) == ("restriction", "tools-only")
    assert why.runner_up.parts["restrictions"] == -50


def test_a_result_from_another_process_explains_itself(engine):
    sentence = engine.analyze("The hammer broke the window.")[0]
    copy = pickle.loads(pickle.dumps(sentence))
    assert [a.explain() for a in copy.best.frames[0]] == [
        a.explain() for a in sentence.best.frames[0]
    ]


def test_explain_prints_the_winner_and_the_runner_up(engine):
    sentence = engine.analyze("The wind opened the gate.")[0]
    record = json.loads(json_line(sentence, engine.language))
    first = record["readings"][0]["frames"][0]["arguments"][0]
    assert (first["decided_by"], first["winner"]["role"]) == ("rule", "causer")
    assert first["runner_up"]["score"] < first["winner"]["score"]
    assert "decided by: rule" in engine.explain(sentence)
