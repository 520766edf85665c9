"""Phrases of a verb that the parser often puts inside its object."""

from semantics.clauses.slots import Slot, slot_at
from semantics.parsing.parses import Parse
from semantics.text import ud

Words = dict[str, frozenset[str]]


def transfer_in(parse: Parse, noun: int, words: Words) -> list[Slot]:
    """`whispered something to Tom`. The phrase is taken out of the object."""
    if parse.words[noun].key not in words["vague_objects"]:
        return []
    phrase = parse.child(noun, (ud.NMOD,))
    if phrase is None or parse.marker(phrase) not in words["transfer_markers"]:
        return []
    parse.set_aside(phrase)
    return [Slot(phrase, ud.OBL, "oblique", parse.marker(phrase), "raised")]


def title_in(parse: Parse, slots: list[Slot]) -> list[Slot]:
    """`named his son John`, `elected Ann captain`. The title is taken out of the object."""
    named = slot_at(slots, "object")
    if named is None or any(s.position == "open_complement" or s.marker == "as" for s in slots):
        return []
    title = parse.child(named.head, (ud.APPOS, ud.FLAT))
    if title != named.head + 1:
        return []
    tags = parse.words[named.head].pos, parse.words[title].pos
    is_owned = parse.child(named.head, (ud.NMOD_POSS,)) is not None  # not `named the actor Tom Lee`
    if tags != ("PROPN", "NOUN") and not (is_owned and tags == ("NOUN", "PROPN")):
        return []
    parse.set_aside(title)
    return [Slot(title, ud.XCOMP, "open_complement", "", "raised")]
