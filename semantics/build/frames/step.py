"""The step of the build that finishes the verb entries and fits the weights of their choice."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from semantics.build.frames.entries import (
    Entries,
    EntryBuilder,
    Share,
    Vectors,
    as_linked,
    with_places,
)
from semantics.build.frames.examples import Example, Usage
from semantics.build.frames.fitting import (
    RuleWeights,
    fit_context,
    fit_network,
    fitted_rules,
    with_weights,
)
from semantics.build.frames.lessons import Lesson, encoded, lessons
from semantics.build.frames.naming import BY_A_PERSON, Namer, Naming
from semantics.build.frames.rolesets import Word
from semantics.build.frames.senses_of_rolesets import definition
from semantics.build.verbs import write_entries
from semantics.corpora.meaning_bank import our_names
from semantics.knowledge.inventory import CORE_LABELS, LABELS
from semantics.knowledge.verbs import Verbs
from semantics.languages.english import English
from semantics.roles.chooser import FrameChooser, Knowledge
from semantics.roles.cues import HIDEABLE, switch_off
from semantics.roles.learned import UNTRAINED, RoleWeights, write_weights
from semantics.runtime.tables import LEXICON, Array, Table
from semantics.senses.ranking import Ranking

RULE_FILE = LEXICON / "en" / "roles.toml"
FOLDS = 4  # an example is trained on with the places that the other folds show
EPOCHS, FIRST_EPOCHS = 7, 5
SWITCHED_OFF = 0.15  # the share of examples that are also shown with a cue switched off
LINK_WEIGHT = 0.05  # of a published link as a lesson in naming, against one person's label
_BARE = ("subject", "object", "indirect_object")
# Each stands for several of the Meaning Bank's roles, so it would be learned as a safe bet.
_WIDE_ROLES = frozenset(["goal", "eventuality", "extent"])


def definitions(
    builder: EntryBuilder, encode: Callable[[list[str]], Array]
) -> dict[tuple[str, str], Array]:
    """A vector for each roleset of each word that has several."""
    texts = {
        (lemma, roleset.name): definition(roleset, lemma)
        for (lemma, _), rolesets in builder.of_word.items()
        for roleset in (rolesets if len(rolesets) > 1 else ())
    }
    return dict(zip(texts, encode(list(texts.values())), strict=True))


class FrameTrainer:
    """`examples` have PropBank's labels. `work` is a folder for what is thrown away."""

    def __init__(
        self, language: English, builder: EntryBuilder, examples: Sequence[Example], work: Path
    ) -> None:
        self._language, self._builder, self._work = language, builder, work
        self._examples = [
            example
            for example in examples
            if any(r.name == example.roleset for r in builder.of_word.get(example.word, ()))
        ]
        random.Random(0).shuffle(self._examples)
        self.usage = Usage(self._examples)

    def __call__(
        self, meanings: Sequence[Example], vectors: Vectors, output: Path, fits_rules: bool
    ) -> None:
        """Write both tables and, if it `fits_rules`, their weights into the built-in rule file.

        The Meaning Bank has no PropBank labels, so a first model gives it those. Then its
        role names can be learned, and the final model is fitted to the renamed entries.
        """
        divided = self._builder.divide(self.usage, vectors)
        linked = self._builder.entries(divided, as_linked)
        first_weights, _ = self.fit(linked, [], fits_rules, FIRST_EPOCHS)
        labelled = list(self.labelled(linked, first_weights, meanings))
        entries = self._builder.entries(divided, self.namer(divided, labelled))
        weights, rules = self.fit(entries, labelled, fits_rules, EPOCHS)
        write_entries(
            with_places(entries, self.usage), self._builder.classes, Table(output / "verbs")
        )
        write_weights(weights, Table(output / "en" / "roles"))
        if fits_rules:
            text = with_weights(RULE_FILE.read_text(encoding="utf-8"), rules)
            RULE_FILE.write_text(text, encoding="utf-8", newline="\n")

    def chooser(self, entries: Entries, usage: Usage, weights: RoleWeights) -> FrameChooser:
        language, table = self._language, Table(self._work / "entries")
        write_entries(with_places(entries, usage), self._builder.classes, table)
        knowledge = Knowledge(language.rules, Verbs(table), language.wordnet, weights)
        return FrameChooser(knowledge, language.cues, None, ())

    def lessons(self, entries: Entries, meanings: Sequence[Example]) -> Iterator[Lesson]:
        rng = random.Random(0)
        for fold in range(FOLDS):
            others = (e for number, e in enumerate(self._examples) if number % FOLDS != fold)
            shown = [*self._examples[fold::FOLDS], *map(_for_labels, meanings[fold::FOLDS])]
            shown += [_without_a_cue(e, rng) for e in shown if rng.random() < SWITCHED_OFF]
            rng.shuffle(shown)
            yield from lessons(self.chooser(entries, Usage(others), UNTRAINED), shown)

    def fit(
        self, entries: Entries, meanings: Sequence[Example], fits_rules: bool, epochs: int
    ) -> tuple[RoleWeights, dict[str, float]]:
        """The learned weights, and the rules' own."""
        shown = list(self.lessons(entries, meanings))
        marked = fitted_rules(RULE_FILE.read_text(encoding="utf-8"))
        rules = RuleWeights(self._language.rules.role_rules, marked, fits_rules)
        rules.fit(shown, self._work / "rules.pt")
        network = fit_network(shown, rules, epochs, self._work / "roles.pt")
        context = fit_context(self.chooser(entries, self.usage, UNTRAINED), self._examples)
        return RoleWeights(rules.verb.detach().double().numpy(), context, network), rules.by_name

    def labelled(
        self, entries: Entries, weights: RoleWeights, meanings: Sequence[Example]
    ) -> Iterator[Example]:
        """The Meaning Bank's examples, with the roleset and the labels that a model gives them."""
        chooser = self.chooser(entries, self.usage, weights)
        predications, candidates = encoded(meanings)
        senses = Ranking(self._language.wordnet, candidates, np.empty(0), [])
        for example, checked in zip(meanings, chooser(predications, senses), strict=True):
            labels = {choice.slot: LABELS[choice.label] for choice in checked.choices}
            by_slot = tuple(labels.get(slot, "") for slot in range(len(example.roles)))
            yield replace(example, roleset=checked.entry.roleset or "", labels=by_slot)

    def namer(self, divided: dict[Word, list[Share]], meanings: Sequence[Example]) -> Namer:
        namer = Namer(self._builder.classes, self.usage, self._language.wordnet)
        namer.fit([*self.named_by_people(divided, meanings), *self.named_by_links(divided)])
        return namer

    def named_by_people(
        self, divided: dict[Word, list[Share]], meanings: Sequence[Example]
    ) -> Iterator[Naming]:
        for example in meanings:
            (lemma, _), sense = example.word, example.sense
            parts = [p for p in divided.get(example.word, ()) if p.roleset.name == example.roleset]
            if not (part := next((p for p in parts if sense in p.senses), None)):
                continue
            sketch = self._builder.sketch(lemma, sense, part.roleset)
            for label, role in zip(example.labels, example.roles, strict=True):
                if (linked := sketch.linking.roles.get(label)) and role:
                    roles = frozenset(our_names(role)) - (_WIDE_ROLES - {linked, role})
                    yield Naming(sketch, label, roles, BY_A_PERSON)

    def named_by_links(self, divided: dict[Word, list[Share]]) -> Iterator[Naming]:
        """Each linked argument, in the senses and as often as the examples have it."""
        counts: Counter[tuple[Word, str, int, str]] = Counter()
        for example in self._examples:
            word, roleset = example.word, example.roleset
            if word[1] == "v":
                part = next(part for part in divided[word] if part.roleset.name == roleset)
                sense = example.likeliest(part.senses)
                counts.update((word, roleset, sense, a) for a in example.labels if a in CORE_LABELS)
        rolesets = {roleset.name: roleset for roleset in self._builder.rolesets}
        for ((lemma, _), name, sense, label), count in counts.items():
            if roles := rolesets[name].linked_roles(label):
                sketch = self._builder.sketch(lemma, sense, rolesets[name])
                yield Naming(sketch, label, frozenset(roles), LINK_WEIGHT * count**0.5)


def _for_labels(example: Example) -> Example:
    """Keep the model's label only for a subject or an object, where a role should not move it."""
    slots = example.predication.clause.slots
    labels = zip(slots, example.labels, example.roles, strict=True)
    kept = (label if role and slot.position in _BARE else "" for slot, label, role in labels)
    return replace(example, labels=tuple(kept))


def _without_a_cue(example: Example, rng: random.Random) -> Example:
    without, predication = [rng.choice(sorted(HIDEABLE))], example.predication
    cues = [switch_off(whole, without) for whole in predication.cues]
    return replace(example, predication=predication._replace(cues=cues))
