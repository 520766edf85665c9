import pytest

LIFE = "Edith Marsh was born in York. Her father was a baker and her mother taught music. "


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (LIFE + "She studied law.", "What did Marsh study?", "law"),
        (LIFE + "Marsh moved to Hull.", "Where did Edith move?", "to Hull"),
        (LIFE, "Where is Edith from?", "in York"),
        ("Mayor Ann Lee opened the fair.", "Who is the mayor?", "Ann Lee"),
        ("Ann became a judge.", "What is Ann's job?", "a judge"),
        ("Ann is a nurse. She owns a boat.", "What does Ann do?", "a nurse"),
        ("Ann Lee, 34, won the race.", "How old is Ann Lee?", "34"),
        ("Ann died at the age of 88.", "How old was Ann when she died?", "88"),
        ("Ann and Tom married in 1946.", "Who did Tom marry?", "Ann"),
        ("Ann has a cat called Rex.", "What is the name of Ann's cat?", "Rex"),
        ("Leo and his sister Mia built a raft.", "Who is Leo's sister?", "Mia"),
        ("Ann is a doctor who lives in Leeds.", "Who lives in Leeds?", "Ann"),
        ("The lamp costs $20.", "What is the price of the lamp?", "$20"),
        ("Ann is taller than Tom.", "Who is shorter, Ann or Tom?", "Tom"),
        ("To open the lid, press the knob.", "How do I open the lid?", "press the knob"),
        ("A bell rings when the tank is full.", "When does a bell ring?", "when the tank is full"),
        ("There are three parks in the town.", "How many parks are there?", "three"),
        ("A flood hit the town in 1998.", "When was the flood?", "in 1998"),
        ("Rain flooded the town of Ely.", "What flooded Ely?", "Rain"),
        ("It snowed. As a result, Ann stayed home.", "Why did Ann stay home?", "It snowed"),
        ("Ann bought Tom a hat.", "Who has the hat?", "Tom"),
        ("Ann was nominated twice.", "How many times was Ann nominated?", "twice"),
        (
            "The tank holds two litres of oil.",
            "How much oil does the tank hold?",
            "two litres",
        ),
        ("April took hold of the rope. She ran to the barn.", "Where is the rope?", "in the barn"),
        ("Ann took the key. She got rid of it.", "What is Ann carrying?", "nothing"),
        ("Ann ventured into the cellar.", "Where is Ann?", "in the cellar"),
        ("Moose are afraid of wolves. Bo is a moose.", "What is Bo afraid of?", "wolves"),
    ],
)
def test_a_question_need_not_use_the_words_of_the_text(check, text, question, expected):
    check(text, question, [expected])


@pytest.mark.parametrize(
    ("text", "question", "reason"),
    [
        ("Ann ran home, for the rain had begun.", "Why did Ann run home?", "the rain had begun"),
        (
            "The wind was so strong that the mast fell.",
            "Why did it fall?",
            "The wind was so strong",
        ),
        ("The pump failed and therefore the pit flooded.", "Why did it flood?", "The pump failed"),
        ("The road was shut, so Ann walked.", "Why did Ann walk?", "The road was shut"),
    ],
)
def test_a_connective_gives_a_reason_that_is_more_than_a_guess(base, text, question, reason):
    base.tell(text)
    answer = base.ask(question)[0]
    assert (answer.text, answer.confidence >= 0.5) == (reason, True)


def test_a_reason_does_not_reach_into_the_next_clause(answers):
    text = "The road was closed, so Ann took the train, and later she bought a hat."
    assert "The road was closed" not in answers(text, "Why did Ann buy a hat?")


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (
            "The lamp was left on all night, draining the battery.",
            "Why was the battery drained?",
            "The lamp was left on all night",
        ),
        ("His map was poor, and he lost his way.", "Who lost his way?", "he"),
        (
            "The firm hired a cook and a driver, who had once been a pilot.",
            "Who did the firm hire?",
            "a cook and a driver",
        ),
        (
            "Most towns fell, but Orlen and Brisk stayed free until 1571 and 1670 respectively.",
            "Which two towns were free until 1571?",
            "Orlen and Brisk",
        ),
    ],
)
def test_an_answer_is_a_whole_phrase_and_no_more(check, text, question, expected):
    check(text, question, [expected])


def test_a_number_of_two_words_is_never_cut(answers):
    text = "The port took 51 million tonnes in 2011, 54 million in 2013, and 56 million in 2014."
    said = answers(text, "How many tonnes came through in 2013?")
    assert said
    assert "million" not in said


def test_what_to_do_if_one_wants_a_thing_is_how_to_do_it(check):
    question = "How do I cancel the order?"
    check("If you want to cancel the order, call the shop.", question, ["call the shop"])
    check("If you do not want to cancel the order, call the shop.", question, None)


def test_the_number_in_a_label_is_not_a_count(check):
    check("Bus 27 stops at the station.", "How many buses stop at the station?", None)


def test_what_held_until_some_time_holds_no_longer(check):
    text = "Until last spring the parish owned the hall."
    check(text, "Does the parish own the hall?", ["no"])
    check(text, "Did the parish own the hall?", ["yes"])
