"""Grammatical relations in Carroll, Briscoe and Sanfilippo's scheme. A word may have two heads."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from semantics.methods.english import ENGLISH
from semantics.results import Sentence
from semantics.text import ud

PARENTS: dict[str, list[str]] = {"dependent": [], **ENGLISH["relations"]["parents"]}
SHARED = frozenset(
    [ud.NSUBJ, ud.CSUBJ, ud.OBJ, ud.IOBJ]
)  # the relations that can give a second head
_NAMES = ENGLISH["relations"]["from_universal"]
_SUBJECTS = frozenset(ENGLISH["clauses"]["subjects"])

Arc = tuple[int, int, str]  # a head (-1 above the root), its dependent, and the UD relation


class Relation(NamedTuple):
    """A grammatical relation between two words."""

    name: str
    head: int
    dependent: int
    marker: int | None = None  # the preposition or subordinator

    def written(self, words: Sequence[str]) -> str:
        """As in `(xcomp to intend leave)`."""
        slots = [words[self.head], words[self.dependent]]
        if is_typed(self.name):
            slots.insert(0, "_" if self.marker is None else words[self.marker])
        return f"({self.name} {' '.join(slots)})"


def universal(relation: str) -> str:
    """The relation without its subtype."""
    return relation.partition(":")[0]


@cache
def lineage(name: str) -> frozenset[str]:
    """The relation and all above it."""
    return frozenset([name]).union(*map(lineage, PARENTS[name]))


def is_typed(name: str) -> bool:
    """Whether its written form starts with a slot for the marker."""
    return not lineage(name).isdisjoint(["mod", "arg_mod", ud.IOBJ, "clausal", ud.AUX, ud.CONJ])


def basic_arcs(sentence: Sentence) -> list[Arc]:
    words = sentence.best.words if sentence.readings else ()
    return [(-1 if w.head is None else w.head, w.index, w.relation) for w in words]


def shared_arcs(sentence: Sentence) -> list[Arc]:
    """The subjects and objects that frames find away from their verb, or beside a conjunct."""
    frames = sentence.best.frames if sentence.readings else ()
    return [
        (frame.head, argument.head, argument.cues.relation)
        for frame in frames
        for argument in frame.arguments
        if frame.kind != "noun"
        and universal(argument.cues.relation) in SHARED
        and argument.cues.via in ("", "control", "object control", "conjunct", "relative")
    ]


def to_relations(basic: Sequence[Arc], shared: Iterable[Arc] = ()) -> list[Relation]:
    """An antecedent among the `shared` arcs takes the place of its relative pronoun."""
    governors = {word: (head, relation) for head, word, relation in basic}
    arcs = {(head, word): relation for head, word, relation in basic if head >= 0}
    for head, word, relation in shared:
        if (head, word) not in arcs and head != word:
            if governors.get(head) == (word, ud.ACL_RELCL):
                alike = (
                    k
                    for k, r in arcs.items()
                    if k[0] == head and universal(r) == universal(relation)
                )
                if pronoun := next(alike, None):
                    del arcs[pronoun]
            arcs[head, word] = relation
    with_subject = {head for head, _, relation in basic if universal(relation) in _SUBJECTS}
    with_two_objects = {head for head, _, relation in basic if relation == ud.IOBJ}
    markers = {head: word for head, word, r in reversed(basic) if r in (ud.CASE, ud.MARK, ud.CC)}
    relations = []
    for (head, word), relation in sorted(arcs.items()):
        name = _NAMES.get(relation) or _NAMES.get(universal(relation))
        if isinstance(name, list):
            name = name[word not in with_subject]
        if relation == ud.OBJ and head in with_two_objects:
            name = "obj2"
        if name:
            relations.append(Relation(name, head, word, markers.get(word)))
    return relations


def relations_of(sentence: Sentence) -> list[Relation]:
    """The best reading's relations. A prepositional phrase with a core label is an `iobj`."""
    frames = sentence.best.frames if sentence.readings else ()
    core = {(f.head, a.head) for f in frames for a in f.arguments if a.label[-1:].isdigit()}
    basic = [
        (head, word, ud.OBL_ARG if relation == ud.OBL and (head, word) in core else relation)
        for head, word, relation in basic_arcs(sentence)
    ]
    return to_relations(basic, shared_arcs(sentence))
