import pytest

from semantics import methods


def texts(sentence, spans):
    return [" ".join(token.text for token in sentence.tokens[a:b]) for *_, a, b in spans]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The old man has eaten a fish.", "NP The old man|VP has eaten|NP a fish"),
        ("She wants to sit in the garden.", "NP She|VP wants to sit|PP in|NP the garden"),
        ("The boy's dog will be very happy.", "NP The boy|NP 's dog|VP will be|ADJP very happy"),
        ("He said that she left.", "NP He|VP said|SBAR that|NP she|VP left"),
    ],
)
def test_chunks_come_from_the_parse(sentence, text, expected):
    chunks = methods.chunks_of(analysis := sentence(text))
    pairs = zip(chunks, texts(analysis, chunks), strict=True)
    assert "|".join(f"{chunk[0]} {words}" for chunk, words in pairs) == expected


@pytest.mark.parametrize(
    ("text", "inner"),
    [
        ("He said that she wanted to leave.", ["that she wanted to leave", "to leave"]),
        ("She sang and he danced.", ["She sang", "he danced"]),
        ("The dog slept.", []),
    ],
)
def test_clauses_come_from_the_parse(sentence, text, inner):
    whole, *others = methods.clauses_of(analysis := sentence(text))
    assert whole == (0, len(analysis.tokens))
    assert texts(analysis, others) == inner


def test_a_blank_line_has_none(sentence):
    blank = sentence("\n")
    assert (
        methods.chunks_of(blank) == methods.clauses_of(blank) == methods.relations_of(blank) == []
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Paul intends to leave.",
            "(ncsubj intend Paul)|(xcomp to intend leave)|(ncsubj leave Paul)",
        ),
        ("She gave him money.", "(ncsubj give she)|(dobj give he)|(obj2 give money)"),
        (
            "I met a man who left.",
            "(ncsubj meet I)|(dobj meet man)|(detmod _ man a)|"
            "(cmod _ man leave)|(ncsubj leave man)",
        ),
    ],
)
def test_a_word_may_have_several_heads(sentence, text, expected):
    lemmas = [word.lemma for word in sentence(text).best.words]
    written = [relation.written(lemmas) for relation in methods.relations_of(sentence(text))]
    assert "|".join(written).lower() == expected.lower()
