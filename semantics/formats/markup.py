"""HTML and SVG built as elements, so that users' text can only ever be text."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

Content = str | Element | Iterable["Content"] | None

_NOT_TEXT = dict.fromkeys([*range(32), *range(127, 160), 0xFFFE, 0xFFFF], "\ufffd")
_NOT_TEXT |= dict.fromkeys(map(ord, "\t\n\r\v\f"), " ")


def tag(name: str, *content: Content, **attributes: object) -> Element:
    """`name` may carry classes, as in `p.note`. In attributes, `_` is `-` and None is absent."""
    name, *classes = name.split(".")
    element = Element(name, {"class": " ".join(filter(None, classes))} if classes else {})
    for key, value in attributes.items():
        if value is not None:
            element.set(key.replace("_", "-"), str(value).translate(_NOT_TEXT))
    _append(element, content)
    return element


def _append(parent: Element, content: Iterable[Content]) -> None:
    for item in content:
        if isinstance(item, Element):
            parent.append(item)
        elif isinstance(item, str):
            if len(parent):
                parent[-1].tail = (parent[-1].tail or "") + item.translate(_NOT_TEXT)
            else:
                parent.text = (parent.text or "") + item.translate(_NOT_TEXT)
        elif item is not None:
            _append(parent, item)


def written(element: Element) -> str:
    """Every element is closed, so the text is both HTML and XML."""
    return tostring(element, "unicode", short_empty_elements=False)
