"""Senses and restrictions for words that reach WordNet through a dictionary's links."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import RuleSet
from semantics.knowledge.wordnet import WordNet
from semantics.languages.case_marking.linked_words import link_shares
from semantics.languages.case_marking.marked_clauses import MarkedClauses
from semantics.parsing.scorer import Scores
from semantics.senses.contexts import Parsed
from semantics.senses.places import placed_slots
from semantics.senses.ranking import PARTS, Candidates, Ranking
from semantics.senses.restrictions import Restrictions
from semantics.senses.sense_rules import first_that_applies, ruling_of

FIT_WEIGHT = 0.5
_PRIOR, _FIT = PARTS.index("prior"), PARTS.index("fit")


class LinkRanker:
    """Ranks each word's links by their order, the slots that it fills, and the sense rules."""

    def __init__(
        self,
        rules: RuleSet,
        wordnet: WordNet,
        preferences: Preferences,
        restrictions: Restrictions | None,
        clauses: MarkedClauses,
    ) -> None:
        self._rules, self._wordnet, self._preferences = rules, wordnet, preferences
        self._restrictions, self._clauses = restrictions, clauses

    def __call__(self, parses: Sequence[Parsed], scores: Scores) -> Ranking:
        words: list[dict[int, float]] = []  # each one's synsets, with their shares
        rulings, slots = [], []
        for parsed in parses:
            first, lexemes = len(words), list(parsed.parse.words)
            for clause in parsed.clauses:
                lexemes[clause.predicate] = self._clauses.predicate(parsed.parse, clause)
                slots += [
                    (first + slot.head, self._preferences.row(clause.lemma, place))
                    for slot, place in placed_slots(clause)
                ]
            for place, lexeme in enumerate(lexemes):
                words.append(self._links(lexeme))
                by_word = self._rules.sense_rules_by_word
                rules = by_word.get(lexeme.lemma.lower()) or by_word.get(lexeme.key, [])
                if rule := first_that_applies(rules, parsed.parse, place):
                    words[-1].setdefault(rule.sense, 1.0)
                    rulings.append((first + place, ruling_of(rule)))
        ranking = self._ranking(words, slots if self._restrictions else [])
        for word, ruling in rulings:
            ranking.apply(word, ruling)
        return ranking

    def _links(self, word: Lexeme) -> dict[int, float]:
        pos = "v" if word.pos == "VERB" else "n"
        spelling = word.key if "span" in word.features else word.lemma.lower()  # of a term
        if (synset := self._rules.words.get((spelling, pos))) is not None:
            return {synset: 1.0}
        if word.pos == "PROPN" and "is_a" in word.features:
            return {self._wordnet.synset(word.features["is_a"]): 1.0}
        return dict(link_shares(word.features["senses"]))

    def _ranking(self, words: list[dict[int, float]], slots: list[tuple[int, int]]) -> Ranking:
        """`slots` has each noun with the row of preferences that applies to it."""
        preferences, offsets = self._preferences, np.cumsum([0, *map(len, words)])
        synsets = np.array([synset for links in words for synset in links], np.int32)
        parts = np.zeros((len(synsets), len(PARTS)))
        parts[:, _PRIOR] = np.log([share for links in words for share in links.values()])
        for noun, row in slots:
            if row >= 0 and len(words[noun]) > 1:
                span = slice(offsets[noun], offsets[noun + 1])
                classes = preferences.class_vectors[preferences.class_of[synsets[span]]]
                parts[span, _FIT] += FIT_WEIGHT * classes @ preferences.vectors(row)
        owners, odds = np.arange(len(words)).repeat(np.diff(offsets)), np.exp(parts.sum(1))
        shares = odds / np.bincount(owners, odds)[owners]
        spans = pairwise(offsets.tolist())
        best = [int(synsets[a + shares[a:b].argmax()]) if a < b else -1 for a, b in spans]
        return Ranking(self._wordnet, Candidates(offsets, synsets, shares), parts, best)
