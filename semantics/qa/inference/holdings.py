"""Answers about who has what."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from semantics.qa.answers import DOUBTED, Answer
from semantics.qa.inference.queries import Query
from semantics.qa.inference.states import States, size_of
from semantics.qa.inference.world import World
from semantics.qa.store.facts import Change, Fact, Phrase


class Holdings(States):
    """What someone has now, how many, and who has a thing."""

    def answers(self, query: Query, most: int) -> list[Answer]:
        fact = query.fact
        if fact.lemma not in self._words.lists["having"] or fact.tense == "past":
            return []
        subjects, objects = fact.at("subject"), fact.at("object")
        if not fact.phrases or len(subjects) + len(objects) < len(fact.phrases):
            return []
        counts = self._conveys if fact.lemma in self._words.lists["owning"] else bool
        self._world = World(self._shelf, counts)
        owners = self._things(subjects[0])[:1] if subjects else []
        if query.gap.slot == "subject" and objects and query.asks == "person":
            states = [self._world.state(thing) for thing in self._things(objects[0])]
            held = [(self._phrase(o, o.holder), [o]) for state in states for o in state.owners]
            lost = [change for state in states for change in state.not_with.values()]
            return self._listed(query, held, most, [] if any(s.owners for s in states) else lost)
        if not owners:
            return []
        changes = list(filter(counts, self._shelf.changes("holder", owners[0])))
        if query.gap.slot == "object":
            lost = [c for c in changes if "with" in c.relation][:1]
            if query.gap.keys:  # having a pear says nothing about apples
                sorts = ((c, self._phrase(c, c.thing)) for c in changes if "with" in c.relation)
                lost = list(islice((c for c, p in sorts if self._kinds.is_a(p, query.gap.key)), 1))
                if not lost:
                    return []
            answers = self._listed(query, self._held(owners[0], changes), most, lost)
            is_a_count = query.asks == "count" and query.gap.keys
            if is_a_count and (event := self._uncounted(subjects[0], query.gap.key, changes)):
                return [self._in_doubt(answer, event) for answer in answers]
            return answers
        if query.asks or not objects:
            return []
        for phrase, why in self._held(owners[0], changes):
            if self._kinds.names(objects[0], phrase) or (
                not objects[0].modifiers and self._kinds.is_a(phrase, objects[0].key)
            ):
                return [self._answer(self._say["yes"], why)]
        for thing in self._things(objects[0])[:1]:
            state = self._world.state(thing)
            why = [state.not_with[owners[0]]] if owners[0] in state.not_with else []
            others = [o for o in state.owners if o.holder != owners[0]]
            if why := why or ([] if objects[0].scope == "new" else others):
                return [self._answer(self._say["no"], why)]
        return []

    def _uncounted(self, owner: Phrase, noun: str, changes: list[Change]) -> Fact | None:
        """A later event that alters a count by an unknown amount: she sold half; she ate some."""
        lists, holder = self._words.lists, self._things(owner)[0]
        held = (why for p, why in self._held(holder, changes) if self._kinds.is_a(p, noun))
        counted = {change.fact for why in held for change in why}
        transfers = {change.fact for change in changes}
        for fact in self._shelf.search((), [[owner.key]]) if counted else ():
            if fact.id < min(counted):
                break
            alters = fact.id in transfers or fact.lemma in lists["using_up"] | lists["conveying"]
            is_own = holder in (phrase.thing for phrase in fact.phrases)
            if fact.id in counted or not (alters and is_own and fact.holds) or fact.negated:
                continue
            for thing in fact.at("object"):
                is_an_amount = thing.key in lists["amounts"] or self._words.quantity(thing.key)
                if is_an_amount or (thing.scope == "new" and self._kinds.is_a(thing, noun)):
                    return fact
        return None

    def _in_doubt(self, answer: Answer, event: Fact) -> Answer:
        return replace(
            answer,
            confidence=min(answer.confidence, DOUBTED),
            evidence=(*answer.evidence, self._shelf.evidence_of(event, event)),
            steps=(*answer.steps, f"“{event.lemma}” may have changed the number since"),
        )

    def _conveys(self, change: Change) -> bool:
        """Picking a thing up does not make it one's own."""
        return self._fact(change.fact).lemma in self._words.lists["conveying"]

    def _held(self, owner: str, changes: list[Change]) -> Iterator[tuple[Phrase, list[Change]]]:
        """What an owner has now. Giving away `one apple` takes one from those it had."""
        spent: dict[str, list[Change]] = {}
        gained = {change.thing for change in changes if change.relation == "with"}
        seen, counted = set(), set()
        for change in changes:
            sort = change.thing.partition("#")[0]
            if change.relation == "not with" and change.thing not in gained:
                spent.setdefault(sort, []).append(change)
            if change.relation != "with" or change.thing in seen or sort in counted:
                continue
            seen.add(change.thing)
            if change not in self._world.state(change.thing).owners:
                continue
            phrase, why = self._phrase(change, change.thing), [change]
            if phrase.number and self._fact(change.fact).lemma == "have":
                counted.add(sort)  # it says how many there are in all, whatever came before
            size = size_of(phrase, self._words)
            while size and spent.get(sort):
                loss = spent[sort].pop()
                if (taken := size_of(self._phrase(loss, loss.thing), self._words)) is None:
                    continue
                why.append(loss)
                size = max(size - taken, 0)
                name = phrase.name.replace(phrase.number, str(size), 1)
                phrase = phrase._replace(number=str(size), name=name)
            if size != 0:
                yield phrase, why
