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
]


@given(st.lists(st.sampled_from(SENTENCES), max_size=7))
def test_links_lead_back_to_words_of_the_document(engine, sentences):
    document = engine.analyze(" ".join(sentences))
    for number, sentence in enumerate(document):
        for mention in sentence.mentions:
            for link in mention.antecedents + mention.alternatives:
                assert -number <= link.sentence <= 0
                assert link.head < len(document[number + link.sentence].tokens)
