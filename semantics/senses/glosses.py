"""A sense in words, so that a reader can tell it from the word's other senses."""

from functools import cached_property, lru_cache

import numpy as np

from semantics.knowledge.definitions import definition
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Ragged
from semantics.senses.lesk import Lesk
from semantics.text.tokens import CACHED_WORDS

SYNONYMS, KEY_WORDS, RELATED = 4, 6, 3  # the most that are shown
_PLAIN_CLASSES = {"adj": "adjective", "adv": "adverb"}


class Glosses:
    """Describes senses by their definitions or, where those are missing, from the tables."""

    def __init__(self, wordnet: WordNet, lesk: Lesk, verbs: Verbs) -> None:
        self._wordnet, self._lesk, self._verbs = wordnet, lesk, verbs
        self.without_definition = lru_cache(CACHED_WORDS)(self._from_tables)

    def of(self, sense: str) -> str:
        synset = self._wordnet.synset(sense)
        lemma, pos, _ = self._wordnet.names[synset].rsplit(".", 2)
        pos = pos.replace("s", "a")  # WordNet lists satellites among the other adjectives
        if defined := definition(lemma, pos, self._wordnet.synsets(lemma, pos).index(synset)):
            return f"{self._heading(synset)}: {defined}"
        return self.without_definition(synset)

    def _from_tables(self, synset: int) -> str:
        """Such as `eat < consume; key words: meal; related: dine; class: consumption`."""
        wordnet, named = self._wordnet, self._synonyms(synset)
        named += map(self._word, wordnet.hypernyms[synset][:1])
        key_words = [word for word in self._lesk.defining_words(synset) if word not in named]
        related = dict.fromkeys(map(self._word, self._lesk.related(synset)))
        parts = {
            "key words": key_words[:KEY_WORDS],
            "used with": self._lesk.example_words(synset)[:RELATED]
            if self._has_twin(synset)
            else [],
            "related": [word for word in related if word not in named][:RELATED],
            "class": self._classes(synset),
        }
        said = (f"{name}: {', '.join(words)}" for name, words in parts.items() if words)
        return "; ".join([self._heading(synset), *said])

    def _has_twin(self, synset: int) -> bool:
        """Whether another sense of its word has the same synonyms and hypernym."""
        senses = self._wordnet.senses[self._members[synset][0]]
        return list(map(self._heading, senses)).count(self._heading(synset)) > 1

    def _heading(self, synset: int) -> str:
        synonyms = ", ".join(self._synonyms(synset)[:SYNONYMS])
        return " < ".join([synonyms, *map(self._word, self._wordnet.hypernyms[synset][:1])])

    def _classes(self, synset: int) -> list[str]:
        """Its coarse class and, for a verb, the VerbNet class that gives its frames."""
        wordnet = self._wordnet
        pos, _, coarse = wordnet.supersense_of(synset).partition(".")
        if pos != "verb":
            return [_PLAIN_CLASSES.get(pos) or coarse.replace("Tops", "general")]
        entries = self._verbs.entries(wordnet.names[synset].rsplit(".", 2)[0], "v")
        classes = [entry.verb_class.name for entry in entries if synset in entry.senses]
        return [coarse, *filter(None, classes[:1])]

    def _word(self, synset: int) -> str:
        return self._wordnet.names[synset].rsplit(".", 2)[0].replace("_", " ")

    def _synonyms(self, synset: int) -> list[str]:
        entries = self._wordnet.entries
        return [entries[entry][:-2].replace("_", " ") for entry in self._members[synset]]

    @cached_property
    def _members(self) -> Ragged:
        """Each synset's entries, commonest first."""
        wordnet, synsets = self._wordnet, self._wordnet.senses.values
        order = np.lexsort((-wordnet.counts.astype(int), synsets))
        offsets = np.searchsorted(synsets[order], np.arange(len(wordnet.names) + 1))
        return Ragged(offsets, wordnet.entry_of_sense[order])
