import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree, ViterbiParser

from semantics import InputError, methods
from semantics.methods.parsing.annotation import annotated
from semantics.methods.parsing.treebank import node_of

VOCABULARY = ["the", "a", "dog", "cat", "saw", "ate", "rice", "with", "she", ".", "unseen", "("]
sentences = st.lists(st.sampled_from(VOCABULARY), min_size=1, max_size=6)


def shape(tree):
    return Tree.convert(tree).pformat(margin=1000)


@pytest.fixture(scope="module")
def plain(trees):
    return methods.train_pcfg(trees, vertical=1, horizontal=None)


@pytest.fixture(scope="module")
def lexicalised(trees):
    return methods.train_lexicalised(trees * 3)


@pytest.mark.parametrize(("vertical", "horizontal"), [(1, None), (1, 0), (2, 1), (2, 2), (3, 2)])
def test_every_variant_gives_the_treebanks_own_labels(trees, vertical, horizontal):
    tree = methods.train_pcfg(trees, vertical, horizontal).parse(trees[4].leaves())
    assert isinstance(tree, Tree)
    assert shape(tree) == shape(trees[4])


@given(words=sentences)
def test_any_words_get_a_tree(plain, lexicalised, words):
    assert plain.parse(words).leaves() == lexicalised.parse(words).leaves() == words


@given(words=sentences)
def test_the_best_probability_is_that_of_nltks_viterbi_parser(plain, words):
    for sentence in (words, ["she", "saw", *words[:2], "."]):
        expected = next(ViterbiParser(plain.to_nltk(sentence)).parse(sentence), None)
        wanted = expected.prob() if expected else 0
        assert plain.parse(sentence).prob() == pytest.approx(wanted, rel=0.01, abs=0)


def test_the_splits_mark_what_they_are_named_for():
    tree = Tree.fromstring("(S (NP (PRP she)) (VP (VBZ has) (PP (IN at) (NP (NN noon)))))")

    def symbols(vertical, *splits):
        root = annotated(node_of(tree), vertical, splits)
        return {node.label for node in root.phrases()} | {tag for _, tag in root.tagged()}

    assert {"NP ^S", "NP ^PP", "PRP"} <= symbols(2)
    assert "PRP ^NP" in symbols(1, "tag-parents")
    assert "IN ^PP^VP" in symbols(1, "in")
    assert "VBZ have" in symbols(1, "auxiliaries")
    assert "VP finite" in symbols(1, "vp-heads")


def test_traces_and_function_tags_are_removed():
    tree = Tree.fromstring("( (S (NP-SBJ (-NONE- *)) (VP-1 (VB go))))")
    assert [node.label for node in node_of(tree).phrases()][1:] == ["TOP", "S", "VP"]


def test_word_pairs_decide_an_attachment_unless_switched_off():
    pattern = "(S (NP (PRP we)) (VP (VBD ate) {}))"
    of_verb = "(NP (NN rice)) (PP (IN with) (NP (NN {})))"
    of_noun = "(NP (NP (NN rice)) (PP (IN with) (NP (NN {}))))"
    pairs = [
        (of_verb, "ate", "with"),
        (of_verb, "had", "near"),
        (of_noun, "ate", "near"),
        (of_noun, "had", "with"),
    ]
    corpus = [
        Tree.fromstring(
            pattern.format(body.format("tea")).replace("ate", verb).replace("with", marker)
        )
        for body, verb, marker in pairs
    ]
    for bilexical in (True, False):
        model = methods.train_lexicalised(corpus * 20, bilexical)
        right = sum(shape(model.parse(tree.leaves())) == shape(tree) for tree in corpus)
        assert (right == 4) == bilexical


def test_saved_parsers_parse_alike(plain, lexicalised, trees, tmp_path):
    for model in (plain, lexicalised):
        model.save(tmp_path / "model.json")
        words = trees[2].leaves()
        assert methods.load_model(tmp_path / "model.json").parse(words) == model.parse(words)


@pytest.mark.parametrize(
    ("words", "message"), [([], "one word"), ("a b", "list"), (["a"] * 151, "limit")]
)
def test_bad_sentences_are_refused(plain, words, message):
    with pytest.raises(InputError, match=message):
        plain.parse(words)
