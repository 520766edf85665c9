"""What holds of any input at all, in every layout of running text."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from semantics.text.sentences import MAX_TOKENS, lines_of

PLAIN = ["Dr.", "U.S.", "can't", " ", "\n", "\r\n", ".", "“", "é", "www.a.org", "🙂", "The", "dog"]
LAYOUT = ["\r", "\t", "    ", "- ", "1. ", "# ", "> ", "|", "|---|---|\n", "===", "10:30 ", "re-\n"]
INLINE = ["*", "**", "_", "`", "~~", "[", "]", "](x)", "![", "[1]", "\\", "\u00ad", "\ufeff"]
TAGS = ["<", ">", "<p>", "</p>", "<b>", "<li>", "<br>", "<table>", "<tr>", "<td>", "<th>", "<h1>"]
HIDDEN = ["<!--", "-->", "<![", "<script>", "</script>", "<code>", "</code>", "&amp;", "&#10;", "&"]
ANY_TEXT = st.lists(
    st.sampled_from(PLAIN + LAYOUT + INLINE + TAGS + HIDDEN) | st.text(max_size=3), max_size=30
).map("".join)
WORDS = st.lists(
    st.sampled_from(["Ann", "sold", "the", "car", "a", "café"]), min_size=1, max_size=5
)
WRAPPINGS = {
    "text": ["{}", "*{}*", "__{}__", "- {}", "[10:32] {}", "| {} |", "# {}"],
    "markdown": [
        "{}",
        "**{}**",
        "[{}](the/car)",
        "> 1. {}",
        "<i>{}</i>",
        "| {} |\n|---|",
        "# {} #",
    ],
    "html": ["<p>{}", "<b title='the car'>{}</b>", "<!-- Ann -->{}", "<table><td>{}</table>"],
}


@pytest.mark.parametrize("layout", ["text", "lines", "markdown", "html"])
@settings(max_examples=300, derandomize=True, deadline=None)
@given(text=ANY_TEXT)
@example(text="`rm a`")
@example(text="a\u0301\u200d\ufeff.\x85B")
def test_offsets_slice_back_to_the_text(engine, layout, text):
    reached = 0
    for segment in engine.segments(lines_of(text), layout):
        assert text[segment.start :].startswith(segment.text)
        assert len(segment.forms) <= MAX_TOKENS
        for token, form in enumerate(segment.forms):
            start, end = segment.starts[token], segment.end(token)
            assert reached <= segment.start + start
            assert 0 <= start < end <= len(segment.text)
            assert form.strip()
            assert (
                segment.phrase(token, token + 1).replace("_", " ").split()
                == form.replace("_", " ").split()
            )
            assert segment.cleaned or segment.text[start:end] == form
            reached = segment.start + start


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PLAIN), max_size=30).map("".join))
def test_prose_without_markup_loses_nothing(engine, text):
    forms = [form for segment in engine.segments(lines_of(text)) for form in segment.forms]
    assert "".join(forms) == "".join(text.split())


@pytest.mark.parametrize("layout", WRAPPINGS)
@settings(max_examples=100, derandomize=True, deadline=None)
@given(data=st.data())
def test_markup_changes_no_word(engine, layout, data):
    parts = data.draw(st.lists(st.tuples(WORDS, st.sampled_from(WRAPPINGS[layout])), max_size=4))
    text = "\n\n".join(wrapping.format(" ".join(words)) for words, wrapping in parts)
    segments = list(engine.segments(lines_of(text), layout))
    wanted = [word for words, _ in parts for word in words]
    assert [form for segment in segments for form in segment.forms] == wanted
    assert [form for segment in segments for form in segment.typed_forms()] == wanted


def test_a_huge_line_is_not_tokenised_only_to_be_refused(engine):
    line = "The dog barked at the cat. " * 100_000
    huge, spaced = engine.analyze(f"{line}\nDogs{' ' * 300_000}bark.", "lines")
    assert (huge.text, huge.problems[0].kind) == (line, "limit") and len(huge.tokens) < 30_000
    assert spaced.best.frames[0].lemma == "bark"


def test_a_book_on_one_line_is_split_as_its_parts_would_be(engine):
    sentences = ["Prof. Lee sold the old mill.", "Ann bought it.", "Why not?"] * 5000
    text = " ".join(sentences)
    segments = list(engine.segments([text]))
    assert [segment.text for segment in segments] == sentences
    assert all(text.startswith(segment.text, segment.start) for segment in segments)
