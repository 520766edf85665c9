"""What the answers about places and about owners share."""

from collections.abc import Iterable, Sequence

from semantics.qa.answers import DOUBTED, Answer, Evidence
from semantics.qa.inference.kinds import Kinds
from semantics.qa.inference.queries import Query
from semantics.qa.inference.world import World
from semantics.qa.store.facts import Change, Phrase
from semantics.qa.store.shelves import StoredShelf
from semantics.qa.words import Words

INFERRED = 0.95


class States:
    """For one question."""

    def __init__(self, words: Words, shelf: StoredShelf, kinds: Kinds) -> None:
        self._words, self._shelf, self._kinds, self._say = words, shelf, kinds, words.say
        self._world, self._fact = World(shelf), shelf.fact
        self._asked: set[str] = set()  # the things that the question names

    def _things(self, phrase: Phrase) -> list[str]:
        named = {
            thing: {*thing.partition("#")[0].split()} for thing in self._shelf.things(phrase.key)
        }
        telling = self._words.telling_words(phrase)
        things = [
            thing
            for thing, words in named.items()
            if telling & words - {phrase.key} <= {*phrase.modifiers} <= words
        ]
        self._asked.update(things)
        return things

    def _phrase(self, change: Change, thing: str) -> Phrase:
        phrases = [p for p in self._fact(change.fact).phrases if p.thing == thing]
        return max(phrases, key=lambda phrase: phrase.weight)

    def _marker(self, change: Change) -> str:
        marker, markers = self._phrase(change, change.holder).marker, self._words.markers
        inside = self._say["inside"]
        return marker if marker in markers["position"] else markers["goal"].get(marker, inside)

    def _place(self, change: Change) -> str:
        phrase = self._phrase(change, change.holder)
        is_adverb = phrase.slot == "adverb" and phrase.scope != "there"
        return phrase.name if is_adverb else f"{self._marker(change)} {phrase.name}"

    def _answer(self, text: str, why: Sequence[Change], weight: float = 1.0) -> Answer:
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
            weight *= min(thing.weight, holder.weight) * (INFERRED if evidence else 1.0)
            evidence.append(
                self._shelf.evidence_of(
                    self._fact(change.fact), thing if "with" in relation else holder
                )
            )
        if name := self._namesake(why):
            weight = min(weight, DOUBTED)
            steps.append(f"nothing shows that the two sources mean the same “{name}”")
        unique = tuple(filter(None, dict.fromkeys(steps)))
        return Answer(text, round(INFERRED * weight, 2), tuple(dict.fromkeys(evidence)), unique)

    def _namesake(self, why: Sequence[Change]) -> str:
        """A first name that alone links changes from different sources."""
        voices: dict[str, int] = {}
        for change in why:
            for thing in {change.thing, change.holder} - self._asked:
                phrase = self._phrase(change, thing)
                if phrase.scope == "name" and self._words.wordnet.gender(thing):
                    voice = self._shelf.origin(self._fact(change.fact).sentence).voice
                    if voices.setdefault(thing, voice) != voice:
                        return phrase.name
        return ""

    def _listed(
        self,
        query: Query,
        phrases: Iterable[tuple[Phrase, list[Change]]],
        most: int,
        if_none: list[Change],
    ) -> list[Answer]:
        gap, chosen = query.gap, []
        for phrase, why in phrases:
            if gap.keys and not self._kinds.is_a(phrase, gap.key):
                continue
            is_located = query.fact.lemma in self._words.lists["located"]
            if is_located and not gap.keys and phrase.is_person != (query.asks == "person"):
                continue
            if set(gap.modifiers) <= phrase.words:
                chosen.append((phrase, why))
            if len(chosen) >= most and query.asks != "count":
                break
        if not chosen:
            word = {"count": "none", "person": "nobody"}.get(query.asks, "nothing")
            return [self._answer(self._say[word], if_none, INFERRED)] if if_none else []
        total = count_of([phrase for phrase, _ in chosen], self._words)
        if query.asks == "count" and total:
            return [self._answer(total, [change for _, why in chosen[:20] for change in why])]
        return [self._answer(phrase.name, why) for phrase, why in chosen[:most]]


def size_of(phrase: Phrase, words: Words) -> int | None:
    """None for `some apples` or `about ten apples`."""
    if phrase.number:
        return words.quantity(phrase.number)
    return None if phrase.plural else 1


def count_of(phrases: list[Phrase], words: Words) -> str | None:
    """None if one of them is of unknown size, as `some apples` is."""
    if len(phrases) == 1 and phrases[0].number:
        return phrases[0].number
    sizes = [size_of(phrase, words) for phrase in phrases]
    return None if None in sizes else str(sum(filter(None, sizes)))
