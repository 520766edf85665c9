"""The network that scores tags and arcs. The teacher and the shipped scorer differ in size."""

import torch
from torch import Tensor, nn

REACH = 12  # distances beyond this share a weight


class SyntaxNetwork(nn.Module):
    """Residual BiLSTM layers under a tagger and a biaffine arc scorer.

    A batch holds sentences of one length, so nothing is padded. The root is its own head.
    """

    def __init__(
        self, inputs: int, hidden: int, layers: int, tags: int, relations: int, dropout: float
    ) -> None:
        super().__init__()
        width = 2 * hidden
        self.arc_size, self.relation_size = hidden, hidden * 2 // 3
        self.layers = nn.ModuleList(
            nn.LSTM(width if layer else inputs, hidden, bidirectional=True, batch_first=True)
            for layer in range(layers)
        )
        self.dropout = nn.Dropout(dropout)
        self.tagger = nn.Linear(width, tags)
        self.as_head = nn.Linear(width, self.arc_size)
        self.as_dependent = nn.Linear(width, self.arc_size)
        self.biaffine = nn.Linear(self.arc_size, self.arc_size + 2 * REACH + 1)
        self.relation_head = nn.Linear(width, self.relation_size)
        self.relation_dependent = nn.Linear(width, self.relation_size)
        self.relation_distance = nn.Embedding(2 * REACH + 1, self.relation_size)
        self.labeller = nn.Linear(self.relation_size, relations)
        nn.init.zeros_(self.biaffine.weight)
        nn.init.normal_(self.relation_distance.weight, std=0.1)

    def encode(self, words: Tensor) -> Tensor:
        states = self.layers[0](words)[0]
        for layer in self.layers[1:]:
            states = states + layer(self.dropout(states))[0]
        return self.dropout(states)

    def tags(self, states: Tensor) -> Tensor:
        """Log probabilities, (sentence, word, tag)."""
        return self.tagger(states).float().log_softmax(-1)

    def arcs(self, states: Tensor) -> Tensor:
        """Log probabilities, (sentence, dependent, head)."""
        heads = nn.functional.leaky_relu(self.as_head(states), 0.1)
        queries = self.biaffine(nn.functional.leaky_relu(self.as_dependent(states), 0.1))
        scores = queries[..., : self.arc_size] @ heads.transpose(1, 2)
        places = torch.arange(states.shape[1])
        distances = _distances(places.expand_as(scores))
        return (scores.float() + queries[..., self.arc_size :].gather(2, distances)).log_softmax(-1)

    def relations(self, states: Tensor, heads: Tensor) -> Tensor:
        """Log probabilities for each word's given heads, (sentence, word, choice, relation)."""
        sentences, length = states.shape[0], states.shape[1]
        rows = heads + (torch.arange(sentences) * length)[:, None, None]
        as_head = nn.functional.embedding(rows, self.relation_head(states).flatten(0, 1))
        pair = as_head + self.relation_dependent(states)[:, :, None]
        pair = pair + self.relation_distance(_distances(heads))
        return self.labeller(pair.relu()).float().log_softmax(-1)

    def loss(self, states: Tensor, targets: dict[str, Tensor]) -> Tensor:
        """Summed cross-entropy against weighted tags and weighted (head, relation) pairs."""
        tags = self.tags(states).gather(2, targets["tags"])
        arcs = self.arcs(states).gather(2, targets["heads"])
        relations = self.relations(states, targets["heads"])
        arcs = arcs + relations.gather(3, targets["relations"][..., None])[..., 0]
        return -(tags * targets["tag_weights"]).sum() - (arcs * targets["arc_weights"]).sum()


def _distances(heads: Tensor) -> Tensor:
    places = torch.arange(heads.shape[1])[:, None]
    return (heads - places).clamp(-REACH, REACH) + REACH
