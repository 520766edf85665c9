"""What a result's display methods call. It is the one module above them that results import."""

from semantics.formats.graphs import graph, nltk_tree
from semantics.formats.html import notebook
from semantics.formats.svg import tree_svg

__all__ = ["graph", "nltk_tree", "notebook", "tree_svg"]
