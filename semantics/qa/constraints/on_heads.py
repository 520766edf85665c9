"""Comparisons of a noun that heads its phrase in the question, but not in the text."""

from collections.abc import Iterator

from semantics.qa.answering.alignment import Alignment
from semantics.qa.constraints.clashes import (
    NOUNS,
    Clash,
    Groups,
    comparison,
    differs,
    outside,
    with_every_partner,
)
from semantics.qa.store.passages import ATTRIBUTE, OBJECT, SUBJECT, Passage
from semantics.text import ud

_TOWARDS = ("to", "into", "from", "through", "during")


@comparison
def owners(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Ann's brother is not Ann, nor is dog food a dog. The words name a part or an amount."""
    passage = alignment.passage

    def only_modifies(place: int, word: int) -> Clash | None:
        above = _modified(passage, word, alignment.shared)
        if above is None or not _takes_its_place(alignment, place, above):
            return None
        noun = passage.words[above]
        if noun.lemma in groups.words or _may_be_the_same(alignment, place, word, above):
            return None
        marker = alignment.question.passage.markers[place]
        is_marked_alike = marker not in ("", "of") and marker == passage.markers[word]
        if is_marked_alike or _may_lie_within(alignment, place, word):
            return None
        reason = f"the text is about the “{noun.form}”, not “{passage.words[word].form}”"
        own = (child for child in passage.children[above] if word in passage.extents[child])
        return Clash(reason, outside({*passage.extents[next(own, word)], above}), word=word)

    yield from with_every_partner(alignment, only_modifies)


@comparison
def subjects(alignment: Alignment, groups: Groups) -> Iterator[Clash]:
    """Ann left after Tom arrived, so Tom need not have left. The verbs give a thing its name."""
    question, passage = alignment.question, alignment.passage
    clauses = [told for told in alignment.clauses if told.lemma == question.verb]
    doers = [bond.word for told in clauses for bond in passage.arguments(told.word, SUBJECT)]
    if question.verb == "be" or not doers or not all(_is_a_stranger(alignment, d) for d in doers):
        return
    asked = {given.word for given in question.given if given.slot == SUBJECT}

    def elsewhere(place: int, word: int) -> Clash | None:
        noun = passage.phrase_head(word)
        its_verbs = {bond.predicate for bond in passage.bonds_of[noun]}
        is_apart = its_verbs and its_verbs.isdisjoint(told.word for told in alignment.clauses)
        if place in asked and is_apart and _other_names(passage, noun, groups).isdisjoint(doers):
            return differs(passage.words[doers[0]].form, passage.words[word].form)
        return None

    yield from with_every_partner(alignment, elsewhere)


def _is_a_stranger(alignment: Alignment, word: int) -> bool:
    """A name or a person that the question lacks."""
    told = alignment.passage.words[word]
    is_a_person = told.pos == "NOUN" and alignment.lexis.is_a(told.lemma, "person")
    return (told.pos == "PROPN" or is_a_person) and word not in alignment.shared


def _other_names(passage: Passage, noun: int, groups: Groups) -> set[int]:
    """The nouns that an apposition, or one of the verbs, equates with it."""
    namings = (told for told in passage.predicates if told.lemma in groups.words)
    links = [{bond.word for bond in passage.arguments(told.word)} for told in namings]
    links += [{w, word.head} for w, word in enumerate(passage.words) if word.relation == ud.APPOS]
    return {other for link in links if noun in link for other in link}


def _modified(passage: Passage, word: int, shared: set[int]) -> int | None:
    """The noun that the word, or its name, modifies. None if the question has that noun too."""
    head = passage.phrase_head(word)
    if head == word or head in shared or passage.words[word].relation != ud.COMPOUND:
        owner = passage.words[passage.conjuncts(head)[0]]
        head = owner.head if owner.relation in (ud.NMOD, ud.NMOD_POSS) else -1
    is_a_noun = head >= 0 and passage.words[head].pos in NOUNS
    return head if is_a_noun and head not in shared else None


def _takes_its_place(alignment: Alignment, place: int, noun: int) -> bool:
    """Whether the sentence has the noun where the question has its own word."""
    question, passage = alignment.question, alignment.passage
    asked, marker = question.passage.words[place], question.passage.markers[place]
    if marker == "of" or asked.relation == ud.NMOD_POSS:  # the daughter of the king's brother
        is_of = passage.markers[noun] == "of" or passage.words[noun].relation == ud.NMOD_POSS
        is_a_person = alignment.lexis.is_a(passage.words[noun].lemma, "person")
        return is_of and is_a_person and passage.words[noun].head in alignment.partners(asked.head)
    if marker and marker == passage.markers[noun]:
        return True
    givens = [given for given in question.given if given.word == place]
    if question.verb == "be":
        return any(given.slot in (SUBJECT, OBJECT, ATTRIBUTE) for given in givens)
    return any(
        bond.slot == alignment.agreements[told.word].slot_for(given)
        for told in alignment.clauses
        for bond in passage.bonds_of[passage.phrase_head(noun)]
        for given in givens
        if bond.predicate == told.word
    )


def _may_lie_within(alignment: Alignment, place: int, word: int) -> bool:
    """What is in the north of Wales is in Wales. Not so in a village near it, or in a car park."""
    passage, within = alignment.passage, alignment.lexis.lists["within"]
    if alignment.question.passage.markers[place] not in {*within, *_TOWARDS}:
        return False
    if (head := passage.phrase_head(word)) != word:
        return passage.words[word].pos != "NOUN"
    is_a_person = alignment.lexis.is_a(passage.words[passage.words[head].head].lemma, "person")
    return passage.markers[head] in ("", "of", *within) and not is_a_person


def _may_be_the_same(alignment: Alignment, place: int, word: int, above: int) -> bool:
    """An oak tree is an oak, and Harvard University is Harvard. Leeds Castle is not Leeds."""
    passage, lexis = alignment.passage, alignment.lexis
    told, noun = passage.words[word], passage.words[above]
    is_compound = passage.phrase_head(word) == above
    if alignment.is_a(above, place) or (is_compound and lexis.is_a(told.lemma, noun.lemma)):
        return True
    if noun.pos == "NOUN" and not (is_compound and told.pos == "PROPN"):
        return False
    if noun.pos == "NOUN" and lexis.is_a(noun.lemma, "person"):  # the Norvex director
        return False
    asked_kind = _kind_of_name(alignment.question.passage, place)
    is_a_place = told.pos == "PROPN" and (
        asked_kind == "place" or lexis.is_a(told.lemma, "location")
    )
    is_a_thing = lexis.is_a(noun.lemma, "entity") and _kind_of_name(passage, above) != "person"
    return not (is_a_place and is_a_thing)


def _kind_of_name(passage: Passage, word: int) -> str:
    value = passage.value_at.get(word)
    return value.kind if value else ""
