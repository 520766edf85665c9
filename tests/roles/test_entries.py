import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semantics import Engine
from semantics.roles.assignment import _best_labels
from semantics.roles.votes import CORE, NO_ROLE, OPTION, PAIR


def test_a_frames_fields_come_from_one_entry(engine):
    text = "The film bored us. The mayor raised the tax. They bored a hole. Rome's fall shocked us."
    verbs, wordnet = engine.language.verbs, engine.language.wordnet
    frames = [frame for sentence in engine.analyze(text) for frame in sentence.best.frames]
    for frame in frames:
        entries = verbs.entries(frame.lemma, "v" if frame.kind == "verb" else "n")
        assert any(
            (entry.roleset, entry.verb_class.name or None) == (frame.roleset, frame.verb_class)
            and wordnet.synset(frame.sense) in entry.senses
            for entry in entries
        ), frame
    assert frames[0]["experiencer"].text == "us"
    assert frames[0].roleset != frames[2].roleset


def test_a_sense_rule_moves_the_whole_entry(tmp_path, engine):
    (rules := tmp_path / "rules.toml").write_text(
        '[[sense_rule]]\nword = "bore"\nnear = ["film"]\nsense = "bore.v.02"\n'
    )
    usual, moved = (
        e.analyze("The film bored us.")[0].best.frames[0] for e in (engine, Engine(rules))
    )
    assert moved.sense == "bore.v.02"
    assert (moved.roleset, moved.verb_class) != (usual.roleset, usual.verb_class)
    assert "experiencer" not in moved


def test_a_users_entry_keeps_its_names(tmp_path):
    (rules := tmp_path / "rules.toml").write_text(
        '[[entry]]\nverb = "frighten"\nroles = { ARG0 = "causer", ARG1 = "recipient" }\n'
    )
    frame = Engine(rules).analyze("The dog frightened the baby.")[0].best.frames[0]
    assert [argument.role for argument in frame] == ["causer", "recipient"]


def test_every_sense_of_a_common_verb_has_an_entry_with_distinct_roles(engine):
    verbs, wordnet = engine.language.verbs, engine.language.wordnet
    for lemma in ("be", "get", "make", "raise", "serve", "turn_off", "whisper"):
        entries = verbs.entries(lemma, "v")
        assert {s for entry in entries for s in entry.senses} == set(wordnet.synsets(lemma, "v"))
        assert all(len(set(entry.roles.values())) == len(entry.roles) for entry in entries)


@pytest.mark.parametrize(
    ("text", "role"),
    [("It took Ann an hour to paint it.", "agent"), ("It took an hour to paint it.", "time")],
)
def test_the_time_that_a_deed_takes_is_its_own(sentence, text, role):
    assert role in sentence(text).best.frames[-1]


def test_a_verb_is_light_only_with_an_event_noun(sentence):
    assert sentence("Ann gave Tom a call.").best.frames[0].roleset == "give.LV"
    assert sentence("Who was the book given by?").best.frames[0]["agent"].text.startswith("Who")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(-5, 5), min_size=5, max_size=5), min_size=1, max_size=4))
def test_the_labels_are_the_best_that_give_no_core_label_twice(scores):
    labels = [NO_ROLE, 0, 1, 2, CORE]
    options, pairs = np.zeros(5 * len(scores), OPTION), np.zeros(len(scores), PAIR)
    options["label"], options["rules"] = labels * len(scores), np.ravel(scores)
    pairs["first_option"] = 5 * np.arange(len(scores))
    pairs["end_option"] = pairs["first_option"] + 5
    phrases, picked = np.full(len(scores), -1, [("follows", int)]), np.zeros(len(scores), int)
    best = max(
        sum(row[column] for row, column in zip(scores, columns, strict=True))
        for columns in itertools.product(range(5), repeat=len(scores))
        if all(columns.count(core) < 2 for core in (1, 2, 3))
    )
    assert _best_labels(pairs, phrases, options, picked) == best == options["rules"][picked].sum()
    core = [label for label in options["label"][picked] if label < CORE]
    assert len(core) == len(set(core))
