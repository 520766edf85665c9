"""The phrases of a sentence or a question, with pronouns replaced by what they stand for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from weakref import WeakKeyDictionary

from semantics.discourse.referents import Reference, Referent
from semantics.qa.store.facts import Phrase
from semantics.qa.store.passages import Passage
from semantics.qa.words import Words
from semantics.text import ud

NOMINAL = frozenset(["NOUN", "PROPN", "PRON", "NUM"])
_FUNCTION_WORDS = frozenset(["DET", "ADP", "PART", "PUNCT", "PRON"])
_KINDS = {"VERB": "clause", "ADJ": "quality", "ADV": "quality"}
_UNSURE_PRONOUN, _OMITTED = 0.8, 0.7


class PhraseReader:
    """Reads what the words of a passage say by themselves. A phrase is given by its head."""

    def __init__(self, passage: Passage, words: Words) -> None:
        self.passage, self.words = passage, words
        self._lists = words.lists

    def key(self, place: int) -> str:
        """A word's form in the index. It ignores a noun's tag, which a question may get wrong."""
        is_verb = self.passage.words[place].pos == "VERB"
        return self.words.stem(self.passage.lower[place], "v" if is_verb else "n")

    def literal(self, head: int, parts: Sequence[int] | None = None) -> Phrase:
        """`parts`: its words, if the parse is not to be trusted for them."""
        passage, word = self.passage, self.passage.words[head]
        parts = self._parts(head) if parts is None else parts
        content = [w for w in parts if w != head and passage.words[w].pos not in _FUNCTION_WORDS]
        figures = [w for w in passage.dependents(head, ud.NUMMOD) if w in parts and w < head]
        count = [w for figure in figures for w in passage.extents[figure] if w < head]  # 2 million
        modifiers = tuple(self.key(w) for w in content if w not in count)
        start, end = min(parts), max([*parts, *self._region(head)]) + 1
        return Phrase(
            "",
            passage.markers[head],
            start=passage.words[min([start, *passage.dependents(head, ud.CASE)])].start,
            end=passage.words[end - 1].end,
            name=passage.phrase(start, end),
            thing=" ".join(sorted({*modifiers, self.key(head)})),
            keys=tuple(dict.fromkeys(map(self.key, self._names(head)))),
            modifiers=modifiers,
            kind=self._kind(head),
            number=passage.phrase(count[0], count[-1] + 1) if count else "",
            scope=self._scope(head),
            plural=word.pos != "VERB" and self.key(head) != passage.lower[head],
        )

    def _names(self, head: int) -> Iterator[int]:
        """The words that it can be called by: its head, the rest of its name, an apposition."""
        passage = self.passage
        for noun in head, *passage.dependents(head, ud.APPOS):
            yield noun
            if passage.words[noun].pos == "PROPN":
                yield from passage.dependents(noun, *ud.NAME_PARTS)

    def _region(self, head: int) -> Iterator[int]:
        """The `Leeds` of `beside the park in Leeds`."""
        passage = self.passage
        for child in passage.dependents(head, ud.NMOD) if passage.markers[head] else ():
            is_a_name = passage.words[child].pos == "PROPN" and not passage.is_date(child)
            if is_a_name and passage.markers[child] == "in":
                yield from passage.noun_phrase(child)

    def _parts(self, head: int) -> range:
        """A whole clause; or a noun with what stands before it, and with what it is `of`."""
        passage = self.passage
        if passage.words[head].pos == "VERB":
            return passage.extents[head]
        ends = [*passage.noun_phrase(head)]
        for child in passage.dependents(head, ud.NMOD, ud.NMOD_POSS):
            if passage.markers[child] == "of" or passage.words[child].relation == ud.NMOD_POSS:
                ends += self._parts(child)
        return range(min(ends), max(ends) + 1)

    def _kind(self, head: int) -> str:
        passage, word = self.passage, self.passage.words[head]
        if passage.lower[head] in self._lists["place_adverbs"]:
            return "place"
        is_a_day = passage.lower[head] in self.words.settings["times"]["days"]
        if is_a_day or passage.is_date(head) or word.supersense == "noun.time":
            return "time"
        is_a_name = head and word.form[0].isupper()
        return "" if is_a_name or passage.dependents(head, ud.DET) else _KINDS.get(word.pos, "")

    def _scope(self, head: int) -> str:
        passage, lists, word = self.passage, self._lists, self.passage.words[head]
        determiners = {passage.lower[w] for w in passage.dependents(head, ud.DET, ud.NMOD_POSS)}
        joiners = passage.joiners(head)
        for scope, signs in ("any", ()), ("none", determiners), ("there", ()), ("or", joiners):
            if not lists[scope].isdisjoint([passage.lower[head], *signs]):
                return scope
        is_plural = self.key(head) != passage.lower[head] or passage.after(head) == "are"
        if word.pos == "PROPN" and word.form[0].isupper() and (head or not is_plural):
            return "name"
        if determiners & lists["new"] or (not determiners and passage.dependents(head, ud.NUMMOD)):
            return "new"
        is_bare = not determiners and word.pos in ("NOUN", "PROPN")
        return "every" if is_bare or determiners & lists["every"] else ""


class Things:
    """The entities of a discourse, by their first mentions. A second `a dog` is `dog#2`."""

    def __init__(self) -> None:
        self.first_mentions: WeakKeyDictionary[Referent, Phrase] = WeakKeyDictionary()
        self._counts: Counter[str] = Counter()

    def add(self, entity: Referent, phrase: Phrase) -> None:
        is_new, counts = phrase.scope == "new", self._counts
        counts[phrase.thing] += is_new or not counts[phrase.thing]
        if is_new and counts[phrase.thing] > 1:
            phrase = phrase._replace(thing=f"{phrase.thing}#{counts[phrase.thing]}")
        self.first_mentions[entity] = phrase


class ResolvingReader(PhraseReader):
    """Reads the phrases of a sentence in its discourse."""

    def __init__(
        self, passage: Passage, words: Words, references: Mapping[int, Reference], things: Things
    ) -> None:
        super().__init__(passage, words)
        self._references, self._things = references, things
        for reference in references.values():
            for entity in reference.referent.members or [reference.referent]:
                if entity not in things.first_mentions:
                    things.add(entity, self.literal(entity.head))

    def _kind(self, head: int) -> str:
        reference, kind = self._references.get(head), super()._kind(head)
        if reference is None or reference.inferred:
            return kind
        entity = reference.referent
        if kind == "time":  # unless April acts or receives
            return self.words.discourse.name_type(entity.parse, entity.head, kind) or kind
        traits, is_name = entity.traits, self.passage.words[head].pos == "PROPN"
        if traits.kind != "person":
            return kind or traits.kind
        is_unknown = is_name and not (traits.usual_gender or self.words.senses(self.key(head)))
        return "" if is_unknown else traits.kind  # only its context says that it is a person

    def read(self, head: int) -> list[Phrase]:
        """One phrase, or one for each member of a `they`."""
        literal, reference = self.literal(head), self._references.get(head)
        if reference is None or reference.inferred:
            return [literal]
        entities = reference.referent.members or [reference.referent]
        firsts = [self._things.first_mentions[entity] for entity in entities]
        if not reference.antecedents:
            return [literal._replace(thing=first.thing) for first in firsts]
        is_pronoun = self.passage.words[head].pos not in ("NOUN", "PROPN")
        return [self._resolved(literal, first, is_pronoun, reference) for first in firsts]

    def omitted_object(self, verb: int) -> list[Phrase]:
        if not (reference := self._references.get(verb)) or not reference.inferred:
            return []
        word, entity = self.passage.words[verb], reference.referent
        return [
            first._replace(
                marker="",
                start=word.start,
                end=word.end,
                weight=_OMITTED,
                note=f"the omitted object is inferred to be “{first.name}”",
            )
            for first in map(self._things.first_mentions.__getitem__, entity.members or [entity])
        ]

    def _resolved(
        self, literal: Phrase, first: Phrase, is_pronoun: bool, reference: Reference
    ) -> Phrase:
        is_renamed = is_pronoun or (first.key not in literal.keys and literal.scope != "name")
        is_renamed = is_renamed and first.name.lower() not in self.words.discourse.pronouns
        name, kept = first.name if is_renamed else literal.name, first if is_pronoun else literal
        note = f"“{literal.name}” is “{name}”" if is_renamed else ""
        if note and reference.alternatives:
            rivals = (f"“{rival.referent.text}”" for rival in reference.alternatives)
            note += f", or else {' or '.join(rivals)}"
        return first._replace(
            marker=literal.marker,
            start=literal.start,
            end=literal.end,
            name=name,
            keys=tuple(dict.fromkeys(kept.keys + first.keys)),
            number=kept.number,
            plural=kept.plural,
            scope=literal.scope if literal.scope in ("there", "or") else kept.scope,
            weight=_UNSURE_PRONOUN if reference.alternatives else 1.0,
            note=note,
        )


def relation_in(reader: PhraseReader, places: Sequence[int]) -> int | None:
    """The `north` of `north of`, the `taller` of `taller than`, or a word such as `above`.

    It is read from the order of the words, since parses of them differ widely.
    """
    passage, words = reader.passage, reader.words
    for place in places:
        word, is_listed = passage.words[place], reader.key(place) in words.relations
        is_linked = passage.after(place) in words.lists["relation_markers"]
        is_governing = (
            is_linked or word.pos in ("ADP", "ADV") or passage.dependents(place, ud.NMOD_POSS)
        )
        if word.tag == "JJR" or (is_listed and is_governing) or (is_linked and word.pos == "ADJ"):
            return place
    return None
