"""A check runs only at the words that set it off, so a rare one costs nothing elsewhere."""

from collections.abc import Callable, Iterable

from semantics.parsing.parses import Parse
from semantics.results import Problem

WordCheck = Callable[[Parse, int], Problem | None]


def problem(kind: str, template: str, parse: Parse, *tokens: int) -> Problem:
    message = template.format(*(f"“{parse.words[token].word}”" for token in tokens))
    return Problem(kind, message, tuple(sorted(tokens)))


class Triggers:
    """The checks, filed under the words, tags and relations that set them off."""

    def __init__(self) -> None:
        self._words: dict[str, tuple[WordCheck, ...]] = {}
        self._tags: dict[str, tuple[WordCheck, ...]] = {}
        self._relations: dict[str, tuple[WordCheck, ...]] = {}

    def add(
        self,
        check: WordCheck,
        *,
        words: Iterable[str] = (),
        tags: Iterable[str] = (),
        relations: Iterable[str] = (),
    ) -> None:
        for table, keys in ((self._words, words), (self._tags, tags), (self._relations, relations)):
            for key in keys:
                table[key] = (*table.get(key, ()), check)

    def __call__(self, parse: Parse) -> list[Problem]:
        by_word, by_tag, by_relation = self._words.get, self._tags.get, self._relations.get
        problems = []
        for place, (word, relation) in enumerate(zip(parse.words, parse.relations, strict=True)):
            for check in by_word(word.word, ()) + by_tag(word.xpos, ()) + by_relation(relation, ()):
                if fault := check(parse, place):
                    problems.append(fault)
        return problems
