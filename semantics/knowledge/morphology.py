"""Lemmas, from a language's endings and WordNet's entries and irregular forms."""

import re
from collections import defaultdict
from functools import cached_property
from typing import Any

from semantics.knowledge.wordnet import WORDNET_POS, WordNet
from semantics.text.tokens import unaccented

_INFLECTED = {"n": ("NNS",), "v": ("VBZ", "VBD", "VBG"), "a": ("JJR", "JJS"), "r": ()}
_SUFFIXES = {"VBD": "ed", "VBN": "ed", "VBG": "ing", "JJR": "er", "JJS": "est"}
_SHORT_SYLLABLE = re.compile(r"(?:[^aeiouy]|qu)[aeiouy][^aeiouwxy]$")  # as in tap, and in visit
_ONE_SHORT_SYLLABLE = re.compile(r"(?:[^aeiouy]|qu|^y)+[aeiouy][^aeiouwxy]")
_CONSONANT_AND_Y = re.compile(r"(?:[^aeiou]|qu)y$")
_DOUBLED = re.compile(r"(.+([^aeioufslz]))\2(?:ed|ing|er|est)")


def regular_forms(stem: str, xpos: str) -> tuple[str, ...]:
    """The spellings that English's rules allow for a stem with the ending of a Penn tag."""
    if (suffix := _SUFFIXES.get(xpos)) is None:
        return _forms_in_s(stem, xpos)
    if stem.endswith("ie") and suffix == "ing":
        return (stem[:-2] + "ying",)
    if stem.endswith(("ee", "oe", "ye")) and suffix == "ing":
        return (stem + suffix,)
    if stem.endswith("e"):
        return (stem[:-1] + suffix, stem + suffix) if suffix == "ing" else (stem[:-1] + suffix,)
    if _CONSONANT_AND_Y.search(stem) and suffix != "ing":
        return (stem[:-1] + "i" + suffix,)
    doubled = stem + stem[-1] + suffix
    if _ONE_SHORT_SYLLABLE.fullmatch(stem):
        return (doubled, stem + suffix) if stem[-1] == "s" else (doubled,)
    return (stem + suffix, doubled) if _SHORT_SYLLABLE.search(stem) else (stem + suffix,)


def _forms_in_s(stem: str, xpos: str) -> tuple[str, ...]:
    if stem.endswith(("s", "x", "z", "sh")):
        return (stem + "es",)
    if stem.endswith(("ch", "o")):  # churches and heroes, but epochs and pianos
        return stem + "es", stem + "s"
    if _CONSONANT_AND_Y.search(stem):
        return stem[:-1] + "ies", stem + "s"
    if xpos == "NNS" and stem.endswith("man"):
        return stem[:-3] + "men", stem + "s"
    if xpos == "NNS" and stem.endswith(("f", "fe")):
        return stem + "s", stem.removesuffix("e")[:-1] + "ves"
    return (stem + "s",)


class Morphology:
    """English words, in lower case. A stem counts only if inflecting it gives the word back."""

    def __init__(self, settings: dict[str, Any], wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._endings: dict[str, list[list[str]]] = settings["endings"]
        self._particles = frozenset(settings["tokens"].get("particles", ()))
        self.spelt_out: dict[str, str] = settings.get("spelt_out", {})
        self._links = frozenset(settings["tokens"].get("links", ()))
        self._suffixes = {tag: tuple(e for e, _ in pairs) for tag, pairs in self._endings.items()}
        self._any_suffix = tuple(set().union(*self._suffixes.values()))
        self._irregular = frozenset(key.partition(" ")[0] for key in wordnet.irregular_forms)
        self._listed: dict[tuple[str, str], str] = {
            (form, pos): lemma
            for pos, lemmas in settings["lemmas"].items()
            for lemma, forms in lemmas.items()
            for form in forms
        }

    def lemma(self, word: str, pos: str, xpos: str) -> str:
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
            return self._hyphenated_lemma(word, pos, xpos)
        guesses = self._guesses(word, xpos)
        known = (g for g in guesses if self._wordnet.entry(unaccented(g), WORDNET_POS[pos]) >= 0)
        return next(known, guesses[0] if guesses else word)

    def stems(self, word: str, pos: str) -> list[str]:
        """What the word could be an inflection of, whether or not WordNet has it."""
        guesses = [stem for xpos in _INFLECTED[pos] for stem in self._guesses(word, xpos)]
        return [*self._wordnet.irregular(word, pos), *guesses]

    def inflections(self, stem: str, pos: str) -> dict[str, str]:
        """The stem's forms, each with its Penn tag."""
        tags = _INFLECTED.get(pos, ())
        forms = {form: xpos for xpos in tags for form in regular_forms(stem, xpos)}
        for form in self._forms.get((stem, pos), ()):
            forms[form] = _verb_ending(form) if pos == "v" else tags[0]
        return forms

    def _hyphenated_lemma(self, word: str, pos: str, xpos: str) -> str:
        """The last part inflects, or the one before a link: stir-fried, editors-in-chief."""
        parts = word.split("-")
        linked = (i for i in range(len(parts) - 2) if parts[i + 1] in self._links)
        head = next(linked, -1) if not word.endswith(self._suffixes[xpos]) else -1
        parts[head] = self.lemma(parts[head], pos, xpos)
        return "-".join(parts)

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
        is_singular = xpos == "NNS" and word[-1] != "s" and self._wordnet.entry(word, "n") >= 0
        return "NN" if is_singular and not self._stems(word, "n", "NNS") else xpos

    def is_word(self, word: str) -> bool:
        return bool(self.analyses(word))

    def is_common_word(self, word: str) -> bool:
        """Whether the word is in ordinary use, which a rare term or an abbreviation is not."""
        return any(map(self._wordnet.frequency, self.analyses(word).values()))

    def is_one_token(self, word: str) -> bool:
        """Whether a hyphenated word is a verb (stir-fried) or has its head first (son-in-law)."""
        first, *rest = word.split("-")
        is_doer = first.endswith(("er", "ers")) and rest[0] in self._particles  # passer-by
        if is_doer or (len(rest) > 1 and rest[0] in self._links):
            lemmas = {word, self.lemma(word, "NOUN", "NNS")}
            spellings = lemmas | {lemma.replace("-", "_") for lemma in lemmas}
            return any(self._wordnet.entry(spelling, "n") >= 0 for spelling in spellings)
        if len(rest) > 1 or rest[0] in self._particles:
            return False
        tags = [*self.analyses(word), *self.analyses(word.replace("-", "_"))]
        return any(tag[0] in "vV" for tag in tags)

    def analyses(self, word: str) -> dict[str, int]:
        """Each way WordNet can read the word: a part of speech or an inflection, and its entry."""
        word, entries = unaccented(word), {}
        may_inflect = word.endswith(self._any_suffix) or word in self._irregular
        uninflected = self._wordnet.entries_of(word)
        for pos, inflections in _INFLECTED.items():
            if pos in uninflected:
                entries[pos] = uninflected[pos]
            if not may_inflect:
                continue
            fitting = [tag for tag in inflections if word.endswith(self._suffixes.get(tag, ()))]
            for tag in fitting or inflections[:1]:
                if stems := self._stems(word, pos, tag):
                    entries[tag if fitting else f"irregular {pos}"] = stems[0]
        return entries

    def _stems(self, word: str, pos: str, xpos: str) -> list[int]:
        """The entries that the word may be a form of. Of equally common ones, the first is best."""
        listed, guesses = self._wordnet.irregular(word, pos), self._guesses(word, xpos)
        if not listed and not guesses:
            return []
        if listed:
            stems = sorted(listed, key=lambda stem: (stem not in guesses, -len(stem)))
            stems += [guess for guess in guesses if guess not in listed and word not in listed]
        else:
            stems = guesses
        entries = {s: entry for s in stems if (entry := self._wordnet.entry(s, pos)) >= 0}
        if len(entries) > 1 and pos == "v":  # singed is not of sing, which has sang
            possible = [s for s in entries if s in listed or not self._has_other_form(s, xpos)]
            return [entries[stem] for stem in possible or entries]
        return list(entries.values())

    def _has_other_form(self, verb: str, xpos: str) -> bool:
        """Whether WordNet lists an irregular form of the verb in place of the regular one."""
        forms = self._forms.get((verb, "v"), ())
        return any(_verb_ending(form) == xpos.replace("VBN", "VBD") for form in forms)

    @cached_property
    def _forms(self) -> dict[tuple[str, str], list[str]]:
        """The irregular forms of each noun, verb and adjective."""
        forms = defaultdict(list)
        for key, stems in self._wordnet.irregular_forms.items():
            form, pos = key.split()
            for stem in stems.split() if pos != "r" else ():
                forms[stem, pos].append(form)
        return forms

    def _guesses(self, word: str, xpos: str) -> list[str]:
        if not word.endswith(self._suffixes[xpos]):
            return []
        word = word + "g" if word.endswith("in") else word  # goin
        stems = [
            word[: -len(ending)] + replacement
            for ending, replacement in self._endings[xpos]
            if word.endswith(ending) and len(word) + len(replacement) > len(ending) + 1
        ]
        if doubled := _DOUBLED.fullmatch(word):
            stems.insert(0, doubled[1])
        return [stem for stem in dict.fromkeys(stems) if word in regular_forms(stem, xpos)]


def _verb_ending(form: str) -> str:
    return "VBG" if form.endswith("ing") else "VBZ" if form.endswith("s") else "VBD"
