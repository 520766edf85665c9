"""Which verbs are choosy enough for a broken restriction to be felt as a figure of speech."""

from functools import lru_cache

from semantics.knowledge.wordnet import WordNet
from semantics.text.tokens import CACHED_WORDS

PHYSICAL = ("verb.body", "verb.consumption", "verb.contact", "verb.motion", "verb.weather")
RARE, IDIOMATIC = 20, 100  # uses of a verb in SemCor


class LiteralVerbs:
    """`lists` corrects WordNet's own classes: it is `[verbs]` of `figures.toml`."""

    def __init__(self, wordnet: WordNet, lists: dict[str, list[str]]) -> None:
        self._wordnet = wordnet
        self._physical, self._faded = frozenset(lists["physical"]), frozenset(lists["faded"])
        self.is_physical = lru_cache(CACHED_WORDS)(self._is_physical)
        self.first_sense = lru_cache(CACHED_WORDS)(self._first_sense)
        self.uses = lru_cache(CACHED_WORDS)(self._uses)

    def _first_sense(self, lemma: str) -> tuple[int, ...]:
        """One synset, or none."""
        return tuple(self._wordnet.synsets(lemma, "v")[:1])

    def _is_physical(self, lemma: str) -> bool:
        """Whether its plainest meaning is done with, or to, things that can be touched."""
        first = self.first_sense(lemma)
        is_filed_so = any(map(self.is_physical_sense, first))
        return (is_filed_so or lemma in self._physical) and lemma not in self._faded

    def is_physical_sense(self, synset: int) -> bool:
        return self._wordnet.supersense_of(synset) in PHYSICAL

    def is_rare(self, lemma: str) -> bool:
        """A rare verb has few uses, so what is learned of them covers nearly all."""
        return self.uses(lemma) < RARE and lemma not in self._faded

    def has_idioms(self, lemma: str) -> bool:
        """Whether the verb is so common that its figures of speech are no longer felt."""
        return self.uses(lemma) > IDIOMATIC

    def is_first_sense(self, lemma: str, synset: int) -> bool:
        return synset < 0 or synset in self.first_sense(lemma)

    def _uses(self, lemma: str) -> int:
        entry = self._wordnet.entry(lemma, "v")
        return self._wordnet.frequency(entry) if entry >= 0 else 0
