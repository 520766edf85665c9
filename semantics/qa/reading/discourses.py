"""The sentences of one document, read into passages and facts."""

from collections.abc import Iterator
from functools import lru_cache, partial

from semantics.discourse.agreement import vocabulary_of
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
        self._words, self._effects, self._lexis = (
            words,
            _effects_of(words),
            lexis_of(words.language),
        )
        self._resolver, self._things = Resolver(vocabulary_of(words.language)), Things()
        self._passages = PassageReader()

    def read(self, sentence: Sentence, date: str | None, rows: Rows) -> None:
        """`date`: its document's, which is then the `today` of what it says."""
        if not sentence.readings or sentence.lang != self._words.language.code:
            rows.add(sentence.start, sentence.text, self._passages.read(sentence), (), [])
            return
        analysis = analysis_of(sentence)
        references = self._resolver.read(analysis)
        attach(sentence, partial(mentions_of, analysis, references))
        passage, today = self._passages.read(sentence), hours_at(date) if date else None
        clauses = _Clauses(
            ResolvingReader(passage, self._words, references, self._things), sentence
        )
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
        return [
            each._replace(
                slot=slot,
                role=role,
                sense=self._senses[head],
                marker="" if slot in (SUBJECT, OBJECT) else each.marker,
            )
            for each in self._read(head)
        ]

    def fact(self, frame: Frame) -> Fact:
        passage, words, verb = self._passage, self._words, frame.predicate
        bonds, lower = passage.arguments(verb), passage.lower
        lemma, phrases = self._idiom(frame) or (frame.lemma, [*self._phrases(frame)])
        base = words.stem(lower[verb], "v") if frame.kind == "verb" else lemma  # whatever its tag
        start, end = (
            min([verb, *(b.start for b in bonds)]),
            max([verb + 1, *(b.end for b in bonds)]),
        )
        above = (
            passage.words[frame.head].head
            if passage.words[frame.head].relation == ud.XCOMP
            else verb
        )
        is_over = not words.endings.isdisjoint(
            [f"{lower[above]}_to", *(lower[b.word] for b in bonds)]
        )
        is_over = is_over or (frame.tense == "past" and any(span.last for span in passage.periods))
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
            passage.words[end - 1].end,
            is_qualified=is_over
            or (frame.negated and not words.lists["partial"].isdisjoint(lower[start:end])),
        )

    def _phrases(self, frame: Frame) -> Iterator[Phrase]:
        """Its arguments, and then the marked phrases below them that may belong to the verb."""
        passage, lists = self._passage, self._words.lists
        bonds = passage.arguments(frame.predicate)
        for bond in bonds:
            before = passage.lower[passage.noun_phrase(bond.word).start - 1]
            is_idle = passage.lower[bond.word] in lists["idle"]
            if not is_idle and (frame.negated or before not in lists["rejecting"]):  # Ann, not Tom
                yield from self._placed(bond.word, bond.slot, bond.role)
        for slot, relation in _CORE.items():  # a phrase may have been given no role
            if frame.kind == "verb" and not passage.arguments(frame.predicate, slot):
                for child in passage.dependents(frame.head, relation):
                    yield from () if passage.bonds_of[child] else self._placed(child, slot)
        yield from (p._replace(slot=OBJECT) for p in self._reader.omitted_object(frame.predicate))
        heads = list(dict.fromkeys([frame.head, *(bond.word for bond in bonds)]))
        for head in heads if frame.kind in ("verb", "copula") else ():
            is_a_noun = passage.words[head].pos in NOMINAL
            if passage.words[head].pos == "VERB" and head != frame.head:
                continue
            for child in passage.dependents(head, ud.NMOD, ud.OBL):
                if child in heads or not (marker := passage.markers[child]):
                    continue
                heads.append(child)
                note = f"the sentence says this of “{passage.lower[head]}”"
                weight = GUESSED if child > frame.predicate else GUESSED**2
                for phrase in self._placed(child, marker) if marker != "of" else ():
                    yield phrase._replace(weight=weight, note=note) if is_a_noun else phrase

    def _idiom(self, frame: Frame) -> tuple[str, list[Phrase]] | None:
        """A verb of several words, such as `let go of`, however the parse relates them."""
        passage, verb = self._passage, frame.predicate
        run = [self._words.stem(passage.lower[verb], "v"), *passage.lower[verb + 1 : verb + 3]]
        for size in 3, 2:
            if (lemma := "_".join(run[:size])) in self._words.idioms and lemma != frame.lemma:
                nouns = (
                    w for w in range(verb + size, len(passage.words)) if passage.phrase_head(w) == w
                )
                noun = next((w for w in nouns if passage.words[w].pos in NOMINAL), None)
                doers = (
                    bond.word
                    for bond in passage.arguments(verb, SUBJECT, OBJECT)
                    if bond.word < verb
                )
                phrases = [phrase for doer in doers for phrase in self._placed(doer, SUBJECT)]
                for head in () if noun is None else passage.conjuncts(noun):
                    marker = passage.markers[head]
                    phrases += self._placed(
                        head, OBJECT if not marker or marker in run[:size] else marker
                    )
                return lemma, phrases
        return None

    def relations(self, frame: Frame, fact: Fact) -> Iterator[Fact]:
        """`A is north of B`, `A is B's mother` and `The mother of B is A`."""
        passage = self._passage
        bonds = passage.arguments(frame.predicate) if frame.kind == "copula" else []
        subjects = [bond.word for bond in bonds if bond.slot == SUBJECT]
        places = [*range(frame.predicate + 1, min(frame.head + 2, len(passage.words))), *subjects]
        if not subjects or (word := relation_in(self._reader, places)) is None:
            return
        after = (w for w in range(word + 1, len(passage.words)) if passage.words[w].pos in NOMINAL)
        heads = (passage.phrase_head(w) for w in after if passage.words[w].relation != ud.NMOD_POSS)
        owners = [*passage.dependents(word, ud.NMOD_POSS), *heads]
        firsts = (
            [bond.word for bond in bonds if bond.slot == ATTRIBUTE]
            if word in subjects
            else subjects
        )
        is_narrowed = passage.dependents(word, ud.AMOD, ud.COMPOUND) or passage.lower[
            word + 1 : word + 2
        ] == ["-"]
        if (
            firsts and owners and not (is_narrowed and passage.words[word].pos == "NOUN")
        ):  # an ex-wife
            name = self._reader.key(word)
            phrases = [phrase for head in firsts for phrase in self._placed(head, SUBJECT)]
            phrases += [
                p for head in passage.conjuncts(owners[0]) for p in self._placed(head, OBJECT)
            ]
            general = self._words.settings["relations"]["implies"].get(name)
            implies = (general,) if general else ()
            yield fact._replace(
                lemma=name, kind="relation", phrases=tuple(phrases), implies=implies, sense=""
            )

    def appositions(self) -> Iterator[Fact]:
        """`Ann, a doctor,` and `her brother Sam` say what they are."""
        words = self._passage.words
        for place, word in enumerate(words):
            if word.relation == ud.APPOS and {word.pos, words[word.head].pos} == {"NOUN", "PROPN"}:
                name, noun = (place, word.head) if word.pos == "PROPN" else (word.head, place)
                named, *_ = self._placed(name, SUBJECT)
                said = self._reader.literal(noun)._replace(slot=ATTRIBUTE, marker="")
                yield Fact("be", "copula", (named, said), start=said.start, end=said.end)
