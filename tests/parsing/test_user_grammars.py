import pytest

from semantics import Engine, GrammarError, Source
from semantics.parsing.compiler import check_loaded

VERB_LAST = "%extend clause: nsubj{np} obj{np} verb"
VERB_FIRST = "%extend clause: verb nsubj{np} obj{np}"


def extended(text, **options):
    return Engine(grammars=[Source("mine.lark", f"// mine\n{text}")], **options)


@pytest.mark.parametrize(
    ("rule", "text"),
    [(VERB_LAST, "The child the toy broke."), (VERB_FIRST, "Broke the child the toy.")],
)
def test_an_order_that_english_lacks_takes_effect(sentence, rule, text):
    found = extended(rule).analyze(text)[0]
    frame = found.best.frames[0]
    assert found.grammatical
    assert (frame["agent"].head, frame["patient"].head) in [(1, 3), (2, 4)]
    assert found.best.frames != sentence(text).best.frames


def test_a_new_rule_leaves_plain_sentences_alone(sentence):
    text = "Yesterday the farmer sold the old horse to a neighbour."
    assert extended(VERB_LAST).analyze(text)[0].best.frames == sentence(text).best.frames


def test_overriding_a_rule_away_leaves_a_wildcard(sentence):
    engine = extended("%override ?possessor: POSSESSIVE_PRONOUN | np case{PARTICLE}")
    assert sentence("She took Ann's hand.").complete
    assert not engine.analyze("She took Ann's hand.")[0].complete


def test_earley_counts_and_ranks_every_parse():
    found = Engine(parser="earley").analyze("I saw the man with the telescope.")[0]
    attached = {reading.words[6].head for reading in found.readings}
    assert found.parses >= len(found.readings)
    assert attached >= {1, 3}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("spare: np", "spare is unreachable"),
        ("%extend clause: nsubj{nps} verb", "did you mean 'np'"),
        ("%extend clauze: np", "did you mean 'clause'"),
        ("clause: np", "%extend clause"),
        ("%extend clause: np verb", "2 heads"),
        ("%extend clause: nsubj{np} obj{np}", "0 heads"),
        ("subj{x}: x\n%extend clause: subj{np} verb", "unknown relation 'subj'"),
        ('%extend np: "via"', "matches tags, not words"),
        ("%extend np: np_conjunct\n%extend np_conjunct: np", "unary cycle"),
        ("%extend clause: verb obj{np}*", "recursion"),
        ("%import common.WS", "%import is not allowed"),
        ("%extend clause: verb ~ 100000", "~ is not allowed"),
        ("%extend clause: verb" + " obj{np}?" * 40, "over the limit"),
        ("again{x}: again{x} x", "only names a relation"),
        ("%extend clause: verb (", "Expecting"),
    ],
)
def test_faults_are_reported_with_their_line(text, message):
    with pytest.raises(GrammarError, match=rf"mine.lark, line [23]: .*{message}"):
        extended(text)


def test_every_built_in_rule_is_reached(engine):
    grammar = engine.language.parser.grammar
    own = [source for source in grammar.sources if "relations" not in source.name]
    check_loaded(grammar.lark, own, grammar.tags, grammar.relations)
    with pytest.raises(GrammarError, match="unreachable"):
        check_loaded(
            grammar.lark, [*own, Source("x", "spare: np")], grammar.tags, grammar.relations
        )
