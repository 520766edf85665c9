"""The endpoints that answer questions. Without a store, the server keeps no one's text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import StreamingResponse

from semantics.engine import Engine
from semantics.errors import InputError, UnknownSourceError
from semantics.qa import KnowledgeBase, Told
from semantics.qa.base import MAX_NAME
from semantics.web import queries, schemas, work
from semantics.web.failures import statuses

Name = Annotated[str, Query(max_length=MAX_NAME, examples=["story"])]


class Lines(StreamingResponse):
    """JSON Lines, streamed."""

    media_type = "application/x-ndjson"


class Store:
    """The store that all visitors share, if the server has one."""

    def __init__(self, path: Path | None, engine: Engine) -> None:
        self.path, self.engine = path, engine
        self.revision = 0  # how many times a visitor has changed it
        if path:
            KnowledgeBase(path, engine).close()  # a faulty file fails here, at the start

    def open(self) -> KnowledgeBase:
        """A connection for each request, so that no reader waits for a writer."""
        if self.path is None:
            raise InputError(
                "this server has no store; send `text` with the request, "
                "or start it with `semantics serve --store DB`"
            )
        return KnowledgeBase(self.path, self.engine, create=False)

    @contextmanager
    def asked_by(self, query: queries.Question) -> Iterator[KnowledgeBase]:
        """The store or, if the question brings a text, a passing one that has only that."""
        with self.open() if query.text is None else KnowledgeBase(engine=self.engine) as base:
            if query.text is not None:
                work.Budget().read(self.engine, query.text, query.layout())
                base.tell(query.text, "text", query.layout())
            yield base


def router(store: Store, in_turn: work.Turns) -> APIRouter:
    api = APIRouter(prefix="/api", tags=["questions"])

    @api.post("/ask", responses=statuses("POST"))
    @in_turn
    def ask(query: queries.Question) -> schemas.Answers:
        """Answers with their evidence. Offsets count code points in the source's text."""
        with store.asked_by(query) as base:
            about: dict[str, Any] = {"source": query.source, "follows": query.follows}
            answers = base.ask(query.question, query.limit, **about)
            nearest = [] if answers else base.search(query.question, 1, **about)
            return schemas.Answers(answers=answers, nearest=next(iter(nearest), None))

    @api.post("/search", responses=statuses("POST"))
    @in_turn
    def search(query: queries.Question) -> schemas.Passages:
        """The sentences that bear on a question, or on keywords."""
        with store.asked_by(query) as base:
            evidence = base.search(
                query.question, query.limit, source=query.source, follows=query.follows
            )
            return schemas.Passages(evidence=evidence)

    @api.post("/tell", responses=statuses("POST", 409))
    @in_turn
    def tell(query: queries.NewText) -> Told:
        """Add a text to the store, which all visitors share. It continues no other text."""
        layout = query.layout(query.source)
        with store.open() as base:
            work.Budget().read(store.engine, query.text, layout)
            told = base.tell(
                query.text,
                query.source,
                layout,
                date=query.date,
                replace=query.replace,
                continues=False,
            )
        store.revision += 1
        return told

    @api.get("/sources", responses=statuses("GET", 400))
    def sources() -> schemas.Sources:
        """The names of the store's texts, oldest first."""
        if store.path is None:
            return schemas.Sources(has_store=False, sources=[], revision=0)
        with store.open() as base:
            return schemas.Sources(has_store=True, revision=store.revision, sources=base.sources())

    @api.get("/text", responses=statuses("GET", 400, 404, 422))
    def text(name: Name) -> schemas.StoredText:
        """A stored text, as it was told."""
        with store.open() as base:
            try:
                return schemas.StoredText(source=name, text=base.text(name))
            except UnknownSourceError as error:
                raise HTTPException(404, str(error)) from None

    @api.delete("/sources", status_code=204, responses=statuses("DELETE"))
    def forget(name: Name) -> None:
        """Remove a text and its facts."""
        with store.open() as base:
            base.forget(name)
        store.revision += 1

    a_fact = {"model": schemas.Fact, "description": "A fact on each line."}

    @api.get("/facts", response_class=Lines, responses={200: a_fact, **statuses("GET", 400)})
    def facts() -> Response:
        """The store's facts as JSON Lines, streamed."""
        base = store.open()

        def lines() -> Iterator[bytes]:
            with base:
                yield from (orjson.dumps(fact) + b"\n" for fact in base.facts())

        return Lines(lines())

    return api
