"""A language's `questions.toml`, and what WordNet adds to it."""

from functools import lru_cache
from typing import Any

import numpy as np
from text_to_num import text2num

from semantics.discourse.agreement import vocabulary_of
from semantics.knowledge.toml_files import word_sets
from semantics.languages.english import English
from semantics.qa.store.facts import Phrase
from semantics.text.tokens import CACHED_WORDS

_COMMON = 0.12  # a sense with this share of a word's uses is one that a question may mean
_INFLECTIONS = {"n": ("NNS", "irregular n"), "v": ("VBZ", "VBD", "VBG", "irregular v")}


class Words:
    """The words that facts are read and put together with."""

    def __init__(self, language: English) -> None:
        self.language, self.wordnet = language, language.wordnet
        self.settings: dict[str, Any] = language.lexicon["questions"]
        self.lists, self.markers = word_sets(self.settings["words"]), self.settings["markers"]
        self.say: dict[str, str] = self.settings["say"]
        self.discourse = vocabulary_of(language)
        alike = language.lexicon["answers"]["markers"]["alike"]
        self.alike = {(a, b) for group in alike for a in group for b in group}
        self.qualifiers = self._constrained("qualifiers") | self._constrained("former qualifiers")
        self._name_qualifiers = self.qualifiers | self._constrained("longer names")
        self.endings, self._concrete = self._constrained("endings"), self._constrained("places")
        effects, relations = self.settings["effects"]["verbs"], self.settings["relations"]
        self.idioms = {verb for verbs in effects.values() for verb in verbs if "_" in verb}
        self.converses: dict[str, list[str]] = {name: [name] for name in relations["symmetric"]}
        for first, second in relations["orders"] + relations["converses"]:
            self.converses.setdefault(first, []).append(second)
            self.converses.setdefault(second, []).append(first)
        self.relations = {*self.converses, *relations["implies"]}
        self.stem = lru_cache(CACHED_WORDS)(self._stem)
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

    def telling_words(self, phrase: Phrase) -> frozenset[str]:
        """Those that would make it name something else: vice president, West Virginia."""
        return self._name_qualifiers if phrase.scope == "name" else self.qualifiers

    def _stem(self, word: str, pos: str = "n") -> str:
        """A word's form in a fact. It ignores the tag, which a question may get wrong."""
        if pos == "n" and self.wordnet.gender(word):
            return word
        analyses = self.language.morphology.analyses(word)
        if pos == "v" and "v" in analyses and "VBG" in analyses:  # `begin` is no form of `beg`
            return word
        entry = next((analyses[tag] for tag in _INFLECTIONS[pos] if tag in analyses), None)
        return word if entry is None else self.wordnet.entries[entry][:-2]

    def is_order(self, relation: str) -> bool:
        """Whether it is transitive and one-way, as `north` and any comparative are."""
        analyses = self.language.morphology.analyses(relation)
        is_listed = any(relation in pair for pair in self.settings["relations"]["orders"])
        return is_listed or ("JJR" in analyses and "n" not in analyses)

    def share(self, word: str, type_name: str) -> float:
        """The share of a noun's uses that are of one of the rule files' types."""
        if (entry := self.wordnet.entry(word, "n")) < 0:
            return 0.0
        roots = self.language.rules.types[type_name].roots
        return self.language.fillers.of_entry(entry, None).share(roots)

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

    def is_abstract(self, noun: str, is_a_name: bool) -> bool:
        """Whether to be `in` it, with no article, is to be in no place: in debt, in French."""
        if is_a_name:
            return self.is_a(noun, "", "language") and not self.share(noun, "place")
        classes = {self.wordnet.supersense_of(sense) for sense in self.senses(noun)[:1]}
        return bool(self._concrete and classes - self._concrete)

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
        try:
            return int(self.settings["numbers"].get(number.lower()) or text2num(number, "en"))
        except ValueError:
            return None


words_of = lru_cache(8)(Words)
