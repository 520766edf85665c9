"""The names of the Universal Dependencies relations, and the groups of them that stages share.

Write `from semantics.text import ud`, then `relation == ud.NSUBJ` or `relation in ud.SUBJECTS`.
They are plain strings, defined at https://universaldependencies.org/u/dep/.
"""

from typing import Final

# Subjects and other core dependents.
NSUBJ: Final = "nsubj"
NSUBJ_PASS: Final = "nsubj:pass"
NSUBJ_OUTER: Final = "nsubj:outer"
CSUBJ: Final = "csubj"
CSUBJ_PASS: Final = "csubj:pass"
CSUBJ_OUTER: Final = "csubj:outer"
EXPL: Final = "expl"
OBJ: Final = "obj"
IOBJ: Final = "iobj"
CCOMP: Final = "ccomp"
XCOMP: Final = "xcomp"

# Other dependents of a predicate.
OBL: Final = "obl"
OBL_AGENT: Final = "obl:agent"
OBL_ARG: Final = "obl:arg"
OBL_UNMARKED: Final = "obl:unmarked"
OBL_TMOD: Final = "obl:tmod"
OBL_NPMOD: Final = "obl:npmod"
ADVCL: Final = "advcl"
ADVCL_RELCL: Final = "advcl:relcl"
ADVMOD: Final = "advmod"
DISCOURSE: Final = "discourse"
DISLOCATED: Final = "dislocated"
VOCATIVE: Final = "vocative"
AUX: Final = "aux"
AUX_PASS: Final = "aux:pass"
COP: Final = "cop"
MARK: Final = "mark"

# Dependents of a noun.
NMOD: Final = "nmod"
NMOD_POSS: Final = "nmod:poss"
NMOD_DESC: Final = "nmod:desc"
NMOD_UNMARKED: Final = "nmod:unmarked"
APPOS: Final = "appos"
NUMMOD: Final = "nummod"
ACL: Final = "acl"
ACL_RELCL: Final = "acl:relcl"
AMOD: Final = "amod"
DET: Final = "det"
DET_PREDET: Final = "det:predet"
CASE: Final = "case"

# Coordination, multiword units and loose joins.
CONJ: Final = "conj"
CC: Final = "cc"
CC_PRECONJ: Final = "cc:preconj"
COMPOUND: Final = "compound"
COMPOUND_PRT: Final = "compound:prt"
COMPOUND_LVC: Final = "compound:lvc"
FIXED: Final = "fixed"
FLAT: Final = "flat"
LIST: Final = "list"
PARATAXIS: Final = "parataxis"
ORPHAN: Final = "orphan"
GOESWITH: Final = "goeswith"
REPARANDUM: Final = "reparandum"
PUNCT: Final = "punct"
ROOT: Final = "root"
DEP: Final = "dep"

SUBJECTS = frozenset([NSUBJ, NSUBJ_PASS])  # those that are noun phrases
CLAUSAL_SUBJECTS = frozenset([CSUBJ, CSUBJ_PASS])
OUTER_SUBJECTS = frozenset([NSUBJ_OUTER, CSUBJ_OUTER])  # "the plan" in "the plan is to leave"
OBJECTS = frozenset([OBJ, IOBJ])
CORE_ARGUMENTS = SUBJECTS | OBJECTS
COMPLEMENTS = frozenset([XCOMP, CCOMP])
AUXILIARIES = frozenset([AUX, AUX_PASS])
AUXILIARIES_AND_COPULA = AUXILIARIES | {COP}
PASSIVE_SIGNS = frozenset([AUX_PASS, NSUBJ_PASS, CSUBJ_PASS, OBL_AGENT])
MARKERS = frozenset([CASE, MARK])  # prepositions and subordinators
RELATIVE_CLAUSES = frozenset([ACL_RELCL, ADVCL_RELCL])
NOUN_CLAUSES = frozenset([ACL, ACL_RELCL])  # the clauses that modify a noun
NAME_PARTS = frozenset([FLAT, COMPOUND, NMOD_DESC])
COORDINATORS = frozenset([CC, CC_PRECONJ])
