"""A made-up treebank sentence, brought into line with the grammar."""

import random

from semantics.build.small_treebanks import Normaliser, simple_clauses
from semantics.corpora.treebanks import GoldSentence
from semantics.text.sentences import Given

NOISY = """
सोमवार NOUN 10 obj, को ADP 1 case, राम PROPN 10 nsubj, सिंह PROPN 3 flat:name, ने ADP 3 case,
चाकू NOUN 10 iobj, से ADP 6 case, आम NOUN 10 obj, काट VERB 10 xcomp, दिया VERB 0 root
"""


def normalised(engine):
    rows = [word.split() for word in NOISY.split(",")]
    words = [
        Given(pos=pos, head=int(head) - 1 if head != "0" else place, relation=relation)
        for place, (_, pos, head, relation) in enumerate(rows)
    ]
    return Normaliser(engine.language_of("hi"))(GoldSentence([form for form, *_ in rows], words))


def arcs(tree):
    return {(node.form, node.relation, node.head and node.head.form) for node in tree}


def test_markers_decide_relations_and_content_words_are_heads(engine):
    assert arcs(normalised(engine)) >= {
        ("सोमवार", "obl", "काट"),
        ("राम", "compound", "सिंह"),
        ("सिंह", "nsubj", "काट"),
        ("ने", "case", "सिंह"),
        ("चाकू", "obl", "काट"),
        ("आम", "obj", "काट"),
        ("दिया", "aux", "काट"),
        ("काट", "root", None),
    }


def test_copies_change_the_order_and_keep_the_arcs(engine):
    tree, rng = normalised(engine), random.Random(0)
    copies = [copy for _ in range(30) for copy in simple_clauses(tree, rng)]
    assert all(arcs(copy) <= arcs(tree) for copy in copies)
    assert any(copy[0].form == "आम" for copy in copies)
