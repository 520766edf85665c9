"""How well a phrase of a fact fills a question's gap."""

from collections.abc import Iterator
from typing import Any

from semantics.facts.fields import LINKED, Fact, Phrase
from semantics.qa.answering.matching import Match, Matcher
from semantics.qa.questions.gaps import NOMINAL_ASKS, Question
from semantics.qa.words import Words

_PEOPLE = ("person", "organisation")
_ADJUNCTS = ("oblique", "adverb", "adverbial", "open_complement")
_OTHER_KIND = 0.8  # `who` for a thing, or `what` for a person
_UNKNOWN_KIND = 0.6  # `which city`, for a name that may be one


class Fillers:
    def __init__(self, words: Words, matcher: Matcher) -> None:
        self._words, self._matcher = words, matcher

    def __call__(
        self, question: Question, fact: Fact, given: Match
    ) -> Iterator[tuple[Phrase, Match]]:
        """Each phrase that answers, renamed to the answer's text."""
        for phrase in fact.phrases:
            if phrase in given.used or phrase.scope in ("any", "none") or _within(phrase, given):
                continue
            if phrase.name.lower() in self._words.settings["asks"]:
                continue
            if question.words.issuperset(phrase.words) and not question.gap.keys:
                continue
            if question.asks in NOMINAL_ASKS and not self._is_measure(question):
                found = self._nominal(question, fact, phrase)
            else:
                found = Match(self._circumstance(question, fact, phrase))
                phrase = phrase._replace(name=phrase.text, lead="")
            if found and found.score:
                found.score *= phrase.weight
                found.steps += filter(None, [phrase.note])
                yield phrase, found

    def _is_measure(self, question: Question) -> bool:
        return question.asks == "amount" and not question.gap.keys

    def _nominal(self, question: Question, fact: Fact, phrase: Phrase) -> Match | None:
        gap, asks = question.gap, question.asks
        fit = self._matcher.fit(gap, phrase, question.fact, fact)
        if asks == "person" and gap.place == "object" and phrase.is_indirect:
            fit = max(fit, 0.9)  # who did she tell
        if not fit or not set(gap.modifiers) <= set(phrase.words):
            return None
        if asks == "owner" and not phrase.modifiers:
            return None
        if gap.keys:
            found = self._matcher.of_kind(phrase, gap.key) or self._quality(phrase, gap.key)
            if not found and phrase.scope == "name" and self._may_be(phrase, gap.key):
                found = Match(_UNKNOWN_KIND, steps=[f"“{phrase.name}” may be a {gap.key}"])
            if not found and gap.lead and phrase.number and asks == "thing":  # at what speed
                found = Match(_UNKNOWN_KIND, steps=[f"“{phrase.name}” may be the {gap.key}"])
            if not found and asks == "amount" and phrase.number and gap.key in fact.words:
                found = Match(_OTHER_KIND)  # two million in aid
            if found:
                found.score = fit * (1.0 if found.score >= 0.9 else found.score)
            return found
        if phrase.kind == "time" and gap.place == "oblique":
            fit *= _UNKNOWN_KIND
        if phrase.kind == "quality" and gap.place == "attribute":
            fit *= 0.95  # what it is, before what it is like
        if asks == "person":
            unlikely = phrase.kind not in (*_PEOPLE, "animal", "") and phrase.scope != "name"
            return Match(fit * (_OTHER_KIND if unlikely else 1.0))
        is_person = phrase.kind == "person" and fact.kind == "verb" and asks == "thing"
        return Match(fit * (_OTHER_KIND if is_person else 1.0))

    def _quality(self, phrase: Phrase, noun: str) -> Match | None:
        """`Which team` is answered by `the team from Leeds`, and by `Leeds Football Team`."""
        return Match(0.8) if noun in phrase.words else None

    def _may_be(self, phrase: Phrase, noun: str) -> bool:
        types = {"person": "human", "organisation": "organization", "place": "place"}
        if phrase.kind not in types:
            return not phrase.kind and not self._words.senses(phrase.key)
        is_listed = phrase.kind == "place" and bool(self._words.senses(phrase.key))
        return not is_listed and self._words.share(noun, types[phrase.kind]) >= 0.2

    def _is_empty(self, phrase: Phrase, cues: dict[str, Any]) -> bool:
        """`In addition` names no place, and `already` no time."""
        if phrase.key in cues.get("words", ()) and len(phrase.words) > 1:
            return False
        return phrase.key in self._words.lists["empty"] and phrase.place in ("oblique", "adverb")

    def _circumstance(self, question: Question, fact: Fact, phrase: Phrase) -> float:
        asks, gap = question.asks, question.gap
        if gap.words and phrase.place == "attribute":  # how old, how long
            is_measure = bool(phrase.number) and phrase.kind not in (*_PEOPLE, "animal")
            return 1.0 if gap.words[0] in phrase.words else 0.8 * is_measure
        if asks == "degree":
            return 1.0 if gap.words[0] in phrase.words else 0.7 * (phrase.role == "extent")
        if asks == "manner" and phrase.place == "subject" and phrase.lead:  # moved by the wind
            return 0.6 * (phrase.kind not in (*_PEOPLE, "animal") and phrase.scope != "name")
        if asks == "reason" and phrase.place == "subject":  # forced by the storm
            is_cause = fact.lemma in self._words.settings["links"]["causing"] and fact.at("object")
            return 0.6 * bool(is_cause and fact.at("open_complement") and phrase.kind == "thing")
        if phrase.place == "subject" or (gap.marker and phrase.marker != gap.marker):
            return 0.0
        cues = self._words.settings["answers"][asks]
        if phrase.is_indirect or self._is_empty(phrase, cues):
            return 0.9 * (asks == "place" and phrase.is_indirect and phrase.kind == "place")
        if asks == "reason" and phrase.role in ("beneficiary", "recipient"):
            return 0.5 * (phrase.marker in cues["markers"])
        score: float = max(
            cues["roles"].get(phrase.role, 0.0),
            cues.get("markers", {}).get(phrase.marker, 0.0),
            cues.get("kinds", {}).get(phrase.kind, 0.0),
            cues.get("places", {}).get(phrase.place, 0.0),
            cues.get("words", {}).get(phrase.key, 0.0) * (phrase.place in _ADJUNCTS),
            cues.get("clauses", {}).get(phrase.marker, 0.0) * (phrase.place == "adverbial"),
        )
        if phrase.place == LINKED:
            return score
        if asks == "amount" and phrase.marker in self._words.settings["links"]["range"]:
            return 0.7 * bool(phrase.number and phrase.kind != "time")
        if asks in ("manner", "reason") and phrase.place == "open_complement" and phrase.marker:
            is_purpose = asks == "reason" and fact.lemma in self._words.settings["links"]["using"]
            return max(score, 0.8 * is_purpose) * (asks == "reason")  # not how she tried, but what
        if asks == "place" and phrase.marker and phrase.marker not in cues["markers"]:
            score *= 0.5  # its role is likely a mistake
        is_named = phrase.scope == "name" and phrase.marker in self._words.markers["within"]
        is_time = phrase.kind == "time" or (phrase.role == "time" and not is_named)
        if asks == "time" and score == 1 and phrase.kind not in ("time", "clause"):
            return 0.8  # a date is a surer answer than `in the storm` or `later`
        if asks == "amount":
            return max(score, 0.8 * (bool(phrase.number) and not is_time))
        if asks == "duration":
            return score if score > 0.6 or not phrase.number else 0.9 * is_time
        is_place = phrase.kind in ("place", "organisation") or phrase.role == "destination"
        if asks == "manner" and is_place and score < 0.5:
            return 0.0
        if asks == "manner" and phrase.place == "adverb" and score == 1:
            score = 0.85  # a means says more than an adverb
        if asks == "place" and phrase.kind == "place":
            score = max(score + 0.1 * bool(score), 0.6 * (phrase.place == "object"))
        if asks == "place" and (phrase.kind == "clause" and phrase.marker != "where"):
            return 0.0
        if asks in ("place", "manner", "reason") and is_time and score < 1:
            return 0.0
        return min(score, 1.0)


def _within(phrase: Phrase, given: Match) -> bool:
    """A guessed phrase that the question itself has used is no answer."""
    return any(phrase.start == used.start and phrase.thing == used.thing for used in given.used)
