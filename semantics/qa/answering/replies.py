"""Matched facts, written out as answers."""

from typing import NamedTuple

from semantics.facts.fields import Fact, Phrase
from semantics.qa.answering.matching import Match
from semantics.qa.answers import Answer
from semantics.qa.questions.gaps import Question
from semantics.qa.store.database import Store, Stored
from semantics.qa.words import Words

NOT_A_FACT = "the text does not state it as a fact"


class Found(NamedTuple):
    stored: Stored
    match: Match
    phrase: Phrase | None = None


class Replies:
    def __init__(self, words: Words, store: Store) -> None:
        self._words, self._store = words, store

    def _answer(self, text: str, found: Found, *more: str) -> Answer:
        (number, fact, _), match = found.stored, found.match
        evidence = [self._store.evidence(number, found.phrase or fact)]
        for other in dict.fromkeys(match.support):
            evidence.append(self._store.evidence(other, self._store.fact(other)))
        steps = dict.fromkeys([described(fact), *match.steps, *more])
        return Answer(text, round(match.score, 2), tuple(evidence), tuple(steps))

    def listed(self, found: list[Found], most: int) -> list[Answer]:
        """A fact gives only its best fillers, which are several if they are conjuncts."""
        best: dict[int, float] = {}
        answers: dict[str, Answer] = {}
        for each in found:
            assert each.phrase
            top = best.setdefault(each.stored.id, each.match.score)
            name = each.phrase.name
            if (
                each.match.score >= 0.9 * top
                and name.lower() not in answers
                and len(answers) < most
            ):
                if each.phrase.scope == "or":
                    each.match.score *= 0.5
                answers[name.lower()] = self._answer(name, each)
        return sorted(answers.values(), key=lambda answer: -answer.confidence)

    def count(self, found: list[Found]) -> list[Answer]:
        things = {each.phrase.thing: each for each in reversed(found) if each.phrase}
        phrases = [each.phrase for each in things.values() if each.phrase]
        total = count_of(phrases, self._words)
        if total is None:
            return self.listed(found, 1)
        parts = [self._answer("", each) for each in list(things.values())[-20:]]
        evidence = tuple(dict.fromkeys(e for part in parts for e in part.evidence))
        steps = tuple(dict.fromkeys(step for part in parts for step in part.steps))
        return [Answer(total, min(part.confidence for part in parts), evidence, steps)]

    def yes_or_no(self, question: Question, found: list[Found]) -> Answer:
        say = self._words.say
        if best := next((each for each in found if self.settles(each, question.fact)), None):
            negated = best.stored.fact.negated
            return self._answer(say["no" if negated else "yes"], best)
        found[0].match.score *= 0.5
        return self._answer(say["maybe"], found[0], NOT_A_FACT)

    def denial(self, found: Found, asked: Phrase) -> Answer:
        assert found.phrase
        step = f"the text has “{found.phrase.name}”, not “{asked.name}”"
        return self._answer(self._words.say["no"], found, step)

    def settles(self, found: Found, asked: Fact) -> bool:
        """Whether it gives a yes or a no, and not just a maybe."""
        fact, truth = found.stored.fact, self._words.settings["truth"]
        if any(phrase.scope == "or" for phrase in found.match.used):
            return False
        if asked.modal and fact.under == asked.under and not self._is_conditional(fact):
            is_forbidden = fact.negated and fact.modal in truth["forbidding"]
            if fact.modal == asked.modal or (is_forbidden and asked.modal in truth["permitting"]):
                return True
        return fact.asserted and (fact.tense == "future") == (asked.tense == "future")

    def _is_conditional(self, fact: Fact) -> bool:
        conditions = self._words.language.syntax_settings["status"]["conditions"]
        return any(phrase.marker in conditions for phrase in fact.phrases)


def count_of(phrases: list[Phrase], words: Words) -> str | None:
    """None if one of them is of unknown size, as `some apples` is."""
    if len(phrases) == 1 and phrases[0].number:
        return phrases[0].number
    sizes = [words.quantity(p.number) if p.number else None if p.plural else 1 for p in phrases]
    return None if None in sizes else str(sum(filter(None, sizes)))


def described(fact: Fact) -> str:
    parts = (f"{p.role or p.place}: {p.name}" for p in fact.phrases if not p.is_guess)
    return f"{'not ' * fact.negated}{fact.lemma.replace('_', ' ')}({'; '.join(parts)})"
