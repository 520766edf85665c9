"""Search, sources, dates, conversations, evidence and users' constraints."""

import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semantics import Engine, InputError, KnowledgeBase, RuleError
from semantics.knowledge.sources import Source
from semantics.qa.constraints.clashes import COMPARISONS

CLUB = "The stadium opened in 1998. Omar Reyes designed the stadium. Tickets cost $20."


def texts(answers):
    return [answer.text for answer in answers]


def test_search_gives_the_sentences_that_bear_on_it(base):
    base.tell(CLUB, "club")
    first, second = base.search("stadium designer", limit=2)
    assert first.sentence == CLUB[first.start : first.end] == "Omar Reyes designed the stadium."
    assert second.sentence == "The stadium opened in 1998."
    assert base.search("penguin") == []


def test_a_question_can_be_held_to_one_source(base):
    base.tell("Ann founded the club. Ann walked to the barn.", "old")
    base.tell("Tom founded the club. Ann walked to the shed.", "new")
    assert texts(base.ask("Who founded the club?", source="old")) == ["Ann"]
    assert texts(base.ask("Where is Ann?", source="old")) == ["in the barn"]
    assert texts(base.ask("Where is Ann?")) == ["in the shed"]
    assert {each.source for each in base.search("club", source="new")} == {"new"}
    with pytest.raises(InputError, match="old"):
        base.ask("Who founded the club?", source="olde")


def test_the_records_of_a_table_are_asked_under_its_name(base):
    base.tell("id,text\na,Ann sang.\nb,Tom danced.\n", "notes.csv")
    base.tell("Eve danced.", "other")
    assert texts(base.ask("Who danced?", source="notes.csv")) == ["Tom"]


def test_a_later_date_outweighs_the_order_of_telling(base):
    base.tell("Ann is in Rome. The fee is $15.", "new", date=datetime.date(2024, 3, 5))
    base.tell("Ann is in Oslo. The fee is $10.", "old", date="2020")
    for _ in range(2):
        assert texts(base.ask("Where is Ann?")) == ["in Rome"]
        assert texts(base.ask("What is the fee?")) == ["$15"]
        assert texts(base.ask("Is the fee $10?")) == ["no"]
        base.reanalyze()


@pytest.mark.parametrize("date", ["March", "2024-13", "2024-02-30", "24", 2024, "2024/03/05"])
def test_a_date_that_is_not_iso_is_refused(base, date):
    with pytest.raises(InputError, match="2024-03-05"):
        base.tell("Ann sang.", date=date)
    assert base.sources() == []


def test_sources_that_disagree_are_both_shown_and_neither_is_sure(base):
    base.tell("Tom stole the ring.", "paper")
    base.tell("Tom did not steal the ring.", "letter")
    answers = base.ask("Did Tom steal the ring?")
    assert [(a.text, a.evidence[0].source) for a in answers] == [("no", "letter"), ("yes", "paper")]
    assert all(answer.confidence < 0.5 for answer in answers)


def test_a_first_name_alone_does_not_join_two_sources(base):
    base.tell("Ann took the key.", "one")
    base.tell("Ann went to Paris.", "two")
    (answer,) = base.ask("Where is the key?")
    assert answer.confidence < 0.5
    assert "the same “Ann”" in answer.steps[-1]


def test_a_pronoun_follows_the_turns_before(base):
    base.tell("Mira Tolen founded Norvex. Mira Tolen was born in 1961. Eve Lang was born in 1975.")
    (first, *_) = base.ask("When was she born?", follows=["Who founded Norvex?", "Mira Tolen"])
    assert "1961" in first.text
    assert first.steps[0] == "the question is read as “When was Mira Tolen born?”"


def test_a_guessed_pronoun_costs_confidence_and_adds_its_sentence(base):
    base.tell("John met Peter. He bought a kite.", "guess")
    base.tell("John met Peter. John bought a kite.", "plain")
    guessed, plain = (base.ask("Who bought a kite?", source=name)[0] for name in ("guess", "plain"))
    assert guessed.text == plain.text == "John"
    assert guessed.confidence < plain.confidence
    assert [each.sentence for each in guessed.evidence] == ["He bought a kite.", "John met Peter."]


def test_a_negation_is_marked_in_the_evidence(base):
    text = "Tom never stole the ring."
    base.tell(text)
    (evidence,) = base.ask("Did Tom steal the ring?")[0].evidence
    assert text[slice(*evidence.negation)] == "never"


def test_a_respelt_name_is_never_sure(base):
    base.tell("Zolmex contains lactose.")
    (answer,) = base.ask("Does Zolmax contain lactose?")
    assert (answer.text, answer.confidence < 0.5) == ("yes", True)


def with_rules(text):
    return KnowledgeBase(engine=Engine(Source("mine.toml", text)))


def test_a_rule_file_switches_a_constraint_off():
    base = with_rules('[lexicon.constraints.qualifier]\neffect = "none"\n')
    base.tell("Mira is the vice president.")
    assert texts(base.ask("Who is the president?"))[:1] == ["Mira"]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('mine]\neffect = "veto"\ncompares = "marker"\nwords = []', "line 3.*'markers'"),
        ('qualifier]\neffect = "vetoes"', "line 2.*'veto'"),
    ],
)
def test_a_faulty_constraint_is_refused_at_its_line_when_it_is_loaded(rules, message):
    with pytest.raises(RuleError, match=f"mine.toml, {message}"):
        Engine(Source("mine.toml", f"[lexicon.constraints.{rules}\n"))


def test_a_rule_file_may_name_every_comparison(engine):
    used = {rule["compares"] for rule in engine.language.lexicon["constraints"].values()}
    assert used == COMPARISONS.keys()


PIECES = ["who", "what", "is", "not", "the", "stadium", "or", "1998", "(", ")", "?", "how", "many"]
PIECES += ["Omar", "did", "before", "of", "'s", "$", "he", "north", "-", "é", "cost", ":", "all"]


@pytest.fixture(scope="module")
def club():
    with KnowledgeBase() as base:
        base.tell(
            f"# Club\n\n{CLUB}\n\nBring:\n\n- a hat\n\n| A | B |\n|-|-|\n| 1 | 2 |\n", "club.md"
        )
        yield base


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(" ".join))
def test_any_question_gets_well_formed_answers(club, question):
    text = club.text("club.md")
    if any(map(str.isalnum, question)):
        for answer in club.ask(question):
            assert answer.text
            assert 0 < answer.confidence <= 1
            for each in answer.evidence:
                assert text[each.start : each.end] == each.sentence
                assert each.start <= each.span[0] < each.span[1] <= each.end
        assert all(each.sentence in text for each in club.search(question))
