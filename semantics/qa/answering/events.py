"""Answers from the events and statements that were told."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from semantics.facts.fields import GENERALLY, Fact, Phrase
from semantics.qa.answering.asides import Asides
from semantics.qa.answering.gap_fit import Fillers
from semantics.qa.answering.kinds import Kinds
from semantics.qa.answering.matching import Match, Matcher
from semantics.qa.answering.mismatches import conflicting, without_figure
from semantics.qa.answering.replies import NOT_A_FACT, Found, Replies
from semantics.qa.answering.wordings import SYNONYM, predicate_weight, predicates_for, wordings
from semantics.qa.answers import Answer
from semantics.qa.questions.gaps import Question
from semantics.qa.store.database import Store, Stored
from semantics.qa.words import Words

_LEAST_SCORE = 0.3
_MOST_IN_SEQUENCE = 100
_IN_SEQUENCE = 0.7
_UNASSERTED = 0.9
_BY_MISMATCH = 0.8


class Events:
    """For one question."""

    def __init__(self, words: Words, store: Store) -> None:
        self._words, self._store = words, store
        self._kinds_of, self._replies = Kinds(words, store), Replies(words, store)
        self.matcher = Matcher(words, self._kinds_of)
        self.skips_changes = False  # once the states have shown that those no longer hold
        self._fillers = Fillers(words, self.matcher)
        self._asides = Asides(words, store, self._fillers)

    def answers(self, question: Question, most: int) -> list[Answer]:
        found = self._found(question, most) or self._in_sequence(question)
        if not (found := found or self._asides(question)):
            return [] if question.asks else self._denials(question)
        if not question.asks:
            return [self._replies.yes_or_no(question, found)]
        if question.asks == "count":
            return self._replies.count(found)
        return self._replies.listed(found, most)

    def _denials(self, question: Question) -> list[Answer]:
        for loosened, asked in without_figure(question, self._words):
            found = self._found(loosened._replace(weight=_BY_MISMATCH), _MOST_IN_SEQUENCE)
            found = [each for each in found if each.stored.fact.asserted]
            if len(found) != 1 or found[0].stored.fact.negated:  # several might add up
                continue
            if told := conflicting(asked, found[0].stored.fact, self._words):
                return [self._replies.denial(found[0]._replace(phrase=told), asked)]
        return []

    def _found(self, question: Question, most: int) -> list[Found]:
        """Best first."""
        for distant in (False, True):
            found = [
                each
                for wording in wordings(question, self._words)
                for each in self._search(wording, distant, most)
            ]
            if question.asks and any(each.match.inherited for each in found):
                found = self._without_exceptions(question, found, most)
            if found:
                return sorted(found, key=lambda each: _rank(question, each))
        return []

    def _in_sequence(self, question: Question) -> list[Found]:
        """What she did after she left: the nearest that was told after her leaving."""
        asked, lists = question.fact, self._words.lists
        anchor = next(
            (p for p in asked.phrases if p.marker in lists["before"] | lists["after"]), None
        )
        if anchor is None:
            return []
        groups, wanted = [[word] for word in anchor.words if word != anchor.key], set(anchor.words)
        if anchor.kind == "clause":
            events = self._store.search([anchor.key], groups)
        else:
            events = self._store.search(None, [[anchor.key]], strict=True)
        real = (e for e in events if e.fact.asserted and not e.fact.negated)
        event = next(
            (e for e in real if wanted <= {*e.fact.words, e.fact.lemma, *e.fact.implies}), None
        )
        if event is None:
            return []
        phrases = tuple(p for p in asked.phrases if p is not anchor)
        words = frozenset(word for p in phrases for word in p.words) & question.words
        rest = question._replace(fact=asked._replace(phrases=phrases), words=words)
        sign = 1 if anchor.marker in lists["after"] else -1
        found = [
            e for e in self._found(rest, _MOST_IN_SEQUENCE) if sign * (e.stored.id - event.id) > 0
        ]
        found.sort(key=lambda each: abs(each.stored.id - event.id))
        found = [each for each in found if each.stored.id == found[0].stored.id]
        for each in found:
            each.match.score *= _IN_SEQUENCE
            each.match.support.append(event.id)
            each.match.steps.append("events are taken to happen in the order that they were told")
        return found

    def _without_exceptions(self, question: Question, found: list[Found], most: int) -> list[Found]:
        """What is said of penguins overrides what is said of birds."""
        opposite = question._replace(fact=question.fact._replace(negated=not question.fact.negated))
        denied = [
            (e.phrase.key, e.match.score) for e in self._search(opposite, False, most) if e.phrase
        ]
        return [
            each
            for each in found
            if each.phrase
            and not any(k == each.phrase.key and s > each.match.score for k, s in denied)
        ]

    def _search(self, question: Question, distant: bool, most: int) -> Iterator[Found]:
        asked, lists = question.fact, self._words.lists
        is_open = asked.lemma in lists["any_event"] or (
            asked.lemma in lists["any_action"] and question.gap.place == "object"
        )
        is_open = is_open and question.asks == "thing" and bool(asked.phrases)
        if asked.lemma in lists["any_event"] and any(p.scope == "any" for p in asked.phrases):
            is_open = False
        predicates = predicates_for(asked, distant, self._words)
        if not predicates or (is_open and distant):
            return
        groups = [
            [
                p.key,
                *self._words.synonyms(p.key),
                *(self._kinds_of(p) if p.place == "subject" else ()),
            ]
            for p in asked.phrases
            if not (self.matcher.is_wild(p) or self.matcher.is_asker(p))
        ]
        is_count, seen = question.asks == "count", set[str]()
        candidates = self._store.search(None if is_open else list(predicates), groups)
        if not question.asks:  # a poodle answers for a dog, even if another fact has a dog
            names = [[p.key] for p in asked.phrases if p.scope == "name"]
            candidates = chain(candidates, self._store.search(list(predicates), names))
        met = set[int]()
        for examined, stored in enumerate(s for s in candidates if s.id not in met):
            met.add(stored.id)
            if (
                seen
                and question.asks
                and not is_count
                and (len(seen) >= most or examined >= 4 * most)
            ):
                return
            finder = self._whole_event(question, stored) if is_open else None
            for found in finder or self._answers_in(question, stored, predicates):
                if found.match.score >= _LEAST_SCORE:
                    seen.add(found.phrase.thing if found.phrase else "")
                    yield found
                    if (
                        not question.asks
                        and found.match.score == 1
                        and self._replies.settles(found, asked)
                    ):
                        return

    def _answers_in(
        self, question: Question, stored: Stored, predicates: dict[str, float]
    ) -> Iterator[Found]:
        asked, fact = question.fact, stored.fact
        if (asked.kind == "relation") != (fact.kind == "relation"):
            return
        if fact.is_partly_denied and not any(phrase.is_universal for phrase in asked.phrases):
            return
        is_doubted = bool(question.asks) and not self._is_answerable(question, fact)
        conditions = self._conditions(question, fact) if is_doubted else []
        if is_doubted and not conditions:
            return
        if self.skips_changes and self._store.has_changes(stored.id):
            return
        if asked.under and asked.under != fact.under:
            return
        weight = predicate_weight(asked, fact, predicates)
        if not weight or not (match := self.matcher(question, fact)):
            return
        match.score *= weight * question.weight
        match.steps += question.notes
        if asked.lemma != fact.lemma:
            match.steps.append(f"“{fact.lemma}” counts as “{asked.lemma}”".replace("_", " "))
        if not question.asks:
            denies = fact.negated and not asked.negated
            if not denies or (weight >= SYNONYM and _covers(match, fact)):
                yield Found(stored, match)
            return
        if not fact.asserted and (asked.modal, asked.under) != (fact.modal, fact.under):
            match.score *= _UNASSERTED
            match.steps.append(NOT_A_FACT)
        for phrase, own in self._fillers(question, fact, match):
            if conditions and phrase.start not in conditions:
                continue
            steps, support = match.steps + own.steps, match.support + own.support
            yield Found(
                stored,
                replace(match, score=match.score * own.score, steps=steps, support=support),
                phrase,
            )

    def _is_answerable(self, question: Question, fact: Fact) -> bool:
        """Only a question that is itself about what may be can draw on what is not a fact."""
        asked = question.fact
        if fact.negated != asked.negated:
            return False
        if asked.modal or asked.under or asked.at(*self._words.attribution):
            return True
        if asked.tense == "present" and any(map(self.matcher.is_asker, asked.phrases)):
            return fact.asserted or not fact.under  # how do I open it
        if fact.tense == "future":
            return False
        return fact.asserted or (
            asked.tense == "present"
            and (fact.modal in self._words.lists["ability"] or fact.modal == GENERALLY)
        )

    def _conditions(self, question: Question, fact: Fact) -> list[int]:
        """Where its `if` clauses start. They say when a general rule applies."""
        asked, status = question.fact, self._words.language.syntax_settings["status"]
        is_rule = asked.tense == fact.tense == "present" and not (fact.modal or fact.under)
        if question.asks not in ("time", "reason") or not is_rule or asked.negated != fact.negated:
            return []
        return [p.start for p in fact.phrases if p.marker in status["conditions"]]

    def _whole_event(self, question: Question, stored: Stored) -> Iterator[Found]:
        """What did she do; what happened to it."""
        fact, asked = stored.fact, question.fact
        conditions = self._words.language.syntax_settings["status"]["conditions"]
        is_supposed = any(p.marker in conditions for p in asked.phrases) and not fact.under
        if fact.kind != "verb" or not (is_supposed or self._is_answerable(question, fact)):
            return
        is_action = asked.lemma in self._words.lists["any_action"]
        for place in ("subject",) if is_action else ("object", "subject"):
            phrases = tuple(
                p
                if is_action or p.kind == "time" or p.place == "adverbial"
                else p._replace(place=place, marker="")
                for p in asked.phrases
            )
            if match := self.matcher(question._replace(fact=asked._replace(phrases=phrases)), fact):
                evidence = self._store.evidence(stored.id, fact)
                own = (p for p in fact.phrases if p.place != "adverbial" and not p.is_guess)
                start = fact.start if is_action else min([fact.start, *(p.start for p in own)])
                text = evidence.sentence[start : fact.end]
                yield Found(
                    stored, match, Phrase("", start=start, end=fact.end, name=text, thing=text)
                )
                return


def _rank(question: Question, found: Found) -> tuple[float, ...]:
    """The best match, what still holds, the latest sentence, the clause most like the question."""
    asked, (number, fact, sentence) = question.fact, found.stored
    unlike = (asked.modal != fact.modal) + (asked.tense != fact.tense)
    unlike += bool(fact.at("subject")) != bool(
        asked.at("subject") or question.gap.slot == "subject"
    )
    is_outdated = asked.tense == "present" and fact.tense == "past" and bool(question.asks)
    return (
        -round(found.match.score, 3),
        is_outdated,
        -sentence,
        unlike,
        number if question.asks else -number,
    )


def _covers(match: Match, fact: Fact) -> bool:
    """Not eating the cake denies nothing about eating."""
    used = {phrase.slot for phrase in match.used}
    narrowing = (
        p for p in fact.phrases if p.place in ("subject", "object", "oblique", "attribute")
    )
    return all(p.slot in used or p.scope in ("any", "none") or p.is_guess for p in narrowing)
