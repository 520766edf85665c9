"""Matches that look whole, and yet must not give a firm answer. The cases are model-labelled."""

import pytest


def firm_answers(base, texts, question):
    for number, text in enumerate(texts):
        base.tell(text, f"source {number}")
    answers = base.ask(question)
    return [each.text for each in answers if each.confidence >= 0.5 and each.text != "maybe"]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        # The answer is of another kind, or counts something else.
        ("The bill was passed by a large majority.", "Who passed the bill?"),
        ("The goods were delivered by truck.", "Who delivered the goods?"),
        ("The house was sold at a loss.", "Where was the house sold?"),
        ("Mira plays the violin.", "What sport does Mira play?"),
        ("Mira bought a car in May.", "In what year did Mira buy a car?"),
        ("Norvex hired 40 engineers.", "How many managers did Norvex hire?"),
        ("The library holds 900 books, the most in Orlen.", "How many libraries are in Orlen?"),
        ("Gas use is rising steadily.", "How much has gas use risen?"),
        # The words are related in another way.
        ("Mira bought a book for Jon.", "Who did Mira buy the book from?"),
        ("Hugo bet against the favourite.", "Who bet on the favourite?"),
        ("Do not eat during the test.", "Can I eat after the test?"),
        ("Orlen, the capital of Taldo, lies on the Wen.", "What is the capital of Orlen?"),
        ("Mira and Jon live in Orlen and Brisk respectively.", "Does Jon live in Orlen?"),
        ("The shop is open daily, but closed on holidays.", "Is the shop open on holidays?"),
        # It is about another time.
        ("Mira will become mayor next year.", "Who is the mayor?"),
        ("Mira worked at Norvex in the 1990s.", "Does Mira work at Norvex?"),
        ("Mira served as mayor from 2010 to 2014.", "Is Mira the mayor?"),
        ("The area was later inhabited by Saxons.", "Who originally inhabited the area?"),
        ("Ama was made bishop in 2016. Owen was made bishop in 2002.", "Who is the bishop?"),
        # It names nobody and nothing, or the question may mean either.
        ("During that time, Orlen declared war.", "When did Orlen declare war?"),
        ("They signed the treaty.", "Who signed the treaty?"),
        ("Mira lives in Orlen. Anna lives in Brisk.", "Where does she live?"),
        # It does not go so far as a no.
        ("Do not use the heater outdoors.", "Can I use the heater?"),
        ("Some employees did not receive a bonus.", "Did any employees receive a bonus?"),
        (
            "Customers can return items within 30 days.",
            "Can customers return items within 10 days?",
        ),
        ("You may take Zolmex with food.", "Can I take Zolmex without food?"),
    ],
)
def test_a_sentence_that_says_something_else_is_no_firm_answer(base, text, question):
    assert firm_answers(base, [text], question) == []


@pytest.mark.parametrize(
    ("first", "later", "question"),
    [
        (
            "The firm employs 200 people.",
            "The firm hired 30 more.",
            "How many people does the firm employ?",
        ),
        ("Mira is the mayor.", "Jon was sworn in as mayor.", "Who is the mayor?"),
        ("Norvex uses Zentra.", "Norvex dropped Zentra.", "Does Norvex use Zentra?"),
        ("The fee is $10.", "The fee was waived.", "What is the fee?"),
        ("The ticket costs $10.", "Tickets are now free.", "How much does the ticket cost?"),
        ("The fee is $10.", "The late fee rose to $15.", "What is the fee?"),
        ("The fee is $10.", "The fee is $15, says the new clerk.", "What is the fee?"),
        ("Ida lives in Tarn.", "Ida lives in New Holt.", "Where does Ida live?"),
    ],
)
def test_a_later_source_leaves_it_open(base, first, later, question):
    assert firm_answers(base, [first, later], question) == []


@pytest.mark.parametrize(
    ("texts", "question", "expected"),
    [
        (
            ["Ida is the coach.", "Tom is the coach of a team that now plays in Holt."],
            "Is Ida the coach?",
            "yes",
        ),
        (["Ida is the coach.", "Tom is the new coach."], "Is Ida the coach?", "no"),
        (["Mira works at Norvex.", "Mira bought a car."], "Does Mira work at Norvex?", "yes"),
        (["Mira runs Norvex. She bought Norvex in May."], "Who runs Norvex?", "Mira"),
        (
            ["The fair will be on Monday.", "The fair was moved to Friday."],
            "When will the fair be?",
            "Friday",
        ),
        (["Henry I died in 1135. Henry II died in 1189."], "When did Henry I die?", "1135"),
        (["The roof was mended by a local firm."], "Who mended the roof?", "a local firm"),
    ],
)
def test_what_holds_stays_firm(base, texts, question, expected):
    assert firm_answers(base, texts, question)[0].endswith(expected)


def test_a_heading_about_buying_tells_of_no_selling(base):
    base.tell("# Norvex buys shares\n\nIt added 300 shares in May.", "news.md")
    assert firm_answers(base, [], "How many shares did Norvex sell?") == []
