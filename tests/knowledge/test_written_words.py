"""Terms, names, idioms, tags and lemmas under [words]."""

import pytest

from semantics import Engine, RuleError, Source

WORDS = """
[words]
"torque wrench" = { is_a = "hand_tool.n.01" }
"bill of lading" = { is_a = "document.n.01" }
"fish and chips" = { is_a = "food.n.02" }
"ice-pick" = { is_a = "hand_tool.n.01" }
"Harper & Finch" = { is_a = "company.n.01" }
"Gone with the Wind" = { is_a = "novel.n.01" }
Apple = { is_a = "company.n.01" }
"kick the bucket" = { is_a = "die.v.01" }
"lose one's bottle" = { is_a = "fear.v.02" }
"put up with" = { is_a = "digest.v.03" }
"spin up" = { is_a = "start.v.08" }
noodles = { is_a = "hand_tool.n.01" }
wug = { is_a = "eat.v.01", pos = "VERB" }
wugen = { lemma = "wug", pos = "VERB" }
anent = { pos = "ADP" }
man = { pos = "VERB" }
"गुलाब जामुन" = { is_a = "food.n.02" }
"""


@pytest.fixture(scope="module")
def read():
    engine = Engine([Source("mine.toml", WORDS)])
    return lambda text: engine.analyze(text)[0]


@pytest.mark.parametrize(
    ("text", "phrase", "sense"),
    [
        ("The torque wrenches broke the bolt.", "The torque wrenches", "hand_tool.n.01"),
        ("She signed two bills of lading.", "two bills of lading", "document.n.01"),
        ("He ate fish and chips.", "fish and chips", "food.n.02"),
        ("The ice pick broke the glass.", "The ice pick", "hand_tool.n.01"),
        ("The noodle broke the bolt.", "The noodle", "hand_tool.n.01"),
        ("Harper & Finch bought the mill.", "Harper & Finch", "company.n.01"),
        ("She read Gone with the Wind.", "Gone with the Wind", "novel.n.01"),
        ("Apple bought an apple.", "Apple", "company.n.01"),
        ("Apple bought an apple.", "an apple", "apple.n.01"),
        ("लड़के ने गुलाब जामुन खाया।", "गुलाब जामुन", "food.n.02"),
    ],
)
def test_a_term_or_name_is_one_argument_with_its_sense(read, text, phrase, sense):
    sentence = read(text)
    (frame,) = (frame for frame in sentence.best.frames if frame.kind == "verb")
    assert {argument.text: argument.sense for argument in frame}[phrase] == sense
    assert len(frame.arguments) == 2
    assert sentence.grammatical


@pytest.mark.parametrize(
    ("text", "sense", "phrases"),
    [
        ("The farmer kicked the bucket in May.", "die.v.01", ["The farmer", "in May"]),
        ("She has lost her bottle.", "fear.v.02", ["She"]),
        ("She put up with the noise.", "digest.v.03", ["She", "the noise"]),
        ("They spun the server up.", "start.v.08", ["They", "the server"]),
        ("The children wugged the cake.", "eat.v.01", ["The children", "the cake"]),
        ("The children wugen the cake.", "eat.v.01", ["The children", "the cake"]),
    ],
)
def test_an_idiom_or_verb_is_one_predicate(read, text, sense, phrases):
    (frame,) = read(text).best.frames
    assert (frame.sense, [argument.text for argument in frame]) == (sense, phrases)


def test_a_part_of_speech_changes_the_parse(read):
    assert read("The old man the boats.").best.frames[0].lemma == "man"
    assert read("He wrote anent the matter.").best.words[2].relation == "case"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('blicket = { isa = "tool.n.01" }', "unknown key 'isa'; did you mean 'is_a'"),
        ('blicket = { is_a = "tol.n.01" }', "did you mean 'tool.n.01'"),
        ('blicket = { pos = "NOUNE" }', "did you mean 'NOUN'"),
        ('blicket = { pos = "VERB", is_a = "tool.n.01" }', "which no VERB can mean"),
        ("blicket = {}", "needs is_a, pos or lemma"),
        ('blicket = "tool.n.01"', "must be a table"),
        ('"?" = { pos = "NOUN" }', "letters or digits"),
    ],
)
def test_a_fault_names_the_line_of_its_word(line, message):
    text = f'[words]\nwug = {{ is_a = "tool.n.01", pos = "NOUN" }}\n{line}'
    with pytest.raises(RuleError, match=f"line 3: .*{message}"):
        Engine([Source("mine.toml", text)])
