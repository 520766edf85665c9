"""A check runs only at the words that set it off, so a rare one costs nothing elsewhere."""

from collections.abc import Callable, Iterable

from semantics.parsing.parses import Parse
from semantics.results import Problem

WordCheck = Callable[[Parse, int], Problem | None]


def problem(kind: str, template: str, parse: Parse, *tokens: int) -> Problem:
    message = template.format(*(f"“{parse.words[token].word}”" for token in tokens))
    return Problem(kind, message, tuple(sorted(tokens)))


class Triggers:
    def __init__(self) -> None:
        self._words: dict[str, list[WordCheck]] = {}
        self._tags: dict[str, list[WordCheck]] = {}
        self._relations: dict[str, list[WordCheck]] = {}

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
                table.setdefault(key, []).append(check)

    def __call__(self, parse: Parse) -> list[Problem]:
        by_word, by_tag, by_relation = self._words, self._tags, self._relations
        relations, problems = parse.relations, []
        for place, word in enumerate(parse.words):
            if word.word in by_word:
                for check in by_word[word.word]:
                    if found := check(parse, place):
                        problems.append(found)
            if word.xpos in by_tag:
                for check in by_tag[word.xpos]:
                    if found := check(parse, place):
                        problems.append(found)
            if relations[place] in by_relation:
                for check in by_relation[relations[place]]:
                    if found := check(parse, place):
                        problems.append(found)
        return problems
