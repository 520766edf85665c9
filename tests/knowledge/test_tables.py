import json

import networkx as nx

from semantics.build.manifest import checksums
from semantics.runtime.tables import COMPILED


def test_the_tables_match_their_manifest_and_stay_small():
    manifest = json.loads((COMPILED / "manifest.json").read_text(encoding="utf-8"))
    assert checksums(COMPILED) == manifest["tables"]
    assert sum(path.stat().st_size for path in COMPILED.rglob("*")) < 55_000_000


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
