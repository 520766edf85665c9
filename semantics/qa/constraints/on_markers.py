"""Comparisons of the small words that turn a meaning round: markers, exceptions, quantifiers."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.constraints.clashes import (
    Clash,
    Groups,
    comparison,
    differs,
    headed_by,
    leads,
    outside,
    with_every_partner,
)
from semantics.qa.constraints.on_rivals import is_beside_the_match
from semantics.qa.questions.asked import YES_OR_NO
from semantics.qa.store.passages import Passage
from semantics.text import ud

_MEMBER = 8  # the most words of a list's member
_SHORT = 6  # words. A longer answer may well end in an exception of its own


@comparison
def markers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage

    def opposed(place: int, word: int) -> Clash | None:
        asked, told = leads(question.passage, place) & groups.words, leads(passage, word)
        if not told.isdisjoint(asked) or not (rivals := told & groups.rivals(asked)):
            return None
        noun, marker = question.passage.words[place].form, max(asked, key=len)
        parts = (p for p in alignment.missing if question.passage.lower[p] in marker.split("_"))
        return differs(f"{max(rivals, key=len)} {noun}", f"{marker} {noun}", word, *parts)

    yield from with_every_partner(alignment, opposed)
    if question.bond and question.asks != "time":  # who did she vote for; where is it from
        sought = question.passage.markers[question.gap] or question.bond.slot
        slots = groups.rivals([sought])
        clauses = alignment.clauses if slots else []
        bonds = [bond for told in clauses for bond in passage.arguments(told.word, *slots)]
        if heads := {bond.word for bond in bonds}:
            yield differs(bonds[0].slot, sought)._replace(rules_out=headed_by(heads))


@comparison
def headings(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The question matches a heading or a lead-in, which has another word of a group."""
    setting, asked = alignment.passage.setting, alignment.question.lemmas
    for label in (
        (*setting.headings[-1:], setting.lead_in, setting.column) if alignment.in_setting else ()
    ):
        forms = {*alignment.lexis.forms(label)}
        if rivals := forms & groups.rivals(asked - forms) - asked:
            yield Clash(f"it stands under “{label}”, which has “{min(rivals)}”")


@comparison
def exceptions(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The third group's words make an exception only just after a word such as `every`."""
    question, passage = alignment.question, alignment.passage
    universal, weak = alignment.lexis.lists["universal"], groups.group(2)

    def has_a_sign(text: Passage) -> bool:
        return not groups.words.isdisjoint({*text.lower, *map("_".join, pairwise(text.lower))})

    def signs_of(word: int) -> frozenset[str]:
        head = passage.phrase_head(word)
        start = passage.noun_phrase(head).start
        is_predicate = any(told.negated and told.head == head for told in passage.predicates)
        if (
            is_predicate
            or passage.words[head].pos not in ("NOUN", "PROPN")
            or passage.lower[start] in universal
        ):
            return frozenset()
        signs = groups.words & {*leads(passage, word), passage.markers[passage.conjuncts(word)[0]]}
        return signs if universal & {*passage.lower[max(start - 3, 0) : start]} else signs - weak

    def set_apart(place: int, word: int) -> Clash | None:
        if place == question.focus or not (signs := signs_of(word)):
            return None
        sign = max(signs, key=len).replace("_", " ")
        return Clash(f"the text has “{sign} {passage.words[word].form}”", word=word)

    if question.is_negative and question.asks != YES_OR_NO:  # what does she not eat
        is_affirmed = not any(told.negated for told in passage.predicates)
        if is_affirmed and (apart := set(filter(signs_of, range(len(passage.words))))):
            yield Clash("it is not the exception", outside(apart))
    elif has_a_sign(passage) and not has_a_sign(question.passage):
        yield from with_every_partner(alignment, set_apart)
        apart = set(filter(signs_of, range(len(passage.words))))
        if apart and question.asks != YES_OR_NO:

            def is_misleading(stretch: Stretch) -> bool:
                """It is the exception, or it says `all` without it."""
                start, end, head = stretch
                says_all = universal.intersection(passage.lower[start : head + 1])
                is_cut = says_all and groups.words.intersection(passage.lower[end : end + 1])
                return (
                    head in apart
                    or bool(is_cut)
                    or (end - 1 in apart and end - start < _SHORT and not says_all)
                )

            yield Clash("the text makes an exception", is_misleading)


@comparison
def quantifiers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage = alignment.question.passage.lower, alignment.passage
    given = (word for place, word in enumerate(asked) if place not in alignment.question.phrase)
    if (wanted := groups.group(0).intersection(given)) and wanted.isdisjoint(passage.lower):
        places = [place for place, word in enumerate(asked) if word in wanted]
        for word, lower in enumerate(passage.lower):
            if lower in groups.group(1) and is_beside_the_match(alignment, word, 1):
                yield differs(lower, min(wanted), word, *places)
                return


@comparison
def totals(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The text needs a word of the same group too, and none of the first group."""
    asked, passage = alignment.question.passage.lower, alignment.passage
    is_weakened = not groups.group(0).isdisjoint({*passage.lower} - {*asked})
    for place, wanted in enumerate(asked if alignment.question.asks == YES_OR_NO else ()):
        alike = {wanted, *groups.rivals([wanted])}
        told = (word for word, lower in enumerate(passage.lower) if lower in alike)
        is_met = not is_weakened and any(is_beside_the_match(alignment, word, 2) for word in told)
        if wanted in groups.words - groups.group(0) and not is_met:
            yield Clash(f"the text does not say “{wanted}”", explains=[place])


def _part_played(passage: Passage, place: int) -> str:
    """What makes two words of a list's members parallel, if anything."""
    word = passage.words[place]
    if word.pos == "NUM":
        return word.pos
    return ud.AMOD if word.relation in (ud.AMOD, ud.COMPOUND) else passage.markers[place]


def _members(passage: Passage, joiners: frozenset[str]) -> Iterator[tuple[set[int], set[int]]]:
    """The words on each side of each joiner, unless it only joins two figures: 4 and 5."""
    words = passage.words
    joints = [w for w in range(1, len(words) - 1) if passage.lower[w] in joiners]
    joints = [w for w in joints if not words[w - 1].pos == words[w + 1].pos == "NUM"]
    for start, joint, end in zip([0, *joints], joints, [*joints[1:], len(words)], strict=False):
        yield (
            {*range(max(start, joint - _MEMBER), joint)},
            {*range(joint, min(end, joint + _MEMBER))},
        )


def _crossed(alignment: Alignment, groups: Groups) -> set[int]:
    """The words of one of two parallel members, where the question's word is in the other."""
    passage, shared, crossed = alignment.passage, alignment.shared, set[int]()
    told_once = {words[0] for words in map(alignment.partners, alignment.places) if len(words) == 1}

    def parts(words: set[int]) -> set[str]:
        return {_part_played(passage, word) for word in words} - {""}

    for first, second in _members(passage, groups.words - alignment.question.lemmas):
        figure = max((word for word in first if passage.words[word].pos == "NUM"), default=None)
        is_unasked = figure is not None and not any(word > figure for word in first & told_once)
        has_its_own_figure = is_unasked and second & told_once and "NUM" in parts(second - shared)
        for one, other in (first, second), (second, first):
            if parts(other & told_once) & parts(one - shared) or (
                has_its_own_figure and one is first
            ):
                crossed |= {word for word in one if parts({word}) & parts(other - shared)}
    return crossed - (shared - told_once)


@comparison
def pairings(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    if alignment.question.asks == YES_OR_NO and _crossed(alignment, groups) & alignment.shared:
        yield Clash("it goes with another member of the list")


@comparison
def paired_figures(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    passage, is_open = alignment.passage, alignment.question.asks != YES_OR_NO
    crossed = _crossed(alignment, groups) if is_open else ()
    if figures := {w for w in crossed if passage.words[w].pos == "NUM" or passage.is_date(w)}:
        reason = "it goes with another member of the list"
        yield Clash(
            reason,
            lambda each: (
                not figures.isdisjoint(range(each.start, each.head + 2))
                and each.end <= max(figures) + _SHORT
            ),
        )


@comparison
def bounds(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage
    for place in alignment.places if question.asks == YES_OR_NO else ():
        is_exact = groups.words.isdisjoint(leads(question.passage, place))
        for word in alignment.partners(place) if is_exact else ():
            if passage.words[word].pos == "NUM" and (signs := groups.words & leads(passage, word)):
                figure = passage.words[word].form
                yield differs(f"{max(signs, key=len)} {figure}", figure, word)


@comparison
def restrictions(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A rule is limited by one of the words, or to some of a kind, and the question is not."""
    question, passage = alignment.question, alignment.passage
    is_general = question.asks == YES_OR_NO and question.tense != "past"
    for told in alignment.clauses[:1] if is_general else ():
        for bond in passage.arguments(told.word):
            signs = groups.words.intersection(passage.lower[max(bond.start - 1, 0) : bond.word])
            limits = [bond.word] if signs and question.is_about_what_may_be else []
            noun = passage.words[bond.word]
            is_a_kind = noun.pos == "NOUN" and "the" not in passage.lower[bond.start : bond.word]
            if is_a_kind and (told.negated or (noun.tag == "NNS" and noun.relation in ud.SUBJECTS)):
                limits += (
                    passage.dependents(bond.word, ud.NMOD, *ud.NOUN_CLAUSES)
                    if bond.word in alignment.shared
                    else []
                )
            for extent in (passage.extents[limit] for limit in limits):
                if alignment.shared.isdisjoint(extent):
                    yield Clash(f"it is limited by “{passage.phrase(extent.start, extent.stop)}”")


@comparison
def reversals(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """One of the words, which the question lacks, stands among those that the match rests on."""
    question, lower = alignment.question, alignment.passage.lower
    matched = [word for place in alignment.places if (word := alignment.partner(place)) is not None]
    signs = [word for word, form in enumerate(lower) if form in groups.words - question.lemmas]
    for sign in signs if matched and not question.is_negative else ():
        reason = f"nothing accounts for “{lower[sign]}”"
        if question.asks == YES_OR_NO:
            if min(matched) <= sign + 1 and sign < max(matched):
                yield Clash(reason, word=sign)
        elif max(matched) < sign or sign < min(matched):
            yield Clash(reason, partial(_is_beyond, sign, sign > max(matched)))


def _is_beyond(sign: int, is_after: bool, stretch: Stretch) -> bool:
    return stretch.start > sign if is_after else stretch.end <= sign
