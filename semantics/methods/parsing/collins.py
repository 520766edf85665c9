"""A head-lexicalised parser. A PCFG prunes the chart, and Collins's model searches what is left."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from nltk import ProbabilisticTree, Tree

from semantics.methods.models import Model
from semantics.methods.parsing.annotation import annotated, label_of
from semantics.methods.parsing.cky import UNIT, Chart, Item
from semantics.methods.parsing.head_model import (
    LEFT,
    RIGHT,
    VERBS,
    Frontier,
    HeadModel,
    events,
    head_key,
)
from semantics.methods.parsing.pcfg import Pcfg, counted
from semantics.methods.parsing.treebank import START, node_of

MARGIN = 6.0  # an edge is kept if the PCFG's best tree through it is this close to its best
BEAM = 4  # the analyses kept for each label and span
OWN_SPLITS = ("base-np", "gapped-s")  # the model's labels have these
PRUNING_SPLITS = (*OWN_SPLITS, "tag-parents", "in")  # the rest only add ancestors

_ANCESTORS = re.compile(r" \^\S*|\t.*")

Span = tuple[int, int]


class Part(NamedTuple):
    """A labelled span."""

    start: int
    end: int
    label: str  # starts with a space if the phrase is unfinished


Step = tuple[str, tuple[Part, ...], int]  # what is made, from which children, and which is the head


class Analysis(NamedTuple):
    """One way to build a phrase, with its head word."""

    score: float  # without the head word's own probability
    place: int  # of the head word
    tag: str
    has_verb: bool
    frontier: Frontier | None  # of an unfinished phrase
    children: tuple[Any, ...]  # (label, children) pairs, or a word


class LexicalisedParser(Model):
    """Collins's model, searched within what a PCFG leaves."""

    def __init__(self, pcfg: dict[str, Any], steps: list[Sequence[Any]], bilexical: bool) -> None:
        super().__init__(pcfg=pcfg, steps=steps, bilexical=bilexical)
        self.bilexical = bilexical
        self._pcfg, self._model = Pcfg(**pcfg), HeadModel(steps, bilexical)
        self._labels = [_ANCESTORS.sub("", symbol) for symbol in self._pcfg.grammar.symbols]

    def parse(self, words: Sequence[str]) -> Tree:
        """The likeliest tree; as the PCFG's `parse` where the grammar has none."""
        chart = self._pcfg.chart(words)
        if top := self._pcfg.top(chart):
            likelihoods = [self._pcfg.word_tags.likelihoods(word) for word in words]
            search = _Search(self._model, words, likelihoods)
            forest = self._forest(chart, top)
            for span in sorted(forest, key=_width):
                search.fill(*span, forest[span])
            if best := search.best():
                merit, analysis = best
                tree = _tree(*analysis.children[0])
                return ProbabilisticTree(tree.label(), tree, logprob=merit / math.log(2))
        return self._pcfg.parse(words)

    def _forest(self, chart: Chart, top: Item) -> dict[Span, dict[Step, None]]:
        """The steps that survive pruning, found from the top down."""
        slacks: dict[Span, dict[int, int]] = defaultdict(dict)
        start, end, goal = top
        slacks[start, end][goal] = int(MARGIN * UNIT)
        forest: dict[Span, dict[Step, None]] = {}
        for width in range(chart.length, 0, -1):
            for span in [span for span in slacks if _width(span) == width]:
                if steps := dict.fromkeys(self._steps(chart, span, slacks)):
                    forest[span] = steps
        return forest

    def _steps(
        self, chart: Chart, span: Span, slacks: dict[Span, dict[int, int]]
    ) -> Iterator[Step]:
        """Those of one span. Each passes what is left of its slack down to its children."""
        pending = list(slacks[span])
        for symbol in pending:
            slack = slacks[span][symbol]
            for excess, children, head in chart.edges((*span, symbol), slack):
                parts = tuple(Part(start, end, self._labels[s]) for start, end, s in children)
                yield self._labels[symbol], parts, head
                for start, end, child in children:
                    if slack - excess > slacks[start, end].get(child, -1):
                        slacks[start, end][child] = slack - excess
                        if len(children) == 1:
                            pending.append(child)


def _width(span: Span) -> int:
    start, end = span
    return end - start


def _tree(label: str, children: tuple[Any, ...]) -> Tree:
    return Tree(label_of(label), [c if isinstance(c, str) else _tree(*c) for c in children])


class _Search:
    """One sentence's analyses, bottom-up."""

    def __init__(
        self, model: HeadModel, words: Sequence[str], likelihoods: list[dict[str, float]]
    ) -> None:
        self._model, self._words, self._likelihoods = model, words, likelihoods
        self._keys = [head_key(word) for word in words]
        self._analyses: dict[Part, list[Analysis]] = defaultdict(list)

    def fill(self, start: int, end: int, steps: Iterable[Step]) -> None:
        made: dict[str, list[Analysis]] = defaultdict(list)
        unary = []
        for label, parts, head in steps:
            if len(parts) == 2:
                made[label] += self._finished(label, self._attached(label, parts, head))
            elif parts:
                unary.append((label, parts[0]))
            else:
                word = (self._words[start],)
                made[label].append(Analysis(0.0, start, label, label in VERBS, None, word))
        changed = {label for label in made if self._keep(Part(start, end, label), made[label])}
        while changed:
            changed = {
                label
                for label, part in unary
                if part.label in changed
                and self._keep(
                    Part(start, end, label), self._finished(label, self._opened(label, part))
                )
            }

    def best(self) -> tuple[float, Analysis] | None:
        analyses = self._analyses[Part(0, len(self._words), START)]
        return (self._merit(START, analyses[0]), analyses[0]) if analyses else None

    def _merit(self, label: str, analysis: Analysis) -> float:
        """The score with a guess at the head word's, so that different heads can be compared."""
        place, tag = analysis.place, analysis.tag
        under_tag = self._likelihoods[place][tag]
        return analysis.score + self._model.prior(label.strip(), tag, self._keys[place], under_tag)

    def _keep(self, part: Part, analyses: Iterable[Analysis]) -> bool:
        """Merge in new analyses; true if any is kept."""
        old = self._analyses[part]
        best = {analysis[1:5]: analysis for analysis in old}
        for analysis in analyses:
            if (rival := best.get(analysis[1:5])) is None or analysis.score > rival.score:
                best[analysis[1:5]] = analysis
        kept = list(best.values())
        if len(kept) > 1:
            kept = sorted(kept, key=lambda analysis: -self._merit(part.label, analysis))[:BEAM]
        self._analyses[part] = kept
        return any(all(analysis is not other for other in old) for analysis in kept)

    def _opened(self, label: str, part: Part) -> Iterator[Analysis]:
        """The part's analyses as the beginning of a phrase."""
        for analysis in self._analyses[part]:
            if analysis.frontier:
                yield analysis
                continue
            score, place, tag, has_verb, _, children = analysis
            frontier = Frontier(label.strip(), part.label, tag, self._keys[place])
            score += self._model.head(frontier)
            yield Analysis(score, place, tag, has_verb, frontier, ((part.label, children),))

    def _attached(self, label: str, parts: Sequence[Part], head: int) -> Iterator[Analysis]:
        model, side, kind = self._model, (RIGHT, LEFT)[head], parts[1 - head][2]
        for score, place, tag, has_verb, frontier, children in self._opened(label, parts[head]):
            assert frontier
            if frontier.side != side:
                if side == RIGHT:
                    continue
                score, frontier = score + model.label(frontier), frontier.turned()
            for other in self._analyses[parts[1 - head]]:
                under_tag = self._likelihoods[other.place][other.tag]
                gain = other.score + model.label(frontier, kind, other.tag)
                gain += model.word(frontier, kind, other.tag, self._keys[other.place], under_tag)
                branch = kind, other.children
                yield Analysis(
                    score + gain,
                    place,
                    tag,
                    has_verb or other.has_verb,
                    frontier.after(kind, other.has_verb),
                    (branch, *children) if head else (*children, branch),
                )

    def _finished(self, label: str, analyses: Iterable[Analysis]) -> Iterator[Analysis]:
        """With both sides stopped, unless the label is that of an unfinished phrase."""
        if not label_of(label):
            yield from analyses
            return
        for score, place, tag, has_verb, frontier, children in analyses:
            assert frontier
            score += self._model.label(frontier)
            if frontier.side == RIGHT:
                score += self._model.label(frontier.turned())
            yield Analysis(score, place, tag, has_verb, None, children)


def train_lexicalised(trees: Iterable[Tree], bilexical: bool = True) -> LexicalisedParser:
    """Without `bilexical`, a dependent word is conditioned on its head's tag but not its word."""
    roots = [node_of(tree) for tree in trees]
    pcfg = counted((annotated(root, 2, PRUNING_SPLITS) for root in roots), 1)
    steps = Counter(step for root in roots for step in events(annotated(root, 1, OWN_SPLITS)))
    return LexicalisedParser(pcfg, [(*step, count) for step, count in steps.items()], bilexical)
