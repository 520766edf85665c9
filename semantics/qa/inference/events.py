"""Answers that put facts together: transfers, what holds of a kind, totals and sequences."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from semantics.qa.answering.alignment import SENTENCES
from semantics.qa.answers import Answer
from semantics.qa.inference.kinds import Kind, Kinds
from semantics.qa.inference.queries import Query
from semantics.qa.inference.states import count_of
from semantics.qa.lexis import Lexis
from semantics.qa.store.facts import Fact, Phrase
from semantics.qa.store.shelves import StoredShelf
from semantics.qa.words import Words

_STATED, _BY_KIND, _PUT_TOGETHER = 0.9, 0.9, 0.7
_MOST_EXAMINED, _MOST_SHOWN = 200, 20  # facts


class _Match(NamedTuple):
    """A fact that has every phrase of a query."""

    fact: Fact
    fillers: list[Phrase]  # of the gap
    distance: int  # to the kind that the fact is about; 0 if it is about the thing itself
    support: tuple[Fact, ...]  # the facts that say what kind the thing is
    steps: tuple[str, ...]


class Events:
    """For one question. What a single sentence states outright is left to the ranker."""

    def __init__(self, words: Words, lexis: Lexis, shelf: StoredShelf, kinds: Kinds) -> None:
        self._words, self._lexis, self._shelf, self._kinds = words, lexis, shelf, kinds
        self.overridden: set[int] = set()  # sentences about a kind that this member is exempt from

    def answers(self, query: Query, most: int) -> list[Answer]:
        fact = query.fact
        if not fact.phrases or query.asks not in ("", "person", "thing", "count"):
            return []
        if sequel := next((phrase for phrase in fact.phrases if phrase.kind == "clause"), None):
            return self._in_sequence(query, sequel)
        if query.asks == "count":
            return self._total(query) if fact.tense == "past" else []
        if query.asks and fact.tense == "past":
            return self._participants(query, most)
        return self._by_kind(query, most)

    def _participants(self, query: Query, most: int) -> list[Answer]:
        """Those of a transfer, or of more events than the ranker would read."""
        verb, give = query.fact.lemma, self._words.settings["effects"]["general"]["give"]
        is_needed = verb == give or (verb, give) in self._lexis.converses
        distinct: dict[tuple[str, ...], _Match] = {}
        for age, match in enumerate(each for each in self._matches(query) if not each.fact.negated):
            names = tuple(filler.name for filler in match.fillers)
            if names and names not in distinct:
                distinct[names], is_needed = match, is_needed or age >= SENTENCES
            if len(distinct) == most:
                break
        return self._listed(list(distinct.values())) if is_needed else []

    def _by_kind(self, query: Query, most: int) -> list[Answer]:
        """What is said of penguins overrides what is said of birds."""
        matches = sorted(islice(self._matches(query), 4 * most), key=lambda match: match.distance)
        if not matches or not matches[0].steps:
            return []
        nearest = matches[0].fact
        if not query.asks:
            stated = [phrase for phrase in nearest.phrases if not phrase.is_guess]
            if nearest.negated and len(stated) > len(query.fact.phrases):
                return []  # it denies something narrower
            verdict = self._words.say["no" if nearest.negated else "yes"]
            return [self._answer(verdict, matches[0], nearest)]
        self.overridden = {match.fact.sentence for match in matches}
        denied = {p.key for match in matches if match.fact.negated for p in match.fillers}
        kept = (m._replace(fillers=[p for p in m.fillers if p.key not in denied]) for m in matches)
        return self._listed(list(kept))

    def _total(self, query: Query) -> list[Answer]:
        matches = list(self._affirmed(query))
        things = {filler.thing: filler for match in matches for filler in match.fillers}
        if len(things) < 2 or (total := count_of(list(things.values()), self._words)) is None:
            return []
        first, *others = matches
        support = tuple(match.fact for match in others[:_MOST_SHOWN])
        counted = first._replace(support=support, steps=("the things are counted",))
        return [self._answer(total, counted, first.fillers[0], _PUT_TOGETHER)]

    def _in_sequence(self, query: Query, sequel: Phrase) -> list[Answer]:
        """What she ate after she swam: the nearest that was told after her swimming."""
        rest = tuple(phrase for phrase in query.fact.phrases if phrase is not sequel)
        nouns = [[*sequel.modifiers, *(phrase.key for phrase in rest)]] if sequel.modifiers else []
        events = (
            islice(self._shelf.search(sequel.modifiers, nouns), _MOST_EXAMINED) if nouns else ()
        )
        event = next(
            (e for e in events if sequel.words <= {e.lemma}.union(*(p.words for p in e.phrases))),
            None,
        )
        if not rest or event is None or event.negated or not event.holds:
            return []
        sign = 1 if sequel.marker in self._words.lists["after"] else -1
        matches = self._affirmed(query._replace(fact=query.fact._replace(phrases=rest)))
        beyond = [match for match in matches if sign * (match.fact.sentence - event.sentence) > 0]
        if not beyond:
            return []
        nearest = min(beyond, key=lambda match: abs(match.fact.id - event.id))
        step = "events are taken to happen in the order that they were told"
        return self._listed([nearest._replace(support=(event,), steps=(step,))], _PUT_TOGETHER)

    def _affirmed(self, query: Query) -> Iterator[_Match]:
        return (m for m in self._matches(query) if m.fillers and not m.fact.negated)

    def _matches(self, query: Query) -> Iterator[_Match]:
        """Newest first."""
        asked, converses = query.fact, self._lexis.converses.items()
        wordings = {other: slots for (verb, other), slots in converses if verb == asked.lemma}
        wordings[asked.lemma] = {}
        named = [phrase for phrase in asked.phrases if phrase.scope != "new"] or asked.phrases
        groups = [[phrase.key, *self._kinds_that_hold_for(phrase, asked)] for phrase in named]
        is_any = asked.lemma in self._words.lists["any_action"]
        for fact in self._shelf.search(() if is_any else wordings, groups):
            slots = next((wordings[v] for v in (fact.lemma, *fact.implies) if v in wordings), {})
            if (
                fact.holds
                and fact.kind == asked.kind
                and (match := self._match(query, fact, slots))
            ):
                yield match._replace(fillers=[self._deed(fact)]) if is_any else match

    def _kinds_that_hold_for(self, phrase: Phrase, asked: Fact) -> dict[str, Kind]:
        return self._kinds(phrase) if asked.tense == "present" and phrase.slot == "subject" else {}

    def _deed(self, fact: Fact) -> Phrase:
        sentence = self._shelf.evidence_of(fact, fact).sentence
        return Phrase("", start=fact.start, end=fact.end, name=sentence[fact.start : fact.end])

    def _match(self, query: Query, fact: Fact, slots: dict[str, str]) -> _Match | None:
        match, gap = _Match(fact, [], 0, (), ()), query.gap
        for asked in query.fact.phrases:
            told = [p for p in fact.at(slots.get(asked.slot, asked.slot)) if p.scope != "or"]
            if any(self._kinds.names(asked, phrase) for phrase in told):
                continue
            kinds = self._kinds_that_hold_for(asked, query.fact) if fact.tense == "present" else {}
            above = (p for p in told if p.scope == "every" and not p.modifiers and p.key in kinds)
            is_open = asked.scope == "new" and not (query.asks or fact.negated or asked.modifiers)
            plain = (p for p in told if self._words.qualifiers.isdisjoint(p.modifiers))
            below = (phrase for phrase in plain if is_open and self._kinds.is_a(phrase, asked.key))
            if general := next(above, None):
                distance, facts = kinds[general.key]
                step = f"what holds of “{general.name}” holds of “{asked.name}”"
                match = match._replace(distance=distance, support=facts, steps=(step,))
            elif special := next(below, None):
                match = match._replace(steps=(f"“{special.name}” is a kind of {asked.key}",))
            else:
                return None
        is_given = any(asked.slot == gap.slot for asked in query.fact.phrases)
        fillers = (
            p for p in fact.at(slots.get(gap.slot, gap.slot)) if p.scope not in ("any", "none")
        )
        suited = [p for p in fillers if not gap.keys or self._kinds.is_a(p, gap.key)]
        return match if is_given else match._replace(fillers=suited)

    def _listed(self, matches: list[_Match], weight: float = _STATED) -> list[Answer]:
        answers: dict[str, Answer] = {}
        for match in matches:
            if fillers := match.fillers:
                whole = fillers[0]._replace(end=fillers[-1].end)
                text = self._words.joined([filler.name for filler in fillers])
                answers.setdefault(text.lower(), self._answer(text, match, whole, weight))
        return list(answers.values())

    def _answer(
        self, text: str, match: _Match, part: Phrase | Fact, weight: float = _STATED
    ) -> Answer:
        shelf, fact = self._shelf, match.fact
        others = (shelf.evidence_of(each, each) for each in match.support)
        notes = [phrase.note for phrase in fact.phrases if phrase.note and not phrase.is_guess]
        weight *= min((p.weight for p in fact.phrases if not p.is_guess), default=1.0)
        weight *= _BY_KIND if match.distance else 1.0
        evidence = (shelf.evidence_of(fact, part), *others)
        return Answer(text, round(weight, 2), evidence, (str(fact), *notes, *match.steps))
