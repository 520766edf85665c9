"""Sentences with all the words of a question, but about something else. Model-labelled."""

import pytest


@pytest.mark.parametrize(
    ("text", "question"),
    [
        # The question's noun only modifies another.
        ("The car door was stolen.", "Was the car stolen?"),
        ("The Leeds mayor resigned.", "Did Leeds resign?"),
        ("The Boston Marathon was founded in 1897.", "When was Boston founded?"),
        ("The Bank of England was founded in 1694.", "When was England founded?"),
        ("Ann is the daughter of the king's brother.", "Is Ann the daughter of the king?"),
        ("Ann spoke to the mayor's assistant.", "Who spoke to the mayor?"),
        ("Ann works for a rival of Norvex.", "Does Ann work for Norvex?"),
        ("Ann sat in the car park.", "Did Ann sit in the car?"),
        ("Ann Lee's husband Tom Lee was born in 1950.", "When was Ann Lee born?"),
        # Someone else does it.
        ("The man who shot Lincoln died in a barn.", "Where did Lincoln die?"),
        ("Ann left after Tom arrived.", "When did Tom leave?"),
        # Another place.
        ("Ann lives ten miles north of Leeds.", "Who lives in Leeds?"),
        ("Northern Ireland has 1.9 million people.", "How many people does Ireland have?"),
        ("The Las Vegas Strip is a road. Las Vegas has a mayor.", "Does the Strip have a mayor?"),
        # An affix or a word turns it round.
        ("The cake is sugar-free.", "Is there sugar in the cake?"),
        ("Ann joined an anti-war group.", "Did Ann join a war group?"),
        ("Ann bought a toy gun.", "Did Ann buy a gun?"),
        ("Ann is less tall than Tom.", "Who is taller?"),
        ("Ann is not as tall as Tom.", "Is Ann tall?"),
        ("Ann's ex-husband lives in York.", "Where does Ann's husband live?"),
        ("Ann is studying to become a doctor.", "Who is a doctor?"),
        ("The ban on fishing was lifted in May.", "When was fishing banned?"),
        ("Support for Python 3.8 was dropped.", "What does it support?"),
        ("The church was rebuilt in 1700.", "When was the church built?"),
        ("Analysts had forecast a profit of $3 million.", "What was the profit?"),
        ("It was once believed that the sun orbits the earth.", "What orbits the earth?"),
        # It holds only for some.
        ("Parking is free for guests only.", "Is parking free?"),
        ("Delivery is free on orders over $50.", "Is delivery free?"),
        # Another number.
        ("Profit was $5 million, down from $8 million.", "Was profit $8 million?"),
        ("One in five adults smokes.", "Do five adults smoke?"),
        ("The hall seats two hundred people.", "Does the hall seat two people?"),
        ("Ann has two hundred hats.", "Does Ann have two hats?"),
        ("The fee is $10 a month.", "How much is the fee per year?"),
        ("Ann has 40 hats. She lost some hats.", "How many hats does Ann have?"),
        ("Ann has 40 hats. She sold half of them.", "How many hats does Ann have?"),
        ("Ann has 40 hats. She bought ten more.", "How many hats does Ann have?"),
        ("Ann has 40 apples. She ate two apples.", "How many apples does Ann have?"),
    ],
)
def test_no_answer_is_firm(base, text, question):
    base.tell(text)
    assert [a.text for a in base.ask(question) if a.confidence >= 0.5 and a.text != "maybe"] == []


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Harvard University was founded in 1636.", "When was Harvard founded?", "1636"),
        ("The Hudson River froze in 1821.", "When did the Hudson freeze?", "in 1821"),
        ("The oak tree fell in May.", "When did the oak fall?", "in May"),
        ("George Washington died in 1799.", "When did Washington die?", "in 1799"),
        ("The Kingdom of Spain joined in 1986.", "When did Spain join?", "in 1986"),
        ("Ann lives in the north of Wales.", "Who lives in Wales?", "Ann"),
        ("The cake is sugar-free.", "What is free of sugar?", "The cake"),
        ("Profit was $5 million, down from $8 million.", "Was profit $5 million?", "yes"),
        ("Parking is free for guests only.", "Is parking free for guests?", "yes"),
        ("Agnes Thorne (1874–1951) was a botanist.", "When was Agnes Thorne born?", "1874"),
        ("Ann's invention of the pump changed mining.", "Who invented the pump?", "Ann"),
        ("Taldo has 1.9 million people.", "How many people does Taldo have?", "1.9 million"),
        ("Ann has twenty-five hats. She lost two hats.", "How many hats does Ann have?", "23"),
        ("Ann has 40 hats. She bought ten coats.", "How many hats does Ann have?", "40"),
    ],
)
def test_a_longer_wording_of_the_same_thing_still_answers(base, text, question, expected):
    base.tell(text)
    first = base.ask(question)[0]
    assert first.text == expected
    assert first.confidence >= 0.5


def test_a_phrase_of_one_member_of_a_list_does_not_go_with_another(answers):
    assert "tea" not in answers(
        "Ann drinks tea at noon and coffee at night.", "What does Ann drink at night?"
    )
    assert answers("Ann sent a card to Tom and a box to Eve.", "What did Ann send to Eve?") == [
        "a box"
    ]


def test_a_clause_without_its_verb_keeps_its_own_subject(answers):
    text = "Moira ordered the salmon, and Keith the lamb."
    assert "Moira" not in answers(text, "Who ordered the lamb?")
    assert answers(text, "What did Moira order?") == ["the salmon"]


@pytest.mark.parametrize(("model", "expected"), [("A", "two years"), ("B", "three years")])
def test_the_heading_decides_between_parallel_sections(base, model, expected):
    section = "## Model {}\n\nThe warranty lasts {} years.\n\n"
    base.tell(section.format("A", "two") + section.format("B", "three"), "kettles.md")
    answers = base.ask(f"How long does the warranty last for Model {model}?")
    assert [answer.text for answer in answers] == [expected]


def test_an_instruction_answers_only_for_the_task_of_its_own_heading(base):
    sections = "## Windows\n\nRun the installer.\n\n## Linux\n\nUnpack the archive.\n"
    base.tell(f"# Installation\n\n{sections}", "guide.md")
    first = base.ask("How do I install it on Windows?")[0]
    assert (first.text, first.confidence) == ("Run the installer", 0.7)
    assert all(answer.confidence < 0.5 for answer in base.ask("How do I install it on Android?"))
