import pytest

from semantics.knowledge.morphology import regular_forms


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("planes", "NOUN.NNS", "plane"),
        ("planes", "VERB.VBZ", "plane"),
        ("kites", "NOUN.NNS", "kite"),
        ("lives", "NOUN.NNS", "life"),
        ("lives", "VERB.VBZ", "live"),
        ("taped", "VERB.VBD", "tape"),
        ("tapped", "VERB.VBD", "tap"),
        ("singed", "VERB.VBN", "singe"),
        ("singing", "VERB.VBG", "sing"),
        ("appalled", "VERB.VBD", "appall"),
        ("visited", "VERB.VBD", "visit"),
        ("found", "VERB.VBD", "find"),
        ("goin", "VERB.VBG", "go"),
        ("vaped", "VERB.VBD", "vape"),
        ("vlogged", "VERB.VBD", "vlog"),
        ("cafés", "NOUN.NNS", "café"),
        ("sautéed", "VERB.VBD", "sauté"),
        ("sons-in-law", "NOUN.NNS", "son-in-law"),
        ("editors-in-chief", "NOUN.NNS", "editor-in-chief"),
        ("later", "ADJ.JJR", "late"),
    ],
)
def test_lemmas(engine, word, tag, lemma):
    assert engine.language.morphology.lemma(word, *tag.split(".")) == lemma


@pytest.mark.parametrize("tag", ["NOUN.NNS", "VERB.VBZ", "VERB.VBD", "VERB.VBG"])
def test_inflecting_a_lemma_gives_the_form_back(engine, tag):
    """Over all of WordNet. Where two entries share a form, as ax and axe do, either will do."""
    morphology, wordnet = engine.language.morphology, engine.language.wordnet
    pos, xpos = tag.split(".")
    letter = pos[0].lower()
    stems = [e[:-2] for e in wordnet.entries if e[-1] == letter and e[:-2].isalpha() and len(e) > 4]
    others = 0
    for stem in stems:
        form = regular_forms(stem, xpos)[0]
        if (lemma := morphology.lemma(form, pos, xpos)) != stem:
            others += 1
            is_entry = lemma == form and wordnet.entry(form, letter) >= 0  # stairs
            is_listed = lemma in wordnet.irregular(form, letter)
            assert is_entry or is_listed or form in regular_forms(lemma, xpos), (stem, form, lemma)
    assert len(stems) > 8000
    assert others < len(stems) / 50


def test_accents_and_hyphens_read_like_other_words(engine):
    (sentence,) = engine.analyze("Renée sold the café to her brother-in-law.")
    senses = [argument.sense for argument in sentence.best.frames[0]]
    assert senses[1:] == ["cafe.n.01", "brother-in-law.n.01"]
    assert sentence.best.words[0].entity == "person"


def test_a_plural_noun_is_not_given_a_verbs_lemma(engine):
    for sentence in engine.analyze("The war cost many lives. Doctors save lives. Lives matter."):
        assert "life" in [word.lemma for word in sentence.best.words]
