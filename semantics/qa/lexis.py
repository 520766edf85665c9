"""How words are compared: their index terms, how common they are, and which are akin."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from anyascii import anyascii
from Stemmer import Stemmer

from semantics.knowledge.toml_files import word_sets
from semantics.languages.english import English
from semantics.qa.store.passages import Passage, Setting
from semantics.qa.words import words_of
from semantics.runtime.tables import Array, lookup
from semantics.text.tokens import CACHED_WORDS

VECTOR_SCALE = 127  # a vector has length 1, and is stored in bytes
_NO_TERMS = frozenset[str]()
_LIGHT_VERBS = ("have", "do")
_WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class Likeness(NamedTuple):
    """One way in which a word of the text can stand for a word of the question."""

    name: str
    strength: float


SAME = Likeness("same", 1.0)
STEM = Likeness("stem", 0.95)  # found, founding
FAMILY = Likeness("family", 0.85)  # acquire, acquisition
CONVERSE = Likeness("converse", 0.8)  # buy, sell
REFERENT = Likeness("referent", 0.8)  # Ann, she
WITHIN = Likeness("within", 0.8)  # in 2012, from 2010 to 2014
SYNONYM = Likeness("synonym", 0.7)  # fix, repair
KIND = Likeness("kind", 0.6)  # vehicle, car
SIMILAR = Likeness("similar", 0.4)  # their vectors are close


class Lexis:
    """The words of one language, as answering sees them."""

    def __init__(self, language: English) -> None:
        self.language, self.table = language, language.table(f"{language.code}/answers")
        self.settings: dict[str, Any] = language.lexicon["answers"]
        self.lists = word_sets(self.settings["words"])
        self.changes = word_sets(self.settings["changes"])
        self.say: dict[str, str] = language.lexicon["questions"]["say"]
        self.stem = lru_cache(CACHED_WORDS)(self._stem)
        self.kin = lru_cache(CACHED_WORDS)(self._kin)
        self.terms = lru_cache(64)(self._terms)
        self.rows = lru_cache(64)(self._rows)
        self._word_terms = lru_cache(CACHED_WORDS)(self._read_word_terms)
        self.text_terms = lru_cache(CACHED_WORDS)(self._text_terms)
        self.is_a = lru_cache(CACHED_WORDS)(self._is_a)

    def _stem(self, word: str) -> str:
        word = self.settings["figures"].get(word) or anyascii(word).lower() or word  # Beyoncé
        if not word.isalpha():
            return word.replace(",", "").replace(".", "" if word[:1].isalpha() else ".")
        if self.language.wordnet.gender(word) and not self.language.morphology.analyses(word):
            return word  # Julie is not July
        stem: str = Stemmer("english", 0).stemWord(word)  # it has state, so threads share none
        return stem

    def _terms(self, passage: Passage) -> list[frozenset[str]]:
        """The index terms of each word. Its form is one of them, since its tag may be wrong."""
        function = self.lists["function"]
        return [
            _NO_TERMS
            if lower in function and not (_is_label(passage, p) or self._is_a_state(passage, p))
            else self._word_terms(lower, word.lemma)
            for p, (word, lower) in enumerate(zip(passage.words, passage.lower, strict=True))
        ]

    def _read_word_terms(self, lower: str, lemma: str) -> frozenset[str]:
        if not (lower == "%" or any(map(str.isalnum, lower))):
            return _NO_TERMS
        parts = lower.split("-") if lower.replace("-", "").isalpha() else []
        return frozenset(map(self.stem, filter(None, (lower, lemma, *parts))))

    def _is_a_state(self, passage: Passage, place: int) -> bool:
        """The `on` of `The light is on.`"""
        lower = passage.lower
        is_last = place == len(lower) - 2 and lower[-1] in ("?", ".")
        return is_last and passage.words[0].tag[0] != "W" and lower[place] in self.lists["states"]

    def _text_terms(self, text: str) -> frozenset[str]:
        """The index terms of a heading or a name, which has no analysis of its own."""
        forms, _ = self.language.splitter.tokenizer.tokenize(text)
        words = (form.lower() for form in forms if any(map(str.isalnum, form)))
        content = {word for word in words if word not in self.lists["function"]}
        labels = {form.lower() for form in forms[1:] if form.isupper()}
        return frozenset(map(self.stem, content | labels))

    def forms(self, text: str) -> list[str]:
        """Its tokens, in lower case."""
        forms, _ = self.language.splitter.tokenizer.tokenize(text)
        return [form.lower().replace("’", "'") for form in forms]

    def current_words(self, passage: Passage) -> list[int]:
        """Those such as `now`, which say that things have changed. `New York` does not."""
        signs, pairs = self.changes["current"], list(map("_".join, pairwise(["", *passage.lower])))
        common = (p for p, word in enumerate(passage.words) if word.form.islower() or p == 0)
        return [place for place in common if signs & {passage.words[place].lemma, pairs[place]}]

    def names_a_role(self, noun: str) -> bool:
        """Whether it is a word such as `President`, though it is written as a name."""
        return self.is_a(noun, "person") and not self.language.wordnet.gender(noun)

    def setting_terms(self, setting: Setting) -> frozenset[str]:
        labels = (*setting.headings, setting.lead_in, setting.row, setting.column)
        return frozenset[str]().union(*map(self.text_terms, filter(None, labels)))

    def index_terms(self, passage: Passage) -> frozenset[str]:
        """All that a sentence is found by: its words, what they refer to, and its setting."""
        if not passage.words:
            return frozenset()
        names = (self.text_terms(reference.name) for reference in passage.references)
        terms = frozenset(light_verbs(passage).values()).union(*self.terms(passage), *names)
        referred = (self.text_terms(reference.words) for reference in passage.references)
        carried = self.setting_terms(passage.setting).union(*referred) - terms
        return terms | carried | as_carried(carried)

    def _is_a(self, noun: str, kind: str) -> bool:
        return words_of(self.language).is_a(noun, "", kind)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Commonest first. Row 0 is for every unlisted word."""
        return {word: rank for rank, word in enumerate(self.table.strings("words"), 1)}

    @cached_property
    def vectors(self) -> Array:
        return self.table.array("vectors")

    @cached_property
    def calibration(self) -> Array:
        return self.table.array("calibration")

    def _rows(self, passage: Passage) -> list[int]:
        """Each word's row in `vectors`."""
        ranks, pairs = self.ranks, zip(passage.words, passage.lower, strict=True)
        return [ranks.get(word.lemma) or ranks.get(lower, 0) for word, lower in pairs]

    def commonness(self, lemma: str) -> float:
        """About what share of all sentences have the word, by Zipf's law."""
        return 4 / (self.ranks.get(lemma, 2 * len(self.ranks)) + 20)

    @cached_property
    def _links(self) -> dict[str, tuple[str, ...]]:
        return {name: self.table.lines(name) for name in ("families", "antonyms")}

    def linked(self, table: str, lemma: str) -> list[str]:
        """The word's `families` or `antonyms` in WordNet."""
        return (lookup(self._links[table], lemma) or "").split()

    @cached_property
    def converses(self) -> dict[tuple[str, str], dict[str, str]]:
        """For two verbs, how the slots of the first map onto those of the second."""
        converses = {}
        for entry in self.settings["converses"]:
            for first, second in entry["verbs"]:
                converses[first, second] = entry["slots"]
                converses[second, first] = {new: old for old, new in entry["slots"].items()}
        return converses

    def synonyms(self, lemma: str, pos: str) -> tuple[str, ...]:
        """In WordNet, by their common senses."""
        part = _WORDNET_POS.get(pos)
        return words_of(self.language).synonyms(lemma, part) if part else ()

    def _kin(self, lemma: str, pos: str) -> dict[str, Likeness]:
        """The index terms of the other words that can stand for it."""
        kin = dict.fromkeys(self.synonyms(lemma, pos), SYNONYM)
        for group in self.settings["paraphrases"]["groups"]:
            if lemma in group:
                kin |= dict.fromkeys(group, SYNONYM)
        kin |= {second: CONVERSE for first, second in self.converses if first == lemma}
        kin |= dict.fromkeys(self.linked("families", lemma), FAMILY)
        return {self.stem(word): how for word, how in kin.items() if "_" not in word}


def _is_label(passage: Passage, place: int) -> bool:
    """The `A` of `Plan A`, or the `I` of `Henry I`."""
    word, before = passage.words[place], passage.words[place - 1]
    if place == 0 or not word.form[0].isupper():
        return False
    return word.pos != "PRON" or (before.tag[0] == "N" and before.form.istitle())


def light_verbs(passage: Passage) -> dict[int, str]:
    """`Have` and `do` as main verbs, by their places. They count if a question has nothing else."""
    return {told.word: told.lemma for told in passage.predicates if told.lemma in _LIGHT_VERBS}


def as_carried(terms: Iterable[str]) -> set[str]:
    """Marks the terms that a sentence has only from its setting or an earlier description."""
    return {f"~{term}" for term in terms}


def unit_vectors(rows: Array) -> Array:
    vectors: Array = rows.astype(np.float32) / VECTOR_SCALE
    return vectors


lexis_of = lru_cache(8)(Lexis)
