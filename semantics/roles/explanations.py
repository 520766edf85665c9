"""Why a phrase has its role. The choice is made again when that is asked, and only then."""

from functools import partial
from typing import Any, Protocol

from semantics.knowledge.inventory import LABELS, ROLE_NAMES
from semantics.results import Explanation, RoleScore
from semantics.roles.assignment import score_of
from semantics.roles.choices import Predication, SenseShares
from semantics.roles.chooser import Contest, FrameChooser
from semantics.roles.votes import CORE, counts_for


class HasChooser(Protocol):
    """A language. It is what crosses between processes with a result, not its chooser."""

    @property
    def chooser(self) -> FrameChooser: ...


class Explainer:
    """Explains the roles of one clause."""

    __slots__ = ("_contest", "_language", "_predication", "_senses")

    def __init__(self, language: HasChooser, predication: Predication, senses: SenseShares) -> None:
        self._language, self._predication, self._senses = language, predication, senses
        self._contest: Contest | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return Explainer, (self._language, self._predication, self._senses)

    def __call__(self, slot: int) -> Explanation:
        chooser = self._language.chooser
        self._contest = self._contest or chooser.contest([self._predication], self._senses)
        return _explanation(chooser, self._contest, slot)


def _explanation(chooser: FrameChooser, contest: Contest, slot: int) -> Explanation:
    again = partial(chooser.contest, contest.predications, contest.senses)
    pick = contest.picks[slot]
    pair, options = contest.poll.pairs[pick["pair"]], contest.poll.options
    answer = _answer(contest, slot)
    others = [
        number
        for number in range(pair["first_option"], pair["end_option"])
        if options[number]["role"] != pick["role"]
    ]
    second = max(others, key=lambda number: score_of(options[number]))
    winner, runner_up = (_score(chooser, contest, slot, n) for n in (pick["option"], second))
    without_rule = again(chooser.rules.rules[pick["rule"]])
    if _answer(without_rule, slot) != answer:
        decided_by = "rule"
    elif contest.verdicts and _answer(again(uses_restrictions=False), slot) != answer:
        decided_by = "restriction"
    else:
        lead = {part: winner.parts[part] - runner_up.parts[part] for part in winner.parts}
        decided_by = "verb" if lead["verb"] > lead["rules"] + lead["network"] else "weights"
    return Explanation(decided_by, winner, runner_up)


def _answer(contest: Contest, slot: int) -> tuple[int, int]:
    return contest.picks[slot]["label"], contest.picks[slot]["role"]


def _score(chooser: FrameChooser, contest: Contest, slot: int, number: int) -> RoleScore:
    (pairs, ballots, options), (checked,) = contest.poll, contest.checked
    pair, option = pairs[contest.picks[slot]["pair"]], options[number]
    cast = ballots[pair["first_ballot"] : pair["end_ballot"]]
    rules = [chooser.rules.rules[ballot["rule"]] for ballot in cast if counts_for(ballot, option)]
    role = ROLE_NAMES[option["role"]]
    verdict = contest.verdicts.get(number)
    parts = {name: float(option[name]) for name in ("rules", "verb", "network")}
    return RoleScore(
        role or None,
        LABELS[option["label"]] if role else None,
        {**parts, "restrictions": 0.0 - float(option["cost"])},
        {rule.name: rule.weight for rule in sorted(rules, key=lambda rule: -rule.weight)},
        verdict.broken.name if verdict and verdict.broken else None,
        _holder(contest, slot, option, checked.predication),
    )


def _holder(contest: Contest, slot: int, option: Any, predication: Predication) -> int | None:
    """The head of another phrase that has the option's label, if only one phrase may."""
    slots = predication.clause.slots
    if option["label"] >= CORE or option["label"] == contest.picks[slot]["label"]:
        return None
    holders = zip(slots, contest.picks["label"].tolist(), strict=True)
    return next((other.head for other, label in holders if label == option["label"]), None)
