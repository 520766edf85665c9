"""A plain question in the terms of stored facts: a predicate, its phrases and a gap."""

from typing import NamedTuple

from semantics.facts.fields import Fact, Phrase
from semantics.facts.relations import relations_of
from semantics.qa.questions.asked import YES_OR_NO, Question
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
    if predicate is None or not is_plain:
        return None
    end, sequels = _sequel(question, words)
    rest = [place for place in question.terms if place < end and place not in question.phrase]
    is_copular = any(each.kind == "copula" for each in passage.predicates if each.word < end)
    relation = _relation(question, rest, words) if is_copular else None
    rest = [place for place in rest if place not in (predicate.word, relation)]
    rest = [place for place in rest if passage.words[place].relation != ud.COMPOUND_PRT]
    heads = [p for p in rest if passage.phrase_head(p) == p or passage.phrase_head(p) not in rest]
    days = words.settings["times"]["days"]
    if any(passage.words[p].pos not in _NOUNS and passage.lower[p] not in days for p in heads):
        return None
    nouns = [_phrase(question, head, rest, relation, words) for head in heads]
    fact = Fact(predicate.lemma, predicate.kind, (*nouns, *sequels), tense=question.tense)
    gap = question.bond.slot if question.bond else ""
    if relation is not None:
        fact = fact._replace(lemma=words.stem(passage.lower[relation]), kind="relation")
        gap = OBJECT if fact.at(SUBJECT) else SUBJECT
    elif predicate.lemma == "be":
        gap = ATTRIBUTE if fact.at(SUBJECT) else SUBJECT
    asks = "" if question.asks == YES_OR_NO else question.asks
    return Query(fact, asks, _gap(question, gap, words))


def _sequel(question: Question, words: Words) -> tuple[int, list[Phrase]]:
    """Where a closing `before she swam` starts, and that clause as a phrase."""
    passage, ordering = question.passage, words.lists["before"] | words.lists["after"]
    for start, word in enumerate(passage.words):
        if word.relation == ud.MARK and word.lemma in ordering:
            keys = tuple(_key(question, place, words) for place in question.terms if place > start)
            return start, [Phrase("adverbial", word.lemma, words=keys, kind="clause")]
    return len(passage.words), []


def _key(question: Question, place: int, words: Words) -> str:
    is_verb = question.passage.words[place].pos == "VERB"
    return words.stem(question.passage.lower[place], "v" if is_verb else "n")


def _relation(question: Question, rest: list[int], words: Words) -> int | None:
    """The `north` of `north of`, the `taller` of `taller than`, or a word such as `above`."""
    passage, listed = question.passage, relations_of(words).converses
    for place, word in enumerate(passage.words[:-1]):
        is_linked = passage.lower[place + 1] in words.lists["relation_markers"]
        is_listed = words.stem(passage.lower[place]) in listed
        if place in rest and (
            word.tag == "JJR" or (is_linked and (is_listed or word.pos == "ADJ"))
        ):
            return place
        if is_listed and word.pos == "ADP" and question.asks != "place":
            return place
    return None


def _phrase(
    question: Question, head: int, rest: list[int], relation: int | None, words: Words
) -> Phrase:
    passage, word = question.passage, question.passage.words[head]
    parts = [place for place in rest if place != head and passage.phrase_head(place) == head]
    keys = tuple(_key(question, place, words) for place in (head, *parts))
    bond = next((given for given in question.given if given.word == head), None)
    marker = passage.markers[head]
    if relation is not None:
        place, marker = SUBJECT if head < relation else OBJECT, ""
    elif question.verb == "be":
        place = ATTRIBUTE if marker or head > min(map(passage.phrase_head, rest)) else SUBJECT
    elif bond and bond.slot in (SUBJECT, OBJECT):
        place, marker = bond.slot, ""
    else:
        place, marker = "oblique", marker or (bond.slot if bond else "")
    articles = {passage.lower[child] for child in passage.dependents(head, ud.DET)}
    scope = "new" if articles & words.lists["indefinite"] else ""
    is_time = word.supersense == "noun.time" or head in passage.years or word.pos == "ADV"
    is_time = is_time and place != SUBJECT
    return Phrase(
        "adverb" if is_time else place,
        marker,
        name=passage.phrase(min([head, *parts]), max([head, *parts]) + 1),
        thing=" ".join(sorted(keys)),
        keys=keys[:1],
        modifiers=keys[1:],
        words=keys,
        kind="time" if is_time else "",
        scope="name" if word.pos == "PROPN" and word.form[0].isupper() else scope,
    )


def _gap(question: Question, slot: str, words: Words) -> Phrase:
    is_marked = slot not in (SUBJECT, OBJECT, ATTRIBUTE)
    gap = Phrase("oblique", slot) if is_marked else Phrase(slot)
    if question.passage.markers[question.gap] in words.markers["source"]:
        gap = gap._replace(marker=question.passage.markers[question.gap])
    nouns = [_key(question, place, words) for place in question.phrase if place in question.terms]
    if not nouns or nouns[-1] in words.lists["general"]:
        return gap
    return gap._replace(keys=(nouns[-1],), modifiers=tuple(nouns[:-1]))
