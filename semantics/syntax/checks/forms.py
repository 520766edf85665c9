"""What a word's spelling allows it to be. The tagger, which trusts its context, hides faults."""

from functools import lru_cache
from typing import Any

from semantics.knowledge.lexemes import Lexeme
from semantics.results import Problem
from semantics.syntax.parses import Parse
from semantics.text.tokens import CACHED_WORDS


def problem(kind: str, template: str, parse: Parse, *tokens: int) -> Problem:
    message = template.format(*(f"“{parse.words[token].word}”" for token in tokens))
    return Problem(kind, message, tuple(sorted(tokens)))


class Forms:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.tags = {name: frozenset(tags) for name, tags in settings["tags"].items()}
        self._forms = settings["forms"]
        self.of = lru_cache(CACHED_WORDS)(self._tags_of)

    def _tags_of(self, verb: Lexeme) -> frozenset[str]:
        forms = self._forms
        if verb.xpos in self.tags["modal"]:
            return frozenset([verb.xpos])
        if verb.word in forms["words"]:
            return frozenset(forms["words"][verb.word])
        if verb.word == verb.lemma and verb.entry >= 0:
            return frozenset(forms["plain"] + forms["unchanging"].get(verb.word, []))
        endings = (tags for ending, tags in forms["endings"] if verb.word.endswith(ending))
        return frozenset(next(endings, [verb.xpos]) if verb.pos == "VERB" else [verb.xpos])

    def can_be(self, verb: Lexeme, kind: str) -> bool:
        return not self.of(verb).isdisjoint(self.tags[kind])
