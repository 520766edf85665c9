"""Scripts, morphology, links and the status of clauses."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics.settings import ENGLISH, languages

LINKED = [code for code in languages() if code != ENGLISH]


def roles(sentence):
    return [[(a.role, a.head) for a in frame] for frame in sentence.best.frames]


@pytest.mark.parametrize(
    "text",
    [
        unicodedata.normalize("NFD", "लड़के ने दरवाज़ा तोड़ा"),
        "ल\u095cके ने दरवा\u095bा तो\u095cा",  # precomposed letters
        "लडके ने दरवाजा तोडा",  # no dots below
        "लड़\u200dके ने दरवाज़ा तोड़ा",
        "larke ne darvaazaa toraa",
        "Ladke ne darwaza toda",
        "laṛke ne darvāzā toṛā",
    ],
)
def test_every_spelling_gives_the_same_words_at_the_offsets_typed(analysed, text):
    sentence, usual = analysed("hi", text), analysed("hi", "लड़के ने दरवाज़ा तोड़ा")
    assert roles(sentence) == roles(usual) == [[("agent", 0), ("patient", 2)]]
    assert [w.lemma for w in sentence.best.words] == [w.lemma for w in usual.best.words]
    assert [text[token.start : token.end] for token in sentence.tokens] == text.split()


def test_vowel_length_or_else_the_arguments_tell_typed_verbs_apart(analysed):
    senses = [
        analysed("hi", text).best.frames[0].sense
        for text in ("raavan maraa", "raavan mara", "raam ne raavan ko mara")
    ]
    assert senses == ["die.v.01", "die.v.01", "hit.v.03"]


@pytest.mark.parametrize(
    ("lang", "text", "lemma", "xpos", "tense"),
    [
        ("hi", "लड़की ने कपड़ा झटकारा", "झटकारना", "PFV", "past"),
        ("hi", "लड़की कपड़ा झटकारेगी", "झटकारना", "FIN", "future"),
        ("hi", "larkii kapraa jhatkaartii hai", "jhatkaar", "IPFV", "present"),
        ("mr", "मुलगा कपडे झटकतो", "झटकणे", "FIN", "present"),
    ],
)
def test_an_unseen_verb_is_read_from_its_ending(analysed, lang, text, lemma, xpos, tense):
    reading = analysed(lang, text).best
    (frame,) = reading.frames
    assert (frame.lemma, reading.words[frame.predicate].xpos, frame.tense) == (lemma, xpos, tense)
    assert frame["agent"].head == 0


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("hi", "राम आम खाता था", {"tense": "past", "aspect": "simple", "asserted": True}),
        ("hi", "राम आम खा रहा है", {"tense": "present", "aspect": "progressive"}),
        ("hi", "राम ने आम खाया है", {"tense": "present", "aspect": "perfect"}),
        ("hi", "राम ने आम नहीं खाया", {"negated": True, "voice": "active"}),
        ("hi", "राम आम खा सकता है", {"modal": "can", "asserted": False}),
        ("hi", "राम आम खा गया", {"voice": "active"}),
        ("hi", "आम खाया गया", {"voice": "passive"}),
        ("hi", "खिड़की तोड़ दी गई", {"voice": "passive"}),
        ("hi", "किसने आम खाया", {"asserted": False}),
        ("hi", "आम खाओ", {"asserted": False}),
        ("hi", "अगर राम आया तो सीता जाएगी", {"asserted": False}),
        ("mr", "रामाने आंबा खाल्ला नाही", {"negated": True, "tense": "past"}),
        ("mr", "राम आंबा खात होता", {"aspect": "progressive", "tense": "past"}),
        ("mr", "चोर पकडला गेला", {"voice": "passive"}),
        ("mr", "राम आला का", {"asserted": False}),
    ],
)
def test_status_comes_from_endings_and_auxiliaries(analysed, lang, text, expected):
    frame = analysed(lang, text).best.frames[0]
    assert {name: getattr(frame, name) for name in expected} == expected


def test_a_light_verb_makes_one_predicate_with_its_noun(analysed):
    (frame,) = analysed("hi", "राम ने सीता की मदद की").best.frames
    assert (frame.lemma, frame.sense) == ("मदद_करना", "help.v.01")
    assert [argument.text for argument in frame] == ["राम ने", "सीता की"]


def test_english_restrictions_mark_violations_and_choose_senses(analysed):
    (violation,) = analysed("hi", "लड़के ने पत्थर खाया").best.frames[0].violations
    assert (violation.role, violation.restriction) == ("patient", "eat-food")
    assert analysed("hi", "लड़के ने आम खाया").best.frames[0].violations == ()
    senses = analysed("hi", "लड़के ने मछली खाई").best.words[2].senses
    assert {sense.sense for sense in senses} == {"fish.n.01", "fish.n.02"}


def test_a_word_known_only_from_wiktionary_is_animate(engine, analysed):
    assert "गिलहरी" not in [entry.lemma for entry in engine.language_of("hi").dictionary.written]
    agent = analysed("hi", "आम गिलहरी खाती है").best.frames[0]["agent"]
    assert (agent.text, agent.sense) == ("गिलहरी", "squirrel.n.01")


@pytest.mark.parametrize(
    ("lang", "text"),
    [("hi", "niil jilda vaalii kavitaa kii kitaab"), ("bn", "niil malaat deovaa kavitar bai ti")],
)
def test_a_head_final_noun_phrase_is_spanned_by_the_rules(analysed, lang, text):
    sentence = analysed(lang, text)
    words = sentence.best.words
    assert sentence.complete
    assert [word.sense for word in words if word.head is None] == ["book.n.01"]
    assert (words[0].relation, words[0].head) == ("amod", 1)


@pytest.mark.parametrize("lang", LINKED)
def test_every_written_link_and_tag_exists(engine, lang):
    language = engine.language_of(lang)
    for entry in language.dictionary.written:
        assert entry.tag in language.score_settings["tags"], entry
        assert not entry.paradigm or entry.paradigm in language.dictionary.paradigms.declensions
        if entry.tag.startswith(("NOUN", "PROPN", "VERB", "ADJ")):
            senses = [link for link in entry.links if link.count(".") != 1]
            assert len(language.lexemes.synsets(entry)) == len(senses), entry


PIECES = "ने को की है गया ् ा ं क्ष ला ले ते টি কে ne ko aa a - , । ? 12 ə 😀 \u200d".split()  # noqa: SIM905


@given(st.sampled_from(LINKED), st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=30))
def test_any_text_gets_a_reading(analysed, lang, pieces):
    sentence = analysed(lang, "x " + "".join(pieces))
    assert [word.head for word in sentence.best.words].count(None) == 1
