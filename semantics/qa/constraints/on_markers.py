"""Comparisons of the small words that turn a meaning round: markers, exceptions and opposites."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, permutations

from semantics.qa.answering.alignment import Alignment, distances
from semantics.qa.constraints.clashes import (
    Clash,
    Groups,
    by_name,
    differs,
    is_headed_by,
    with_every_partner,
)
from semantics.qa.questions.asked import YES_OR_NO
from semantics.qa.store.passages import Passage
from semantics.text import ud

_BESIDE = 2.5  # how far along the parse an opposite may stand from a word that both have
_INSIDE_A_PHRASE = frozenset(["DET", "ADJ", "NUM", "SYM"])
_MEMBER = 8  # the most words of a list's member
_SHORT = 6  # words. A longer answer may well end in an exception of its own


def leads(passage: Passage, place: int) -> set[str]:
    """The marker of a word's phrase, and each word or two that the phrase may follow."""
    head, lower = passage.phrase_head(place), passage.lower
    words = {passage.markers[head]}
    for before in range(min(place, head) - 1, -1, -1):
        words |= {lower[before], "_".join(lower[max(before - 1, 0) : before + 1])}
        is_inside = passage.words[before].pos in _INSIDE_A_PHRASE
        if not is_inside and passage.phrase_head(before) != head:
            break
    return words


def markers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage

    def opposed(place: int, word: int) -> Clash | None:
        asked, told = leads(question.passage, place) & groups.words, leads(passage, word)
        if not told.isdisjoint(asked) or not (rivals := told & groups.rivals(asked)):
            return None
        noun = question.passage.words[place].form
        return differs(f"{max(rivals, key=len)} {noun}", f"{max(asked, key=len)} {noun}", word)

    yield from with_every_partner(alignment, opposed)
    if question.bond and question.asks != "time":  # who did she vote for
        slots = groups.rivals([question.bond.slot])
        clauses = alignment.clauses if slots else []
        bonds = [bond for told in clauses for bond in passage.arguments(told.word, *slots)]
        if heads := {bond.word for bond in bonds}:
            clash = differs(bonds[0].slot, question.bond.slot)
            yield clash._replace(rules_out=lambda stretch: stretch.head in heads)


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

    if has_a_sign(passage) and not has_a_sign(question.passage):
        yield from with_every_partner(alignment, set_apart)
        apart = set(filter(signs_of, range(len(passage.words))))
        if apart and question.asks != YES_OR_NO:
            yield Clash(
                "the text sets it apart",
                rules_out=lambda s: (
                    s.head in apart or (s.end - 1 in apart and s.end - s.start < _SHORT)
                ),
            )


def _is_beside_the_match(alignment: Alignment, word: int, reach: float) -> bool:
    between = distances(alignment.passage)[word, list(alignment.shared)]
    return bool(between.size and between.min() <= reach)


def opposites(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage
    for place in alignment.missing:
        names = {question.passage.words[place].lemma, question.passage.lower[place]}
        antonyms = (alignment.lexis.linked("antonyms", name) for name in names)
        rivals = groups.rivals(names).union(*antonyms) - question.lemmas
        for word, told in enumerate(passage.words):
            if word in alignment.shared or rivals.isdisjoint([told.lemma, passage.lower[word]]):
                continue
            is_converse = word in alignment.agreements and alignment.agreements[word].moved
            is_near = alignment.in_setting or _is_beside_the_match(alignment, word, _BESIDE)
            is_of_another = told.relation == ud.AMOD and told.head not in alignment.shared
            if is_near and not (is_converse or is_of_another):
                explained = [] if told.pos in ("NOUN", "PROPN") else [place]  # a boy denies no girl
                yield differs(told.form, question.passage.words[place].form, word, explained)
                return
    verb, _, particle = question.verb.partition("_")  # turn on, turn off
    for clause in passage.predicates:
        if clause.lemma in {f"{verb}_{rival}" for rival in groups.rivals([particle])}:
            yield differs(clause.lemma, question.verb, clause.word)


def quantifiers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage = alignment.question.passage.lower, alignment.passage
    if (wanted := groups.group(0).intersection(asked)) and wanted.isdisjoint(passage.lower):
        places = [place for place, word in enumerate(asked) if word in wanted]
        for word, lower in enumerate(passage.lower):
            if lower in groups.group(1) and _is_beside_the_match(alignment, word, 1):
                yield differs(lower, min(wanted), word, places)
                return


def _part_played(passage: Passage, place: int) -> str:
    """What makes two words of a list's members parallel, if anything."""
    word = passage.words[place]
    if word.pos == "NUM":
        return word.pos
    return ud.AMOD if word.relation in (ud.AMOD, ud.COMPOUND) else passage.markers[place]


def pairings(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The words join two parallel members, and the match takes a word from each."""
    passage, shared = alignment.passage, alignment.shared
    joints = [place for place, lower in enumerate(passage.lower) if lower in groups.words]
    if not joints or not groups.words.isdisjoint(alignment.question.passage.lower):
        return
    parts = [_part_played(passage, place) for place in range(len(passage.words))]
    members = [
        {*range(max(start, joint - _MEMBER), joint)} for start, joint in pairwise([0, *joints])
    ]
    following = [
        {*range(joint, min(end, joint + _MEMBER))} for joint, end in pairwise([*joints, len(parts)])
    ]
    told_once = {words[0] for words in map(alignment.partners, alignment.places) if len(words) == 1}
    crossed = set[int]()
    for pair in zip(members, following, strict=True):
        for one, other in permutations(pair):
            unasked, others = ({parts[w] for w in each - shared} - {""} for each in (one, other))
            if any(parts[word] in unasked for word in other & told_once):
                crossed |= {word for word in one if parts[word] in others}
    reason = "it goes with another member of the list"
    if alignment.question.asks != YES_OR_NO:
        figures = {word for word in crossed if parts[word] == "NUM" or passage.is_date(word)}
        if figures:
            yield Clash(reason, rules_out=partial(is_headed_by, figures))
    elif crossed & told_once:
        yield Clash(reason)


def bounds(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    question, passage = alignment.question, alignment.passage
    for place in alignment.places if question.asks == YES_OR_NO else ():
        is_exact = groups.words.isdisjoint(leads(question.passage, place))
        for word in alignment.partners(place) if is_exact else ():
            if passage.words[word].pos == "NUM" and (signs := groups.words & leads(passage, word)):
                figure = passage.words[word].form
                yield differs(f"{max(signs, key=len)} {figure}", figure, word)


def restrictions(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """A permission is limited to a phrase that the question does not have."""
    question, passage = alignment.question, alignment.passage
    is_about_a_rule = question.asks == YES_OR_NO and question.is_about_what_may_be
    for told in alignment.clauses if is_about_a_rule else ():
        for bond in passage.arguments(told.word):
            signs = groups.words.intersection(passage.lower[max(bond.start - 1, 0) : bond.word])
            if signs and alignment.shared.isdisjoint(range(bond.start, bond.end)):
                reason = f"“{min(signs)}” limits it to “{passage.words[bond.word].form}”"
                yield Clash(reason)


ALL = by_name(markers, exceptions, opposites, quantifiers, pairings, bounds, restrictions)
