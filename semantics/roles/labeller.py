"""Rank the roles that each phrase of each clause could have."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from semantics.clauses.finder import Clause
from semantics.knowledge.fillers import Filler
from semantics.knowledge.rules import RuleSet
from semantics.knowledge.verbs import UNKNOWN, VerbEntry, Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.roles.cues import Cues, read_cues, with_alternation
from semantics.roles.proposals import Proposals, Proposer, weights_of
from semantics.roles.weights import LabelScorer, usage_cues

USAGE_POS = {"verb": "v", "copula": "v", "adjective": "a", "noun": "n"}


@dataclass(slots=True, eq=False)
class Candidates:
    """A clause, and for each of its slots what is known of it."""

    parse: Parse
    clause: Clause
    fillers: list[Filler]
    cues: list[Cues]
    usage: VerbEntry = UNKNOWN
    proposals: list[Proposals] = field(default_factory=list)
    labels: list[list[int]] = field(default_factory=list)  # likeliest first
    probabilities: Any = None  # a memoryview of (slot, label): few are ever read


class Labeller:
    def __init__(
        self,
        rules: RuleSet,
        verbs: Verbs,
        wordnet: WordNet,
        scorer: LabelScorer | None,
        without: Collection[str],
    ) -> None:
        self.proposer, self._verbs, self._scorer = Proposer(rules.role_rules), verbs, scorer
        self._without = frozenset(without) & {"position", "case", "animacy"}
        self._like = {
            word: wordnet.names[synset].rsplit(".", 2)[0]
            for (word, pos), synset in rules.words.items()
            if pos == "v"
        }

    def usages(self, clause: Clause) -> list[VerbEntry]:
        lemma = self._like.get(clause.lemma, clause.lemma)
        return self._verbs.usages(lemma, USAGE_POS[clause.kind]) or [UNKNOWN]

    def prepare(self, parse: Parse, clause: Clause, fillers: list[Filler]) -> Candidates:
        """Read the cues, and choose the predicate's usage."""
        cues = read_cues(parse, clause, fillers, self.proposer.named_words, self._without)
        usages, choice = self.usages(clause), 0
        if len(usages) > 1 and self._scorer:
            key = f"{clause.lemma} {USAGE_POS[clause.kind]}"
            choice = self._scorer.choose_usage(key, usage_cues(parse, clause, cues, fillers))
        usage = usages[choice]
        return Candidates(
            parse, clause, fillers, with_alternation(cues, usage.verb_class.frames), usage
        )

    def rank(self, batch: Sequence[Candidates]) -> None:
        """Fill in the proposals and their probabilities, for many clauses at once."""
        for found in batch:
            found.proposals = [
                self.proposer(cues, found.clause.lemma, found.usage) for cues in found.cues
            ]
        self._score(batch)
        if self.proposer.asks_what_is_filled:
            for found in batch:
                likeliest = zip(found.proposals, found.labels, strict=True)
                roles = [proposals.role(labels[0]) for proposals, labels in likeliest]
                found.proposals = [
                    self.proposer(
                        cues, found.clause.lemma, found.usage, frozenset(roles[:i] + roles[i + 1 :])
                    )
                    for i, cues in enumerate(found.cues)
                ]
            self._score(batch)

    def _score(self, batch: Sequence[Candidates]) -> None:
        assert self._scorer
        features: list[bytes] = []
        for found in batch:
            features += self._scorer.features(
                found.parse, found.clause, found.cues, found.fillers, found.usage
            )
        if not features:
            return
        weights = weights_of(chain.from_iterable([found.proposals for found in batch]))
        shares, likeliest = self._scorer.rank(features, weights)
        probabilities, labels = shares.data, likeliest.tolist()
        first = 0
        for found in batch:
            end = first + len(found.cues)
            found.labels, found.probabilities = labels[first:end], probabilities[first:end]
            first = end
