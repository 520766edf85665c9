"""What the answers about places and about owners share."""

from collections.abc import Iterable
from functools import cache

from semantics.facts.fields import Phrase
from semantics.qa.answering.matching import Matcher
from semantics.qa.answering.replies import count_of
from semantics.qa.answering.world import World
from semantics.qa.answers import Answer, Evidence
from semantics.qa.questions.gaps import Question
from semantics.qa.store.database import Store, StoredChange
from semantics.qa.words import Words

INFERRED = 0.95


class States:
    """For one question."""

    def __init__(self, words: Words, store: Store, matcher: Matcher) -> None:
        self._words, self._store, self._matcher, self._say = words, store, matcher, words.say
        self._world, self._fact = World(store), cache(store.fact)

    def _is_plain(self, question: Question) -> bool:
        fact = question.fact
        if (fact.negated and question.asks) or fact.modal or fact.under or fact.kind == "relation":
            return False
        return not any(self._matcher.is_wild(phrase) for phrase in fact.at("subject"))

    def _things(self, phrase: Phrase) -> list[str]:
        return self._store.things(phrase.key, phrase.modifiers)

    def _phrase(self, change: StoredChange, thing: str) -> Phrase:
        phrases = [p for p in self._fact(change.fact).phrases if p.thing == thing]
        return max(phrases, key=lambda phrase: phrase.weight)

    def _marker(self, change: StoredChange) -> str:
        marker, markers = self._phrase(change, change.holder).marker, self._words.markers
        inside = self._say["inside"]
        return marker if marker in markers["position"] else markers["goal"].get(marker, inside)

    def _place(self, change: StoredChange) -> str:
        phrase = self._phrase(change, change.holder)
        is_adverb = phrase.place == "adverb" and phrase.scope != "there"
        return phrase.name if is_adverb else f"{self._marker(change)} {phrase.name}"

    def _answer(self, text: str, why: Iterable[StoredChange], weight: float = 1.0) -> Answer:
        evidence: list[Evidence] = []
        steps = []
        for change in dict.fromkeys(why):
            thing, holder = (self._phrase(change, name) for name in (change.thing, change.holder))
            relation = change.relation.removesuffix("at")
            state = (
                f"{relation} {holder.name}"
                if "with" in relation
                else relation + self._place(change)
            )
            lemma = self._fact(change.fact).lemma.replace("_", " ")
            steps += [thing.note, holder.note, f"by “{lemma}”, {thing.name} is {state}"]
            weight *= min(thing.weight, holder.weight) * (INFERRED if evidence else 1.0)
            evidence.append(
                self._store.evidence(change.fact, thing if "with" in relation else holder)
            )
        unique = tuple(filter(None, dict.fromkeys(steps)))
        return Answer(text, round(weight, 2), tuple(dict.fromkeys(evidence)), unique)

    def _listed(
        self,
        question: Question,
        found: Iterable[tuple[Phrase, list[StoredChange]]],
        most: int,
        if_none: list[StoredChange],
    ) -> list[Answer]:
        gap, chosen = question.gap, []
        for phrase, why in found:
            if gap.keys and not self._matcher.of_kind(phrase, gap.key):
                continue
            is_located = question.fact.lemma in self._words.lists["located"]
            if is_located and not gap.keys and is_person(phrase) != (question.asks == "person"):
                continue
            if set(gap.modifiers) <= set(phrase.words):
                chosen.append((phrase, why))
            if len(chosen) >= most and question.asks != "count":
                break
        if not chosen:
            word = {"count": "none", "person": "nobody"}.get(question.asks, "nothing")
            return [self._answer(self._say[word], if_none, INFERRED)] if if_none else []
        total = count_of([phrase for phrase, _ in chosen], self._words)
        if question.asks == "count" and total:
            return [self._answer(total, [change for _, why in chosen[:20] for change in why])]
        return [self._answer(phrase.name, why) for phrase, why in chosen[:most]]


def is_person(phrase: Phrase) -> bool:
    return phrase.kind == "person" or (phrase.scope == "name" and not phrase.kind)
