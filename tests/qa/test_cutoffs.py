"""An answer does not depend on how much else was told after it."""

import pytest

from semantics.qa.answering import retrieval
from semantics.qa.lexis import lexis_of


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
        ("Ann resigned. Ann is mayor again. ", "Who is the mayor?", "Ann"),
        ("Ann resigned. Ann is the mayor again. ", "Is Ann the mayor?", "yes"),
    ],
)
def test_a_title_is_found_behind_many_mentions_of_its_holder(base, since, question, answer):
    base.tell("Ann is the mayor. " + since + "Ann ate a cake. " * 250)
    assert first(base, question) == answer


def is_cut_short(base, question):
    answer = base.ask(question)[0]
    is_said = any("cut short" in step for step in answer.steps)
    assert is_said == (answer.confidence < 0.5)
    return is_said


@pytest.mark.parametrize(("repeats", "is_cut"), [(100, False), (210, True)])
def test_a_yes_is_unsure_if_matching_sentences_were_not_weighed(base, repeats, is_cut):
    base.tell("The bell rang. " * repeats)
    assert is_cut_short(base, "Did the bell ring?") == is_cut


@pytest.mark.parametrize(("repeats", "is_cut"), [(5, False), (20, True)])
@pytest.mark.parametrize("question", ["Who is the mayor?", "Is Ann the mayor?"])
def test_an_answer_is_unsure_if_a_likely_change_was_not_read(base, question, repeats, is_cut):
    base.tell("Ann is the mayor. " + "Ann resigned from the club. " * repeats)
    assert is_cut_short(base, question) == is_cut


def test_an_unread_change_counts_by_its_date_and_not_by_when_it_was_told(base):
    base.tell("Ann resigned from the club. " * 20, "club", date="2024")
    base.tell("Ann is the mayor.", "town", date="2020")
    assert is_cut_short(base, "Who is the mayor?")
    base.tell("Ann is the mayor.", "town", date="2025")
    assert not is_cut_short(base, "Who is the mayor?")


def test_an_answer_is_unsure_if_all_its_words_were_read_only_in_part(base, monkeypatch):
    monkeypatch.setattr(retrieval, "MOST_POSTINGS", 8)
    base.tell("The bell rang. " * 10 + "The phone rang at noon.")
    assert is_cut_short(base, "Did the bell ring?")
    assert not is_cut_short(base, "When did the phone ring?")


def test_an_answer_is_unsure_if_a_synonym_was_read_only_in_part(base, monkeypatch):
    base.tell("Tom repaired the pipe. " + "Eve repaired a cart. " * 10 + "Ann painted the pipe.")
    base.tell("Sam repaired the pipe. " + "Eve cut a pipe. " * 10)
    assert not is_cut_short(base, "Who fixed the pipe?")
    monkeypatch.setattr(retrieval, "MOST_OF_KIN", 1)
    base.tell("The pipe leaked. " * 10 + "Joe repaired the pipe.")
    assert is_cut_short(base, "Who fixed the pipe?")


def test_a_thing_of_another_sort_is_no_firm_answer(check):
    check("Ann bought a lamp.", "Which animal did Ann buy?", None)


def test_the_missing_verb_of_a_question_has_an_empty_stem(engine):
    assert lexis_of(engine.language).stem("") == ""


def test_a_change_to_something_that_shares_one_word_supersedes_nothing(base):
    base.tell("The valve covers the admission side port with a long rubbing surface.", "engines")
    base.tell("Both sides withdrew from the field. A coal-fired plant stood there.", "wars")
    (first, *_) = base.ask("What does the valve cover the admission side port with?")
    assert "surface" in first.text
    assert first.confidence >= 0.5
