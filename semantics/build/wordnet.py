"""WordNet 3.0, read with NLTK, as arrays. No gloss is kept."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

import networkx as nx
import numpy as np
from nltk.corpus import names, wordnet

from semantics.runtime.tables import Array, Ragged, Table

PARTS_OF_SPEECH = "nvar"
# WordNet's sentence frames, by number.
FRAME_COMPLEMENTS = {
    "none": (1, 2, 3, 4, 12, 13, 22, 23, 27),
    "object": (5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31),
    "two_objects": (5, 14),
    "complement": (26, 29, 34),
    "open_complement": (5, 6, 7, 24, 25, 28, 29, 32, 33, 35),
}


@cache
def all_synsets() -> list[Any]:
    """Every synset, in the order that gives it its id: by name."""
    return sorted(wordnet.all_synsets(), key=lambda synset: synset.name())


@cache
def synset_ids() -> dict[Any, int]:
    return {synset: number for number, synset in enumerate(all_synsets())}


@cache
def synset_of_key() -> dict[str, int]:
    return {lemma.key(): i for i, synset in enumerate(all_synsets()) for lemma in synset.lemmas()}


def takes_object(verb: str, sense: int) -> bool:
    """Whether one of the verb's sentence frames in that sense has an object."""
    lemmas = (lemma for lemma in all_synsets()[sense].lemmas() if lemma.name().lower() == verb)
    return any(
        frame in FRAME_COMPLEMENTS["object"] for lemma in lemmas for frame in lemma.frame_ids()
    )


def hypernym_graph() -> nx.DiGraph:
    """An edge from each synset to each of its hypernyms, instance links included; no cycles."""
    ids, graph = synset_ids(), nx.DiGraph()
    graph.add_nodes_from(ids.values())
    for synset, number in ids.items():
        parents = synset.hypernyms() + synset.instance_hypernyms()
        graph.add_edges_from((number, ids[parent]) for parent in sorted(parents))
    for component in sorted(map(sorted, nx.strongly_connected_components(graph))):
        if len(component) > 1:  # restrain and inhibit are each other's hypernym
            graph.remove_edge(*nx.find_cycle(graph.subgraph(component), component[0])[0])
    return graph


def build_wordnet(table: Table) -> None:
    synsets, ids, graph = all_synsets(), synset_ids(), hypernym_graph()
    index = wordnet._lemma_pos_offset_map
    keys = sorted(
        f"{lemma} {pos}" for lemma in index for pos in PARTS_OF_SPEECH if index[lemma].get(pos)
    )
    senses, counts, capitalised = [], [], []
    for key in keys:
        lemma, pos = key.split()
        of_lemma = [wordnet.synset_from_pos_and_offset(pos, offset) for offset in index[lemma][pos]]
        senses.append([ids[synset] for synset in of_lemma])
        for synset in of_lemma:
            spellings = [form for form in synset.lemmas() if form.name().lower() == lemma]
            counts.append(sum(form.count() for form in spellings))
            capitalised.append(all(not form.name().islower() for form in spellings))
    supersenses = sorted({synset.lexname() for synset in synsets})
    table.write(
        synsets=[synset.name() for synset in synsets],
        supersenses=supersenses,
        supersense=np.array([supersenses.index(s.lexname()) for s in synsets], np.uint8),
        hypernyms=Ragged.of([list(graph.successors(number)) for number in range(len(synsets))]),
        wholes=link_pairs(_wholes),
        derivations=link_pairs(_source_verbs),
        entries=keys,
        senses=Ragged.of(senses),
        counts=np.array(counts, np.uint16),
        capitalised=np.array(capitalised),
        irregular=_irregular_forms(),
        first_names=_first_names(),
    )


def link_pairs(linked: Callable[[Any], list[Any]]) -> Array:
    """A row of noun synsets in ascending order, over a row of what each is linked to."""
    ids = synset_ids()
    nouns = (synset for synset in ids if synset.pos() == "n")
    pairs = sorted({(ids[noun], ids[other]) for noun in nouns for other in linked(noun)})
    return np.array(pairs, np.int32).reshape(-1, 2).T


def _wholes(synset: Any) -> list[Any]:
    return [*synset.part_holonyms(), *synset.substance_holonyms()]


def _source_verbs(synset: Any) -> list[Any]:
    forms = (form for lemma in synset.lemmas() for form in lemma.derivationally_related_forms())
    return [form.synset() for form in forms if form.synset().pos() == "v"]


def _irregular_forms() -> list[str]:
    return sorted(
        f"{form} {pos}\t{' '.join(lemmas)}"
        for pos in PARTS_OF_SPEECH
        for form, lemmas in wordnet._exception_map[pos].items()
    )


def _first_names() -> list[str]:
    genders = defaultdict(set)
    for gender in ("female", "male"):
        for name in names.words(f"{gender}.txt"):
            genders[name.strip().lower()].add(gender[0])
    return sorted(f"{name}\t{''.join(sorted(letters))}" for name, letters in genders.items())
