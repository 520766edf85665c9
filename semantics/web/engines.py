"""An engine for each request's rules. No request changes an engine, so none affects another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from semantics.engine import Engine
from semantics.knowledge.sources import Source
from semantics.readings.pipeline import Passage
from semantics.results import Sentence
from semantics.text.files import checked
from semantics.web.queries import RulesBody

KEPT = 32  # engines, the most recently used
RULES_NAME = "rules"  # stands for the file's name in messages


class Engines:
    """The server's engine, and those that recent requests have made of it."""

    def __init__(self, base: Engine) -> None:
        self.base = base
        self._kept = lru_cache(KEPT)(Engine.of)

    def __call__(self, query: RulesBody, readings: int | None = None) -> Engine:
        """The server's own rules and cues, with the request's on top."""
        base, text = self.base.settings, checked(query.rules, "rules").removeprefix("\ufeff")
        added = [Source(RULES_NAME, text)] if text.strip() else []  # text, never a path
        settings = replace(
            base,
            rules=(*base.rules, *added),
            without=base.without | frozenset(query.without),
            lang=base.lang if query.lang == "auto" else query.lang,
            readings=readings or base.readings,
        )
        return self.base if settings == base else self._kept(settings)


def analysed(engine: Engine, work: Iterable[list[Passage]]) -> Iterator[Sentence]:
    """A batch at a time, so that only what the caller keeps takes memory."""
    for sentences in engine.map(lambda _, sentences: sentences, work):
        yield from sentences
