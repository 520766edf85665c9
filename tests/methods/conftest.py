"""Tiny made-up corpora."""

import pytest
from nltk import Tree

TREES = """
(S (NP (DT the) (NN dog)) (VP (VBD saw) (NP (DT a) (NN cat))) (. .))
(S (NP (DT a) (NN cat)) (VP (VBD slept)) (. .))
(S (NP (PRP she)) (VP (VBD ate) (NP (NN rice)) (PP (IN with) (NP (DT a) (NN fork)))) (. .))
(S (NP (PRP he)) (VP (VBD ate) (NP (NP (NN rice)) (PP (IN with) (NP (NNS beans))))) (. .))
(S (NP (PRP he)) (VP (VBD said) (SBAR (IN that) (S (NP (DT the) (NN cat)) (VP (VBD slept))))) (. .))
(S (NP (DT the) (JJ old) (NN dog)) (VP (VBD slept) (PP (IN on) (NP (DT the) (NN rug)))) (. .))
"""
BASS = {
    "music": [
        "play guitar band",
        "play band loud",
        "guitar song loud",
        "band song drum",
        "drum guitar",
    ],
    "fish": ["fish lake boat", "fish river boat", "lake river hook", "boat hook bait", "bait lake"],
}


@pytest.fixture(scope="session")
def trees():
    return [Tree.fromstring(line) for line in TREES.strip().split("\n")]


@pytest.fixture
def tree_file(tmp_path):
    (path := tmp_path / "trees.mrg").write_text(TREES)
    return path


@pytest.fixture(scope="session")
def examples():
    """Only two contexts in five have `play` or `fish`."""
    return [
        ([("the", "DT"), ("bass", "NN"), (",", ","), *((w, "NN") for w in words.split())], 1, sense)
        for sense, contexts in BASS.items()
        for words in contexts * 4
    ]
