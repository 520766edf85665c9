"""A noun phrase read by itself: its name, its traits, and what its sentence equates it with."""

from typing import NamedTuple

from semantics.discourse.agreement import Vocabulary
from semantics.discourse.referents import MODIFIERS, Name, Referent, apposed_to
from semantics.parsing.parses import Parse
from semantics.readings.details import ReadingDetails
from semantics.text import ud

_HEDGES = frozenset([ud.ADVMOD, ud.AUX, ud.MARK])
_NAME_PARTS = frozenset([ud.FLAT, ud.COMPOUND])


class Nominal(NamedTuple):
    """A noun phrase, with the referent that it would be if it were a first mention."""

    referent: Referent
    is_definite: bool
    is_predicate: bool  # Ann is a doctor


def read_nominal(
    details: ReadingDetails, head: int, vocabulary: Vocabulary, is_known_name: bool
) -> Nominal:
    parse = details.parse
    words, relations, word = parse.words, parse.relations, parse.words[head]
    keys, is_definite, is_predicate = [word.key], False, False
    for child in parse.children[head]:
        if (relation := relations[child]) in MODIFIERS:
            keys.append(words[child].key)
        elif relation == ud.DET:
            is_definite = words[child].key in vocabulary.words["definite"]
        elif relation == ud.COP:
            is_predicate = parse.child(head, (ud.CASE,)) is None
    referent = Referent(details.segment, parse, head, vocabulary.of_noun(word), frozenset(keys))
    if not word.is_lower or word.pos == "PROPN":
        kind = vocabulary.name_type(parse, head, details.entities.get(head))
        kind = kind or ("person" if is_known_name else None)  # Pepper slept
        if word.pos == "PROPN" or kind == "person":
            _give_name(referent, kind, is_definite, vocabulary)
    return Nominal(referent, is_definite, is_predicate)


def _give_name(
    referent: Referent, kind: str | None, is_definite: bool, vocabulary: Vocabulary
) -> None:
    parse, head, lists = referent.parse, referent.head, vocabulary.words
    words = parse.words
    first, end = _name_span(parse, head)
    gender = next(filter(None, map(vocabulary.genders.get, sorted(referent.words))), "")
    if not lists["organisation"].isdisjoint(referent.words) and end - first > 1:
        kind, gender = "organisation", ""
    while first < end - 1 and kind != "organisation" and words[first].word in lists["titles"]:
        gender, first = vocabulary.genders.get(words[first].word, gender), first + 1
    if words[end - 1].key in vocabulary.genders and end - first > 1:
        gender = ""  # Stephen King
    parts = tuple([word.word.rstrip(".") for word in words[first:end] if word.pos != "PUNCT"])
    name = Name(
        tuple(filter(None, parts)) or (words[head].word,), referent.segment.phrase(first, end)
    )
    usual_gender = vocabulary.wordnet.gender(name.words[0]) or ""
    if is_definite and kind in ("person", None) and not gender and len(referent.words) == 1:
        kind, usual_gender = "", ""  # the Amazon
    referent.name = name
    referent.traits = vocabulary.of_name(words[head], kind, gender, usual_gender)


def _name_span(parse: Parse, head: int) -> tuple[int, int]:
    """The capitalised words that run on from the head, and are joined to it."""
    first = last = head
    parts = parse.dependents(head, _NAME_PARTS) if parse.children[head] else []
    for part in parts:
        if part > head or not parse.words[part].is_lower:
            first, last = min(first, part), max(last, part)
            parts += parse.dependents(part, _NAME_PARTS)
    return first, last + 1


def equated(parse: Parse, head: int, nominal: Nominal, vocabulary: Vocabulary) -> int | None:
    """The phrase that it is another name of: `her brother Sam`; `the Nile is a river`."""
    words, name = parse.words, nominal.referent.name
    if parse.relations[head] == ud.APPOS:
        other = apposed_to(parse, head)
        is_acronym = name is not None and name.text.isupper() and words[head - 1].word in "(<"
        is_renamed = (words[other].pos == "PROPN") != (words[head].pos == "PROPN")
        return other if is_acronym or is_renamed else None
    if nominal.is_predicate:
        subject = parse.child(head, (ud.NSUBJ,))
        is_plain = subject is not None and parse.child(head, _HEDGES) is None
        return (
            subject if is_plain and subject is not None and words[subject].pos == "PROPN" else None
        )
    return vocabulary.bearer(parse, head) if name else None
