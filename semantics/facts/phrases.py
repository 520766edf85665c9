"""The phrases of one parse, with pronouns replaced by what they stand for."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from weakref import WeakKeyDictionary

from semantics.clauses.slots import Slot
from semantics.discourse.referents import MODIFIERS, Reference, Referent
from semantics.facts.fields import Phrase
from semantics.facts.phrase_edges import NOT_OWN, PhraseEdges
from semantics.facts.phrase_kinds import NOMINAL, PhraseKinds
from semantics.facts.wording import Wording
from semantics.readings.details import details_of
from semantics.results import Sentence
from semantics.text import ud

_CONTENT = frozenset(["NOUN", "PROPN", "NUM", "ADJ", "VERB", "ADV", "X", "SYM"])
_UNSURE_PRONOUN = 0.8


class Things:
    """Names each entity of a discourse. A second `a dog` is another dog: `dog#2`."""

    def __init__(self) -> None:
        self.first_mentions: WeakKeyDictionary[Referent, Phrase] = WeakKeyDictionary()
        self._counts: Counter[str] = Counter()

    def name(self, description: str, is_new: bool) -> str:
        self._counts[description] += is_new or not self._counts[description]
        count = self._counts[description]
        return f"{description}#{count}" if is_new and count > 1 else description


class PhraseReader:
    """Reads the phrases of one reading, each once."""

    def __init__(
        self,
        words: Wording,
        sentence: Sentence,
        reading: int = 0,
        references: Mapping[int, Reference] | None = None,
        things: Things | None = None,
    ) -> None:
        self.words, self.sentence = words, sentence
        self.frames = sentence.readings[reading].frames
        self._details = details_of(sentence.readings[reading])
        self.parse = self._details.parse
        self._references, self._things = references or {}, things or Things()
        self._stems = [words.stem(word.word) for word in self.parse.words]
        self.kinds = PhraseKinds(words, self._details, self._stems)
        self.edges = PhraseEdges(self.kinds, sentence.segment.forms)
        self._cache: dict[tuple[int, tuple[int, int]], list[Phrase]] = {}
        for reference in self._references.values():
            for referent in reference.referent.members or [reference.referent]:
                self._first_mention(referent)

    @cached_property
    def slots(self) -> dict[tuple[int, int], tuple[Slot, ...]]:
        """Each clause's phrases, by its predicate and head."""
        return {(c.predicate, c.head): c.slots for c in self._details.clauses}

    def read(self, head: int, span: tuple[int, int] | None = None) -> list[Phrase]:
        """One phrase, or one for each member of a `they`. Its place is still to be filled in."""
        span = span or self.edges.own_span(head)
        if (phrases := self._cache.get((head, span))) is None:
            self._cache[head, span] = phrases = self._resolved(head, self._literal(head, span))
        return phrases

    def offsets(self, first: int, end: int) -> tuple[int, int]:
        segment = self.sentence.segment
        return segment.starts[first], segment.end(end - 1)

    def head_of(self, first: int, end: int) -> int:
        """The head of a stretch of words, even if the parse does not make them one phrase."""
        words, heads = self.parse.words, self.parse.heads
        end = next((w for w in range(first + 1, end) if words[w].pos == "ADP"), end)
        tops = [w for w in range(first, end) if not first <= heads[w] < end] or [end - 1]
        return next((w for w in reversed(tops) if words[w].pos in NOMINAL), tops[-1])

    def equated(self, noun: int) -> list[Phrase]:
        """Ann, for the `doctor` of `Ann is a doctor who sings`. Empty for any other noun."""
        parse, span = self.parse, self.parse.span(noun, (*NOT_OWN, ud.ACL, ud.OBL))
        frame = next((f for f in self.frames if f.head == noun and f.kind == "copula"), None)
        other = parse.child(noun, (ud.NSUBJ,)) if frame else None
        if parse.relations[noun] == ud.APPOS and parse.words[parse.heads[noun]].pos == "PROPN":
            other = parse.heads[noun]
        if other is None or parse.words[noun].pos != "NOUN":
            return []
        described, *_ = self.read(noun, span)
        named = [p for p in self.read(other) if p.scope == "name" or p.note or p.modifiers]
        if (frame and (frame.negated or not frame.asserted)) or described.lead or not named:
            return [described]
        return [
            p._replace(
                keys=tuple(dict.fromkeys(p.keys + described.keys)),
                words=tuple(dict.fromkeys(p.words + described.words)),
                note=f"“{described.name}” is “{p.name}”",
            )
            for p in named
        ]

    def inferred(self, verb: int) -> list[Phrase]:
        """The omitted object of a verb."""
        reference = self._references.get(verb)
        if not reference or not reference.inferred:
            return []
        start, end = self.offsets(verb, verb + 1)
        phrase = self._first_mention(reference.referent)
        note = f"the omitted object is inferred to be “{phrase.name}”"
        return [phrase._replace(start=start, end=end, lead="", weight=0.7, note=note)]

    def _resolved(self, head: int, literal: Phrase) -> list[Phrase]:
        reference = self._references.get(head)
        if reference is None or reference.inferred:
            return [literal]
        phrases, is_pronoun = [], self.parse.words[head].pos not in ("NOUN", "PROPN")
        for entity in reference.referent.members or [reference.referent]:
            first = self._first_mention(entity)
            if not reference.antecedents:
                phrases.append(literal._replace(thing=first.thing))
                continue
            renamed = is_pronoun or (first.key not in literal.keys and literal.scope != "name")
            renamed = renamed and first.name.lower() not in self.words.discourse.pronouns
            name = first.name if renamed and first.key != literal.key else literal.name
            note = f"“{literal.name}” is “{name}”" if name != literal.name else ""
            if note and reference.alternatives:
                rivals = (f"“{rival.referent.text}”" for rival in reference.alternatives)
                note += f", or else {' or '.join(rivals)}"
            kept = first if is_pronoun else literal
            phrases.append(
                literal._replace(
                    name=name,
                    thing=first.thing,
                    keys=tuple(dict.fromkeys(kept.keys + first.keys)),
                    modifiers=first.modifiers,
                    words=tuple(dict.fromkeys(kept.words + first.words)),
                    kind=first.kind,
                    sense=first.sense,
                    number=kept.number,
                    plural=kept.plural,
                    scope=literal.scope if literal.scope in ("there", "or") else kept.scope,
                    weight=_UNSURE_PRONOUN if reference.alternatives else 1.0,
                    note=note,
                )
            )
        return phrases

    def _first_mention(self, entity: Referent) -> Phrase:
        """It is read with the sentence that has it, and remembered for later ones."""
        if (phrase := self._things.first_mentions.get(entity)) is None:
            head, (first, end) = entity.head, self.edges.own_span(entity.head)
            if end - 1 > head and self.parse.relations[end - 1] == ud.CASE:  # Ann | 's
                end -= 1
            phrase = self._literal(head, (first, end))
            is_new = phrase.scope == "new"
            phrase = phrase._replace(thing=self._things.name(phrase.thing, is_new))
            self._things.first_mentions[entity] = phrase
        return phrase

    def _literal(self, head: int, span: tuple[int, int]) -> Phrase:
        parse, stems, (first, end) = self.parse, self._stems, span
        word, relations = parse.words[head], parse.relations
        end = self.edges.own_end(head, end)
        cases = [w for w in parse.dependents(head, (ud.CASE,)) if first < w < head]
        first = start = cases[0] if cases else first  # already | in the kitchen
        while start < head and self.edges.leads(start, head):
            start += 1
        first = next((w for w in range(first, start) if relations[w] == ud.CASE), start)
        key = self.words.stem(word.word, "v") if word.pos == "VERB" else stems[head]
        keys, modifiers, number = [key], [], ""
        if word.pos == "ADJ" and self.words.is_participle(word.word):  # a question may see a verb
            keys.append(self.words.stem(word.word, "v"))
        for child in (*parse.children[head], *self.edges.adopted(head)):
            relation = relations[child]
            if not start <= child < end or self.kinds.is_age(child):
                continue
            if relation == ud.NUMMOD:
                number = self.sentence.segment.phrase(*parse.span(child))
            elif relation in MODIFIERS or relation == ud.NMOD_POSS:
                modifiers += self.content(child)
                if (
                    relation != ud.NMOD_POSS and relation != ud.AMOD and word.pos == "PROPN"
                ) or relation == ud.NMOD_DESC:
                    keys.append(stems[child])
                elif relation == ud.COMPOUND and key in self.words.lists["light_nouns"]:
                    keys.append(stems[child])  # the training, for the training session
            elif relation == ud.APPOS:
                keys += [stems[w] for w in (child, *parse.dependents(child, (ud.FLAT,)))]
            elif relation == ud.NMOD and parse.marker(child) in self.words.lists["of"]:
                modifiers += self.content(child)
                is_its_name = (
                    key in self.words.lists["named_by_of"] and self.kinds.scope(child) == "name"
                )
                if is_its_name or self.words.language.phrases.substance(parse, head) == child:
                    keys.append(stems[child])
            elif relation == ud.ACL:
                bearer = self.words.discourse.bearer
                keys += [stems[w] for w in parse.children[child] if bearer(parse, w) == head]
        content = [w for place in range(start, end) for w in self.content(place)]
        last = self.edges.closed(start, self.edges.without_asides(head, end))
        synset = self._details.synsets[head]
        starts_at, ends_at = self.offsets(first, last)
        return Phrase(
            place="",
            start=starts_at,
            end=ends_at,
            lead=self.sentence.segment.phrase(first, start) if first < start else "",
            name=self.sentence.segment.phrase(start, last),
            thing=" ".join(sorted({*modifiers, key})),
            keys=tuple(dict.fromkeys(keys)),
            modifiers=tuple(modifiers),
            words=tuple(dict.fromkeys([*content, key])),
            kind=self.kinds.kind(head),
            sense=self.words.wordnet.names[synset] if synset >= 0 else "",
            number=number or (self.sentence.segment.forms[head] if word.pos == "NUM" else ""),
            scope=self.kinds.scope(head),
            plural=stems[head] != word.word,
            is_universal=self.kinds.is_universal(head),
        )

    def content(self, place: int) -> list[str]:
        word = self.parse.words[place]
        if word.pos == "VERB":
            return [self.words.stem(word.word, "v")]
        if word.pos in _CONTENT:
            return [] if word.word in self.words.lists["idle"] else [self._stems[place]]
        reference = self._references.get(place)
        if reference and reference.antecedents and not reference.referent.members:
            return [self.words.stem(word) for word in sorted(reference.referent.words)]
        return []
