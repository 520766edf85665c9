import textwrap

import pytest

from semantics.text.sentences import MAX_TOKENS, lines_of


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
        ("Her brothers-in-law met a passer-by", "Her brothers-in-law met a passer-by"),
        ("J. Lee chose plan B.", "J. Lee chose plan B ."),
        ("The asst. mgr. left", "The asst. mgr. left"),
        ("Tom did _not_ and **never** will", "Tom did not and never will"),
        ("It is ***very* good** and **_not_** bad", "It is very good and not bad"),
        ("Set my_own_name to 2 * 3 * 4", "Set my_own_name to 2 * 3 * 4"),
        ("It sold cars[2], vans,[3][4] and a[1]", "It sold cars , vans , and a [ 1 ]"),
        ("AT&amp;T bought Norwell Inc &lt;NRW> today", "AT&T bought Norwell Inc today"),
        ("-\u00a0Tom did <b>not</b> \x1b[32mgo\x1b[0m<br>", "Tom did not go"),
        ("She re-\npaired it", "She repaired it"),
        ("She re\u00ad\r\npaired it", "She repaired it"),
        ("She re\u200bpaired it", "She repaired it"),
        ("A well-\nknown Anglo-\nSaxon king", "A well - known Anglo - Saxon king"),
        ("The pre-\nand post-war years", "The pre - and post-war years"),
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
        ["Acme bought Norwell Inc.", "Terms were not disclosed."],
        ["They met Norwell Inc. Chairman Ann Lee at 5 p.m. Monday."],
        ["Ann chose plan B.", "Mary met John B. Smith."],
        ["The parcel went to the Dept. of Mech. Eng. before lunch."],
        ["The govt. dept. agreed.", "The intl. corp. did not."],
        ["The asst. mgr. signed the lease.", "Priya left.", "Rahul stayed."],
        ["किसान ने जि. सतारा में खेत खरीदा।", "वह खुश था।"],
        ["एम. एस. पाटील ता. कराड येथे गेले.", "तू घरी जा.", "तो आला."],
        ["It was great. :)", "We loved it! ^_^"],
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


def test_a_long_paragraph_streams_without_losing_a_sentence(split):
    line = "The old ferry left the harbour at noon, and\nnobody on the quay waved.\n"
    assert {segment.text + "\n" for segment in split(line * 1000)} == {line}


@pytest.mark.parametrize(
    ("text", "inside", "whole"),
    [
        ("They hired Ann (a nurse) and Tom.", "Ann (a nurse", "Ann (a nurse)"),
        ('He saw the film "Jaws," and left.', 'the film "Jaws', 'the film "Jaws,"'),
        ("The “big” dog left.", "big” dog", "“big” dog"),
        ('She read "Emma" twice.', "Emma", "Emma"),
        ('"We like the "new" car," he said.', 'the "new" car', 'the "new" car'),
    ],
)
def test_a_span_closes_what_it_opens(split, text, inside, whole):
    (segment,) = split(text)
    start = text.index(inside)
    span = segment.starts.index(start), segment.ends().index(start + len(inside)) + 1
    assert segment.phrase(*segment.balanced(*span)) == whole
