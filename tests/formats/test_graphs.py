import networkx as nx

from semantics.formats.graphs import graph, nltk_tree


def edges(found, kind):
    return {
        (found.nodes[a]["text"], data["label"], found.nodes[b]["text"])
        for a, b, data in found.edges(data=True)
        if data["kind"] == kind
    }


def test_the_leaves_of_an_nltk_tree_are_the_tokens(sentence):
    tree = nltk_tree(sentence("The child (Ann) laughed.").best)
    assert tree.leaves() == ["The", "child", "-LRB-", "Ann", "-RRB-", "laughed", "."]


def test_a_graph_has_roles_over_a_dependency_tree(sentence):
    found = graph(sentence("The child broke the toy."))
    assert edges(found, "role") == {("broke", "agent", "child"), ("broke", "patient", "toy")}
    dependencies = [e[:3] for e in found.edges(keys=True, data="kind") if e[3] == "dependency"]
    assert nx.is_arborescence(found.edge_subgraph(dependencies)) and len(dependencies) == 5


def test_a_graph_is_of_the_reading_asked_for(sentence):
    analysed = sentence("I saw the man with the telescope.")
    best, rival = (edges(graph(analysed, reading), "role") for reading in analysed.readings[:2])
    assert best != rival


def test_a_graph_can_be_saved_as_graphml(sentence, tmp_path):
    nx.write_graphml(graph(sentence("The child did not break it.")), tmp_path / "g.graphml")
    assert nx.read_graphml(tmp_path / "g.graphml").nodes["3"]["lemma"] == "not"


def test_a_blank_sentence_is_an_empty_graph(sentence):
    assert len(graph(sentence("\n"))) == 0


def test_a_backslash_is_a_leaf_like_any_other(sentence):
    analysed = sentence("Type \\ or C:\\ here \\")
    assert analysed.best.nltk_tree().leaves() == [token.text for token in analysed.tokens]


def test_a_long_document_has_a_short_repr(engine):
    document = engine.analyze("The cook sliced the bread. " * 30)
    assert repr(document) == "<Document 'The cook sliced the bread.', sentences: 30>"
    assert len(repr(document[0])) < 100
