"""The names of people, organisations and places. They are found before a sentence is parsed."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from semantics.entities.name_network import BEGINS, CONTINUES, KINDS, OUTSIDE, NameNetwork, Observer
from semantics.knowledge.fillers import ENTITIES
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.joining import Name
from semantics.parsing.scorer import Scores, ScoresWords
from semantics.runtime.tables import Array, Table
from semantics.text.sentences import Segment
from semantics.text.tokens import plain, unaccented

_LISTED = 7.0  # how much likelier a kind is if WordNet gives it to the whole name
_NOT_A_NAME = re.compile(r"\W*|.*(?:@|://).*|www\..*|.*\.(?:docx?|xlsx?|pdf|txt|html?|jpg)", re.I)
_KIND_OF_SUPERSENSE = {
    supersense: kind for kind, (supersense, _) in ENTITIES.items() if kind in KINDS
}


class _Span(NamedTuple):
    """Words of a batch that the network takes for a name."""

    first: int
    end: int
    sureness: float  # that it is one
    kinds: list[float]  # the probability of each of the KINDS


def kind_of_supersense(supersense: str) -> str | None:
    return _KIND_OF_SUPERSENSE.get(supersense)


def entry_of_name(forms: Sequence[str], wordnet: WordNet) -> int:
    """WordNet's entry for the words of a name, or -1."""
    key = unaccented(plain("_".join(forms))).lower().replace("_-_", "-").replace("_'s", "'s")
    return wordnet.entry(key, "n")


class NameFinder:
    """The network proposes spans and kinds. WordNet and the lexicon's lists then adjust them."""

    def __init__(
        self, table: Table, scorer: ScoresWords, lists: dict[str, Any], wordnet: WordNet
    ) -> None:
        self._observe, self._network = Observer(table, scorer.tags), NameNetwork(table)
        self._wordnet = wordnet
        self._endings = frozenset(lists["names"]["company_endings"])
        self._partners = frozenset(lists["names"]["partners"])
        self._titles = frozenset(lists["names"]["titles"])

    def __call__(
        self, segments: Sequence[Segment], scores: Scores, opening: Sequence[bool]
    ) -> list[list[Name]]:
        """For each sentence, its names in order. `opening` says which sentences start a passage."""
        forms = list(chain.from_iterable(segment.forms for segment in segments))
        proposed: list[list[Name]] = [[] for _ in segments]
        for span in self._spans(forms, scores):
            sentence = bisect_right(scores.firsts, span.first) - 1
            start, kind = scores.firsts[sentence], self._kind(forms[span.first : span.end], span)
            proposed[sentence].append(Name(span.first - start, span.end - start, kind))
        known: dict[str, str] = {}
        for segment, names, opens in zip(segments, proposed, opening, strict=True):
            known = {} if opens else known
            if names:
                adjusted = self._adjusted(names, segment.forms)
                names[:] = [self._as_known(name, segment.forms, known) for name in adjusted]
        return proposed

    def _spans(self, forms: list[str], scores: Scores) -> Iterable[_Span]:
        inputs = self._observe(forms, scores)
        if not len(inputs.candidates):
            return ()
        places, kinds = self._network(inputs)
        places = _softmax(places)
        inside = np.flatnonzero(places[:, OUTSIDE] < 0.5)
        words, places, kinds = inputs.candidates[inside], places[inside], kinds[inside]
        begins = places[:, BEGINS] > places[:, CONTINUES]
        begins |= (np.diff(words, prepend=-2) > 1) | np.isin(words, scores.firsts, kind="table")
        firsts = np.flatnonzero(begins)
        sizes = np.diff(firsts, append=len(words))
        sureness = 1 - np.add.reduceat(places[:, OUTSIDE], firsts) / sizes
        kinds = _softmax(np.add.reduceat(kinds, firsts) / sizes[:, None])
        columns = words[firsts], words[firsts] + sizes, sureness, kinds
        return map(_Span, *(column.tolist() for column in columns))

    def _kind(self, forms: list[str], span: _Span) -> str:
        """A name is of no known kind unless one is more likely than not."""
        wordnet, odds = self._wordnet, span.kinds
        if len(forms) > 1 and (entry := entry_of_name(forms, wordnet)) >= 0:
            sense = wordnet.senses_of(entry).start
            listed = kind_of_supersense(wordnet.supersense_of(wordnet.senses.values[sense]))
            if listed and wordnet.capitalised[sense]:
                odds[KINDS.index(listed)] *= _LISTED
        best = max(odds)
        return KINDS[odds.index(best)] if span.sureness * best > sum(odds) / 2 else "other"

    def _adjusted(self, proposed: list[Name], forms: list[str]) -> list[Name]:
        names: list[Name] = []
        for name in filter(None, (self._trimmed(name, forms) for name in proposed)):
            if names and name.first < names[-1].end:  # the last name has grown over it
                names[-1] = names[-1]._replace(end=max(name.end, names[-1].end))
                continue
            if names and self._are_partners(names[-1], name, forms):
                name = Name(names.pop().first, name.end, "organisation")
            names.append(self._with_ending(name, forms))
        return names

    def _trimmed(self, name: Name, forms: list[str]) -> Name | None:
        """Without a leading "the" or title, and without a loose mark or link at either end."""
        first, end = name.first, name.end
        while first < end and self._is_no_start(forms[first], name.kind):
            first += 1
        while first < end and _is_link(forms[end - 1]):
            end -= 1
        return Name(first, end, name.kind) if first < end else None

    def _is_no_start(self, form: str, kind: str) -> bool:
        key = _key(form)
        return key == "the" or _is_link(form) or (kind == "person" and key in self._titles)

    def _are_partners(self, left: Name, right: Name, forms: list[str]) -> bool:
        """Harper & Finch is one firm, where Ann & Tom are two people."""
        if right.first != left.end + 1 or forms[left.end] != "&":
            return False
        if left.kind == right.kind == "place" or _key(forms[left.end - 1]) in self._endings:
            return False
        is_first_name = (self._wordnet.gender(_key(forms[n.first])) for n in (left, right))
        return not all(is_first_name)

    def _with_ending(self, name: Name, forms: list[str]) -> Name:
        """The name with any Corp, Inc. or "and Sons" that follows it, which makes it a firm's."""
        end = name.end
        while end < len(forms):
            is_joined = forms[end] in (",", "&", "and") and end + 1 < len(forms)
            word = forms[end + 1] if is_joined else forms[end]
            allowed = self._partners if is_joined and forms[end] != "," else self._endings
            is_loose = forms[end] == "," and len(_key(word)) > 3  # Ann, Company secretary
            if not word[0].isupper() or _key(word) not in allowed or is_loose:
                break
            end += 2 if is_joined else 1
        is_firm = end > name.end or (end > name.first + 1 and _key(forms[end - 1]) in self._endings)
        return Name(name.first, end, "organisation") if is_firm else name

    def _as_known(self, name: Name, forms: list[str], known: dict[str, str]) -> Name:
        """After Norwell Corp, Norwell is a firm; after Ann Washington, Washington is a person."""
        words = [form.lower() for form in forms[name.first : name.end]]
        if len(words) == 1:
            return name._replace(kind=known[words[0]]) if words[0] in known else name
        if name.kind == "person":
            known[words[-1]] = name.kind
        elif _key(words[-1]) in self._endings and not self._is_place(words[0]):
            known[words[0]] = name.kind
        return name

    def _is_place(self, word: str) -> bool:
        """Japan is still a country after Japan Airlines."""
        senses = map(self._wordnet.supersense_of, self._wordnet.synsets(word, "n")[:1])
        return "place" in map(kind_of_supersense, senses)


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(1, keepdims=True))
    shares: Array = odds / odds.sum(1, keepdims=True)
    return shares


def _key(form: str) -> str:
    return form.lower().rstrip(".")


def _is_link(form: str) -> bool:
    """Whether a token cannot start or end a name: a small word, a mark or an address."""
    if form.isalpha():
        return form in ("of", "and", "for", "the")
    return _NOT_A_NAME.fullmatch(form) is not None
