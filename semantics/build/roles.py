"""Learn which usage a predicate has, and which PropBank label each of its phrases."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from semantics.build.neural.training import fit
from semantics.corpora.treebanks import GoldSentence, segment_of
from semantics.corpora.xml_lexicons import xml_roots
from semantics.knowledge.inventory import CORE_LABELS, LABELS
from semantics.knowledge.verbs import VerbEntry
from semantics.languages.english import English
from semantics.readings.batches import batches
from semantics.readings.pipeline import Pipeline
from semantics.roles.cues import switch_off
from semantics.roles.labeller import USAGE_POS, Candidates
from semantics.roles.proposals import NO_ROLE
from semantics.roles.weights import (
    NAMED_LABELS,
    ROLE_ROWS,
    filler_features,
    place_features,
    role_rows,
    slot_features,
    usage_cues,
    usage_features,
)
from semantics.runtime.tables import Table
from semantics.text.sentences import Segment

HIDDEN, EPOCHS = 64, 9
EXAMPLE_WEIGHT = 0.4  # of a PropBank example, whose tree is the engine's own, against a gold one
_OLD_LABELS = {"ARGM-PNC": "ARGM-PRP", "ARGM-REC": "ARGM-ADV", "ARGM-LVB": "none"}


@dataclass(frozen=True)
class Proposition:
    predicate: int
    roleset: str
    labels: dict[int, str]  # by token: of an argument's head, or of every token in its span
    weight: float


@dataclass(frozen=True)
class Instance:
    candidates: Candidates
    usages: list[VerbEntry]
    usage: int
    labels: list[int]  # by slot
    weight: float


def _treebank_propositions(sentence: GoldSentence) -> list[Proposition]:
    return [Proposition(*each, 1.0) for each in sentence.propositions or ()]


def _examples(archive: Path) -> Iterator[tuple[Segment, list[Proposition]]]:
    for roleset in (roleset for root in xml_roots(archive) for roleset in root.iter("roleset")):
        for example in roleset.iter("example"):
            forms, relation = example.findtext("text", "").split(), example.find("propbank/rel")
            place = (relation.get("relloc", "") if relation is not None else "").partition(" ")[0]
            spans = [
                (a.get("start", ""), a.get("end", ""), a.get("type", ""))
                for a in example.iter("arg")
            ]
            if not place.isdecimal() or not all(
                a.isdecimal() and b.isdecimal() for a, b, _ in spans
            ):
                continue
            kept = [
                i for i, form in enumerate(forms) if "*" not in form and form != "0"
            ]  # no traces
            if int(place) in kept and len(kept) <= 70:
                labels = {i: label for a, b, label in spans for i in range(int(a), int(b) + 1)}
                labels = {new: labels[old] for new, old in enumerate(kept) if old in labels}
                found = Proposition(
                    kept.index(int(place)), roleset.attrib["id"], labels, EXAMPLE_WEIGHT
                )
                yield segment_of([forms[i] for i in kept]), [found]


def instances(language: English, treebank: list[GoldSentence], archive: Path) -> list[Instance]:
    annotated = [*_examples(archive)]
    for sentence in treebank:
        given = [replace(word, lemma=None, features=None) for word in sentence.words]
        annotated.append((segment_of(sentence.forms, given), _treebank_propositions(sentence)))
    propositions = {id(segment): found for segment, found in annotated}
    pipeline, found = Pipeline(language), []
    for batch in batches(segment for segment, _ in annotated):
        for work in pipeline.parse(batch)[0]:
            draft = work.drafts[0]
            gold = {p.predicate: p for p in propositions[id(work.segment)]}
            for number, clause in enumerate(draft.clauses):
                usages = language.labeller.usages(clause)
                rolesets = [usage.roleset for usage in usages]
                if (own := gold.get(clause.predicate)) and own.roleset in rolesets:
                    names = [own.labels.get(slot.head, "none").upper() for slot in clause.slots]
                    names = [_OLD_LABELS.get(name, name) for name in names]
                    labels = [LABELS.index(name) if name in LABELS else NO_ROLE for name in names]
                    candidates = pipeline.candidates(draft, number)
                    found.append(
                        Instance(
                            candidates, usages, rolesets.index(own.roleset), labels, own.weight
                        )
                    )
    return found


def usage_weights(found: list[Instance]) -> list[str]:
    """A logistic regression for each predicate.

    Each usage's VerbNet frames are one more example, and the first starts out the likeliest.
    """
    by_key = defaultdict(list)
    for instance in found:
        clause = instance.candidates.clause
        if len(instance.usages) > 1:
            by_key[f"{clause.lemma} {USAGE_POS[clause.kind]}"].append(instance)
    lines = []
    for key, group in sorted(by_key.items()):
        known = [i.candidates for i in group]
        cues = [dict.fromkeys(usage_cues(c.parse, c.clause, c.cues, c.fillers), 1) for c in known]
        usages, size = group[0].usages, len(group[0].usages)
        framed = [dict.fromkeys(["", *usage.verb_class.frames], 0.5) | {"": 1} for usage in usages]
        vectorizer = DictVectorizer(sparse=False)
        matrix = vectorizer.fit_transform([*cues, *framed])
        weights = [*(i.weight for i in group), 0.8, *[0.1] * (size - 1)]
        model = LogisticRegression(C=1.0, max_iter=200)
        model.fit(matrix, [*(i.usage for i in group), *range(size)], weights)
        table = model.coef_.T.copy()
        table[vectorizer.vocabulary_[""]] += model.intercept_
        table = np.hstack([0 * table, table]) if size == 2 else table
        rows = zip(vectorizer.feature_names_, np.rint(10 * table).astype(int).tolist(), strict=True)
        kept = {cue: row for cue, row in rows if max(row) - min(row) > 1}
        lines.append(f"{key}\t{json.dumps(kept, separators=(',', ':'))}")
    return lines


def _rows(found: list[Instance]) -> Iterator[tuple[list[str], int, float, list[bool], list[int]]]:
    """Features, label, weight, open labels and their roles. Some rows have a cue switched off."""
    rng = random.Random(0)
    for instance in found:
        known, usage = instance.candidates, instance.usages[instance.usage]
        allowed = [label not in CORE_LABELS or label in usage.roles for label in LABELS]
        rows = zip(known.clause.slots, known.cues, known.fillers, instance.labels, strict=True)
        for slot, whole, filler, label in rows:
            if (
                slot.follows >= 0
                or not allowed[label]
                or (label == NO_ROLE and instance.weight < 1)
            ):
                continue
            for without in [
                "",
                *[rng.choice(["position", "case", "animacy"])] * (rng.random() < 0.2),
            ]:
                cues = switch_off(whole, [without])
                features = [
                    *slot_features(cues, slot.head < known.clause.predicate),
                    *usage_features(usage),
                    *place_features(usage, cues.place, cues.voice),
                    *filler_features(
                        known.parse.words[slot.head], filler, cues.marker, without == "animacy"
                    ),
                ]
                yield features, label, instance.weight, allowed, role_rows(usage)


def build_roles(found: list[Instance], table: Table, checkpoint: Path) -> None:
    torch.manual_seed(0)
    features, *columns = zip(*_rows(found), strict=True)
    labels, weights, allowed, roles = (torch.tensor(column) for column in columns)
    counts = Counter(name for row in features for name in row)
    names = sorted(name for name, count in counts.items() if count >= 3)
    ids = {name: number for number, name in enumerate(names, 1)}
    rows = torch.tensor([[ids.get(name, 0) for name in row] for row in features])
    vectors = nn.Embedding(len(names) + 1, HIDDEN, padding_idx=0)
    output = nn.Linear(HIDDEN, len(LABELS), bias=False)
    role_output = nn.Embedding(len(ROLE_ROWS) + 1, HIDDEN, padding_idx=0)
    nn.init.zeros_(role_output.weight)
    nn.init.normal_(vectors.weight[1:], std=0.02)
    rarity = torch.tensor([0.0, *(0.08 + 1.5 / (2 + counts[name]) for name in names)])

    def loss_of(batch: list[int]) -> Tensor:
        seen = rows[batch] * (torch.rand(rows[batch].shape) > rarity[rows[batch]])
        hidden = nn.functional.dropout(vectors(seen).sum(1).relu(), 0.2)
        of_roles = (role_output(roles[batch]) * hidden[:, None]).sum(2)
        scores = output(hidden) + nn.functional.pad(of_roles, (0, len(LABELS) - len(NAMED_LABELS)))
        scores = scores.masked_fill(~allowed[batch], -30)
        return (
            nn.functional.cross_entropy(scores, labels[batch], reduction="none") * weights[batch]
        ).mean()

    epochs = [
        [part.tolist() for part in torch.randperm(len(rows)).split(512)] for _ in range(EPOCHS)
    ]
    fit(nn.ModuleList([vectors, output, role_output]), epochs, loss_of, 6e-3, checkpoint)
    step = vectors.weight.detach().abs().max() / 127
    table.write(
        features=names,
        vectors=(vectors.weight.detach() / step).round().clamp(-127, 127).to(torch.int8).numpy(),
        output=(0.92 * step * output.weight.detach()).numpy(),  # 0.92: features were dropped
        role_output=(0.92 * step * role_output.weight.detach()).numpy(),
        usage_weights=usage_weights(found),
    )
