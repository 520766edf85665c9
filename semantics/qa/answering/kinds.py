"""What each thing is: by what was told, and then by WordNet."""

from typing import NamedTuple

from semantics.facts.fields import Phrase
from semantics.qa.store.database import Store
from semantics.qa.words import Words

_DEPTH = 3


class Kind(NamedTuple):
    distance: int
    facts: tuple[int, ...]  # that say so; none if WordNet alone does


class Kinds:
    """For one question."""

    def __init__(self, words: Words, store: Store) -> None:
        self._words, self._store = words, store
        self._known: dict[str, dict[str, Kind]] = {}

    def __call__(self, phrase: Phrase) -> dict[str, Kind]:
        if (kinds := self._known.get(phrase.thing)) is not None:
            return kinds
        self._known[phrase.thing] = kinds = {}
        queue = [(phrase.key, Kind(0, ()))]
        for key, kind in queue:
            own = None if kind.distance else phrase
            for number, noun in self._stated(key, own) if kind.distance < _DEPTH else ():
                if noun not in kinds:
                    kinds[noun] = Kind(kind.distance + 1, (*kind.facts, number))
                    queue.append((noun, kinds[noun]))
        for key, kind in queue[phrase.scope == "name" :]:
            for distance, name in enumerate(self._words.kinds(key), kind.distance + 1):
                kinds.setdefault(name, Kind(distance, kind.facts))
        return kinds

    def _stated(self, key: str, own: Phrase | None) -> list[tuple[int, str]]:
        """What that thing is said to be or, with no thing, what the whole kind is."""

        def is_about(subject: Phrase) -> bool:
            if own:
                return key in subject.keys and set(own.modifiers) <= set(subject.words)
            return (
                key == subject.key and subject.scope in ("every", "new") and not subject.modifiers
            )

        copula = list(self._words.lists["copula"])
        return [
            (number, noun.key)
            for number, fact, _ in self._store.search(copula, [[key]], strict=True)
            if fact.asserted and not fact.negated
            if any(map(is_about, fact.at("subject")))
            for noun in fact.at("attribute")
            if not noun.marker and noun.scope != "or" and noun.kind not in ("quality", "clause")
        ]
