"""A `no` for a question whose number or date is not the one that was told."""

from collections.abc import Iterator

from semantics.facts.fields import Fact, Phrase
from semantics.qa.questions.gaps import Question
from semantics.qa.words import Words


def without_figure(question: Question, words: Words) -> Iterator[tuple[Question, Phrase]]:
    """The question with one of its figures left open, and the phrase that had it."""
    asked = question.fact
    for phrase in asked.phrases:
        others = tuple(p for p in asked.phrases if p is not phrase)
        if _year(phrase) and asked.lemma in words.lists["once"]:
            phrases, dropped = others, set(phrase.words)
        elif phrase.kind != "time" and words.quantity(phrase.number):
            dropped = {phrase.number.lower()}
            phrases = (*others, phrase._replace(number=""))
        else:
            continue
        fact = asked._replace(phrases=phrases)
        yield question._replace(fact=fact, words=question.words - dropped), phrase


def conflicting(asked: Phrase, fact: Fact, words: Words) -> Phrase | None:
    """The phrase with another year, or with a smaller number: three cups are not five."""
    for phrase in fact.phrases:
        if phrase.is_guess or not words.lists["at_least"].isdisjoint(phrase.name.lower().split()):
            continue
        if _year(asked):
            if asked.marker in words.markers["within"] and _year(phrase) not in ("", _year(asked)):
                return phrase
        elif asked.key in phrase.keys:
            told, wanted = words.quantity(phrase.number), words.quantity(asked.number)
            if told and wanted and told < wanted:
                return phrase
    return None


def _year(phrase: Phrase) -> str:
    years = (word for word in phrase.words if len(word) == 4 and word.isdecimal())
    return next(years, "") if phrase.kind == "time" else ""
