import pytest

from semantics import Engine, RuleError


@pytest.mark.parametrize(
    ("text", "negated", "asserted"),
    [
        ("Ann sold the car.", False, True),
        ("Ann never sold the car.", True, True),
        ("No dealer sold the car.", True, True),
        ("Not every dealer sold the car.", True, True),
        ("Ann could not sell the car.", True, True),
        ("Ann did not manage to sell the car.", True, True),
        ("Ann had the car sold.", False, True),
        ("Ann was so poor that she sold the car.", False, True),
        ("Tom was delighted that Ann sold the car.", False, True),
        ("Tom was not dismayed that Ann sold the car.", False, True),
        ("Tom bullied Ann into selling the car.", False, True),
        ("Ann was observed to sell the car.", False, True),
        ("Ann was tempted to sell the car.", False, False),
        ("Tom would be glad to sell the car.", False, False),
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


def sale(document):
    return next(f for s in document for f in s.best.frames if f.lemma == "sell")


@pytest.mark.parametrize(
    ("text", "stance", "source"),
    [
        ("Ann sold the car, police said.", "reported", "police"),
        ("Ann, the police say, sold the car.", "reported", "the police"),
        ("Prices rose and Ann sold the car, analysts believe.", "reported", "analysts"),
        ("According to her son, Ann sold the car.", "reported", "her son"),
        ("Ann said that she would sell the car.", "reported", "Ann"),
        ("Ann said that she regrets that she sold the car.", "reported", "Ann"),
        ("Ann denied selling the car.", "denied", "Ann"),
        ("Ann denied that she plans to sell the car.", "denied", "Ann"),
        ("Tom does not think that Ann sold the car.", "denied", "Tom"),
        ("Tom did not say that Ann sold the car.", "supposed", None),
        ("Ann said that she may sell the car.", "hedged", "Ann"),
        ("I think Ann sold the car.", "hedged", None),
        ("Suppose that Ann sold the car.", "supposed", None),
        ("Ann would be rich, had she sold the car.", "supposed", None),
        ("Ann agreed to sell the car.", "wished", None),
        ("Tom told Ann to sell the car.", "ordered", None),
        ("Ann must sell the car.", "ordered", None),
        ("Tom asked whether Ann sold the car.", "asked", None),
        ('"Sit down," said the captain, "and sell the car."', "ordered", "the captain"),
        ('"It was old. I sold it. It is gone," Ann said.', "reported", "Ann"),
        ("Ann said, “It was old. I sold it.”", "reported", "Ann"),
        ("\u2018It was old,\u2019 Ann whispered. \u2018I sold it.\u2019", "reported", "Ann"),
        ('"Who sold the car?" asked Tom.', "asked", "Tom"),
        ('I sold the car," Ann said.', "reported", "Ann"),
        ('Ann said, "It was old." Tom sold the car.', "asserted", None),
        ("The boys' mother sold the girls' car.", "asserted", None),
    ],
)
def test_stance_and_source(engine, text, stance, source):
    frame = sale(engine.analyze(text))
    assert (frame.stance, frame.according_to) == (stance, source)
    assert frame.asserted == (stance == "asserted")


def test_an_unclosed_quotation_ends_with_its_line(engine):
    assert sale(engine.analyze('"It was old.\nAnn sold the car.', "lines")).asserted


def test_a_report_in_hindi(engine):
    frame = engine.analyze("राम ने कहा कि सीता घर गई।")[0].best.frames[-1]
    assert (frame.stance, frame.according_to) == ("reported", "राम")


@pytest.mark.parametrize("entry", ["whisper", "manner_speaking-37.3", "speak.v.01"])
def test_a_rule_file_gives_a_verb_its_kind(engine, tmp_path, entry):
    text, rules = "Tom whispered that Ann sold the car.", tmp_path / "rules.toml"
    rules.write_text(f'[lexicon.stance]\nfactive = ["{entry}"]\nreporting.remove = ["whisper"]\n')
    assert not sale(engine.analyze(text)).asserted
    assert sale(Engine(rules).analyze(text)).asserted


def test_a_class_that_does_not_exist_is_refused(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('[lexicon.stance]\nfactive = ["amuse-31.9"]\n')
    with pytest.raises(RuleError, match=r"did you mean 'amuse-31\.1'"):
        Engine(rules).analyze("Ann sold the car.")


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
