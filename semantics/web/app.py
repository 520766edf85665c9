"""The application: the pages and the API."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError

from semantics.engine import Engine
from semantics.errors import SemanticsError
from semantics.web import api, finding, pages, questions, suggesting
from semantics.web.engines import Engines
from semantics.web.failures import bad_input, bad_request
from semantics.web.guards import Guards
from semantics.web.viewing import explained
from semantics.web.work import Turns


def create_app(
    engine: Engine | None = None, store: Path | None = None, hosts: Iterable[str] = ()
) -> FastAPI:
    """`hosts`: names that the server answers to, besides localhost and IP addresses."""
    engine = engine or Engine()
    _warm_up(engine)
    app = FastAPI(
        title="semantics",
        summary="Text in, ranked and explained thematic-role frames out.",
        version=version("semantics"),
        docs_url=None,  # FastAPI's two viewers load their scripts from the network
        redoc_url=None,
    )
    app.add_middleware(Guards, hosts=list(hosts))
    app.add_exception_handler(SemanticsError, bad_input)
    app.add_exception_handler(RequestValidationError, bad_request)
    engines, turns, shared = Engines(engine), Turns(), questions.Store(store, engine)
    app.include_router(api.router(engines, turns))
    app.include_router(suggesting.router(engines, turns))
    app.include_router(finding.router(shared, turns))
    app.include_router(questions.router(shared, turns))
    app.include_router(pages.router())
    return app


def _warm_up(engine: Engine) -> None:
    """Load the tables and the compiled kernels now, so that no visitor waits for them."""
    document = engine.analyze("The child broke the toy with a hammer. " * 20)
    list(explained(engine, document[:1]))
