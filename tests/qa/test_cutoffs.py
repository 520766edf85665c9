"""An answer does not depend on how much else was told after it."""

import pytest


def first(base, question):
    return next((answer.text for answer in base.ask(question)), None)


def test_the_latest_move_counts_however_many_earlier_ones_follow_it(base):
    earlier = (f"In {1800 + n} Ann moved to {('Rome', 'Oslo')[n % 2]}." for n in range(120))
    base.tell(" ".join(["In 2020 Ann moved to Paris.", *earlier]))
    assert first(base, "Where is Ann?") == "in Paris"


@pytest.mark.parametrize("other", ["", "Tom bought a dog."])
def test_a_hyponym_is_found_behind_many_other_facts(base, other):
    base.tell(" ".join(["Ann bought a poodle.", other, *["Ann bought a book."] * 120]))
    assert first(base, "Did Ann buy a dog?") == "yes"
    assert first(base, "What animal did Ann buy?") == "a poodle"


def test_the_first_of_thousands_of_holdings_is_still_held(base):
    base.tell("Ann took the key. " + "Ann took the cup, the hat, the pen and the map. " * 1300)
    assert first(base, "Does Ann have the key?") == "yes"
    assert first(base, "How many things does Ann have?") == "5"


def test_a_thing_follows_its_owner_through_many_hands(base):
    names = ["Tom", "Eve", "Sam", "Mary", "John", "Lucy", "Peter", "Jane", "Paul", "Emma"]
    earlier = (f"In {1900 + n} {name} took the key." for n, name in enumerate(names))
    base.tell(" ".join(["In 2020 Ann took the key. In 2021 Ann went to Paris.", *earlier]))
    assert first(base, "Where is the key?") == "in Paris"


@pytest.mark.parametrize("later", ["Ann ate a cake. " * 510, "Ann sold a cake. " * 20])
def test_a_change_is_found_behind_many_later_mentions(base, later):
    base.tell("Ann is the mayor. Ann resigned. Ann lives in Oslo. Ann moved to Paris. " + later)
    assert first(base, "Is Ann the mayor?") == "no"
    assert "Paris" in first(base, "Where does Ann live?")


def test_every_answer_is_listed_however_many_sentences_match(base):
    names = ["Tom", "Eve", "Sam", "Mary", "John", "Lucy", "Peter", "Jane"]
    base.tell("".join(f"{name} sold a car. " for name in [*names, *["Ann"] * 30]))
    assert {answer.text for answer in base.ask("Who sold a car?")} == {*names, "Ann"}


def test_a_fact_is_found_behind_many_sentences_with_the_same_words(base):
    base.tell("Tom did not steal the ring. " + "Ann said that Tom stole the ring. " * 20)
    assert first(base, "Did Tom steal the ring?") == "no"


@pytest.mark.parametrize(
    ("since", "question", "answer"),
    [
        ("", "Who is the mayor?", "Ann"),
        ("Ann resigned. Ann is the mayor again. ", "Is Ann the mayor?", "yes"),
    ],
)
def test_a_title_is_found_behind_many_mentions_of_its_holder(base, since, question, answer):
    base.tell("Ann is the mayor. " + since + "Ann ate a cake. " * 250)
    assert first(base, question) == answer
