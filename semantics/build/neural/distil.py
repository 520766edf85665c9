"""Train the scorer on gold trees, the teacher's trees and SemCor's senses, and export it."""

import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from semantics.build.neural.fixed_scales import fix_scales
from semantics.build.neural.student import Exported, Student
from semantics.build.neural.teacher import BERT
from semantics.build.neural.training import Labels, Targets, fit, same_length_batches, stack
from semantics.build.semcor import SenseSentence
from semantics.build.sources import pretrained
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.wordnet import WordNet, sense_priors
from semantics.parsing.features import FEATURES, HASHED_ROWS, WordFeatures, vocabulary_key
from semantics.parsing.scorer import OUTPUTS
from semantics.runtime.tables import Array, Table

BATCH_WORDS = 800
SAMPLES = 2000  # sentences of the treebank, from which the scales of rounding are fixed
CASINGS = ((str, 0.9), (str.lower, 0.08), (str.upper, 0.02))


@dataclass(frozen=True)
class Lesson:
    """A training sentence, and the share of the epochs that it takes part in."""

    forms: list[str]
    syntax: Targets | None
    senses: SenseSentence | None = None
    share: float = 1.0


class Distiller:
    """Trains the scorer on the lessons."""

    def __init__(
        self,
        lessons: list[Lesson],
        labels: Labels,
        glosses: Array,
        wordnet: WordNet,
        morphology: Morphology,
    ) -> None:
        torch.manual_seed(0)
        self.lessons, self.labels, self.wordnet = lessons, labels, wordnet
        counts = Counter(vocabulary_key(form) for lesson in lessons for form in lesson.forms)
        self.vocabulary, word_vectors = _word_vectors(counts, morphology)
        gloss_table = _principal_components(torch.from_numpy(glosses).float(), 192)
        common = torch.from_numpy(np.bincount(wordnet.senses.values, wordnet.counts) >= 6)
        self.student = Student(word_vectors, gloss_table, common, labels, len(wordnet.supersenses))
        forms = sorted({form for lesson in lessons for form in lesson.forms})
        ids = {form: number for number, form in enumerate(forms)}
        features = WordFeatures(self.vocabulary, wordnet, morphology)
        self._known = np.array([features.of_key(word) for word in self.vocabulary], np.int16)
        self._features = torch.tensor([[features(case(f)) for f in forms] for case, _ in CASINGS])
        self._rarity = torch.tensor([0.02 + 0.6 / (1 + counts[vocabulary_key(f)]) for f in forms])
        self._words = [np.array([ids[form] for form in lesson.forms]) for lesson in lessons]
        self._senses = [self._sense_targets(lesson.senses) for lesson in lessons]
        # Counted from the lessons, since WordNet's own counts include the held-out documents.
        _, senses, right = np.concatenate([candidates for _, candidates in self._senses]).T
        seen = np.bincount(senses, right, len(wordnet.counts))
        self._priors = np.log(sense_priors(seen, wordnet.senses.offsets))

    def train(self, epochs: int, checkpoint: Path) -> None:
        batches = [self._epoch(number) for number in range(epochs)]
        fit(self.student, batches, self._loss, 3e-3, checkpoint, half_precision=True)

    def _epoch(self, seed: int) -> list[list[int]]:
        rng, batches = random.Random(seed), []
        chosen = [i for i, lesson in enumerate(self.lessons) if rng.random() < lesson.share]
        for parsed in (True, False):
            group = [i for i in chosen if (self.lessons[i].syntax is not None) == parsed]
            lengths = [len(self._words[i]) for i in group]
            batches += [
                [group[i] for i in b] for b in same_length_batches(lengths, BATCH_WORDS, seed)
            ]
        rng.shuffle(batches)
        return batches

    def _sense_targets(self, sentence: SenseSentence | None) -> tuple[Array, Array]:
        """Rows of (token, supersense), and of (token, sense, is it right) for each candidate."""
        wordnet, supersenses, candidates = self.wordnet, [], []
        for label in sentence.labels if sentence else []:
            token = label.start if label.pos == "v" else label.end - 1
            tokens = range(label.start, label.end) if label.is_name else [token]
            kind = wordnet.supersense[label.synset]
            if label.is_name:  # these three synsets are all filed under noun.Tops
                kind = wordnet.supersenses.index(f"noun.{label.lemma}")
            supersenses += [(i, kind) for i in tokens]
            entry = wordnet.entry(label.lemma, label.pos)
            if not label.is_name and entry >= 0 and len(synsets := wordnet.senses[entry]) > 1:
                first = wordnet.senses.offsets[entry]
                candidates += [(token, first + i, s == label.synset) for i, s in enumerate(synsets)]
        return np.array(supersenses, int).reshape(-1, 2), np.array(candidates, int).reshape(-1, 3)

    def _loss(self, batch: list[int]) -> Tensor:
        ids = torch.from_numpy(np.stack([self._words[i] for i in batch]))
        casing = torch.tensor([share for _, share in CASINGS]).multinomial(len(batch), True)
        features = self._features[casing[:, None], ids]
        features[..., 0][torch.rand(ids.shape) < self._rarity[ids]] = HASHED_ROWS  # as if unknown
        words = self.student.embed(features)
        states = self.student.syntax.encode(words)
        loss = self._sense_loss(batch, words, states)
        if trees := [tree for i in batch if (tree := self.lessons[i].syntax)]:
            loss = loss + self.student.syntax.loss(states, stack(trees))
        return loss / BATCH_WORDS

    def _sense_loss(self, batch: list[int], words: Tensor, states: Tensor) -> Tensor:
        def joined(part: int) -> Array:
            rows = np.concatenate([self._senses[i][part] for i in batch])
            sizes = [len(self._senses[i][part]) for i in batch]
            rows[:, 0] += np.repeat(np.arange(len(batch)) * words.shape[1], sizes)
            return rows.T

        queries, kinds = (part.flatten(0, 1) for part in self.student.meanings(words, states))
        tokens, supersenses = torch.from_numpy(joined(0))
        loss = -0.4 * kinds[tokens, supersenses].sum()
        places, senses, right = joined(1)
        synsets = torch.from_numpy(self.wordnet.senses.values[senses]).long()
        scores = (queries[places] * self.student.sense_vectors(synsets)).sum(1)
        scores = (scores + torch.from_numpy(0.7 * self._priors[senses]).float()).clamp(-30, 30)
        totals = torch.zeros(len(queries)).index_add(0, torch.from_numpy(places), scores.exp())
        return loss + 0.8 * (totals[places[right == 1]].log() - scores[right == 1]).sum()

    @torch.no_grad()
    def export(self, table: Table) -> Array:
        """Write the scorer's tables, and return every synset's vector."""
        vectors: Array = (
            self.student.eval().sense_vectors(torch.arange(len(self.wordnet.names))).numpy()
        )
        table.write(
            vocabulary=self.vocabulary,
            features=self._known,
            tags=self.labels.tags,
            relations=self.labels.relations,
        )
        torch.onnx.export(
            Exported(self.student).eval(),
            (torch.zeros(2, 7, FEATURES, dtype=torch.long), torch.tensor(3)),
            path := table.folder / "scorer.onnx",
            input_names=["features", "choices"],
            output_names=OUTPUTS,
            dynamic_axes={name: {0: "sentences", 1: "words"} for name in ["features", *OUTPUTS]},
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow the byte arithmetic of older processors.
        quantize_dynamic(path, path, ["LSTM", "MatMul"], per_channel=True, reduce_range=True)
        drop_initial_states(path)
        samples = (self._features[0, words][None].numpy() for words in self._words[:SAMPLES])
        fix_scales(path, ({"features": rows, "choices": np.array(1)} for rows in samples))
        return vectors


def drop_initial_states(path: Path) -> None:
    """An LSTM starts from zeros unless told; making them takes a sixth of the graph's nodes."""
    model = onnx.load(path)
    for node in model.graph.node:
        if node.op_type.endswith("LSTM"):
            node.input[5] = node.input[6] = ""
    used = {output.name for output in model.graph.output}
    for node in reversed(list(model.graph.node)):
        if used.isdisjoint(node.output):
            model.graph.node.remove(node)
        else:
            used.update(filter(None, node.input))
    onnx.save(model, path)


def _word_vectors(counts: Counter[str], morphology: Morphology) -> tuple[list[str], Tensor]:
    """The vocabulary, and BERT's vector for each of its rows; a rare word's is of its pieces."""
    tokenizer = pretrained(AutoTokenizer, BERT)
    pieces = pretrained(AutoModel, BERT).get_input_embeddings().weight.detach()
    whole = {w for w in tokenizer.vocab if w.isascii() and w.isalpha() and morphology.analyses(w)}
    vocabulary = sorted(whole | {word for word, count in counts.items() if count >= 4})
    spellings = tokenizer(vocabulary, add_special_tokens=False)["input_ids"]
    vectors = torch.stack([pieces[ids or [tokenizer.unk_token_id]].mean(0) for ids in spellings])
    vectors = _principal_components(vectors, 256)
    return vocabulary, torch.cat([torch.zeros(HASHED_ROWS + 1, 256), vectors])


def _principal_components(vectors: Tensor, size: int) -> Tensor:
    """Scaled to a mean square of one quarter."""
    centred = vectors - vectors.mean(0)
    reduced = centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -size:]
    return 0.5 * reduced / reduced.std()
