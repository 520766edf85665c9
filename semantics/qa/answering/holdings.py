"""Answers about who has what."""

from collections.abc import Iterator
from itertools import islice

from semantics.facts.fields import Phrase
from semantics.qa.answering.states import States
from semantics.qa.answering.world import World
from semantics.qa.answers import Answer
from semantics.qa.questions.gaps import Question
from semantics.qa.store.database import StoredChange


class Holdings(States):
    def answers(self, question: Question, most: int) -> list[Answer] | None:
        """None if it is not a question of this kind."""
        fact = question.fact
        if (
            not self._is_plain(question)
            or fact.lemma not in self._words.lists["having"]
            or fact.tense == "past"
        ):
            return None
        subjects, objects = fact.at("subject"), fact.at("object")
        if len(subjects) + len(objects) < len(fact.phrases):
            return None
        if not subjects and all(map(self._matcher.is_wild, objects)):
            return None
        counts = self._conveys if fact.lemma in self._words.lists["owning"] else bool
        self._world = World(self._store, counts)
        owners = self._things(subjects[0])[:1] if subjects else []
        if question.gap.place == "subject" and objects and question.asks == "person":
            states = [self._world.state(thing) for thing in self._things(objects[0])]
            held = [(self._phrase(o, o.holder), [o]) for state in states for o in state.owners]
            lost = [change for state in states for change in state.not_with.values()]
            return self._listed(question, held, most, [] if any(s.owners for s in states) else lost)
        if not owners:
            return None
        changes = list(filter(counts, self._store.changes("holder", owners[0])))
        if question.gap.place == "object":
            lost = [c for c in changes if "with" in c.relation][:1]
            if question.gap.keys:  # having a pear says nothing about apples
                sorts = ((c, self._phrase(c, c.thing)) for c in changes if "with" in c.relation)
                lost = list(islice((c for c, p in sorts if self._is_sought(question, p)), 1))
                if not lost:
                    return None
            return self._listed(question, self._held(owners[0], changes), most, lost)
        if question.asks or not objects:
            return None
        for phrase, why in self._held(owners[0], changes):
            if self._matcher.is_wild(objects[0]) or (
                self._matcher.same(objects[0], phrase, self._fact(why[0].fact))
            ):
                return [self._answer(self._say["yes"], why)]
        for thing in self._things(objects[0])[:1]:
            state = self._world.state(thing)
            why = [state.not_with[owners[0]]] if owners[0] in state.not_with else []
            others = [o for o in state.owners if o.holder != owners[0]]
            if why := why or ([] if objects[0].scope == "new" else others):
                return [self._answer(self._say["no"], why)]
        return []

    def _is_sought(self, question: Question, phrase: Phrase) -> bool:
        return self._matcher.of_kind(phrase, question.gap.key) is not None

    def _conveys(self, change: StoredChange) -> bool:
        """Picking a thing up does not make it one's own."""
        return self._fact(change.fact).lemma in self._words.lists["conveying"]

    def _held(
        self, owner: str, changes: list[StoredChange]
    ) -> Iterator[tuple[Phrase, list[StoredChange]]]:
        """What an owner has now. Giving away `one apple` takes one from those it had."""
        spent: dict[str, list[StoredChange]] = {}
        gained = {change.thing for change in changes if change.relation == "with"}
        seen = set()
        for change in changes:
            sort = change.thing.partition("#")[0]
            if change.relation == "not with" and change.thing not in gained:
                spent.setdefault(sort, []).append(change)
            if change.relation != "with" or change.thing in seen:
                continue
            seen.add(change.thing)
            if change not in self._world.state(change.thing).owners:
                continue
            phrase, why = self._phrase(change, change.thing), [change]
            size = self._words.quantity(phrase.number) or (None if phrase.plural else 1)
            while size and spent.get(sort):
                why.append(spent[sort].pop())
                taken = self._words.quantity(self._phrase(why[-1], why[-1].thing).number) or 1
                size = max(size - taken, 0)
                name = phrase.name.replace(phrase.number, str(size), 1)
                phrase = phrase._replace(number=str(size), name=name)
            if size != 0:
                yield phrase, why
