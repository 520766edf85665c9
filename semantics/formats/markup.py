"""HTML and SVG in which any string is escaped, unless `tag` itself made it."""

import re
from collections.abc import Iterable
from functools import cache


class Markup(str):
    """Elements, each closed, so that the text is both HTML and XML."""

    __slots__ = ()


Content = str | Iterable["Content"] | None

_ESCAPES = dict.fromkeys([*range(32), *range(127, 160), 0xFFFE, 0xFFFF], "\ufffd")
_ESCAPES |= dict.fromkeys(map(ord, "\t\n\r\v\f"), " ")
_ESCAPES |= {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;", ord('"'): "&quot;"}
_needs_escape = re.compile(f"[{re.escape(''.join(map(chr, _ESCAPES)))}]").search


def tag(name: str, *content: Content, **attributes: object) -> Markup:
    """`name` may carry classes, as in `p.note`. In attributes, `_` is `-` and None is absent."""
    start, end = _ends(name)
    for key, value in attributes.items():
        if value is not None:
            start += f' {key.replace("_", "-")}="{_escaped(str(value))}"'
    return Markup(f"{start}>{_joined(content)}{end}")


@cache
def _ends(name: str) -> tuple[str, str]:
    name, _, classes = name.partition(".")
    attribute = f' class="{classes.replace(".", " ").strip()}"' if classes else ""
    return f"<{name}{attribute}", f"</{name}>"


def _joined(content: Iterable[Content]) -> str:
    joined = ""
    for part in content:
        if isinstance(part, Markup):
            joined += part
        elif isinstance(part, str):
            joined += _escaped(part)
        elif part:
            joined += _joined(part)
    return joined


def _escaped(text: str) -> str:
    return text.translate(_ESCAPES) if _needs_escape(text) else text
