"""Clause boundaries as tagging. A label is a word's depth, and what it opens and closes."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from semantics.methods.english import TAGS, Tagged
from semantics.methods.parsing.treebank import Node, node_of
from semantics.methods.tagging.hmm import Labelled, SpecialisedHmm

if TYPE_CHECKING:
    from nltk import Tree

Clause = tuple[int, int]  # its first token, and the one after its last


def in_order(clauses: Iterable[Clause]) -> list[Clause]:
    """Left to right, and outer before inner."""
    return sorted(set(clauses), key=lambda clause: (clause[0], -clause[1]))


def tree_clauses(root: Node) -> list[Clause]:
    """A subordinate clause counts once, with its subordinator."""
    return in_order(
        (child.start, child.end)
        for node in root.phrases()
        for child in node.children
        if child.label in TAGS["clauses"]
        and not (node.label.startswith("SBAR") and not child.label.startswith("SBAR"))
    )


def _numbers(label: str) -> list[int]:
    return [int(part) for part in (label or "0 0 0").split()]


class ClauseTagger(SpecialisedHmm):
    """Finds where clauses start and end in tagged words."""

    @staticmethod
    def follows(first: str, second: str) -> bool:
        depth, opened, closed = _numbers(first)
        return depth + opened - closed == _numbers(second)[0]

    def clauses(self, tagged: Sequence[Tagged]) -> list[Clause]:
        """The clauses among (word, tag) pairs. They nest, and never cross."""
        starts: list[int] = []
        spans = []
        for place, label in enumerate(self.decode(tagged)):
            _, opened, closed = _numbers(label)
            starts += [place] * opened
            spans += [(starts.pop(), place + 1) for _ in range(min(closed, len(starts)))]
        return in_order([*spans, *((start, len(tagged)) for start in starts)])


def _labelled(root: Node) -> list[Labelled]:
    clauses = tree_clauses(root)
    opened, closed = Counter(start for start, _ in clauses), Counter(end - 1 for _, end in clauses)
    depth, row = 0, []
    for place, (word, tag) in enumerate(root.tagged()):
        row.append((word, tag, f"{depth} {opened[place]} {closed[place]}"))
        depth += opened[place] - closed[place]
    return row


def train_clause_tagger(
    trees: Iterable["Tree"], words: Collection[str] | None = None
) -> ClauseTagger:
    """Learn from Penn trees. `words` is as for `train_chunker`."""
    return ClauseTagger.train((_labelled(node_of(tree)) for tree in trees), words)
