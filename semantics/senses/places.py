"""A noun's place by its verb, which is what preferences are kept by.

A place is `subject`, `sole subject` (of a verb with no complement), `object` or a preposition,
as in an active clause.
"""

from collections.abc import Iterator

from semantics.clauses.finder import Clause
from semantics.clauses.slots import Slot
from semantics.knowledge.verb_entries import VerbEntry
from semantics.text import ud

PLACES = ("subject", "sole subject", "object", "with", "in", "on", "to", "from", "for")
SUBJECT_PLACES = ("subject", "sole subject")
_NOT_SUBJECT = PLACES[PLACES.index("object") :]
_COMPLEMENTS = frozenset(["object", "indirect_object", "complement", "open_complement"])
_MARKERS = {
    "instrument": "with",
    "co_agent": "with",
    "location": "in",
    "source": "from",
    "initial_location": "from",
    "goal": "to",
    "destination": "to",
    "recipient": "to",
    "beneficiary": "for",
}


def placed_slots(clause: Clause) -> Iterator[tuple[Slot, str]]:
    """The clause's subjects, objects and prepositional phrases, each with its place."""
    for slot in clause.slots:
        position = slot.position
        if position == "object" or (position == "subject" and clause.voice == "passive"):
            yield slot, "object"
        elif position == "subject":
            is_alone = _COMPLEMENTS.isdisjoint([other.position for other in clause.slots])
            yield slot, "sole subject" if is_alone else "subject"
        elif position == "oblique" and slot.marker:
            yield slot, "subject" if slot.relation == ud.OBL_AGENT else slot.marker


def place_of_role(entry: VerbEntry, role: str) -> str:
    """Where the entry would usually put the role; empty if that is not known."""
    label = next((label for label, name in entry.roles.items() if name == role), "")
    first_label = next(iter(entry.roles), "")
    if label in ("ARG0", "ARG1") or (not label and role in ("agent", "patient", "theme")):
        return "subject" if label == first_label or role == "agent" else "object"
    frames = entry.verb_class.frames.items()
    framed = (place for place, roles in frames if role in roles and place in _NOT_SUBJECT)
    return _MARKERS.get(role) or next(framed, "")
