"""The sentences of one document, read into passages and facts."""

from collections.abc import Iterator
from functools import lru_cache, partial

from semantics.discourse.chains import attach, mentions_of
from semantics.discourse.nominals import analysis_of
from semantics.discourse.resolver import Resolver
from semantics.qa.lexis import lexis_of
from semantics.qa.reading.effects import Effects
from semantics.qa.reading.phrases import NOMINAL, ResolvingReader, Things, relation_in
from semantics.qa.reading.sentence_records import PassageReader
from semantics.qa.reading.times import hours_at, period
from semantics.qa.store.facts import GUESSED, Change, Fact, Phrase
from semantics.qa.store.passages import ATTRIBUTE, OBJECT, SUBJECT
from semantics.qa.store.rows import Rows
from semantics.qa.words import Words
from semantics.results import Frame, Sentence
from semantics.text import ud

_CORE = {SUBJECT: ud.NSUBJ, OBJECT: ud.OBJ}
_effects_of = lru_cache(8)(Effects)


class Discourse:
    """Reads consecutive sentences, whose pronouns may refer to earlier ones."""

    def __init__(self, words: Words) -> None:
        self._words, self._effects = words, _effects_of(words)
        self._resolver, self._things = Resolver(words.discourse), Things()
        self._passages, self._lexis = PassageReader(), lexis_of(words.language)

    def read(self, sentence: Sentence, date: str | None, rows: Rows) -> None:
        """`date`: its document's, which is then the `today` of what it says."""
        if not sentence.readings or sentence.lang != self._words.language.code:
            rows.add(sentence.start, sentence.text, self._passages.read(sentence), (), [])
            return
        analysis = analysis_of(sentence)
        references = self._resolver.read(analysis)
        attach(sentence, partial(mentions_of, analysis, references))
        passage, today = self._passages.read(sentence), hours_at(date) if date else None
        reader = ResolvingReader(passage, self._words, references, self._things)
        clauses = _Clauses(reader, sentence)
        facts: list[tuple[Fact, list[Change]]] = []
        for frame in sentence.best.frames:
            fact = clauses.fact(frame)
            facts.append(self._with_changes(fact, frame.verb_class or "", today))
            facts += [(each, []) for each in clauses.relations(frame, fact)]
        facts += [(each, []) for each in clauses.appositions()]
        rows.add(sentence.start, sentence.text, passage, self._lexis.index_terms(passage), facts)

    def _with_changes(
        self, fact: Fact, verb_class: str, today: float | None
    ) -> tuple[Fact, list[Change]]:
        changes, general = self._effects(fact, verb_class)
        if general and general != fact.lemma:
            fact = fact._replace(implies=(*fact.implies, general))
        if not (changes and fact.holds):
            return fact, []
        undated = today or (0 if fact.tense == "present" else None)
        time, _ = period(fact, self._words.settings["times"], today or 0.0) or (undated, 0)
        return fact, [change._replace(time=time) for change in changes]


class _Clauses:
    """The facts of one sentence."""

    def __init__(self, reader: ResolvingReader, sentence: Sentence) -> None:
        self._reader, self._passage, self._words = reader, reader.passage, reader.words
        self._senses = [word.sense or "" for word in sentence.best.words]
        self._read = lru_cache(None)(reader.read)

    def _placed(self, head: int, slot: str, role: str = "") -> list[Phrase]:
        placed = (
            each._replace(slot=slot, role=role, sense=self._senses[head])
            for each in self._read(head)
        )
        return [each._replace(marker="") if slot in _CORE else each for each in placed]

    def fact(self, frame: Frame) -> Fact:
        passage, verb = self._passage, frame.predicate
        lemma, phrases = self._idiom(frame) or (
            frame.lemma,
            [*self._arguments(frame), *self._nested(frame)],
        )
        base = self._words.stem(passage.lower[verb], "v") if frame.kind == "verb" else lemma
        return Fact(
            lemma,
            frame.kind,
            tuple(phrases),
            frame.negated,
            frame.asserted,
            frame.modal or "",
            frame.tense or "",
            frame.sense or "",
            (base,) if base != lemma else (),
            passage.words[verb].start,
            passage.words[passage.reach(verb)[-1]].end,
            self._is_qualified(frame),
        )

    def _is_qualified(self, frame: Frame) -> bool:
        passage, head = self._passage, self._passage.words[frame.head]
        if frame.negated:
            said = (passage.lower[word] for word in passage.reach(frame.predicate))
            return not self._words.lists["partial"].isdisjoint(said)
        signs = {passage.lower[bond.word] for bond in passage.arguments(frame.predicate)}
        if frame.tense == "past":  # until the war
            signs.update(bond.slot for bond in passage.arguments(frame.predicate))
        if head.relation == ud.XCOMP:
            signs.add(f"{passage.lower[head.head]}_to")
        has_an_end = frame.tense == "past" and any(each.last for each in passage.periods)
        return has_an_end or not signs.isdisjoint(self._words.endings)

    def _arguments(self, frame: Frame) -> Iterator[Phrase]:
        passage, lists = self._passage, self._words.lists
        for bond in passage.arguments(frame.predicate):
            before = passage.lower[passage.noun_phrase(bond.word).start - 1]
            is_idle = passage.lower[bond.word] in lists["idle"]
            if not is_idle and (frame.negated or before not in lists["rejecting"]):  # Ann, not Tom
                yield from self._placed(bond.word, bond.slot, bond.role)
        for slot, relation in _CORE.items() if frame.kind == "verb" else ():
            for child in passage.dependents(frame.head, relation):
                if not passage.bonds_of[child] and not passage.arguments(frame.predicate, slot):
                    yield from self._placed(child, slot)  # it was given no role
        yield from (p._replace(slot=OBJECT) for p in self._reader.omitted_object(frame.predicate))

    def _nested(self, frame: Frame) -> Iterator[Phrase]:
        """The marked phrases below its arguments. One that hangs on a noun is a guess."""
        passage, bonds = self._passage, self._passage.arguments(frame.predicate)
        below = (bond.word for bond in bonds if passage.words[bond.word].pos != "VERB")
        heads = list(dict.fromkeys([frame.head, *below]))
        for head in heads if frame.kind in ("verb", "copula") else ():
            marked = (w for w in passage.dependents(head, ud.NMOD, ud.OBL) if passage.markers[w])
            children = [child for child in marked if child not in heads]
            heads += children
            for child in (each for each in children if passage.markers[each] != "of"):
                phrases = self._placed(child, passage.markers[child])
                if passage.words[head].pos in NOMINAL:
                    note = f"the sentence says this of “{passage.lower[head]}”"
                    weight = GUESSED if child > frame.predicate else GUESSED**2
                    phrases = [phrase._replace(weight=weight, note=note) for phrase in phrases]
                yield from phrases

    def _nouns_after(self, place: int) -> list[int]:
        """The head of the next noun phrase, and its conjuncts."""
        passage = self._passage
        for later, word in enumerate(passage.words[place + 1 :], place + 1):
            if word.pos in NOMINAL and word.relation != ud.NMOD_POSS:
                return passage.conjuncts(passage.phrase_head(later))
        return []

    def _idiom(self, frame: Frame) -> tuple[str, list[Phrase]] | None:
        """A verb of several words, such as `let go of`, however the parse relates them."""
        passage, verb = self._passage, frame.predicate
        run = [self._words.stem(passage.lower[verb], "v"), *passage.lower[verb + 1 : verb + 3]]
        idiom = next((r for r in (run, run[:2]) if "_".join(r) in self._words.idioms), None)
        if idiom is None or "_".join(idiom) == frame.lemma:
            return None
        doers = (bond.word for bond in passage.arguments(verb, *_CORE) if bond.word < verb)
        phrases = [phrase for doer in doers for phrase in self._placed(doer, SUBJECT)]
        for head in self._nouns_after(verb + len(idiom) - 1):
            marker = passage.markers[head]
            phrases += self._placed(head, OBJECT if marker in ("", *idiom) else marker)
        return "_".join(idiom), phrases

    def relations(self, frame: Frame, fact: Fact) -> Iterator[Fact]:
        """`A is north of B`, `A is B's mother` and `The mother of B is A`, but not `an ex-wife`."""
        passage, verb = self._passage, frame.predicate
        firsts = [bond.word for bond in passage.arguments(verb, SUBJECT)]
        places = [*range(verb + 1, min(frame.head + 2, len(passage.words))), *firsts]
        if frame.kind != "copula" or (word := relation_in(self._reader, places)) is None:
            return
        is_narrowed = passage.dependents(word, ud.AMOD, ud.COMPOUND) or passage.after(word) == "-"
        if word in firsts:
            firsts = [bond.word for bond in passage.arguments(verb, ATTRIBUTE)]
        seconds = passage.dependents(word, ud.NMOD_POSS) or self._nouns_after(word)
        if firsts and seconds and not (is_narrowed and passage.words[word].pos == "NOUN"):
            name, implied = self._reader.key(word), self._words.settings["relations"]["implies"]
            phrases = [phrase for head in firsts for phrase in self._placed(head, SUBJECT)]
            phrases += [phrase for head in seconds for phrase in self._placed(head, OBJECT)]
            fact = fact._replace(lemma=name, kind="relation", phrases=tuple(phrases), sense="")
            yield fact._replace(implies=(implied[name],) if name in implied else ())

    def appositions(self) -> Iterator[Fact]:
        """`Ann, a doctor,` and `her brother Sam` say what they are."""
        words = self._passage.words
        for place, word in enumerate(words):
            if word.relation == ud.APPOS and {word.pos, words[word.head].pos} == {"NOUN", "PROPN"}:
                name, noun = (place, word.head) if word.pos == "PROPN" else (word.head, place)
                named, *_ = self._placed(name, SUBJECT)
                said = self._reader.literal(noun)._replace(slot=ATTRIBUTE, marker="")
                yield Fact("be", "copula", (named, said), start=said.start, end=said.end)
