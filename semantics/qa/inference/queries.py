"""A plain question in the terms of stored facts: a predicate, its phrases and a gap."""

from typing import NamedTuple

from semantics.qa.questions.asked import YES_OR_NO, Question
from semantics.qa.reading.phrases import PhraseReader, relation_in
from semantics.qa.store.facts import Fact, Phrase
from semantics.qa.store.passages import ATTRIBUTE, OBJECT, SUBJECT
from semantics.qa.words import Words
from semantics.text import ud

_NOUNS = ("NOUN", "PROPN", "NUM")


class Query(NamedTuple):
    """What a question gives, and what it leaves open."""

    fact: Fact
    asks: str  # as in answers.toml; empty for yes or no
    gap: Phrase  # its keys and modifiers are those of `which red toy`


def query_of(question: Question, words: Words) -> Query | None:
    """None unless its predicate and phrases account for every word of the question."""
    passage, predicate = question.passage, question.predicate
    is_plain = not (question.is_vague or question.is_negative or question.is_about_what_may_be)
    if predicate is None or not is_plain or words.lists["universal"] & question.lemmas:
        return None
    reader = PhraseReader(passage, words)
    end, sequels = _sequel(question, reader)
    rest = [place for place in question.terms if place < end and place not in question.phrase]
    is_copular = any(each.kind == "copula" for each in passage.predicates if each.word < end)
    places = [
        p
        for p in range(end)
        if p in rest or (passage.words[p].pos == "ADP" and question.asks != "place")
    ]
    relation = relation_in(reader, places) if is_copular else None
    rest = [place for place in rest if place not in (predicate.word, relation)]
    rest = [place for place in rest if passage.words[place].relation != ud.COMPOUND_PRT]
    heads = [p for p in rest if passage.phrase_head(p) == p or passage.phrase_head(p) not in rest]
    days = words.settings["times"]["days"]
    if any(passage.words[p].pos not in _NOUNS and passage.lower[p] not in days for p in heads):
        return None
    nouns = [_phrase(question, reader, head, rest, relation) for head in heads]
    fact = Fact(predicate.lemma, predicate.kind, (*nouns, *sequels), tense=question.tense)
    slot = question.bond.slot if question.bond else ""
    if relation is not None:
        fact = fact._replace(lemma=reader.key(relation), kind="relation")
        slot = OBJECT if fact.at(SUBJECT) else SUBJECT
    elif predicate.lemma == "be":
        slot = ATTRIBUTE if fact.at(SUBJECT) else SUBJECT
    sought = [reader.key(place) for place in question.phrase if place in question.terms]
    gap = Phrase(slot, passage.markers[question.gap])
    if sought and sought[-1] not in words.lists["general"]:
        gap = gap._replace(keys=(sought[-1],), modifiers=tuple(sought[:-1]))
    return Query(fact, "" if question.asks == YES_OR_NO else question.asks, gap)


def _sequel(question: Question, reader: PhraseReader) -> tuple[int, list[Phrase]]:
    """Where a closing `before she swam` starts, and that clause as a phrase."""
    passage, ordering = question.passage, reader.words.lists["before"] | reader.words.lists["after"]
    for start, word in enumerate(passage.words):
        if word.relation == ud.MARK and word.lemma in ordering:
            keys = tuple(reader.key(place) for place in question.terms if place > start)
            return start, [Phrase(word.lemma, word.lemma, modifiers=keys, kind="clause")]
    return len(passage.words), []


def _phrase(
    question: Question, reader: PhraseReader, head: int, rest: list[int], relation: int | None
) -> Phrase:
    """Its slot comes from the order of the words where parses of questions are often wrong."""
    passage = question.passage
    phrase = reader.literal(
        head, [place for place in rest if head in (place, passage.phrase_head(place))]
    )
    bond = next((given for given in question.given if given.word == head), None)
    if relation is not None:
        is_first = head < relation and passage.words[head].relation != ud.NMOD_POSS
        slot = SUBJECT if is_first else OBJECT
    elif question.verb == "be":
        slot = phrase.marker or (
            ATTRIBUTE if head > min(map(passage.phrase_head, rest)) else SUBJECT
        )
    else:
        slot = (
            bond.slot
            if bond and bond.slot in (SUBJECT, OBJECT)
            else phrase.marker or (bond.slot if bond else "")
        )
    number = [phrase.number.lower()] if phrase.number else []
    modifiers = (*phrase.modifiers, *number)  # no other number will do
    marker = "" if slot in (SUBJECT, OBJECT) else phrase.marker
    kind = "" if slot == SUBJECT else phrase.kind
    return phrase._replace(
        slot=slot, marker=marker, modifiers=modifiers, kind=kind, keys=phrase.keys[:1]
    )
