"""Chains of a transitive relation: if A is north of B and B of C, then A is north of C."""

from collections.abc import Iterator

from semantics.facts.fields import Phrase
from semantics.facts.relations import relations_of
from semantics.qa.answering.replies import described
from semantics.qa.answers import Answer
from semantics.qa.questions.gaps import Question
from semantics.qa.store.database import Store, Stored
from semantics.qa.words import Words

_STEP = 0.9

Path = tuple[Stored, ...]


class Orders:
    def __init__(self, words: Words, store: Store) -> None:
        self._words, self._store, self._relations = words, store, relations_of(words)

    def answers(self, question: Question) -> list[Answer]:
        """Only what takes more than one statement, or follows from the relation's being one-way."""
        fact = question.fact
        if fact.kind != "relation" or fact.negated or not self._relations.is_order(fact.lemma):
            return []
        subjects, objects = fact.at("subject"), fact.at("object")
        if question.asks in ("person", "thing") and not question.gap.keys:
            reached = self._reach(fact.lemma, (subjects or objects)[0], bool(subjects))
            return [self._answer(end.name, end, path) for end, path in reached if len(path) > 1]
        if not question.asks:
            for forward, verdict in ((True, "yes"), (False, "no")):
                for end, path in self._reach(fact.lemma, subjects[0], forward):
                    if _names(objects[0], end):
                        return [self._answer(self._words.say[verdict], end, path)]
        return []

    def _reach(self, name: str, start: Phrase, forward: bool) -> Iterator[tuple[Phrase, Path]]:
        names = [name, *self._relations.converses.get(name, [])]
        queue: list[tuple[Phrase, Path]] = [(start, ())]
        seen = {start.thing}
        for here, path in queue:
            for stored in self._store.search(names, [[here.key]], strict=True):
                fact = stored.fact
                if fact.kind != "relation" or fact.negated or not fact.asserted:
                    continue
                near, far = fact.at("subject"), fact.at("object")
                if (fact.lemma == name) != forward:
                    near, far = far, near
                for there in far if any(_names(here, phrase) for phrase in near) else ():
                    if there.thing not in seen:
                        seen.add(there.thing)
                        queue.append((there, (*path, stored)))
                        yield queue[-1]

    def _answer(self, text: str, end: Phrase, path: Path) -> Answer:
        evidence = [self._store.evidence(number, fact) for number, fact, _ in path[:-1]]
        evidence.insert(0, self._store.evidence(path[-1].id, end))
        steps = (
            *(described(fact) for _, fact, _ in path),
            "the relation is transitive and one-way",
        )
        return Answer(text, round(_STEP ** (len(path) - 1), 2), tuple(evidence), steps)


def _names(asked: Phrase, phrase: Phrase) -> bool:
    if phrase.scope == "name":
        return asked.key in phrase.keys and set(asked.modifiers) <= set(phrase.words)
    return asked.key == phrase.key and set(asked.modifiers) == set(phrase.modifiers)
