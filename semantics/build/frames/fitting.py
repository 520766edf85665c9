"""Fit the weights of the choice: the rules' first, so that they stand alone, then the network's."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from semantics.build.frames.examples import Example
from semantics.build.frames.lessons import Lesson, log_sums, scored_entries
from semantics.build.neural.training import fit, minimise
from semantics.knowledge.inventory import LABELS, ROLE_NAMES
from semantics.knowledge.rules import RoleRule
from semantics.roles.chooser import FrameChooser
from semantics.roles.codes import paired
from semantics.roles.learned import VERB_FEATURES
from semantics.roles.network import Network
from semantics.roles.shortlist import CONTEXT_STEP, ContextWeights, context_features
from semantics.runtime.tables import Array, read_only

HIDDEN = 64
RULE_EPOCHS, RULE_PENALTY = 3, 2e-4
CONTEXT_PENALTY = 0.5
RAREST_FEATURE = 3  # the times that the network must see a feature to keep it
# A rule's name and, further down its table, a weight that is marked as the build's to set.
_FITTED = re.compile(r'(name = "([^"]+)"[^\n]*\n(?:[^\n]+\n)*?weight = )\S+(  # fitted)')


def fit_context(chooser: FrameChooser, examples: Sequence[Example]) -> ContextWeights:
    """A logistic regression among each word's rolesets, on top of their senses and shares."""
    batch, candidates, is_right = scored_entries(chooser, examples)
    has_rivals = np.bincount(candidates["clause"])[candidates["clause"]] > 1
    candidates, is_right = candidates[has_rivals], is_right[has_rivals]
    numbers, clauses = np.unique(candidates["clause"], return_inverse=True)
    features = [context_features(batch, number).tolist() for number in numbers]
    rolesets = chooser.candidates.arrays.entries["roleset"][candidates["entry"]].tolist()
    sizes = np.array([len(features[clause]) for clause in clauses], int)
    codes = np.array(
        [paired(r, code) for r, c in zip(rolesets, clauses, strict=True) for code in features[c]],
        np.int32,
    )
    known = np.unique(codes[is_right.repeat(sizes)])
    is_known = np.isin(codes, known)
    rows = torch.tensor(known.searchsorted(codes[is_known]))
    owners = torch.tensor(np.arange(len(sizes)).repeat(sizes)[is_known])
    offsets = torch.tensor(candidates["score"].copy()).float()
    example_weights = torch.tensor([examples[number].weight for number in numbers])
    weights = torch.zeros(len(known), requires_grad=True)

    def loss() -> Tensor:
        scores = offsets.index_add(0, owners, weights.index_select(0, rows))
        costs = log_sums(scores, torch.tensor(clauses), len(numbers)) - scores[is_right]
        return example_weights @ costs + CONTEXT_PENALTY * weights.square().sum()

    minimise([weights], loss, 60)
    steps = (weights.detach() / CONTEXT_STEP).round().clamp(-127, 127).numpy().astype(np.int8)
    is_kept = np.abs(steps) > 1
    return ContextWeights(read_only(known[is_kept]), read_only(np.insert(steps[is_kept], 0, 0)))


class RuleWeights(nn.Module):
    """The weights of the entries, and of the rules that are `marked` as fitted.

    The other rules are left out, or the network would learn to undo what their author meant.
    Unless `is_free`, the marked ones keep the weights that they have.
    """

    def __init__(self, rules: Sequence[RoleRule], marked: set[str], is_free: bool) -> None:
        super().__init__()
        self._names = [rule.name for rule in rules]
        self._is_marked = torch.tensor([name in marked for name in self._names])
        written = torch.tensor([0.0 if is_free else rule.weight for rule in rules])
        self.fitted = nn.Parameter(written, requires_grad=is_free)
        self.verb = nn.Parameter(torch.zeros(len(VERB_FEATURES)))

    @property
    def by_name(self) -> dict[str, float]:
        return dict(zip(self._names, self.fitted.tolist(), strict=True))

    def forward(self, lesson: Lesson) -> Tensor:
        votes = (self.fitted * self._is_marked).index_select(0, lesson.voters)
        return (lesson.verb_features @ self.verb).index_add(0, lesson.voted, votes)

    def fit(self, lessons: Sequence[Lesson], checkpoint: Path) -> None:
        def loss_of(batch: list[int]) -> Tensor:
            lesson = lessons[batch[0]]
            return lesson.loss(self(lesson)) + RULE_PENALTY * self.fitted.square().sum()

        checkpoint.unlink(missing_ok=True)
        fit(self, _epochs(lessons, RULE_EPOCHS), loss_of, 0.03, checkpoint)
        for weights in (self.fitted, self.verb):
            weights.data = weights.data.round(decimals=1)  # as they will be written


def fitted_rules(text: str) -> set[str]:
    """The rules of a file whose weights are marked `# fitted`."""
    return {match[2] for match in _FITTED.finditer(text)}


def with_weights(text: str, weights: dict[str, float]) -> str:
    return _FITTED.sub(lambda match: f"{match[1]}{weights[match[2]] + 0:.1f}{match[3]}", text)


def fit_network(
    lessons: Sequence[Lesson], rules: RuleWeights, epochs: int, checkpoint: Path
) -> Network:
    """It learns what the rules and the entries leave over."""
    torch.manual_seed(0)
    seen = torch.cat([lesson.features[lesson.pair_weights > 0] for lesson in lessons]).numpy()
    codes, counts = np.unique(seen, return_counts=True)
    codes, counts = codes[counts >= RAREST_FEATURE], counts[counts >= RAREST_FEATURE]
    rows = [torch.tensor(_rows(codes, lesson.features.numpy())) for lesson in lessons]
    with torch.no_grad():
        bases = [rules(lesson) for lesson in lessons]
    vectors = nn.Embedding(len(codes) + 1, HIDDEN, padding_idx=0)
    label_output = nn.Linear(HIDDEN, len(LABELS), bias=False)
    role_output = nn.Linear(HIDDEN, len(ROLE_NAMES), bias=False)
    nn.init.normal_(vectors.weight[1:], std=0.02)
    nn.init.zeros_(role_output.weight)
    rarity = torch.tensor([0.0, *(0.08 + 1.5 / (2 + counts))]).float()  # how often it is dropped

    def loss_of(batch: list[int]) -> Tensor:
        lesson, known = lessons[batch[0]], rows[batch[0]]
        known = known * (torch.rand(known.shape) > rarity[known])
        sums = nn.functional.embedding_bag(known, vectors.weight, mode="sum", padding_idx=0)
        hidden = nn.functional.dropout(sums.relu(), 0.2)
        of_roles = role_output(hidden).gather(1, lesson.roles) * (lesson.roles > 0)
        scores = label_output(hidden)
        scores = scores + nn.functional.pad(of_roles, (0, len(LABELS) - of_roles.shape[1]))
        of_options = scores.flatten().index_select(0, lesson.pairs * len(LABELS) + lesson.labels)
        return lesson.loss(bases[batch[0]] + of_options)

    checkpoint.unlink(missing_ok=True)
    layers = nn.ModuleList([vectors, label_output, role_output])
    fit(layers, _epochs(lessons, epochs), loss_of, 5e-3, checkpoint)
    step = vectors.weight.detach().abs().max() / 127
    scale = 0.92 * step  # some features were always dropped in training
    arrays = (
        codes.astype(np.int32),
        (vectors.weight.detach() / step).round().to(torch.int8).numpy(),
        (scale * label_output.weight.detach()).T.contiguous().numpy(),
        (scale * role_output.weight.detach()).numpy(),
    )
    return Network(*map(read_only, arrays))


def _rows(known: Array, codes: Array) -> Array:
    """As `row_of`, for many."""
    places = known.searchsorted(codes).clip(max=len(known) - 1)
    return np.where(known[places] == codes, places + 1, 0)


def _epochs(lessons: Sequence[Lesson], count: int) -> list[list[list[int]]]:
    steps, rng = [[number] for number in range(len(lessons))], random.Random(0)
    return [rng.sample(steps, len(steps)) for _ in range(count)]
