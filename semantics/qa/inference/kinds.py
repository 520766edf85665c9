"""What each thing is: by what was told, and then by WordNet."""

from itertools import islice
from typing import NamedTuple

from semantics.qa.store.facts import Fact, Phrase
from semantics.qa.store.shelves import StoredShelf
from semantics.qa.words import Words

_DEPTH = 3
_MOST_STATEMENTS = 50  # about each thing, the latest. Missing one gives no wrong answer


class Kind(NamedTuple):
    """One of the things that something is."""

    distance: int
    facts: tuple[Fact, ...]  # that say so; none if WordNet alone does


class Kinds:
    """For one question."""

    def __init__(self, words: Words, shelf: StoredShelf) -> None:
        self._words, self._shelf = words, shelf
        self._known: dict[str, dict[str, Kind]] = {}

    def __call__(self, phrase: Phrase) -> dict[str, Kind]:
        if (kinds := self._known.get(phrase.thing)) is not None:
            return kinds
        self._known[phrase.thing] = kinds = {}
        queue = [(phrase.key, Kind(0, ()))]
        for key, kind in queue:
            thing = None if kind.distance else phrase
            for fact, noun in self._stated(key, thing) if kind.distance < _DEPTH else ():
                if noun not in kinds:
                    kinds[noun] = Kind(kind.distance + 1, (*kind.facts, fact))
                    queue.append((noun, kinds[noun]))
        for key, kind in queue[phrase.scope == "name" :]:
            for distance, name in enumerate(self._words.kinds(key), kind.distance + 1):
                kinds.setdefault(name, Kind(distance, kind.facts))
        return kinds

    def is_a(self, phrase: Phrase, noun: str) -> bool:
        """Whether the phrase names a kind of that noun."""
        if noun in phrase.keys or (noun in self._words.lists["people"] and phrase.kind == "person"):
            return True
        is_person = phrase.scope == "name" and phrase.kind == "person"
        told = (name for name, kind in self(phrase).items() if kind.facts)
        is_listed = self._words.is_a("" if is_person else phrase.key, phrase.sense, noun)
        return is_listed or any(name == noun or self._words.is_a(name, "", noun) for name in told)

    def names(self, asked: Phrase, phrase: Phrase) -> bool:
        """Whether the question's phrase can mean the text's. A vice president is no president."""
        qualifiers = self._words.telling_words(phrase).intersection(phrase.modifiers)
        has_all = set(asked.modifiers) <= phrase.words
        return asked.key in phrase.keys and has_all and qualifiers <= set(asked.modifiers)

    def _stated(self, key: str, thing: Phrase | None) -> list[tuple[Fact, str]]:
        """What that thing is said to be or, with no thing, what the whole kind is."""

        def is_about(subject: Phrase) -> bool:
            if thing:
                return key in subject.keys and set(thing.modifiers) <= subject.words
            is_general = subject.scope == "every" or (subject.scope == "new" and not subject.plural)
            return key == subject.key and is_general and not subject.modifiers

        return [
            (fact, noun.key)
            for fact in islice(self._shelf.search(["be"], [[key]]), _MOST_STATEMENTS)
            if fact.holds and not fact.negated
            if any(map(is_about, fact.at("subject")))
            for noun in fact.at("attribute")
            if noun.scope != "or" and noun.kind not in ("quality", "clause")
            if self._words.qualifiers.isdisjoint(noun.modifiers)
        ]
