import pytest

GIFT = "Mary gave John a book on Monday."
REPAIR = "The plumber fixed the pipe with a wrench because it leaked."
SALE = "Ann sold the car to Tom."
PETS = "The dog chased the ball. The boy chased the dog."


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (GIFT, "Who gave John a book?", ["Mary"]),
        (GIFT, "What did Mary give to John?", ["a book"]),
        (GIFT, "To whom did Mary give a book?", ["John"]),
        (GIFT, "Who did Mary give the book to?", ["John"]),
        (GIFT, "Mary gave the book to whom?", ["John"]),
        (GIFT, "Who was given a book?", ["John"]),
        (GIFT, "What was John given?", ["a book"]),
        (GIFT, "Who was the book given by?", ["Mary"]),
        (GIFT, "Who gives something to someone?", ["Mary"]),
        (GIFT, "When did Mary give John a book?", ["on Monday"]),
        (GIFT, "Who received a book?", ["John"]),
        (
            "Mary handed the football to Fred. Fred passed the football to Mary.",
            "Who gave the football?",
            ["Fred"],
        ),
        (GIFT, "Who did John get the book from?", ["Mary"]),
        (GIFT, "who gave john a book", ["Mary"]),
        (GIFT, "Who gave Mary a book?", []),
        (GIFT, "Who gave John a pen?", None),
        (GIFT, "Who gave John a book on Tuesday?", []),
        (GIFT, "Who sold the book?", []),
        ("Ann met Tom in Paris.", "Where did Ann meet Tom?", ["in Paris"]),
        ("Ann met Tom in Paris.", "Who did Tom meet?", ["Ann"]),
        (REPAIR, "What did the plumber fix the pipe with?", ["a wrench"]),
        (REPAIR, "With what did the plumber fix the pipe?", ["a wrench"]),
        (REPAIR, "How did the plumber fix the pipe?", ["with a wrench"]),
        (REPAIR, "Why did the plumber fix the pipe?", ["because it leaked"]),
        (REPAIR, "Who repaired the pipe?", ["The plumber"]),
        (SALE, "Who bought the car?", ["Tom"]),
        (SALE, "What did Tom buy from Ann?", ["the car"]),
        (SALE, "Who sold the vehicle?", ["Ann"]),
        ("Tom bought the car from Ann.", "Who sold the car?", ["Ann"]),
        ("The window was broken by the boy.", "Who broke the window?", ["the boy"]),
        ("The boy broke the window.", "What broke?", ["the window"]),
        (PETS, "What animal chased something?", ["The dog"]),
        (PETS, "Which toy did the boy chase?", None),
        (PETS, "Who chased the dog?", ["The boy"]),
        ("Ann and Tom sang.", "Who sang?", ["Ann and Tom"]),
        ("Ann sang. Tom sang.", "Who sang?", ["Tom", "Ann"]),
        ("Ann broke the red cup. Tom broke the blue cup.", "Who broke the red cup?", ["Ann"]),
        ("Ann bought three apples.", "How many apples did Ann buy?", ["three"]),
        ("Ann ate two apples. She ate a pear.", "How many things did Ann eat?", ["3"]),
        ("Ann paid 20 dollars.", "How much did Ann pay?", ["20 dollars"]),
        ("Ann opened the door.", "What did Ann do?", ["opened the door"]),
        ("Ann opened the door.", "What happened to the door?", ["Ann opened the door"]),
        ("Tom borrowed Ann's car.", "Whose car did Tom borrow?", ["Ann"]),
        ("Ann turned off the lamp.", "Who turned on the lamp?", []),
        ("The woman who wrote the letter left.", "Who wrote the letter?", ["The woman"]),
        (
            "Ann ate a pear. She swam. She ate a fig.",
            "What did Ann eat before she swam?",
            ["a pear"],
        ),
        (
            "Ann ate a pear. She swam. She ate a fig.",
            "What did Ann do after she swam?",
            ["ate a fig"],
        ),
        ("Ann founded the club.", "Tell me who is the founder of the club.", ["Ann"]),
        ("The mill closed on 7 January 1978.", "When did the mill close?", ["on 7 January 1978"]),
        ("She keeps animals, including pigs.", "What do the animals include?", ["pigs"]),
        ("Ann is a doctor.", "Who is Ann?", ["a doctor"]),
        ("Ann, a doctor, opened the door.", "Who is a doctor?", ["Ann"]),
        ("Ann is ten years old.", "How old is Ann?", ["ten years"]),
        ("The car is red. The car is fast.", "What color is the car?", ["red"]),
        ("The deadline is 3 May.", "When is the deadline?", ["3 May"]),
        ("Each tablet contains 20 mg.", "How much does a tablet contain?", ["20 mg"]),
        (
            "# Calvix 10\n\nEach tablet contains 10 mg.\n\n"
            "# Calvix 20\n\nEach tablet contains 20 mg.",
            "How much does a Calvix 20 tablet contain?",
            ["20 mg"],
        ),
        ("Most birds have hollow bones.", "What has something?", ["Most birds"]),
        ("Ann bought a red car.", "What color is the car?", ["red"]),
        ("Ann wants to buy a boat.", "What does Ann want to buy?", ["a boat"]),
        ("Ann said that Tom stole the ring.", "What did Ann say?", ["that Tom stole the ring"]),
    ],
)
def test_a_question_finds_what_fills_its_gap(check, text, question, expected):
    check(text, question, expected)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Tom stole the ring.", ["yes"]),
        ("The ring was stolen by Tom.", ["yes"]),
        ("Ann knows that Tom stole the ring.", ["yes"]),
        ("Tom did not steal the ring.", ["no"]),
        ("Tom never stole the ring.", ["no"]),
        ("Nobody stole the ring.", ["no"]),
        ("Tom failed to steal the ring.", ["no"]),
        ("Ann said that Tom stole the ring.", ["maybe"]),
        ("Tom might have stolen the ring.", ["maybe"]),
        ("If Tom stole the ring, he is rich.", ["maybe"]),
        ("Tom will steal the ring.", ["maybe"]),
        ("Tom or Ann stole the ring.", ["maybe"]),
        ("Ann stole the ring.", []),
        ("Tom did not steal the ring on Monday.", []),
    ],
)
def test_only_what_is_asserted_is_a_fact(answers, text, verdict):
    assert answers(text, "Did Tom steal the ring?") == verdict
    if " or " not in text and "said" not in text:
        assert ("Tom" in answers(text, "Who stole the ring?")) == (verdict == ["yes"])


def test_a_negative_question_finds_a_negated_event(answers):
    assert answers(
        "Ann signed the form. Tom did not sign the form.", "Who did not sign the form?"
    ) == ["Tom"]


ROOMS = "The hall is north of the study. The attic is north of the hall."
BIRDS = "Birds eat seeds. Penguins do not eat seeds. Polly is a parrot. Percy is a penguin."


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (ROOMS, "What is north of the study?", ["The hall", "The attic"]),
        (ROOMS, "What is the hall south of?", ["The attic"]),
        (ROOMS, "Is the study south of the attic?", ["yes"]),
        (ROOMS, "Is the study north of the attic?", ["no"]),
        (ROOMS, "Is the study east of the attic?", []),
        ("Ann is taller than Tom.", "Who is shorter than Ann?", ["Tom"]),
        ("The lamp is above the desk.", "What is below the lamp?", ["the desk"]),
        ("Eve is the mother of Tom.", "Who is Tom's mother?", ["Eve"]),
        ("Eve is Tom's mother.", "Who is the child of Eve?", ["Tom"]),
        ("Paris is the capital of France.", "What is the capital of France?", ["Paris"]),
        ("Paris is the capital of France.", "What is the capital of Spain?", []),
        (BIRDS, "What does Polly eat?", ["seeds"]),
        (BIRDS, "Does Percy eat seeds?", ["no"]),
        (BIRDS, "What does Percy eat?", []),
        (BIRDS, "Is Polly an animal?", ["yes"]),
        ("Polly is a parrot. Parrots are not mammals.", "Is Polly a mammal?", ["no"]),
        ("Polly is a parrot. Some parrots are pets.", "Is Polly a pet?", None),
        ("Polly is a parrot. Parrots are pets or pests.", "Is Polly a pet?", None),
        ("Polly is a parrot. Not all birds fly.", "Does Polly fly?", None),
        ("Ann is a former nurse.", "Is Ann a professional?", None),
        ("Ann is a former nurse. Nurses wear badges.", "Does Ann wear badges?", None),
        ("Polly, a parrot, lives here. Birds eat seeds.", "Does Polly eat seeds?", ["yes"]),
        ("Goats are afraid of dogs. Bella is a goat.", "What is Bella afraid of?", ["dogs"]),
        ("The goats ate the hay. Bella is a goat.", "What did Bella eat?", None),
    ],
)
def test_relations_and_kinds_support_inferences(check, text, question, expected):
    check(text, question, expected)


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (
            "The road was closed, so Ann took the train.",
            "Why did Ann take the train?",
            ["The road was closed"],
        ),
        ("The storm forced Ann to leave.", "Why did Ann leave?", ["The storm"]),
        ("The storm did not force Ann to leave.", "Why did Ann leave?", []),
        ("Ann left as a result of the storm.", "Why did Ann leave?", ["as a result of the storm"]),
        (
            "Farmers use dogs to herd sheep.",
            "How do farmers herd sheep?",
            ["use dogs"],
        ),
        ("Farmers use dogs to herd sheep.", "Why do farmers use dogs?", ["to herd sheep"]),
        ("The wheel is turned by the wind.", "How is the wheel turned?", ["by the wind"]),
        ("The wheel is turned by the miller.", "How is the wheel turned?", None),
        ("Ann promised to leave in 2030.", "When did Ann promise?", []),
        ("Ann put the key in the box.", "How did Ann put the key?", None),
        ("Ann tried to open the door.", "How did Ann try?", None),
        (
            "Ann washed and dried the cups in the kitchen.",
            "Where did Ann wash the cups?",
            ["in the kitchen"],
        ),
        ("In 2020 Ann bought a house built by Tom.", "When was the house built?", []),
        (
            "The house was finished by December 1928.",
            "When was the house finished?",
            ["by December 1928"],
        ),
        ("The house was finished by December 1928.", "Who finished the house?", []),
        ("If water freezes, it expands.", "When does water expand?", ["If water freezes"]),
        ("If water freezes, it expands.", "What expands?", None),
        ("Farmers do not use dogs to herd sheep.", "How might farmers herd sheep?", []),
        ("The key does not allow guests to open the gate.", "Who opens the gate?", []),
        ("The tool is called a rake.", "What is the tool called?", ["a rake"]),
        ("The tool is used for digging.", "What is the tool used for?", ["digging"]),
        ("The key allows guests to open the gate.", "Who opens the gate?", ["guests"]),
        ("Ann allowed Tom to open the gate.", "Who opened the gate?", []),
        ("Ann found a hidden door.", "What was hidden?", ["door"]),
        ("Ann did not find a hidden door.", "What was hidden?", []),
        ("Monks carry a broom.", "Who carries something?", ["Monks"]),
        ("Ann's car broke. She sold it.", "Who sold the car?", ["Ann"]),
        ("Ann signed the Treaty of Paris (1763).", "What did Ann sign?", ["the Treaty of Paris"]),
        ("Ann let go of the rope.", "What did Ann let go of?", ["the rope"]),
    ],
)
def test_what_a_sentence_says_outside_the_verbs_own_roles(check, text, question, expected):
    check(text, question, expected)


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("Nobody but the club treasurer may open new club accounts.", "Ann Lee"),
        ("If you start a new club, you must remove the name of the club treasurer.", "Ann Lee"),
        ("The new club treasurer is Tom Reed.", "Tom Reed"),
    ],
)
def test_only_what_is_asked_about_being_new_supersedes_an_answer(check, later, expected):
    check(f"Ann Lee is the club treasurer. {later}", "Who is the club treasurer?", [expected])
