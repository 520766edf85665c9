"""The synsets, types and words that a rule file names: found, or reported with the nearest."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import chain
from string import ascii_lowercase

from semantics.errors import unknown
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.rules import Kind, RuleSet
from semantics.knowledge.toml_files import Section
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.text.tokens import plain, unaccented

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_LONGEST_WORD = 40  # a longer one gets no spelling suggestion


def key_of(word: str) -> str:
    """A word as rules and WordNet spell it."""
    return "_".join(plain(word).lower().split())


class KnownNames:
    """Looks names up in WordNet, the verb entries and the rules that have been read so far."""

    def __init__(
        self, wordnet: WordNet, verbs: Verbs, morphology: Morphology, rules: RuleSet
    ) -> None:
        self.wordnet, self.verbs, self.morphology, self.rules = wordnet, verbs, morphology, rules
        self.written: set[tuple[str, str]] = set()  # the words of rule files, with their pos
        self.warns = False  # only a user's file, for its own language, is looked over

    def warn(self, section: Section, key: str, word: object, message: str) -> None:
        """For a rule that is well formed but cannot match. Its file still loads."""
        if self.warns:
            self.rules.warnings.append(section.fault(key, word, message))

    def pos_of(self, synset: int) -> str:
        return self.wordnet.names[synset].split(".")[-2].replace("s", "a")

    def synset(
        self, section: Section, key: str, name: str, pos: str, types: Collection[str] = ()
    ) -> int:
        """`pos` has the letters of the parts of speech that are allowed."""
        wordnet = self.wordnet
        if (synset := wordnet.synset(name)) < 0:
            if "." not in name and not get_close_matches(name, list(types), 1, 0.8):
                for first in wordnet.synsets(key_of(name), pos[0])[:1]:
                    hint = f"did you mean {wordnet.names[first]!r}?"
                    section.fail_at(key, name, f"{name!r} is no type or synset; {hint}")
            alike = [other for other in wordnet.names if other[:2] == name[:2]]
            kind = "type or synset" if types else "synset"
            section.fail_at(key, name, unknown(kind, name, [*alike, *types]))
        if self.pos_of(synset) not in pos:
            hint = f"use one of: {', '.join(pos)}"
            section.fail_at(key, name, f"{name!r} has the wrong part of speech here; {hint}")
        return synset

    def synsets(self, section: Section, key: str, pos: str) -> list[int]:
        return [self.synset(section, key, name, pos) for name in section.strings(key)]

    def kind(
        self, section: Section, key: str, pos: str = "n", types: Collection[str] = ()
    ) -> Kind | None:
        """The types and synsets under a key, as one. Types are of nouns only."""
        defined = self.rules.types if pos == "n" else {}
        names, roots = section.strings(key), set[int]()
        for name in names:
            if name in defined:
                roots |= defined[name].roots
            else:
                roots.add(self.synset(section, key, name, pos, types or defined))
        return Kind(" or ".join(names), frozenset(roots)) if names else None

    def classes(self, section: Section) -> frozenset[str]:
        if "verb_class" not in section.values:
            return frozenset()
        return frozenset(section.strings("verb_class", "verb class", self.verbs.class_names))

    def has(self, lemma: str, pos: str) -> bool:
        """Whether WordNet, the verb entries or a rule file has the lemma as one of `pos`."""
        rules = self.rules
        return any(
            (lemma, letter) in rules.words
            or (lemma, letter) in self.written
            or self.wordnet.entry(lemma, letter) >= 0
            or self.verbs.has(lemma, letter)
            for letter in pos
        )

    def lemma(self, word: str, pos: str) -> str | None:
        """The known lemma of a word, however it is inflected. The first of `pos` is tried first."""
        spellings = (word, unaccented(word), word.replace("-", "_"), word.replace("_", "-"))
        for letter in pos:
            for spelling in chain(spellings, self._stems(word, letter)):
                if self.has(spelling, letter):
                    return spelling
        return None

    def _stems(self, word: str, pos: str) -> Iterator[str]:
        """A verb of several words inflects its first, and a noun its last."""
        parts = word.split("_")
        head = 0 if pos == "v" else len(parts) - 1
        for stem in self.morphology.stems(parts[head], pos):
            yield "_".join([*parts[:head], stem, *parts[head + 1 :]])

    def lemmas(self, section: Section, key: str, pos: str) -> frozenset[str]:
        """The words under a key, as written and as lemmas. An unknown one gets a warning."""
        lemmas = set()
        for written in section.strings(key):
            word = key_of(written)
            lemmas |= {word, word.replace("-", "_")}
            if not self.warns:
                continue
            if lemma := self.lemma(word, pos):
                lemmas.add(lemma)
            else:
                self.warn(section, key, written, self.unknown_word(written, pos))
        return frozenset(lemmas)

    def unknown_word(self, written: str, pos: str) -> str:
        kind = POS_NAMES[pos[0]] if len(pos) < len(POS_NAMES) else "word"
        if nearest := self.nearest(key_of(written), pos):
            return f"unknown {kind} {written!r}; did you mean {nearest.replace('_', ' ')!r}?"
        return f"unknown {kind} {written!r}; if it is meant, add it under [words]"

    def nearest(self, word: str, pos: str) -> str | None:
        """The lemma one slip of the keys away: with the same first letter, and the commonest."""
        if len(word) > _LONGEST_WORD:
            return None
        slips, wordnet = _slips(word), self.wordnet
        known = [
            (slip[:1] == word[:1], letter == pos[0], wordnet.frequency(entry), slip)
            for letter in pos
            for slip in slips
            if (entry := wordnet.entry(slip, letter)) >= 0
        ]
        users = [lemma for lemma, _ in (*self.rules.words, *self.written) if lemma in slips]
        return min(users, default=None) or (max(known)[-1] if known else None)


def _slips(word: str) -> set[str]:
    """The spellings with one letter left out, put in, changed, or swapped with the next."""
    slips = set()
    for place in range(len(word) + 1):
        start, end = word[:place], word[place:]
        slips |= {start + end[1:], start + end[1:2] + end[:1] + end[2:]}
        slips |= {start + letter + rest for letter in ascii_lowercase for rest in (end, end[1:])}
    return slips - {word}
