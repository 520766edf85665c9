import pytest

from semantics import Engine, InputError


def test_a_violating_reading_is_dropped_with_its_path(sentence):
    found = sentence("I want to eat someplace near campus.")
    assert "patient" not in found.best.frames[1]
    assert (found.dropped[0].path[0], found.dropped[0].path[-1]) == ("location.n.01", "entity.n.01")
    assert "must be food" in found.dropped[0].reason


def test_without_restrictions_nothing_is_dropped_or_marked():
    engine = Engine(without=["restrictions"])
    document = engine.analyze("I want to eat someplace near campus. He ate the rocks.")
    assert not document[0].dropped
    assert not document[1].best.frames[0].violations


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("The boy ate the bread.", []),
        ("The boy ate the gravel.", ["unusual"]),
        ("The boy never ate the gravel.", ["scoped"]),
        ("The boy drank the whole bottle.", ["metonymy"]),
        ("The boy drank a bottle of milk.", []),
        ("The boy swallowed his pride.", ["figurative"]),
    ],
)
def test_kinds_of_violation(sentence, text, kinds):
    assert [violation.kind for violation in sentence(text).best.frames[0].violations] == kinds


@pytest.mark.parametrize(
    ("verb", "slot", "likely", "unlikely"),
    [
        ("eat", "object", "pizza", "justice"),
        ("bark", "subject", "dog", "table"),
        ("cut", "instrument", "knife", "happiness"),
        ("diagonalize", "object", "matrix", "banana"),
    ],
)
def test_plausibility(engine, verb, slot, likely, unlikely):
    assert engine.plausibility(verb, slot, likely) > engine.plausibility(verb, slot, unlikely)


def test_an_unknown_slot_is_named(engine):
    with pytest.raises(InputError, match="did you mean 'object'"):
        engine.plausibility("eat", "objet", "pizza")


@pytest.mark.parametrize("side", ["rice", "croutons", "cheese"])
def test_a_clean_rival_beats_a_likelier_violation(sentence, side):
    found = sentence(f"He ate the soup with {side}.")
    assert [argument.role for argument in found.best.frames[0]] == ["agent", "patient"]
    assert found.dropped[0].frames[0]["instrument"].text == f"with {side}"


@pytest.mark.parametrize(
    "text",
    [
        "I want to eat someplace near campus.",
        "She ate the soup with noodles.",
        "I eat beans with rice.",
    ],
)
def test_a_dropped_reading_comes_back_without_restrictions(sentence, text):
    def roles(frames):
        return [[(argument.role, argument.head) for argument in frame] for frame in frames]

    (dropped,) = sentence(text).dropped
    free = Engine(without=["restrictions"]).analyze(text)[0]
    assert roles(dropped.frames) in [roles(reading.frames) for reading in free.readings]


def test_a_restriction_forces_no_absurd_sense(sentence):
    assert sentence("She ate the soup with noodles.").best.words[5].sense == "noodle.n.01"


@pytest.mark.parametrize(
    "text",
    [
        "The doctor treated her anxiety.",
        "Regulators blocked the acquisition.",
        "The committee rewired the building.",
        "The bass swam under the pier.",
        "She painted the fence with enthusiasm.",
        "The council built a school.",
        "She read War and Peace.",
    ],
)
def test_plain_sentences_raise_no_alarm(sentence, text):
    assert not [v for frame in sentence(text).best.frames for v in frame.violations]


@pytest.mark.parametrize(
    ("text", "noun"),
    [
        ("She grasped the idea.", 3),
        ("Fear gripped the town.", 0),
        ("He ate glass.", 2),
        ("The lamp married her.", 1),
        ("They drank him.", 2),
    ],
)
def test_a_violation_names_the_sense_of_the_reading(sentence, text, noun):
    reading = sentence(text).best
    (violation,) = reading.frames[0].violations
    word = reading.words[noun]
    assert violation.found == violation.path[0] == word.sense == word.senses[0].sense


def test_a_message_names_only_the_condition_that_failed(sentence):
    (dropped,) = sentence("He ate the soup with rice.").dropped
    assert "must not be food" in dropped.reason
    assert "means" not in dropped.reason


def test_a_rule_file_can_say_that_a_figure_has_faded(tmp_path):
    (rules := tmp_path / "faded.toml").write_text('[lexicon.figures.verbs]\nfaded = ["grasp"]\n')
    assert not Engine(rules).analyze("She grasped the idea.")[0].best.frames[0].violations
