"""Every parse that the written rules allow, listed by Lark's own Earley parser."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate, product
from math import prod
from typing import Any, NamedTuple

from lark import Token, Tree
from lark.exceptions import UnexpectedInput

from semantics.parsing.chart_rows import UNIT
from semantics.parsing.grammar import Grammar
from semantics.parsing.parses import Parse
from semantics.parsing.trees import flattened
from semantics.runtime.tables import Array
from semantics.text import ud

MOST_WORDS, MOST_PARSES = 14, 20_000


class Derivation(NamedTuple):
    """One way to derive a phrase."""

    head: int
    arcs: tuple[tuple[int, int, str], ...]  # (dependent, head, the relation's template)
    tree: Any
    template: str = ""  # if it is wrapped as a dependent


class Forest:
    """The parses of a sequence of tags. `places` gives each tag's token."""

    def __init__(self, grammar: Grammar, tags: list[str], places: list[int]) -> None:
        self._templates = grammar.templates
        starts = accumulate((len(tag) + 1 for tag in tags), initial=0)
        self._place_at = dict(zip(starts, places, strict=False))
        self._nodes: dict[int, Any] = {}
        self._count, self._list = self._memoised(self._count_of), self._memoised(self._list_of)
        try:
            self._root: Any = grammar.lark.parse(" ".join(tags))
        except UnexpectedInput:
            self._root = Tree("_ambig", [])

    def _memoised(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """Lark shares subtrees, so the tree is walked as the graph that it is."""
        by_id = cache(lambda key: function(self._nodes[key]))
        return lambda node: by_id(id(self._nodes.setdefault(id(node), node)))

    def count(self) -> int:
        return int(self._count(self._root))

    def derivations(self) -> list[Derivation]:
        return list(self._list(self._root))

    def _count_of(self, node: Any) -> int:
        if isinstance(node, Token):
            return 1
        return int((sum if node.data == "_ambig" else prod)(map(self._count, node.children)))

    def _list_of(self, node: Any) -> list[Derivation]:
        if isinstance(node, Token):
            place = self._place_at[node.start_pos or 0]
            return [Derivation(place, (), place)]
        if node.data == "_ambig":
            return [each for child in node.children for each in self._list(child)]
        name, derivations = str(node.data), []
        for children in product(*map(self._list, node.children)):
            head = next(child.head for child in children if not child.template)
            arcs = [arc for child in children for arc in child.arcs]
            arcs += [(child.head, head, child.template) for child in children if child.template]
            template = name if name in self._templates else ""
            label = name.replace("_", ":") if template else name
            derivations.append(
                Derivation(head, tuple(arcs), [label, *(c.tree for c in children)], template)
            )
        return derivations


def earley_parses(
    grammar: Grammar, best: Parse, heads: Array, arcs: Array
) -> tuple[int | None, list[Parse]]:
    """How many parses the best tags have, and the distinct ones, likeliest first.

    `heads` and `arcs` are the scorer's for every pair of words. Past a limit, none are listed.
    """
    places = [place for place, word in enumerate(best.words) if word.pos != "PUNCT"]
    if not places or len(places) > MOST_WORDS:
        return None, []
    forest = Forest(grammar, [f"{best.words[p].pos}.{best.words[p].xpos}" for p in places], places)
    if (count := forest.count()) > MOST_PARSES:
        return count, []

    @cache
    def scored(word: int, head: int, template: str) -> tuple[int, str]:
        row = arcs[word, heads[word].tolist().index(head)]
        options = [
            (int(row[r] * UNIT), grammar.relations[r]) for r in grammar.templates.get(template, ())
        ]
        return max(options, default=(-30 * UNIT, template))

    parses: dict[object, Parse] = {}
    for derivation in forest.derivations():
        own_heads, relations, scores = list(best.heads), list(best.relations), list(best.scores)
        for word, head, template in (*derivation.arcs, (derivation.head, derivation.head, ud.ROOT)):
            own_heads[word] = -1 if head == word else head
            scores[word], relations[word] = scored(word, head, template)
        tree = flattened(derivation.tree, len(scores))
        parse = Parse(best.words, own_heads, relations, scores, [], tree, sum(scores) / UNIT)
        parses.setdefault((*own_heads, *relations), parse)
    ranked = sorted(parses.values(), key=lambda parse: -parse.total)
    for parse in ranked:
        parse.odds, parse.margin = parse.total - ranked[0].total, float("inf")
    return count, ranked
