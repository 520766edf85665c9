"""A phrase's place in a clause."""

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
NOUN_POSITIONS = {ud.NMOD: "oblique", ud.NMOD_POSS: "possessor", ud.ACL: "complement"}


class Slot(NamedTuple):
    head: int
    relation: str
    position: str
    marker: str  # its preposition or subordinator
    via: str  # how a phrase that is not the predicate's own dependent was reached
    follows: int = -1  # the first conjunct, if this is a later one
