"""A large, slow finder of names. It labels open text for the engine's own finder to learn."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from semantics.build.neural.teacher import BERT
from semantics.build.neural.training import same_length_batches
from semantics.build.sources import pretrained
from semantics.runtime.tables import Array

TEACHER = "dslim/bert-base-NER"
# The columns of `label_probabilities`: a word begins a name, or is inside one, or outside any.
LABELS = ("B-PER", "B-ORG", "B-LOC", "B-MISC", "I-PER", "I-ORG", "I-LOC", "I-MISC", "O")


@torch.no_grad()
def label_probabilities(sentences: Sequence[list[str]]) -> list[Array]:
    """For each sentence, a row a word: what the teacher says of the word's first piece."""
    tokenizer = pretrained(AutoTokenizer, TEACHER)
    model = pretrained(AutoModelForTokenClassification, TEACHER).eval().to(torch.bfloat16)
    columns = [model.config.label2id[label] for label in LABELS]
    pieces = tokenizer(list(sentences), is_split_into_words=True, truncation=True)
    rows = [np.empty(0)] * len(sentences)
    for batch in same_length_batches([len(ids) for ids in pieces["input_ids"]], 600):
        scores = model(torch.tensor([pieces["input_ids"][i] for i in batch])).logits
        for i, said in zip(batch, scores.float().softmax(-1)[..., columns], strict=True):
            owners = pieces.word_ids(i)
            firsts = [owners.index(w) if w in owners else 0 for w in range(len(sentences[i]))]
            rows[i] = said[firsts].numpy()
    return rows


def known_words(is_word: Callable[[str], bool]) -> list[str]:
    """The words of the teacher's and of BERT's vocabulary that may be names, with capitals."""
    uncased = [word for word in pretrained(AutoTokenizer, BERT).vocab if not is_word(word)]
    cased = [word for word in pretrained(AutoTokenizer, TEACHER).vocab if word[0].isupper()]
    return [*sorted(map(str.capitalize, uncased)), *sorted(cased)]
