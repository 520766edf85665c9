"""PropBank's frame files: each roleset's arguments, links to VerbNet, and examples."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from semantics.build.frames.verbnet import role_name
from semantics.corpora.treebanks import Proposition
from semantics.corpora.xml_lexicons import xml_roots
from semantics.knowledge.inventory import CORE_LABELS
from semantics.knowledge.verb_entries import family_of

_POS = {"v": "v", "n": "n", "j": "a"}
_LONGEST_EXAMPLE = 70  # tokens

Word = tuple[str, str]  # a lemma, and v, a or n


class Parameter(NamedTuple):
    """What PropBank says of one of a roleset's numbered arguments."""

    description: str  # such as `thing given`
    function: str  # its function tag: PAG for what acts, PPT for what is acted on, GOL, and so on


@dataclass(frozen=True, eq=False)
class Roleset:
    """One meaning of a predicate, as PropBank divides them."""

    name: str
    description: str
    words: tuple[Word, ...]
    parameters: dict[str, Parameter]  # by label
    links: dict[str, dict[str, str]]  # by VerbNet class: the role of each label
    examples: tuple[tuple[list[str], Proposition], ...] = ()  # every token of a span is labelled

    @property
    def is_light(self) -> bool:
        return self.name.endswith(".LV")

    @property
    def has_room_for_object(self) -> bool:
        """Whether it has a label for a subject and another for an object."""
        return len(self.parameters) > 1

    def linked_roles(self, label: str) -> set[str]:
        return {roles[label] for roles in self.links.values() if label in roles}


def read_rolesets(source: Path, classes: Container[str]) -> list[Roleset]:
    """`classes` are VerbNet's present ones, under which links to dropped subclasses are put."""
    elements = (element for root in xml_roots(source) for element in root.iter("roleset"))
    rolesets = {element.attrib["id"]: _roleset(element, classes) for element in elements}
    return [rolesets[name] for name in sorted(rolesets)]


def _roleset(element: Element, classes: Container[str]) -> Roleset:
    name = element.attrib["id"]
    words = (
        (text.strip().lower().replace("-", "_").replace(" ", "_"), _POS[alias.attrib["pos"]])
        for alias in element.iter("alias")
        if (text := alias.text or "").strip() and alias.get("pos") in _POS
    )
    roles = {f"ARG{role.get('n')}": role for role in element.iter("role")}
    roles = {label: roles[label] for label in CORE_LABELS if label in roles}
    parameters = {
        label: Parameter(role.get("descr", "").lower(), role.get("f", "").upper())
        for label, role in roles.items()
    }
    links = _links(roles, classes)
    return Roleset(
        name,
        element.get("name", ""),
        tuple(dict.fromkeys(words)),
        parameters,
        {name: linked for name, linked in links.items() if _is_sound(linked, parameters)},
        tuple(_examples(element)),
    )


def _links(roles: dict[str, Element], classes: Container[str]) -> dict[str, dict[str, str]]:
    """A class's links come in versions. The gaps of one are filled from those that agree."""
    versions: dict[tuple[str, str], dict[str, str]] = {}
    for label, element in roles.items():
        for link in element.iterfind("rolelinks/rolelink[@resource='VerbNet']"):
            if role := role_name(link.text):
                key = link.get("version", ""), _present_class(link.attrib["class"], classes)
                versions.setdefault(key, {}).setdefault(label, role)
    # The newest goes first, unless it has lost the agent that an older one has: know.01.
    ranked = sorted(versions, key=lambda key: (versions[key].get("ARG0") == "agent", key))[::-1]
    links: dict[str, dict[str, str]] = {}
    for _, name in ranked:
        merged = links.setdefault(name, {})
        family = [key for key in ranked if family_of(key[1]) == family_of(name)]
        for key in sorted(family, key=lambda key: key[1] != name):
            for label, role in versions[key].items():
                if label not in merged and role not in merged.values():
                    merged[label] = role
    return links


def _is_sound(roles: dict[str, str], parameters: dict[str, Parameter]) -> bool:
    """One who acts, linked as what has a price or a size, shows a link to another meaning."""
    acts = "ARG0" in parameters and parameters["ARG0"].function == "PAG"
    is_measured = roles.get("ARG0") == "theme" and roles.get("ARG1") in ("asset", "value")
    return not (acts and is_measured)


def _present_class(name: str, classes: Container[str]) -> str:
    above = name
    while above not in classes and above.count("-") > 1:
        above = above.rpartition("-")[0]
    return above if above in classes else name


def _examples(roleset: Element) -> Iterator[tuple[list[str], Proposition]]:
    for example in roleset.iter("example"):
        forms, relation = example.findtext("text", "").split(), example.find("propbank/rel")
        predicate = (relation.get("relloc", "") if relation is not None else "").partition(" ")[0]
        spans = [
            (argument.get("start", ""), argument.get("end", ""), argument.get("type", ""))
            for argument in example.iter("arg")
        ]
        if not all(map(str.isdecimal, [predicate, *(first + last for first, last, _ in spans)])):
            continue
        kept = [place for place, form in enumerate(forms) if "*" not in form and form != "0"]
        if int(predicate) in kept and len(kept) <= _LONGEST_EXAMPLE:  # without the traces
            labels = {
                new: label.upper()
                for first, last, label in spans
                for new, old in enumerate(kept)
                if first and last and int(first) <= old <= int(last)
            }
            proposition = Proposition(kept.index(int(predicate)), roleset.attrib["id"], labels)
            yield [forms[place] for place in kept], proposition
