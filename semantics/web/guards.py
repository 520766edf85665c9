"""What stands between a browser on any site and a server with no login."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 256_000  # bytes

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_TOO_LARGE = 413, f"the request is over the limit of {MAX_BODY:,} bytes; send less at a time"


class Guards:
    """Refuses unknown host names (DNS rebinding), other sites' POSTs, and large bodies."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str] = ()) -> None:
        self._app, self._hosts = app, {"localhost", *map(_name, hosts)} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal, body = self._refusal(scope["method"], Headers(scope=scope)), b""
        while not refusal:  # a chunked body declares no length, so count it as it comes
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            if len(body) > MAX_BODY:
                refusal = _TOO_LARGE
            elif not message.get("more_body"):
                break
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        app = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self._app
        return await app(scope, replay, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "")
        if (name := _name(host)) not in self._hosts and not _is_address(name):
            return 421, f"unknown host {name!r}; start the server with --allow-host to allow it"
        if method in ("GET", "HEAD"):
            return None
        if _is_cross_site(headers, host):
            return 403, "requests from the pages of other sites are refused"
        length = headers.get("content-length", "0")
        if length.isdecimal() and int(length) > MAX_BODY:
            return _TOO_LARGE
        has_body = length != "0" or "transfer-encoding" in headers
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        if has_body and kind != "application/json":  # the one type that no plain form can send
            return 415, "send JSON, with the header Content-Type: application/json"
        return None


def _is_cross_site(headers: Headers, host: str) -> bool:
    """Browsers send one of these headers; other clients send neither."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return "origin" in headers and headers["origin"].partition("://")[2].lower() != host.lower()


def _name(host: str) -> str:
    try:
        return (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    """An address is never looked up in the DNS, so it cannot be rebound."""
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
