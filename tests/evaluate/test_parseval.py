import pytest
from nltk import Tree

from semantics.evaluate.parseval import brackets_of, parseval
from semantics.methods.parsing.treebank import node_of

GOLD = "(TOP (S (NP (DT a) (NN dog)) (VP (VBD ate) (NP (NN rice))) (. .)))"


def score(text):
    gold, said = (node_of(Tree.fromstring(tree)) for tree in (GOLD, text))
    figures = parseval(gold, brackets_of(said), [tag for _, tag in said.tagged()], labelled=True)
    return {name: part / whole for name, (part, whole) in figures.items()}


def test_punctuation_and_the_root_do_not_count():
    figures = score("(S (NP (DT a) (NN dog)) (VP (VBD ate) (NP (NN rice) (, .))))")
    assert figures["labelled"] == figures["exact"] == figures["tags"] == 100


def test_a_case_worked_by_hand():
    figures = score("(S (X (NP (DT a) (NN dog)) (VBN ate)) (NP (NN rice)) (ADVP (. .)))")
    assert (figures["labelled precision"], figures["labelled recall"]) == (75, 75)
    assert (figures["crossing brackets"], figures["no crossing"], figures["tags"]) == (1, 0, 75)
    assert figures["unlabelled"] == pytest.approx(200 / 3)
