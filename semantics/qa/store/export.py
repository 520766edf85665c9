"""Facts as plain data, and as a graph."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from semantics.qa.answers import Evidence
from semantics.qa.store.facts import Fact

if TYPE_CHECKING:
    import networkx as nx


def record(number: int, fact: Fact, evidence: Evidence) -> dict[str, Any]:
    return {
        "id": number,
        "source": evidence.source,
        "sentence": evidence.sentence,
        "start": evidence.start,
        "predicate": fact.lemma,
        "kind": fact.kind,
        "sense": fact.sense or None,
        "negated": fact.negated,
        "asserted": fact.asserted,
        "modal": fact.modal or None,
        "tense": fact.tense or None,
        "arguments": [
            {
                "role": phrase.role or phrase.slot,
                "marker": phrase.marker or None,
                "text": phrase.name,
                "thing": phrase.thing,
                "sense": phrase.sense or None,
                "span": [evidence.start + phrase.start, evidence.start + phrase.end],
                "confidence": round(phrase.weight, 2),
            }
            for phrase in fact.phrases
        ],
    }


def graph(records: Iterable[dict[str, Any]]) -> "nx.MultiDiGraph":
    """A fact's node is its number, and a thing's is its name."""
    import networkx as nx

    network = nx.MultiDiGraph()
    for fact in records:
        fields = {k: v for k, v in fact.items() if k not in ("id", "arguments") and v is not None}
        network.add_node(fact["id"], **fields)
        for argument in fact["arguments"]:
            if argument["thing"] not in network:
                network.add_node(argument["thing"], kind="thing", text=argument["text"])
            role, confidence = argument["role"], argument["confidence"]
            network.add_edge(fact["id"], argument["thing"], role=role, confidence=confidence)
    return network
