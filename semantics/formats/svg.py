"""A reading's tree as a picture that stands alone: no style sheet, script or font file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from unicodedata import category, east_asian_width

from semantics.formats.markup import Markup, tag
from semantics.results import Reading, Sentence
from semantics.text import ud

ROW, MARGIN, GAP = 44, 8, 11  # pixels
_WORD, _PHRASE, _SMALL = 16, 14, 11  # font sizes
_INK, _BLUE, _GREY, _LINE, _RED = "#1c2330", "#1f4fa8", "#5a6475", "#a3adbd", "#b3261e"


@dataclass
class _Node:
    """A phrase or a word, and where it is drawn."""

    label: str
    pos: str | None  # only a word has one
    relation: str  # to its head; empty for the head itself
    children: list["_Node"] = field(default_factory=list)
    width: float = 0
    left: float = 0
    x: float = 0
    row: int = 0


def tree_svg(sentence: Sentence, reading: Reading | None = None) -> Markup:
    """The tree of the best reading, or of the one given. With no reading, only the words."""
    if reading or sentence.readings:
        nodes = _nodes(sentence, reading or sentence.best)
    else:
        nodes = [_Node(sentence.text[:200], "", "")]
    _lay_out(nodes)
    rows = nodes[-1].row
    width, height = round(nodes[0].width) + 2 * MARGIN, rows * ROW + 2 * MARGIN + 34
    return tag(
        "svg",
        tag("title", f"Tree of: {sentence.text}"),
        tag("rect", width=width, height=height, fill="#fff"),
        _branches(nodes),
        map(_labels, nodes),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        font_family="Helvetica, Arial, sans-serif",
        text_anchor="middle",
    )


def _nodes(sentence: Sentence, reading: Reading) -> list[_Node]:
    """Parents before children. A node named for a relation becomes the label of a branch."""
    relations = {word.relation for word in reading.words} | {ud.PUNCT}
    nodes: list[_Node] = []
    pending: list[tuple[Any, _Node | None]] = [(reading.details.branches(), None)]
    while pending:
        (branch, parent), relation = pending.pop(), ""
        if isinstance(branch, list) and len(branch) == 2 and branch[0].rstrip("*") in relations:
            relation, branch = branch
        if isinstance(branch, list):
            node = _Node(branch[0], None, relation)
            pending += [(child, node) for child in branch[:0:-1]]
        else:
            relation = "" if relation == ud.PUNCT else relation
            node = _Node(sentence.tokens[branch].text, reading.words[branch].pos, relation)
        nodes.append(node)
        if parent:
            parent.children.append(node)
    return nodes


def _lay_out(nodes: list[_Node]) -> None:
    """Each subtree has a column of its own, so that no labels overlap. Words share a row."""
    for node in reversed(nodes):
        small = max(_width(node.relation, _SMALL), _width(node.pos or "", _SMALL))
        label = max(_width(node.label, _WORD), small) + GAP
        node.width = max(label, sum(child.width for child in node.children))
    for node in nodes:
        left = node.left + (node.width - sum(child.width for child in node.children)) / 2
        for child in node.children:
            child.left, child.row, left = left, node.row + 1, left + child.width
    rows = max(node.row for node in nodes)
    for node in reversed(nodes):
        if spanned := [c for c in node.children if c.pos != "PUNCT"] or node.children:
            node.x = (spanned[0].x + spanned[-1].x) / 2
        else:
            node.x, node.row = MARGIN + node.left + node.width / 2, rows


@lru_cache(10_000)
def _width(text: str, size: int) -> float:
    """A generous guess, since the viewer chooses the font."""
    letters = (c for c in text if category(c) != "Mn")
    ems = (1 if east_asian_width(c) in "WF" else 0.72 if c.isupper() else 0.56 for c in letters)
    return size * sum(ems)


def _baseline(node: _Node) -> int:
    return MARGIN + 14 + node.row * ROW


def _branches(nodes: list[_Node]) -> Iterator[Markup]:
    """A head's branch is heavy, a dependent's light, and one that no rule allows is dashed."""
    heads, dependents, wildcards = list[str](), list[str](), list[str]()
    for node in nodes:
        top = _baseline(node) + 6
        for child in node.children:
            end = _baseline(child) - (26 if child.relation else 15)
            steps = f"M{node.x:.0f} {top}L{child.x:.0f} {min(end, top + ROW - 21)}V{end}"
            if child.relation.endswith("*"):
                wildcards.append(steps)
            else:
                (dependents if child.relation or child.pos == "PUNCT" else heads).append(steps)
    styles = [(dependents, _LINE, 1, None), (heads, _GREY, 1.8, None), (wildcards, _RED, 1, "4 3")]
    for paths, colour, width, dashes in styles:
        if paths:
            line = {"stroke": colour, "stroke_width": width, "stroke_dasharray": dashes}
            yield tag("path", d="".join(paths), fill="none", **line)


def _labels(node: _Node) -> Iterator[Markup]:
    x, y = round(node.x), _baseline(node)
    if node.relation:
        colour = _RED if node.relation.endswith("*") else _GREY
        yield tag(
            "text", node.relation, x=x, y=y - 15, font_size=_SMALL, font_style="italic", fill=colour
        )
    if node.pos is None:
        yield tag("text", node.label, x=x, y=y, font_size=_PHRASE, font_weight="bold", fill=_BLUE)
    else:
        yield tag("text", node.label, x=x, y=y, font_size=_WORD, fill=_INK)
        yield tag("text", node.pos, x=x, y=y + 16, font_size=_SMALL - 1, fill=_GREY)
