"""Collins's Model 1: a phrase picks its head child, then the dependents on each side in turn."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from semantics.methods.english import TAGS
from semantics.methods.parsing.annotation import label_of
from semantics.methods.parsing.treebank import Node
from semantics.methods.parsing.word_tags import word_key

DIVERSITY = 5  # Collins's weight on how many different outcomes a context has had
FLOOR = 1e-6
STOP = ""
LEFT, RIGHT = "<", ">"
VERBS = frozenset(TAGS["verbs"]) - {"TO"}


class Frontier(NamedTuple):
    """What the next dependent is conditioned on."""

    parent: str
    child: str  # the head child's label
    tag: str
    word: str
    side: str = RIGHT
    previous: str = ""  # the label of the last dependent on this side
    past_verb: bool = False  # whether a verb lies between the head and here

    def after(self, label: str, has_verb: bool) -> "Frontier":
        return Frontier(*self[:5], label_of(label), self.past_verb or has_verb)

    def turned(self) -> "Frontier":
        return Frontier(*self[:4], LEFT)


def head_key(word: str) -> str:
    return word_key(word).lower()


def events(root: Node) -> Iterator[tuple[Any, ...]]:
    """Each step that makes the tree: a frontier, then a dependent's label, tag and word."""
    for node in root.phrases():
        head, children = node.head_word, node.children
        frontier = Frontier(node.label, children[node.head].label, head.label, head_key(head.word))
        for dependents in (children[node.head + 1 :], children[: node.head][::-1]):
            for dependent in dependents:
                word = dependent.head_word
                yield *frontier, dependent.label, word.label, head_key(word.word)
                has_verb = any(tag in VERBS for _, tag in dependent.tagged())
                frontier = frontier.after(dependent.label, has_verb)
            yield *frontier, STOP, "", ""
            frontier = frontier.turned()


class _Interpolated:
    """An outcome's probability under contexts from the broadest to the narrowest."""

    def __init__(self) -> None:
        self._outcomes: dict[object, dict[object, int]] = {}
        self._totals = Counter[object]()

    def add(self, contexts: Iterable[object], outcome: object, count: int) -> None:
        for context in contexts:
            outcomes = self._outcomes.setdefault(context, {})
            outcomes[outcome] = outcomes.get(outcome, 0) + count
            self._totals[context] += count

    def probability(self, contexts: Iterable[object], outcome: object, base: float) -> float:
        for context in contexts:
            if not (outcomes := self._outcomes.get(context)):
                break
            spare = DIVERSITY * len(outcomes)
            base = (outcomes.get(outcome, 0) + spare * base) / (self._totals[context] + spare)
        return base


def _head_contexts(parent: str, tag: str, word: str) -> tuple[object, ...]:
    return (parent,), (parent, tag), (parent, tag, word)


def _label_contexts(frontier: Sequence[Any]) -> tuple[object, ...]:
    parent, child, tag, word, side, previous, past_verb = frontier
    place = parent, child, side, previous, past_verb
    return (parent, side), (parent, side, previous), place, (place, tag), (place, tag, word)


def _word_contexts(frontier: Sequence[Any], label: str, tag: str) -> tuple[object, ...]:
    """Only the last pairs two words."""
    parent, child, head_tag, word, side = frontier[:5]
    place = label, tag, parent, child, side, head_tag
    return (label, tag, parent), place, (place, word)


class HeadModel:
    """Log probabilities of the steps, from `events` that are each followed by a count."""

    def __init__(self, counted: Iterable[Sequence[Any]], bilexical: bool) -> None:
        self._heads, self._labels, self._words, self._roots = (_Interpolated() for _ in range(4))
        self._depth = 3 if bilexical else 2
        for *frontier, label, tag, word, count in counted:
            self._labels.add(_label_contexts(frontier), (label, tag), count)
            if label != STOP:
                self._words.add(_word_contexts(frontier, label, tag)[: self._depth], word, count)
            elif frontier[4] == LEFT:  # once for each phrase
                parent, child, tag, word = frontier[:4]
                self._heads.add(_head_contexts(parent, tag, word), child, count)
                self._roots.add([parent], tag, count)
                self._roots.add([(parent, tag)], word, count)
        self.head, self.label = (lru_cache(200_000)(f) for f in (self._head, self._label))

    def _head(self, frontier: Frontier) -> float:
        contexts = _head_contexts(frontier.parent, frontier.tag, frontier.word)
        return math.log(self._heads.probability(contexts, frontier.child, FLOOR))

    def _label(self, frontier: Frontier, label: str = STOP, tag: str = "") -> float:
        return math.log(self._labels.probability(_label_contexts(frontier), (label, tag), FLOOR))

    def word(self, frontier: Frontier, label: str, tag: str, word: str, under_tag: float) -> float:
        """`under_tag` is P(word | tag)."""
        contexts = _word_contexts(frontier, label, tag)[: self._depth]
        return math.log(self._words.probability(contexts, word, under_tag))

    def prior(self, label: str, tag: str, word: str, under_tag: float) -> float:
        """That a phrase with this label has this head word."""
        of_tag = self._roots.probability([label], tag, FLOOR)
        return math.log(of_tag * self._roots.probability([(label, tag)], word, under_tag))
