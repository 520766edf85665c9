"""Where a thing has been and who has had it, worked out from the stored changes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from semantics.qa.reading.times import in_time_order
from semantics.qa.store.facts import Change
from semantics.qa.store.shelves import StoredShelf

Why = tuple[Change, ...]


class Stay(NamedTuple):
    """A spell in one place, or in one of several."""

    places: tuple[Change, ...]  # the changes that name them as `holder`
    why: Why
    time: float = 0.0

    @property
    def names(self) -> list[str]:
        return [change.holder for change in self.places]

    @property
    def is_sure(self) -> bool:
        return bool(self.places) and self.places[0].relation == "at"


@dataclass
class State:
    """What is known of one thing: where it is, who has it, and where it has been."""

    stay: Stay = field(default_factory=lambda: Stay((), ()))
    owners: list[Change] = field(default_factory=list)
    not_at: dict[str, Change] = field(default_factory=dict)
    not_with: dict[str, Change] = field(default_factory=dict)
    history: list[Stay] = field(default_factory=list)


class World:
    """For one question."""

    def __init__(self, shelf: StoredShelf, counts: Callable[[Change], bool] = bool) -> None:
        self._shelf, self._counts = shelf, counts
        self._states: dict[str, State] = {}
        self._moves = cache(self._read_moves)

    def state(self, thing: str) -> State:
        if thing not in self._states:
            self._states[thing] = self._replay(thing)
        return self._states[thing]

    def has_left(self, thing: str, place: str) -> bool:
        """True if that is plain from its last change alone, which saves a replay."""
        last = next(self._shelf.changes("thing", thing), None)
        return last is None or (
            last.relation == "at" and last.time is None and last.holder != place
        )

    def _replay(self, thing: str) -> State:
        """A carried thing goes where its owner goes, so their changes are replayed together."""
        changes = list(filter(self._counts, self._shelf.changes("thing", thing)))
        owners = {change.holder for change in changes if change.relation.endswith("with")}
        for owner in owners:
            changes += self._moves(owner)
        states = {name: State() for name in (thing, *owners)}
        ordered = in_time_order(sorted(set(changes), key=attrgetter("fact", "id")))
        for (time, _), together in groupby(ordered, lambda pair: (pair[0], pair[1].fact)):
            for _, change in together:
                self._apply(change, states)
            stay, history = _whereabouts(states[thing], states), states[thing].history
            if stay.places and (not history or history[-1].names != stay.names):
                history.append(stay._replace(time=time))
        state = states[thing]
        state.stay = _whereabouts(state, states)
        return state

    def _read_moves(self, owner: str) -> list[Change]:
        return [c for c in self._shelf.changes("thing", owner) if c.relation.endswith("at")]

    def _apply(self, change: Change, states: dict[str, State]) -> None:
        state, holder = states[change.thing], change.holder
        if change.relation in ("at", "maybe at"):
            is_one_of_several = change.relation == "maybe at"
            others = [p for p in state.stay.places if is_one_of_several and p.fact == change.fact]
            state.stay = Stay((*others, change), (change,))
            state.not_at, state.owners = {}, [o for o in state.owners if o.fact == change.fact]
        elif change.relation == "not at":
            left = tuple(place for place in state.stay.places if place.holder != holder)
            if len(left) == 1 < len(state.stay.places):
                left = (left[0]._replace(relation="at"),)
            state.stay = Stay(left, (*state.stay.why, change) if left else ())
            state.not_at[holder] = change
        elif change.relation == "with":
            state.stay = _whereabouts(state, states)
            state.owners = [*(o for o in state.owners if o.fact == change.fact), change]
            state.not_with.pop(holder, None)
            if holder in states and states[holder].stay.places:
                state.not_at = {}
        else:
            there = states[holder].stay if holder in states else Stay((), ())
            held = any(owner.holder == holder for owner in state.owners)
            if there.places and (held or not state.owners):
                state.stay = Stay(there.places, (change, *there.why))
            state.owners = [owner for owner in state.owners if owner.holder != holder]
            state.not_with[holder] = change


def _whereabouts(state: State, states: dict[str, State]) -> Stay:
    for owner in state.owners:
        if (carrier := states.get(owner.holder)) and carrier.stay.places:
            if any(place.fact == owner.fact for place in state.stay.places):
                break  # she keeps it in the drawer
            return Stay(carrier.stay.places, (owner, *carrier.stay.why))
    return state.stay
