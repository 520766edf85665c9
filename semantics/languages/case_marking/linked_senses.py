"""Senses and restrictions for words that reach WordNet through a dictionary's links."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from semantics.clauses.noun_phrases import Phrases
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import RuleSet
from semantics.knowledge.wordnet import WordNet
from semantics.languages.case_marking.linked_words import link_shares
from semantics.languages.case_marking.marked_clauses import MarkedClauses
from semantics.parsing.parses import Parse
from semantics.parsing.scorer import Scores
from semantics.roles.labeller import Candidates
from semantics.roles.proposals import stand_ins_of
from semantics.senses.checker import Checked, Checker
from semantics.senses.contexts import CHOSEN, DROPPED, Contexts
from semantics.senses.evidence import PARTS
from semantics.senses.links import applies
from semantics.senses.ranking import Ranking
from semantics.senses.restrictions import Restrictions, allows

FIT_WEIGHT = 0.5


def place_of(found: Candidates, role: str) -> str:
    """Where English would put the role, which is what restrictions and preferences name."""
    stand_ins = stand_ins_of(found.usage.signature, ())
    for place in ("subject", "object"):
        if role in stand_ins[place]:
            return place
    return "oblique"


class MarkedChecker(Checker):
    def _place(self, found: Candidates, slot: int, role: str) -> str:
        return place_of(found, role)


@dataclass(slots=True)
class Link:
    synset: int
    prior: float
    fit: float = 0.0
    cost: float = 0.0
    rule: str = ""  # that gave the cost


@dataclass
class LinkContexts(Contexts):
    words: list[list[Link]] = field(default_factory=list)


class LinkChooser:
    """Weighs each word's links by their order, the restrictions on it, and the sense rules."""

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

    def begin(self) -> Contexts:
        return LinkContexts()

    def add(
        self,
        contexts: Contexts,
        parse: Parse,
        phrases: Phrases,
        clauses: Sequence[Checked],
        first_row: int,
        is_best: bool,
    ) -> dict[int, int]:
        assert isinstance(contexts, LinkContexts)
        words, settled = list(parse.words), {}
        for checked in clauses:
            clause = checked.candidates.clause
            words[clause.predicate] = self._clauses.predicate(parse, clause)
        links = [
            [
                Link(synset, math.log(share))
                for synset, share in link_shares(word.features["senses"])
            ]
            for word in words
        ]
        for checked in clauses if self._restrictions else ():
            self._restrict(checked, links)
        for place, word in enumerate(words):
            pos = "v" if word.pos == "VERB" else "n"
            if (synset := self._rules.words.get((word.lemma.lower(), pos))) is not None:
                settled[place] = synset
            elif word.pos == "PROPN" and "is_a" in word.features:
                settled[place] = self._wordnet.synset(word.features["is_a"])
            by_word = self._rules.sense_rules_by_word
            rules = by_word.get(word.lemma.lower()) or by_word.get(word.key, [])
            if rule := next((rule for rule in rules if applies(rule, parse, place)), None):
                links[place] = [link for link in links[place] if link.synset != rule.sense]
                links[place].append(Link(rule.sense, 0.0, cost=CHOSEN, rule=rule.name))
        contexts.add(parse, phrases.entries, first_row, is_best)
        contexts.words += links
        return settled

    def _restrict(self, checked: Checked, links: list[list[Link]]) -> None:
        found, preferences = checked.candidates, self._preferences
        for choice in checked.choices:
            noun, filler = checked.restricted[choice.slot]
            row = preferences.row(found.clause.lemma, place_of(found, choice.role))
            for link in links[noun] if filler.senses and len(links[noun]) > 1 else ():
                if row >= 0:
                    kind = preferences.class_vectors[preferences.class_of[link.synset]]
                    link.fit += FIT_WEIGHT * float(kind @ preferences.vectors(row))
                for restriction in () if choice.broken else choice.restrictions:
                    if not allows(restriction, self._wordnet.ancestors(link.synset)):
                        link.cost += DROPPED if restriction.is_hard else restriction.cost
                        link.rule = restriction.name


class LinkRanker:
    """Turns the weights of each word's links into probabilities."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet

    def __call__(self, contexts: Contexts, scores: Scores) -> Ranking:
        assert isinstance(contexts, LinkContexts)
        links = [link for word in contexts.words for link in word]
        parts = np.zeros((len(links), len(PARTS)), np.float32)
        parts[:, list(PARTS).index("prior")] = [link.prior for link in links]
        parts[:, list(PARTS).index("fit")] = [link.fit for link in links]
        shares, best = [], []
        for word in contexts.words:
            odds = [math.exp(link.prior + link.fit - min(link.cost, 60)) for link in word]
            shares += [own / sum(odds) for own in odds]
            best.append(word[odds.index(max(odds))].synset if word else -1)
        return Ranking(
            self._wordnet,
            np.array(list(accumulate(map(len, contexts.words), initial=0))),
            np.array([link.synset for link in links], int),
            parts,
            np.array(shares),
            best,
            {number: (link.cost, link.rule) for number, link in enumerate(links) if link.rule},
            [0.0] * len(contexts.is_best),
        )
