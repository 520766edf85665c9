import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import SemanticsError, Source
from semantics.workbench import Bench, read_suites
from semantics.workbench.suite_keys import EXPECTATIONS

START = '[[example]]\ntext = "Dogs bark."\n'


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_plain_text_as_people_save_it(save, mark, end):
    name = save("s.txt", mark + end.join(["# Agreement", "Dogs bark.", "", "  * Dogs barks. "]))
    assert [(e.text, e.line, e.expected) for e in read_suites(name)] == [
        ("Dogs bark.", 2, {"grammatical": True}),
        ("Dogs barks.", 4, {"grammatical": False}),
    ]


def test_an_example_names_its_language_or_takes_the_files_or_the_callers():
    two = f'{START}lang = "auto"\n{START}'
    assert [e.lang for e in read_suites(Source("s.toml", two))] == ["auto", "en"]
    assert read_suites(Source("s.toml", START), lang="auto")[0].lang == "auto"
    assert read_suites(Source("s.toml", f'lang = "en"\n{START}'), lang="auto")[0].lang == "en"


def test_a_folder_stands_for_its_toml_files(save):
    save("b.toml", START), save("a.toml", START), save("notes.txt", "Not a suite.")
    assert [example.suite for example in read_suites(".")] == ["a.toml", "b.toml"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('frame.bark = { agent = "Dogs" }', "line 3: unknown key 'frame'; did you mean 'frames'"),
        ('frames.bark = { agnet = "Dogs" }', "line 3: unknown role 'agnet'; did you mean"),
        ('readings = [{ bark = { agnet = "Dogs" } }]', "line 3: unknown role 'agnet'"),
        ("frames.bark = { agent = true }", "head word in quotes"),
        ('frames.bark = "Dogs"', "must be a table"),
        ("readings = 2", "must be a list"),
        ('reading_count = "1"', "whole number"),
        ("status.bark = { negatd = true }", "did you mean 'negated'"),
        ('status.bark = { stance = "reportd" }', "did you mean 'reported'"),
        ('pos.Dogs = "NOUNS"', "line 3: unknown tag 'NOUNS'; did you mean 'NOUN'"),
        ("entities.Dogs = { value = 2020-03-03 }", "a date in quotes"),
        ('formula = "all x.(P(x)"', "line 3: NLTK cannot read this formula"),
        ("senses.Dogs = []", "empty list"),
        ('violation = "metonomy"', "did you mean 'metonymy'"),
        ("violation = true", "unknown violation"),
        ('grammatical = "yes"', "true or false"),
        ('lang = "xx"', "unknown language"),
        ("known_failure = 1", "the reason in quotes"),
        ("note = “curly”", "straight quotes"),
        ('note =\u00a0"pasted"', "no-break space"),
        ("```", "backticks"),
        ('frames.bark = { AGENT = "Dogs" }', "did you mean 'agent'"),
        ("[[example]]\ngrammatical = true", "line 3: 'text' is missing"),
        ('[[example]]\ntext = "One.\\nTwo."', "on one line"),
    ],
)
def test_a_fault_is_named_with_its_line(line, message):
    with pytest.raises(SemanticsError, match=message):
        read_suites(Source("s.toml", START + line))


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "no examples"), ("# only this", "no examples"), ("Dogs bark.".encode("utf-16"), "UTF-8")],
)
def test_a_file_without_examples_is_refused(save, content, message):
    with pytest.raises(SemanticsError, match=message):
        read_suites(save("s.txt", content))


def test_another_name_may_stand_beside_a_role_but_a_misspelling_is_pointed_out(caplog):
    read_suites(Source("s.toml", START + 'frames.bark = { "theme|barker|agnet" = "Dogs" }'))
    assert caplog.messages == ["s.toml, line 3: unknown role 'agnet'; did you mean 'agent'?"]


NAMES = st.sampled_from(["bark", "Dogs", "agent", "negated", "unusual", "dog.n.01", "", "("])
VALUES = st.recursive(
    (NAMES | st.booleans() | st.integers(-1, 2)).map(json.dumps),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
        | st.tuples(NAMES, inner).map(lambda pair: f'{{ "{pair[0]}" = {pair[1]} }}')
    ),
    max_leaves=3,
)


@pytest.fixture(scope="module")
def bench(engine):
    return Bench(engine)


@pytest.mark.parametrize("key", EXPECTATIONS)
@given(value=VALUES)
def test_any_value_is_refused_or_judged(bench, key, value):
    examples = []
    with contextlib.suppress(SemanticsError):
        examples = read_suites(Source("s.toml", f"{START}{key} = {value}"), lang="auto")
    for outcome in bench.run(examples):
        assert all(failure.key == key for failure in outcome.failures)
