"""Learn one space for senses and words, in which a sense is close to the words used with it."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from semantics.build.senses.encodings import Encodings
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Array
from semantics.senses.likeness import SENSE_LENGTH, Vectors
from semantics.senses.surroundings import NO_TIE

SIZE, MOST_WORDS = 112, 40_000
EPOCHS, BATCH, RATE = 3, 768, 2e-3
RUNS = 3  # from the same start; their mean is steadier than any one
SENSE_RESIDUE_RATE, WORD_RESIDUE_RATE = 0.06, 0.02
WORD_DROPOUT, RESIDUE_DROPOUT = 0.15, 0.3
_VIEW_WEIGHTS = (1.0, 0.3, 0.1, 0.3, 0.3)  # to start from
_SHARPNESS = 5.0
_COMMONEST_AXES = 2  # they tell only a gloss's part of speech


class SenseLessons(NamedTuple):
    """A row for each labelled word. The last three columns are as in `Surroundings`."""

    firsts: Array  # its first sense
    sizes: Array
    ranks: Array  # of the right sense
    chances: Array  # of taking part in an epoch
    prior_weights: Array  # how far its sense follows from frequency
    bound: Array
    ties: Array
    near: Array


class SenseSpace(nn.Module):
    """A vector is a learned view of its encodings, plus a residue for what was seen of it."""

    def __init__(self, encodings: Encodings, ties: int) -> None:
        super().__init__()
        self.gloss_rows = encodings.gloss_rows
        self.glosses, self.traits, self.words = map(
            torch.from_numpy, (encodings.glosses, encodings.traits, encodings.words)
        )
        components = self.glosses.shape[-1]
        axes = torch.eye(components, _COMMONEST_AXES + SIZE)[:, _COMMONEST_AXES:]
        self.views = nn.Parameter(torch.tensor(_VIEW_WEIGHTS)[:, None].repeat(1, components))
        self.from_gloss = nn.Parameter(axes.clone())
        self.from_traits = nn.Parameter(torch.zeros(self.traits.shape[1], SIZE))
        self.from_word = nn.Parameter(torch.cat([0.7 * axes, 0.5 * axes]))
        self.gates = nn.Parameter(torch.full((ties, SIZE), 0.3))
        self.tie_vectors = nn.Parameter(torch.zeros(ties, SIZE))
        self.strengths = nn.Parameter(torch.ones(3))
        self.sense_residues = nn.Parameter(torch.zeros(len(self.glosses), SIZE))
        self.word_residues = nn.Parameter(torch.zeros(len(self.words), SIZE))

    def sense_vectors(self, rows: Tensor) -> Tensor:
        vectors = (self.glosses[rows].float() * self.views).sum(1) @ self.from_gloss
        vectors = vectors + self.traits[rows] @ self.from_traits
        is_kept = functional.dropout(torch.ones(len(rows), 1), RESIDUE_DROPOUT, self.training)
        residues = functional.embedding(rows, self.sense_residues, sparse=True)
        return functional.normalize(vectors + residues * is_kept * (1 - RESIDUE_DROPOUT))

    def word_vectors(self, rows: Tensor) -> Tensor:
        residues = functional.embedding(rows, self.word_residues, sparse=True)
        return self.words[rows] @ self.from_word + residues

    def forward(self, synsets: Array, bound: Tensor, ties: Tensor, near: Tensor) -> Tensor:
        """The score of each (example, candidate): by the words bound, all those near, and one."""
        rows, places = torch.from_numpy(self.gloss_rows[synsets].astype(int)).unique(
            return_inverse=True
        )
        senses = functional.embedding(places, self.sense_vectors(rows))
        context = torch.cat([bound, near], 1)
        is_seen = (context >= 0) & (torch.rand(context.shape) > WORD_DROPOUT)
        rows, places = context.clamp(min=0).unique(return_inverse=True)
        words = functional.embedding(places, self.word_vectors(rows)) * is_seen[..., None]
        bound_words, near_words = words.split([bound.shape[1], near.shape[1]], 1)
        tied = (bound_words * functional.embedding(ties, self.gates)).sum(1)
        tied += functional.embedding_bag(ties, self.tie_vectors, mode="sum", padding_idx=NO_TIE)
        topic = near_words.sum(1) / (2 + is_seen[:, bound.shape[1] :].sum(1, keepdim=True)).sqrt()
        products = senses @ torch.cat([tied[:, None], topic[:, None], near_words], 1).mT
        by_ties, by_topic, by_each = products.split([1, 1, near.shape[1]], 2)
        by_cue = by_each.amax(2, keepdim=True).relu()
        return _SHARPNESS * torch.cat([by_ties, by_topic, by_cue], 2) @ self.strengths


def trained_space(
    encodings: Encodings, ties: int, lessons: SenseLessons, wordnet: WordNet
) -> SenseSpace:
    spaces = [SenseSpace(encodings, ties) for _ in range(RUNS)]
    for seed, space in enumerate(spaces):
        _train(space, lessons, wordnet, seed)
    states = [run.state_dict() for run in spaces]
    space.load_state_dict({name: sum(state[name] for state in states) / RUNS for name in states[0]})
    space.eval()
    return space


def _train(space: SenseSpace, lessons: SenseLessons, wordnet: WordNet, seed: int) -> None:
    """The vectors learn what frequency leaves unexplained."""
    torch.manual_seed(seed)
    shared = [weights for name, weights in space.named_parameters() if "residues" not in name]
    adam = torch.optim.Adam(shared, RATE)
    residues = [
        {"params": [space.sense_residues], "lr": SENSE_RESIDUE_RATE},
        {"params": [space.word_residues], "lr": WORD_RESIDUE_RATE},
    ]
    adagrad = torch.optim.Adagrad(residues, initial_accumulator_value=0.3)
    counts = np.bincount(lessons.firsts + lessons.ranks, lessons.chances, len(wordnet.counts))
    batches = _batches(lessons, seed)
    for step, chosen in enumerate(batches):
        adam.param_groups[0]["lr"] = RATE * min(1, 2 * (1 - step / len(batches)))
        space.zero_grad()
        batch = SenseLessons(*(column[chosen] for column in lessons))
        _loss(space, batch, counts, wordnet).backward()
        adam.step()
        with torch.sparse.check_sparse_tensor_invariants(False):
            adagrad.step()


def _batches(lessons: SenseLessons, seed: int) -> list[Array]:
    """The words of a batch have about as many senses as each other."""
    rng, batches = np.random.default_rng(seed), []
    for _ in range(EPOCHS):
        drawn = rng.permutation(np.flatnonzero(rng.random(len(lessons.ranks)) < lessons.chances))
        drawn = drawn[np.argsort(lessons.sizes[drawn], kind="stable")]
        firsts = rng.permutation(np.arange(0, len(drawn), BATCH))
        batches += [drawn[first : first + BATCH] for first in firsts]
    return batches


def _loss(space: SenseSpace, batch: SenseLessons, counts: Array, wordnet: WordNet) -> Tensor:
    ranks = np.arange(batch.sizes.max())
    is_sense = ranks < batch.sizes[:, None]
    senses = batch.firsts[:, None] + np.where(is_sense, ranks, 0)
    others = counts[senses] - np.where(ranks == batch.ranks[:, None], batch.chances[:, None], 0)
    priors = batch.prior_weights[:, None] * np.log(others.clip(0) + 1.5 / (ranks + 1.5))
    columns = (torch.from_numpy(column).long() for column in (batch.bound, batch.ties, batch.near))
    scores = space(wordnet.senses.values[senses], *columns)
    scores = scores + torch.from_numpy(np.where(is_sense, priors, -1e4)).float()
    return functional.cross_entropy(scores, torch.from_numpy(batch.ranks), reduction="sum")


@torch.no_grad()
def export_space(space: SenseSpace, commonness: Array) -> tuple[Vectors, Array]:
    """The tables, and each word's row in them. A rare word takes that of the likest common one."""
    senses = space.sense_vectors(torch.arange(len(space.glosses))).numpy()
    words = space.word_vectors(torch.arange(len(space.words)))
    order = torch.from_numpy(np.argsort(-commonness, kind="stable"))
    kept, rare = order[:MOST_WORDS], order[MOST_WORDS:]
    rows = torch.zeros(len(words), dtype=torch.long)
    rows[kept] = torch.arange(len(kept))
    directions = functional.normalize(words[kept])
    for part in rare.split(2000):
        rows[part] = (words[part] @ directions.T).argmax(1)
    scales = words[kept].abs().amax(1).clamp(min=1e-6) / 127
    vectors = Vectors(
        space.gloss_rows,
        np.rint(SENSE_LENGTH * senses).clip(-127, 127).astype(np.int8),
        (words[kept] / scales[:, None]).round().numpy().astype(np.int8),
        scales.numpy(),
        space.gates.numpy(),
        space.tie_vectors.numpy(),
    )
    return vectors, rows.numpy().astype(np.uint16)
