"""The API's OpenAPI description as a page to read, with a call to copy for each endpoint."""

import json
import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from semantics.formats.markup import Content, Markup, tag

Schema = dict[str, Any]

_LIMITS = {
    "maxLength": "Up to {:,.0f} characters.",
    "maxItems": "Up to {:,.0f} items.",
    "maximum": "At most {:,.0f}.",
}


class _Endpoint(NamedTuple):
    """One method of one path."""

    method: str
    path: str
    operation: Schema

    @property
    def anchor(self) -> str:
        return f"{self.method.lower()}{self.path.replace('/', '-')}"


def api_page(description: Schema, server: str) -> Markup:
    types = description["components"]["schemas"]
    endpoints = [
        _Endpoint(method.upper(), path, operation)
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    ]
    contents = (tag("a", f"{e.method} {e.path}", href=f"#{e.anchor}") for e in endpoints)
    return tag(
        "div",
        tag(
            "section.card",
            tag("h2", "HTTP API"),
            tag(
                "p",
                "Requests and answers are JSON, and an error gives its cause in ",
                tag("code", "detail"),
                ". For programs, ",
                tag("a", "openapi.json", href="openapi.json"),
                " says all that this page does.",
            ),
            tag("nav.chips", contents, aria_label="Endpoints"),
        ),
        (_endpoint(endpoint, types, server) for endpoint in endpoints),
        tag("section.card", tag("h2", "Types"), (_type(*pair) for pair in sorted(types.items()))),
        id="results",
        tabindex=-1,
    )


def _endpoint(endpoint: _Endpoint, types: Schema, server: str) -> Markup:
    request = _request(endpoint.operation, types)
    statuses = (
        tag("tr", tag("th", status, scope="row"), tag("td", _answer(answer)))
        for status, answer in sorted(endpoint.operation["responses"].items())
    )
    return tag(
        "section.card.endpoint",
        tag("h2", tag("code", f"{endpoint.method} {endpoint.path}")),
        tag("p", _prose(endpoint.operation["description"])),
        tag("div.call", tag("pre", _call(endpoint, request, server)), tag("button", "Copy")),
        _fields(request) if request["properties"] else None,
        tag("details", tag("summary", "Answers and errors"), tag("table", statuses)),
        id=endpoint.anchor,
    )


def _request(operation: Schema, types: Schema) -> Schema:
    """Its body or, if it has none, its parameters in the same form."""
    if body := operation.get("requestBody"):
        return dict(types[_name(body["content"]["application/json"]["schema"])])
    parameters = operation.get("parameters", [])
    return {
        "properties": {parameter["name"]: parameter["schema"] for parameter in parameters},
        "required": [parameter["name"] for parameter in parameters if parameter["required"]],
    }


def _call(endpoint: _Endpoint, request: Schema, server: str) -> str:
    fields = request["properties"].items()
    example = {name: field["examples"][0] for name, field in fields if "examples" in field}
    address = server.rstrip("/") + endpoint.path
    if "requestBody" in endpoint.operation:
        header, body = "Content-Type: application/json", json.dumps(example)
        return shlex.join(["curl", address, "-H", header, "-d", body])
    method = [] if endpoint.method == "GET" else ["-X", endpoint.method]
    return shlex.join(["curl", *method, f"{address}?{urlencode(example)}".rstrip("?")])


def _answer(answer: Schema) -> Iterator[Content]:
    yield _prose(answer["description"].replace("Successful Response", "Done."))
    for content in answer.get("content", {}).values():
        yield [" ", _kind(content["schema"])]


def _type(name: str, schema: Schema) -> Markup:
    about = tag("p", _prose(schema.get("description", "")))
    return tag("details", tag("summary", name), tag("div", about, _fields(schema), id=name))


def _fields(schema: Schema) -> Markup:
    required = schema.get("required", [])
    fields = sorted(schema.get("properties", {}).items(), key=lambda pair: pair[0] not in required)
    rows = (
        tag(
            "tr",
            tag("th", tag("code", name), scope="row"),
            tag("td", _kind(field), "" if name in required else ", optional"),
            tag("td", _prose(field.get("description", "")), " ", _limits(field)),
        )
        for name, field in fields
    )
    return tag("table", rows)


def _limits(field: Schema) -> str:
    parts = [field, *field.get("anyOf", [])]
    return " ".join(say.format(p[key]) for p in parts for key, say in _LIMITS.items() if key in p)


def _kind(schema: Schema) -> Content:
    if "$ref" in schema:
        return tag("a", _name(schema), href=f"#{_name(schema)}")
    if choices := schema.get("anyOf"):
        return [[" or " if place else "", _kind(choice)] for place, choice in enumerate(choices)]
    if "items" in schema:
        return ["list of ", _kind(schema["items"])]
    return str(schema.get("type", "any"))


def _name(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _prose(text: str) -> Content:
    """Backticks mark code."""
    return [tag("code", part) if place % 2 else part for place, part in enumerate(text.split("`"))]
