"""The endpoint that finds the frames that fit a pattern."""

from itertools import islice

from fastapi import APIRouter, Response

from semantics.errors import InputError
from semantics.find import Match, Pattern
from semantics.find.output import csv_header, csv_rows
from semantics.readings.batches import batches
from semantics.text.sentences import Segment
from semantics.web import queries, schemas, work
from semantics.web.engines import analysed
from semantics.web.failures import statuses
from semantics.web.questions import Store

MAX_ROWS = 10_000


def router(store: Store, in_turn: work.Turns) -> APIRouter:
    api = APIRouter(prefix="/api", tags=["find"])
    as_csv = {"content": {"text/csv": {"schema": {"type": "string"}}}}

    @api.post("/find", response_model=schemas.Table, responses={200: as_csv, **statuses("POST")})
    @in_turn
    def find(query: queries.PatternQuery) -> schemas.Table | Response:
        """A row for each frame that fits the pattern, in the request's text or in the store."""
        pattern = Pattern(query.pattern, store.engine)
        matches = _matches(pattern, _segments(query, store))
        if query.format == "csv":
            lines = [csv_header(pattern), *(csv_rows([match]) for match in matches)]
            return Response(b"".join(work.bounded(map(str.encode, lines))), media_type="text/csv")
        return schemas.Table(variables=list(pattern.variables), matches=matches)

    return api


def _segments(query: queries.PatternQuery, store: Store) -> list[Segment]:
    if query.text is not None:
        return work.Budget().read(store.engine, query.text, query.layout())
    with store.open() as base:
        advice = "choose one stored text, or search them all with `semantics find --store`"
        return work.Budget(advice).spend(base.segments(query.source))


def _matches(pattern: Pattern, segments: list[Segment]) -> list[Match]:
    sentences = analysed(pattern.engine, pattern.worth_analysing(batches(segments)))
    matches = list(islice((m for s in sentences for m in pattern.each_match(s)), MAX_ROWS + 1))
    size = sum(len(match.sentence) * (1 + len(match.fillers)) for match in matches)
    if len(matches) > MAX_ROWS or size > work.MAX_ANSWER:
        raise InputError("the pattern has too many matches to send; narrow it, or give less text")
    return matches
