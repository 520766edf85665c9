"""The neural scorer: how likely each word's tags and arcs are, and what it may mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, chain
from struct import Struct
from typing import Protocol

import numpy as np

from semantics.knowledge.morphology import Morphology
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.features import FEATURES, WordFeatures
from semantics.parsing.sessions import open_session
from semantics.runtime.tables import Array, Table
from semantics.text.tokens import CACHED_WORDS

HEADS = 4  # the likeliest heads of a word, whose relations are scored
IMPOSSIBLE = -1e4
OUTPUTS = ["tags", "heads", "arcs", "queries", "supersenses"]  # of the network
_ROWS = Struct(f"{FEATURES}q")  # a word's features, packed so that a batch's need only be joined


@dataclass(slots=True)
class Scores:
    """Log probabilities for the words of several sentences, end to end."""

    firsts: list[int]  # each sentence's first word, and the total
    tags: Array  # (word, tag)
    heads: Array  # (word, choice), counted within the sentence; the root is its own head
    arcs: Array  # (word, choice, relation)
    queries: Array  # (word, size), to be multiplied with sense vectors
    supersenses: Array  # (word, supersense)
    features: Array = field(default_factory=lambda: np.empty(0))  # (word, row of the embeddings)


class ScoresWords(Protocol):
    """What the parser asks of a language's scorer."""

    tags: list[str]
    relations: list[str]

    def __call__(self, sentences: Sequence[list[str]], choices: int = HEADS) -> Scores: ...


class Scorer:
    """English's scorer, a small trained network."""

    def __init__(self, table: Table, wordnet: WordNet, morphology: Morphology) -> None:
        self.tags, self.relations = table.strings("tags"), table.strings("relations")
        features = WordFeatures(
            table.lines("vocabulary"), wordnet, morphology, table.array("features")
        )
        self._features = lru_cache(CACHED_WORDS)(lambda form: _ROWS.pack(*features(form)))
        self._session = open_session(table.folder / "scorer.onnx")

    def __call__(self, sentences: Sequence[list[str]], choices: int = HEADS) -> Scores:
        """Score sentences of one word or more.

        Those of one length are run together. The network's scales are fixed when it is built,
        so a sentence's scores do not depend on the others.
        """
        lengths = list(map(len, sentences))
        firsts = list(accumulate(lengths, initial=0))
        rows = b"".join(map(self._features, chain.from_iterable(sentences)))
        features = np.frombuffer(rows, np.int64).reshape(-1, FEATURES)
        if len(sentences) == 1:
            tags, heads, arcs, queries, supersenses = self._run(features[None], choices)
            return Scores(firsts, tags[0], heads[0], arcs[0], queries[0], supersenses[0], features)
        columns: list[Array] = []
        starts, sizes = np.array(firsts[:-1]), np.array(lengths)
        for length in set(lengths):
            words = starts[sizes == length, None] + np.arange(length)
            outputs = self._run(features[words], choices)
            if not columns:
                columns = [np.empty((len(features), *o.shape[2:]), o.dtype) for o in outputs]
            for column, output in zip(columns, outputs, strict=True):
                column[words] = output
        return Scores(firsts, *[*columns, features])

    def _run(self, features: Array, choices: int) -> list[Array]:
        length = features.shape[1]
        inputs = {"features": features, "choices": np.array(min(choices, length))}
        tags, heads, arcs, *meanings = self._session.run(OUTPUTS, inputs)
        if length < choices:
            spare = (*heads.shape[:2], choices - length)
            heads = np.concatenate([heads, np.zeros(spare, heads.dtype)], 2)
            arcs = np.concatenate([arcs, np.full((*spare, arcs.shape[3]), IMPOSSIBLE, "f4")], 2)
        return [tags, heads, arcs, *meanings]
