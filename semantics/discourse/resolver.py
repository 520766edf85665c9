"""Which entity each noun phrase of a sentence stands for, given the sentences before it."""

from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from semantics.discourse.antecedents import Antecedents
from semantics.discourse.entities import MODIFIERS, Entity, apposed_to, vocabulary_of
from semantics.parsing.parses import Parse
from semantics.readings.details import details_of
from semantics.results import Frame, Sentence

if TYPE_CHECKING:
    from semantics.languages.language import Language

_PARTICIPANTS = ("speaker", "speakers", "hearer")
_FILLED = frozenset(["obj", "iobj", "ccomp", "xcomp", "obl", "compound:prt"])
_TITLES = ("nmod:desc",)
_RECENCY = attrgetter("last_sentence", "count")
_MEMORY = 200  # sentences after which an entity that was not mentioned may be forgotten
_NAMESAKES = 8  # how many entities with one head word are remembered


class Earlier(NamedTuple):
    """An entity, and where it had last been mentioned."""

    entity: Entity
    sentences_back: int
    head: int


class Reference(NamedTuple):
    entity: Entity
    antecedents: tuple[Earlier, ...] = ()
    alternatives: tuple[Earlier, ...] = ()
    inferred: bool = False


class Resolver:
    """Reads one document, a sentence at a time."""

    def __init__(self, language: "Language") -> None:
        self._language, self._vocabulary = language, vocabulary_of(language)
        self._antecedents = Antecedents(language, self._vocabulary)
        self._by_word: dict[str, list[Entity]] = {}
        self._participants: dict[str, Entity] = {}

    def read(self, sentence: Sentence) -> dict[int, Reference]:
        """By head word. An omitted object is listed under its verb."""
        self._antecedents.next_sentence()
        if self._antecedents.now % _MEMORY == _MEMORY - 1:
            self._forget_old()
        found: dict[int, Reference] = {}
        if not sentence.readings:
            return found
        details = details_of(sentence.best)
        parse, pronouns = details.parse, self._vocabulary.pronouns
        for head, word in enumerate(parse.words):
            if word.pos == "NOUN" or word.pos == "PROPN":
                if parse.relations[head] not in MODIFIERS:
                    kind = self._vocabulary.name_type(parse, head, details.entities.get(head))
                    self._noun(sentence, parse, head, kind, found)
            elif word.word in pronouns and parse.relations[head] != "expl":
                self._pronoun(sentence, parse, head, pronouns[word.word], found)
        known_object = self._vocabulary.words["known_object"]
        for frame in sentence.readings[0].frames:
            if frame.lemma in known_object:
                self._omitted_object(parse, frame, found)
        return found

    def _noun(
        self, sentence: Sentence, parse: Parse, head: int, kind: str | None,
        found: dict[int, Reference],
    ) -> None:  # fmt: skip
        vocabulary, words, relations = self._vocabulary, parse.words, parse.relations
        word, keys, definite, is_predicate = words[head], [words[head].key], False, False
        for child in parse.children[head]:
            if (relation := relations[child]) in MODIFIERS:
                keys.append(words[child].key)
            elif relation == "det":
                definite = words[child].key in vocabulary.words["definite"]
            elif relation == "cop":
                is_predicate = parse.child(head, ("case",)) is None
        if not (word.is_lower or parse.children[head]) and self._is_known_name(word.key):
            kind = kind or "person"  # Pepper slept
        own, features = frozenset(keys), vocabulary.features(word, kind)
        is_name = word.pos == "PROPN" or (kind == "person" and not word.is_lower)
        if is_name and definite and features.kind == "person" and not features.plural:
            features = features._replace(kind="", gender="")  # the Amazon
        if is_name and len(keys) > 1:
            gender = next(filter(None, map(vocabulary.gender, keys)), features.gender)
            features = features._replace(gender=gender)
            if not vocabulary.words["organisation"].isdisjoint(keys):
                features = vocabulary.features(word, "organisation")
        entity = Entity(sentence, parse, head, features, own)
        same = self._same(entity, is_name, definite) if is_name or definite else None
        other = _equated(parse, head) if is_predicate or relations[head] == "appos" else None
        if is_name and other is None:
            other = vocabulary.bearer(parse, head)
        if other is not None and other in found and not same:
            entity = found[other].entity
            entity.words |= own
            if features.gender and not entity.features.gender:
                entity.features = entity.features._replace(gender=features.gender)
            found[head] = Reference(entity)
            self._remember(entity, keys if is_name else keys[:1])
        elif same:
            found[head] = Reference(same, (self._earlier(same),))
            entity = same
        else:
            found[head] = Reference(entity)
            self._remember(entity, keys if is_name and features.kind != "place" else keys[:1])
        relation = relations[head]
        if relation != "appos" and not is_predicate:
            self._antecedents.note(entity, parse, head)
        if relation == "vocative":
            self._participants["hearer"] = entity
        elif relation == "conj":
            self._group(parse, head, found)

    def _is_known_name(self, key: str) -> bool:
        return any(
            entity.features.kind in ("person", "animal")
            and any(word.key == key and word.pos == "PROPN" for word in entity.parse.words)
            for entity in self._by_word.get(key, ())
        )

    def _forget_old(self) -> None:
        """An entity keeps its sentence's analysis alive, which a long text cannot afford."""
        oldest = self._antecedents.now - _MEMORY
        self._by_word = {
            key: kept
            for key, namesakes in self._by_word.items()
            if (kept := [entity for entity in namesakes if entity.last_sentence >= oldest])
        }

    def _remember(self, entity: Entity, keys: list[str]) -> None:
        for key in keys:
            namesakes = self._by_word.setdefault(key, [])
            namesakes.insert(0, entity)
            del namesakes[_NAMESAKES:]

    def _same(self, new: Entity, is_name: bool, definite: bool) -> Entity | None:
        """The entity that a name or a definite description repeats."""
        words, parse, features = new.words, new.parse, new.features
        if is_name:
            words -= {parse.words[title].key for title in parse.dependents(new.head, _TITLES)}
        namesakes = self._by_word.get(parse.words[new.head].key, [])
        if len(namesakes) > 1:
            namesakes.sort(key=_RECENCY, reverse=True)
        for old in namesakes:
            is_body = old.features.kind == "organisation" and not is_name  # the company, for Lines
            if old.features.plural != features.plural and not (is_body and old.features.plural):
                continue
            is_surname = len(new.words) == 1 < len(old.words)  # its own gender means nothing
            clash = {old.features.gender, features.gender} == {"m", "f"} and not is_surname
            if not clash and (words <= old.words or (is_name and old.words <= words)):
                return old if is_name or _same_complement(old, new) else None
        if is_name or len(parse.children[new.head]) > 1 + (parse.relations[new.head] == "obl"):
            return None
        return self._antecedents.described_by(new) if definite else None

    def _pronoun(
        self, sentence: Sentence, parse: Parse, head: int, group: str, found: dict[int, Reference]
    ) -> None:
        if group in _PARTICIPANTS:
            if entity := self._participants.get(group):
                found[head] = Reference(entity, (self._earlier(entity),))
            else:
                features = self._vocabulary.features(parse.words[head], None)
                entity = Entity(sentence, parse, head, features, frozenset())
                self._participants[group], found[head] = entity, Reference(entity)
            entity.last_sentence, entity.last_head = self._antecedents.now, head
            entity.count += 1
        elif ranked := self._antecedents.of_pronoun(parse, head, group, _entities(found)):
            best = ranked[0]
            found[head] = self._reference(ranked, inferred=False)
            best.pronoun = group
            for entity in (*best.members, best):
                self._antecedents.note(entity, parse, head)
        elif group in ("male", "female"):  # the text opens with `She`
            features = self._vocabulary.features(parse.words[head], None)._replace(kind="person")
            entity = Entity(sentence, parse, head, features, frozenset(), pronoun=group)
            found[head] = Reference(entity)
            self._antecedents.note(entity, parse, head)

    def _group(self, parse: Parse, last: int, found: dict[int, Reference]) -> None:
        """After its last conjunct, `Ann and Tom` can be `they`."""
        first, joiner = parse.heads[last], parse.child(last, ("cc",))
        if joiner is None or parse.words[joiner].key not in self._vocabulary.words["coordinators"]:
            return
        heads = [first, *parse.dependents(first, ("conj",))]
        if all(head in found for head in heads):
            group = self._antecedents.group([found[head].entity for head in heads])
            self._antecedents.note(group, parse, first)

    def _omitted_object(self, parse: Parse, frame: Frame, found: dict[int, Reference]) -> None:
        verb = frame.predicate
        if frame.kind != "verb" or frame.voice != "active" or verb in found:
            return
        if parse.child(verb, _FILLED) is not None or any(
            a.cues.position == "object" for a in frame
        ):
            return
        taken = [found[a.head].entity for a in frame if a.head in found]
        if ranked := self._antecedents.of_omitted_object(frame.lemma, verb, taken):
            found[verb] = self._reference(ranked, inferred=True)
            ranked[0].count += 1

    def _reference(self, ranked: list[Entity], inferred: bool) -> Reference:
        best, *rivals = ranked
        antecedents = tuple(map(self._earlier, best.members or [best]))
        others = tuple(self._earlier(e) for rival in rivals for e in rival.members or [rival])
        return Reference(best, antecedents, others, inferred)

    def _earlier(self, entity: Entity) -> Earlier:
        return Earlier(entity, self._antecedents.now - entity.last_sentence, entity.last_head)


def _equated(parse: Parse, head: int) -> int | None:
    """What a noun is another name of: her brother Sam; the Nile is a river."""
    words = parse.words
    if parse.relations[head] == "appos":
        other = apposed_to(parse, head)
        return other if (words[other].pos == "PROPN") != (words[head].pos == "PROPN") else None
    subject = parse.child(head, ("nsubj",))
    is_plain = parse.child(head, ("advmod", "aux", "mark", "conj")) is None
    return subject if subject is not None and words[subject].pos == "PROPN" and is_plain else None


def _entities(found: dict[int, Reference]) -> dict[int, Entity]:
    return {head: reference.entity for head, reference in found.items()}


def _same_complement(old: Entity, new: Entity) -> bool:
    """The capital of France is not the capital of Spain."""
    own, other = (e.parse.child(e.head, ("nmod", "nmod:poss")) for e in (new, old))
    if own is None or other is None:
        return own is None or new.parse.marker(own) != "of"
    return new.parse.words[own].key == old.parse.words[other].key
