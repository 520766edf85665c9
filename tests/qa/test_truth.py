import pytest


@pytest.mark.parametrize(
    "text",
    [
        "Tom is going to steal the ring.",
        "The ring is going to be stolen by Tom.",
        "Ann wrongly claimed that Tom stole the ring.",
        "The paper falsely reported that Tom stole the ring.",
        "Tom nearly stole the ring.",
        "Tom apparently stole the ring.",
        "It is not true that Tom stole the ring.",
        "It is unlikely that Tom stole the ring.",
        "The rumour that Tom stole the ring is false.",
        "In her dream, Tom stole the ring.",
        "Either Tom stole the ring or Ann lost it.",
        "Tom died before he stole the ring.",
        "When Tom steals the ring, he will be rich.",
    ],
)
def test_what_is_supposed_is_no_fact(answers, check, text):
    check(text, "Who stole the ring?", [])
    assert answers(text, "Did Tom steal the ring?") == ["maybe"]


def test_a_report_that_nobody_makes_gives_only_a_guess(check):
    check("Tom was charged with stealing the ring.", "Who stole the ring?", None)


@pytest.mark.parametrize(
    "text",
    [
        "Tom stole the ring, Ann claims.",
        'Ann said, "It was dark. Tom stole the ring. I saw him."',
        "According to Ann, Tom stole the ring.",
        "Ann said that it was dark because Tom stole the ring.",
        "Ann was so sure that Tom stole the ring.",
    ],
)
def test_a_report_answers_with_its_source_but_settles_nothing(base, text):
    base.tell(text)
    who, whether = (base.ask(q)[0] for q in ("Who stole the ring?", "Did Tom steal the ring?"))
    assert (who.text, who.according_to, whether.text) == ("Tom", "Ann", "maybe")


@pytest.mark.parametrize(
    "text",
    [
        "It is true that Tom stole the ring.",
        "Tom was so poor that he stole the ring.",
        "Ann wants to leave because Tom stole the ring.",
        'Ann said, "It is dark. Go home." Tom stole the ring.',
        'The pipe is 12" long. Tom stole the ring.',
    ],
)
def test_what_only_looks_reported_is_a_fact(answers, text):
    assert answers(text, "Did Tom steal the ring?") == ["yes"]


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Ann, not Tom, stole the ring.", "Did Tom steal the ring?", ["no"]),
        ("Kim likes tea rather than coffee.", "What does Kim like?", ["tea"]),
        ("Tom could not open the door.", "Did Tom open the door?", ["no"]),
        ("Never put salt in the kettle.", "Should I put salt in the kettle?", ["no"]),
        ("Ann was born in 1950.", "Was Ann born in 1960?", ["no"]),
        ("Ann visited Rome in 1950.", "Did Ann visit Rome in 1960?", []),
        ("Ann bought three cups.", "Did Ann buy five cups?", ["no"]),
        ("Ann bought three cups. She bought two cups.", "Did Ann buy five cups?", []),
        ('Ann asked, "Is it late?"', "Who asked something?", ["Ann"]),
    ],
)
def test_denials(answers, text, question, expected):
    assert answers(text, question) == expected


@pytest.mark.parametrize(
    ("text", "some", "every"),
    [
        ("Not every student passed.", "Did a student pass?", "Did every student pass?"),
        ("Not all birds fly.", "Do birds fly?", "Do all birds fly?"),
        ("Ann did not read every book.", "Did Ann read a book?", "Did Ann read every book?"),
    ],
)
def test_not_all_is_not_none(answers, text, some, every):
    assert answers(text, some) in ([], ["maybe"])
    assert answers(text, every) == ["no"]


@pytest.mark.parametrize(
    ("told", "same", "other"),
    [
        ("$5", "$5", "£5"),
        ("5 dollars", "$5", "€5"),
        ("-5", "-5", "5"),
        ("$5 million", "$5 million", "$5"),
    ],
)
def test_the_same_digits_are_not_always_the_same_amount(answers, told, same, other):
    text = f"The balance fell to {told}."
    assert answers(text, f"Did the balance fall to {same}?") == ["yes"]
    assert answers(text, f"Did the balance fall to {other}?") == []
