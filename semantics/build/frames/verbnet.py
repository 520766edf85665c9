"""VerbNet's classes, with what each inherits from the class above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from semantics.corpora.xml_lexicons import xml_roots
from semantics.knowledge.inventory import CORE_ROLES

# VerbNet names some prepositions by their kind.
_PREPOSITIONS = {
    "loc": "in on at under near over behind",
    "src": "from off out_of",
    "path": "to from into onto through across along around over toward towards",
    "spatial": "in on at to into onto under over through across around",
    "dest": "to into onto",
    "dest_dir": "to toward towards at",
    "dest_conf": "into onto",
    "dir": "through across along around over toward towards",
}
_RENAMED = {"cause": "causer", "predicate": "eventuality", "cotheme": "co_theme"}


@dataclass
class VerbNetClass:
    """A class as its file gives it. `frames` has the roles found in each place of a clause."""

    name: str
    lineage: list[str]
    roles: list[str] = field(default_factory=list)
    members: dict[str, list[str]] = field(default_factory=dict)  # lemma: WordNet sense keys
    frames: dict[str, list[str]] = field(default_factory=dict)
    restrictions: dict[str, list[list[str]]] = field(default_factory=dict)
    complements: set[str] = field(default_factory=set)
    semantics: list[Any] = field(default_factory=list)


def role_name(name: str | None) -> str | None:
    """The name in the inventory; None for a typing slip or something that is no role."""
    plain = re.sub(r"[- ]", "_", (name or "").strip("? ").lower())
    plain = _RENAMED.get(plain, plain)
    return plain if plain in CORE_ROLES else None


def read_verbnet(archive: Path) -> dict[str, VerbNetClass]:
    classes = (c for root in xml_roots(archive) for c in _family(root, VerbNetClass("", [])))
    return {verb_class.name: verb_class for verb_class in classes}


def _family(element: Element, parent: VerbNetClass) -> Iterator[VerbNetClass]:
    name = element.attrib["ID"]
    verb_class = VerbNetClass(
        name,
        [name, *parent.lineage],
        list(parent.roles),
        frames={slot: list(roles) for slot, roles in parent.frames.items()},
        restrictions=dict(parent.restrictions),
        complements=set(parent.complements),
        semantics=list(parent.semantics),
    )
    for member in element.iterfind("MEMBERS/MEMBER"):
        keys = member.get("wn", "").replace("?", "").split()
        verb_class.members[member.attrib["name"].lower().replace("-", "_")] = [
            f"{key}::" for key in keys
        ]
    for role_element in element.iterfind("THEMROLES/THEMROLE"):
        if role := role_name(role_element.get("type")):
            if role not in verb_class.roles:
                verb_class.roles.append(role)
            if groups := _groups(role_element.find("SELRESTRS")):
                verb_class.restrictions[role] = groups
    for frame in element.iterfind("FRAMES/FRAME"):
        _add_frame(verb_class, frame)
    yield verb_class
    for subclass in element.iterfind("SUBCLASSES/VNSUBCLASS"):
        yield from _family(subclass, verb_class)


def _groups(element: Element | None) -> list[list[str]]:
    """A tree of `and` and `or` as groups that must all hold, each by any one of its types."""
    if element is None:
        return []
    if element.tag == "SELRESTR":
        return [[element.attrib["Value"] + element.attrib["type"]]]
    parts = [groups for child in element if (groups := _groups(child))]
    if element.get("logic") == "or" and parts:
        return [[name for groups in parts for name in groups[0]]]
    return [group for groups in parts for group in groups]


def _add_frame(verb_class: VerbNetClass, frame: Element) -> None:
    slots: list[tuple[str, str]] = []
    markers: list[str] = []
    after_verb, complements = False, []
    for part in frame.iterfind("SYNTAX/*"):
        after_verb = after_verb or part.tag == "VERB"
        if part.tag == "PREP":
            kinds = (_PREPOSITIONS.get(kind.attrib["type"], "") for kind in part.iter("SELRESTR"))
            markers = re.findall(r"\w+", part.get("value") or " ".join(kinds)) or ["in"]
        elif part.tag == "NP" and (role := role_name(part.get("value"))):
            shape = _shape(part) if after_verb else "subject"
            slots += [(marker, role) for marker in markers] or [(shape, role)]
            if after_verb and not markers:
                complements.append(shape)
            markers = []
    if complements == ["object", "object"]:
        first = next(place for place, (slot, _) in enumerate(slots) if slot == "object")
        slots[first] = ("indirect_object", slots[first][1])
        verb_class.complements.add("two_objects")
    verb_class.complements.update(complements or ["none"])
    markers = [
        slot for slot, _ in slots if slot not in ("subject", *complements, "indirect_object")
    ]
    slots += [
        (f"object {marker}", role) for slot, role in slots if slot == "object" for marker in markers
    ]
    for slot, role in slots:
        slot = "sole subject" if slot == "subject" and not complements else slot
        roles = verb_class.frames.setdefault(slot, [])
        if role not in roles:
            roles.append(role)
    predicates = [
        [predicate.get("bool", "") + predicate.attrib["value"]]
        + [role_name(a.get("value")) or a.get("value", "") for a in predicate.iterfind("ARGS/ARG")]
        for predicate in frame.iterfind("SEMANTICS/PRED")
    ]
    states = [p for p in predicates if p[0].lstrip("!") in ("has_location", "has_possession")]
    if (
        states
        and (meaning := [sorted({role for _, role in slots}), states]) not in verb_class.semantics
    ):
        verb_class.semantics.append(meaning)


def _shape(phrase: Element) -> str:
    kinds = " ".join(k.attrib["type"] for k in phrase.iter("SYNRESTR") if k.get("Value") == "+")
    if re.search("_comp|extract|quotation|sentential", kinds):
        return "complement"
    if re.search("inf|ing|to_be|ppart|small_clause", kinds):
        return "open_complement"
    return "adverb" if "adv_loc" in kinds else "object"
