"""A language's `questions.toml`, and what WordNet adds to it."""

from functools import lru_cache

import numpy as np

from semantics.facts.wording import Wording
from semantics.knowledge.toml_files import word_sets
from semantics.languages.english import English
from semantics.text.tokens import CACHED_WORDS

_COMMON = 0.12  # a sense with this share of a word's uses is one that a question may mean


class Words(Wording):
    """The lists of `facts.toml`, with those of `questions.toml` added."""

    def __init__(self, language: English) -> None:
        super().__init__(language)
        asking = language.lexicon["questions"]
        self.settings = self.settings | asking
        self.settings["times"] = asking["times"] | {"months": self.settings["months"]}
        self.lists |= word_sets(asking["words"])
        self.markers = self.markers | asking["markers"]
        self.say: dict[str, str] = asking["say"]
        alike = language.lexicon["answers"]["markers"]["alike"]
        self.alike = {(a, b) for group in alike for a in group for b in group}
        self.qualifiers, self.no_places = map(self._constrained, ("qualifiers", "places"))
        self.senses = lru_cache(CACHED_WORDS)(self._senses)
        self.kinds = lru_cache(CACHED_WORDS)(self._kinds)
        self.related_verbs = lru_cache(CACHED_WORDS)(self._related_verbs)
        self.synonyms = lru_cache(CACHED_WORDS)(self._synonyms)
        self._lemmas = lru_cache(CACHED_WORDS)(self._lemmas_of)

    def _constrained(self, compares: str) -> frozenset[str]:
        """The words of the constraints that make that comparison. Inference heeds them too."""
        rules = self.language.lexicon["constraints"].values()
        active = (
            rule for rule in rules if rule["compares"] == compares and rule["effect"] != "none"
        )
        return frozenset(word for rule in active for group in rule["words"] for word in group)

    def _senses(self, word: str, pos: str = "n", least: float = _COMMON) -> tuple[int, ...]:
        if (entry := self.wordnet.entry(word, pos)) < 0:
            return ()
        shares = self.wordnet.priors[self.wordnet.senses_of(entry)].tolist()
        pairs = enumerate(zip(self.wordnet.senses[entry], shares, strict=True))
        return tuple(synset for rank, (synset, share) in pairs if share >= least or not rank)

    def is_a(self, word: str, sense: str, kind: str) -> bool:
        """Whether the noun, in that sense or a common one, is a sort of `kind`."""
        meant = {*self.senses(word), self.wordnet.synset(sense)} - {-1}
        wanted = set(self.senses(kind, "n", 0.04))
        return any(not wanted.isdisjoint(self.wordnet.ancestors(synset)) for synset in meant)

    def is_movable(self, noun: str) -> bool:
        """Whether it is a thing that stands in a place, as a box or a shelf does."""
        is_thing = any(self.is_a(noun, "", kind) for kind in self.lists["movable"])
        return is_thing and self.share(noun, "place") < 0.25

    def _kinds(self, noun: str) -> tuple[str, ...]:
        """The nouns above its first sense, nearest first."""
        above = [s for synset in self.senses(noun)[:1] for s in self.wordnet.ancestors(synset)[1:]]
        names = (word for s in above for word in self._lemmas(s) if self.senses(word)[0] == s)
        return tuple(dict.fromkeys(names))

    def _synonyms(self, word: str, pos: str = "n") -> tuple[str, ...]:
        """The words that share a common sense with it."""
        others = (
            other
            for synset in self.senses(word, pos)
            for other in self._lemmas(synset)
            if other != word and synset in self.senses(other, pos)
        )
        return tuple(dict.fromkeys(others))

    def _related_verbs(self, verb: str) -> tuple[str, ...]:
        """The verbs that name a way of doing it: stroll for walk."""
        hypernyms = self.wordnet.hypernyms
        places = np.flatnonzero(np.isin(hypernyms.values, self.senses(verb, "v")))
        below = (np.searchsorted(hypernyms.offsets, places, "right") - 1).tolist()
        verbs = (w for s in below for w in self._lemmas(s) if s in self.senses(w, "v", 0.3))
        return tuple(dict.fromkeys(verbs))

    def _lemmas_of(self, synset: int) -> list[str]:
        return [word.replace(" ", "_") for word in self.wordnet.synonyms(synset)]

    def joined(self, names: list[str]) -> str:
        """Ann, Tom and Eve."""
        return f" {self.say['and']} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))

    def quantity(self, number: str) -> int | None:
        digits = number.replace(",", "")
        if digits.isdecimal() and len(digits) < 19:
            return int(digits)
        value: int | None = self.settings["numbers"].get(number.lower())
        return value


words_of = lru_cache(8)(Words)
