"""Notices, leaflets and news, on which an answer must never be both sure and wrong."""

import pytest

BRIDGE = """# Harbour bridge closed

The city council closed the Harbour Bridge on 3 March 2021 after engineers found cracks in two
girders. Mayor Elena Ruiz said repairs would cost $4.2 million. She blamed heavy lorries.

Norvik Steel Ltd won the contract last week. The company hired 40 welders and expects to finish in
June. Drivers must not use the bridge until then.

## Detours

- Take the ferry from Pier 4.
- Cyclists can cross the old railway bridge.
"""
BINS = "Bins are collected on Monday in Ashby and on Friday in Colne."
BEDS = "The north wing has 20 beds and the south wing 35."


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who closed the bridge?", "The city council"),
        ("When was the bridge closed?", "3 March 2021"),
    ],
)
def test_a_heading_does_not_hide_the_sentence_that_has_its_words(base, question, expected):
    base.tell(BRIDGE, "bridge.md")
    assert base.ask(question)[0].text.removeprefix("on ") == expected


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (BRIDGE, "Can drivers use the bridge?", ["no"]),
        (BRIDGE, "Who can use the bridge?", []),
        ("Children may not swim until Friday.", "Can children swim?", ["no"]),
        ("Do not drive until you feel well.", "Can I drive?", ["no"]),
        ("Under no circumstances should staff open it.", "Should staff open it?", ["no"]),
        ("Staff are forbidden to enter the lab until May.", "Can staff enter the lab?", ["no"]),
        ("Drivers must not use it until June.", "When can drivers use it?", ["not until June"]),
        ("The war did not end until 1945.", "Did the war end?", ["yes"]),
    ],
)
def test_a_prohibition_holds_though_it_has_an_end(check, text, question, expected):
    check(text, question, expected)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Dogs are not allowed on the beach until May.", "Are dogs allowed on the beach?"),
        (BRIDGE, "Can cyclists cross the Harbour Bridge?"),
        (
            "If you take Adex and may be pregnant, see a doctor.",
            "Can I take Adex if I am pregnant?",
        ),
        (
            "Only stop taking the tablets if your doctor says so.",
            "Should I stop taking the tablets?",
        ),
        ("If your doctor tells you to stop, return the tablets.", "Should I stop?"),
        ("Be careful when drinking alcohol.", "Can I drink alcohol?"),
        ("No parking. No dogs.", "Are there dogs?"),
        ("Only members can use the sauna.", "Can anyone use the sauna?"),
        ("You can park here only on Sundays.", "Can I park here?"),
        ("The charity raised less than £500.", "Did the charity raise £500?"),
        ("The school opens in September 2031.", "Has the school opened?"),
        (BINS, "Are bins collected on Friday in Ashby?"),
        (BEDS, "Does the north wing have 35 beds?"),
        ("A bypass opens next year.", "Has the bypass opened?"),
        ("Tickets cost £12 for adults and £5 for children.", "Do tickets cost £5 for adults?"),
    ],
)
def test_what_the_text_does_not_say_gets_no_firm_yes(base, text, question):
    base.tell(text, "notice.md")
    assert not [a for a in base.ask(question) if a.text == "yes" and a.confidence >= 0.5]


@pytest.mark.parametrize(
    ("text", "question", "wrong"),
    [
        (BEDS, "How many beds does the south wing have?", "20"),
        (BINS, "When are bins collected in Colne?", "Monday"),
        ("Hardly any residents support the scheme.", "Who supports the scheme?", "residents"),
    ],
)
def test_a_phrase_out_of_its_place_is_unsure(base, text, question, wrong):
    base.tell(text)
    assert not [a for a in base.ask(question) if wrong in a.text and a.confidence >= 0.5]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (BINS, "Are bins collected on Monday in Ashby?"),
        (BEDS, "Does the north wing have 20 beds?"),
        ("Only members can use the sauna.", "Can members use the sauna?"),
        ("The charity raised less than £500.", "Did the charity raise less than £500?"),
    ],
)
def test_what_the_text_does_say_keeps_its_yes(check, text, question):
    check(text, question, ["yes"])


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("# Will it read dates, times or sets?\n\nOther tools do that.", "Will it read dates?"),
        ("Take the tablet as prescribed.", "Can I give the tablet to someone?"),
        ("Only remove a tablet when you are about to take it.", "Can I give a tablet to someone?"),
    ],
)
def test_a_heading_or_an_aside_settles_nothing(base, text, question):
    base.tell(text, "leaflet.md")
    firm = [answer.text for answer in base.ask(question) if answer.confidence >= 0.5]
    assert firm in ([], ["maybe"])


def test_a_negation_in_a_lead_ins_condition_forbids_nothing(base):
    base.tell("If it does not start:\n\n- press the button", "leaflet.md")
    assert "no" not in [answer.text for answer in base.ask("Should I press the button?")]
