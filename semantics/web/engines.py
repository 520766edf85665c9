"""An engine for each request's rules. No request changes an engine, so none affects another."""

from dataclasses import replace
from functools import lru_cache

from semantics.engine import Engine
from semantics.knowledge.sources import Source
from semantics.settings import Settings
from semantics.text.files import checked
from semantics.web.schemas import Query

KEPT = 32  # engines, the most recently used


class Engines:
    def __init__(self, base: Engine) -> None:
        self.base = base
        self._kept = lru_cache(KEPT)(_build)

    def __call__(self, query: Query) -> Engine:
        """The server's own rules and cues, with the request's on top."""
        base, text = self.base.settings, checked(query.rules, "rules").removeprefix("\ufeff")
        own = [Source("rules", text)] if text.strip() else []  # a Source is text, never a path
        settings = replace(
            base,
            rules=(*base.rules, *own),
            without=base.without | frozenset(query.without),
            lang=base.lang if query.lang == "auto" else query.lang,
            readings=query.readings or base.readings,
        )
        return self.base if settings == base else self._kept(settings)


def _build(settings: Settings) -> Engine:
    return Engine(**vars(settings))
