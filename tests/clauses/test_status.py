import pytest


@pytest.mark.parametrize(
    ("text", "negated", "asserted"),
    [
        ("Ann sold the car.", False, True),
        ("Ann never sold the car.", True, True),
        ("No dealer sold the car.", True, True),
        ("Ann failed to sell the car.", True, True),
        ("Tom stopped Ann from selling the car.", True, True),
        ("Ann managed to sell the car.", False, True),
        ("Ann wants to sell the car.", False, False),
        ("Tom said that Ann sold the car.", False, False),
        ("Tom knows that Ann sold the car.", False, True),
        ("If Ann sells the car, we will walk.", False, False),
        ("Did Ann sell the car?", False, False),
        ("Sell the car.", False, False),
        ("Ann might sell the car.", False, False),
        ("According to Tom, Ann sold the car.", False, False),
        ("Ann sold the car, Tom claims.", False, False),
        ("Ann is going to sell the car.", False, False),
        ("It is unlikely that Ann sold the car.", False, False),
        ("It is clear that Ann sold the car.", False, True),
        ("Tom denied the rumour that Ann sold the car.", False, False),
        ("Ann sold the car or lost it.", False, False),
        ("Ann sold the cars according to size.", False, True),
    ],
)
def test_negated_and_asserted(sentence, text, negated, asserted):
    frame = next(frame for frame in sentence(text).best.frames if frame.lemma == "sell")
    assert (frame.negated, frame.asserted) == (negated, asserted)


@pytest.mark.parametrize(
    ("verbs", "tense", "aspect", "modal"),
    [
        ("sold", "past", "simple", None),
        ("has been selling", "present", "perfect progressive", None),
        ("will sell", "future", "simple", "will"),
    ],
)
def test_tense_and_aspect(sentence, verbs, tense, aspect, modal):
    frame = sentence(f"Ann {verbs} cars.").best.frames[0]
    assert (frame.tense, frame.aspect, frame.modal) == (tense, aspect, modal)


def test_names_and_dates_have_types(sentence):
    words = sentence("Mary Smith joined Acme Corporation in Paris in 1999.").best.words
    types = {word.lemma: word.entity for word in words}
    found = [types[name] for name in ("Mary", "Corporation", "Paris", "1999")]
    assert found == ["person", "organisation", "place", "time"]
