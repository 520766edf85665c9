"""The pages, each a view inside one shell, and the files that they load."""

from collections.abc import Callable
from pathlib import Path
from string import Template

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

from semantics.formats.html import style_sheet
from semantics.formats.markup import tag
from semantics.web.api_page import api_page

STATIC = Path(__file__).with_name("static")
VIEWS = {"": "Analyse", "find": "Find", "ask": "Ask", "http-api": "HTTP API"}  # by address

# Some systems' tables of types are wrong, and a browser refuses a script of the wrong type.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def router() -> APIRouter:
    pages = APIRouter(include_in_schema=False)
    files = {path.name: path for path in STATIC.iterdir() if path.suffix in _TYPES}
    for address in VIEWS:
        pages.get(f"/{address}")(_view(address))

    @pages.get("/static/{name}")
    def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return FileResponse(files[name], media_type=_TYPES[files[name].suffix])

    @pages.get("/results.css")
    def results_style() -> Response:
        return Response(style_sheet(), media_type="text/css")

    return pages


def _view(address: str) -> Callable[[Request], Response]:
    """A view's markup, script and styles are the static files that are named for it."""
    name = address or "analyse"
    links = "".join(
        tag("a", title, href=f"./{other}", aria_current="page" if other == address else None)
        for other, title in VIEWS.items()
    )

    def page(request: Request) -> Response:
        if address == "http-api":
            main: str = api_page(request.app.openapi(), str(request.base_url))
        else:
            main = _read(f"{name}.html")
        shell = Template(_read("shell.html"))
        return HTMLResponse(
            shell.substitute(name=name, title=VIEWS[address], links=links, main=main)
        )

    return page


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
