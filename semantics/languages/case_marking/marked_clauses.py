"""Clauses of a language that marks its arguments by case, and may put them in any order."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from semantics.clauses.finder import Clause, with_conjuncts
from semantics.clauses.noun_phrases import NounPhrases, Phrases
from semantics.clauses.slots import POSITIONS, Slot
from semantics.entities.name_edges import kind_of_supersense
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.wordnet import WordNet
from semantics.languages.case_marking.dictionary import Entry
from semantics.languages.case_marking.linked_words import NOMINAL, LinkedLexemes, valency_of
from semantics.parsing.joining import Name
from semantics.parsing.parses import Parse
from semantics.results import Entity
from semantics.text import ud
from semantics.text.sentences import Segment

AUXILIARIES = ud.AUXILIARIES_AND_COPULA
_LIGHT = frozenset([ud.COMPOUND_LVC, ud.OBJ, ud.NSUBJ, ud.NSUBJ_PASS, ud.XCOMP, ud.ADVMOD])
_AGENT_CASES = ("ergative", "agentive")
_SHARING = frozenset([ud.CONJ, ud.ADVCL, ud.XCOMP])


def chain_marks(parse: Parse, head: int) -> list[frozenset[str]]:
    """The marks of a verb, and of each of its auxiliaries."""
    chain = (head, *parse.dependents(head, AUXILIARIES))
    return [parse.words[word].features["marks"] for word in chain]


def is_passive(chain: list[frozenset[str]]) -> bool:
    """A passive ending, or a passive auxiliary after a perfective."""
    pairs = pairwise(chain)
    return "passive" in chain[0] or any("perfective" in a and "passive" in b for a, b in pairs)


class LinkedPhrases(NounPhrases):
    """A name's kind comes from the dictionary."""

    def __call__(self, parse: Parse, segment: Segment, names: Sequence[Name]) -> Phrases:
        phrases = Phrases(parse, segment)
        for place, word in enumerate(parse.words):
            filler = self._fillers.of_word(word) if word.pos == "PROPN" else None
            if filler and (kind := kind_of_supersense(filler.supersense)):
                phrases.entities[place], span = kind, (place, place + 1)
                phrases.spans.append(Entity(kind, span, segment.phrase(*span), None, None, place))
        return phrases


class MarkedClauses:
    """Finds each verb's phrases by their markers, and joins light verbs to their nouns."""

    def __init__(self, settings: dict[str, Any], lexemes: LinkedLexemes, wordnet: WordNet) -> None:
        self._lexemes, self._wordnet = lexemes, wordnet
        self._case_of = lexemes.dictionary.markers.case_of
        self._light_verbs: dict[str, str] = settings.get("light_verbs", {})
        self._tags = {name: frozenset(tags) for name, tags in settings["tags"].items()}
        self._object_control = frozenset(settings["clauses"]["object_control"])

    def __call__(self, parse: Parse) -> list[Clause]:
        clauses = []
        for place, word in enumerate(parse.words):
            relation = parse.relations[place]
            if relation == ud.COP:
                clauses.append(self._copula(parse, place))
            elif word.pos in ("VERB", "AUX") and relation not in (*AUXILIARIES, ud.CASE, ud.FIXED):
                self._choose_valency(parse, place)
                verb, first = self._verb(parse, place)
                slots = tuple(self._slots(parse, place, first))
                voice = self._voice(parse, place, verb)
                clauses.append(Clause(place, place, "verb", verb.key, voice, slots, verb.lemma))
        return with_conjuncts(parse, clauses)

    def _choose_valency(self, parse: Parse, verb: int) -> None:
        """Typed without vowel lengths, `mara` is `died` or `killed`; its arguments decide."""
        word = parse.words[verb]
        if rivals := word.features["rivals"]:
            cases = {self._case_of(parse.marker(child)) for child in parse.children[verb]}
            if "dative" in word.features["marks"]:
                if "dative" not in cases and "instrumental" in cases:
                    parse.words[verb] = rivals.get("intransitive", word)
            elif parse.dependents(verb, ud.OBJECTS) or not cases.isdisjoint(_AGENT_CASES):
                parse.words[verb] = rivals.get("transitive", word)

    def predicate(self, parse: Parse, clause: Clause) -> Lexeme:
        """The clause's verb, with its links."""
        word = parse.words[clause.predicate]
        if clause.head == clause.predicate:
            return self._verb(parse, clause.head)[0]
        entry = self._lexemes.dictionary.pair(parse.words[clause.head].lemma, word.lemma)
        return self._lexemes.of_entry(entry) if entry else word

    def _verb(self, parse: Parse, place: int) -> tuple[Lexeme, int | None]:
        """The word at that place or, if it is a light verb, the pair and its first word."""
        word = parse.words[place]
        for child in reversed(parse.dependents(place, _LIGHT)):
            if child < place and not parse.marker(child):
                is_light = parse.relations[child] == ud.COMPOUND_LVC
                if entry := self._pair(parse.words[child], word, is_light):
                    return self._lexemes.of_entry(entry), child
        return word, None

    def _pair(self, first: Lexeme, verb: Lexeme, is_light: bool) -> Entry | None:
        pair, valency = self._lexemes.dictionary.pair, self._light_verbs.get(verb.lemma)
        if (listed := pair(first.lemma, verb.lemma)) or valency is None:
            return listed
        made = Entry(f"{first.lemma}_{verb.lemma}", "VERB.STEM", marks=frozenset([valency]))
        for other in self._light_verbs:  # `close` is listed with do, and so is known with become
            if listed := pair(first.lemma, other):
                return made._replace(links=listed.links)
        if is_light and first.key.isascii() and self._wordnet.entry(first.key, "v") >= 0:
            return made._replace(links=(first.key,))
        has_object = is_light and first.pos not in NOMINAL
        return made if has_object else None

    def _voice(self, parse: Parse, head: int, verb: Lexeme) -> str:
        if valency_of(verb.features["marks"]) != "transitive":
            return "active"
        return "passive" if is_passive(chain_marks(parse, head)) else "active"

    def _copula(self, parse: Parse, copula: int) -> Clause:
        head, word = parse.heads[copula], parse.words[copula]
        verb = self._lexemes.dictionary.pair(parse.words[head].lemma, word.lemma)
        slots = self._slots(parse, head, None)
        if verb:
            pair = self._lexemes.of_entry(verb)
            return Clause(copula, head, "verb", pair.key, "active", tuple(slots), pair.lemma)
        marker = parse.marker(head) if parse.words[head].pos in NOMINAL else ""
        marker = marker if self._case_of(marker) else ""
        exists = not marker and parse.words[head].pos == "NOUN"
        if exists and not any(slot.position == "subject" and not slot.marker for slot in slots):
            slots.append(Slot(head, ud.NSUBJ, "subject", "", ""))  # there is a book on the table
        else:
            slots.append(Slot(head, ud.COP, "attribute", marker, ""))
        return Clause(copula, head, "copula", word.key, "active", tuple(slots), word.lemma)

    def _own(self, parse: Parse, head: int, first: int | None) -> list[Slot]:
        slots = []
        for child in parse.children[head]:
            relation, word = parse.relations[child], parse.words[child]
            relation = ud.OBJ if relation == ud.COMPOUND_LVC else relation
            if child == first or (position := POSITIONS.get(relation)) is None or relation == ud.CC:
                continue
            if position == "auxiliary" and "modal" not in word.features["marks"]:
                continue
            noun = self._antecedent(parse, child, head)
            marker = self._marker(parse, child)
            slots.append(
                Slot(noun, relation, position, marker, "" if noun == child else "relative")
            )
        for owner in () if first is None else parse.dependents(first, (ud.NMOD,)):
            slots.append(Slot(owner, ud.OBJ, "object", parse.marker(owner), "light verb"))
        return slots

    def _marker(self, parse: Parse, head: int) -> str:
        """In `Ram and Sita ne`, one marker after the last conjunct serves all."""
        conjuncts = parse.dependents(head, (ud.CONJ,)) if parse.words[head].pos in NOMINAL else []
        return next(filter(None, map(parse.marker, [head, *conjuncts[::-1]])), "")

    def _antecedent(self, parse: Parse, word: int, clause: int) -> int:
        is_relative = "relative" in parse.words[word].features["marks"]
        modifies = parse.relations[clause].startswith(ud.ACL)
        return parse.heads[clause] if is_relative and modifies else word

    def _slots(self, parse: Parse, head: int, first: int | None) -> list[Slot]:
        slots = self._own(parse, head, first)
        relation, governor = parse.relations[head], parse.heads[head]
        has_subject = any(slot.position == "subject" for slot in slots)
        if relation in (ud.ACL, ud.AMOD) and not any(slot.via == "relative" for slot in slots):
            slots += self._modified(parse, head, has_subject, slots)
        elif relation in _SHARING and not has_subject:
            slots += self._shared(parse, head, governor)
        elif not has_subject:  # `Ram, having eaten, slept`, with Ram parsed under `eaten`
            for other in parse.dependents(head, (ud.ADVCL, ud.XCOMP)):
                subject = parse.child(other, (ud.NSUBJ,))
                if subject is not None and parse.words[other].xpos in self._tags["same_subject"]:
                    return [*slots, Slot(subject, ud.NSUBJ, "subject", "", "adjunct")]
        return slots

    def _modified(
        self, parse: Parse, head: int, has_subject: bool, slots: list[Slot]
    ) -> list[Slot]:
        """The noun that a participle modifies: `the book written by Ram`, `the running boy`."""
        word, noun = parse.words[head], parse.heads[head]
        is_participle = parse.marker(head) in ("", *self._tags["participle_markers"])
        if word.pos != "VERB" or head > noun or not is_participle:
            return []
        undergoes = "perfective" in word.features["marks"] and not any(
            slot.position == "object" for slot in slots
        )
        if undergoes and valency_of(word.features["marks"]) == "transitive":
            return [Slot(noun, ud.OBJ, "object", "", "participle")]
        return [] if has_subject else [Slot(noun, ud.NSUBJ, "subject", "", "participle")]

    def _shared(self, parse: Parse, head: int, governor: int) -> list[Slot]:
        """The subject of the nearest clause above that has one."""
        relation = parse.relations[head]
        via = {ud.XCOMP: "control", ud.CONJ: "conjunct"}.get(relation, "adjunct")
        if relation != ud.CONJ and parse.words[governor].key in self._object_control:
            for child in parse.dependents(governor, (ud.OBJ, ud.IOBJ, ud.OBL)):
                if self._case_of(parse.marker(child)) == "dative":
                    return [Slot(child, ud.NSUBJ, "subject", "", "object control")]
        while (subject := parse.child(governor, ud.SUBJECTS)) is None:
            if parse.relations[governor] not in _SHARING:
                return []
            governor = parse.heads[governor]
        return [Slot(self._antecedent(parse, subject, governor), ud.NSUBJ, "subject", "", via)]
