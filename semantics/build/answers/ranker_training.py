"""Training the network of `qa/answering/ranker.py`."""

import logging
import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from semantics.build.answers.lessons import Lesson
from semantics.build.neural.training import FAST_BFLOAT
from semantics.qa.answering.ranker import EDGES, NEIGHBOURS, ROUNDS, Batch, batch_of, scores
from semantics.runtime.tables import Array, Table

log = logging.getLogger(__name__)

_WIDTH, _STRETCH_WIDTH = 96, 48
_BATCH, _RATE, _DECAY, _DROPOUT = 32, 4e-3, 0.15, 0.15
_SIGNAL_DROPOUT = 0.6  # of the dropout, the share at which a signal is taken for an unknown one
_LEAST_USES = 25  # of a signal that gets a vector
_MOST_SIGNALS = 6000
_GOOD_ENOUGH = 0.4  # with no stretch of this F1, the right choice is no answer
_SHARPNESS = 5  # a stretch's worth is its F1 to this power


class _Torch:
    """The operations in training."""

    def __init__(self, dropout: float) -> None:
        self._dropout = dropout

    def take(self, table: Tensor, rows: Tensor) -> Tensor:
        return table.index_select(0, rows)

    def take_sum(self, table: Tensor, rows: Tensor) -> Tensor:
        rows = rows * (torch.rand(rows.shape) >= self._dropout * _SIGNAL_DROPOUT)
        return nn.functional.embedding_bag(rows, table.contiguous(), mode="sum")

    def add_up(self, values: Tensor, groups: Tensor, count: int) -> Tensor:
        return values.new_zeros(count, values.shape[1]).index_add(0, groups, values)

    def drop(self, values: Tensor) -> Tensor:
        return values * (torch.rand_like(values) >= self._dropout) / (1 - self._dropout)


class Trainer:
    """`names`: the signals that the lessons number from 0. The rare ones share one vector."""

    def __init__(self, lessons: Sequence[Lesson], names: Sequence[str], vectors: Array) -> None:
        self._lessons, self._vectors = list(lessons), vectors
        uses = np.zeros(len(names), np.int64)
        for question, sentences, _ in lessons:
            rows = [
                question.signals,
                *(v.signals for v in sentences),
                *(v.stretch_signals for v in sentences),
            ]
            uses[np.concatenate([each.ravel() for each in rows])] += 1  # once for each lesson
        kept = [n for n in np.argsort(-uses)[:_MOST_SIGNALS] if uses[n] >= _LEAST_USES and names[n]]
        self._names, self._rows = [names[n] for n in kept], np.zeros(len(names), np.int64)
        self._rows[kept] = np.arange(1, len(kept) + 1)
        torch.manual_seed(0)
        self._weights = _initial_weights(self._batch(self._lessons[:1]), len(kept) + 1)

    def _batch(self, lessons: Sequence[Lesson]) -> Batch:
        batch = batch_of([(each.question, each.sentences) for each in lessons], self._vectors)
        renumbered = {f: self._rows[getattr(batch, f)] for f in Batch._fields if "signals" in f}
        return Batch(
            *(torch.from_numpy(np.ascontiguousarray(a)) for a in batch._replace(**renumbered))
        )

    def _choices(self, lessons: Sequence[Lesson], dropout: float) -> tuple[Tensor, Tensor]:
        """Log probabilities and F1, in a row for each lesson. The first choice is no answer."""
        with torch.autocast("cpu", enabled=FAST_BFLOAT):
            rough = scores(self._batch(lessons), self._weights, _Torch(dropout))
        stretches, no_answer = (each.float() for each in rough)
        sizes = torch.tensor([len(lesson.marks) for lesson in lessons])
        is_stretch = torch.arange(int(sizes.max())) < sizes[:, None]
        odds = torch.full(is_stretch.shape, -1e4).masked_scatter(is_stretch, stretches)
        marks = torch.from_numpy(np.concatenate([lesson.marks for lesson in lessons])).float()
        marks = torch.zeros(is_stretch.shape).masked_scatter(is_stretch, marks)
        is_unanswered = (marks.amax(1, keepdim=True) < _GOOD_ENOUGH).float()
        odds = torch.cat([no_answer[:, None], odds], 1)
        return odds.log_softmax(1), torch.cat([is_unanswered, marks], 1)

    def train(self, epochs: int, held_out: Sequence[Lesson]) -> None:
        steps = epochs * -(-len(self._lessons) // _BATCH)
        optimiser = torch.optim.AdamW(
            self._weights.values(), _RATE, weight_decay=_DECAY, fused=True
        )
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / 100, 1.0, 1.5 * (1 - step / steps))
        )
        chance = random.Random(0)
        for epoch in range(epochs):
            chance.shuffle(self._lessons)
            for start in range(0, len(self._lessons), _BATCH):
                chances, marks = self._choices(self._lessons[start : start + _BATCH], _DROPOUT)
                worth = (marks / marks.amax(1, keepdim=True)) ** _SHARPNESS
                loss = -(chances + (worth + 1e-12).log()).logsumexp(1).mean()
                optimiser.zero_grad()
                loss.backward()
                nn.utils.clip_grad_norm_(self._weights.values(), 2.0)
                optimiser.step()
                schedule.step()
            log.info("Epoch %d: held-out F1 %.1f.", epoch + 1, self.f1(held_out))

    @torch.no_grad()
    def f1(self, lessons: Sequence[Lesson]) -> float:
        """Of the likeliest stretch."""
        total = 0.0
        for start in range(0, len(lessons), _BATCH):
            chances, marks = self._choices(lessons[start : start + _BATCH], 0.0)
            total += float(marks[:, 1:].gather(1, chances[:, 1:].argmax(1, keepdim=True)).sum())
        return 100 * total / max(len(lessons), 1)

    def write(self, table: Table) -> None:
        weights = {name: tensor.detach().numpy() for name, tensor in self._weights.items()}
        signals = weights.pop("signals")
        weights["signal scales"] = np.abs(signals).max(1, keepdims=True) / 127
        arrays = {name: values.astype(np.float16) for name, values in weights.items()}
        arrays["signals"] = (signals / weights["signal scales"]).round().astype(np.int8)
        table.write(signals=self._names)
        np.savez(table.folder / "ranker.npz", **arrays)


def _initial_weights(batch: Batch, signals: int) -> dict[str, Tensor]:
    square, narrowing = (_WIDTH, _WIDTH), (_WIDTH, _STRETCH_WIDTH)
    shapes = {
        "question": (batch.question_vectors.shape[1], _WIDTH),
        "measures": (batch.measures.shape[1], _WIDTH),
        "asked": square,
        **dict.fromkeys(["pool", "asked stretch", *EDGES], narrowing),
        "stretch": (batch.stretch_measures.shape[1], _STRETCH_WIDTH),
        "sentence": (_STRETCH_WIDTH, _STRETCH_WIDTH),
        "answer": (_STRETCH_WIDTH, 1),
        "no answer": (_WIDTH, 1),
    }
    weights = {name: torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
    for turn in range(ROUNDS):
        for name in ("self", "asked", "gate", "children", *NEIGHBOURS):
            weights[f"{name} {turn}"] = torch.randn(square) * 0.04
    weights["signals"] = torch.randn(signals, _WIDTH) * 0.02
    return {name: values.requires_grad_() for name, values in weights.items()}
