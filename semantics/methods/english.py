"""The methods' knowledge of English: `methods.toml` in the lexicon, and the engine's lemmas."""

from functools import cache, lru_cache

from semantics.engine import Engine
from semantics.knowledge.lexicon import Lexicon
from semantics.languages.english import English
from semantics.settings import Settings
from semantics.text.tokens import CACHED_WORDS, plain

ENGLISH = Lexicon(["en"])["methods"]
TAGS = ENGLISH["tags"]

Tagged = tuple[str, str]  # a word and its Penn tag


@cache
def language() -> English:
    return English(Settings())


@cache
def engine() -> Engine:
    return Engine(lang="en")


@lru_cache(CACHED_WORDS)
def spellings(word: str, tag: str) -> tuple[str, str]:
    """The word in lower case, and its lemma."""
    word = plain(word).lower()
    pos = ENGLISH["parts_of_speech"].get(tag[:2])
    return word, language().morphology.lemma(word, pos, tag) if pos else word
