"""A tree's grammar symbols: vertical Markovization, and Klein and Manning's splits.

A symbol is a label and its marks, with spaces between them. Marks for ancestors start with `^`.
"""

from collections.abc import Callable, Collection

from semantics.methods.english import TAGS, spellings
from semantics.methods.parsing.treebank import START, Node

Ancestors = tuple[Node, ...]  # nearest first


def _tag_parents(node: Node, above: Ancestors) -> str:
    return "" if node.children else f"^{above[0].label}"


def _in(node: Node, above: Ancestors) -> str:
    """Prepositions and subordinators, by what their phrase modifies."""
    if node.label not in ("IN", "TO") or above[0].label not in ("PP", "SBAR"):
        return ""
    return f"^{above[0].label}^{above[1].label}"


def _auxiliaries(node: Node, above: Ancestors) -> str:
    if node.label not in TAGS["verbs"]:
        return ""
    lemma = spellings(node.word, node.label)[1]
    return lemma if lemma in TAGS["auxiliaries"] else ""


def _vp_heads(node: Node, above: Ancestors) -> str:
    if node.label not in ("VP", "S") or (tag := node.head_word.label) not in TAGS["verbs"]:
        return ""
    return "finite" if tag in TAGS["finite"] else tag


def _unary(node: Node, above: Ancestors) -> str:
    """Phrases with one child, and determiners and adverbs that stand alone."""
    is_alone = node.label in ("DT", "RB") and len(above[0].children) == 1
    return "unary" if len(node.children) == 1 or is_alone else ""


def _base_np(node: Node, above: Ancestors) -> str:
    is_base = node.label == "NP" and all(child.label != "NP" for child in node.children)
    return "base" if is_base else ""


def _possessives(node: Node, above: Ancestors) -> str:
    return "possessive" if node.children and node.children[-1].label == "POS" else ""


def _gapped_s(node: Node, above: Ancestors) -> str:
    before = (child.label for child in node.children[: node.head])
    return "gapped" if node.label == "S" and "NP" not in before else ""


def _dominates_verb(node: Node, above: Ancestors) -> str:
    if node.label not in ("NP", "PP", "ADJP", "ADVP"):
        return ""
    return "verbal" if any(tag in TAGS["verbs"] for _, tag in node.tagged()) else ""


SPLITS: dict[str, Callable[[Node, Ancestors], str]] = {
    "tag-parents": _tag_parents,
    "in": _in,
    "auxiliaries": _auxiliaries,
    "vp-heads": _vp_heads,
    "unary": _unary,
    "base-np": _base_np,
    "possessives": _possessives,
    "gapped-s": _gapped_s,
    "dominates-verb": _dominates_verb,
}


def annotated(root: Node, vertical: int, splits: Collection[str]) -> Node:
    """A copy with symbols in place of labels."""
    markers = [marker for name, marker in SPLITS.items() if name in splits]

    def copy(node: Node, above: Ancestors) -> Node:
        marks = [f"^{older.label}" for older in above[: vertical - 1]] if node.children else []
        marks += [mark for marker in markers if (mark := marker(node, above))]
        children = [copy(child, (node, *above)) for child in node.children]
        symbol = " ".join([node.label, *marks])
        return Node(symbol, node.start, node.end, children, node.head, node.word)

    return Node(START, 0, root.end, [copy(root.children[0], (root,))])


def label_of(symbol: str) -> str:
    """Empty for a part of a phrase, whose symbol starts with a space."""
    return symbol.partition(" ")[0]
