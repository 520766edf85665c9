"""What the teacher's and the scorer's training share: labels, batches and the optimiser loop."""

import logging
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from semantics.corpora.treebanks import GoldSentence

log = logging.getLogger(__name__)

CHOICES = 3  # weighted alternatives kept for each word's tag, and for its arc
FAST_BFLOAT = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
Targets = dict[str, NDArray[np.generic]]


@dataclass(frozen=True)
class Labels:
    """The tags and relations that a network can give."""

    tags: list[str]
    relations: list[str]

    @classmethod
    def of(cls, treebank: list[GoldSentence]) -> "Labels":
        tags = Counter(tag for sentence in treebank for tag in sentence.tags)
        relations = {relation for sentence in treebank for relation in sentence.relations}
        return cls(sorted(tag for tag, count in tags.items() if count >= 14), sorted(relations))

    def targets(self, sentence: GoldSentence) -> Targets:
        """Gold labels in the form of the teacher's. A rare tag is given no weight."""
        weights = np.zeros((len(sentence.forms), CHOICES), np.float32)
        weights[:, 0] = 1
        known = np.array([tag in self.tags for tag in sentence.tags])
        columns = {
            "tags": [self.tags.index(tag) if tag in self.tags else 0 for tag in sentence.tags],
            "heads": sentence.heads,
            "relations": [self.relations.index(relation) for relation in sentence.relations],
        }
        return {
            "tag_weights": weights * known[:, None],
            "arc_weights": weights,
            **{name: np.tile(np.array(ids)[:, None], CHOICES) for name, ids in columns.items()},
        }


def stack(targets: Sequence[Targets]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(np.stack([t[name] for t in targets])) for name in targets[0]}


def same_length_batches(lengths: Sequence[int], words: int, seed: int = 0) -> list[list[int]]:
    """Indices in shuffled batches of about `words` words, each of one sentence length."""
    rng = random.Random(seed)
    by_length = defaultdict(list)
    for index in rng.sample(range(len(lengths)), len(lengths)):
        by_length[lengths[index]].append(index)
    batches = []
    for length, indices in by_length.items():
        parts = -(-len(indices) * (length + 1) // words)
        batches += [indices[part::parts] for part in range(min(parts, len(indices)))]
    rng.shuffle(batches)
    return batches


def fit(
    model: nn.Module,
    epochs: list[list[list[int]]],
    loss_of: Callable[[list[int]], Tensor],
    rate: float,
    checkpoint: Path,
    half_precision: bool = False,
) -> None:
    """Train on each epoch's batches, resuming from the checkpoint if there is one."""
    optimiser = torch.optim.AdamW(
        model.parameters(), rate, betas=(0.9, 0.97), weight_decay=0.02, fused=True
    )
    steps, done = sum(map(len, epochs)), 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["epochs"]
    step = sum(map(len, epochs[:done]))
    model.train()
    for epoch, batches in enumerate(epochs[done:], done + 1):
        total = 0.0
        for batch in batches:
            step += 1
            optimiser.param_groups[0]["lr"] = rate * min(step / 100, 1, 1.5 * (1.01 - step / steps))
            optimiser.zero_grad()
            with torch.autocast("cpu", enabled=half_precision and FAST_BFLOAT):
                loss = loss_of(batch)
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2.0)
            optimiser.step()
            total += loss.item()
        state = {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "epochs": epoch}
        torch.save(state, checkpoint)
        log.info("%s: epoch %d, loss %.3f", checkpoint.stem, epoch, total / len(batches))
    model.eval()


def minimise(parameters: list[Tensor], loss: Callable[[], Tensor], iterations: int) -> None:
    """For a smooth loss over all the data at once."""
    optimiser = torch.optim.LBFGS(
        parameters, max_iter=iterations, history_size=6, line_search_fn="strong_wolfe"
    )

    def with_gradient() -> Tensor:
        optimiser.zero_grad()
        (total := loss()).backward()
        return total.detach()

    optimiser.step(with_gradient)
