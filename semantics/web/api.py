"""The endpoints that analyse text."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial, wraps
from typing import Annotated, Any

import orjson
from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Response
from fastapi import Query as Parameter

from semantics.engine import Engine
from semantics.errors import InputError
from semantics.formats.html import html
from semantics.formats.records import record
from semantics.knowledge.inventory import CUES
from semantics.lookup import describe
from semantics.results import Document, Sentence
from semantics.settings import languages
from semantics.text.files import checked
from semantics.web import schemas
from semantics.web.engines import Engines
from semantics.web.guards import MAX_BODY
from semantics.workbench.changes import changes, notable

MAX_VIEWED_SENTENCES = 20


def router(engines: Engines) -> APIRouter:
    api = APIRouter(prefix="/api", responses=schemas.ERRORS)
    limiter = CapacityLimiter(1)

    def in_turn(handler: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
        """One at a time, in order of arrival: more threads would only contend for the GIL."""

        @wraps(handler)
        async def queued(**arguments: Any) -> Any:
            return await to_thread.run_sync(partial(handler, **arguments), limiter=limiter)

        return queued

    @api.post("/analyze", response_model=schemas.Analysis)
    @in_turn
    def analyze(query: schemas.AnalysisQuery) -> Response:
        """The sentences of the text, with their readings."""
        engine = engines(query)
        sentences = [
            record(sentence, engine.language_of(sentence.lang) if query.explain else None)
            for sentence in _analyze(engine, query)
        ]
        return _json({"sentences": sentences})

    @api.post("/view", response_model=schemas.View)
    @in_turn
    def view(query: schemas.ViewQuery) -> Response:
        """The analysis as the page shows it, and what the request's rules and cues changed."""
        engine = engines(query)
        document, changed = _analyze(engine, query), None
        if len(document) > MAX_VIEWED_SENTENCES:
            raise InputError(
                f"the text has {len(document)} sentences, and the page shows at most "
                f"{MAX_VIEWED_SENTENCES}; shorten it, or use `semantics analyze --format html`"
            )
        if query.rules.strip() or query.without:
            usual = engines(query.model_copy(update={"rules": "", "without": []}))
            pairs = zip(_analyze(usual, query), document, strict=True)
            changed = [c for pair in pairs for c in notable(changes(*pair), *pair)]
        return _json({"html": explained(engine, document), "changes": changed})

    @api.get("/lookup")
    @in_turn
    def lookup(word: Annotated[str, Parameter(min_length=1, max_length=100)]) -> dict[str, Any]:
        """As `semantics lookup --format json`; an unknown word has no senses and no usages."""
        return describe(engines.base.language, checked(word, "word"))

    @api.get("/options")
    def options() -> schemas.Options:
        """The languages, the cues that can be switched off, and the limits."""
        limits = {
            "body_bytes": MAX_BODY,
            "text": schemas.MAX_TEXT,
            "viewed_text": schemas.MAX_VIEWED_TEXT,
            "viewed_sentences": MAX_VIEWED_SENTENCES,
            "rules": schemas.MAX_RULES,
            "readings": schemas.MAX_READINGS,
        }
        return schemas.Options(languages=languages(), cues=list(CUES), limits=limits)

    return api


def explained(engine: Engine, sentences: Iterable[Sentence]) -> str:
    return "".join(html(sentence, engine.language_of(sentence.lang)) for sentence in sentences)


def _analyze(engine: Engine, query: schemas.Query) -> Document:
    return engine.analyze(checked(query.text, "text"), "lines" if query.lines else "text")


def _json(content: object) -> Response:
    return Response(orjson.dumps(content), media_type="application/json")
