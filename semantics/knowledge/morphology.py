"""Lemmas, from a language's endings and WordNet's entries and irregular forms."""

from typing import Any

from semantics.knowledge.wordnet import WORDNET_POS, WordNet

_INFLECTED = {"n": ("NNS",), "v": ("VBZ", "VBD", "VBG"), "a": ("JJR", "JJS"), "r": ()}


class Morphology:
    def __init__(self, settings: dict[str, Any], wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._endings: dict[str, list[list[str]]] = settings["endings"]
        self._particles = frozenset(settings["tokens"].get("particles", ()))
        self._suffixes = {tag: tuple(e for e, _ in pairs) for tag, pairs in self._endings.items()}
        self._listed: dict[tuple[str, str], str] = {
            (form, pos): lemma
            for pos, lemmas in settings["lemmas"].items()
            for lemma, forms in lemmas.items()
            for form in forms
        }

    def lemma(self, word: str, pos: str, xpos: str) -> str:
        """The lemma of a word in lower case."""
        if listed := self._listed.get((word, pos)):
            return listed
        if xpos not in self._endings or pos not in WORDNET_POS:
            return word
        if entries := self._stems(word, WORDNET_POS[pos], xpos):
            best = max(entries, key=self._wordnet.frequency) if len(entries) > 1 else entries[0]
            is_own = pos == "NOUN" and self._outweighs(self._wordnet.entry(word, "n"), best)
            return word if is_own else self._wordnet.entries[best][:-2]
        if self._wordnet.entry(word, WORDNET_POS[pos]) >= 0:
            return word
        if "-" in word:
            start, _, last = word.rpartition("-")
            return f"{start}-{self.lemma(last, pos, xpos)}"
        return next(iter(self._guesses(word, xpos)), word)

    def _outweighs(self, plural: int, singular: int) -> bool:
        """Whether a plural's own entry is the usual meaning: stairs and pliers, but not years."""
        if plural < 0:
            return False
        wordnet = self._wordnet
        is_thing = wordnet.supersense_of(wordnet.senses[plural][0]) == "noun.artifact"
        return wordnet.frequency(plural) + is_thing / 2 > wordnet.frequency(singular)

    def corrected(self, word: str, xpos: str) -> str:
        """The tag that the spelling demands: `alumni` is plural, whatever stands around it."""
        if xpos == "NN" and self._wordnet.entry(word, "n") < 0 and self._stems(word, "n", "NNS"):
            return "NNS"
        is_singular = xpos == "NNS" and self._wordnet.entry(word, "n") >= 0 and word[-1] != "s"
        return "NN" if is_singular and not self._stems(word, "n", "NNS") else xpos

    def is_compound_verb(self, word: str) -> bool:
        """Whether a hyphenated word is a verb that inflects at its end, as stir-fried does."""
        if word.rpartition("-")[2] in self._particles:
            return False
        spellings = (word, word.replace("-", "_"))
        return any(tag[0] in "vV" for spelling in spellings for tag in self.analyses(spelling))

    def analyses(self, word: str) -> dict[str, int]:
        """Each way WordNet can read the word: a part of speech or an inflection, and its entry."""
        found = {}
        for pos, inflections in _INFLECTED.items():
            if (entry := self._wordnet.entry(word, pos)) >= 0:
                found[pos] = entry
            fitting = [tag for tag in inflections if word.endswith(self._suffixes.get(tag, ()))]
            for tag in fitting or inflections[:1]:
                if stems := self._stems(word, pos, tag):
                    found[tag if fitting else f"irregular {pos}"] = stems[0]
        return found

    def _stems(self, word: str, pos: str, xpos: str) -> list[int]:
        stems = self._wordnet.irregular(word, pos) or self._guesses(word, xpos)
        return [entry for stem in stems if (entry := self._wordnet.entry(stem, pos)) >= 0]

    def _guesses(self, word: str, xpos: str) -> list[str]:
        if not word.endswith(self._suffixes[xpos]):
            return []
        return [
            word[: -len(ending)] + replacement
            for ending, replacement in self._endings[xpos]
            if word.endswith(ending) and len(word) + len(replacement) > len(ending) + 1
        ]
