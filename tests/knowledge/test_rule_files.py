import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import Engine, RuleError, SemanticsError, Source
from semantics.knowledge.rule_files import RuleReader
from semantics.runtime.tables import LEXICON

RULES = """
[types]
fuel = ["fuel.n.01"]

[words]
snarfle = { is_a = "hand_tool.n.01" }

[[restriction]]
verb = "guzzle"
role = "patient"
must_be = ["fuel"]

[[rule]]
name = "via-marks-instrument"
when = { relation = "obl", marker = "via", is_a = "artifact.n.01" }
role = "instrument"

[[sense_rule]]
word = "bass"
near = ["play"]
sense = "bass.n.07"
"""


def with_rules(text):
    return Engine(rules=[Source("mine.toml", text)])


@pytest.fixture(scope="module")
def frame():
    engine = with_rules(RULES)
    return lambda text: engine.analyze(text)[0].best.frames[0]


def test_a_role_rule_wins(frame):
    assert frame("She sent the news via telephone.")["instrument"].rule == "via-marks-instrument"


def test_a_new_word_has_its_class(frame):
    assert frame("The snarfle broke the window.")["instrument"].sense == "hand_tool.n.01"


def test_a_restriction_overrides_the_built_in_one(frame):
    assert not frame("They guzzle gasoline.").violations
    assert frame("They guzzle beer.").violations[0].expected == "fuel"


def test_a_sense_rule_decides(frame):
    assert frame("She played the bass.").arguments[1].sense == "bass.n.07"


@pytest.mark.parametrize(
    ("verdict", "head"),
    [('prefer = "noun"', "man"), ('forbid = "verb"', "man"), ('forbid = "noun"', "saw")],
)
def test_an_attachment_rule_decides_by_the_types_of_all_three(verdict, head):
    types = 'verb_is = "perceive.v.01"\nnoun_is = "human"\nobject_is = "artifact.n.01"'
    engine = with_rules(f'[[attachment]]\nmarker = "with"\n{types}\n{verdict}')
    for thing in ("telescope", "hat"):
        sentence = engine.analyze(f"I saw the man with the {thing}.")[0]
        assert {sentence.tokens[r.words[6].head].text for r in sentence.readings} == {head}


def test_a_built_in_rule_can_be_switched_off(sentence):
    text = "The hammer broke the window."
    assert "instrument" in sentence(text).best.frames[0]
    rules = [
        a.rule for a in with_rules('disable = ["tool-subject"]').analyze(text)[0].best.frames[0]
    ]
    assert "tool-subject" not in rules


def test_files_as_windows_saves_them(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(RULES.replace("\n", "\r\n").encode("utf-8-sig"))
    assert Engine(rules=[path]).settings.rules[0].text == RULES
    path.write_text('[words]\n"rose\u0301e" = { is_a = "wine.n.01" }', encoding="utf-8")
    assert ("rosée", "n") in Engine(rules=[path]).language.rules.words
    path.write_bytes(RULES.encode("utf-16"))
    with pytest.raises(SemanticsError, match="save it as UTF-8"):
        Engine(rules=[path])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("must_be", "mustbe", "line 11: unknown key 'mustbe'; did you mean 'must_be'"),
        ('"instrument"\n', '"instrumnet"\n', "line 16: .*did you mean 'instrument'"),
        ("hand_tool.n.01", "hand_tol.n.01", "line 6: .*did you mean 'hand_tool.n.01'"),
        ('["fuel"]', '["fual"]', "line 11: .*did you mean 'fuel'"),
        ('["fuel"]', '["fuel"]\nmust_not_be = ["matter.n.03"]', "line 12: nothing can be fuel"),
        ("bass.n.07", "dog.n.01", "line 21: dog.n.01 is not a sense of 'bass'"),
        ('"guzzle"', "“guzzle”", "line 9: not valid TOML.*straight quotes"),
        ("[[rule]]", "[rule]", "double brackets"),
        ("[types]", 'disable = ["tool-subjet"]\n[types]', "line 2: .*did you mean 'tool-subject'"),
    ],
)
def test_faults_are_reported_with_their_line(old, new, message):
    with pytest.raises(RuleError, match=f"mine.toml, .*{message}"):
        with_rules(RULES.replace(old, new))


VALUES = ["1", "true", '""', '"x"', "[]", "[1]", '[["a"]]', "{}", "{ a = 1 }", "nan", "1979-05-27"]


@given(st.integers(0, RULES.count("\n")), st.sampled_from(VALUES) | st.text(max_size=8))
def test_any_value_loads_or_is_refused_clearly(engine, line, value):
    lines = RULES.split("\n")
    key, sign, _ = lines[line].partition("=")
    lines[line] = key + sign + value
    english = engine.language
    reader = RuleReader(english.wordnet, english.verbs, english.morphology, english.cue_terms)
    built_in, rules = [Source.read(LEXICON / "types.toml")], None
    with contextlib.suppress(RuleError):
        rules = reader.read(built_in, [Source("mine.toml", "\n".join(lines))])
    assert rules is None or "animate" in rules.types
