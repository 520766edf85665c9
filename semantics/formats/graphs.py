"""A reading as an NLTK tree or a NetworkX graph. Both libraries are imported on first use."""

from typing import TYPE_CHECKING, Any

from semantics.results import Reading, Sentence

if TYPE_CHECKING:
    import networkx as nx
    import nltk


def nltk_tree(reading: Reading) -> "nltk.Tree":
    """The phrase structure. Its leaves are the tokens, with brackets as -LRB- and -RRB-."""
    from nltk import Tree

    return Tree.fromstring(reading.tree)


def graph(sentence: Sentence, reading: Reading | None = None) -> "nx.MultiDiGraph":
    """A node for each token, by its index, and edges from heads and from predicates.

    An edge's `kind` is "dependency" or "role", and its `label` is the relation or the role.
    No attribute is None, so the graph can be written as GraphML.
    """
    import networkx as nx

    network = nx.MultiDiGraph(text=sentence.text, lang=sentence.lang)
    network.add_nodes_from((i, token._asdict()) for i, token in enumerate(sentence.tokens))
    if not (reading or sentence.readings):
        return network
    reading = reading or sentence.best
    for word in reading.words:
        network.add_node(word.index, **_fields(word, "lemma", "pos", "sense", "entity"))
        if word.head is not None:
            network.add_edge(word.head, word.index, kind="dependency", label=word.relation)
    for number, frame in enumerate(reading.frames):
        status = _fields(frame, "roleset", "verb_class", "negated", "asserted", "stance", "modal")
        for argument in frame:
            network.add_edge(
                frame.predicate,
                argument.head,
                kind="role",
                label=argument.role,
                propbank=argument.label,
                frame=number,
                **_fields(argument, "text", "rule", "probability"),
                **status,
            )
    return network


def _fields(result: object, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(result, name)) is not None}
