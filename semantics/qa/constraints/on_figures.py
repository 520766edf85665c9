"""Comparisons of the numbers, amounts and dates of a question with those of a sentence."""

from collections.abc import Iterator
from itertools import pairwise

from semantics.qa.answering.alignment import Alignment
from semantics.qa.constraints.clashes import (
    NOUNS,
    Clash,
    Groups,
    comparison,
    differs,
    leads,
    with_every_partner,
)
from semantics.qa.constraints.on_rivals import is_figure, rivals_in, word_differs
from semantics.qa.store.passages import Passage
from semantics.text import ud

_AMOUNTS = frozenset(["number", "money", "percent"])
_RELATIVE_TIMES = frozenset(["before", "after", "since", "until", "by"])


def _counted(passage: Passage, figure: int) -> set[str]:
    """What it counts or labels: the `$` of $10, the `room` of room 12."""
    word = passage.words[figure]
    places = (figure - 1, word.head if word.relation == ud.NUMMOD else figure + 1)
    beside = (passage.words[place] for place in places if 0 <= place < len(passage.words))
    return {each.lemma for each in beside if each.pos in (*NOUNS, "SYM", "VERB")}


def is_the_whole(passage: Passage, figure: int) -> bool:
    """The last figure of `three of the ten shops` or of `one in five`."""
    words = [w for w in range(figure) if passage.lower[w] != "out"][-3:]
    is_determined = bool(words) and passage.words[words[-1]].tag in ("DT", "PRP$")
    *before, marker = (words[:-1] if is_determined else words) or [figure]
    has_a_part = any(passage.words[w].pos == "NUM" for w in before[-1:])
    if passage.lower[marker] == "in":
        return has_a_part and figure not in passage.years
    return passage.lower[marker] == "of" and (is_determined or has_a_part)


@comparison
def wholes(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The question's figure is, in the text, only the whole of which a part is meant."""
    asked, passage = alignment.question.passage, alignment.passage

    def only_the_whole(place: int, word: int) -> Clash | None:
        is_a_count = asked.words[place].relation == ud.NUMMOD and not is_the_whole(asked, place)
        if is_a_count and is_the_whole(passage, word):
            return Clash(f"the text is about a part of the “{passage.words[word].form}”", word=word)
        return None

    yield from with_every_partner(alignment, only_the_whole)


@comparison
def numbers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Another label or ordinal, or a number that one of the words makes vague, gives no `no`."""
    asked, passage = alignment.question.passage, alignment.passage
    for place in (p for p in alignment.missing if is_figure(asked, p)):
        is_label = asked.words[place - 1].pos in NOUNS and asked.words[place].relation != ud.NUMMOD
        for word in range(len(passage.words)):
            is_other = word not in alignment.shared and is_figure(passage, word)
            is_alike = _counted(asked, place) & _counted(passage, word)
            if is_other and (is_alike or (place, word) in rivals_in(alignment)):
                is_vague = groups.words & (leads(passage, word) | leads(asked, place))
                is_exact = not (is_vague or is_label or asked.words[place].pos == "ADJ")
                clash = word_differs(alignment, place, word, *([place] if is_exact else []))
                yield clash._replace(is_plain=is_label)
                return


@comparison
def amounts(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The same digits with another sign, scale or currency."""
    asked, passage = alignment.question.passage, alignment.passage

    def other_amount(place: int, word: int) -> Clash | None:
        wanted, told = asked.value_at.get(place), passage.value_at.get(word)
        is_a_numeral = asked.lower[place][0].isdigit() or asked.words[place].pos == "NUM"
        if not (wanted and told and is_a_numeral):
            return None
        is_other_number = {wanted.kind, told.kind} <= _AMOUNTS and wanted.value != told.value
        if is_other_number or (wanted.unit and told.unit and wanted.unit != told.unit):
            phrases = passage.phrase(told.start, told.end), asked.phrase(wanted.start, wanted.end)
            return differs(*phrases, word)
        return None

    yield from with_every_partner(alignment, other_amount)


@comparison
def dates(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage = alignment.question.passage, alignment.passage
    for place in alignment.missing if alignment.question.asks != "time" else ():
        rivals = groups.rivals([asked.words[place].lemma]) - alignment.question.lemmas
        names = (w for w, word in enumerate(passage.words) if word.pos == "PROPN")
        others = [word for word in names if passage.words[word].lemma in rivals]
        if place in asked.years and _RELATIVE_TIMES.isdisjoint(asked.lower):
            others = [word for word in passage.years if word not in alignment.shared]
        yield from (word_differs(alignment, place, word, place) for word in others[:1])


@comparison
def single_dates(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    if alignment.question.verb in groups.words and len(alignment.passage.years) == 1:
        yield from dates(alignment, Groups([]))


@comparison
def rates(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The first group's words come before a unit of the second: per year, a month."""

    def units(passage: Passage) -> set[str]:
        pairs = pairwise(passage.lower)
        return {unit for lead, unit in pairs if lead in groups.group(0) and unit in groups.group(1)}

    wanted, told = units(alignment.question.passage), units(alignment.passage)
    if wanted and told and wanted.isdisjoint(alignment.passage.lower):
        yield differs(f"per {min(told)}", f"per {min(wanted)}")
