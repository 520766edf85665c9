import csv
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st


def last_mention(engine, text, word):
    return [m for s in engine.analyze(text) for m in s.mentions if m.text == word][-1]


@pytest.mark.parametrize(
    ("text", "word", "antecedents"),
    [
        ("John, go to school. It is open today.", "It", ["school"]),
        ("Mary met John. He smiled.", "He", ["John"]),
        ("John met Mary. She smiled.", "She", ["Mary"]),
        ("The girl found some coins in a jar. She spent them.", "them", ["some coins"]),
        ("The king called the doctor. He thanked him.", "him", ["the doctor"]),
        ("John saw Peter. Peter hurt himself.", "himself", ["Peter"]),
        ("Mary sat down. Later Susan arrived. She waved.", "She", ["Susan"]),
        ("Mary and John arrived. They sang.", "They", ["Mary", "John"]),
        ("Mary met John. They danced.", "They", ["Mary", "John"]),
        ("The knife lay beside the bread. Mary ate it.", "it", ["the bread"]),
        ("A dog barked. The animal was hungry.", "The animal", ["A dog"]),
        ("Mary has a red car and a blue car. The red car is old.", "The red car", ["a red car"]),
        ("Marie Curie moved to Paris. Curie worked there.", "Curie", ["Marie Curie"]),
        ("Marie Curie moved to Paris. Curie worked there.", "there", ["Paris"]),
        ("The Nile is a long river. The river floods.", "The river", ["The Nile"]),
        ("Mary lost her key.", "her", ["Mary"]),
    ],
)
def test_a_mention_finds_its_antecedent(engine, text, word, antecedents):
    assert [link.text for link in last_mention(engine, text, word).antecedents] == antecedents


@pytest.mark.parametrize(
    ("text", "word", "referent"),
    [
        ("Farmers cover their crops to keep them warm.", "them", "their crops"),
        ("Ann asked Mary to help her.", "her", "Ann"),
        ("Tom saw that Peter hurt himself.", "himself", "Peter"),
        ("In her youth, Ann sang.", "her", "Ann"),
        ("Peter came. He said that Tom left.", "He", "Peter"),
        ("Susan sat down. Then her aunt Mary came.", "her", "Susan"),
        ("The deal closed. Norwell Corp said it will sell a mine.", "it", "Norwell Corp"),
        (
            "Norwell Corp bought Alder Inc. The company also sold a mine.",
            "The company",
            "Norwell Corp",
        ),
        ("Norwell Mining Corp grew. Norwell hired staff.", "Norwell", "Norwell Mining Corp"),
        ("The Rural Water Board met. Later the RWB dug wells.", "the RWB", "Rural Water Board"),
        ("Dr Ann Lee spoke. Lee left. She was tired.", "She", "Ann Lee"),
        ("Her brother Sam came. Later the boy left.", "the boy", "Sam"),
        ("NORWELL BUYS MINE\n\nNorwell Corp grew. It hired staff.", "It", "Norwell Corp"),
        ("Mary met John. They danced.", "They", "Mary and John"),
        ("Norwell Corp said prices fell. Demand will grow, it added.", "it", "Norwell Corp"),
        ("Prices fell, traders said. Japan will buy coal, they said.", "they", "traders"),
        ("Norwell Corp and Alder Inc said they will merge.", "they", "Norwell Corp and Alder Inc"),
    ],
)
def test_a_mention_gives_the_name_that_it_stands_for(engine, text, word, referent):
    assert last_mention(engine, text, word).referent == referent


@pytest.mark.parametrize(
    "text",
    [
        "Ann came. He laughed.",
        "The river rose. It was feared that Ann had drowned.",
        "Norwell Corp grew. He laughed.",
        "Texas Instruments grew. Texas is big.",
        "Norwell Corp grew. Norwell Credit Ltd shrank.",
        "Mr Lee came. Mrs Lee left.",
        "Norwell Corp grew. The council met.",
        "Norwell Corp grew. The new company is in Leeds.",
    ],
)
def test_what_cannot_be_the_same_is_not_linked(engine, text):
    assert engine.analyze(text)[1].mentions == ()


def test_the_company_is_the_one_that_the_passage_is_about(engine):
    text = "Norwell Corp grew. Norwell hired staff. Norwell sued Alder Inc. The company won."
    assert last_mention(engine, text, "The company").referent == "Norwell Corp"


def test_a_pronoun_stays_within_its_headings(engine):
    text = "# Aster\n\nIt weighs a kilo.\n\n## Price\n\nIt is cheap.\n\n# Birch\n\nIt is heavy.\n"
    mentions = [m for s in engine.analyze(text, "markdown") for m in s.mentions if m.text == "It"]
    assert [mention.referent for mention in mentions] == ["Aster", "Aster", "Birch"]


def test_arguments_give_their_referent_in_every_format(engine, cli):
    text = "Ann Lee bought a mine. She sold it."
    for sentence in (engine.analyze(text)[1], pickle.loads(pickle.dumps(engine.analyze(text)[1]))):
        assert [a.referent for a in sentence.best.frames[0]] == ["Ann Lee", "a mine"]
    *_, line = cli("analyze", text, "--format", "json").out.splitlines()
    arguments = json.loads(line)["readings"][0]["frames"][0]["arguments"]
    assert [argument["referent"] for argument in arguments] == ["Ann Lee", "a mine"]
    rows = csv.DictReader(cli("analyze", text, "--format", "csv").out.splitlines())
    assert [row["referent"] for row in rows] == ["", "", "Ann Lee", "a mine"]


def test_a_rival_lowers_the_probability(engine):
    alone, rivalled = (
        last_mention(engine, f"John met {other}. He smiled.", "He") for other in ("Mary", "Peter")
    )
    assert 0.4 < rivalled.probability < 0.9 < alone.probability <= 1


def test_an_ambiguous_pronoun_shows_its_alternatives(engine):
    mention = last_mention(engine, "John met Peter. He smiled.", "He")
    assert {link.text for link in mention.antecedents + mention.alternatives} == {"John", "Peter"}
    assert last_mention(engine, "John met Mary. He smiled.", "He").alternatives == ()


def test_an_omitted_object_is_inferred(engine):
    document = engine.analyze("John, go to school. It is open today. Should you skip?")
    (omitted,) = [mention for mention in document[2].mentions if mention.inferred]
    assert [link.text for link in omitted.antecedents] == ["school"]


@pytest.mark.parametrize("text", ["Mary bought a hat. It rained.", "The hat fell. She laughed."])
def test_nothing_is_linked_to_what_cannot_fit(engine, text):
    assert engine.analyze(text)[1].mentions == ()


SENTENCES = [
    *("Mary met John.", "He thanked her.", "They bought a lamp and a rug.", "It broke."),
    *("The lamp was theirs.", "She went there.", "Should you skip?", "?!"),
    *(
        "In her youth, Ann sang.",
        "Norwell Corp said it grew.",
        "\n\n# The old Norwell Corp mine\n\n",
    ),
    *("\n\n## Price\n\n", "The company, NC, sold its lamps to Tom, Ann and themselves."),
]


@given(st.lists(st.sampled_from(SENTENCES), max_size=7))
def test_links_lead_back_to_words_of_the_document(engine, sentences):
    document = engine.analyze(" ".join(sentences), "markdown")
    for number, sentence in enumerate(document):
        for mention in sentence.mentions:
            assert 0 <= mention.probability <= 1
            for link in mention.antecedents + mention.alternatives:
                assert -number <= link.sentence <= 0
                assert link.head < len(document[number + link.sentence].tokens)


CLAUSES = [
    *("I lost my key", "it rained", "he met Tom", "Ann saw her dog", "the dog bit the dog's owner"),
    *("Norwell Corp sued the company", "they sang", "Tom, a baker, left", "there is a hat"),
]


@given(st.lists(st.sampled_from(CLAUSES), min_size=1, max_size=3))
def test_a_sentence_alone_has_the_links_that_it_has_before_another(engine, clauses):
    text = ", and ".join(clauses)
    text = f"{text[0].upper()}{text[1:]}."
    (alone,), (first, _) = engine.analyze(text), engine.analyze(f"{text} Hello!")
    assert alone.mentions == first.mentions


def test_a_clause_that_is_parsed_as_a_vocative_names_no_hearer(engine):
    text = "Well, whichever one it is, I want you to be able to look back with pride."
    (sentence,) = engine.analyze(text)
    assert all(mention.text != "you" for mention in sentence.mentions)


@pytest.mark.parametrize(
    ("name", "is_linked"), [("Tom", False), ("John", False), ("Smith", True), ("Wilson", True)]
)
def test_she_is_a_mans_first_name_only_if_that_is_a_common_surname(engine, name, is_linked):
    second = engine.analyze(f"{name} resigned. She was tired.")[1]
    assert (name in [link.text for m in second.mentions for link in m.antecedents]) == is_linked
