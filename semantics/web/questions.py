"""The endpoints that answer questions. Without a store, the server keeps no one's text."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field

from semantics.engine import Engine
from semantics.errors import InputError
from semantics.qa import Answer, KnowledgeBase, Told
from semantics.qa.base import MAX_NAME, MAX_QUESTION
from semantics.web.schemas import ERRORS, MAX_TEXT

MAX_TOLD = 200_000  # characters


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: str = Field(max_length=MAX_QUESTION, examples=["Where is the book?"])
    text: str | None = Field(
        None,
        max_length=MAX_TEXT,
        description="Ask about this text, and keep nothing. Without it, the store is asked.",
        examples=["Mary gave John a book. He put it on the shelf."],
    )
    limit: int = Field(20, ge=1, le=100)


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(max_length=MAX_TOLD)
    source: str | None = Field(None, max_length=MAX_NAME, description="Replaces one of this name.")


class Answers(BaseModel):
    answers: list[Answer] = Field(description="Best first; empty if the answer is not known.")


class Sources(BaseModel):
    has_store: bool
    sources: list[str]


def router(store: Path | None, engine: Engine | None = None) -> APIRouter:
    api = APIRouter(prefix="/api", responses=ERRORS, tags=["questions"])
    if store:
        KnowledgeBase(store, engine).close()  # a faulty file fails here, at the start

    def opened() -> KnowledgeBase:
        """A connection for each request, so that no reader waits for a writer."""
        if store is None:
            raise InputError(
                "this server has no store; send `text` with the question, "
                "or start it with `semantics serve --store DB`"
            )
        return KnowledgeBase(store, engine, create=False)

    @api.post("/ask")
    def ask(asked: Asked) -> Answers:
        """Answers with their evidence. Offsets count code points in the source's text."""
        with opened() if asked.text is None else KnowledgeBase(engine=engine) as base:
            if asked.text is not None:
                base.tell(asked.text, "text")
            return Answers(answers=base.ask(asked.question, asked.limit))

    @api.post("/tell")
    def tell(document: Document) -> Told:
        """Add a text to the store, which all visitors share."""
        with opened() as base:
            return base.tell(document.text, document.source)

    @api.get("/sources")
    def sources() -> Sources:
        """The names of the store's texts, oldest first."""
        if store is None:
            return Sources(has_store=False, sources=[])
        with opened() as base:
            return Sources(has_store=True, sources=base.sources())

    @api.delete("/sources", status_code=204)
    def forget(name: Annotated[str, Query(max_length=MAX_NAME)]) -> None:
        """Remove a text and its facts."""
        with opened() as base:
            base.forget(name)

    @api.get("/facts", response_class=StreamingResponse)
    def facts() -> Response:
        """The store's facts as JSON Lines."""
        base = opened()

        def lines() -> Iterator[bytes]:
            with base:
                yield from (orjson.dumps(fact) + b"\n" for fact in base.facts())

        return StreamingResponse(lines(), media_type="application/x-ndjson")

    return api
