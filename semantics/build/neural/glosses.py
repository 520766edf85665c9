"""A vector for each WordNet synset, from a sentence encoder's reading of its definition."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from transformers import AutoModel, AutoTokenizer

from semantics.build.neural.training import same_length_batches
from semantics.build.sources import pretrained

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def gloss_vectors(synsets: list[Any]) -> NDArray[np.float16]:
    """Unit vectors of 'synonyms: definition'. WordNet's example sentences are left out."""
    texts = [
        f"{', '.join(s.lemma_names()[:3]).replace('_', ' ')}: {s.definition()}" for s in synsets
    ]
    vectors: NDArray[np.float16] = encoded(texts)
    return vectors


@torch.no_grad()
def encoded(texts: list[str]) -> NDArray[np.float16]:
    """A unit vector for each short text."""
    pieces = pretrained(AutoTokenizer, ENCODER)(texts, truncation=True, max_length=36)
    ids = pieces["input_ids"]
    encoder = pretrained(AutoModel, ENCODER).eval()
    encoder = torch.ao.quantization.quantize_dynamic(encoder, {nn.Linear}, torch.qint8)
    vectors = np.zeros((len(texts), encoder.config.hidden_size), np.float16)
    for batch in same_length_batches([len(row) for row in ids], 1000):
        states = encoder(torch.tensor([ids[i] for i in batch])).last_hidden_state
        vectors[batch] = nn.functional.normalize(states.mean(1)).numpy()
    return vectors


def encoders_words() -> set[str]:
    """The words and the pieces of words that the encoder knows."""
    return set(pretrained(AutoTokenizer, ENCODER).vocab)
