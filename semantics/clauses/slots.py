"""The slots that phrases fill in a clause."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from semantics.text import ud

POSITIONS = {
    ud.NSUBJ: "subject",
    ud.NSUBJ_PASS: "subject",
    ud.CSUBJ: "subject",
    ud.CSUBJ_PASS: "subject",
    ud.OBJ: "object",
    ud.IOBJ: "indirect_object",
    ud.OBL: "oblique",
    ud.OBL_AGENT: "oblique",
    ud.OBL_UNMARKED: "oblique",
    ud.OBL_TMOD: "oblique",
    ud.OBL_NPMOD: "oblique",
    ud.CCOMP: "complement",
    ud.XCOMP: "open_complement",
    ud.ADVCL: "adverbial",
    ud.ADVMOD: "adverb",
    ud.AUX: "auxiliary",
    ud.COMPOUND_PRT: "particle",
    ud.DISCOURSE: "discourse",
    ud.VOCATIVE: "discourse",
    ud.CC: "discourse",
    ud.EXPL: "expletive",
}
NOUN_POSITIONS = {
    ud.NMOD: "oblique",
    ud.NMOD_POSS: "possessor",
    ud.ACL: "complement",
    ud.COMPOUND: "compound",
}
# The ways to reach a phrase that is not the predicate's own dependent, each with an example.
VIAS = {
    "control": "Ann tried to leave",
    "object control": "Ann told Tom to leave",
    "conjunct": "Ann came and left",
    "later conjunct": "washed and sliced the carrots",
    "purpose": "Ann saved to buy it",
    "gerund": "after buying it, Ann left",
    "adjunct": "Ann left, waving",
    "relative": "the car that Ann sold",
    "participle": "the car sold by Ann",
    "attributive": "visiting aunts",
    "infinitive": "a book to read",
    "owner": "Ann's plan to leave",
    "tough": "the book is easy to read",
    "fronted": "what do you want to eat",
    "report": "prices rose, Ann said",
    "raised": "bought a stake in Zenco for $5",
    "arranged": "Ann had her watch repaired",
    "ellipsis": "Ann left, and Tom did too",
    "light verb": "Ann took a walk",
    "support verb": "Ann completed the sale",
}
# These follow from the construction, although PropBank's annotators mostly leave them unmarked.
SURE_VIAS = frozenset(
    ["purpose", "gerund", "owner", "report", "raised", "arranged", "light verb", "support verb"]
)


class Slot(NamedTuple):
    """A phrase that may have a role in a clause."""

    head: int
    relation: str
    position: str
    marker: str  # its preposition or subordinator
    via: str  # one of VIAS; empty for the predicate's own dependent
    follows: int = -1  # the first conjunct, if this is a later one


# Most slots recur from sentence to sentence, and looking one up is quicker than making it.
kept_slot = lru_cache(4096)(Slot)


def subject_slot(head: int, via: str = "") -> Slot:
    return kept_slot(head, ud.NSUBJ, "subject", "", via)


def object_slot(head: int, via: str = "") -> Slot:
    return Slot(head, ud.OBJ, "object", "", via)


def slot_at(slots: Iterable[Slot], *positions: str) -> Slot | None:
    """The first slot in one of the positions."""
    for slot in slots:
        if slot.position in positions:
            return slot
    return None
