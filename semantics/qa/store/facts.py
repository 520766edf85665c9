"""A fact, its phrases and the changes that it makes. The store keeps them under these names."""

from typing import NamedTuple

MOST_IN_A_SENTENCE = 1000  # facts
GUESSED = 0.75  # the weight of a phrase that may not belong to its clause


class Phrase(NamedTuple):
    """A participant or a circumstance of a fact."""

    slot: str  # as a bond's: its position in the active voice, or its marker
    marker: str = ""  # an indirect object has the slot `to`, and no marker
    role: str = ""
    start: int = 0  # in the sentence
    end: int = 0
    name: str = ""  # without its marker, and with a pronoun's antecedent in its place
    thing: str = ""  # the same in every mention of one entity
    keys: tuple[str, ...] = ()  # its head word, then others that it can be called by
    modifiers: tuple[str, ...] = ()
    kind: str = ""  # person, animal, organisation, place, time, thing, quality, clause or empty
    sense: str = ""
    number: str = ""
    scope: str = ""  # any (someone), none (nobody), every (cats), new (a cat), or, there or name
    plural: bool = False
    weight: float = 1.0  # under 1 if it is a guess
    note: str = ""  # how it was reached, if not directly

    @property
    def key(self) -> str:
        return self.keys[0] if self.keys else ""

    @property
    def words(self) -> set[str]:
        return {*self.keys, *self.modifiers, self.number.lower()}

    @property
    def is_guess(self) -> bool:
        """Whether it may not belong to the clause. An unsure pronoun weighs more than that."""
        return self.weight <= GUESSED

    @property
    def is_person(self) -> bool:
        return self.kind == "person" or (self.scope == "name" and not self.kind)


class Fact(NamedTuple):
    """What one clause says."""

    lemma: str
    kind: str  # as a frame's, or `relation`
    phrases: tuple[Phrase, ...]
    negated: bool = False
    asserted: bool = True
    modal: str = ""
    tense: str = ""
    sense: str = ""
    implies: tuple[str, ...] = ()  # more general predicates
    start: int = 0  # from its predicate to the end of its clause
    end: int = 0
    is_qualified: bool = False  # it says `not all` or `once`, so nothing follows from it
    id: int = 0  # given by the store

    def at(self, *slots: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.slot in slots]

    @property
    def holds(self) -> bool:
        """Whether more can be inferred from it, or from its negation."""
        return self.asserted and self.tense != "future" and not self.is_qualified

    @property
    def sentence(self) -> int:
        return self.id // MOST_IN_A_SENTENCE

    def __str__(self) -> str:
        parts = "; ".join(f"{p.role or p.slot}: {p.name}" for p in self.phrases if not p.is_guess)
        return f"{'not ' if self.negated else ''}{self.lemma.replace('_', ' ')}({parts})"


class Change(NamedTuple):
    """A thing is `at`, `not at` or `maybe at` a place, or `with` or `not with` an owner."""

    relation: str
    thing: str
    holder: str
    time: float | None = None  # in hours from the start of today
    fact: int = 0
    id: int = 0  # given by the store
