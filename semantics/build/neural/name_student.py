"""Training for the network that finds names. `entities.name_network` runs what this exports."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from semantics.build.name_labels import Example
from semantics.build.neural.training import fit
from semantics.entities.name_network import BEGINS, CONTINUES, KINDS, OUTSIDE, PLACES
from semantics.entities.name_signals import CONTEXT, ONE, REACH, Inputs
from semantics.parsing.features import HASHED_ROWS
from semantics.runtime.tables import Array, Table

EMBEDDED, WORD_SIZE, CONTEXT_SIZE = 24, 48, 96
EPOCHS = 12
_LISTED_SIGNALS = len(KINDS) + 1  # the last ones: what the word often names


class Batch(NamedTuple):
    """The inputs of some sentences as tensors, and what is to be learned from them."""

    rows: Tensor
    signals: Tensor
    contexts: Tensor
    places: Tensor  # of each candidate
    shares: Tensor  # (name, candidate): its part in the mean over the name's words
    kinds: Tensor  # (name, kind)


def batch_of(examples: Sequence[Example], rows: Array, inputs: Inputs) -> Batch:
    """`rows` are the scorer's features of each word."""
    candidates = inputs.contexts[:, REACH]
    places, owners = np.full(len(rows), OUTSIDE), np.full(len(rows), -1)
    kinds, first = list[Array](), 0
    for example in examples:
        for name in example.names:
            words = slice(first + name.first, first + name.end)
            places[words], owners[words] = CONTINUES, len(kinds)
            places[words.start] = BEGINS
            kinds.append(name.kinds)
        first += len(example.forms)
    members = owners[candidates] == np.arange(len(kinds))[:, None]
    return Batch(
        torch.tensor(rows),
        torch.tensor(inputs.signals / ONE).half(),
        torch.tensor(inputs.contexts),
        torch.tensor(places[candidates]),
        torch.tensor(members / members.sum(1, keepdims=True).clip(1)).half(),
        torch.tensor(np.reshape(kinds, (-1, len(KINDS)))).float(),
    )


class NameStudent(nn.Module):
    """The network, with the dropout that keeps it from learning its names by heart."""

    def __init__(self, rows: int, signals: int) -> None:
        super().__init__()
        self.embeddings = nn.EmbeddingBag(rows, EMBEDDED, mode="sum")
        nn.init.zeros_(self.embeddings.weight)
        self.word = nn.Linear(signals, WORD_SIZE)
        self.context = nn.Linear(CONTEXT * WORD_SIZE, CONTEXT_SIZE)
        self.output = nn.Linear(CONTEXT_SIZE, len(PLACES) + len(KINDS))

    def loss(self, batch: Batch) -> Tensor:
        signals, rates = batch.signals.float(), torch.where(batch.rows > HASHED_ROWS, 0.5, 0.15)
        signals[torch.rand(len(signals)) < 0.2, -_LISTED_SIGNALS:] = 0
        kept = (torch.rand(batch.rows.shape) > rates).float()
        embedded = self.embeddings(batch.rows, per_sample_weights=kept)
        words = self.word(signals) + functional.pad(embedded, (0, WORD_SIZE - EMBEDDED))
        words = functional.pad(functional.dropout(words.relu(), 0.15), (0, 0, 0, 1))
        hidden = self.context(functional.embedding(batch.contexts % len(words), words).flatten(1))
        places, kinds = self.output(functional.dropout(hidden.relu(), 0.15)).tensor_split(
            [len(PLACES)], 1
        )
        loss = functional.cross_entropy(places, batch.places, reduction="sum")
        loss += functional.cross_entropy(batch.shares.float() @ kinds, batch.kinds, reduction="sum")
        return loss / max(len(places), 1)

    def export(self, table: Table) -> None:
        embeddings = self.embeddings.weight.detach().numpy()
        scale = max(np.abs(embeddings).max(), 1e-6) / 127
        table.write(
            embeddings=np.round(embeddings / scale).astype(np.int8), scale=np.array([scale], "f4")
        )
        for name in ("word", "context", "output"):
            layer = getattr(self, name)
            weights = torch.vstack([layer.weight.T, layer.bias])
            table.write(**{name: weights.detach().half().numpy()})


def train_names(batches: list[Batch], rows: int, table: Table, checkpoint: Path) -> None:
    """`rows` is the size of the scorer's embedding table."""
    torch.manual_seed(0)
    rng, student = random.Random(0), NameStudent(rows, batches[0].signals.shape[1])
    epochs = [[[n] for n in rng.sample(range(len(batches)), len(batches))] for _ in range(EPOCHS)]
    checkpoint.unlink(missing_ok=True)
    fit(student, epochs, lambda chosen: student.loss(batches[chosen[0]]), 3e-3, checkpoint)
    student.export(table)
