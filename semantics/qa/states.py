"""Answers about where things are and who has them."""

from collections.abc import Iterable, Iterator
from functools import cache

from semantics.qa.answers import Answer, Evidence
from semantics.qa.events import count_of
from semantics.qa.facts import Phrase
from semantics.qa.gaps import Question
from semantics.qa.matching import Matcher
from semantics.qa.store import Store, StoredChange
from semantics.qa.times import period
from semantics.qa.words import Words
from semantics.qa.world import Stay, World

MOST_HELD = 5000  # changes that are read of one owner or place
_MOST_NAMESAKES = 30
_DEPTH = 4  # in a box, on a shelf, in a room
_INFERRED = 0.95


class States:
    """For one question."""

    def __init__(self, words: Words, store: Store, matcher: Matcher) -> None:
        self._words, self._store, self._matcher, self._say = words, store, matcher, words.say
        self._world, self._fact = World(store), cache(store.fact)

    def answers(self, question: Question, most: int) -> list[Answer]:
        fact, lists = question.fact, self._words.lists
        if (fact.negated and question.asks) or fact.modal or fact.under or fact.kind == "relation":
            return []
        if any(self._matcher.is_wild(p) for p in fact.at("subject")):
            return []
        if fact.lemma in lists["located"]:
            return self._location(question, most)
        if fact.lemma in lists["having"] and fact.tense != "past":
            return self._possession(question, most)
        return []

    def _location(self, question: Question, most: int) -> list[Answer]:
        fact, lists = question.fact, self._words.lists
        subjects = fact.at("subject") or fact.at("object")
        when = period(fact, self._words.settings["times"])
        rest = [p for p in fact.phrases if p not in subjects and not (when and p.role == "time")]
        rest = [p for p in rest if not (when and p.kind == "time")]
        places = [p for p in rest if p.marker in self._words.markers["position"]]
        things = [thing for subject in subjects for thing in self._things(subject)[:most]]
        if question.asks == "place" and not rest:
            return [a for thing in things for a in self._where(thing, when)]
        if question.asks == "place" and len(rest) == 1:
            if rest[0].marker in lists["before"] | lists["after"]:
                return [a for thing in things for a in self._next_to(thing, rest[0])]
        if len(places) != 1 or len(rest) != 1:
            return []
        if not question.asks and things:
            return self._is_at(things[0], places[0], fact.tense == "past", when)
        if question.gap.place == "subject" and fact.tense != "past":
            return self._listed(question, self._inside(places[0]), most, [])
        return []

    def _things(self, phrase: Phrase) -> list[str]:
        return self._store.things(phrase.key, phrase.modifiers, _MOST_NAMESAKES)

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
            weight *= min(thing.weight, holder.weight) * (_INFERRED if evidence else 1.0)
            evidence.append(
                self._store.evidence(change.fact, thing if "with" in relation else holder)
            )
        unique = tuple(filter(None, dict.fromkeys(steps)))
        return Answer(text, round(weight, 2), tuple(dict.fromkeys(evidence)), unique)

    def _stay_answer(self, stay: Stay, *more: StoredChange) -> Answer:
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
                is_meant = any(phrase.key in anchor.words for phrase in named)
            else:
                is_meant = any(_names(anchor, phrase) for phrase in named)
            if is_meant and 0 <= index + step < len(history):
                return [self._stay_answer(history[index + step], *history[index].why)]
        return []

    def _is_at(
        self, thing: str, asked: Phrase, past: bool, when: tuple[float, float] | None
    ) -> list[Answer]:
        state = self._world.state(thing)
        stays = state.history[::-1] if past and not when else self._stays(thing, when)
        outermost: list[StoredChange] = []
        for stay in stays:
            why: list[StoredChange] = []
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
            return [self._answer(self._say["no"], outermost, _INFERRED)]
        return []

    def _is_place(self, asked: Phrase, change: StoredChange) -> bool:
        marker, phrase = self._marker(change), self._phrase(change, change.holder)
        is_alike = marker == asked.marker or (marker, asked.marker) in self._words.alike
        return is_alike and _names(asked, phrase)

    def _excludes(self, change: StoredChange, asked: Phrase) -> bool:
        """Whether being there means not being here. A shelf may be in a kitchen; a hall is not."""
        words, known = self._words, self._phrase(change, change.holder)
        if known.key == asked.key:
            return True
        if "name" in (known.scope, asked.scope):  # a city rules out a city, but not a country
            sorts = [set(words.kinds(p.key)) & words.lists["enclosing"] for p in (known, asked)]
            return known.scope == asked.scope and sorts[0] == sorts[1]
        if words.lists["enclosing"] & {known.key, asked.key}:
            return {known.key, asked.key} <= words.lists["enclosing"]
        inner = self._world.state(asked.thing).stay
        if change.holder in inner.names or words.is_a(known.key, known.sense, asked.key):
            return False
        if not self._is_furnishing(known.key, self._marker(change)):
            return True
        return self._is_furnishing(asked.key, asked.marker)

    def _is_furnishing(self, noun: str, marker: str) -> bool:
        return marker not in self._words.markers["within"] or self._words.is_movable(noun)

    def _inside(self, place: Phrase) -> Iterator[tuple[Phrase, list[StoredChange]]]:
        queue = [(name, 0) for name in self._things(place)]
        seen: set[str] = set()
        for holder, depth in queue:
            for change in self._store.changes("holder", holder, MOST_HELD):
                if change.thing in seen:
                    continue
                seen.add(change.thing)
                state = self._world.state(change.thing)
                is_held = any(owner.holder == holder for owner in state.owners)
                is_here = state.stay.is_sure and holder in state.stay.names
                if not depth and is_here and not self._is_place(place, state.stay.places[0]):
                    continue
                if is_here or (is_held and depth):
                    yield self._phrase(change, change.thing), [*state.stay.why, *state.owners]
                    queue += [(change.thing, depth + 1)] * (depth < _DEPTH)

    def _possession(self, question: Question, most: int) -> list[Answer]:
        fact = question.fact
        subjects, objects = fact.at("subject"), fact.at("object")
        if len(subjects) + len(objects) < len(fact.phrases):
            return []
        owners = self._things(subjects[0])[:1] if subjects else []
        if question.gap.place == "subject" and objects and question.asks == "person":
            states = [self._world.state(thing) for thing in self._things(objects[0])]
            held = [(self._phrase(o, o.holder), [o]) for state in states for o in state.owners]
            lost = [change for state in states for change in state.not_with.values()]
            return self._listed(question, held, most, lost)
        if not owners:
            return []
        changes = self._store.changes("holder", owners[0], MOST_HELD)
        if question.gap.place == "object":
            lost = [c for c in changes if "with" in c.relation][:1]
            return self._listed(question, self._held(owners[0], changes), most, lost)
        if question.asks or not objects:
            return []
        for phrase, why in self._held(owners[0], changes):
            if self._matcher.is_wild(objects[0]) or (
                self._matcher.same(objects[0], phrase, self._fact(why[0].fact))
            ):
                return [self._answer(self._say["yes"], why)]
        for thing in self._things(objects[0])[:1]:
            state = self._world.state(thing)
            why = [state.not_with[owners[0]]] if owners[0] in state.not_with else []
            if why := why or ([] if objects[0].scope == "new" else state.owners):
                return [self._answer(self._say["no"], why)]
        return []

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
            is_person = phrase.kind == "person" or (phrase.scope == "name" and not phrase.kind)
            if question.fact.lemma in self._words.lists["located"] and not gap.keys:
                if is_person != (question.asks == "person"):
                    continue
            if set(gap.modifiers) <= set(phrase.words):
                chosen.append((phrase, why))
            if len(chosen) >= most and question.asks != "count":
                break
        if not chosen:
            word = {"count": "none", "person": "nobody"}.get(question.asks, "nothing")
            return [self._answer(self._say[word], if_none, _INFERRED)] if if_none else []
        total = count_of([phrase for phrase, _ in chosen], self._words)
        if question.asks == "count" and total:
            return [self._answer(total, [change for _, why in chosen[:20] for change in why])]
        return [self._answer(phrase.name, why) for phrase, why in chosen[:most]]


def _names(asked: Phrase, phrase: Phrase) -> bool:
    return asked.key in phrase.keys and set(asked.modifiers) <= {*phrase.words, *phrase.modifiers}
