from itertools import pairwise
from xml.etree.ElementTree import fromstring

from hypothesis import given
from hypothesis import strategies as st

from semantics.formats.svg import tree_svg

TEXT = "{http://www.w3.org/2000/svg}text"


def words_of(picture):
    return [text for text in fromstring(picture).iter(TEXT) if text.get("font-size") == "16"]


def test_phrases_and_relations_are_labelled(sentence):
    picture = fromstring(tree_svg(sentence("The child broke the toy.")))
    assert {"clause", "nsubj", "obj", "VERB"} <= {text.text for text in picture.iter(TEXT)}


def test_each_reading_has_its_own_picture(sentence):
    analysed = sentence("I saw the man with the telescope.")
    best, rival = (tree_svg(analysed, reading) for reading in analysed.readings[:2])
    assert tree_svg(analysed) == best != rival


WORDS = "the I antidisestablishmentarianism saw with and , ( <b> & 東京"


@given(words=st.lists(st.sampled_from(WORDS.split()), max_size=12))
def test_the_words_stand_in_order_apart_and_inside_the_picture(sentence, words):
    analysed = sentence(" ".join(["She", "saw", "the", *words]))
    picture = tree_svg(analysed)
    if analysed.readings:
        assert [word.text for word in words_of(picture)] == [t.text for t in analysed.tokens]
    edges = [
        0,
        *(int(w.get("x")) for w in words_of(picture)),
        int(fromstring(picture).get("width")),
    ]
    assert all(right - left > 10 for left, right in pairwise(edges))


def test_a_deep_tree_is_drawn(sentence):
    analysed = sentence("I saw a cat" + " on a mat" * 95)
    assert len(words_of(tree_svg(analysed))) == len(analysed.tokens)


def test_a_sentence_with_no_reading_is_only_its_words(sentence):
    assert words_of(tree_svg(sentence("a " * 400)))[0].text.startswith("a a a")
