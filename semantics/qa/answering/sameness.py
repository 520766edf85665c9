"""`Is a puma the same as a cougar?`: settled by a run of names for one thing, or by a contrast."""

from collections.abc import Iterator
from itertools import groupby, pairwise, product
from typing import NamedTuple

from semantics.qa.answering.alignment import Alignment
from semantics.qa.lexis import STEM

_FINITE = ("VBZ", "VBP", "MD")

Name = tuple[int, ...]


class Sameness(NamedTuple):
    """What a sentence says of two names."""

    holds: bool
    step: str


def are_the_same(alignment: Alignment) -> Sameness | None:
    asked, lists = alignment.question.passage.lower, alignment.lexis.settings["sameness"]
    if asked[0] not in ("is", "are") or "same" not in asked or alignment.question.is_negative:
        return None
    places = [place for place in alignment.places if asked[place] not in lists["asking"]]
    for cut, (before, after) in enumerate(pairwise(places), 1):
        if {"and", "as"} & {*asked[before:after]}:
            pairs = product(_named(alignment, places[:cut]), _named(alignment, places[cut:]))
            verdicts = (_between(alignment, *sorted(pair)) for pair in pairs if len({*pair}) == 2)
            if sameness := next(filter(None, verdicts), None):
                return sameness
    return None


def _named(alignment: Alignment, side: list[int]) -> Iterator[Name]:
    """The runs of content words that end in the side's. Parses of such runs vary too much to use.

    Only a name of several words may be shortened.
    """
    passage, naming = alignment.passage, alignment.lexis.settings["sameness"]["naming"]
    terms, rows = alignment.lexis.terms(passage), list(map(alignment.places.index, side))

    def is_inside(place: int) -> bool:
        is_joint = passage.words[place].tag in ("HYPH", "POS") or passage.lower[place] == "of"
        is_verb = passage.words[place].tag == "VBZ" or passage.lower[place] in naming
        return is_joint or (bool(terms[place]) and not is_verb)

    for is_name, run in groupby(range(len(terms)), is_inside):
        name = tuple(word for word in run if terms[word])
        is_enough = is_name and (len(name) == len(side) or len(name) > len(side) > 1)
        if is_enough and min(alignment.strengths[rows, name[-len(side) :]]) >= STEM.strength:
            yield name


def _between(alignment: Alignment, first: Name, second: Name) -> Sameness | None:
    passage, lists = alignment.passage, alignment.lexis.settings["sameness"]
    before, between = {*passage.lower[: first[0]]}, {*passage.lower[first[-1] + 1 : second[0]]}
    if before.intersection(lists["contrasting"]):
        return None
    if signs := between.intersection(lists["contrasting"]):
        return Sameness(False, f"“{min(signs)}” sets the two apart")
    verb = next((w for w, word in enumerate(passage.words) if word.tag in _FINITE), 0)
    if verb > second[0]:  # both are in the subject; a list of several things has a plural verb
        is_defined = passage.lower[verb : verb + 2] in (["is", "a"], ["is", "an"], ["is", "the"])
        is_named = not (before | between).isdisjoint(lists["naming"])
        holds = is_named or (is_defined and "and" not in between)
    else:  # X is also called Y
        is_named = not {*passage.lower[verb : verb + 5]}.isdisjoint(lists["naming"])
        holds = is_named and verb == first[-1] + 1
    if holds and alignment.lexis.lists["negators"].isdisjoint(before | between):
        return Sameness(True, "the text gives both as names of one thing")
    return None
