"""Untrained stand-ins for the pretrained models, in folders that are named after them."""

import re
import string
from pathlib import Path

import torch
from transformers import BertConfig, BertForMaskedLM, BertForTokenClassification, BertTokenizer
from transformers.utils import logging

from semantics.build.sources import MODELS

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
NAME_TAGS = ["O", *(f"{part}-{kind}" for kind in ("MISC", "PER", "ORG", "LOC") for part in "BI")]
NAME_LABELS = {
    "id2label": dict(enumerate(NAME_TAGS)),
    "label2id": {tag: number for number, tag in enumerate(NAME_TAGS)},
}


def write_models(folder: Path, texts):
    words = {word for text in texts for word in re.findall(r"\w+|\S", text.lower())}
    letters = [prefix + letter for letter in string.ascii_lowercase for prefix in ("", "##")]
    pieces = dict.fromkeys([*SPECIAL, *letters, *sorted(words)])
    torch.manual_seed(0)
    logging.disable_progress_bar()
    for name in MODELS:
        config = BertConfig(
            vocab_size=len(pieces),
            hidden_size=384,
            num_hidden_layers=1 if "MiniLM" in name or "squad" in name else 8,
            num_attention_heads=1,
            intermediate_size=8,
            **(NAME_LABELS if "NER" in name else {}),
        )
        kind = BertForTokenClassification if "NER" in name else BertForMaskedLM
        kind(config).save_pretrained(folder / name)
        vocabulary = {piece: number for number, piece in enumerate(pieces)}
        BertTokenizer(vocab=vocabulary).save_pretrained(folder / name)
