"""The names of people, organisations and places. They are found before a sentence is parsed."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from semantics.entities.name_edges import NameEdges, listed_kind
from semantics.entities.name_network import (
    BEGINS,
    CONTINUES,
    KINDS,
    OUTSIDE,
    PLACES,
    judge,
    load_network,
)
from semantics.entities.name_signals import Speller
from semantics.entities.short_forms import ShortForms
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.joining import Name
from semantics.parsing.scorer import Scores, ScoresWords
from semantics.runtime.kernels import Pinned
from semantics.runtime.tables import Table
from semantics.text.sentences import Segment

# The network is bolder than people are, so it must be this sure of a name, and of its kind.
_SURE_NAME, _SURE_KIND = 0.9, 0.6
_LISTED = 7.0  # how much likelier a kind is if WordNet gives it to the whole name


class _Inside(NamedTuple):
    """A word of a batch that is more likely in a name than not."""

    word: int
    sureness: float
    kinds: list[float]  # the score of each of the KINDS


class _Span(NamedTuple):
    """Words of a batch that the network takes for a name."""

    first: int
    end: int
    kinds: list[float]  # the odds of each of the KINDS


class NameFinder:
    """The network proposes spans and kinds. WordNet and the lexicon's lists then adjust them."""

    def __init__(
        self, table: Table, scorer: ScoresWords, lists: dict[str, Any], wordnet: WordNet
    ) -> None:
        self._spell, self._network = Speller(table, scorer.tags), load_network(table)
        self._wordnet, self._judge = wordnet, Pinned(judge)
        self._settle = NameEdges(lists["names"], wordnet)

    def __call__(
        self, segments: Sequence[Segment], scores: Scores, opening: Sequence[bool]
    ) -> list[list[Name]]:
        """For each sentence, its names in order. `opening` says which sentences start a passage."""
        forms = [form for segment in segments for form in segment.forms]
        proposed: list[list[Name]] = [[] for _ in segments]
        for span in self._spans(forms, scores):
            sentence = bisect_right(scores.firsts, span.first) - 1
            start, kind = scores.firsts[sentence], self._kind(forms[span.first : span.end], span)
            proposed[sentence].append(Name(span.first - start, span.end - start, kind))
        names = list(map(self._settle, proposed, segments))
        if not any(names):
            return names
        starts = [sentence for sentence, opens in enumerate(opening) if opens]
        for passage in map(range, starts, [*starts[1:], len(segments)]):
            if any(name.end > name.first + 1 for sentence in passage for name in names[sentence]):
                short_forms = ShortForms(self._settle.endings, self._wordnet)
                for sentence in passage:
                    short_forms.learn(names[sentence], segments[sentence].forms)
                for sentence in passage:
                    names[sentence] = short_forms.applied(names[sentence], segments[sentence].forms)
        return names

    def _spans(self, forms: list[str], scores: Scores) -> list[_Span]:
        candidates, outputs = self._judge.run(
            self._spell(forms, scores), scores.features, self._network
        )
        runs: list[list[_Inside]] = []
        openers, following = frozenset(scores.firsts), -1
        for word, output in zip(candidates.tolist(), outputs.tolist(), strict=True):
            if output[OUTSIDE] < 0.5:
                if word != following or word in openers or output[BEGINS] > output[CONTINUES]:
                    runs.append([])
                runs[-1].append(_Inside(word, 1 - output[OUTSIDE], output[len(PLACES) :]))
                following = word + 1
        return list(filter(None, map(_span_of, runs)))

    def _kind(self, forms: list[str], span: _Span) -> str:
        """A name is of no known kind unless one is clearly the likeliest."""
        odds = span.kinds
        if len(forms) > 1 and (listed := listed_kind(forms, self._wordnet)):
            odds[KINDS.index(listed)] *= _LISTED
        best = max(odds)
        return KINDS[odds.index(best)] if best > _SURE_KIND * sum(odds) else "other"


def _span_of(run: list[_Inside]) -> _Span | None:
    """By the means of its words' scores, if it is sure enough."""
    words, sureness, kinds = zip(*run, strict=True)
    if sum(sureness) <= _SURE_NAME * len(run):
        return None
    odds = [math.exp(sum(scores) / len(run)) for scores in zip(*kinds, strict=True)]
    return _Span(words[0], words[-1] + 1, odds)
