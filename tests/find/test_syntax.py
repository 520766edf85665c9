import pickle
import random

import pytest

from semantics import InputError, Pattern, PatternError
from semantics.workbench.notation import full_frame_text

PIECES = [
    *("buy", "sell", "buy.v.01", "get-13.5.1", "agent", "theme", "?x", "?y", "money", "asserted"),
    *'()[]=,|:?*_"“ \n\t\x00é',
    *("?=", "buy(", "agent=", "agent=?x", "[negated]", ".v.", "-1", "खरीद", "$", "\\"),
]
VALID = 'buy|sell(agent=?x:person, theme?=?y:want(pivot="a b"), *=_) [asserted|hedged, negated]'


@pytest.mark.parametrize(
    ("text", "at", "cause"),
    [
        ("", "", "starts with a verb"),
        ("buy", "", "expected ("),
        ("buy(agent=?x", "", "expected a comma or )"),
        ("buy(agent ?x)", "?x", "expected ="),
        ("buy(agent=)", ")", "a word or a variable"),
        ("buy(agent=?)", "?)", "a variable needs a name"),
        ('buy(agent="Acme)', '"Acme', "not closed"),
        ("buy(agnet=?x)", "agnet", "did you mean 'agent'"),
        ("buy(agent=?x:persn)", "persn", "did you mean 'person'"),
        ("buy(agent=?x) [reportd]", "reportd", "did you mean 'reported'"),
        ("buy.v.99()", "buy.v.99", "no sense"),
        ("sell|get-13.5.9()", "get-13.5.9", "VerbNet class"),
        ("bought(agent=?x)", "bought", "'buy'"),
        ("buy() sell()", "sell", "the end"),
    ],
)
def test_a_fault_gets_a_caret(engine, text, at, cause):
    with pytest.raises(PatternError) as caught:
        Pattern(text, engine)
    message, shown, caret = str(caught.value).split("\n")
    assert cause in message
    assert shown[len(caret) - 1 :].startswith(at) if at else len(caret) - 1 == len(shown)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("say(topic=" * 150 + "?x" + ")" * 150, "nest only"),
        ("buy(" + "agent=?x," * 300 + ")", "over the limit"),
        (None, "must be a str"),
    ],
)
def test_limits(engine, text, cause):
    with pytest.raises(InputError, match=cause):
        Pattern(text, engine)


def test_a_pattern_as_people_type_it(engine):
    typed = Pattern("\ufeff Buy ( Agent = “ann” ,\r\n theme ?= ?what, ) [ Asserted ]\n", engine)
    assert [match["what"].name for match in typed.find("Ann bought a car.")] == ["a car"]


def test_what_check_prints_is_a_pattern_that_finds_it(engine):
    text = (
        "Tom said that Ann did not sell the car. The door was opened. Ann gave Tom a pen and a cup."
    )
    for sentence in engine.analyze(text):
        for frame in sentence.best.frames:
            assert Pattern(full_frame_text(sentence, frame), engine).matches(sentence)


def test_any_text_is_a_pattern_or_a_clear_error(engine):
    chance, (sentence,) = random.Random(5), engine.analyze("Ann wants to buy a car and a van.")
    compiled = 0
    for number in range(1500):
        if number % 2:
            text = "".join(chance.choices(PIECES, k=chance.randint(0, 12)))
        else:
            first = chance.randrange(len(VALID))
            text = (
                VALID[:first] + chance.choice(["", *PIECES]) + VALID[first + chance.randint(0, 6) :]
            )
        try:
            Pattern(text, engine).matches(sentence)
            compiled += 1
        except PatternError as error:
            assert 0 <= error.position <= len(text) and error.cause.strip() != "expected"
            assert len(str(error).split("\n")) == 3
        except InputError as error:
            assert "\x00" in text, error
    assert compiled > 30
