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
