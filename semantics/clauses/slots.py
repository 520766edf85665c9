"""A phrase's place in a clause."""

from typing import NamedTuple

POSITIONS = {
    "nsubj": "subject",
    "nsubj:pass": "subject",
    "csubj": "subject",
    "csubj:pass": "subject",
    "obj": "object",
    "iobj": "indirect_object",
    "obl": "oblique",
    "obl:agent": "oblique",
    "obl:unmarked": "oblique",
    "obl:tmod": "oblique",
    "obl:npmod": "oblique",
    "ccomp": "complement",
    "xcomp": "open_complement",
    "advcl": "adverbial",
    "advmod": "adverb",
    "aux": "auxiliary",
    "compound:prt": "particle",
    "discourse": "discourse",
    "vocative": "discourse",
    "cc": "discourse",
    "expl": "expletive",
}
NOUN_POSITIONS = {"nmod": "oblique", "nmod:poss": "possessor", "acl": "complement"}


class Slot(NamedTuple):
    head: int
    relation: str
    position: str
    marker: str  # its preposition or subordinator
    via: str  # how a phrase that is not the predicate's own dependent was reached
    follows: int = -1  # the first conjunct, if this is a later one
