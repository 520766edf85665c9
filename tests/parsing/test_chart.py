"""The chart, held against Lark's Earley parser."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semantics.parsing import chart
from semantics.parsing.chart_rows import LOOSE, NONE, UNIT, Lattice
from semantics.parsing.earley import Forest
from semantics.text.sentences import lines_of

TAGS = ["DET.DT", "NOUN.NN", "VERB.VBD", "ADP.IN", "ADJ.JJ", "AUX.MD", "PRON.PRP", "CCONJ.CC"]
RELATIONS = ["nsubj", "obj", "det", "case", "obl", "nmod", "amod", "aux", "conj", "cc", "compound"]
NO_WILDCARDS = 1000 * UNIT


def run(function, grammar, lattice, wildcard_cost):
    floors = np.full(len(lattice.is_punctuation), NONE, np.int32)
    return function(lattice, grammar.tables, floors, wildcard_cost, -1)


def random_lattice(grammar, tags, seed):
    """Every arc of the chosen relations, with random scores. Each word's best is to be the root."""
    rng, arcs, rows = np.random.default_rng(seed), {}, []
    for word in range(len(tags)):
        heads = [head for head in range(len(tags)) if head != word]
        own = {(word, h, r): -int(rng.integers(1, 400)) for h in heads for r in RELATIONS}
        own[word, word, "root"] = 0
        arcs |= own
        best_first = sorted(own.items(), key=lambda item: -item[1])
        rows += [[h, grammar.relations.index(r), score] for (_, h, r), score in best_first]
    places = np.arange(len(tags) + 1)
    tag_rows = np.array([[0, grammar.tags.index(tag), 0] for tag in tags], np.int32)
    offsets = places * (len(rows) // len(tags))
    marks = np.zeros(len(tags), bool)
    return arcs, Lattice(np.array(rows, np.int32), offsets, tag_rows, places, marks)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(TAGS), min_size=1, max_size=4), st.integers(0, 1000))
def test_the_chart_finds_the_best_of_earleys_parses(engine, tags, seed):
    grammar = engine.language.parser.grammar
    arcs, lattice = random_lattice(grammar, tags, seed)
    totals = [
        sum(arcs[arc] for arc in found.arcs)
        for found in Forest(grammar, tags, list(range(len(tags)))).derivations()
        if all(arc in arcs for arc in found.arcs)
    ]
    chosen, _, total = run(chart.best_derivation.to_compile, grammar, lattice, NO_WILDCARDS)
    if totals:
        assert (total, chosen[:, LOOSE].any()) == (max(totals), False)
    else:
        assert chosen[:, LOOSE].any()


@pytest.mark.parametrize(
    "text", ["The child broke the toy.", "Did she eat beans with a fork?", "Ann wants to leave."]
)
def test_a_complete_parse_is_one_that_earley_lists(engine, sentence, text):
    words = [word for word in sentence(text).best.words if word.pos != "PUNCT"]
    tags = [f"{word.pos}.{word.xpos}" for word in words]
    forest = Forest(engine.language.parser.grammar, tags, [word.index for word in words])
    arcs = {(w.index, w.head, w.relation.split(":")[0]) for w in words if w.head is not None}
    assert arcs in [
        {(word, head, template.split("_")[0]) for word, head, template in found.arcs}
        for found in forest.derivations()
    ]


def test_the_compiled_chart_agrees_with_the_interpreted(engine):
    parser = engine.language.parser
    text = "If the man who sold us the car calls, tell him that it broke down. Of the and ran."
    kernel = chart.best_derivation
    kernel.expect(10_000)
    for lattice in parser.score(list(engine.segments(lines_of(text))))[1]:
        results = [run(f, parser.grammar, lattice, 2000) for f in (kernel.to_compile, kernel)]
        assert all(map(np.array_equal, *results))
