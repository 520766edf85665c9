"""The phrases of one parse, with pronouns replaced by what they stand for."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from weakref import WeakKeyDictionary

from semantics.clauses.slots import Slot
from semantics.discourse.referents import MODIFIERS, Reference, Referent, apposed_to
from semantics.facts.fields import Phrase
from semantics.facts.wording import Wording
from semantics.readings.details import details_of
from semantics.results import Sentence
from semantics.text import ud

NOMINAL = frozenset(["NOUN", "PROPN", "PRON", "NUM"])
_CONTENT = frozenset(["NOUN", "PROPN", "NUM", "ADJ", "VERB", "ADV", "X", "SYM"])
_LEADING = frozenset([ud.CASE, ud.CC, ud.CC_PRECONJ, ud.PUNCT])
_ASIDES = frozenset([ud.APPOS, ud.ACL_RELCL, ud.ACL, ud.PARATAXIS, ud.ADVCL, ud.NMOD])
_SETTING_OFF = frozenset([",", "(", ";", ":", "—", "–", "--"])
_OPENERS = {")": "(", "]": "[", "”": "“", '"': '"'}
_LONGEST_CLAUSE = 10  # words
_NOT_OWN = frozenset(
    [
        *(ud.CONJ, *ud.COORDINATORS, ud.COP, ud.AUX, ud.NSUBJ, ud.CSUBJ, ud.EXPL, ud.MARK),
        *(ud.ADVCL, ud.PARATAXIS, ud.DISCOURSE, ud.VOCATIVE, ud.ACL_RELCL, ud.OBL),
        *(ud.OBL_UNMARKED, ud.ADVMOD),
    ]
)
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
        span = span or self.own_span(head)
        if (phrases := self._cache.get((head, span))) is None:
            self._cache[head, span] = phrases = self._resolved(head, self._literal(head, span))
        return phrases

    def own_span(self, head: int) -> tuple[int, int]:
        return self.parse.span(head, _NOT_OWN)

    def offsets(self, first: int, end: int) -> tuple[int, int]:
        segment = self.sentence.segment
        return segment.starts[first], segment.end(end - 1)

    def head_of(self, first: int, end: int) -> int:
        """The head of a stretch of words, even if the parse does not make them one phrase."""
        words, heads = self.parse.words, self.parse.heads
        end = next((w for w in range(first + 1, end) if words[w].pos == "ADP"), end)
        tops = [w for w in range(first, end) if not first <= heads[w] < end] or [end - 1]
        return next((w for w in reversed(tops) if words[w].pos in NOMINAL), tops[-1])

    def is_age(self, word: int) -> bool:
        """Whether it is the number of `Ann Lee, 34,`."""
        words, head = self.parse.words, self.parse.heads[word]
        if not 0 <= head < word < len(words) - 1 or words[head].pos != "PROPN":
            return False
        is_set_off = words[word - 1].word in _SETTING_OFF and words[word + 1].pos == "PUNCT"
        is_small = words[word].word.isdecimal() and len(words[word].word) <= 2
        return is_set_off and is_small and self._kind(head) in ("person", "")

    def equated(self, noun: int) -> list[Phrase]:
        """Ann, for the `doctor` of `Ann is a doctor who sings`. Empty for any other noun."""
        parse, span = self.parse, self.parse.span(noun, (*_NOT_OWN, ud.ACL, ud.OBL))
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
            head, (first, end) = entity.head, self.own_span(entity.head)
            if end - 1 > head and self.parse.relations[end - 1] == ud.CASE:  # Ann | 's
                end -= 1
            phrase = self._literal(head, (first, end))
            is_new = phrase.scope == "new"
            phrase = phrase._replace(thing=self._things.name(phrase.thing, is_new))
            self._things.first_mentions[entity] = phrase
        return phrase

    def _determiner(self, head: int) -> str:
        child = self.parse.child(head, (ud.DET, ud.NMOD_POSS))
        return "" if child is None else self.parse.words[child].word

    def _literal(self, head: int, span: tuple[int, int]) -> Phrase:
        parse, stems, (first, end) = self.parse, self._stems, span
        word, relations = parse.words[head], parse.relations
        end = self._own_end(head, end)
        cases = [w for w in parse.dependents(head, (ud.CASE,)) if first < w < head]
        first = start = cases[0] if cases else first  # already | in the kitchen
        while start < head and self._leads(start, head):
            start += 1
        first = next((w for w in range(first, start) if relations[w] == ud.CASE), start)
        key = self.words.stem(word.word, "v") if word.pos == "VERB" else stems[head]
        keys, modifiers, number = [key], [], ""
        if word.pos == "ADJ" and self.words.is_participle(word.word):  # a question may see a verb
            keys.append(self.words.stem(word.word, "v"))
        for child in (*parse.children[head], *self._adopted(head)):
            relation = relations[child]
            if not start <= child < end or self.is_age(child):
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
                    key in self.words.lists["named_by_of"] and self._scope(child) == "name"
                )
                if is_its_name or self.words.language.phrases.substance(parse, head) == child:
                    keys.append(stems[child])
            elif relation == ud.ACL:
                bearer = self.words.discourse.bearer
                keys += [stems[w] for w in parse.children[child] if bearer(parse, w) == head]
        content = [w for place in range(start, end) for w in self.content(place)]
        last = self._closed(start, self._without_asides(head, end))
        synset = self._details.synsets[head]
        return Phrase(
            "",
            "",
            "",
            "",
            *self.offsets(first, last),
            self.sentence.segment.phrase(first, start) if first < start else "",
            self.sentence.segment.phrase(start, last),
            " ".join(sorted({*modifiers, key})),
            tuple(dict.fromkeys(keys)),
            tuple(modifiers),
            tuple(dict.fromkeys([*content, key])),
            self._kind(head),
            self.words.wordnet.names[synset] if synset >= 0 else "",
            number or (self.sentence.segment.forms[head] if word.pos == "NUM" else ""),
            self._scope(head),
            stems[head] != word.word,
            is_universal=self._is_universal(head),
        )

    def _is_universal(self, head: int) -> bool:
        places = (head, *self.parse.dependents(head, (ud.DET, ud.DET_PREDET)))
        return any(self.parse.words[w].word in self.words.lists["universal"] for w in places)

    def _adopted(self, head: int) -> list[int]:
        """The appositions that follow it but hang on an earlier conjunct."""
        parse = self.parse
        if parse.relations[head] != ud.CONJ:
            return []
        apposed = parse.dependents(parse.heads[head], (ud.APPOS,))
        return [word for word in apposed if apposed_to(parse, word) == head]

    def _own_end(self, head: int, end: int) -> int:
        """The phrase's end, once such appositions are given to their conjunct."""
        parse = self.parse
        if any(apposed_to(parse, w) != head for w in parse.dependents(head, (ud.APPOS,))):
            return min(end, parse.span(head, (*_NOT_OWN, ud.APPOS))[1])
        is_whole = end == self.own_span(head)[1]
        return max([end, *(parse.span(word)[1] for word in self._adopted(head) if is_whole)])

    def _leads(self, word: int, head: int) -> bool:
        parse = self.parse
        if parse.relations[word] == ud.FIXED:
            word = parse.heads[word]
        is_stray = parse.words[word].word in (")", ",")
        return is_stray or (parse.relations[word] in _LEADING and parse.heads[word] == head)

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

    def _without_asides(self, head: int, end: int) -> int:
        """Where an answer ends: before what a comma sets off, a stray adverb or a long clause."""
        parse = self.parse
        words, relations = parse.words, parse.relations
        is_nominal = words[head].pos in NOMINAL and parse.child(head, (ud.NSUBJ,)) is None
        for place in range(head + 1, end):
            if relations[place] == ud.PUNCT:
                continue
            relation, (first, last) = relations[place], parse.span(place)
            is_set_off = words[first - 1].word in _SETTING_OFF and words[place].pos != "NUM"
            is_aside = (is_set_off and relation in _ASIDES) or self.is_age(place)
            if parse.heads[place] == head and self._is_the_name_of(place, head):
                return min(end, parse.span(place, (*_ASIDES, *_NOT_OWN))[1])
            if relation == ud.ADVCL and parse.marker(place) in self.words.lists["explaining"]:
                is_aside = not is_nominal and parse.relations[head] == ud.XCOMP
            if is_nominal and not is_aside:
                is_stray = parse.heads[place] == head and (
                    relation == ud.ADVMOD
                    or (relation == ud.NMOD_UNMARKED and self._dates(place, head))
                )
                if relation == ud.NMOD and parse.marker(place) in self.words.markers["within"]:
                    is_stray = self._dates(place, head)
                is_long = relation in ud.NOUN_CLAUSES and last - first > _LONGEST_CLAUSE
                is_aside = (
                    is_stray
                    or (is_long and not parse.marker(place))
                    or words[first].word in self.words.lists["examples"]
                ) and relation != ud.AMOD
            if is_aside and first > head:
                while first - 1 > head and words[first - 1].word in _SETTING_OFF:
                    first -= 1
                return first
        return end

    def _dates(self, word: int, head: int) -> bool:
        return self._kind(word) == "time" != self._kind(head)

    def _is_the_name_of(self, word: int, noun: int) -> bool:
        """`its director, Ann Lee` is no answer without the name."""
        words = self.parse.words
        is_name = self.parse.relations[word] == ud.APPOS and words[word].pos == "PROPN"
        is_bracketed = words[self.parse.span(word)[0] - 1].word in _OPENERS.values()
        is_person = words[noun].pos == "NOUN" and self._kind(noun) in ("person", "animal")
        return is_name and is_person and not is_bracketed

    def _closed(self, start: int, end: int) -> int:
        """The end, past the bracket or quotation mark that closes one within the phrase."""
        forms = self.sentence.segment.forms
        while end < len(forms) and (opener := _OPENERS.get(forms[end])):
            opened = forms[start:end].count(opener)
            if not (
                opened % 2 if opener == forms[end] else opened > forms[start:end].count(forms[end])
            ):
                break
            end += 1
        return end

    def _kind(self, head: int) -> str:
        word, entity = self.parse.words[head], self._details.entities.get(head)
        entity = self.words.discourse.name_type(self.parse, head, entity)
        if entity == "person" and word.entry < 0 and not self.words.wordnet.gender(word.word):
            return ""  # only its context says so
        if word.pos in ("NOUN", "PROPN") or "is_a" in word.features:
            return self.words.discourse.traits(word, entity).kind
        if word.pos == "ADJ" and self._determiner(head):
            return ""
        following = self.parse.words[head + 1 : head + 2]
        if word.pos == "NUM" and any(w.word in self.words.settings["months"] for w in following):
            return "time"
        if word.word in self.words.lists["place_adverbs"]:
            return "place"
        return entity or {"VERB": "clause", "ADJ": "quality", "ADV": "quality"}.get(word.pos, "")

    def _scope(self, head: int) -> str:
        parse, lists = self.parse, self.words.lists
        word, determiner = parse.words[head], self._determiner(head)
        if word.word in lists["anything"]:
            return "any"
        if word.word in lists["nothing"] or determiner in lists["nothing"]:
            return "none"
        if word.word in lists["place_pronouns"]:
            return "there"
        first = parse.heads[head] if parse.relations[head] == ud.CONJ else head
        for conjunct in parse.dependents(first, (ud.CONJ,)):
            joiner = parse.child(conjunct, (ud.CC,))
            if joiner is not None and parse.words[joiner].word in lists["either"]:
                return "or"
        is_plural = self._stems[head] != word.word
        if word.pos == "NOUN" and self.words.discourse.name_type(parse, head, None):
            return "name"
        verb = parse.heads[head]
        if not head and verb >= 0 and not parse.children[head]:  # moose are
            finite = [verb, *parse.dependents(verb, (ud.COP, ud.AUX))]
            is_plural |= any(parse.words[w].word in lists["plural_verbs"] for w in finite)
        is_common = word.is_lower and bool(determiner)
        if word.pos == "PROPN" and (head or not is_plural) and not is_common:
            return "name"
        is_counted = not determiner and parse.child(head, (ud.NUMMOD,)) is not None
        if is_counted or determiner in lists["indefinite"]:
            return "new"
        is_bare = not determiner and word.pos in ("NOUN", "PROPN")
        return "every" if is_bare or determiner in lists["every"] else ""
