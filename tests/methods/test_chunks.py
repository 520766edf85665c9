from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import InputError, methods
from semantics.methods.parsing.treebank import node_of
from semantics.methods.tagging.chunks import spans_of, tags_of
from semantics.methods.tagging.clause_tags import tree_clauses

SENTENCES = [
    [tuple(token.split("/")) for token in line.split()]
    for line in (
        "You/PRP/B-NP will/MD/B-VP see/VB/I-VP the/DT/B-NP dog/NN/I-NP ././O",
        "Dogs/NNS/B-NP bark/VBP/B-VP at/IN/B-PP the/DT/B-NP cat/NN/I-NP ././O",
        "Dogs/NNS/B-NP know/VBP/B-VP that/IN/B-SBAR the/DT/B-NP cat/NN/I-NP ././O",
    )
]
tagged_words = st.lists(
    st.tuples(
        st.sampled_from(["the", "that", "new"]), st.sampled_from(["DT", "NN", "IN", "VBD", "??"])
    ),
    max_size=8,
)


@pytest.fixture(scope="module")
def chunker():
    return methods.train_chunker(SENTENCES * 3)


@pytest.fixture(scope="module")
def clause_tagger(trees):
    return methods.train_clause_tagger(trees * 3)


def test_new_words_are_chunked_by_their_tags(chunker, tmp_path):
    chunker.save(tmp_path / "model.json")
    tagged = [("We", "PRP"), ("may", "MD"), ("buy", "VB"), ("a", "DT"), ("hat", "NN"), (".", ".")]
    for model in (chunker, methods.load_model(tmp_path / "model.json")):
        assert model.tag(tagged) == ["B-NP", "B-VP", "I-VP", "B-NP", "I-NP", "O"]


def test_words_that_change_the_label_get_states_of_their_own():
    model = methods.train_chunker(SENTENCES * 100)
    assert model.words == {"at", "that"}
    assert [model.tag([t[:2] for t in row])[2] for row in SENTENCES[1:]] == ["B-PP", "B-SBAR"]
    assert methods.train_chunker(SENTENCES, words=["The"]).words == {"the"}


@given(tagged=tagged_words)
def test_any_input_gets_well_formed_tags(chunker, tagged):
    tags = chunker.tag(tagged)
    assert tags == tags_of(spans_of(tags), len(tagged))


def test_an_inside_tag_that_continues_nothing_opens_a_chunk():
    assert spans_of(["I-NP", "I-NP", "I-VP", "O", "I-VP"]) == [
        ("NP", 0, 2),
        ("VP", 2, 3),
        ("VP", 4, 5),
    ]


def test_bad_input_is_refused(chunker):
    with pytest.raises(InputError, match="pairs"):
        chunker.tag(["You", "go"])
    with pytest.raises(InputError, match="triples"):
        methods.train_chunker([[("You", "PRP")]])


def test_clauses_are_learnt_from_trees(clause_tagger, trees):
    assert tree_clauses(node_of(trees[4])) == [(0, 7), (2, 6)]
    assert clause_tagger.clauses(trees[4].pos()) == [(0, 7), (2, 6)]


@given(tagged=tagged_words)
def test_clauses_never_cross(clause_tagger, tagged):
    clauses = clause_tagger.clauses(tagged)
    assert all(0 <= start < end <= len(tagged) for start, end in clauses)
    assert not any(a < c < b < d for (a, b), (c, d) in combinations(clauses, 2))
