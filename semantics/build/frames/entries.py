"""Join PropBank, VerbNet and WordNet into each predicate's entries."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from semantics.build.frames.audit import role_of_state
from semantics.build.frames.classes import Classes
from semantics.build.frames.examples import Usage
from semantics.build.frames.rolesets import Parameter, Roleset, Word
from semantics.build.frames.senses_of_rolesets import (
    LIKENESS_WEIGHT,
    SHARE_WEIGHT,
    memberships,
    roleset_shares,
    tie_scores,
    with_room_for_objects,
)
from semantics.build.frames.sketches import Sketch
from semantics.build.wordnet import all_synsets, takes_object
from semantics.corpora.treebanks import GoldSentence
from semantics.knowledge.verb_entries import NO_CLASS, Place, VerbEntry, framed_places
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Array

_EVENTS = frozenset(["noun.act", "noun.event", "noun.process"])
_EVENTIVE = _EVENTS | {"noun.communication", "noun.feeling"}
_SELDOM_EVENT = 10  # so many more of a noun's uses are not annotated as events than are
_FEWEST_LIGHT_USES = 5
_RARE_SHARE = 0.02  # of a verb's uses, for a meaning that none of its rolesets has
_CAUSERS = ("agent", "causer")
_LIGHT_ROLES = {"ARGM-PRR": "eventuality"}
_PLAIN_PARAMETERS = {"ARG0": Parameter("", "PAG"), "ARG1": Parameter("", "PPT")}

Entries = dict[Word, list[VerbEntry]]
NamesRoles = Callable[[Sequence[Sketch]], Iterable[dict[str, str]]]


class Vectors(NamedTuple):
    """A sentence encoder's unit vectors."""

    glosses: Array  # by synset
    definitions: dict[tuple[str, str], Array]  # by lemma and roleset


class Share(NamedTuple):
    """One of a word's rolesets, with the senses and the share of uses that it has."""

    roleset: Roleset
    senses: tuple[int, ...]
    share: float


def as_linked(sketches: Sequence[Sketch]) -> Iterator[dict[str, str]]:
    return (sketch.linking.roles for sketch in sketches)


class EntryBuilder:
    """`treebank` tells which nouns are used as events."""

    def __init__(
        self,
        rolesets: Sequence[Roleset],
        classes: Classes,
        wordnet: WordNet,
        treebank: Sequence[GoldSentence],
    ) -> None:
        rolesets = [*rolesets, *_light_rolesets(treebank, rolesets)]
        self.rolesets, self.classes, self._wordnet = rolesets, classes, wordnet
        self.of_word: dict[Word, list[Roleset]] = defaultdict(list)
        surplus = _event_surplus(treebank)
        for roleset in rolesets:
            for lemma, pos in roleset.words:
                if pos != "n" or self._is_event(lemma, surplus[lemma]):
                    self.of_word[lemma, pos].append(roleset)
        for (lemma, _), listed in self.of_word.items():
            listed.sort(key=lambda roleset: not roleset.name.startswith(f"{lemma}."))
        for noun, verb in _derivations():
            is_new = (noun, "n") not in self.of_word and (verb, "v") in self.of_word
            if is_new and self._is_event(noun, surplus[noun]):
                self.of_word[noun, "n"] = self.of_word[verb, "v"][:1]
        self._patterns = _patterns(rolesets)

    def _is_event(self, noun: str, surplus: int) -> bool:
        """By its senses, unless the treebank has it far more often one way than the other."""
        wordnet = self._wordnet
        if (entry := wordnet.entry(noun, "n")) < 0:
            return surplus > -2
        supersenses = list(map(wordnet.supersense_of, wordnet.senses[entry]))
        shares = zip(supersenses, wordnet.priors[wordnet.senses_of(entry)].tolist(), strict=True)
        eventive = sum(share for supersense, share in shares if supersense in _EVENTIVE)
        is_early = not _EVENTS.isdisjoint(supersenses[:2])
        return surplus + 3 * (eventive - 0.4) > 0 or (is_early and surplus > -_SELDOM_EVENT)

    def divide(self, usage: Usage, vectors: Vectors | None) -> dict[Word, list[Share]]:
        """Each word's senses and uses, shared out among its rolesets. The commonest is first."""
        divided = {word: self._divide(word, usage, vectors) for word in self.of_word}
        verbs = (entry[:-2] for entry in self._wordnet.entries if entry.endswith(" v"))
        for lemma in sorted({*verbs, *self.classes.of_lemma}):
            if (lemma, "v") not in divided:
                senses = self._wordnet.synsets(lemma, "v") or [-1]
                divided[lemma, "v"] = [self._without_roleset(lemma, s, 1.0) for s in senses]
        return divided

    def _divide(self, word: Word, usage: Usage, vectors: Vectors | None) -> list[Share]:
        (lemma, pos), rolesets, examples = word, self.of_word[word], usage.of_word.get(word, [])
        senses, shares = self._wordnet.synsets(*word), roleset_shares(lemma, rolesets, examples)
        is_transitive = [pos == "v" and takes_object(lemma, sense) for sense in senses]
        is_member = np.ones((len(senses), len(rolesets)), bool)
        if senses and len(rolesets) > 1:
            scores = tie_scores(self.classes, lemma, senses, rolesets)
            scores += SHARE_WEIGHT * np.log(shares)
            if vectors:
                defined = np.array([vectors.definitions[lemma, r.name] for r in rolesets], float)
                scores += LIKENESS_WEIGHT * vectors.glosses[senses].astype(float) @ defined.T
            is_member = memberships(senses, [r.name for r in rolesets], scores, examples)
            is_member = with_room_for_objects(is_member, scores, rolesets, is_transitive)
        divided = [
            Share(roleset, tuple(np.array(senses, int)[members].tolist()), share)
            for roleset, members, share in zip(rolesets, is_member.T, shares.tolist(), strict=True)
        ]
        divided.sort(key=lambda part: -part.share)
        if not any(roleset.has_room_for_object for roleset in rolesets):
            transitive = compress(senses, is_transitive)
            divided += [self._without_roleset(lemma, sense, _RARE_SHARE) for sense in transitive]
        return divided

    def _without_roleset(self, lemma: str, sense: int, share: float) -> Share:
        """The sense has its class's commonest labels in PropBank, if they are enough."""
        roleset = Roleset("", "", (), _PLAIN_PARAMETERS, {})
        name = self.classes.linking(lemma, sense, roleset).verb_class
        lineage = self.classes.by_name[name].lineage if name else []
        if model := next((self._patterns[n] for n in lineage if n in self._patterns), None):
            usual = replace(roleset, parameters=model[0], links={name: model[1]})
            if usual.has_room_for_object or sense < 0 or not takes_object(lemma, sense):
                roleset = usual
        return Share(roleset, (sense,) if sense >= 0 else (), share)

    def sketch(self, lemma: str, sense: int, roleset: Roleset) -> Sketch:
        return Sketch(lemma, sense, roleset, self.classes.linking(lemma, sense, roleset))

    def entries(self, divided: dict[Word, list[Share]], name_roles: NamesRoles) -> Entries:
        """Senses that agree in roleset, class and role names make one entry."""
        parts = [
            (part, self.sketch(lemma, sense, part.roleset))
            for (lemma, pos), shares in divided.items()
            for part in shares
            for sense in (part.senses or [-1] if pos == "v" else ())
        ]
        named = name_roles([sketch for _, sketch in parts])
        grouped: dict[Word, dict[object, VerbEntry]] = defaultdict(dict)
        for (part, sketch), roles in zip(parts, named, strict=True):
            entry = self._entry(sketch, roles, part.share)
            key = entry.roleset, entry.verb_class, *entry.roles.items()
            if earlier := grouped[sketch.lemma, "v"].get(key):
                entry = replace(earlier, senses=earlier.senses + entry.senses)
            grouped[sketch.lemma, "v"][key] = entry
        entries = {word: list(group.values()) for word, group in grouped.items()}
        for (lemma, pos), shares in divided.items():
            if pos != "v":
                entries[lemma, pos] = [self._derived(lemma, pos, part, entries) for part in shares]
        return entries

    def _entry(self, sketch: Sketch, roles: dict[str, str], share: float) -> VerbEntry:
        lemma, sense, roleset, linking = sketch
        senses = (sense,) if sense >= 0 else ()
        if roleset.is_light:
            return VerbEntry(roleset.name, NO_CLASS, _LIGHT_ROLES, senses=senses, share=share)
        verb_class = self.classes.compiled(self.classes.class_for(linking, roles))
        frames = self.classes.compiled(linking.linked_class).frames or verb_class.frames
        is_linked = roleset.name and verb_class.name in roleset.links
        lender = "" if is_linked else self.classes.lender(lemma, sense, verb_class.name)
        return VerbEntry(
            roleset.name or None,
            verb_class,
            roles,
            lender,
            senses,
            places=framed_places(frames, linking.roles),
            share=share,
        )

    def _derived(self, lemma: str, pos: str, part: Share, entries: Entries) -> VerbEntry:
        """A noun or an adjective has the roles of its roleset's verb, in its commonest sense."""
        roleset = part.roleset
        of_verbs = (entry for word in roleset.words if word[1] == "v" for entry in entries[word])
        entry = next((entry for entry in of_verbs if entry.roleset == roleset.name), None)
        if not entry:
            sketch = self.sketch(lemma, -1, roleset)
            entry = self._entry(sketch, sketch.linking.roles, part.share)
        roles, verb_class = dict(entry.roles), entry.verb_class
        subject, has_causer = roles.get("ARG1", "theme"), roles.get("ARG0", "agent") in _CAUSERS
        if pos == "a" and has_causer and role_of_state(subject) != subject:
            roles = {a: "co_theme" if role == "theme" else role for a, role in roles.items()}
            roles["ARG1"], verb_class = role_of_state(subject), NO_CLASS
        return replace(
            entry,
            verb_class=verb_class,
            roles=roles,
            borrowed_from="",
            senses=part.senses,
            share=part.share,
        )


def with_places(entries: Entries, usage: Usage) -> Entries:
    """The entries with the places that the examples show, beside those of VerbNet's frames."""
    placed: Entries = {}
    for (lemma, pos), listed in entries.items():
        placed[lemma, pos] = []
        for entry in listed:
            places = {place.name: place for place in entry.places}
            for name, labels, usual in usage.places(entry.roleset or "", pos):
                framed = places[name].listed if name in places else ()
                places[name] = Place(name, tuple(sorted({*labels, *framed})), usual)
            placed[lemma, pos].append(replace(entry, places=tuple(sorted(places.values()))))
    return placed


def _light_rolesets(treebank: Sequence[GoldSentence], defined: Sequence[Roleset]) -> list[Roleset]:
    """The treebank has light verbs, as in `give a call`, that the frame files do not define."""
    uses = Counter(p.roleset for sentence in treebank for p in sentence.propositions or ())
    missing = uses.keys() - {roleset.name for roleset in defined}
    return [
        Roleset(name, "light verb", ((name.removesuffix(".LV"), "v"),), {}, {})
        for name in sorted(missing)
        if name.endswith(".LV") and uses[name] >= _FEWEST_LIGHT_USES
    ]


def _derivations() -> Iterator[tuple[str, str]]:
    """Each noun for an event that WordNet derives from a verb, with that verb."""
    for synset in all_synsets():
        for noun in synset.lemmas() if synset.lexname() in _EVENTS else ():
            related = noun.derivationally_related_forms()
            for verb in sorted(form.name() for form in related if form.synset().pos() == "v"):
                yield noun.name().lower(), verb.lower()


def _event_surplus(treebank: Sequence[GoldSentence]) -> Counter[str]:
    """By noun: how many more of its uses are annotated as events than are not."""
    surplus: Counter[str] = Counter()
    for sentence in treebank:
        predicates = {proposition.predicate for proposition in sentence.propositions or ()}
        for place, lemma in enumerate(sentence.lemmas):
            if sentence.words[place].pos == "NOUN":
                surplus[lemma.lower()] += 1 if place in predicates else -1
    return surplus


def _patterns(
    rolesets: Sequence[Roleset],
) -> dict[str, tuple[dict[str, Parameter], dict[str, str]]]:
    """By class: the commonest way that rolesets link to it, with those labels' function tags."""
    counts: dict[str, Counter[tuple[tuple[str, str, str], ...]]] = defaultdict(Counter)
    for roleset in rolesets:
        for name, roles in roleset.links.items():
            if len(roles) == len(roleset.parameters):
                functions = roleset.parameters.items()
                counts[name][tuple((a, roles[a], p.function) for a, p in functions)] += 1
    commonest = {name: max(seen, key=seen.__getitem__) for name, seen in counts.items()}
    return {
        name: (
            {label: Parameter("", function) for label, _, function in pattern},
            {label: role for label, role, _ in pattern},
        )
        for name, pattern in commonest.items()
    }
