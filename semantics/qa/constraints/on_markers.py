"""Comparisons of the small words that turn a meaning round: markers, exceptions, quantifiers."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.constraints.clashes import (
    NOUNS,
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
from semantics.qa.store.passages import Bond, Passage, Predicate
from semantics.text import ud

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


def _exception_sign(alignment: Alignment, groups: Groups, word: int) -> str:
    """What sets a noun apart. The third group's words do so only after a word such as `every`."""
    passage, universal = alignment.passage, alignment.lexis.lists["universal"]
    head = passage.phrase_head(word)
    start = passage.noun_phrase(head).start
    is_predicate = any(told.negated and told.head == head for told in passage.predicates)
    if is_predicate or passage.words[head].pos not in NOUNS or passage.lower[start] in universal:
        return ""
    signs = groups.words & {*leads(passage, word), passage.markers[passage.conjuncts(word)[0]]}
    if start > 1 and passage.words[start - 1].pos == "ADP":  # but not on Sunday
        signs |= groups.words & {passage.lower[start - 2]}
    if universal.isdisjoint(passage.lower[max(start - 3, 0) : start]):
        signs -= groups.group(2)
    return max(signs, key=len, default="").replace("_", " ")


@comparison
def exceptions(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage

    def has_a_sign(text: Passage) -> bool:
        return not groups.words.isdisjoint({*text.lower, *map("_".join, pairwise(text.lower))})

    words = range(len(passage.words)) if has_a_sign(passage) else ()
    apart = {word: sign for word in words if (sign := _exception_sign(alignment, groups, word))}

    def set_apart(place: int, word: int) -> Clash | None:
        if place == question.focus or word not in apart:
            return None
        return Clash(f"the text has “{apart[word]} {passage.words[word].form}”", word=word)

    def is_misleading(stretch: Stretch) -> bool:
        """It is the exception, or it says `all` without it."""
        start, end, head = stretch
        if alignment.lexis.lists["universal"].intersection(passage.lower[start : head + 1]):
            return not groups.words.isdisjoint(passage.lower[end : end + 1])
        return head in apart or (end - 1 in apart and end - start < _SHORT)

    if apart and question.is_negative and question.asks != YES_OR_NO:  # what does she not eat
        if not any(told.negated for told in passage.predicates):
            yield Clash("it is not the exception", outside(apart))
    elif apart and not has_a_sign(question.passage):
        yield from with_every_partner(alignment, set_apart)
        if question.asks != YES_OR_NO:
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
            yield Clash(f"the text does not say “{wanted}”", explains=[place], only_unsettles=True)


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
            limits = _narrowing(passage, told, bond) if bond.word in alignment.shared else []
            signs = groups.words.intersection(passage.lower[max(bond.start - 1, 0) : bond.word])
            if signs and question.is_about_what_may_be:
                limits.append(bond.word)
            for extent in (passage.extents[limit] for limit in limits):
                if alignment.shared.isdisjoint(extent):
                    yield Clash(f"it is limited by “{passage.phrase(extent.start, extent.stop)}”")


def _narrowing(passage: Passage, told: Predicate, bond: Bond) -> list[int]:
    """The modifiers that a rule cannot do without: children under 12; not to broken skin."""
    noun = passage.words[bond.word]
    if noun.pos != "NOUN" or "the" in passage.lower[bond.start : bond.word]:
        return []
    if noun.relation in ud.SUBJECTS and (told.negated or noun.tag == "NNS"):
        return passage.dependents(bond.word, ud.NMOD, *ud.NOUN_CLAUSES)
    return passage.dependents(bond.word, ud.AMOD, ud.NMOD, *ud.NOUN_CLAUSES) if told.negated else []


@comparison
def reversals(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A word that the question lacks: of the first group amid the match, or of the second."""
    question, passage, lower = alignment.question, alignment.passage, alignment.passage.lower
    matched = [word for place in alignment.places if (word := alignment.partner(place)) is not None]
    unasked = groups.words - question.lemmas
    if "until" in lower and not question.passage.years:  # it did not end until 1945, so it ended
        unasked -= {"not", "n't"}
    beside = {
        w for told in alignment.clauses[:1] for w in passage.conjuncts(told.head) if w != told.head
    }
    signs = [
        w
        for w, form in enumerate(lower)
        if form in unasked and passage.words[w].head not in beside - {*matched}
    ]
    for sign in signs if matched and not question.is_negative else ():
        reason = f"nothing accounts for “{lower[sign]}”"
        if lower[sign] in groups.group(1):
            yield Clash(reason)
        elif question.asks == YES_OR_NO:
            if min(matched) <= sign + 1 and sign < max(matched):
                yield Clash(reason, only_unsettles=True)
        elif max(matched) < sign or sign < min(matched):
            yield Clash(reason, partial(_is_beyond, sign, sign > max(matched)))


def _is_beyond(sign: int, is_after: bool, stretch: Stretch) -> bool:
    return stretch.start > sign if is_after else stretch.end <= sign
