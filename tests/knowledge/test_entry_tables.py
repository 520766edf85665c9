"""Verb entries in rule files."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import Engine, RuleError, Source

ENTRIES = """
[words]
reorg = { is_a = "reorganize.v.01" }

[[entry]]
verb = "bore"
sense = "bore.v.01"
roles = { ARG0 = "source", ARG1 = "patient" }

[[entry]]
name = "yeet-things"
verb = "yeet"
sense = "throw.v.01"
roleset = "yeet.01"
verb_class = "throw-17.1"
roles = { ARG0 = "agent", ARG1 = "theme", ARG2 = "destination" }
must_be = { theme = "concrete" }
must_not_be = { destination = ["time"] }

[[entry]]
verb = "spin up"
roles = { ARG0 = "agent", ARG1 = "product" }

[[sense_rule]]
word = "bore"
near = "film"
sense = "bore.v.02"
"""


def with_rules(*texts):
    return Engine([Source("mine.toml", text) for text in texts])


@pytest.fixture(scope="module")
def frame():
    engine = with_rules(ENTRIES)
    return lambda text: engine.analyze(text)[0].best.frames[0]


def roles(frame):
    return [argument.role for argument in frame]


def test_an_entry_renames_one_senses_roles_and_keeps_the_rest(frame, sentence):
    text = "The lecture bored us."
    usual, mine = sentence(text).best.frames[0], frame(text)
    assert roles(mine) == ["source", "patient"]
    assert (mine.roleset, mine.verb_class) == (usual.roleset, usual.verb_class)


def test_a_sense_rule_moves_the_whole_entry(frame):
    lecture, film = frame("The lecture bored us."), frame("The film bored us.")
    assert film.sense == "bore.v.02"
    assert film.roleset != lecture.roleset and film.verb_class != lecture.verb_class
    assert "source" not in film


def test_a_new_verb_has_every_field_of_its_entry(frame):
    thrown = frame("He yeeted the phone into the lake.")
    assert (thrown.sense, thrown.roleset) == ("throw.v.01", "yeet.01")
    assert (thrown.verb_class, roles(thrown)) == ("throw-17.1", ["agent", "theme", "destination"])
    assert [v.restriction for v in frame("He yeeted the idea.").violations] == ["yeet-things"]


def test_a_verb_may_have_a_particle(frame):
    assert roles(frame("They spun the server up.")) == ["agent", "product"]


def test_a_new_event_noun_has_its_verbs_roles(frame):
    reorg = frame("The bank's reorg of its branches failed.")
    assert (reorg.kind, reorg.sense) == ("noun", "reorganize.v.01")
    assert [argument.label for argument in reorg] == ["ARG0", "ARG1"]


@pytest.mark.parametrize(
    "later",
    [
        'disable = ["yeet-things"]',
        '[[entry]]\nverb = "yeet"\nsense = "throw.v.01"\nroles.ARG1 = "topic"',
    ],
)
def test_a_later_file_disables_or_replaces_an_entry(later):
    thrown = with_rules(ENTRIES, later).analyze("He yeeted the idea.")[0].best.frames[0]
    assert thrown.roleset != "yeet.01"
    assert "yeet-things" not in [violation.restriction for violation in thrown.violations]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"source"', '"sorce"', "line 8: unknown role 'sorce'; did you mean 'source'"),
        ('ARG0 = "source"', 'AGR0 = "source"', "line 8: unknown key 'AGR0'; did you mean 'ARG0'"),
        ('"source"', '"patient"', "line 8: two labels have the role patient"),
        ("bore.v.01", "eat.v.01", "line 7: eat.v.01 is not a sense of 'bore'"),
        ("bore.v.01", "bore.n.01", "line 7: .*wrong part of speech"),
        ("throw-17.1", "throw-17", "line 15: .*did you mean 'throw-17.1'"),
        ('{ theme = "c', '{ them = "c', "line 17: unknown key 'them'; did you mean 'theme'"),
        ('"concrete"', '"concret"', "line 17: .*did you mean 'concrete'"),
        ('verb = "spin up"', 'word = "spin up"', "line 21: unknown key 'word'"),
        ('roles = { ARG0 = "agent", ARG1 = "product" }', "", "line 20: this entry needs roles"),
        ('verb = "spin up"', 'verb = "bore"\nsense = "bore.v.01"', "line 22: .*already has this"),
    ],
)
def test_faults_are_reported_with_their_line(old, new, message):
    with pytest.raises(RuleError, match=f"mine.toml, {message}"):
        with_rules(ENTRIES.replace(old, new))


WORDS = [
    "bore",
    "Bores",
    "yeet",
    "spin up",
    "one's",
    "_",
    " ",
    "?",
    "é",
    "बात",
    "a b c d e f g h i j k l m",
]
NAMES = ["bore.v.01", "bore.v.02", "dog.n.01", "red.a.01", "bore.01", "amuse-31.1", "agent", "time"]
STRINGS = st.sampled_from([*WORDS, *NAMES, "animate", ""]).map(lambda text: f'"{text}"')
KEYS = st.sampled_from(["ARG0", "ARG1", "ARG5", "ARGM-PRR", "agent", "time"])
VALUES = st.recursive(
    STRINGS | st.sampled_from(["1", "true", "nan", "1979-05-27"]),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(KEYS, inner, max_size=3).map(
            lambda table: f"{{ {', '.join(f'{key} = {value}' for key, value in table.items())} }}"
        )
    ),
    max_leaves=4,
)
FIELDS = ["verb", "noun", "adjective", "name", "sense", "roleset", "verb_class", "roles", "must_be"]
SOUND = {"verb": '"bore"', "roles": '{ ARG0 = "agent", ARG1 = "time" }'}


@given(st.dictionaries(st.sampled_from(FIELDS), STRINGS | VALUES, min_size=1, max_size=2))
def test_any_entry_is_refused_with_its_line_or_can_be_used(changes):
    fields = SOUND | changes
    if "noun" in changes or "adjective" in changes:
        del fields["verb"]
    lines = [f"{key} = {value}" for key, value in fields.items()]
    with contextlib.suppress(RuleError):
        document = with_rules("\n".join(["[[entry]]", *lines])).analyze(
            "The bore of the dog bores us. They spun up a red yeet."
        )
        assert "error" not in [problem.kind for s in document for problem in s.problems]
