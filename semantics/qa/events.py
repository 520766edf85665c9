"""Answers from the events and statements that were told."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from semantics.qa.answers import Answer
from semantics.qa.facts import GENERALLY, Fact, Phrase
from semantics.qa.fillers import Fillers
from semantics.qa.gaps import Question
from semantics.qa.matching import Kind, Match, Matcher
from semantics.qa.statements import relations_of
from semantics.qa.store import Store, Stored
from semantics.qa.words import Words

MOST_EXAMINED = 2000  # facts, for each wording of a question
MOST_COUNTED = 100_000
_LEAST_SCORE = 0.3
_DEPTH = 3  # of `is a`
_SYNONYM, _WAY_OF, _OTHER_PARTICLE = 0.85, 0.8, 0.8


class Found(NamedTuple):
    stored: Stored
    match: Match
    phrase: Phrase | None = None


class Events:
    """For one question."""

    def __init__(self, words: Words, store: Store) -> None:
        self._words, self._store = words, store
        self._kinds: dict[str, dict[str, Kind]] = {}
        self.matcher = Matcher(words, self.kinds_of)
        self._fillers = Fillers(words, self.matcher)

    def answers(self, question: Question, most: int) -> list[Answer]:
        for distant in (False, True):
            found = [
                each
                for wording in self._wordings(question)
                for each in self._search(wording, distant, most)
            ]
            if question.asks and any(each.match.inherited for each in found):
                found = self._without_exceptions(question, found, most)
            if found:
                found.sort(key=lambda each: _rank(question, each))
                if not question.asks:
                    return [self._yes_or_no(question, found)]
                if question.asks == "count":
                    return self._count(found)
                return self._listed(found, most)
        return self._qualities(question)[:most]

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

    def _qualities(self, question: Question) -> list[Answer]:
        """What color the car is, from a mention of `the red car`."""
        asked, subjects = question.fact, question.fact.at("subject")
        if question.gap.place != "attribute" or not question.gap.keys or len(subjects) != 1:
            return []
        found = []
        for stored in self._store.search(None, [[subjects[0].key]], MOST_EXAMINED // 20):
            for phrase in stored.fact.phrases if stored.fact.negated == asked.negated else ():
                if subjects[0].key in phrase.keys and question.words <= set(phrase.words):
                    found += [
                        Found(stored, Match(_SYNONYM), phrase._replace(name=word))
                        for word in phrase.modifiers
                        if self._words.is_a(word, "", question.gap.key)
                    ]
        return self._listed(found, len(found))

    def kinds_of(self, phrase: Phrase) -> dict[str, Kind]:
        """What the thing has been said to be, and then what WordNet says those are."""
        if phrase.thing not in self._kinds:
            self._kinds[phrase.thing] = kinds = {}
            queue = [(phrase.key, Kind(0, ()))]
            for key, kind in queue:
                for number, fact, _ in self._store.search(
                    list(self._words.lists["copula"]), [[key]], 32
                ):
                    subjects = [p for p in fact.at("subject") if key in p.keys]
                    if kind.distance:
                        subjects = [p for p in subjects if p.scope == "every" or not p.modifiers]
                    elif not any(set(phrase.modifiers) <= set(p.words) for p in subjects):
                        continue
                    if subjects and fact.asserted and not fact.negated and kind.distance < _DEPTH:
                        for noun in fact.at("attribute"):
                            if not noun.marker and noun.key not in kinds and noun.scope != "or":
                                kinds[noun.key] = Kind(kind.distance + 1, (*kind.facts, number))
                                queue.append((noun.key, kinds[noun.key]))
            for key, kind in queue[phrase.scope == "name" :]:
                for distance, name in enumerate(self._words.kinds(key), kind.distance + 1):
                    kinds.setdefault(name, Kind(distance, kind.facts))
        return self._kinds[phrase.thing]

    def _wordings(self, question: Question) -> Iterator[Question]:
        """The question, and the same from its other side: who bought, who was it sold to."""
        yield question
        lemma, converses = question.fact.lemma, []
        if question.fact.kind == "relation":
            swap = {"subject": "object", "object": "subject"}
            converses = [(c, swap) for c in relations_of(self._words).converses.get(lemma, [])]
        for entry in self._words.settings["converses"]:
            back = {new: old for old, new in entry["places"].items()}
            for first, second in entry["verbs"]:
                converses += [(second, entry["places"])] * (first == lemma)
                converses += [(first, back)] * (second == lemma != first)
        for other, places in converses:
            gap, *phrases = (_moved(p, places) for p in (question.gap, *question.fact.phrases))
            fact = question.fact._replace(lemma=other, phrases=tuple(phrases), implies=())
            note = f"“{other}” is the converse of “{lemma}”"
            yield question._replace(fact=fact, gap=gap, notes=(note,))

    def _predicates(self, asked: Fact, distant: bool) -> dict[str, float]:
        if not distant:
            base = asked.lemma.partition("_")[0] if asked.kind == "verb" else asked.lemma
            return dict.fromkeys((base, *asked.implies), _OTHER_PARTICLE) | {asked.lemma: 1.0}
        if asked.kind != "verb" or asked.lemma in self._words.lists["copula"]:
            return dict.fromkeys(self._words.synonyms(asked.lemma, "a"), _SYNONYM)
        ways = dict.fromkeys(self._words.related_verbs(asked.lemma), _WAY_OF)
        return ways | dict.fromkeys(self._words.synonyms(asked.lemma, "v"), _SYNONYM)

    def _search(self, question: Question, distant: bool, most: int) -> Iterator[Found]:
        asked, lists = question.fact, self._words.lists
        is_open = asked.lemma in lists["any_event"] or (
            asked.lemma in lists["any_action"] and question.gap.place == "object"
        )
        is_open = is_open and question.asks == "thing" and bool(asked.phrases)
        predicates = self._predicates(asked, distant)
        if not predicates or (is_open and distant):
            return
        groups = [
            [
                p.key,
                *self._words.synonyms(p.key),
                *(self.kinds_of(p) if p.place == "subject" else ()),
            ]
            for p in asked.phrases
            if not self.matcher.is_wild(p)
        ]
        is_count, seen = question.asks == "count", set[str]()
        limit = MOST_COUNTED if is_count else MOST_EXAMINED
        candidates = self._store.search(None if is_open else list(predicates), groups, limit)
        for examined, stored in enumerate(candidates):
            if seen and not is_count and (len(seen) >= most or examined >= 4 * most):
                return
            finder = self._whole_event(question, stored) if is_open else None
            for found in finder or self._answers_in(question, stored, predicates):
                if found.match.score >= _LEAST_SCORE:
                    seen.add(found.phrase.thing if found.phrase else "")
                    yield found

    def _answers_in(
        self, question: Question, stored: Stored, predicates: dict[str, float]
    ) -> Iterator[Found]:
        asked, fact = question.fact, stored.fact
        if (asked.kind == "relation") != (fact.kind == "relation"):
            return
        if question.asks and not self._is_answerable(question, fact):
            return
        if asked.under and asked.under != fact.under:
            return
        weight = _predicate_weight(asked, fact, predicates)
        if not weight or not (match := self.matcher(question, fact)):
            return
        match.score *= weight * question.weight
        match.steps += question.notes
        if asked.lemma != fact.lemma:
            match.steps.append(f"“{fact.lemma}” counts as “{asked.lemma}”".replace("_", " "))
        if not question.asks:
            denies = fact.negated and not asked.negated
            if not denies or (weight >= _SYNONYM and _covers(match, fact)):
                yield Found(stored, match)
            return
        for phrase, own in self._fillers(question, fact, match):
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
        if asked.modal or asked.under:
            return True
        if fact.tense == "future":
            return False
        return fact.asserted or (
            asked.tense == "present"
            and (fact.modal in self._words.lists["ability"] or fact.modal == GENERALLY)
        )

    def _whole_event(self, question: Question, stored: Stored) -> Iterator[Found]:
        """What did she do; what happened to it."""
        fact, asked = stored.fact, question.fact
        if fact.kind != "verb" or not self._is_answerable(question, fact):
            return
        is_action = asked.lemma in self._words.lists["any_action"]
        for place in ("subject",) if is_action else ("object", "subject"):
            phrases = tuple(
                p if is_action or p.kind == "time" else p._replace(place=place, marker="")
                for p in asked.phrases
            )
            if match := self.matcher(question._replace(fact=asked._replace(phrases=phrases)), fact):
                evidence = self._store.evidence(stored.id, fact)
                start = (
                    fact.start if is_action else min([fact.start, *(p.start for p in fact.phrases)])
                )
                text = evidence.sentence[start : fact.end]
                yield Found(
                    stored, match, Phrase("", start=start, end=fact.end, name=text, thing=text)
                )
                return

    def _answer(self, text: str, found: Found, *more: str) -> Answer:
        (number, fact, _), match = found.stored, found.match
        evidence = [self._store.evidence(number, found.phrase or fact)]
        for other in dict.fromkeys(match.support):
            evidence.append(self._store.evidence(other, self._store.fact(other)))
        steps = dict.fromkeys([described(fact), *match.steps, *more])
        return Answer(text, round(match.score, 2), tuple(evidence), tuple(steps))

    def _listed(self, found: list[Found], most: int) -> list[Answer]:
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

    def _count(self, found: list[Found]) -> list[Answer]:
        things = {each.phrase.thing: each for each in reversed(found) if each.phrase}
        phrases = [each.phrase for each in things.values() if each.phrase]
        total = count_of(phrases, self._words)
        if total is None:
            return self._listed(found, 1)
        parts = [self._answer("", each) for each in list(things.values())[-20:]]
        evidence = tuple(dict.fromkeys(e for part in parts for e in part.evidence))
        steps = tuple(dict.fromkeys(step for part in parts for step in part.steps))
        return [Answer(total, min(part.confidence for part in parts), evidence, steps)]

    def _yes_or_no(self, question: Question, found: list[Found]) -> Answer:
        asked, say = question.fact, self._words.say

        def is_settled(each: Found) -> bool:
            fact = each.stored.fact
            if any(phrase.scope == "or" for phrase in each.match.used):
                return False
            if asked.modal and fact.modal == asked.modal:
                return True
            return fact.asserted and (fact.tense == "future") == (asked.tense == "future")

        if best := next(filter(is_settled, found), None):
            negated = best.stored.fact.negated
            return self._answer(say["no" if negated else "yes"], best)
        found[0].match.score *= 0.5
        return self._answer(say["maybe"], found[0], "the text does not state it as a fact")


def count_of(phrases: list[Phrase], words: Words) -> str | None:
    """None if one of them is of unknown size, as `some apples` is."""
    if len(phrases) == 1 and phrases[0].number:
        return phrases[0].number
    sizes = [words.quantity(p.number) if p.number else None if p.plural else 1 for p in phrases]
    return None if None in sizes else str(sum(filter(None, sizes)))


def described(fact: Fact) -> str:
    parts = (f"{p.role or p.place}: {p.name}" for p in fact.phrases if p.weight > 0.75)
    return f"{'not ' * fact.negated}{fact.lemma.replace('_', ' ')}({'; '.join(parts)})"


def _rank(question: Question, found: Found) -> tuple[float, ...]:
    """The best match; then the latest sentence; then its clause that is most like the question."""
    asked, (number, fact, sentence) = question.fact, found.stored
    unlike = (asked.modal != fact.modal) + (asked.tense != fact.tense)
    unlike += bool(fact.at("subject")) != bool(
        asked.at("subject") or question.gap.slot == "subject"
    )
    return -round(found.match.score, 3), -sentence, unlike, number if question.asks else -number


def _predicate_weight(asked: Fact, fact: Fact, predicates: dict[str, float]) -> float:
    if fact.lemma == asked.lemma:
        return 1.0 if fact.kind != "noun" else 0.9
    particle, own = (lemma.partition("_")[2] for lemma in (asked.lemma, fact.lemma))
    weight = max(predicates.get(name, 0.0) for name in (fact.lemma, *fact.implies))
    if fact.lemma.partition("_")[0] != asked.lemma.partition("_")[0]:
        return weight
    if particle:  # turning it off is not turning it on
        markers = {word for phrase in fact.phrases for word in (phrase.marker, phrase.key)}
        return weight * (not own and particle in markers)
    return weight if fact.implies.count(asked.lemma) > 1 else _OTHER_PARTICLE


def _covers(match: Match, fact: Fact) -> bool:
    """Not eating the cake denies nothing about eating."""
    used = {phrase.slot for phrase in match.used}
    narrowing = (
        p for p in fact.phrases if p.place in ("subject", "object", "oblique", "attribute")
    )
    return all(p.slot in used or p.scope in ("any", "none") or p.weight < 1 for p in narrowing)


def _moved(phrase: Phrase, places: dict[str, str]) -> Phrase:
    if (slot := places.get(phrase.slot)) is None:
        return phrase._replace(label="")
    place, marker = (slot, "") if slot in ("subject", "object") else ("oblique", slot)
    return phrase._replace(place=place, marker=marker, role="", label="")
