"""Choose each clause's entry and roles by one score, for a batch of clauses at once.

The score adds the entry's own (see `shortlist.py`) and, for each phrase, the rules' votes, the
entry's expectations and the network's, less what a broken restriction costs. Restrictions only
subtract, so only the leader is checked against them; if it loses by that, the next one is.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from semantics.knowledge.inventory import ROLE_NAMES
from semantics.knowledge.rules import HARD, RoleRule, RuleSet
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.roles.assignment import PICK, assign
from semantics.roles.candidates import Candidates
from semantics.roles.choices import (
    Checked,
    Choice,
    Judge,
    Predication,
    Question,
    SenseShares,
    Verdict,
)
from semantics.roles.cues import ReadsCues
from semantics.roles.encoding import Batch, Encoder
from semantics.roles.learned import RoleWeights
from semantics.roles.rule_table import RuleTable
from semantics.roles.scoring import score_options
from semantics.roles.shortlist import Senses
from semantics.roles.votes import NO_ROLE, Poll
from semantics.runtime.kernels import Pinned
from semantics.runtime.tables import Array

_UNRESTRICTED = Verdict()


class Knowledge(NamedTuple):
    """What the choice draws on."""

    rules: RuleSet
    verbs: Verbs
    wordnet: WordNet
    weights: RoleWeights


@dataclass(slots=True)
class Contest:
    """A batch's candidates and scored options, and what was last picked among them."""

    predications: Sequence[Predication]
    senses: SenseShares
    judge: Judge | None
    batch: Batch
    candidates: Array
    poll: Poll
    picks: Array = field(init=False)  # by phrase
    checked: list[Checked] = field(default_factory=list)  # by clause
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # by option: those charged


class FrameChooser:
    """Without a `judge`, no restriction applies."""

    def __init__(
        self, knowledge: Knowledge, cues: ReadsCues, judge: Judge | None, without: Collection[str]
    ) -> None:
        rules, verbs, wordnet, self.weights = knowledge
        self.cues, self._judge = cues, judge
        self._score = Pinned(score_options)
        self.rules = RuleTable(rules.role_rules, verbs.names.classes)
        self.candidates = Candidates(verbs, rules, wordnet)
        self.encode = Encoder(
            self.rules, self.candidates, cues, verbs.names.places, "animacy" in without
        )

    def __call__(self, predications: Sequence[Predication], senses: SenseShares) -> list[Checked]:
        return self.contest(predications, senses).checked if predications else []

    def contest(
        self,
        predications: Sequence[Predication],
        senses: SenseShares,
        disabled: RoleRule | None = None,
        uses_restrictions: bool = True,
    ) -> Contest:
        """The choice with its workings. The last two arguments ask what would happen otherwise."""
        batch = self.encode(predications)
        if disabled:
            batch = batch._replace(verb_rules=self.rules.without(batch.verb_rules, disabled))
        shares = Senses(senses.offsets, senses.synsets, senses.shares)
        tables = self.candidates.arrays, self.rules.arrays, self.weights
        candidates, scored = self._score.run(
            batch, shares, np.zeros(len(batch.phrases), int), *tables
        )
        if self.rules.asks_what_is_filled:
            picks = np.zeros(len(batch.phrases), PICK)
            assign(batch, candidates, scored, np.arange(len(predications)), picks)
            candidates, scored = self._score.run(batch, shares, _filled(batch, picks), *tables)
        judge = self._judge if uses_restrictions else None
        contest = Contest(predications, senses, judge, batch, candidates, scored)
        self._settle(contest)
        return contest

    def _settle(self, contest: Contest) -> None:
        """Pick and check, until no leader breaks a restriction that it has not yet paid for."""
        batch = contest.batch
        sizes = [len(predication.cues) for predication in contest.predications]
        firsts = list(accumulate(sizes, initial=0))
        contest.picks = np.zeros(len(batch.phrases), PICK)
        pending: Sequence[int] = range(len(batch.clauses))
        leaders: dict[int, Checked] = {}
        latest: dict[int, Checked] = {}
        while pending:
            entries = assign(
                batch, contest.candidates, contest.poll, np.array(pending), contest.picks
            )
            unpaid = []
            for number, entry in zip(pending, entries.tolist(), strict=True):
                charged = len(contest.verdicts)
                picks = contest.picks[firsts[number] : firsts[number + 1]].tolist()
                latest[number] = self._check(contest, number, entry, picks)
                if len(contest.verdicts) > charged:
                    leaders.setdefault(number, latest[number])
                    unpaid.append(number)
            pending = unpaid
        for number, leader in leaders.items():
            _note_refusal(latest[number], leader)
        contest.checked = list(latest.values())

    def _check(
        self,
        contest: Contest,
        number: int,
        entry_number: int,
        picks: list[Any],
    ) -> Checked:
        """Judge the nth clause's picks, and charge those that break a restriction."""
        predication, entry = contest.predications[number], self.candidates.entry(entry_number)
        judge = contest.judge if predication.clause.kind == "verb" else None
        rules, choices, total = self.rules.rules, [], 0.0
        for slot, (pair, option, label, role_number, rule, probability) in enumerate(picks):
            if label == NO_ROLE:
                continue
            role, verdict = ROLE_NAMES[role_number], _UNRESTRICTED
            _, filler = predication.restricted[slot]
            if judge and filler.senses:
                place = self.cues.place(predication.cues[slot], entry, role)
                verdict = judge(
                    Question._make((predication, slot, entry, role, place, contest.senses))
                )
            restrictions, broken, cost = verdict
            choices.append(
                Choice._make((slot, label, role, rules[rule], probability, restrictions, broken))
            )
            if cost:
                total += cost
                _charge(contest, pair, option, verdict)
        return Checked(predication.clause, predication, contest.senses, entry, choices, total)


def _charge(contest: Contest, pair: int, option: int, verdict: Verdict) -> None:
    """Having no role is no way out, so it costs as much."""
    costs, no_role = contest.poll.options["cost"], contest.poll.pairs[pair]["first_option"]
    costs[option], costs[no_role] = verdict.cost, max(verdict.cost, costs[no_role])
    contest.verdicts[option] = verdict


def _note_refusal(checked: Checked, leader: Checked) -> None:
    """A second choice costs its reading as much as the broken restriction would have."""
    ruled_out = {choice.slot for choice in checked.choices if choice.is_ruled_out}
    refused = [c for c in leader.choices if c.is_ruled_out and c.slot not in ruled_out]
    if refused:
        checked.refused = leader
        checked.cost += HARD * len(refused)


def _filled(batch: Batch, picks: Array) -> Array:
    """For each phrase, the roles of the others in its clause, as `role_bits`."""
    roles, filled = picks["role"].tolist(), []
    for first, end in batch.clauses[["first_phrase", "end_phrase"]].tolist():
        for phrase in range(first, end):
            filled.append(
                sum({1 << role for role in roles[first:phrase] + roles[phrase + 1 : end]})
            )
    return np.array(filled, np.int64)
