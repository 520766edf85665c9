"""Answers from what the text says of a thing in passing, whatever the verb."""

from collections.abc import Iterator

from semantics.facts.fields import Phrase
from semantics.qa.answering.gap_fit import Fillers
from semantics.qa.answering.matching import Match
from semantics.qa.answering.replies import Found
from semantics.qa.questions.gaps import Question
from semantics.qa.store.database import Store, Stored
from semantics.qa.words import Words

_IN_PASSING = 0.85


class Asides:
    def __init__(self, words: Words, store: Store, fillers: Fillers) -> None:
        self._words, self._store, self._fillers = words, store, fillers

    def __call__(self, question: Question) -> list[Found]:
        asked, gap, subjects = question.fact, question.gap, question.fact.at("subject")
        if asked.lemma not in self._words.lists["being"] or asked.negated:
            return []
        if question.asks == "count" and gap.keys and not asked.phrases:
            return list(self._numbered(gap))[:1]
        if len(subjects) != 1:
            return []
        if gap.place == "attribute" and gap.keys:
            return list(self._qualities(question, subjects[0]))
        if question.asks in ("time", "place") and len(asked.phrases) == 1:
            return list(self._settings(question, subjects[0]))
        return []

    def _mentions(self, asked: Phrase, words: frozenset[str]) -> Iterator[tuple[Stored, Phrase]]:
        for stored in self._store.search(None, [[asked.key]], strict=True):
            for phrase in () if stored.fact.negated else stored.fact.phrases:
                if asked.key in phrase.keys and words <= set(phrase.words):
                    yield stored, phrase

    def _numbered(self, gap: Phrase) -> Iterator[Found]:
        """How many rooms there are, from `the four rooms`."""
        for stored, phrase in self._mentions(gap, frozenset(gap.modifiers)):
            fact = stored.fact
            is_whole = fact.lemma in (*self._words.lists["being"], *self._words.lists["having"])
            if phrase.number and fact.asserted and (is_whole or phrase.scope != "new"):
                yield Found(stored, Match(_IN_PASSING), phrase)

    def _qualities(self, question: Question, subject: Phrase) -> Iterator[Found]:
        """What color the car is, from `the red car`."""
        for stored, phrase in self._mentions(subject, question.words):
            for word in phrase.modifiers:
                if self._words.is_a(word, "", question.gap.key):
                    yield Found(stored, Match(_IN_PASSING), phrase._replace(name=word))

    def _settings(self, question: Question, event: Phrase) -> Iterator[Found]:
        """When the fire was, from `a fire broke out on Monday`."""
        if not any(self._words.is_a(event.key, "", k) for k in self._words.lists["occurrences"]):
            return
        for stored, phrase in self._mentions(event, question.words):
            fact = stored.fact
            is_held = fact.lemma in self._words.lists["staging"]
            if fact.asserted and phrase.place == ("object" if is_held else "subject"):
                for filler, match in self._fillers(question, fact, Match(used=[phrase])):
                    match.score *= _IN_PASSING
                    yield Found(stored, match, filler)
