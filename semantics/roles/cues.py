"""The cues that a phrase's role is read from."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from semantics.clauses.finder import Clause
from semantics.knowledge.fillers import Filler
from semantics.knowledge.rules import Kind
from semantics.parsing.parses import Parse

_BARE = frozenset(["subject", "object", "indirect_object"])
_COMPLEMENTS = frozenset([*_BARE, "complement", "open_complement", "attribute"])


class Cues(NamedTuple):
    """Named as in a rule's `when`. A cue that is absent or switched off is empty, or None."""

    predicate: str
    relation: str
    position: str
    voice: str
    marker: str
    case: str
    animate: bool | None
    pos: str
    via: str
    has: frozenset[str]
    kinds: frozenset[Kind]
    word: str  # only if some rule names it
    beside: str = ""  # for an object: a preposition that the verb's frames pair it with
    valency: str = ""  # of the verb, where a dictionary gives it
    agrees: bool | None = None  # with the verb, where endings show it

    @property
    def place(self) -> str:
        """The position or marker as VerbNet's frames, which are all active, would have it."""
        if self.position == "subject" and self.voice == "passive":
            return "object"
        if self.relation == "obl:agent":
            return "subject"
        if self.position == "subject" and len(self.has) == 1:
            return "sole subject"
        return self.marker if self.marker and self.position == "oblique" else self.position

    @property
    def frame_place(self) -> str:
        return f"object {self.beside}" if self.beside else self.place

    @property
    def alternation(self) -> bool:
        return bool(self.beside)


def with_alternation(cues: list[Cues], frames: Collection[str]) -> list[Cues]:
    """'load hay onto the truck', 'load the truck with hay': the preposition decides the object."""
    for oblique in cues:
        if (
            oblique.marker
            and oblique.position == "oblique"
            and f"object {oblique.marker}" in frames
        ):
            return [
                own._replace(beside=oblique.marker) if own.place == "object" else own
                for own in cues
            ]
    return cues


@lru_cache(1000)
def _complements(positions: tuple[str, ...]) -> frozenset[str]:
    """One set for many clauses, since cues are kept as the keys of caches."""
    return frozenset(positions)


def read_cues(
    parse: Parse,
    clause: Clause,
    fillers: list[Filler],
    named_words: Collection[str],
    without: Collection[str],
) -> list[Cues]:
    """The cues of each of the clause's slots."""
    has = _complements(tuple([s.position for s in clause.slots if s.position in _COMPLEMENTS]))
    found = []
    for slot, filler in zip(clause.slots, fillers, strict=True):
        word = parse.words[slot.head]
        cues = Cues(
            clause.kind,
            slot.relation,
            slot.position,
            clause.voice,
            slot.marker,
            "" if slot.via else word.features.get("case", ""),
            filler.animate,
            word.pos,
            slot.via or "direct",
            has,
            filler.kinds,
            word.key if word.key in named_words else "",
        )
        found.append(switch_off(cues, without) if without else cues)
    return found


def switch_off(cues: Cues, without: Collection[str]) -> Cues:
    if "position" in without:
        cues = cues._replace(has=frozenset())
        if cues.position in _BARE:
            cues = cues._replace(relation="", position="", via="")
    if "case" in without:
        cues = cues._replace(marker="", case="", relation=cues.relation.partition(":")[0])
    if "animacy" in without:
        cues = cues._replace(animate=None)
    return cues
