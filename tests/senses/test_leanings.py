import pytest

from semantics import Engine


def attached_to(sentence, lemma):
    words = sentence.best.words
    return words[next(word for word in words if word.lemma == lemma).head].lemma


@pytest.fixture
def with_rule(tmp_path):
    def analyze(rule, text, **options):
        (path := tmp_path / "rule.toml").write_text(f"[[attachment]]\n{rule}\n")
        return Engine(path, **options).analyze(text)[0]

    return analyze


@pytest.mark.parametrize(
    ("text", "lemma", "head"),
    [
        ("The hunter shot the deer with the antlers.", "antler", "deer"),
        ("The hunter shot the deer with the rifle.", "rifle", "shoot"),
        ("He bought the car with the sunroof.", "sunroof", "car"),
        ("The astronomer observed the planet with the rings.", "ring", "planet"),
        ("The astronomer observed the planet with the telescope.", "telescope", "observe"),
        ("The cook hit the man with his hand.", "hand", "hit"),
        ("He filled the car with petrol.", "petrol", "fill"),
        ("She put the letter from the bank in the drawer.", "bank", "letter"),
    ],
)
def test_the_verb_and_the_noun_settle_attachment(sentence, text, lemma, head):
    assert attached_to(sentence(text), lemma) == head


def test_without_restrictions_the_scorer_decides():
    text = "The hunter shot the deer with the antlers."
    assert attached_to(Engine(without=["restrictions"]).analyze(text)[0], "antler") == "shoot"


@pytest.mark.parametrize("choice", ['prefer = "noun"', 'forbid = "verb"'])
def test_a_rule_moves_a_phrase_to_the_noun(with_rule, choice):
    rule = f'marker = "with"\nobject_is = "tool"\n{choice}'
    assert attached_to(with_rule(rule, "He hit the nail with a hammer."), "hammer") == "nail"
    assert attached_to(with_rule(rule, "He hit the nail with vigour."), "vigour") == "hit"


def test_a_rule_makes_an_arc_that_the_scorer_does_not_offer(with_rule):
    rule = 'marker = "of"\nverb = "drink"\nprefer = "verb"'
    assert attached_to(with_rule(rule, "She drank a glass of milk."), "milk") == "drink"
    assert attached_to(with_rule(rule, "She spilled a glass of milk."), "milk") == "glass"


def test_rules_hold_for_two_phrases_at_once_and_without_restrictions(with_rule):
    text = "Ann hit the nail with a hammer and Tom cut the rope with a knife."
    moved = with_rule('marker = "with"\nprefer = "noun"', text, without=["restrictions"])
    assert [attached_to(moved, tool) for tool in ("hammer", "knife")] == ["nail", "rope"]


def test_all_three_types_must_hold(with_rule):
    rule = 'verb_is = "cut.v.01"\nnoun_is = "food"\nobject_is = "tool"\nprefer = "noun"'
    assert attached_to(with_rule(rule, "She cut the bread with a knife."), "knife") == "bread"
    assert attached_to(with_rule(rule, "She cut the rope with a knife."), "knife") == "cut"


def test_the_explanation_gives_the_reason(engine, sentence):
    explained = engine.explain(sentence("The hunter shot the deer with the antlers."))
    assert "“antlers” leans toward “deer”: a part of the noun" in explained
