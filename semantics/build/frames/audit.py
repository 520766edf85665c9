"""What a role's name must not be, given what PropBank says and shows of the argument."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from semantics.build.frames.rolesets import Parameter
from semantics.knowledge.inventory import CORE_ROLES

_SENTIENT = frozenset(["experiencer", "recipient", "beneficiary"])
_GOALS = frozenset(["goal", "destination", "recipient", "beneficiary", "result", "product"])
_SOURCES = frozenset(["source", "initial_location", "initial_state"])
_MEASURES = frozenset(["asset", "value", "extent", "duration"])
_OF_STATES = frozenset(["theme", "patient", "experiencer", "stimulus", "pivot", "agent"])
_UNDERGOERS = frozenset(["theme", "patient"])
_IN_STATES = frozenset(["pivot", "experiencer", "stimulus"])
_OF_SUBJECTS = _OF_STATES | _SOURCES | {"causer", "goal", "recipient", "instrument"}
_DEEDS = ("verb.communication", "verb.competition", "verb.contact", "verb.creation", "verb.motion")
_DONE_TO = ("verb.change", "verb.creation", "verb.motion", "verb.social", "verb.stative")
_MOVES_OR_IS = ("verb.motion", "verb.stative")  # whose subject VerbNet rightly calls a theme
# The names that a label after ARG0 may have, by how PropBank's description of it begins.
_DESCRIBED = {
    r"start(ing)? (point|state)": _SOURCES | {"material"},
    r"end(ing)? (point|state)|destination": _GOALS,
    r"(explicit )?instrument": {"instrument"},
    r"hearer|listener|audience": {"recipient", "co_agent"},
    r"ext\b|extent|amount (in|de)creased": {"extent", "value", "duration"},
    r"path\b": {"trajectory", "location", "destination"},
    r"in search of|(look|examin|search|inspect)(ed|ing) for": {"theme", "goal"},
    r"(impelled|induced) action": {"result", "eventuality", "topic", "theme"},
}
CORRECTIONS = Path(__file__).parents[1] / "role_names.toml"
OFTEN, SELDOM = 0.7, 0.15  # shares of animate fillers


class Profile(NamedTuple):
    """One argument of a predicate in one of its senses."""

    label: str
    parameter: Parameter
    supersense: str
    animate_share: float
    places: Counter[str]  # where the examples have it
    has_actor: bool  # whether its roleset has an ARG0

    @property
    def place(self) -> str:
        """Its commonest place; by its label, if there is no example."""
        usual = "subject" if self.label == "ARG0" or not self.has_actor else "object"
        default = usual if self.label in ("ARG0", "ARG1") else ""
        return max(sorted(self.places), key=self.places.__getitem__, default=default)


def barred_roles(argument: Profile) -> dict[str, frozenset[str]]:
    """The names that the argument cannot have, under the reason for each."""
    function, barred = argument.parameter.function, {}
    is_dynamic = argument.supersense not in _MOVES_OR_IS
    if argument.label == "ARG0" and function in ("PAG", "CAU"):
        barred["what acts is no place, sum or result"] = CORE_ROLES - _OF_SUBJECTS
        if argument.place == "subject" and argument.animate_share >= OFTEN and is_dynamic:
            barred["someone who acts on an object undergoes nothing"] = _UNDERGOERS
        if argument.supersense in _DEEDS:
            barred["a deed is no state of mind or of owning"] = _IN_STATES
    if argument.label == "ARG1" and argument.place == "object" and is_dynamic:
        barred["what is acted on is no place or manner"] = frozenset(["location", "manner"])
    if argument.label == "ARG1" and argument.has_actor and argument.supersense in _DONE_TO:
        barred["what a deed or a cause affects need not feel it"] = frozenset(["experiencer"])
    if "end " in argument.parameter.description and function != "DIR":
        barred["an end is no location"] = frozenset(["location"])
    if argument.label != "ARG0" and argument.has_actor and function != "PAG":
        barred["only ARG0 is the agent"] = frozenset(["agent"])
    if argument.animate_share <= SELDOM:
        barred["a lifeless thing neither feels nor receives"] = _SENTIENT
    if argument.animate_share >= OFTEN:
        barred["a person is no sum"] = _MEASURES
    if function in ("DIR", "SRC"):
        barred["a direction is no attribute"] = frozenset(["attribute"])
    if function == "SRC":
        barred["a source is no goal"] = _GOALS
    if function == "GOL":
        barred["a goal is no source"] = _SOURCES
    for opening, roles in _DESCRIBED.items():
        if argument.label != "ARG0" and re.match(opening, argument.parameter.description):
            barred["PropBank describes it as something else"] = CORE_ROLES - roles
    return barred


def faults(argument: Profile, role: str) -> list[str]:
    return [reason for reason, roles in barred_roles(argument).items() if role in roles]


def corrected_names() -> dict[tuple[str, str], str]:
    """The written corrections: a role, by roleset and label."""
    labels = tomllib.loads(CORRECTIONS.read_text(encoding="utf-8"))
    return {
        (roleset, label): role
        for label, roles in labels.items()
        for role, rolesets in roles.items()
        for roleset in rolesets
    }


def role_of_state(role: str) -> str:
    """An adjective's subject is in a state, and no end of a movement: pregnant, full."""
    return role if role in _OF_STATES else "theme"
