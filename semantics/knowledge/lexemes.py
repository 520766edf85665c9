"""A word with its tag: everything about it that does not depend on the sentence."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from sys import intern
from typing import Any, Protocol
from zlib import crc32

from semantics.knowledge.morphology import Morphology
from semantics.knowledge.wordnet import WORDNET_POS, WordNet
from semantics.text.tokens import CACHED_WORDS, plain, unaccented


def code_of(text: str) -> int:
    return crc32(text.encode(errors="replace"))


@dataclass(slots=True, eq=False)
class Lexeme:
    """Shared between sentences, so never changed, and compared by identity."""

    word: str  # in lower case, with plain quotes
    lemma: str  # as shown: a name keeps its capitals
    key: str  # the lemma as WordNet would spell it
    pos: str
    xpos: str
    entry: int  # in WordNet, or -1
    is_lower: bool  # as typed
    code: int  # a hash of the key, the same in every process
    features: dict[str, Any]  # a function word's case, number, gender, is_a and animate


class MakesLexemes(Protocol):
    """A language's words, as the parser asks for them."""

    @property
    def of(self) -> Callable[..., Lexeme]:
        """Takes a form, its tag, and the lemma if the input gives one."""


@lru_cache(1000)
def _parts(tag: str) -> tuple[str, str]:
    pos, _, xpos = tag.partition(".")
    return intern(pos), intern(xpos)


class Lexemes:
    """English's: lemmas from the morphology, and entries from WordNet."""

    def __init__(
        self, pronouns: list[dict[str, Any]], wordnet: WordNet, morphology: Morphology
    ) -> None:
        self._wordnet, self._morphology = wordnet, morphology
        self._features: dict[str, dict[str, Any]] = {}
        self._none: dict[str, Any] = {}
        for group in pronouns:
            for word in group["words"]:
                self._features.setdefault(word, {}).update(group, words=None)
        self.of = lru_cache(CACHED_WORDS)(self._make)

    def _make(self, form: str, tag: str, lemma: str | None = None) -> Lexeme:
        pos, xpos = _parts(tag)
        word = plain(form).lower()
        word = form if word == form else word  # one copy saves room, and is quicker to compare
        if lemma is None:
            xpos = self._morphology.corrected(word, xpos)
            named = pos == "PROPN" or xpos == "NNP"
            lemma = plain(form) if named else self._morphology.lemma(word, pos, xpos)
        key, entry = lemma.lower().replace(" ", "_"), -1
        if pos in WORDNET_POS and pos != "AUX":
            key, entry = self._entry(key, WORDNET_POS[pos])
        features = self._none if pos == "PROPN" else self._features.get(word, self._none)
        key = lemma if key == lemma else key
        return Lexeme(word, lemma, key, pos, xpos, entry, form.islower(), code_of(key), features)

    def _entry(self, key: str, pos: str) -> tuple[str, int]:
        if (entry := self._wordnet.entry(key, pos)) < 0 and not (key.isalpha() and key.isascii()):
            bare = unaccented(key)
            for spelling in (bare, bare.replace("-", "_"), bare.replace("-", ""), bare.rstrip(".")):
                if (entry := self._wordnet.entry(spelling, pos)) >= 0:
                    return spelling, entry
        return key, entry
