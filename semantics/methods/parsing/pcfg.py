"""A probabilistic context-free grammar read off a treebank, and its best parse."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from nltk import CFG, Nonterminal, ProbabilisticProduction, ProbabilisticTree, Tree

from semantics.errors import InputError, unknown
from semantics.methods.models import Model
from semantics.methods.parsing.annotation import SPLITS, annotated, label_of
from semantics.methods.parsing.cky import NONE, UNIT, BinaryGrammar, Chart, Item
from semantics.methods.parsing.treebank import START, Node, node_of
from semantics.methods.parsing.word_tags import WordTags, word_key

MOST_WORDS = 150
HIGHEST_VERTICAL = 4

Rule = tuple[str, str, str, int]  # the parent, two children or one and "", and which is the head


class Pcfg(Model):
    """Rules with probabilities, and a word's likelihood under each tag."""

    def __init__(self, rules: list[Sequence[Any]], entries: list[Sequence[Any]]) -> None:
        """Each rule and each (word, symbol) entry is followed by its count."""
        super().__init__(rules=rules, entries=entries)
        self.rules, self.grammar, self.word_tags = rules, BinaryGrammar(rules), WordTags(entries)
        self._labels = [label_of(symbol) for symbol in self.grammar.symbols]
        tops = [(child, count) for parent, child, _, _, count in rules if parent == START]
        commonest, _ = max(tops, key=itemgetter(1))
        self._root = label_of(commonest)

    def chart(self, words: Sequence[str]) -> Chart:
        if isinstance(words, str) or not words or not all(isinstance(w, str) and w for w in words):
            raise InputError('give a list of one word or more, as in ["People", "laugh"]')
        if len(words) > MOST_WORDS:
            raise InputError(
                f"a sentence of {len(words):,} words is over the parser's limit of {MOST_WORDS}; "
                "split it"
            )
        return Chart(self.grammar, [self.word_tags.scores(word) for word in words])

    def top(self, chart: Chart) -> Item | None:
        """The item that spans the sentence, if there is one."""
        item = 0, chart.length, self.grammar.numbers[START]
        return item if chart.costs[item] < NONE else None

    def parse(self, words: Sequence[str]) -> Tree:
        """The likeliest tree, with the treebank's labels; its `logprob()` is to base 2.

        If the grammar has none, the root holds the fewest phrases that cover the words, and the
        tree's probability is 0.
        """
        chart = self.chart(words)
        if top := self.top(chart):
            tree = self._branches(chart, top, words)[0][0]
            bits = float(chart.costs[top]) / UNIT / math.log(2)
            return ProbabilisticTree(tree.label(), tree, logprob=-bits)
        whole = (n for n, label in enumerate(self._labels) if label not in ("", START, "TOP"))
        pieces = [self._branches(chart, item, words)[0] for item in chart.pieces(whole)]
        return ProbabilisticTree(self._root, pieces, prob=0.0)

    def _branches(self, chart: Chart, item: Item, words: Sequence[str]) -> list[Tree]:
        children: list[Any] = []
        for child in next(chart.edges(item)).children:
            children += self._branches(chart, child, words)
        start, _, symbol = item
        label = self._labels[symbol]
        return [Tree(label, children or [words[start]])] if label else children

    def to_nltk(self, words: Iterable[str]) -> CFG:
        """The same rules, with entries for these words, as NLTK's `ViterbiParser` takes them."""
        productions = [
            ProbabilisticProduction(
                Nonterminal(parent), [Nonterminal(s) for s in children if s], prob=probability
            )
            for (parent, *children, _, _), probability in zip(
                self.rules, self.grammar.probabilities, strict=True
            )
        ]
        productions += [
            ProbabilisticProduction(Nonterminal(symbol), [word], prob=math.exp(score))
            for word in dict.fromkeys(words)
            for symbol, score in self.word_tags.scores(word).items()
        ]
        return CFG(Nonterminal(START), productions, calculate_leftcorners=False)


def _binarised(node: Node, horizontal: int | None) -> Iterator[Rule]:
    """From the head outward, right then left. A part remembers its last `horizontal` siblings."""
    symbols = [child.label for child in node.children]
    inner, history = symbols[node.head], []
    if len(symbols) == 1:
        yield node.label, inner, "", 0
    for place in (*range(node.head + 1, len(symbols)), *range(node.head - 1, -1, -1)):
        is_right = place > node.head
        history.append("<>"[is_right] + label_of(symbols[place]))
        recent = history if horizontal is None else history[max(len(history) - horizontal, 0) :]
        part = f" {node.label}\t{label_of(symbols[node.head])} {'<>'[is_right]} {' '.join(recent)}"
        outer = node.label if len(history) == len(symbols) - 1 else part
        yield (outer, inner, symbols[place], 0) if is_right else (outer, symbols[place], inner, 1)
        inner = outer


def counted(roots: Iterable[Node], horizontal: int | None) -> dict[str, list[Sequence[Any]]]:
    """What a `Pcfg` is made from."""
    rules, entries = Counter[Rule](), Counter[tuple[str, str]]()
    for root in roots:
        rules.update(rule for node in root.phrases() for rule in _binarised(node, horizontal))
        entries.update((word_key(word), symbol) for word, symbol in root.tagged())
    if not rules:
        raise InputError("there are no trees to learn from")
    return {
        "rules": [(*rule, count) for rule, count in rules.items()],
        "entries": [(*entry, count) for entry, count in entries.items()],
    }


def train_pcfg(
    trees: Iterable[Tree],
    vertical: int = 2,
    horizontal: int | None = 1,
    splits: Collection[str] | None = None,
) -> Pcfg:
    """`vertical=1, horizontal=None` is the plain treebank grammar.

    vertical: 1 leaves labels as they are, 2 adds the parent's, 3 the grandparent's too.
    horizontal: how many earlier siblings a rule remembers; None is all.
    splits: names from SPLITS. By default all of them if `vertical` is above 1, else none.
    """
    if not 1 <= vertical <= HIGHEST_VERTICAL:
        raise InputError(f"vertical must be from 1 (plain) to {HIGHEST_VERTICAL}, not {vertical}")
    if horizontal is not None and horizontal < 0:
        raise InputError(f"horizontal must be 0 or more, not {horizontal}")
    if splits is None:
        splits = list(SPLITS) if vertical > 1 else []
    splits = [splits] if isinstance(splits, str) else splits
    if wrong := [name for name in splits if name not in SPLITS]:
        raise InputError(unknown("split", wrong[0], SPLITS))
    return Pcfg(**counted((annotated(node_of(t), vertical, splits) for t in trees), horizontal))
