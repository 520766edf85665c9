import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import GrammarError, InputError, Source, methods

TOY = Source(
    "toy.lark",
    """
    s: np vp
    np: ADJ? N
    vp: V | V ADV | V np
    N: "people" | "laugh"
    V: "laugh" | "people"
    ADJ: "old" | "people"
    ADV: "loudly"
    """,
)
PAIRS = Source("pairs.lark", 'start: s\ns: s s | "a"')
STRATEGIES = ["top-down", "bottom-up", "chart"]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_strategy_finds_the_parse(strategy):
    trace = methods.trace(TOY, "People laugh loudly.", strategy)
    assert trace.trees == ["(s (np (N People)) (vp (V laugh) (ADV loudly)))"]


@given(st.lists(st.sampled_from(["people", "laugh", "old", "loudly"]), min_size=1, max_size=4))
def test_the_strategies_agree(words):
    first, *others = (sorted(methods.trace(TOY, words, strategy).trees) for strategy in STRATEGIES)
    assert others == [first, first]


def test_top_down_backtracks():
    actions = [step.action for step in methods.trace(TOY, "people laugh loudly", "top-down").steps]
    assert actions.index("fail") < actions.index("backtrack") < actions.index("accept")


def test_the_chart_enters_each_dotted_arc_once():
    steps = methods.trace(TOY, "people laugh loudly").steps
    assert ("open", "s -> np • vp", "0-1") in steps
    assert len(steps) == len(set(steps))


def test_left_recursion_is_reported_by_top_down_and_parsed_by_the_others():
    with pytest.raises(GrammarError, match=r"left-recursive \(s -> s\)"):
        methods.trace(PAIRS, "a a", "top-down")
    assert [len(methods.trace(PAIRS, "a a a a a", s).trees) for s in STRATEGIES[1:]] == [14, 14]


def test_huge_ambiguity_is_bounded():
    assert "the first 100 parses" in str(methods.trace(PAIRS, ["a"] * 25))
    with pytest.raises(InputError, match="limit of 20,000 steps"):
        methods.trace(PAIRS, ["a"] * 25, "bottom-up")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rules"),
        ('s: t "a"\nt: "a"?', "t can be empty"),
        ('s: t | "a"\nt: s', "unary cycle"),
        ("s: missing", "line 1.*missing"),
    ],
)
def test_faulty_grammars_are_explained(text, message):
    with pytest.raises(GrammarError, match=message):
        methods.trace(Source("mine.lark", text), "a")


def test_a_word_outside_the_grammar_is_named():
    with pytest.raises(InputError, match="lacks 'cry'"):
        methods.trace(TOY, "people cry")
