"""What a phrase's head word can denote: its noun senses, weighted by how common they are."""

from collections import defaultdict
from functools import lru_cache
from itertools import chain

from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.rules import MOSTLY, Kind, RuleSet, Synsets
from semantics.knowledge.wordnet import WordNet
from semantics.text.tokens import CACHED_WORDS

# Each type of name: the supersense that the scorer knows it by, and the synset that stands for it.
ENTITIES = {
    "person": ("noun.person", "person.n.01"),
    "organisation": ("noun.group", "organization.n.01"),
    "place": ("noun.location", "region.n.03"),
    "time": ("noun.time", "time_period.n.01"),
}
_TYPES = {"person": "human", "organisation": "organization", "place": "place"}  # in types.toml

Sense = tuple[int, float, tuple[int, ...]]  # its synset, its share of uses, and its ancestors


class Filler:
    """With no senses it is unknown, and fits anything."""

    __slots__ = ("_shares", "animate", "is_generic", "kinds", "lemma", "senses", "supersense")

    def __init__(self, senses: tuple[Sense, ...], is_generic: bool) -> None:
        self.senses = senses  # commonest first
        self.is_generic = is_generic  # a pronoun or a name that WordNet lacks: a class stands in
        self.animate: bool | None = None
        self.supersense = self.lemma = ""  # only a common noun has a lemma
        self.kinds: frozenset[Kind] = frozenset()  # of those that role rules ask about
        self._shares: dict[Synsets, float] = {}

    @property
    def commonest(self) -> int:
        """The synset of its first sense."""
        synset, _, _ = self.senses[0]
        return synset

    @property
    def is_place_name(self) -> bool:
        return self.supersense == "noun.location" and not self.lemma

    def share(self, roots: Synsets) -> float:
        """The share of its uses that lie under one of the roots."""
        if (share := self._shares.get(roots)) is None:
            share = 0.0
            for _, uses, above in self.senses:
                if not roots.isdisjoint(above):
                    share += uses
            self._shares[roots] = share
        return share


class Fillers:
    """Makes the filler of a word, an entry or a synset, once for each."""

    def __init__(self, wordnet: WordNet, rules: RuleSet) -> None:
        self._wordnet, self._rules = wordnet, rules
        self._animate = rules.types["animate"].roots
        self._kinds_at: dict[int, set[Kind]] = defaultdict(set)  # by root
        for kind in filter(None, [rule.is_a for rule in rules.role_rules]):
            for root in kind.roots:
                self._kinds_at[root].add(kind)
        self._roots = frozenset(self._kinds_at)
        self._kind_sets: dict[frozenset[Kind], frozenset[Kind]] = {}  # one copy of each
        self.of_word = lru_cache(CACHED_WORDS)(self._of_word)
        self.of_entry = lru_cache(CACHED_WORDS)(self._of_entry)
        self.of_synset = lru_cache(None)(self._of_synset)
        self._unknown = {animate: self._make([], True, animate) for animate in (None, True, False)}
        self.unknown = self._unknown[None]
        # For a name that WordNet lacks.
        self.of_entity = {e: self.of_synset(wordnet.synset(s)) for e, (_, s) in ENTITIES.items()}

    def kind_of_name(self, filler: Filler) -> str | None:
        """Person, organisation or place, if the filler is mostly one of them."""
        kinds = (
            k for k, name in _TYPES.items() if filler.share(self._rules.types[name].roots) >= MOSTLY
        )
        return next(kinds, None)

    def as_meant(self, filler: Filler, synset: int) -> Filler:
        """The noun's sense alone, if that is animate though the noun mostly is not: a crane."""
        if filler.animate or synset < 0 or len(filler.senses) < 2 or synset == filler.commonest:
            return filler
        meant = self.of_synset(synset)
        return meant if meant.animate else filler

    def is_written(self, word: Lexeme) -> bool:
        """Whether a rule file says what the noun is."""
        return (word.key, "n") in self._rules.words

    def _of_word(self, word: Lexeme) -> Filler:
        if (synset := self._rules.words.get((word.key, "n"))) is not None:
            return self.of_synset(synset)
        if "is_a" in word.features:
            return self.of_synset(self._wordnet.synset(word.features["is_a"]))
        if word.entry >= 0 and word.pos in ("NOUN", "PROPN"):
            return self.of_entry(word.entry, None)
        return self._unknown[word.features.get("animate")]

    def _of_synset(self, synset: int) -> Filler:
        return self._make([(synset, 1.0)], True)

    def _of_entry(self, entry: int, entity: str | None) -> Filler:
        """A common noun's senses or, given an entity type, a name's senses of that type."""
        wordnet, rows = self._wordnet, self._wordnet.senses_of(entry)
        columns = (wordnet.senses.values, wordnet.priors, wordnet.capitalised)
        senses = list(zip(*(column[rows].tolist() for column in columns), strict=True))
        if entity is None:
            common = [(synset, share) for synset, share, is_name in senses if not is_name]
            filler = self._make(common or [(synset, share) for synset, share, _ in senses], False)
            filler.lemma = wordnet.entries[entry][:-2]
            return filler
        supersense, _ = ENTITIES[entity]
        named = [
            (s, p) for s, p, capital in senses if capital and wordnet.supersense_of(s) == supersense
        ]
        return self._make(named, False) if named else self.of_entity[entity]

    def _make(
        self, senses: list[tuple[int, float]], is_generic: bool, animate: bool | None = None
    ) -> Filler:
        total, ancestors = sum(p for _, p in senses), self._wordnet.ancestors
        filler = Filler(tuple([(s, p / total, ancestors(s)) for s, p in senses]), is_generic)
        filler.animate = filler.share(self._animate) >= MOSTLY if senses else animate
        if senses:
            filler.supersense = self._wordnet.supersense_of(filler.commonest)
            roots = self._roots.intersection(chain(*[above for _, _, above in filler.senses]))
            possible = set[Kind]().union(*map(self._kinds_at.__getitem__, roots))
            kinds = frozenset([kind for kind in possible if filler.share(kind.roots) >= kind.share])
            filler.kinds = self._kind_sets.setdefault(kinds, kinds)
        return filler
