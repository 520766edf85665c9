"""A large, slow parser over frozen BERT states. It labels open text for the scorer to learn."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from semantics.build.neural.network import SyntaxNetwork
from semantics.build.neural.training import (
    CHOICES,
    Labels,
    Targets,
    fit,
    same_length_batches,
    stack,
)
from semantics.build.sources import pretrained
from semantics.corpora.treebanks import GoldSentence

BERT = "google-bert/bert-base-uncased"
LAYERS = (3, 5, 7)  # syntax is strongest in the middle layers
EPOCHS = 15
BATCH_WORDS = 700


@torch.no_grad()
def bert_states(sentences: Sequence[list[str]]) -> list[Tensor]:
    """For each sentence, a row a word: the mean state of the word's pieces, and its case."""
    tokenizer, bert = pretrained(AutoTokenizer, BERT), pretrained(AutoModel, BERT)
    bert.encoder.layer = bert.encoder.layer[: max(LAYERS)]
    bert = torch.ao.quantization.quantize_dynamic(bert.eval(), {nn.Linear}, torch.qint8)
    pieces = tokenizer(list(sentences), is_split_into_words=True, truncation=True)
    states = [torch.empty(0)] * len(sentences)
    for batch in same_length_batches([len(ids) for ids in pieces["input_ids"]], 600):
        ids = torch.tensor([pieces["input_ids"][i] for i in batch])
        hidden = bert(ids, output_hidden_states=True).hidden_states
        mixture = torch.stack([hidden[layer] for layer in LAYERS]).mean(0)
        for i, mixed in zip(batch, mixture, strict=True):
            owners = torch.tensor([-1 if word is None else word for word in pieces.word_ids(i)])
            share = (owners == torch.arange(len(sentences[i]))[:, None]).float()
            case = torch.tensor([[word[0].isupper(), word.isupper()] for word in sentences[i]])
            words = share / share.sum(1, keepdim=True).clamp(min=1) @ mixed
            states[i] = torch.cat([words, 3 * case], 1).half()
    return states


class Teacher(nn.Module):
    """A syntax network over BERT's states."""

    def __init__(self, labels: Labels, inputs: int) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Dropout(0.15), nn.Linear(inputs, 256), nn.Dropout(0.1))
        self.syntax = SyntaxNetwork(256, 192, 2, len(labels.tags), len(labels.relations), 0.3)

    def forward(self, states: list[Tensor]) -> Tensor:
        return self.syntax.encode(self.project(torch.stack([words.float() for words in states])))


def train_teacher(treebank: list[GoldSentence], states: list[Tensor], checkpoint: Path) -> Teacher:
    torch.manual_seed(0)
    labels = Labels.of(treebank)
    teacher = Teacher(labels, states[0].shape[1])
    targets = [labels.targets(sentence) for sentence in treebank]

    def loss_of(batch: list[int]) -> Tensor:
        encoded = teacher([states[i] for i in batch])
        return teacher.syntax.loss(encoded, stack([targets[i] for i in batch])) / BATCH_WORDS

    lengths = [len(words) for words in states]
    epochs = [same_length_batches(lengths, BATCH_WORDS, seed) for seed in range(EPOCHS)]
    fit(teacher, epochs, loss_of, 2e-3, checkpoint, half_precision=True)
    return teacher


@torch.no_grad()
def annotate(teacher: Teacher, states: list[Tensor]) -> list[Targets]:
    """The teacher's likeliest tags and arcs for each word, with their probabilities."""
    targets: list[Targets] = [{} for _ in states]
    for batch in same_length_batches([len(words) for words in states], 2000):
        encoded = teacher([states[i] for i in batch])
        tags = teacher.syntax.tags(encoded).topk(CHOICES)
        heads = teacher.syntax.arcs(encoded).topk(min(CHOICES, encoded.shape[1]))
        relations = teacher.syntax.relations(encoded, heads.indices)
        arcs = (relations + heads.values[..., None]).flatten(2).topk(CHOICES)
        columns = {
            "tag_weights": tags.values.softmax(-1),
            "arc_weights": arcs.values.softmax(-1),
            "tags": tags.indices,
            "heads": heads.indices.gather(2, arcs.indices // relations.shape[-1]),
            "relations": arcs.indices % relations.shape[-1],
        }
        for row, i in enumerate(batch):
            targets[i] = {name: np.array(column[row].numpy()) for name, column in columns.items()}
    return targets
