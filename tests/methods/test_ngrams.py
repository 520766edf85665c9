import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import InputError, methods

SENTENCES = [line.split() for line in ["the dog barks", "the cat sleeps", "the dog sleeps"]]


@given(st.lists(st.text("abc", min_size=1), min_size=1), st.integers(1, 4), st.text("abcd"))
def test_what_may_come_next_sums_to_one(corpus, order, context):
    model = methods.train_ngrams(corpus, order)
    options = [*model.symbols, "unseen", None]
    assert sum(model.probability(symbol, context) for symbol in options) == pytest.approx(1)


def test_perplexity_is_per_symbol_and_prefers_what_was_seen():
    model = methods.train_ngrams(SENTENCES, 2)
    seen, reversed_ = model.perplexity(SENTENCES[:1]), model.perplexity([SENTENCES[0][::-1]])
    assert seen == pytest.approx(math.exp(-model.log_probability(SENTENCES[0]) / 4))
    assert seen < reversed_


def test_generation_follows_the_probabilities():
    model = methods.train_ngrams(SENTENCES, 2)
    drawn = [model.generate(["the"], 2, seed)[-1] for seed in range(1500)]
    known = 1 - model.probability("unseen", ["the"])
    for word in ("dog", "sleeps"):
        share = model.probability(word, ["the"]) / known
        assert drawn.count(word) / len(drawn) == pytest.approx(share, abs=0.03)


def test_generation_is_seeded_and_survives_saving(tmp_path):
    model = methods.train_ngrams(SENTENCES * 50)
    model.save(tmp_path / "model.json")
    sentence = model.generate(["the"], seed=1)
    assert sentence in SENTENCES
    assert methods.load_model(tmp_path / "model.json").generate(["the"], seed=1) == sentence


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("The children walked to school this morning.", "en"),
        ("Les enfants sont allés à l'école ce matin.", "fr"),
        ("बच्चे आज सुबह स्कूल गए और वहाँ खेल रहे हैं।", "hi"),
        ("12 + 30", "und"),
    ],
)
def test_languages_are_identified(text, code):
    assert methods.identify_language(text) == code


def test_an_identifier_of_ones_own(tmp_path):
    identifier = methods.train_language_identifier(
        {"a-b": "abba baba", "xy": "xyyx yxyx"}, tmp_path
    )
    assert methods.identify_language("baab", identifier) == "a-b"
    with pytest.raises(InputError, match="two languages"):
        methods.train_language_identifier({"en": "one"}, tmp_path)
