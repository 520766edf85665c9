"""A pretrained reader that answers the questions made from the engine's own, faulty, analyses.

It first learns that kind of question from the treebank's.
"""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from semantics.build.neural.training import FAST_BFLOAT, fit, same_length_batches
from semantics.build.sources import pretrained
from semantics.corpora.squad import Paragraph, SquadQuestion

READER = "deepset/tinyroberta-squad2"
STUDIED = 12_000  # questions
_SHORTEST = 60  # characters. The reader has little to learn from a shorter sentence
_BATCH_PIECES, _RATE = 900, 6e-5


class _Example(NamedTuple):
    """A question and its sentence, in the reader's word pieces."""

    ids: list[int]
    offsets: list[tuple[int, int] | None]  # in the sentence; None for the question's pieces
    text: str
    answers: tuple[str, ...]

    def targets(self) -> list[tuple[int, int]]:
        """The first and last piece of each place that has the answer. Piece 0 means none."""
        targets = []
        for answer in self.answers:
            for match in re.finditer(rf"(?<!\w){re.escape(answer)}(?!\w)", self.text):
                inside = [
                    piece
                    for piece, span in enumerate(self.offsets)
                    if span and span[0] < match.end() and match.start() < span[1]
                ]
                targets += [(inside[0], inside[-1])] if inside else []
        return targets or [(0, 0)]


class ReadingTeacher:
    """The pretrained reader."""

    def __init__(self) -> None:
        torch.manual_seed(0)
        self._tokenizer = pretrained(AutoTokenizer, READER)
        self._model = pretrained(AutoModelForQuestionAnswering, READER).eval()
        self._model.base_model.embeddings.requires_grad_(False)

    def _examples(self, paragraphs: Sequence[Paragraph]) -> Iterator[_Example]:
        for paragraph in paragraphs:
            for question, answers in paragraph.questions:
                pieces = self._tokenizer(
                    question, paragraph.text, truncation=True, return_offsets_mapping=True
                )
                spans = zip(pieces["offset_mapping"], pieces.sequence_ids(), strict=True)
                offsets = [span if part == 1 else None for span, part in spans]
                yield _Example(pieces["input_ids"], offsets, paragraph.text, answers)

    def _odds(self, batch: Sequence[_Example]) -> Tensor:
        """The log probability of each first and last piece, for examples of one length."""
        output = self._model(torch.tensor([example.ids for example in batch]))
        is_told = torch.tensor([[span is not None for span in each.offsets] for each in batch])
        is_possible = (is_told[:, :, None] & is_told[:, None, :]).triu()
        is_possible[:, 0, 0] = True
        odds = output.start_logits.float()[:, :, None] + output.end_logits.float()[:, None, :]
        chances: Tensor = odds.masked_fill(~is_possible, -1e4).flatten(1).log_softmax(1)
        return chances.view_as(odds)

    def study(self, paragraphs: Sequence[Paragraph], checkpoint: Path) -> None:
        examples = list(self._examples([p for p in paragraphs if len(p.text) >= _SHORTEST]))
        examples = random.Random(0).sample(examples, min(len(examples), STUDIED))

        def loss_of(batch: list[int]) -> Tensor:
            chosen = [examples[index] for index in batch]
            right = (
                torch.stack([odds[target] for target in example.targets()]).logsumexp(0)
                for example, odds in zip(chosen, self._odds(chosen), strict=True)
            )
            return -torch.stack(list(right)).sum() / 16

        if batches := same_length_batches([len(each.ids) for each in examples], _BATCH_PIECES):
            fit(self._model, [batches], loss_of, _RATE, checkpoint, half_precision=True)

    @torch.inference_mode()
    def answered(self, paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
        """With the reader's answers in place of their own."""
        examples = list(self._examples(paragraphs))
        answers = [tuple[str, ...]()] * len(examples)
        self._model.to(torch.bfloat16 if FAST_BFLOAT else torch.float32)
        for batch in same_length_batches([len(each.ids) for each in examples], 2 * _BATCH_PIECES):
            odds = self._odds([examples[index] for index in batch])
            for index, chances in zip(batch, odds.exp(), strict=True):
                answers[index] = _answer(examples[index], chances)
        given = iter(answers)
        return [
            paragraph._replace(
                questions=tuple(SquadQuestion(q.text, next(given)) for q in paragraph.questions)
            )
            for paragraph in paragraphs
        ]


def _answer(example: _Example, chances: Tensor) -> tuple[str, ...]:
    if chances[0, 0] > 0.5:
        return ()
    chances[0, 0] = 0
    first, last = divmod(int(chances.argmax()), len(chances))
    (start, _), (_, end) = example.offsets[first] or (0, 0), example.offsets[last] or (0, 0)
    return (example.text[start:end],)
