"""A fact and its phrases. A store keeps them under these names."""

from typing import NamedTuple

PARTICIPLES = frozenset(["VBD", "irregular v"])  # as the morphology names them


class Phrase(NamedTuple):
    """A participant or a circumstance of a fact."""

    place: str  # as in the active voice: subject, object, oblique, attribute, complement, ...
    marker: str = ""
    role: str = ""
    label: str = ""
    start: int = 0  # in the sentence
    end: int = 0
    lead: str = ""  # its preposition, as typed
    name: str = ""  # the rest, with a pronoun's antecedent in its place
    thing: str = ""  # the same in every mention of one entity
    keys: tuple[str, ...] = ()  # its head word, then others that it can be called by
    modifiers: tuple[str, ...] = ()
    words: tuple[str, ...] = ()  # all that carry content
    kind: str = ""  # person, animal, organisation, place, time, thing, quality, clause or empty
    sense: str = ""
    number: str = ""
    scope: str = ""  # any (someone), none (nobody), every (cats), new (a cat), or, there or name
    plural: bool = False
    weight: float = 1.0  # under 1 if it is a guess
    note: str = ""  # how it was reached, if not directly
    is_universal: bool = False  # it says `every` or `all`, so a negation means `not all`

    @property
    def key(self) -> str:
        return self.keys[0] if self.keys else ""

    @property
    def text(self) -> str:
        return f"{self.lead} {self.name}" if self.lead else self.name

    @property
    def is_guess(self) -> bool:
        """Whether it may not belong to the clause. An unsure pronoun weighs more than that."""
        return self.weight <= 0.75

    @property
    def is_indirect(self) -> bool:
        """An indirect object has the marker that it would have after the direct one."""
        return self.place == "oblique" and bool(self.marker) and not self.lead

    @property
    def slot(self) -> str:
        return self.marker if self.place == "oblique" and self.marker else self.place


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
    under: str = ""  # the verb whose complement it is
    implies: tuple[str, ...] = ()  # more general predicates
    start: int = 0  # from its predicate to the end of its clause
    end: int = 0
    verb_class: str = ""
    stance: str = "asserted"  # as its frame's
    according_to: str = ""
    is_implied: bool = False  # it has no frame of its own, as `Ann, a doctor,` has none

    def at(self, *slots: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.slot in slots]

    @property
    def is_partly_denied(self) -> bool:
        """`Not every student passed` says of no one student whether they did."""
        return self.negated and any(phrase.is_universal for phrase in self.phrases)

    @property
    def words(self) -> set[str]:
        return {word for phrase in self.phrases for word in phrase.words}
