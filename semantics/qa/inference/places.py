"""Answers about where things are."""

from collections.abc import Iterator
from itertools import islice

from semantics.qa.answers import Answer
from semantics.qa.inference.queries import Query
from semantics.qa.inference.states import INFERRED, States
from semantics.qa.inference.world import Stay
from semantics.qa.reading.times import period
from semantics.qa.store.facts import Change, Phrase

_MOST_OUTDATED = 50  # retrieval prefers the latest sentences, so older ones do not come up
_DEPTH = 4  # in a box, on a shelf, in a room


class Places(States):
    """Where something is or was, whether it is in a place, and what a place holds."""

    def answers(self, query: Query, most: int) -> list[Answer]:
        fact = query.fact
        if fact.lemma not in self._words.lists["located"]:
            return []
        subjects = fact.at("subject") or fact.at("object")
        when = period(fact, self._words.settings["times"])
        rest = [p for p in fact.phrases if p not in subjects and not (when and p.role == "time")]
        rest = [p for p in rest if not (when and p.kind == "time")]
        places = [p for p in rest if p.marker in self._words.markers["position"]]
        if len(subjects) > 1 or (query.asks == "place" and query.gap.keys):
            return []
        things = [thing for subject in subjects for thing in self._things(subject)[:most]]
        if query.asks == "place" and query.gap.marker in self._words.markers["source"]:
            return []
        if query.asks == "place" and not rest:
            return [a for thing in things for a in self._where(thing, when)]
        order = self._words.lists["before"] | self._words.lists["after"]
        if query.asks == "place" and len(rest) == 1 and rest[0].marker in order:
            return [a for thing in things for a in self._next_to(thing, rest[0])]
        if len(places) != 1 or len(rest) != 1:
            return []
        if not query.asks and things:
            return self._is_at(things[0], places[0], fact.tense == "past", when)
        if query.gap.slot == "subject" and fact.tense != "past":
            return self._listed(query, self._inside(places[0], query.asks == "person"), most, [])
        return []

    def outdated(self) -> set[int]:
        """The sentences that say where it is, or what is in it, and that no longer hold."""
        facts = set()
        for thing in self._asked:
            moves = (c for c in self._shelf.changes("thing", thing) if c.relation.endswith("at"))
            staying = {change.fact for change in self._world.state(thing).stay.places}
            facts |= {change.fact for change in islice(moves, _MOST_OUTDATED)} - staying
            for change in islice(self._shelf.changes("holder", thing), _MOST_OUTDATED):
                if (
                    change.relation == "at"
                    and thing not in self._world.state(change.thing).stay.names
                ):
                    facts.add(change.fact)
        return {self._fact(fact).sentence for fact in facts}

    def _stay_answer(self, stay: Stay, *more: Change) -> Answer:
        text = f" {self._say['or']} ".join(map(self._place, stay.places))
        return self._answer(text, (*stay.places, *stay.why, *more), 1.0 if stay.is_sure else 0.5)

    def _stays(self, thing: str, when: tuple[float, float] | None) -> list[Stay]:
        """Latest first."""
        state = self._world.state(thing)
        if when is None:
            return [state.stay] if state.stay.places else []
        during = [stay for stay in state.history if when[0] <= stay.time < sum(when)]
        before = [stay for stay in state.history if -float("inf") < stay.time < when[0]]
        return during[::-1] or before[-1:]

    def _where(self, thing: str, when: tuple[float, float] | None) -> list[Answer]:
        if stays := self._stays(thing, when):
            return list(map(self._stay_answer, stays))
        owners = self._world.state(thing).owners if when is None else []
        names = (self._phrase(owner, owner.holder).name for owner in owners)
        return [self._answer(f"{self._say['with']} {next(names)}", [owner]) for owner in owners]

    def _next_to(self, thing: str, anchor: Phrase) -> list[Answer]:
        """Where it was before or after its latest stay in a place."""
        history = self._world.state(thing).history
        step = -1 if anchor.marker in self._words.lists["before"] else 1
        for index in reversed(range(len(history))):
            named = [self._phrase(place, place.holder) for place in history[index].places]
            if anchor.kind == "clause":
                is_meant = any(phrase.key in anchor.modifiers for phrase in named)
            else:
                is_meant = any(self._kinds.names(anchor, phrase) for phrase in named)
            if is_meant and 0 <= index + step < len(history):
                return [self._stay_answer(history[index + step], *history[index].why)]
        return []

    def _is_at(
        self, thing: str, asked: Phrase, past: bool, when: tuple[float, float] | None
    ) -> list[Answer]:
        state = self._world.state(thing)
        stays = state.history[::-1] if past and not when else self._stays(thing, when)
        outermost: list[Change] = []
        for stay in stays:
            why: list[Change] = []
            for _ in range(_DEPTH):
                why += stay.why
                for place in stay.places:
                    if self._is_place(asked, place):
                        if not stay.is_sure:
                            return [self._answer(self._say["maybe"], [place, *why], 0.5)]
                        return [self._answer(self._say["yes"], why)]
                outermost = [*stay.places, *why]
                if not stay.is_sure or not (stay := self._world.state(stay.names[0]).stay).places:
                    break
        if past:
            return []
        for change in state.not_at.values():
            if self._is_place(asked, change):
                return [self._answer(self._say["no"], [change])]
        if outermost and self._excludes(outermost[0], asked):
            return [self._answer(self._say["no"], outermost, INFERRED)]
        return []

    def _is_place(self, asked: Phrase, change: Change) -> bool:
        marker, phrase = self._marker(change), self._phrase(change, change.holder)
        is_alike = marker == asked.marker or (marker, asked.marker) in self._words.alike
        return is_alike and self._kinds.names(asked, phrase)

    def _excludes(self, change: Change, asked: Phrase) -> bool:
        """Whether being there means not being here. A shelf may be in a kitchen; a hall is not."""
        words, known = self._words, self._phrase(change, change.holder)
        if known.key == asked.key:
            return True
        if "name" in (known.scope, asked.scope):  # a city rules out a city, but not a country
            sorts = [set(words.kinds(p.key)) & words.lists["enclosing"] for p in (known, asked)]
            nearest = [words.kinds(p.key)[:1] for p in (known, asked)]
            is_alike = nearest[0] == nearest[1] or (bool(sorts[0]) and sorts[0] == sorts[1])
            return known.scope == asked.scope and is_alike
        if words.lists["enclosing"] & {known.key, asked.key}:
            return {known.key, asked.key} <= words.lists["enclosing"]
        inner = self._world.state(asked.thing).stay
        if change.holder in inner.names or words.is_a(known.key, known.sense, asked.key):
            return False
        if not self._is_furnishing(known.key, self._marker(change)):
            return True
        if self._phrase(change, change.thing).is_person and words.share(known.key, "place"):
            return True  # the laundry that one walks into is a room
        return self._is_furnishing(asked.key, asked.marker)

    def _is_furnishing(self, noun: str, marker: str) -> bool:
        return marker not in self._words.markers["within"] or self._words.is_movable(noun)

    def _inside(self, place: Phrase, only_people: bool) -> Iterator[tuple[Phrase, list[Change]]]:
        queue = [(name, 0) for name in self._things(place)]
        seen: set[str] = set()
        for holder, depth in queue:
            for change in self._shelf.changes("holder", holder):
                if change.thing in seen:
                    continue
                seen.add(change.thing)
                if not depth and self._world.has_left(change.thing, holder):
                    continue
                is_other = only_people and not self._phrase(change, change.thing).is_person
                if is_other and not any(self._shelf.changes("holder", change.thing)):
                    continue
                state = self._world.state(change.thing)
                is_held = any(owner.holder == holder for owner in state.owners)
                is_here = state.stay.is_sure and holder in state.stay.names
                if not depth and is_here and not self._is_place(place, state.stay.places[0]):
                    continue
                if is_here or (is_held and depth):
                    yield self._phrase(change, change.thing), [*state.stay.why, *state.owners]
                    if depth < _DEPTH:
                        queue.append((change.thing, depth + 1))
