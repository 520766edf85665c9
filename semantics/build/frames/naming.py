"""Name the roles of each sense of each verb, by a logistic regression.

It learns from the Meaning Bank, where people named the roles, and more weakly from the published
links. It weighs those links against PropBank's function tags and descriptions, the sense's place
in WordNet, and what the examples show of the argument.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import CountVectorizer
from torch import Tensor

from semantics.build.frames.audit import Profile, barred_roles, corrected_names
from semantics.build.frames.classes import SYNONYM_KEY, Classes, guessed_roles
from semantics.build.frames.examples import Usage
from semantics.build.frames.sketches import Sketch
from semantics.build.neural.training import minimise
from semantics.knowledge.inventory import CORE_ROLES
from semantics.knowledge.verb_entries import family_of
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Array

NAMES = sorted(CORE_ROLES)
PENALTY = 0.3  # on the square of each weight
ATTESTED = 2.0  # the weight of lessons that overrules the audit
BY_A_PERSON = 1.0  # the weight of one person's label, which overrules a written correction
DOUBT = 0.3  # that the engine has the sense wrong. So much of a name comes from its whole roleset
_BARRED, _NEGLIGIBLE = -40.0, 1e-12  # the score of a barred name, and more than its odds
_ITERATIONS = 80


class Naming(NamedTuple):
    """The names that are right for one argument."""

    sketch: Sketch
    label: str
    roles: frozenset[str]
    weight: float


class _Description(NamedTuple):
    """An argument, as the regression sees it."""

    features: list[str]  # each has a weight for every name
    suggestions: list[Collection[str]]  # the names that each source favours; each has one weight
    barred: frozenset[str]


class Namer:
    """Call `fit`, and then ask for names."""

    def __init__(self, classes: Classes, usage: Usage, wordnet: WordNet) -> None:
        self._classes, self._usage, self._wordnet = classes, usage, wordnet
        self._vectorizer = CountVectorizer(analyzer=set, dtype=np.float32)
        self._attested: dict[tuple[str, int, str, str], float] = defaultdict(float)
        self._corrected = corrected_names()

    def fit(self, lessons: Sequence[Naming]) -> None:
        lessons = [lesson for lesson in lessons if lesson.roles & CORE_ROLES]
        described = [self._descriptions(lesson.sketch)[lesson.label] for lesson in lessons]
        for sketch, label, roles, weight in lessons:
            for role in roles:
                self._attested[sketch.lemma, sketch.sense, label, role] += weight
        self._vectorizer.fit([description.features for description in described])
        is_right = torch.tensor(_marked(lesson.roles & CORE_ROLES for lesson in lessons))
        inputs = self._inputs(described, is_audited=False)
        weights = torch.tensor([lesson.weight for lesson in lessons])
        self._of_features = torch.zeros(len(self._vectorizer.vocabulary_), len(NAMES))
        self._of_suggestions = torch.zeros(inputs.suggested.shape[-1])
        parameters = [self._of_features.requires_grad_(), self._of_suggestions.requires_grad_()]

        def loss() -> Tensor:
            scores = self._scores(inputs).log_softmax(1).masked_fill(~is_right, -1e4)
            penalty = PENALTY * sum(parameter.square().sum() for parameter in parameters)
            return penalty - weights @ scores.logsumexp(1)

        minimise(parameters, loss, _ITERATIONS)

    def __call__(self, sketches: Sequence[Sketch]) -> Iterator[dict[str, str]]:
        """Each sketch's roles by label: the likeliest names that differ and pass the audit."""
        described = [self._descriptions(sketch) for sketch in sketches]
        inputs = self._inputs([each for labels in described for each in labels.values()], True)
        with torch.no_grad():
            odds = self._scores(inputs).softmax(1).numpy()
        first = 0
        for _, group in groupby(sketches, lambda sketch: (sketch.lemma, sketch.roleset)):
            senses = list(group)
            shape = len(senses), len(senses[0].roleset.parameters), len(NAMES)
            end = first + shape[0] * shape[1]
            yield from self._names(senses, odds[first:end].reshape(shape))
            first = end

    def _names(self, sketches: Sequence[Sketch], odds: Array) -> Iterator[dict[str, str]]:
        """For the senses of one roleset. `odds` go by sense, label and name."""
        lemma, _, roleset, _ = sketches[0]
        wordnet, entry = self._wordnet, self._wordnet.entry(lemma, "v")
        priors = wordnet.priors[wordnet.senses_of(entry)].tolist() if entry >= 0 else []
        prior_of = dict(zip(wordnet.synsets(lemma, "v"), priors, strict=True))
        pooled = np.average(odds, 0, [prior_of.get(sketch.sense, 1.0) for sketch in sketches])
        # An argument that is seldom there should not take a name from one that always is.
        uses = [1 + self._usage.places_of(roleset.name, a).total() for a in roleset.parameters]
        for of_sense in odds:
            gains = ((1 - DOUBT) * of_sense + DOUBT * pooled) * np.sqrt(uses).reshape(-1, 1)
            _, names = linear_sum_assignment(np.where(of_sense > _NEGLIGIBLE, gains, -1), True)
            yield {a: NAMES[name] for a, name in zip(roleset.parameters, names, strict=True)}

    def _inputs(self, described: Sequence[_Description], is_audited: bool) -> "_Inputs":
        rows = self._vectorizer.transform([description.features for description in described])
        sources = zip(*(description.suggestions for description in described), strict=True)
        barred = _marked(description.barred if is_audited else () for description in described)
        return _Inputs(
            torch.tensor(rows.indices),
            torch.tensor(rows.indptr[:-1]),
            torch.tensor(np.stack(list(map(_marked, sources)), -1)).float(),
            torch.tensor(barred),
        )

    def _scores(self, inputs: "_Inputs") -> Tensor:
        scores = torch.nn.functional.embedding_bag(
            inputs.features, self._of_features, inputs.offsets, mode="sum"
        )
        return scores + inputs.suggested @ self._of_suggestions + _BARRED * inputs.barred

    def _descriptions(self, sketch: Sketch) -> dict[str, _Description]:
        return {
            argument.label: _Description(
                self._features(sketch, argument),
                self._suggestions(sketch, argument),
                self._barred(sketch, argument),
            )
            for argument in sketch.profiles(self._usage, self._wordnet)
        }

    def _barred(self, sketch: Sketch, argument: Profile) -> frozenset[str]:
        """The audit yields to people who have repeatedly given this very argument a name."""
        key = sketch.lemma, sketch.sense, argument.label
        corrected = self._corrected.get((sketch.roleset.name, argument.label))
        if corrected and all(self._attested.get((*key, role), 0) < BY_A_PERSON for role in NAMES):
            return CORE_ROLES - {corrected}
        barred = chain.from_iterable(barred_roles(argument).values())
        return frozenset(role for role in barred if self._attested.get((*key, role), 0) < ATTESTED)

    def _features(self, sketch: Sketch, argument: Profile) -> list[str]:
        lemma, sense, roleset, linking = sketch
        label, linked = f"{argument.label} {argument.has_actor}", linking.roles[argument.label]
        family, function = family_of(linking.verb_class), argument.parameter.function
        group = re.sub(r"^[^-]*-|\..*", "", family)  # 45 for break-45.1
        animacy = round(3 * argument.animate_share)
        place = argument.place.removeprefix("sole ")
        hypernyms = self._wordnet.ancestors(sense) if sense >= 0 else ()
        return [
            f"label {label}",
            f"function {function} {label}",
            f"linked {linked}",
            f"linked {linked} {label} {animacy}",
            f"linked {linked} {argument.supersense}",
            f"links {argument.label} {' '.join(linking.roles.values())}",
            f"place {argument.place}",
            f"place {argument.place} {animacy} {argument.supersense}",
            f"supersense {argument.supersense} {label}",
            f"class {family} {label}",
            f"class {family} {linked}",
            f"group {group} {place}",
            f"lemma {lemma} {label}",
            f"roleset {roleset.name or lemma} {label}",
            f"sense {sense} {roleset.name or lemma} {label}",
            *(f"under {hypernym} {place}" for hypernym in hypernyms),
            *(f"word {word}" for word in re.findall(r"\w+", argument.parameter.description)),
        ]

    def _suggestions(self, sketch: Sketch, argument: Profile) -> list[Collection[str]]:
        lemma, sense, roleset, linking = sketch
        by_name, label = self._classes.by_name, argument.label
        linked, all_linked = [linking.roles[label]], roleset.linked_roles(label)
        is_tied = self._classes.tie(lemma, sense, linking.linked_class) >= SYNONYM_KEY
        verb_class = by_name.get(linking.verb_class)
        class_roles = verb_class.roles if verb_class else []
        framed = verb_class.frames.get(argument.place, []) if verb_class else []
        ties = self._classes.ties(lemma, sense)
        votes = Counter(r for name in ties for r in by_name[name].frames.get(argument.place, ()))
        return [
            linked,
            linked if all_linked else (),
            linked if all_linked and is_tied else (),
            all_linked,
            set(linking.roles.values()) - set(linked),
            guessed_roles(label, argument.parameter, class_roles)[:1],
            class_roles,
            framed,
            framed[:1] if linking.tie >= SYNONYM_KEY else (),
            votes,
        ]


class _Inputs(NamedTuple):
    """Descriptions as tensors."""

    features: Tensor
    offsets: Tensor
    suggested: Tensor  # (argument, name, source)
    barred: Tensor  # (argument, name)


def _marked(rows: Iterable[Collection[str]]) -> Array:
    """(row, name): whether the row has the name."""
    numbers, listed = {name: number for number, name in enumerate(NAMES)}, list(rows)
    marks = np.zeros((len(listed), len(NAMES)), bool)
    for place, names in enumerate(listed):
        for name in names:
            marks[place, numbers[name]] = True
    return marks
