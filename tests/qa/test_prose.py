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
