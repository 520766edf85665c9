"""The endpoints that analyse text."""

from typing import Annotated

import orjson
from fastapi import APIRouter, Response
from fastapi import Query as Parameter

from semantics.formats.records import record
from semantics.knowledge.definitions import has_definitions
from semantics.knowledge.inventory import CUES
from semantics.lookup import describe
from semantics.readings.batches import batches
from semantics.settings import languages
from semantics.text.files import checked
from semantics.web import queries, schemas, work
from semantics.web.engines import Engines, analysed
from semantics.web.failures import statuses
from semantics.web.guards import MAX_BODY
from semantics.web.viewing import view_of


def router(engines: Engines, in_turn: work.Turns) -> APIRouter:
    api = APIRouter(prefix="/api", tags=["analysis"])

    @api.post("/analyze", response_model=schemas.Analysis, responses=statuses("POST"))
    @in_turn
    def analyze(query: queries.AnalysisQuery) -> Response:
        """The sentences of the text, with their readings."""
        engine = engines(query, query.readings)
        times = (engine.settings.readings or 1) * (work.EXPLAINING if query.explain else 1)
        budget = work.Budget()
        segments = budget.read(engine, query.text, query.layout(), times)
        sentences = analysed(engine, batches(segments))
        if query.explain:
            records = (
                record(s, engine.language_of(s.lang)) for s in map(budget.explain, sentences)
            )
        else:
            records = (record(sentence, None) for sentence in sentences)
        joined = b",".join(work.bounded(map(orjson.dumps, records)))
        return Response(b'{"sentences":[%b]}' % joined, media_type="application/json")

    @api.post("/view", responses=statuses("POST"))
    @in_turn
    def view(query: queries.ViewQuery) -> schemas.View:
        """The analysis as the page shows it, and what the request's rules and cues changed."""
        return view_of(query, engines)

    @api.get("/lookup", responses=statuses("GET", 400, 422))
    @in_turn
    def lookup(
        word: Annotated[str, Parameter(min_length=1, max_length=100, examples=["bank"])],
    ) -> schemas.Entry:
        """A word's senses, verb classes and restrictions. An unknown word has none."""
        return schemas.Entry(**describe(engines.base.language, checked(word, "word")))

    @api.get("/options", responses=statuses("GET"))
    def options() -> schemas.Options:
        """The languages, the cues that can be switched off, and the limits."""
        limits = {
            "body_bytes": MAX_BODY,
            "answer_bytes": work.MAX_ANSWER,
            "work": work.MAX_WORK,
            "text": queries.MAX_TEXT,
            "stored_text": queries.MAX_TOLD,
            "viewed_text": queries.MAX_TEXT,
            "viewed_sentences": queries.MAX_OPENED,
            "rules": queries.MAX_RULES,
            "examples": queries.MAX_EXAMPLES,
            "readings": queries.MAX_READINGS,
        }
        return schemas.Options(
            languages=languages(), cues=list(CUES), limits=limits, definitions=has_definitions()
        )

    return api
