"""The engine's facts, with the changes that they make and when."""

from functools import lru_cache

from semantics.facts import Fact, FactReader
from semantics.qa.lexis import lexis_of
from semantics.qa.reading.effects import Effects
from semantics.qa.reading.sentence_records import PassageReader
from semantics.qa.reading.times import hours_at, period
from semantics.qa.store.passages import Passage
from semantics.qa.store.stored_facts import Statement
from semantics.qa.words import Words
from semantics.results import Sentence

_effects_of = lru_cache(8)(Effects)


class Discourse:
    """Reads consecutive sentences, whose pronouns may refer to earlier ones."""

    def __init__(self, words: Words) -> None:
        self._words, self._effects = words, _effects_of(words)
        self._facts = FactReader(words.language)
        self._passages, self._lexis = PassageReader(), lexis_of(words.language)

    def read(self, sentence: Sentence, date: str | None) -> list[Statement]:
        """`date`: its document's, which is then the `today` of what it says."""
        today = hours_at(date) if date else None
        return [self._statement(fact, today) for fact in self._facts.read(sentence)]

    def passage(self, sentence: Sentence) -> tuple[Passage, frozenset[str]]:
        """The record of the sentence that was just read, and its index terms."""
        passage = self._passages.read(sentence)
        is_asked_in = sentence.lang == self._words.language.code
        return passage, self._lexis.index_terms(passage) if is_asked_in else frozenset()

    def _statement(self, fact: Fact, today: float | None) -> Statement:
        if fact.is_implied:
            return Statement(fact, [], None)
        changes, general = self._effects(fact, fact.verb_class)
        if general == self._words.settings["effects"]["general"]["give"]:
            fact = _with_recipient(fact, self._words)
        if general and general != fact.lemma:
            fact = fact._replace(implies=(*fact.implies, general))
        if not changes or fact.is_partly_denied or not fact.asserted or fact.tense == "future":
            return Statement(fact, [], None)
        if when := period(fact, self._words.settings["times"], today or 0.0):
            start, _ = when
            return Statement(fact, changes, start)
        return Statement(fact, changes, today or (0 if fact.tense == "present" else None))


def _with_recipient(fact: Fact, words: Words) -> Fact:
    """What is bought for someone is also given to them."""
    gifted = [p for p in fact.at(words.markers["beneficiary"]) if p.is_indirect]
    recipients = (p._replace(marker=words.markers["recipient"]) for p in gifted)
    return fact._replace(phrases=(*fact.phrases, *recipients))
