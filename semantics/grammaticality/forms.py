"""What a word's spelling allows it to be. The tagger, which trusts its context, hides faults."""

from functools import lru_cache
from typing import Any

from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.toml_files import word_sets
from semantics.text.tokens import CACHED_WORDS


class Forms:
    """The tags that each verb's spelling allows, and the tags' groups."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.tags = word_sets(settings["tags"])
        self._forms = settings["forms"]
        self.mandative = frozenset(self._forms["mandative"])
        only = {word: [tag] for tag, words in self._forms["only"].items() for word in words}
        self._listed = only | self._forms["words"]
        self.of = lru_cache(CACHED_WORDS)(self._tags_of)

    def _tags_of(self, verb: Lexeme) -> frozenset[str]:
        forms = self._forms
        if verb.xpos in self.tags["modal"]:
            return frozenset([verb.xpos])
        if verb.word in self._listed:
            return frozenset(self._listed[verb.word])
        if verb.word == verb.lemma and verb.entry >= 0:
            return frozenset(forms["plain"] + forms["unchanging"].get(verb.word, []))
        endings = (tags for ending, tags in forms["endings"] if verb.word.endswith(ending))
        return frozenset(next(endings, [verb.xpos]) if verb.pos == "VERB" else [verb.xpos])

    def can_be(self, verb: Lexeme, kind: str) -> bool:
        return not self.of(verb).isdisjoint(self.tags[kind])
