"""The entities of the last few sentences, ranked as antecedents."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from semantics.discourse.entities import Entity, Features, Vocabulary
from semantics.parsing.parses import Parse

if TYPE_CHECKING:
    from semantics.languages.language import Language

_SUBJECTS = frozenset(["nsubj", "nsubj:pass"])
_ARGUMENTS = _SUBJECTS | {"obj", "iobj", "obl", "obl:agent"}
_SLOTS = {"nsubj": "subject", "nsubj:pass": "object", "obj": "object"}
_GENDERS = {"male": "m", "female": "f"}
_MOST_CANDIDATES = 40
_MOST_ALTERNATIVES = 3
_LARGEST_FIT = 3.0
_SOMETIMES = 0.15
_SIDE_CLAUSES = frozenset(["conj", "advcl", "acl:relcl"])
_DESCRIPTION_REACH = 2  # sentences
_TOPIC_REACH = 8  # for a thing that has been mentioned often


class Antecedents:
    def __init__(self, language: "Language", vocabulary: Vocabulary) -> None:
        self._language, self._vocabulary = language, vocabulary
        self._weights: dict[str, float] = vocabulary.weights
        self._prominence: dict[str, float] = vocabulary.prominence
        self._recent: dict[Entity, None] = {}  # oldest first
        self._human = language.rules.types["human"].roots
        self.now = -1

    def next_sentence(self) -> None:
        self.now += 1
        if len(self._recent) > 2 * _MOST_CANDIDATES:
            self._recent = dict.fromkeys(list(self._recent)[-_MOST_CANDIDATES:])

    def note(self, entity: Entity, parse: Parse, head: int) -> None:
        prominence, relation = self._prominence, parse.relations[head]
        if (
            entity.last_sentence != self.now
            or not entity.count
            or prominence.get(relation, 0) > prominence.get(entity.relation, 0)
        ):
            entity.relation = relation
            entity.in_side_clause = (
                relation in _SUBJECTS and parse.relations[parse.heads[head]] in _SIDE_CLAUSES
            )
        entity.last_sentence, entity.last_head = self.now, head
        entity.count += 1
        self._recent.pop(entity, None)
        self._recent[entity] = None

    def group(self, members: list[Entity]) -> Entity:
        first = members[0]
        features = Features(first.features.kind, "", True, first.features.filler)
        flat = tuple(e for member in members for e in member.members or [member])
        group = Entity(first.sentence, first.parse, first.head, features, frozenset(), members=flat)
        group.last_sentence, group.relation = first.last_sentence, first.relation
        return group

    def of_pronoun(
        self, parse: Parse, head: int, group: str, found: dict[int, Entity]
    ) -> list[Entity]:
        """The antecedent and then its close rivals. `found` has the sentence's earlier phrases."""
        governor, relation = parse.heads[head], parse.relations[head]
        governing = parse.words[governor].key
        if group == "thing" and relation == "nsubj":
            has_clause = parse.child(governor, ("csubj",)) is not None
            if has_clause or governing in self._vocabulary.words["impersonal"]:
                return []
        beside: list[Entity] = []
        if relation in _ARGUMENTS:
            beside = _coarguments(parse, head, found)
        if parse.words[head].features.get("case") == "reflexive" and beside:
            fitting = [e for e in beside if self._agreement(group, e) is not None]
            if fitting:
                return fitting[:1]
            beside = []
        elif relation == "obl" and group != "plural":  # took it with her
            beside = [] if parse.marker(head) in self._vocabulary.words["near_self"] else beside
        slot = "modifies" if parse.words[governor].pos == "ADJ" else _SLOTS.get(relation)
        row = self._language.preferences.row(governing, slot) if slot else -1
        candidates = [*self._candidates(), *(self._split() if group == "plural" else ())]
        scores = {}
        for entity in candidates:
            if entity in beside or (score := self._agreement(group, entity)) is None:
                continue
            if entity.members and not set(entity.members).isdisjoint(beside):
                continue
            score += self._salience(entity) + self._weights["parallel"] * (
                entity.relation == relation
            )
            if entity.pronoun == group and entity.last_sentence >= self.now - 1:
                score += self._weights["continued"]
            if relation == "obj" and entity.relation == "obl" and entity.features.kind == "place":
                score += self._weights["setting"]
            scores[entity] = score + (0 if entity.count else self._weights["split"])
        return self._ranked(scores, row if group in ("thing", "plural") else -1)

    def of_omitted_object(self, verb: str, head: int, taken: list[Entity]) -> list[Entity]:
        scores = {
            entity: self._salience(entity) - self._prominence.get(entity.relation, 0)
            for entity in self._candidates()
            if entity not in taken
            and entity.features.kind not in ("person", "time")
            and (entity.last_sentence < self.now or entity.last_head < head)
        }
        return self._ranked(scores, self._language.preferences.row(verb, "object"))

    def described_by(self, new: Entity) -> Entity | None:
        """What `the animal` repeats: something just mentioned that is of that kind."""
        features = new.features
        if not features.filler.senses:
            return None
        kind = features.filler.senses[0][0]
        for entity in reversed(self._recent):
            if (distance := self.now - entity.last_sentence) > _TOPIC_REACH:
                break
            if distance > _DESCRIPTION_REACH and (
                entity.count < 3 or entity.features.kind != "thing"
            ):
                continue
            own = entity.features
            if entity.sentence is new.sentence or own.plural != features.plural or entity.members:
                continue
            if entity.last_sentence == self.now and entity.relation != "nmod:poss":
                continue
            common = [s for n, s in enumerate(own.filler.senses) if not n or s[1] >= _SOMETIMES]
            if any(kind in ancestors[1:] for _, _, ancestors in common):
                return entity
            is_name = entity.parse.words[entity.head].pos == "PROPN"
            is_alike = own.kind == features.kind or self._may_be_any(entity)
            if is_name and is_alike and own.gender in ("", features.gender):
                described = new.parse.words[new.head].key
                if described in self._vocabulary.words["for_names"]:
                    return entity
        return None

    def _candidates(self) -> Iterator[Entity]:
        oldest = self.now - self._weights["reach"]
        for entity in reversed(self._recent):
            if entity.last_sentence < oldest:
                return
            yield entity

    def _split(self) -> list[Entity]:
        """`they` after 'Ann met Tom', or after a sentence about each."""
        people = [
            entity
            for entity in self._candidates()
            if entity.features.kind == "person"
            and not entity.features.plural
            and entity.relation in _ARGUMENTS
        ]
        if len(people) < 2 or people[1].last_sentence < self.now - 2:
            return []
        together = [e for e in people if e.last_sentence == people[0].last_sentence]
        return [self.group((together if len(together) > 1 else people[:2])[::-1])]

    def _agreement(self, group: str, entity: Entity) -> float | None:
        """What the pronoun costs for this entity; None if it cannot stand for it."""
        kind, gender, plural, _ = entity.features
        unsure, unlike = self._weights["unsure"], self._weights["unlike"]
        if group == "place":
            return -self._prominence.get(entity.relation, 0) if kind == "place" else None
        if entity.pronoun == group:
            return 0.0
        if group == "plural":
            return 0.0 if plural and kind != "time" else unlike if kind == "organisation" else None
        if plural or kind == "time":
            return None
        is_name = entity.parse.words[entity.head].pos == "PROPN"
        if group == "thing":
            if entity.pronoun in _GENDERS:
                return None
            if kind != "person":
                return 0.0
            if self._may_be_any(entity):
                return unlike
            may_be = 1 - entity.features.filler.share(self._human) >= _SOMETIMES  # a gull, a server
            return unsure if may_be and not (is_name or gender) else None
        if kind != "person":
            may_be = entity.features.filler.share(self._human) >= _SOMETIMES  # a fan, a guide
            if not kind and entity.relation in _SUBJECTS and self._may_be_any(entity):
                return unsure
            return unlike if kind == "animal" or is_name or may_be else None
        if entity.pronoun in _GENDERS:
            return None
        if gender and gender != _GENDERS[group]:
            return 2 * unlike if is_name else None
        return 0.0 if gender else unsure

    def _may_be_any(self, entity: Entity) -> bool:
        """A name that no list has is typed by its context alone, which is often wrong."""
        word = entity.parse.words[entity.head]
        is_unlisted = word.entry < 0 and not self._language.wordnet.gender(word.word)
        return word.pos == "PROPN" and is_unlisted and not entity.features.gender

    def _salience(self, entity: Entity) -> float:
        weights = self._weights
        score: float = weights["sentence"] * (self.now - entity.last_sentence)
        score += weights["repeated"] * (entity.count > 1)
        if entity.in_side_clause and entity.last_sentence < self.now:
            score += weights["side_clause"]
        return score + self._prominence.get(entity.relation, 0)

    def _ranked(self, scores: dict[Entity, float], row: int) -> list[Entity]:
        if len(scores) < 2:
            return list(scores)
        weights = self._weights
        if row >= 0 and self._language.uses_restrictions:
            within = max(scores.values()) - 2 * _LARGEST_FIT * weights["fit"]
            scores = {entity: score for entity, score in scores.items() if score >= within}
            for entity in scores:
                fit = self._vocabulary.fit(row, entity.features.filler)
                scores[entity] += weights["fit"] * max(-_LARGEST_FIT, min(fit, _LARGEST_FIT))
        best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
        rivals = [
            entity
            for entity in others[:_MOST_ALTERNATIVES]
            if scores[entity] >= scores[best] - weights["margin"]
            and (not best.members or set(entity.members) != set(best.members))
        ]
        return [best, *rivals]


def _coarguments(parse: Parse, head: int, found: dict[int, Entity]) -> list[Entity]:
    """The other arguments of the pronoun's verb, with a subject that it shares with another."""
    verb = parse.heads[head]
    heads = [child for child in parse.children[verb] if parse.relations[child] in _ARGUMENTS]
    while parse.child(verb, _SUBJECTS) is None and parse.relations[verb] in ("conj", "xcomp"):
        verb = parse.heads[verb]
        heads += parse.dependents(verb, _SUBJECTS)
    if parse.relations[head] in _SUBJECTS:
        return []
    entities = [found[other] for other in heads if other in found]
    return entities + [member for entity in entities for member in entity.members]
