"""Case, not position, gives the roles."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import Engine

# For each language: the verb, and for each role some phrases that could have it.
CLAUSES = [
    (
        "hi",
        "मारा",
        {
            "agent": ["राम ने", "छोटे लड़के ने", "उसने", "किसान के बेटे ने"],
            "patient": ["रावण को", "काले कुत्ते को", "मुझे"],
            "instrument": ["डंडे से", "लाठी से"],
            "location": ["जंगल में", "छत पर"],
        },
    ),
    (
        "hi",
        "bhejaa",
        {
            "agent": ["mohan ne", "maine"],
            "theme": ["patr"],
            "recipient": ["giitaa ko", "apne bhaaii ko"],
            "source|initial_location": ["dillii se"],
        },
    ),
    (
        "mr",
        "मारले",
        {
            "agent": ["मुलाने", "त्याने", "रामाने"],
            "patient": ["सापाला", "मोठ्या उंदराला"],
            "instrument": ["काठीने", "दगडाने"],
            "location": ["शेतात", "बागेत"],
        },
    ),
]


@st.composite
def scrambled(draw):
    lang, verb, choices = draw(st.sampled_from(CLAUSES))
    phrases = {role: draw(st.sampled_from(options)) for role, options in choices.items()}
    return lang, " ".join([*draw(st.permutations(list(phrases.values()))), verb]), phrases


@given(scrambled())
def test_every_order_of_marked_arguments_gives_the_same_frame(analysed, clause):
    lang, text, phrases = clause
    (frame,) = analysed(lang, text).best.frames
    assert len(frame.arguments) == len(phrases)
    for roles, phrase in phrases.items():
        assert [a.text for a in frame if a.role in roles.split("|")] == [phrase]


def agent(text, *without):
    frame = Engine(lang="hi", without=without).analyze(text)[0].best.frames[0]
    return frame["agent"].text


def test_without_case_the_first_phrase_is_taken_for_the_agent():
    text = "रावण को राम ने मारा"
    assert agent(text) == agent(text, "position") == "राम ने"
    assert agent(text, "case") == "रावण को"


@pytest.mark.parametrize("text", ["चूहा बिल्ली खाती है", "आम लड़की खाती है"])
def test_agreement_or_animacy_finds_an_unmarked_subject_in_second_place(text):
    assert agent(text) == agent(text, "position") == text.split()[1]
