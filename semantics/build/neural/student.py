"""The shipped scorer's network: word features in; tags, arcs and a view of each sense out."""

import torch
from torch import Tensor, nn

from semantics.build.neural.network import SyntaxNetwork
from semantics.build.neural.training import Labels

WORD_SIZE, HIDDEN, LAYERS, SENSE_SIZE = 112, 96, 3, 48


class Student(nn.Module):
    """Word and sense vectors are a learned view of a pretrained one, plus a learned residue."""

    def __init__(
        self, pretrained: Tensor, glosses: Tensor, common: Tensor, labels: Labels, supersenses: int
    ) -> None:
        super().__init__()
        self.residue_row = common.cumsum(0) * common  # only a common synset has a residue
        self.sense_residue = nn.Embedding(int(common.sum()) + 1, SENSE_SIZE, padding_idx=0)
        nn.init.zeros_(self.sense_residue.weight)
        self.pretrained, self.glosses = pretrained, glosses
        self.view_word = nn.Linear(pretrained.shape[1], WORD_SIZE, bias=False)
        self.word_residue = nn.Embedding(len(pretrained), WORD_SIZE)
        self.view_gloss = nn.Linear(glosses.shape[1], SENSE_SIZE, bias=False)
        self.word_dropout = nn.Dropout(0.15)
        self.syntax = SyntaxNetwork(
            WORD_SIZE, HIDDEN, LAYERS, len(labels.tags), len(labels.relations), 0.12
        )
        self.sense_hidden = nn.Sequential(nn.Dropout(0.15), nn.Linear(2 * HIDDEN + WORD_SIZE, 128))
        self.sense_topic = nn.Sequential(nn.Dropout(0.2), nn.Linear(WORD_SIZE, 128))
        self.sense_query = nn.Linear(128, SENSE_SIZE)
        self.supersense = nn.Linear(128, supersenses)
        nn.init.normal_(self.word_residue.weight, std=0.02)

    def embed(self, features: Tensor) -> Tensor:
        viewed = self.view_word(self.pretrained[features[..., 0]])
        return self.word_dropout(viewed + self.word_residue(features).sum(2))

    def meanings(self, words: Tensor, states: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's query against sense vectors, and its supersense log probabilities."""
        hidden = self.sense_hidden(torch.cat([words, states], 2))
        hidden = (hidden + self.sense_topic(words.mean(1, keepdim=True))).relu()
        return self.sense_query(hidden).float(), self.supersense(hidden).float().log_softmax(-1)

    def sense_vectors(self, synsets: Tensor) -> Tensor:
        return self.view_gloss(self.glosses[synsets]) + 0.5 * self.sense_residue(
            self.residue_row[synsets]
        )


class Exported(nn.Module):
    """The student as it is run: one table of byte vectors, and the best few heads a word."""

    def __init__(self, student: Student) -> None:
        super().__init__()
        self.student = student
        table = (student.view_word(student.pretrained) + student.word_residue.weight).detach()
        scale = table.abs().amax(1, keepdim=True) / 127
        self.table = nn.Parameter((table / scale).round().to(torch.int8), requires_grad=False)
        self.scale = nn.Parameter(scale, requires_grad=False)

    def forward(self, features: Tensor, choices: Tensor) -> tuple[Tensor, ...]:
        syntax = self.student.syntax
        words = (self.table[features].float() * self.scale[features]).sum(2)
        states = syntax.encode(words)
        scores, heads = syntax.arcs(states).topk(choices)
        arcs = syntax.relations(states, heads) + scores[..., None]
        return syntax.tags(states), heads, arcs, *self.student.meanings(words, states)
