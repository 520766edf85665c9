"""Comparisons of what two noun phrases name: their modifiers, numbers, dates, names and genders."""

from collections.abc import Iterator
from functools import partial

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.constraints.clashes import Clash, Groups, by_name, differs, with_every_partner
from semantics.qa.constraints.on_markers import leads
from semantics.qa.questions.asked import YES_OR_NO
from semantics.qa.store.passages import SUBJECT, Passage
from semantics.text import ud

_NOUNS = ("NOUN", "PROPN")
_AMOUNTS = frozenset(["number", "money", "percent"])
_ALIKE = 0.7  # how much the vectors of two words that may mean the same have in common
_LONGEST_TITLE = 3  # words before its noun
_RELATIVE_TIMES = frozenset(["before", "after", "since", "until", "by"])


def _modifiers(passage: Passage, noun: int) -> list[int]:
    """The other words of its phrase or name, without a determiner."""
    head = passage.phrase_head(noun)
    return [w for w in passage.noun_phrase(head) if w != noun and passage.phrase_head(w) == head]


def _unshared(alignment: Alignment, place: int, word: int) -> tuple[list[int], list[int]]:
    """The modifiers that only the question's noun has, and those that only its partner has."""
    asked, told = _modifiers(alignment.question.passage, place), _modifiers(alignment.passage, word)
    lacking = (p for p in asked if set(alignment.partners(p)).isdisjoint(told))
    return [p for p in lacking if p in alignment.places], [
        w for w in told if w not in alignment.shared
    ]


def modifiers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage = alignment.question.passage, alignment.passage

    def other_modifier(place: int, word: int) -> Clash | None:
        only_asked, only_told = _unshared(alignment, place, word)
        for wanted in only_asked:
            for told in only_told:
                if passage.lower[told] in groups.rivals([asked.lower[wanted]]):
                    return differs(passage.lower[told], asked.lower[wanted], told, [wanted])
        return None

    if not groups.words.isdisjoint(asked.lower):
        yield from with_every_partner(alignment, other_modifier)


def unlike_modifiers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage = alignment.question.passage, alignment.passage

    def unlike(place: int, word: int) -> Clash | None:
        only_asked, only_told = _unshared(alignment, place, word)
        for wanted in (
            p
            for p in only_asked
            if p in alignment.missing and p < place and not _is_figure(asked, p)
        ):
            rivals = [
                w for w in only_told if w < word and passage.words[w].pos == asked.words[wanted].pos
            ]
            if rivals and alignment.cosines[alignment.places.index(wanted), rivals].max() < _ALIKE:
                return differs(passage.words[rivals[-1]].form, asked.words[wanted].form, rivals[-1])
        if alignment.question.asks == YES_OR_NO:  # a heading's name is not that of every bridge
            named = [p for p in only_asked if p < place and asked.words[p].pos == "PROPN"]
            rivals = [w for w in only_told if passage.words[w].relation == ud.COMPOUND]
            if rivals and named and named[-1] in alignment.in_setting:
                return differs(passage.words[rivals[-1]].form, asked.words[named[-1]].form)
        return None

    yield from with_every_partner(alignment, unlike)


def _qualifier(passage: Passage, noun: int, words: frozenset[str]) -> str:
    """The one that stands before the noun's title: the `Deputy` of Deputy Prime Minister."""
    if passage.words[noun].pos not in _NOUNS or passage.words[noun].lemma in words:
        return ""
    before = passage.lower[noun].split("-")[:-1]
    for place in reversed(range(noun)[-_LONGEST_TITLE:]):
        lower = passage.lower[place]
        if passage.words[place].pos not in (*_NOUNS, "ADJ", "X") and lower not in (*words, "-"):
            break
        before.append(lower)
    return next((word for word in before if word in words), "")


def qualifiers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage, focus = alignment.question.passage, alignment.passage, alignment.question.focus

    def other_qualifier(place: int, word: int) -> Clash | None:
        noun = asked.words[place]
        if noun.pos != "NOUN" and not alignment.lexis.names_a_role(noun.lemma):
            return None
        wanted, told = (
            _qualifier(asked, place, groups.words),
            _qualifier(passage, word, groups.words),
        )
        head = asked.phrase_head(place)
        is_a_title = head != place and asked.words[head].pos == "PROPN" and alignment.partners(head)
        is_named = is_a_title and not alignment.lexis.names_a_role(asked.words[head].lemma)
        if wanted == told or is_named or told in asked.lower:
            return None
        return differs(f"{told} {noun.form}".strip(), f"{wanted} {noun.form}".strip(), word)

    for place in alignment.missing:  # a stepmother is no mother
        compounds = {qualifier + asked.lower[place] for qualifier in groups.words}
        for told in compounds.intersection(passage.lower):
            yield differs(told, asked.lower[place], explains=[place])
    if groups.words.isdisjoint(
        part for word in asked.lower + passage.lower for part in word.split("-")
    ):
        return
    yield from with_every_partner(alignment, other_qualifier)
    for word in alignment.partners(focus) if focus is not None else ():
        if focus is not None and (clash := other_qualifier(focus, word)):
            yield clash._replace(rules_out=partial(_describes, passage, passage.phrase_head(word)))


def _describes(passage: Passage, noun: int, stretch: Stretch) -> bool:
    """Whether the two head one phrase, stand in apposition, or are linked by a copula."""
    pair = (noun, stretch.head)
    linked = (passage.words[w] for w in pair if passage.words[w].relation in (ud.APPOS, ud.NSUBJ))
    return passage.phrase_head(stretch.head) == noun or any(word.head in pair for word in linked)


def former_qualifiers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    if alignment.question.is_present and alignment.question.verb == "be":
        yield from qualifiers(alignment, groups)


def _is_figure(passage: Passage, place: int) -> bool:
    word = passage.words[place]
    is_letter = len(word.form) == 1 and word.form.isupper() and place > 0 and word.pos != "PRON"
    return is_letter or (
        (any(map(str.isdigit, word.form)) or word.pos == "NUM") and place not in passage.years
    )


def _counted(passage: Passage, figure: int) -> set[str]:
    """What it counts or labels: the `$` of $10, the `room` of room 12."""
    word = passage.words[figure]
    places = (figure - 1, word.head if word.relation == ud.NUMMOD else figure + 1)
    beside = (passage.words[place] for place in places if 0 <= place < len(passage.words))
    return {each.lemma for each in beside if each.pos in (*_NOUNS, "SYM", "VERB")}


def numbers(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Another label, or a number that one of the words makes vague, gives no `no`."""
    asked, passage = alignment.question.passage, alignment.passage
    for place in (p for p in alignment.missing if _is_figure(asked, p)):
        is_label = asked.words[place - 1].pos in _NOUNS and asked.words[place].relation != ud.NUMMOD
        for word in range(len(passage.words)):
            is_other = word not in alignment.shared and _is_figure(passage, word)
            if is_other and _counted(asked, place) & _counted(passage, word):
                is_vague = groups.words & (leads(passage, word) | leads(asked, place))
                explained = [] if is_vague or is_label else [place]
                clash = differs(passage.words[word].form, asked.words[place].form, word, explained)
                yield clash._replace(is_plain=is_label)
                return


def amounts(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """The same digits with another sign, scale or currency."""
    asked, passage = alignment.question.passage, alignment.passage

    def other_amount(place: int, word: int) -> Clash | None:
        wanted, told = asked.value_at.get(place), passage.value_at.get(word)
        if not (wanted and told and asked.lower[place][0].isdigit()):
            return None
        is_other_number = {wanted.kind, told.kind} <= _AMOUNTS and wanted.value != told.value
        if is_other_number or (wanted.unit and told.unit and wanted.unit != told.unit):
            return differs(
                passage.phrase(told.start, told.end), asked.phrase(wanted.start, wanted.end), word
            )
        return None

    if asked.values:
        yield from with_every_partner(alignment, other_amount)


def dates(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage = alignment.question.passage, alignment.passage
    for place in alignment.missing if alignment.question.asks != "time" else ():
        if place in asked.years and _RELATIVE_TIMES.isdisjoint(asked.lower):
            others = [word for word in passage.years if word not in alignment.shared]
        else:
            rivals = groups.rivals([asked.words[place].lemma]) - alignment.question.lemmas
            others = [
                w
                for w, word in enumerate(passage.words)
                if word.lemma in rivals and word.pos == "PROPN"
            ]
        for word in others[:1]:
            yield differs(passage.words[word].form, asked.words[place].form, word, [place])


def absent_figures(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked = alignment.question.passage
    for place in alignment.missing if alignment.question.asks != YES_OR_NO else ():
        if (
            asked.lower[place][0].isdigit()
            and not alignment.hit.is_known[alignment.places.index(place)]
        ):
            yield Clash(f"no text has “{asked.words[place].form}”")


def single_dates(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    if alignment.question.verb in groups.words and len(alignment.passage.years) == 1:
        yield from dates(alignment, Groups.of([]))


def names(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage = alignment.question.passage, alignment.passage

    def other_surname(place: int, word: int) -> Clash | None:
        only_asked, only_told = _unshared(alignment, place, word)
        wanted = [
            p for p in only_asked if asked.words[p].relation == ud.FLAT and p in alignment.missing
        ]
        told = [w for w in only_told if passage.words[w].relation == ud.FLAT]
        if wanted and told and asked.lower[wanted[-1]][:2] != passage.lower[told[-1]][:2]:
            return differs(
                passage.words[told[-1]].form, asked.words[wanted[-1]].form, told[-1], wanted
            )
        return None

    yield from with_every_partner(alignment, other_surname)
    for place in alignment.missing:
        name = [place, *_modifiers(asked, place)]
        is_whole = asked.phrase_head(place) == place and not any(map(alignment.partners, name))
        for word in (
            _in_its_place(alignment, place)
            if is_whole and asked.words[place].pos == "PROPN"
            else ()
        ):
            is_name = passage.words[word].pos == "PROPN" and not passage.is_date(word)
            is_other = is_name and alignment.shared.isdisjoint(passage.noun_phrase(word))
            if is_other or (
                passage.words[word].tag == "PRP" and alignment.is_only_elsewhere(place)
            ):
                yield differs(passage.words[word].form, asked.words[place].form, word, name)
                return


def _in_its_place(alignment: Alignment, place: int) -> Iterator[int]:
    """The sentence's words that have the slot of the question's, under the same verb or noun."""
    asked, passage = alignment.question.passage, alignment.passage
    for agreement in alignment.agreements.values():
        if agreement.is_same_verb:
            yield from (told.word for given, told in agreement.replaced if given.word == place)
    wanted = asked.words[place]
    if wanted.relation in (ud.NMOD, ud.NMOD_POSS, ud.OBJ, ud.OBL):
        for word in (
            w for above in alignment.partners(wanted.head) for w in passage.children[above]
        ):
            is_marked_alike = passage.markers[word] == asked.markers[place]
            if is_marked_alike and passage.words[word].relation == wanted.relation:
                yield word


def genders(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    asked, passage = alignment.question.passage, alignment.passage
    by_first_name = {"f": groups.group(0), "m": groups.group(1)}

    def gender(word: str) -> frozenset[str] | None:
        listed = (group for group in groups.sets if word.rstrip(".") in group)
        return next(listed, by_first_name.get(alignment.lexis.language.wordnet.gender(word) or ""))

    has_name = any(word.pos == "PROPN" for word in asked.words)
    for given in alignment.question.given:
        is_free = asked.words[given.word].pos == "PRON" and (given.slot == SUBJECT or not has_name)
        if not is_free or not (wanted := gender(asked.lower[given.word])):
            continue
        for clause in alignment.clauses:
            for bond in passage.arguments(clause.word, given.slot):
                told = (
                    gender(passage.lower[bond.word])
                    if passage.words[bond.word].pos != "NOUN"
                    else None
                )
                if told and told != wanted:
                    name = passage.phrase(bond.start, bond.end)
                    reason = f"“{asked.lower[given.word]}” is not “{name}”"
                    yield Clash(reason, rules_out=alignment.in_clause_of(clause))


ALL = by_name(
    modifiers,
    unlike_modifiers,
    qualifiers,
    former_qualifiers,
    numbers,
    amounts,
    dates,
    absent_figures,
    single_dates,
    names,
    genders,
)
