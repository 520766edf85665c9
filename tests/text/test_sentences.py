import textwrap
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from semantics.text.sentences import MAX_TOKENS, lines_of

PIECES = ["Dr.", "U.S.", "can't", " ", "\n", "\r\n", ".", "“", "é", "3.5", "-", "www.a.org", "🙂"]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join)


@pytest.fixture(scope="module")
def split(engine):
    return lambda text: list(engine.segments(lines_of(text)))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("She can't go.", "She ca n't go ."),
        ("She can’t go.", "She ca n’t go ."),
        ("Dr. Lee paid $3.50 at 5pm.", "Dr. Lee paid $ 3.50 at 5 pm ."),
        ("See https://example.org/a?b=1.", "See https://example.org/a?b=1 ."),
        ("They stir-fried well-known dishes", "They stir-fried well - known dishes"),
    ],
)
def test_tokens(split, text, tokens):
    assert [segment.forms for segment in split(text)] == [tokens.split()]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Lee left the U.S.", "He came back."],
        ['"Stop!" she said.', "We stopped."],
        ["it rained.", "we left."],
        ["IT RAINED.", "WE LEFT."],
        ["See No. 5 first.", "She said no."],
    ],
)
def test_sentences(split, sentences):
    assert [segment.text for segment in split(" ".join(sentences))] == sentences


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_hard_wrapping_changes_no_sentence(split, end):
    text = "The old ferry left the harbour at noon, and nobody on the quay waved. " * 3
    wrapped = end.join(textwrap.wrap(text, 40))
    assert [s.forms for s in split(wrapped)] == [s.forms for s in split(text)]


def test_a_title_line_is_its_own_sentence(split):
    assert split("Annual report\nThe company sold more cars.")[0].text == "Annual report"


def test_an_endless_sentence_is_cut_and_nothing_is_lost(split):
    sizes = [len(segment.forms) for segment in split("and the dog ran " * 2500)]
    assert max(sizes) <= MAX_TOKENS
    assert sum(sizes) == 10_000


@given(TEXTS)
@example("a\u0301\u200d\ufeff.\x85B")
def test_offsets_slice_back_to_the_text(split, text):
    places = []
    for segment in split(text):
        assert text[segment.start :].startswith(segment.text)
        for form, start in zip(segment.forms, segment.starts, strict=True):
            assert segment.text[start : start + len(form)] == form
            places += range(segment.start + start, segment.start + start + len(form))
    assert all(a < b for a, b in pairwise(places))
    unread = {text[i] for i in set(range(len(text))) - set(places)}
    assert all(character.isspace() or character in "\ufeff\u200b" for character in unread)
