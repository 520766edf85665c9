"""A language's `facts.toml`, and the forms in which facts hold their words."""

from functools import lru_cache
from typing import Any

from semantics.discourse.agreement import vocabulary_of
from semantics.facts.fields import PARTICIPLES
from semantics.knowledge.toml_files import word_sets
from semantics.languages.english import English
from semantics.text.tokens import CACHED_WORDS

_INFLECTIONS = {"n": ("NNS", "irregular n"), "v": ("VBZ", "VBD", "VBG", "irregular v")}


class Wording:
    """The word lists that facts are read with."""

    def __init__(self, language: English) -> None:
        self.language, self.wordnet = language, language.wordnet
        self.discourse = vocabulary_of(language)
        self.settings: dict[str, Any] = language.lexicon["facts"]
        self.lists = word_sets(self.settings["words"])
        self.markers: dict[str, Any] = self.settings["markers"]
        self.stem = lru_cache(CACHED_WORDS)(self._stem)

    def _stem(self, word: str, pos: str = "n") -> str:
        """A word's form in the index. It ignores the tag, which a question may get wrong."""
        if pos == "n" and self.wordnet.gender(word):
            return word
        analyses = self.language.morphology.analyses(word)
        if pos == "v" and "v" in analyses and "VBG" in analyses:  # `begin` is no form of `beg`
            return word
        entry = next((analyses[tag] for tag in _INFLECTIONS[pos] if tag in analyses), None)
        return word if entry is None else self.wordnet.entries[entry][:-2]

    def is_participle(self, word: str) -> bool:
        return not PARTICIPLES.isdisjoint(self.language.morphology.analyses(word))

    def share(self, word: str, type_name: str) -> float:
        """The share of a noun's uses that are of one of the rule files' types."""
        if (entry := self.wordnet.entry(word, "n")) < 0:
            return 0.0
        roots = self.language.rules.types[type_name].roots
        return self.language.fillers.of_entry(entry, None).share(roots)


wording_of = lru_cache(8)(Wording)
