"""`Is a puma the same as a cougar?`: settled by a run of names for one thing, or by a contrast."""

from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

from semantics.qa.answering.alignment import Alignment
from semantics.qa.lexis import STEM


class Sameness(NamedTuple):
    """What a sentence says of two names."""

    holds: bool
    step: str


def are_the_same(alignment: Alignment) -> Sameness | None:
    asked, lists = alignment.question.passage.lower, alignment.lexis.settings["sameness"]
    if asked[0] not in ("is", "are") or "same" not in asked or alignment.question.is_negative:
        return None
    places = [place for place in alignment.places if asked[place] not in lists["asking"]]
    names = list(_names(alignment))
    for cut in (
        n for n in range(1, len(places)) if {"and", "as"} & {*asked[places[n - 1] : places[n]]}
    ):
        sides = (
            [n for n in names if _is_called(alignment, n, s)] for s in (places[:cut], places[cut:])
        )
        for first, second in (sorted(pair) for pair in product(*sides) if len({*pair}) == 2):
            if sameness := _between(alignment, first, second):
                return sameness
    return None


def _names(alignment: Alignment) -> Iterator[tuple[int, ...]]:
    """The sentence's runs of content words. They are read from the line, as parses of them vary."""
    passage, naming = alignment.passage, alignment.lexis.settings["sameness"]["naming"]
    terms = alignment.lexis.terms(passage)

    def is_inside(place: int) -> bool:
        is_joint = passage.words[place].tag in ("HYPH", "POS") or passage.lower[place] == "of"
        is_verb = passage.words[place].tag == "VBZ" or passage.lower[place] in naming
        return is_joint or (bool(terms[place]) and not is_verb)

    for is_name, run in groupby(range(len(terms)), is_inside):
        if is_name and (words := tuple(word for word in run if terms[word])):
            yield words


def _is_called(alignment: Alignment, name: tuple[int, ...], side: list[int]) -> bool:
    """Whether it ends in the side's words. Only a name of several words may be shortened."""
    rows = [alignment.places.index(place) for place in side]
    is_enough = len(name) == len(side) or len(name) > len(side) > 1
    return is_enough and bool(
        (alignment.strengths[rows, name[-len(side) :]] >= STEM.strength).all()
    )


def _between(
    alignment: Alignment, first: tuple[int, ...], second: tuple[int, ...]
) -> Sameness | None:
    passage, lists = alignment.passage, alignment.lexis.settings["sameness"]
    before, between = passage.lower[: first[0]], passage.lower[first[-1] + 1 : second[0]]
    if signs := {*between}.intersection(lists["contrasting"]):
        return (
            None
            if {*before}.intersection(lists["contrasting"])
            else Sameness(False, f"“{min(signs)}” sets the two apart")
        )
    opening = passage.words[: second[0]]
    is_subject = not any(word.tag in ("VBZ", "VBP", "MD") or word.pos == "AUX" for word in opening)
    is_named = not {*before, *between}.isdisjoint(lists["naming"])
    if is_subject:  # a list of several things would have a plural verb
        verb = next((w for w in passage.words[second[-1] :] if w.tag in ("VBZ", "VBP", "MD")), None)
        is_one = verb is not None and verb.tag == "VBZ" and "and" not in between
        holds = is_named or (is_one and verb is not None and verb.lemma == "be")
    else:
        holds = (
            not before[1:]
            and between[:1] in (["is"], ["are"])
            and {*between[1:5]} & {*lists["naming"]} != set()
        )
    is_denied = not alignment.lexis.lists["negators"].isdisjoint([*before, *between])
    return (
        Sameness(True, "the text gives both as names of one thing")
        if holds and not is_denied
        else None
    )
