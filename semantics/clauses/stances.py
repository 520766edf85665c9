"""How a text stands towards a clause, and the records that say so."""

from functools import lru_cache
from typing import Final, NamedTuple

ASSERTED: Final = "asserted"
REPORTED: Final = "reported"  # said or believed by someone else
DENIED: Final = "denied"
HEDGED: Final = "hedged"  # possible or likely
SUPPOSED: Final = "supposed"  # a condition, a dream, or only mentioned
ASKED: Final = "asked"
ORDERED: Final = "ordered"
WISHED: Final = "wished"  # wanted, planned or agreed

STANCES = (ASSERTED, REPORTED, DENIED, HEDGED, SUPPOSED, ASKED, ORDERED, WISHED)


class Signs(NamedTuple):
    """What a clause's own words show, apart from the clauses around it."""

    negated: bool
    modal: str | None
    tense: str | None  # past, present or future; None if the clause is not finite
    aspect: str  # simple, progressive, perfect or perfect progressive
    stance: str


class Speaker(NamedTuple):
    """The source of a report or a denial."""

    text: str
    head: int | None  # None if it is named in another sentence


class Status(NamedTuple):
    """All that is known of a clause's truth."""

    negated: bool
    modal: str | None
    tense: str | None
    aspect: str
    stance: str
    speaker: Speaker | None
    scoped: bool  # under negation, a modal, a condition or a dream

    @property
    def asserted(self) -> bool:
        return self.stance == ASSERTED


# Few of these differ, and looking one up is quicker than making it.
kept_signs = lru_cache(1024)(Signs)
kept_status = lru_cache(1024)(Status)
