"""One form for every error, and the statuses that OpenAPI lists."""

import re
from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from semantics.errors import PatternError, RuleError, SourceExistsError
from semantics.web.schemas import Error

STATUSES = {
    400: "The text, the rules or an option cannot be used, or would be too much work.",
    403: "A browser sent it from the page of another site.",
    404: "The store has no text of that name.",
    409: "The store has another text of that name, and the request does not say `replace`.",
    413: "The body is too large.",
    415: "The body is not `application/json`.",
    421: "The `Host` is a name that the server was not told to allow.",
    422: "The JSON is broken, or a field is missing, unknown or past its limit.",
}
_OPTION = re.compile(r"--(input|text-field|id-field)\b")


def statuses(method: str, *more: int) -> dict[int | str, dict[str, Any]]:
    """The errors that any endpoint with this method can give, and `more`."""
    usual = [421] if method == "GET" else [400, 403, 413, 415, 421, 422]
    return {
        code: {"model": Error, "description": STATUSES[code]} for code in sorted([*usual, *more])
    }


def bad_input(request: Request, error: Exception) -> Response:
    """The reader's messages name options of the command line, which are fields here."""
    if isinstance(error, RuleError):
        return _error(str(error), 400, line=error.line)
    if isinstance(error, PatternError):
        return _error(error.cause, 400, position=error.position)
    message = _OPTION.sub(lambda option: f"`{option[1].replace('-', '_')}`", str(error))
    return _error(message, 409 if isinstance(error, SourceExistsError) else 400)


def bad_request(request: Request, error: Exception) -> Response:
    """One message in place of FastAPI's list, which would echo the whole input."""
    assert isinstance(error, RequestValidationError)
    return _error("; ".join(_in_words(fault, error.body) for fault in error.errors()[:5]), 422)


def _in_words(fault: Mapping[str, Any], body: Any) -> str:
    where, *path = fault["loc"]
    name = ".".join(map(str, path)) or where
    match fault["type"]:
        case "json_invalid":
            *earlier, line = body[: path[0]].split("\n")
            position = f"line {len(earlier) + 1}, column {len(line) + 1}"
            return f"the body is not valid JSON at {position}: {fault['ctx']['error']}"
        case "string_too_long":
            length, most = len(fault["input"]), fault["ctx"]["max_length"]
            return f"the {name} has {length:,} characters, and the limit is {most:,}; shorten it"
        case "value_error":
            return str(fault["ctx"]["error"])
    return f"{name}: {fault['msg']}"


def _error(message: str, status: int, **more: int) -> Response:
    return JSONResponse({"detail": message.encode(errors="replace").decode(), **more}, status)
