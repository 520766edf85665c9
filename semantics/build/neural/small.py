"""Train and export the network of a language with a small treebank."""

import random
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from semantics.build.neural.network import SyntaxNetwork
from semantics.build.neural.training import Labels, Targets, fit, same_length_batches, stack
from semantics.build.small_treebanks import Normaliser, Tree, simple_clauses
from semantics.corpora.treebanks import GoldSentence
from semantics.languages.case_marking import CaseMarking
from semantics.languages.case_marking.small_network import LEXICAL, ROWS, SmallFeatures
from semantics.text.sentences import Given

WORD_SIZE, HIDDEN, LAYERS, DROPOUT = 64, 72, 2, 0.3
EPOCHS, COPIES, BATCH_WORDS, RATE = 42, 7, 350, 5e-3
HIDDEN_WORDS = 0.3  # the share of words whose identity is hidden in training


class Small(nn.Module):
    """A small syntax network over a dictionary's features."""

    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.table = nn.Parameter(0.05 * torch.randn(ROWS, WORD_SIZE))
        self.view_tags = nn.Linear(len(labels.tags), WORD_SIZE)
        self.dropout = nn.Dropout(DROPOUT / 2)
        sizes = (len(labels.tags), len(labels.relations))
        self.syntax = SyntaxNetwork(WORD_SIZE, HIDDEN, LAYERS, *sizes, DROPOUT)

    def states(self, features: Tensor, shares: Tensor) -> Tensor:
        words = nn.functional.embedding(features, self.table).sum(2)
        return self.syntax.encode(self.dropout(words + 4 * self.view_tags(shares)))

    def forward(self, features: Tensor, shares: Tensor) -> tuple[Tensor, Tensor]:
        """Log probabilities of (sentence, word, tag) and of (sentence, word, head, relation)."""
        states = self.states(features, shares)
        arcs = self.syntax.arcs(states)
        heads = torch.arange(arcs.shape[2]).expand_as(arcs)
        return self.syntax.tags(states), self.syntax.relations(states, heads) + arcs[..., None]


def train_small_network(
    language: CaseMarking, treebank: list[GoldSentence], checkpoint: Path
) -> None:
    rng, scorer = random.Random(0), language.written_scorer()
    torch.manual_seed(0)
    labels, features = Labels(scorer.tags, scorer.relations), SmallFeatures(language.dictionary)

    def lesson(tree: Tree) -> Targets:
        gold = _gold(tree)
        words = list(map(scorer.word, gold.forms))
        inputs = {"features": features(gold.forms, words), "shares": scorer.tag_shares(words)}
        return labels.targets(gold) | inputs | {"shares": inputs["shares"].astype(np.float32)}

    trees = list(map(Normaliser(language), treebank))
    lessons, rounds = list(map(lesson, trees)), []
    for _ in range(COPIES):
        copies = [lesson(clause) for tree in trees for clause in simple_clauses(tree, rng)]
        rounds.append([*range(len(trees)), *range(len(lessons), len(lessons) + len(copies))])
        lessons += copies
    epochs = []
    for epoch in range(EPOCHS):
        chosen = rounds[epoch % COPIES]
        batches = same_length_batches([len(lessons[i]["tags"]) for i in chosen], BATCH_WORDS, epoch)
        epochs.append([[chosen[i] for i in batch] for batch in batches])
    model = Small(labels)

    def loss_of(batch: list[int]) -> Tensor:
        targets = stack([lessons[i] for i in batch])
        rows = targets["features"]
        rows[..., :LEXICAL] *= torch.rand(*rows.shape[:2], 1) > HIDDEN_WORDS
        return model.syntax.loss(model.states(rows, targets["shares"]), targets) / BATCH_WORDS

    fit(model, epochs, loss_of, RATE, checkpoint)
    example = stack(lessons[:1])
    _export(model, example, language.table(f"{language.code}/scorer").folder)


def _gold(tree: Tree) -> GoldSentence:
    words = []
    for node in tree:
        pos, _, xpos = node.tag.partition(".")
        words.append(Given(None, pos, xpos, None, tree.index(node.head or node), node.relation))
    return GoldSentence([node.form for node in tree], words)


def _export(model: Small, example: dict[str, Tensor], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    names = ["features", "shares", "tags", "arcs"]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model,
            (example["features"], example["shares"]),
            folder / "scorer.onnx",
            input_names=names[:2],
            output_names=names[2:],
            dynamic_axes={name: {1: "words"} for name in names}
            | {"arcs": {1: "words", 2: "heads"}},
            dynamo=False,
        )
    _halve(folder / "scorer.onnx")


def _halve(path: Path) -> None:
    """Store the weights in 16 bits. The runtime widens them again as it loads."""
    model = onnx.load(path)
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT:
            name, values = weights.name, onnx.numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(onnx.numpy_helper.from_array(values, f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    onnx.save(model, path)
