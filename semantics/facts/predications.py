"""A frame as a fact: its phrases placed as in the active voice."""

from collections.abc import Iterator
from typing import NamedTuple

from semantics.clauses.slots import Slot
from semantics.facts.fields import Fact, Phrase
from semantics.facts.phrases import PhraseReader
from semantics.results import Frame
from semantics.text import ud

_SKIPPED = frozenset(["auxiliary", "particle", "discourse", "expletive"])
_OBJECTS = {"object", "indirect_object"}
_THEMES = {"object", "complement", "open_complement"}
_OF_ANTECEDENT = (ud.CONJ, ud.CC, ud.ACL, ud.ACL_RELCL, ud.CASE, ud.COP, ud.NSUBJ, ud.AUX, ud.MARK)


class _Part(NamedTuple):
    """A phrase of a clause, with its role if it was given one."""

    slot: Slot
    span: tuple[int, int]
    role: str = ""
    label: str = ""


def fact_of(reader: PhraseReader, frame: Frame) -> Fact:
    parse = reader.parse
    phrases = list(_phrases(reader, frame))
    phrases += [p._replace(place="object") for p in reader.inferred(frame.predicate)]
    is_complement = parse.relations[frame.head] in ud.COMPLEMENTS
    base = frame.lemma.partition("_")[0]
    if frame.kind != "copula":  # as a question would have it, whatever the tag is here
        base = reader.words.stem(parse.words[frame.predicate].word, "v")
    last = max([frame.predicate + 1, *(argument.span[1] for argument in frame)])
    fact = Fact(
        frame.lemma,
        frame.kind,
        tuple(phrases),
        frame.negated,
        frame.asserted,
        frame.modal or "",
        frame.tense or "",
        frame.sense or "",
        parse.words[parse.heads[frame.head]].key if is_complement else "",
        (base,) if base != frame.lemma else (),
        *reader.offsets(frame.predicate, last),
        verb_class=frame.verb_class or "",
        stance=frame.stance,
        according_to=frame.according_to or "",
    )
    run = [base, *(word.word for word in parse.words[frame.predicate + 1 : frame.predicate + 3])]
    compounds = reader.words.settings["compound_verbs"]
    if frame.kind == "verb" and (run in compounds or run[:2] in compounds):
        return _as_compound(reader, fact._replace(lemma="_".join(run[:2])), frame.predicate + 1)
    return fact


def _as_compound(reader: PhraseReader, fact: Fact, second: int) -> Fact:
    """The verb's second word is no phrase, and what hangs on it belongs to the verb."""
    parse, at = reader.parse, reader.offsets(second, second + 1)[0]
    phrases = [p for p in fact.phrases if not p.start <= at < p.end]
    for child in parse.dependents(second, (ud.NMOD, ud.OBL, ud.OBJ)):
        marker = parse.marker(child)
        for head in (child, *parse.dependents(child, (ud.CONJ,))):
            place = "oblique" if marker else "object"
            phrases += [p._replace(place=place, marker=marker) for p in reader.read(head)]
    return fact._replace(phrases=tuple(phrases))


def _parts(reader: PhraseReader, frame: Frame) -> list[_Part]:
    """The frame's arguments, and the phrases of its clause that were given no role."""
    parts = [
        _Part(
            Slot(a.head, a.cues.relation, a.cues.position, a.cues.marker, ""),
            a.span,
            a.role,
            a.label,
        )
        for a in frame
    ]
    heads = {argument.head for argument in frame}
    for slot in reader.slots.get((frame.predicate, frame.head), ()):
        if slot.head not in heads and frame.kind == "verb":
            span = reader.parse.span(slot.head, (ud.CONJ, ud.CC))
            if span[0] <= frame.predicate < span[1]:
                span = reader.parse.span(slot.head, _OF_ANTECEDENT)
            if not span[0] <= frame.predicate < span[1]:
                parts.append(_Part(slot, span))
    return sorted(parts)


def _is_measure(reader: PhraseReader, head: int) -> bool:
    """`By May` and `by ten percent` name no agent."""
    phrase = reader.read(head)[0]
    is_date = phrase.kind == "time" and (
        phrase.scope == "name" or any(word.isdecimal() for word in phrase.words)
    )
    return is_date or phrase.key in reader.words.lists["proportions"]


def _is_dummy(reader: PhraseReader, frame: Frame, head: int, positions: set[str]) -> bool:
    """The `it` of `it is believed that`."""
    is_thing = reader.words.discourse.pronouns.get(reader.parse.words[head].word) == "thing"
    return is_thing and frame.voice == "passive" and "complement" in positions


def _phrases(reader: PhraseReader, frame: Frame) -> Iterator[Phrase]:
    parse, words, parts = reader.parse, reader.words, _parts(reader, frame)
    positions = {part.slot.position for part in parts}
    for slot, span, role, label in parts:
        place, marker = slot.position, slot.marker
        if place in _SKIPPED or role == "negation":
            continue
        if place == "subject" and _is_dummy(reader, frame, slot.head, positions):
            continue
        if frame.voice == "passive":
            is_actor = slot.relation == ud.OBL_AGENT or role not in ("time", "extent")
            is_actor = is_actor and not _is_measure(reader, slot.head)
            if place == "subject":
                place = "indirect_object" if positions & _OBJECTS else "object"
            elif place == "indirect_object":
                place = "object"
            elif place == "oblique" and marker == words.markers["agent"] and is_actor:
                place, marker = "subject", ""
        elif place == "indirect_object" and not positions & _THEMES:
            place = "object"
        if place == "indirect_object":
            place = "oblique"
            marker = words.markers["beneficiary" if role == "beneficiary" else "recipient"]
        if place == "adverb":  # back to the hall
            for child in parse.dependents(slot.head, (ud.OBL, ud.NMOD)):
                if child > slot.head and (inner := parse.marker(child)):
                    yield from (
                        p._replace(place="oblique", marker=inner, role=role)
                        for p in reader.read(child)
                    )
            if parse.words[slot.head].word in words.lists["idle"] - words.lists["place_pronouns"]:
                continue
        if place == "adverbial" and not marker and (opener := _opener(reader, slot.head)):
            marker, role = opener, words.settings["openers"][opener]
        if marker in words.markers["spanning"]:  # between May and June is one answer
            if parse.relations[slot.head] == ud.CONJ:
                continue
            span = parse.span(slot.head)
        is_antecedent = (
            slot.head < frame.predicate and parse.relations[frame.head] in ud.NOUN_CLAUSES
        )
        equated = reader.equated(slot.head) if is_antecedent else []
        for phrase in equated or reader.read(slot.head, span):
            yield phrase._replace(place=place, marker=marker, role=role, label=label)


def _opener(reader: PhraseReader, clause: int) -> str:
    """The `when` or `where` that opens it, which the parse has as an adverb."""
    word = reader.parse.words[reader.parse.span(clause)[0]].word
    return word if word in reader.words.settings["openers"] else ""
