"""The small network that scores each stretch of each sentence as the answer, and no answer too.

A few times over, each word hears from its neighbours in the line and in the parse, and from the
word that stands for the question's anchor.
`scores` is written once, for NumPy here and for PyTorch in training.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from semantics.qa.answering.signals import QuestionView, SentenceView, Viewer
from semantics.qa.lexis import Lexis, unit_vectors
from semantics.runtime.tables import Array

ROUNDS = 3
NEIGHBOURS = ("before", "after", "head", "anchor")
EDGES = ("first", "last", "top")
Tensor = Any  # of NumPy or of PyTorch


class Batch(NamedTuple):
    """Questions with their sentences, end to end. Word 0 stands for a missing neighbour."""

    question_signals: Tensor
    question_vectors: Tensor
    question_of_sentence: Tensor
    sentence_of_word: Tensor
    is_word: Tensor
    signals: Tensor
    measures: Tensor  # with the word's vector
    before: Tensor
    after: Tensor
    head: Tensor
    anchor: Tensor
    first: Tensor  # the rest have a row for each stretch
    last: Tensor
    top: Tensor
    stretch_signals: Tensor
    stretch_measures: Tensor


class Operations(Protocol):
    """What the two libraries spell differently."""

    def take(self, table: Tensor, rows: Tensor) -> Tensor: ...
    def take_sum(self, table: Tensor, rows: Tensor) -> Tensor: ...
    def add_up(self, values: Tensor, groups: Tensor, count: int) -> Tensor: ...
    def drop(self, values: Tensor) -> Tensor: ...


def batch_of(
    examples: Sequence[tuple[QuestionView, Sequence[SentenceView]]], vectors: Array
) -> Batch:
    views = [view for _, sentences in examples for view in sentences]
    sizes = np.array([len(view.rows) for view in views])
    offsets = np.cumsum(sizes) - sizes + 1
    asked = unit_vectors(vectors[np.array([question.rows for question, _ in examples])])
    question_of = np.repeat(np.arange(len(examples)), [len(each) for _, each in examples])
    sentence_of = np.repeat(np.arange(len(views)), sizes)

    def joined(field: str) -> Array:
        return np.concatenate([getattr(view, field) for view in views])

    def padded(values: Array) -> Array:
        return np.concatenate([np.zeros_like(values[:1]), values])

    words, heads = unit_vectors(vectors[joined("rows")]), joined("heads")
    anchors = np.array([view.anchor for view in views])[sentence_of]
    places, starts = np.arange(1, sizes.sum() + 1), offsets[sentence_of]
    spans = joined("stretches") + np.repeat(offsets, [len(v.stretches) for v in views])[:, None]
    first, end, top = spans.T
    return Batch(
        np.array([question.signals for question, _ in examples], np.int64),
        asked.reshape(len(examples), -1),
        question_of,
        padded(sentence_of),
        padded(np.ones((len(places), 1), np.float32)),
        padded(joined("signals").astype(np.int64)),
        padded(np.hstack([joined("measures"), words], dtype=np.float32)),
        padded(np.where(places > starts, places - 1, 0)),
        padded(np.where(places + 1 < starts + sizes[sentence_of], places + 1, 0)),
        padded(np.where(heads >= 0, heads + starts, 0)),
        padded(np.where(anchors >= 0, anchors + starts, 0)),
        first,
        end - 1,
        top,
        joined("stretch_signals").astype(np.int64),
        joined("stretch_measures").astype(np.float32),
    )


def scores(batch: Batch, weights: Mapping[str, Tensor], do: Operations) -> tuple[Tensor, Tensor]:
    """The log odds of each stretch, and of no answer to each question."""

    def layer(name: str, values: Tensor) -> Tensor:
        return values @ weights[name]

    question_of_word = batch.question_of_sentence[batch.sentence_of_word]
    question = do.take_sum(weights["signals"], batch.question_signals)
    question = do.drop((question + layer("question", batch.question_vectors)).clip(min=0))

    def asked(name: str) -> Tensor:
        return do.take(layer(name, question), question_of_word)

    words = do.take_sum(weights["signals"], batch.signals) + layer("measures", batch.measures)
    words = do.drop((words + asked("asked")).clip(min=0)) * batch.is_word
    for turn in range(ROUNDS):
        heard = layer(f"self {turn}", words) + asked(f"asked {turn}")
        heard = heard + layer(f"children {turn}", do.add_up(words, batch.head, len(words))) / 2
        for name in NEIGHBOURS:
            heard = heard + layer(f"{name} {turn}", do.take(words, getattr(batch, name)))
        words = (words + heard.clip(min=0) * (1 + asked(f"gate {turn}"))) * batch.is_word
    pooled = layer("pool", words).clip(min=0)
    pooled = do.add_up(pooled, batch.sentence_of_word, len(batch.question_of_sentence)) / 16
    stretches = layer("stretch", batch.stretch_measures)
    stretches = stretches + do.take_sum(
        weights["signals"][:, : pooled.shape[1]], batch.stretch_signals
    )
    around = asked("asked stretch") + do.take(layer("sentence", pooled), batch.sentence_of_word)
    for name in EDGES:
        stretches = stretches + do.take(layer(name, words) + around, getattr(batch, name))
    return layer("answer", stretches.clip(min=0))[:, 0], layer("no answer", question)[:, 0]


class _NumPy:
    """The operations at question time."""

    def take(self, table: Array, rows: Array) -> Tensor:
        return table[rows]

    def take_sum(self, table: Array, rows: Array) -> Tensor:
        return table[rows].sum(1)

    def add_up(self, values: Array, groups: Array, count: int) -> Tensor:
        return (groups == np.arange(count)[:, None]).astype(np.float32) @ values

    def drop(self, values: Array) -> Tensor:
        return values


class _Rows(dict[str, int]):
    """Of the signals. Row 0 is for one that training never met."""

    def __missing__(self, name: str) -> int:
        return 0


class Ranker:
    """The trained network."""

    def __init__(self, lexis: Lexis) -> None:
        self._lexis = lexis
        rows = _Rows((name, row) for row, name in enumerate(lexis.table.strings("signals"), 1))
        self.viewer = Viewer(lexis, rows.__getitem__)

    @cached_property
    def _weights(self) -> dict[str, Array]:
        with np.load(self._lexis.table.folder / "ranker.npz") as file:
            weights = {name: file[name].astype(np.float32) for name in file.files}
        weights["signals"] *= weights.pop("signal scales")
        return weights

    def __call__(
        self, question: QuestionView, sentences: list[SentenceView]
    ) -> tuple[Array, float]:
        batch = batch_of([(question, sentences)], self._lexis.vectors)
        stretches, (no_answer,) = scores(batch, self._weights, _NumPy())
        return stretches, float(no_answer)


ranker_of = lru_cache(8)(Ranker)
