"""Chains of a transitive relation: if A is north of B and B of C, then A is north of C."""

from collections.abc import Iterator
from itertools import islice

from semantics.qa.answers import Answer
from semantics.qa.inference.queries import Query
from semantics.qa.store.facts import Fact, Phrase
from semantics.qa.store.shelves import StoredShelf
from semantics.qa.words import Words

_STEP = 0.9
_MOST = 50  # things that are followed along one chain

Path = tuple[Fact, ...]


class Orders:
    """For one question."""

    def __init__(self, words: Words, shelf: StoredShelf) -> None:
        self._words, self._shelf = words, shelf

    def answers(self, query: Query) -> list[Answer]:
        """What follows from a relation's converse, or from its being an order."""
        fact = query.fact
        subjects, objects = fact.at("subject"), fact.at("object")
        is_order = self._words.is_order(fact.lemma)
        if fact.kind != "relation" or not (is_order or fact.lemma in self._words.converses):
            return []
        if query.asks in ("person", "thing") and not query.gap.keys and len(objects) == 2:
            return [  # who is taller, Ann or Tom
                self._answer(one.name, end, path)
                for one, other in (objects, objects[::-1])
                for end, path in self._reach(fact.lemma, one, True)
                if _names(other, end)
            ]
        if query.asks in ("person", "thing") and not query.gap.keys and len(fact.phrases) == 1:
            reached = self._reach(fact.lemma, fact.phrases[0], bool(subjects))
            return [self._answer(end.name, end, path) for end, path in islice(reached, _MOST)]
        if not query.asks and len(subjects) == len(objects) == 1:
            for forward in (True, False) if is_order else (True,):
                for end, path in self._reach(fact.lemma, subjects[0], forward):
                    if _names(objects[0], end):
                        return [
                            self._answer(self._words.say["yes" if forward else "no"], end, path)
                        ]
        return []

    def _reach(self, name: str, start: Phrase, forward: bool) -> Iterator[tuple[Phrase, Path]]:
        names = [name, *self._words.converses.get(name, [])]
        queue: list[tuple[Phrase, Path]] = [(start, ())]
        seen = {start.thing}
        for here, path in queue:
            for fact in self._shelf.search(names, [[here.key]]):
                if fact.kind != "relation" or fact.negated or not fact.holds:
                    continue
                near, far = fact.at("subject"), fact.at("object")
                is_same = name in (fact.lemma, *fact.implies)
                if names == [name, name] and not any(_names(here, phrase) for phrase in near):
                    near, far = far, near  # it is its own converse
                elif is_same != forward and names != [name, name]:
                    near, far = far, near
                for there in far if any(_names(here, phrase) for phrase in near) else ():
                    if there.thing not in seen:
                        seen.add(there.thing)
                        yield there, (*path, fact)
                        if self._words.is_order(name):
                            queue.append((there, (*path, fact)))

    def _answer(self, text: str, end: Phrase, path: Path) -> Answer:
        evidence = [self._shelf.evidence_of(fact, fact) for fact in path[:-1]]
        evidence.insert(0, self._shelf.evidence_of(path[-1], end))
        steps = list(map(str, path))
        if len(path) > 1:
            steps.append("the relation is transitive and one-way")
        return Answer(text, round(_STEP ** len(path), 2), tuple(evidence), tuple(steps))


def _names(asked: Phrase, phrase: Phrase) -> bool:
    if phrase.scope == "name":
        return asked.key in phrase.keys and set(asked.modifiers) <= phrase.words
    return asked.key == phrase.key and set(asked.modifiers) == set(phrase.modifiers)
