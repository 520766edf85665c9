import unicodedata

import pytest

from semantics.errors import InputError
from semantics.runtime.tables import COMPILED, Table
from semantics.text.identify import ORDER, LanguageIdentifier, spelled, write_identifier
from semantics.text.ngrams import Ngrams


@pytest.fixture(scope="module")
def identifier():
    return LanguageIdentifier(Table(COMPILED / "languages"))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "The child broke the toy with a hammer."),
        ("de", "Das Kind hat das Spielzeug mit einem Hammer zerbrochen."),
        ("fr", "L'enfant a cassé le jouet avec un marteau."),
        ("hi", "बच्चे ने हथौड़े से खिलौना तोड़ दिया है।"),
        ("mr", "मुलाने हातोड्याने खेळणे तोडले आहे."),
        ("ne", "बच्चाले हथौडाले खेलौना फुटाएको छ।"),
        ("bn", "শিশুটি হাতুড়ি দিয়ে খেলনাটি ভেঙেছে।"),
        ("ja", "子供はおもちゃを壊しました。"),
    ],
)
def test_the_shipped_table_names_the_language(identifier, code, text):
    scores = identifier.scores(text)
    assert max(scores, key=scores.get) == code


def test_case_accents_and_punctuation_do_not_matter(identifier):
    untidy = unicodedata.normalize("NFD", "\ufeff“ÉTÉ”,\r\n 12 chaud!")
    assert identifier.scores(untidy) == identifier.scores("été chaud")


@pytest.mark.parametrize("text", ["", "12 + 3 ...", "\0\ud800"])
def test_text_without_letters_favours_no_language(identifier, text):
    assert set(identifier.scores(text).values()) == {0}


def test_the_table_gives_each_languages_own_probability(tmp_path):
    texts = {"aa": "the cat sat on that mat", "bb": "le chat est sur le tapis"}
    write_identifier(texts, Table(tmp_path))
    scores = LanguageIdentifier(Table(tmp_path)).scores("that tapis")
    for code, text in texts.items():
        model = Ngrams.train(spelled(text), ORDER, 0x110000)
        exact = model.log_probabilities(spelled("that tapis")).sum()
        assert scores[code] == pytest.approx(exact, abs=0.6)  # weights are rounded


def test_too_many_languages_are_refused(tmp_path):
    with pytest.raises(InputError, match="holds 64 languages"):
        write_identifier({str(number): "a" for number in range(65)}, Table(tmp_path))
