import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semantics import KnowledgeBase

ERRAND = "Ann walked to the shed. She picked up the rake. She ran to the barn."
SHELF = "Mary gave John a book. He put it on the shelf."
TRIP = "In 2001 Ann moved to Oslo. In 1990 she moved to Paris. In 1995 she moved to Rome."


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (SHELF, "Where is the book?", ["on the shelf"]),
        (SHELF, "What is on the shelf?", ["a book"]),
        (SHELF, "Does John have the book?", ["no"]),
        (SHELF, "Is the book in the kitchen?", []),
        (SHELF + " The shelf is in the kitchen.", "Is the book in the kitchen?", ["yes"]),
        (ERRAND, "Where is the rake?", ["in the barn"]),
        (ERRAND, "Who has the rake?", ["Ann"]),
        (ERRAND, "Who is in the barn?", ["Ann"]),
        (ERRAND, "Is Ann in the shed?", ["no"]),
        (ERRAND, "Was Ann in the shed?", ["yes"]),
        (ERRAND, "Where was the rake before the barn?", ["in the shed"]),
        (ERRAND, "Where was Ann after the shed?", ["in the barn"]),
        (ERRAND, "Where was Ann before she ran to the barn?", ["in the shed"]),
        (ERRAND, "Where is Tom?", []),
        (ERRAND + " She dropped it. She went home.", "Where is the rake?", ["in the barn"]),
        (ERRAND + " She dropped it. She went home.", "Where is Ann?", ["home"]),
        (ERRAND + " She dropped it.", "What is Ann carrying?", ["nothing"]),
        (ERRAND + " She sold the rake to Tom.", "Who has the rake?", ["Tom"]),
        (ERRAND + " Tom stole it from her.", "How many things does Ann have?", ["none"]),
        (ERRAND + " She did not go to the mill.", "Where is Ann?", ["in the barn"]),
        (ERRAND + " She may go to the mill.", "Where is Ann?", ["in the barn"]),
        (ERRAND + " She left the barn.", "Is Ann in the barn?", ["no"]),
        (ERRAND + " She left the barn.", "Where is Ann?", []),
        ("Ann is in the shed. She left the shed.", "Where is Ann?", []),
        ("Ann is in the shed. She ran to the barn.", "Who is in the shed?", []),
        ("Her brother Sam is in the shed. Sam ran to the barn.", "Where is Sam?", ["in the barn"]),
        ("Ann bought the bicycle. She sold it to Tom.", "Who owns the bicycle?", ["Tom"]),
        (ERRAND, "Is Ann in the shed or the barn?", ["the barn"]),
        (
            "Ann carried the box to the hall and put it on the desk.",
            "Where is the box?",
            ["on the desk"],
        ),
        ("Ann keeps the key under the mat.", "Where is the key?", ["under the mat"]),
        ("The children played in the garden.", "Where are the children?", ["in the garden"]),
        ("Ann bought a boat. She moved it to the shed.", "Who owns the boat?", ["Ann"]),
        ("Ann is in the Andes.", "Is Ann in Peru?", []),
        ("Ann is in Paris.", "Is Ann in London?", ["no"]),
        ("Ann and Tom ran to the barn.", "How many people are in the barn?", ["2"]),
        (
            ERRAND + " Tom went to the mill. Ann dropped the rake there.",
            "Where was the rake before the barn?",
            ["in the shed"],
        ),
        ("Ann took the key.", "Where is the key?", ["with Ann"]),
        (ERRAND + " She went back to the shed.", "Where is the rake?", ["in the shed"]),
        (ERRAND + " She slept in the kitchen.", "Where is Ann?", ["in the kitchen"]),
        (ERRAND + " She broke into the cellar.", "Where is Ann?", ["in the cellar"]),
        ("Ann went to a museum in Paris.", "Where is Ann?", ["in a museum in Paris"]),
        ("Tom stole the key from Ann.", "Does Ann have the key?", ["no"]),
        ("Ann had a boat from 1990 to 1995.", "Who has a boat?", []),
        ("Ann carried the box to the attic.", "Where is Ann?", ["in the attic"]),
        ("Ann is in the shed or the barn.", "Is Ann in the barn?", ["maybe"]),
        ("Ann is in the shed or the barn.", "Is Ann in the attic?", ["no"]),
        ("Ann is in Paris.", "Is Ann in France?", []),
        ("There is a cat in the garden.", "Where is the cat?", ["in the garden"]),
        ("Ann has a dog. Tom has a dog.", "Who has a dog?", ["Tom", "Ann"]),
        ("Ann has five apples. She gave Tom two apples.", "How many apples does Ann have?", ["3"]),
        (TRIP, "Where is Ann?", ["in Oslo"]),
        (TRIP, "Where was Ann before Rome?", ["in Paris"]),
        (TRIP, "Where was Ann in 1997?", ["in Rome"]),
        (
            "Ann went to the mill today. Yesterday she went to the barn.",
            "Where is Ann?",
            ["in the mill"],
        ),
    ],
)
def test_state_follows_the_events(answers, text, question, expected):
    assert answers(text, question) == expected


def test_sending_is_not_going_and_holding_is_not_owning(check):
    check("Ann sent the box to Paris.", "Where is Ann?", None)
    check("Ann picked up the bicycle.", "Who owns the bicycle?", [])


PEOPLE, ROOMS = ["Ann", "Tom"], ["attic", "cellar", "garage"]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(PEOPLE), st.sampled_from([*ROOMS, "use"])), max_size=12))
def test_any_story_ends_as_a_simulation_does(steps):
    base, places, lamp = KnowledgeBase(), dict.fromkeys(PEOPLE, "attic"), "attic"
    base.tell("Ann and Tom walked to the attic. The lamp is in the attic.")
    for person, action in steps:
        if action != "use":
            places[person] = action
            base.tell(f"{person} walked to the {action}.")
        elif lamp == person:
            lamp = places[person]
            base.tell(f"{person} dropped the lamp.")
        elif lamp == places[person]:
            lamp = person
            base.tell(f"{person} took the lamp.")
    assert base.ask("Where is the lamp?")[0].text == f"in the {places.get(lamp, lamp)}"


@pytest.mark.parametrize("release", ["Ann let go of the ball.", "Ann let go of it."])
def test_letting_go_leaves_a_thing_behind(answers, release):
    text = f"Ann went to the hall. Ann took the ball. {release} Ann went to the garden."
    assert answers(text, "Where is the ball?") == ["in the hall"]
    assert answers(text.replace("let go", "did not let go"), "Where is the ball?") == [
        "in the garden"
    ]
