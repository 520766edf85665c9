"""Ask a masked language model which nouns fill each slot of each verb and adjective."""

from dataclasses import dataclass

import numpy as np
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from semantics.build.neural.teacher import BERT
from semantics.build.neural.training import FAST_BFLOAT, same_length_batches
from semantics.build.sources import pretrained
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Array

VERBS, VERBS_WITH_PREPOSITIONS, ADJECTIVES = 4600, 1100, 1800
VERB_TEMPLATES = {
    "object": ["they will {} the [MASK] .", "i often {} a [MASK] .", "we {} [MASK] and more ."],
    "subject": ["the [MASK] will {} it .", "a [MASK] can {} them ."],
    "sole subject": ["the [MASK] will {} ."],
}
PREPOSITION_TEMPLATES = {
    "with": ["they {} it with a [MASK] ."],
    **{
        marker: [f"they {{}} {marker} the [MASK] ."] for marker in ("in", "on", "to", "from", "for")
    },
}
ADJECTIVE_TEMPLATES = {"modifies": ["the {} [MASK] is here .", "they have {} [MASK] ."]}


@dataclass(frozen=True)
class Answers:
    """How likely the language model finds each noun in each slot."""

    nouns: list[str]  # as the model spells them, plurals included
    questions: list[tuple[str, str]]  # (lemma, slot), once for each template
    log_probabilities: Array  # (question, noun)


@torch.no_grad()
def ask(wordnet: WordNet, morphology: Morphology, known_verbs: set[str]) -> Answers:
    tokenizer, model = (
        pretrained(AutoTokenizer, BERT),
        pretrained(AutoModelForMaskedLM, BERT),
    )
    vocabulary = tokenizer.vocab

    def commonest(pos: str) -> list[str]:
        def rank(entry: int) -> float:
            lemma = wordnet.entries[entry][:-2]
            spelt = sum(lemma + ending in vocabulary for ending in ("", "d", "ed", "ing"))
            return -(wordnet.frequency(entry) + spelt + 2 * (pos == "v" and lemma in known_verbs))

        entries = [i for i, e in enumerate(wordnet.entries) if e[-1] == pos and e[:-2].isalpha()]
        return [wordnet.entries[entry][:-2] for entry in sorted(entries, key=rank)]

    verbs = commonest("v")
    asked = [
        (lemma, slot, template.format(lemma))
        for lemmas, templates in (
            (verbs[:VERBS], VERB_TEMPLATES),
            (verbs[:VERBS_WITH_PREPOSITIONS], PREPOSITION_TEMPLATES),
            (commonest("a")[:ADJECTIVES], ADJECTIVE_TEMPLATES),
        )
        for lemma in lemmas
        for slot, group in templates.items()
        for template in group
    ]
    nouns = sorted(
        word
        for word in vocabulary
        if word.isalpha()
        and len(word) > 2
        and {"n", "NNS", "irregular n"} & set(morphology.analyses(word))
    )
    columns = torch.tensor([vocabulary[noun] for noun in nouns])
    head = model.eval().cls.predictions
    weights, bias = head.decoder.weight[columns], head.decoder.bias[columns]
    pieces = tokenizer([text for _, _, text in asked])["input_ids"]
    answers = np.zeros((len(asked), len(nouns)), np.float16)
    for batch in same_length_batches([len(ids) for ids in pieces], 800):
        ids = torch.tensor([pieces[i] for i in batch])
        with torch.autocast("cpu", enabled=FAST_BFLOAT):
            hidden = model.bert(ids).last_hidden_state
        states = hidden[ids == tokenizer.mask_token_id].float()
        answers[batch] = (head.transform(states) @ weights.T + bias).log_softmax(1).numpy()
    return Answers(nouns, [(lemma, slot) for lemma, slot, _ in asked], answers)
