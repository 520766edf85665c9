import json
import random

import networkx as nx
import pytest

from semantics.build.manifest import checksums
from semantics.runtime.tables import COMPILED, SortedLines


def test_the_tables_match_their_manifest_and_stay_small():
    manifest = json.loads((COMPILED / "manifest.json").read_text(encoding="utf-8"))
    assert checksums(COMPILED) == manifest["tables"]
    assert sum(path.stat().st_size for path in COMPILED.rglob("*")) < 55_000_000


@pytest.mark.parametrize("size", [0, 1, 31, 32, 33, 64, 500])
def test_sorted_lines_behave_as_the_list_does(size):
    chance = random.Random(size)
    keys = {"".join(chance.choices("ab é\U0001f600", k=chance.randint(0, 6))) for _ in range(3000)}
    listed = sorted(chance.sample(sorted(keys), size))
    lines = SortedLines("".join(f"{line}\n" for line in listed))
    assert list(lines) == [lines[place] for place in range(len(lines))] == listed
    for key in [*keys, "\n".join(listed[:2]), "\ud800"]:
        assert lines.find(key) == (listed.index(key) if key in listed else -1)


def test_ancestors_follow_the_hypernym_graph(engine):
    wordnet = engine.language.wordnet
    graph = wordnet.graph()
    assert len(graph) == 117_659
    for name in ("dog.n.01", "paris.n.01", "restrain.v.01"):
        found = {wordnet.names[synset] for synset in wordnet.ancestors(wordnet.synset(name))}
        assert found == nx.descendants(graph, name) | {name}


def test_a_verb_that_verbnet_lacks_borrows_a_class(engine):
    usage = engine.language.verbs.entries("microcopy", "v")[0]
    assert usage.borrowed_from
    assert usage.verb_class.name
