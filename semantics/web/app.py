"""The application: the page, the API, and one form for every error."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse

from semantics.engine import Engine
from semantics.errors import SemanticsError
from semantics.formats.html import style_sheet
from semantics.web import api, questions
from semantics.web.engines import Engines
from semantics.web.guards import Guards

STATIC = Path(__file__).with_name("static")

# Some systems' tables of types are wrong, and a browser refuses a script of the wrong type.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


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
    app.add_exception_handler(SemanticsError, _bad_input)
    app.add_exception_handler(RequestValidationError, _bad_request)
    app.include_router(api.router(Engines(engine)))
    app.include_router(questions.router(store, engine))
    files = {path.name: path for path in STATIC.iterdir() if path.suffix in _TYPES}

    @app.get("/", include_in_schema=False)
    def page() -> Response:
        return static("index.html")

    @app.get("/static/{name}", include_in_schema=False)
    def static(name: str) -> Response:
        if name not in files:
            return JSONResponse({"detail": "Not Found"}, 404)
        return FileResponse(files[name], media_type=_TYPES[files[name].suffix])

    @app.get("/results.css", include_in_schema=False)
    def results_style() -> Response:
        return Response(style_sheet(), media_type="text/css")

    return app


def _warm_up(engine: Engine) -> None:
    """Load the tables and the compiled kernels now, so that no visitor waits for them."""
    document = engine.analyze("The child broke the toy with a hammer. " * 20)
    api.explained(engine, document[:1])


def _bad_input(request: Request, error: Exception) -> Response:
    return _error(str(error), 400)


def _bad_request(request: Request, error: Exception) -> Response:
    """One message in place of FastAPI's list, which would echo the whole input."""
    assert isinstance(error, RequestValidationError)
    faults = [
        f"the body is not valid JSON: {fault['ctx']['error']}"
        if fault["type"] == "json_invalid"
        else f"{'.'.join(map(str, fault['loc'][1:])) or fault['loc'][0]}: {fault['msg']}"
        for fault in error.errors()[:5]
    ]
    return _error("; ".join(faults), 422)


def _error(message: str, status: int) -> Response:
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, status)
