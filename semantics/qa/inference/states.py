"""What the answers about places and about owners share."""

from collections.abc import Iterable, Sequence
from functools import cache

from semantics.facts.fields import Fact, Phrase
from semantics.qa.answers import DOUBTED, Answer, Evidence
from semantics.qa.inference.kinds import Kinds
from semantics.qa.inference.queries import Query
from semantics.qa.inference.world import World
from semantics.qa.store.database import Store, StoredChange
from semantics.qa.words import Words

INFERRED = 0.95


class States:
    """For one question."""

    def __init__(self, words: Words, store: Store, kinds: Kinds) -> None:
        self._words, self._store, self._kinds, self._say = words, store, kinds, words.say
        self._world, self._fact = World(store), cache(store.fact)
        self._asked: set[str] = set()  # the things that the question names

    def _things(self, phrase: Phrase) -> list[str]:
        things = self._store.things(phrase.key, phrase.modifiers)
        things = [
            t
            for t in things
            if self._words.qualifiers.intersection(t.split()) <= {*phrase.modifiers}
        ]
        self._asked.update(things)
        return things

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

    def _answer(self, text: str, why: Sequence[StoredChange], weight: float = 1.0) -> Answer:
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
        if name := self._namesake(why):
            weight = min(weight, DOUBTED)
            steps.append(f"nothing shows that the two sources mean the same “{name}”")
        unique = tuple(filter(None, dict.fromkeys(steps)))
        return Answer(text, round(INFERRED * weight, 2), tuple(dict.fromkeys(evidence)), unique)

    def _namesake(self, why: Sequence[StoredChange]) -> str:
        """A first name that alone links changes from different sources."""
        voices: dict[str, int] = {}
        for change in why:
            for thing in {change.thing, change.holder} - self._asked:
                phrase = self._phrase(change, thing)
                if phrase.scope == "name" and self._words.wordnet.gender(thing):
                    voice = self._store.voice(self._store.evidence(change.fact, phrase).source)
                    if voices.setdefault(thing, voice) != voice:
                        return phrase.name
        return ""

    def _listed(
        self,
        query: Query,
        phrases: Iterable[tuple[Phrase, list[StoredChange]]],
        most: int,
        if_none: list[StoredChange],
    ) -> list[Answer]:
        gap, chosen = query.gap, []
        for phrase, why in phrases:
            if gap.keys and not self._kinds.is_a(phrase, gap.key):
                continue
            is_located = query.fact.lemma in self._words.lists["located"]
            if is_located and not gap.keys and is_person(phrase) != (query.asks == "person"):
                continue
            if set(gap.modifiers) <= set(phrase.words):
                chosen.append((phrase, why))
            if len(chosen) >= most and query.asks != "count":
                break
        if not chosen:
            word = {"count": "none", "person": "nobody"}.get(query.asks, "nothing")
            return [self._answer(self._say[word], if_none, INFERRED)] if if_none else []
        total = count_of([phrase for phrase, _ in chosen], self._words)
        if query.asks == "count" and total:
            return [self._answer(total, [change for _, why in chosen[:20] for change in why])]
        return [self._answer(phrase.name, why) for phrase, why in chosen[:most]]


def is_person(phrase: Phrase) -> bool:
    return phrase.kind == "person" or (phrase.scope == "name" and not phrase.kind)


def count_of(phrases: list[Phrase], words: Words) -> str | None:
    """None if one of them is of unknown size, as `some apples` is."""
    if len(phrases) == 1 and phrases[0].number:
        return phrases[0].number
    sizes = [words.quantity(p.number) if p.number else None if p.plural else 1 for p in phrases]
    return None if None in sizes else str(sum(filter(None, sizes)))


def described(fact: Fact) -> str:
    parts = "; ".join(f"{p.role or p.place}: {p.name}" for p in fact.phrases if not p.is_guess)
    return f"{'not ' if fact.negated else ''}{fact.lemma.replace('_', ' ')}({parts})"
