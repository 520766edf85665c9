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


@comparison
def neighbourhoods(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The question has something in a place, and the text has one of the words before the place."""
    asked, passage = alignment.question.passage, alignment.passage

    def only_near(place: int, word: int) -> Clash | None:
        is_within = asked.markers[asked.phrase_head(place)] in alignment.lexis.lists["within"]
        signs = groups.words & leads(passage, word) - leads(asked, place)
        is_a_part = passage.lower[max(word - 3, 0)] == "the" and passage.lower[word - 1] == "of"
        if is_within and signs and not is_a_part:  # the north of Wales
            return differs(min(signs), asked.markers[asked.phrase_head(place)], word)
        return None

    yield from with_every_partner(alignment, only_near)


@comparison
def other_markers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A word or the gap has one of the markers, and its counterpart has an unlike one.

    The second group's markers turn a meaning round, so having none is not enough for a yes.
    """
    question, passage = alignment.question, alignment.passage
    asked, is_closed = question.passage, question.asks == YES_OR_NO

    def unlike(place: int, word: int) -> Clash | None:
        head, wanted = passage.phrase_head(word), asked.markers[asked.phrase_head(place)]
        alike = (group for group in alignment.lexis.settings["markers"]["alike"] if wanted in group)
        hangs_alike = passage.words[head].head in alignment.shared
        told = passage.markers[head]
        is_rivalled = {wanted, told} <= groups.words or (wanted and told in groups.group(1))
        is_needed = (hangs_alike and is_rivalled) or (is_closed and wanted in groups.group(1))
        is_unlike = is_needed and {wanted}.union(*alike).isdisjoint(leads(passage, word))
        return Clash(f"the text lacks “{wanted}” before it", word=word) if is_unlike else None

    is_converse = any(alignment.agreements[told.word].slots for told in alignment.clauses)
    if not is_converse and (is_closed or not alignment.missing):
        yield from with_every_partner(alignment, unlike)
        if question.asks in ("person", "thing"):
            reason = f"it does not come after “{asked.markers[question.gap]}”"
            yield Clash(reason, lambda stretch: bool(unlike(question.gap, stretch.head)))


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
def degrees(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The text has one of the words before the question's adjective, and the question has none."""
    asked, passage = alignment.question.passage, alignment.passage

    def lessened(place: int, word: int) -> Clash | None:
        is_lessened = word > 0 and passage.lower[word - 1] in groups.words
        if is_lessened and asked.words[place].pos == "ADJ" and groups.words.isdisjoint(asked.lower):
            return differs(passage.phrase(word - 1, word + 1), asked.words[place].form, word)
        return None

    yield from with_every_partner(alignment, lessened)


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
def restrictions(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A rule is limited by one of the words, or to some of a kind, and the question is not."""
    question, passage = alignment.question, alignment.passage
    is_general = question.asks == YES_OR_NO and question.tense != "past"
    for told in alignment.clauses[:1] if is_general else ():
        limits = [w for w in passage.dependents(told.head, ud.OBL) if _limits(passage, w, groups)]
        for bond in passage.arguments(told.word):
            limits += _narrowing(passage, told, bond) if bond.word in alignment.shared else []
            before = passage.lower[max(bond.start - 1, 0) : bond.word]
            if groups.group(0).intersection(before) and question.is_about_what_may_be:
                limits.append(bond.word)
        for extent in (passage.extents[limit] for limit in dict.fromkeys(limits)):
            if alignment.shared.isdisjoint(extent):
                yield Clash(f"it is limited by “{passage.phrase(extent.start, extent.stop)}”")


def _limits(passage: Passage, noun: int, groups: Groups) -> bool:
    """For guests only. The second group's words give a bound: on orders over $50."""
    extent = passage.extents[noun]
    around = passage.lower[max(extent.start - 1, 0) : extent.stop + 1]
    return passage.after(noun) in groups.group(1) or not groups.group(0).isdisjoint(around)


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
    antonyms = (alignment.lexis.linked("antonyms", lemma) for lemma in question.lemmas)
    unasked = groups.words.union(*antonyms if question.asks == YES_OR_NO else ()) - question.lemmas
    is_over = question.asks != YES_OR_NO or all(told.tense == "past" for told in alignment.clauses)
    if "until" in lower and is_over and not question.passage.years:  # it did not end until 1945
        unasked -= {"not", "n't"}
    members = (w for c in alignment.clauses[:1] for w in passage.conjuncts(c.head) if w != c.head)
    beside = {*members} - {*matched}
    signs = [w for w, form in enumerate(lower) if form in unasked]
    signs = [sign for sign in signs if passage.words[sign].head not in beside]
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
