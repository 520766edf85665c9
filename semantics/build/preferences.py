"""Compress the language model's answers into vectors for slots and for WordNet classes."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from scipy import sparse
from scipy.special import logsumexp
from sklearn.utils.extmath import randomized_svd

from semantics.build.neural.slot_guesses import Answers
from semantics.knowledge.preferences import SENSE_SLOTS
from semantics.languages.english import English
from semantics.runtime.tables import Array, Table
from semantics.senses.literal_verbs import PHYSICAL

RANK = 63  # and one more dimension, which normalises each slot
FLOOR = -3.5  # an association below this is only noise
CLASS_WEIGHT = 0.4  # a synset is a class if this many unambiguous nouns lie close under it
PARENT_WEIGHT, DECAY = 0.35, 0.75
# From narrow to wide: the types that a slot may be confined to.
HEIGHTS = ("drink", "garment", "vehicle", "comestible", "body_part", "animate", "concrete")
COVERED = 0.8  # of a slot's fillers, by its height
PARTLY_PHYSICAL = ("verb.change", "verb.creation")
LITERAL = 0.45


class PreferenceBuilder:
    """Factorises the answers into slots and classes, and writes them with the senses' slots."""

    def __init__(self, answers: Answers, language: English) -> None:
        self.wordnet, self.types = language.wordnet, language.rules.types
        self._has_idioms = language.literal_verbs.has_idioms
        self.slots, entries, logs = _by_slot_and_noun(answers, language)
        overall = logsumexp(logs, axis=0) - np.log(len(logs))
        weights = np.exp(0.15 * overall).astype(np.float32)  # common nouns are known best
        left, values, right = randomized_svd(
            np.maximum(logs - overall, FLOOR) * weights, RANK, random_state=0
        )
        noun_vectors = right.T * np.sqrt(values) / weights[:, None]
        spread = noun_vectors.std()
        self._find_classes(entries, noun_vectors / spread, np.exp(overall))
        self.vectors = self._normalised(left * np.sqrt(values) * spread)

    def _find_classes(self, entries: list[int], noun_vectors: Array, shares: Array) -> None:
        """A synset's vector is the mean of the nouns under it, drawn toward its hypernyms'."""
        wordnet, count = self.wordnet, len(self.wordnet.names)
        offsets = wordnet.senses.offsets
        uses = sparse.csr_matrix(
            (wordnet.priors, wordnet.senses.values, offsets), (len(offsets) - 1, count)
        )[entries]
        links = wordnet.hypernyms
        upward = sparse.csr_matrix(
            (np.ones(len(links.values)), links.values, links.offsets), (count, count)
        )
        level = under = uses.power(2.5)
        for _ in range(5):
            level = DECAY * level @ upward
            under = under + level
        weights, sums = np.asarray(under.sum(0))[0], under.T @ noun_vectors
        vectors: dict[int, Array] = {}
        self.class_of = np.zeros(count, np.uint16)
        self.class_synsets = [wordnet.synset("entity.n.01")]
        nouns = [s for s in range(count) if wordnet.supersense_of(s).startswith("noun")]
        for synset in sorted(nouns, key=lambda s: len(wordnet.ancestors(s))):
            parents = links[synset]
            above = np.mean([vectors[p] for p in parents], 0) if parents else noun_vectors.mean(0)
            vectors[synset] = (sums[synset] + PARENT_WEIGHT * above) / (
                weights[synset] + PARENT_WEIGHT
            )
            if parents and weights[synset] >= CLASS_WEIGHT:
                self.class_of[synset] = len(self.class_synsets)
                self.class_synsets.append(synset)
            elif parents:
                self.class_of[synset] = max(self.class_of[parents])
        classes = np.array([vectors[synset] for synset in self.class_synsets])
        self.class_vectors = np.hstack([classes, np.ones((len(classes), 1))]).astype(np.float32)
        self.class_shares = np.bincount(self.class_of, uses.T @ shares, len(classes)).astype(
            np.float32
        )

    def _normalised(self, vectors: Array) -> Array:
        logs = vectors.astype(np.float32) @ self.class_vectors[:, :-1].T
        return np.hstack([vectors, -np.log(np.exp(logs) @ self.class_shares)[:, None]])

    def _sense_vectors(self, seen: Iterable[tuple[int, int, int]]) -> Array:
        """A verb sense's slot: its synonyms', its hypernym's, and the nouns `seen` there."""
        wordnet, rows = self.wordnet, {slot: row for row, slot in enumerate(self.slots)}
        members, fillers = defaultdict(list), defaultdict(list)
        for entry, name in enumerate(wordnet.entries):
            if name[-1] == "v":
                for synset, share in zip(
                    wordnet.senses[entry], wordnet.priors[wordnet.senses_of(entry)], strict=True
                ):
                    members[synset].append((name[:-2], float(share)))
        for verb, slot, noun in seen:
            fillers[verb, slot].append(self.class_of[noun])
        classes = self.class_vectors[:, :-1]
        centred = classes - self.class_shares @ classes
        covariance = centred.T @ (centred * self.class_shares[:, None])
        toward = (
            0.8
            * centred
            @ np.linalg.inv(covariance + 0.3 * np.eye(RANK) * np.trace(covariance) / RANK)
        )
        vectors: dict[tuple[int, int], Array] = {}
        for synset in sorted(members, key=lambda s: len(wordnet.ancestors(s))):
            for slot, name in enumerate(SENSE_SLOTS):
                known = [
                    (rows[key], share**2)
                    for lemma, share in members[synset]
                    if (key := f"{lemma} {name}") in rows
                ]
                parts = [(self.vectors[row, :-1], weight) for row, weight in known]
                parts += [(vectors[parent, slot], 0.25) for parent in wordnet.hypernyms[synset]]
                parts += [(toward[noun], 0.08) for noun in fillers[synset, slot]]
                total = sum((vector * weight for vector, weight in parts), np.zeros(RANK))
                vectors[synset, slot] = total / (sum(weight for _, weight in parts) + 0.05)
        return self._normalised(np.array([vectors[key] for key in sorted(vectors)]))

    def _heights(self) -> list[str]:
        """The narrowest type that covers each slot; physical things for a physical verb."""
        wordnet = self.wordnet
        inside = [
            [not self.types[t].roots.isdisjoint(wordnet.ancestors(s)) for t in HEIGHTS]
            for s in self.class_synsets
        ]
        fillers = np.exp(self.vectors.astype(np.float32) @ self.class_vectors.T) * self.class_shares
        heights = []
        for name, shares in zip(
            self.slots, (fillers @ np.array(inside, np.float32)).tolist(), strict=True
        ):
            lemma, _, slot = name.partition(" ")
            height = next(
                (t for t, share in zip(HEIGHTS, shares, strict=True) if share >= COVERED), ""
            )
            if slot not in ("subject", "sole subject", "object"):
                height = ""
            elif height in ("", "concrete"):
                height = "concrete" if self._literalness(lemma, *shares[-2:]) > LITERAL else ""
            heights.append(height)
        return heights

    def _literalness(self, verb: str, animate: float, concrete: float) -> float:
        """How surely a slot is meant for things, from its fillers and what the verb is about.

        People are things too, but it is no metaphor to need help rather than a doctor.
        """
        wordnet, entry = self.wordnet, self.wordnet.entry(verb, "v")
        kinds = [wordnet.supersense_of(synset) for synset in wordnet.senses[entry]]
        share = float(wordnet.priors[wordnet.senses_of(entry)] @ np.isin(kinds, PHYSICAL))
        physical = max(share, 0.7 * (kinds[0] in PHYSICAL), 0.5 * (kinds[0] in PARTLY_PHYSICAL))
        things = concrete - 0.6 * animate * (1 - physical)
        return things + 0.4 * physical - 0.25 * self._has_idioms(verb)

    def write(self, table: Table, seen: Iterable[tuple[int, int, int]] = ()) -> None:
        vectors = np.vstack([self.vectors, self._sense_vectors(seen)])
        scales = (np.abs(vectors[:, :-1]).max(1) + 1e-6) / 127
        scales = np.maximum(scales, np.abs(vectors[:, -1]) / 127 / 16)
        vectors[:, -1] /= 16  # the last dimension is large, so the classes carry its size
        table.write(
            slots=self.slots,
            heights=self._heights(),
            vectors=np.rint(vectors / scales[:, None]).astype(np.int8),
            scales=scales.astype(np.float32),
            class_of=self.class_of,
            class_vectors=(self.class_vectors * ([1] * RANK + [16])).astype(np.float16),
            class_shares=self.class_shares,
            class_synsets=np.array(self.class_synsets, np.int32),
        )


def _by_slot_and_noun(answers: Answers, language: English) -> tuple[list[str], list[int], Array]:
    """Log probabilities with a slot's templates averaged, and a noun's forms added."""
    wordnet, forms, templates = language.wordnet, defaultdict(list), defaultdict(list)
    for column, form in enumerate(answers.nouns):
        analyses = language.morphology.analyses(form)
        entry = max(
            (e for e in analyses.values() if wordnet.entries[e][-1] == "n"), key=wordnet.frequency
        )
        others = sum(
            wordnet.frequency(e) for e in set(analyses.values()) if wordnet.entries[e][-1] != "n"
        )
        is_first_name = wordnet.gender(form) and not wordnet.frequency(entry)
        is_name = is_first_name or wordnet.capitalised[wordnet.senses_of(entry)].all()
        if not is_name and others <= 8 * wordnet.frequency(entry) + 10:
            forms[entry].append(column)
    for row, (lemma, slot) in enumerate(answers.questions):
        templates[f"{lemma} {slot}"].append(row)
    slots, entries = sorted(templates), sorted(forms)
    cells = np.array([(column, n) for n, entry in enumerate(entries) for column in forms[entry]]).T
    merge = sparse.csr_matrix(
        (np.ones(cells.shape[1], np.float32), cells), (len(answers.nouns), len(entries))
    )
    logs = np.empty((len(slots), len(entries)), np.float32)
    for row, slot in enumerate(slots):
        mean = np.log(
            np.exp(answers.log_probabilities[templates[slot]].astype(np.float32)) @ merge + 1e-12
        ).mean(0)
        logs[row] = mean - np.log(np.exp(mean).sum())
    return slots, entries, logs
