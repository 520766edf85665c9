"""A sentence's noun phrases, each read by itself: its name, its traits, and what it renames."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semantics.clauses.finder import Clause
from semantics.discourse.agreement import PERSONAL, Vocabulary
from semantics.discourse.referents import MODIFIERS, Name, Referent, apposed_to
from semantics.parsing.parses import Parse
from semantics.readings.details import details_of
from semantics.results import Entity, Sentence
from semantics.text import ud
from semantics.text.sentences import Segment

_HEDGES = frozenset([ud.ADVMOD, ud.AUX, ud.MARK])
_NAME_PARTS = frozenset([ud.FLAT, ud.COMPOUND])
NOUNS = frozenset(["NOUN", "PROPN"])
NAME_KINDS = {"person": "person", "organisation": "organisation", "place": "place", "other": ""}


class Analysis(NamedTuple):
    """What this stage reads of a sentence. It holds no frame, since frames hold the mentions."""

    segment: Segment
    parse: Parse
    clauses: Sequence[Clause]
    entities: Sequence[Entity]


def analysis_of(sentence: Sentence) -> Analysis | None:
    if not sentence.readings:
        return None
    details = details_of(sentence.readings[0])
    return Analysis(sentence.segment, details.parse, details.clauses, sentence.entities)


class Naming(NamedTuple):
    """The tokens of a name, and its kind if that is known."""

    first: int
    end: int
    kind: str | None


def noun_heads(analysis: Analysis) -> dict[int, Naming | None]:
    """The head of each noun phrase but dates, with its name if the engine found one."""
    words, relations = analysis.parse.words, analysis.parse.relations
    heads: dict[int, Naming | None] = {
        head: None
        for head, word in enumerate(words)
        if word.pos in NOUNS and relations[head] not in MODIFIERS
    }
    if len(words) > 1 and analysis.segment.text.isupper():
        heads = {}  # in a headline's capitals, verbs pass for nouns
    for entity in analysis.entities:
        is_name = entity.kind in NAME_KINDS
        if is_name and (words[entity.head].pos in NOUNS or entity.kind == "person"):
            for token in range(*entity.span):
                heads.pop(token, None)
            head = _bearer_of(analysis.parse, entity)
            heads[head] = Naming(*entity.span, NAME_KINDS[entity.kind] or None)
        elif entity.kind == "date" and words[entity.head].is_lower:
            heads.pop(entity.head, None)
    return heads


def _bearer_of(parse: Parse, name: Entity) -> int:
    """The name's head, unless a title heads its phrase: `President Lee`."""
    return parse.heads[name.head] if parse.relations[name.head] == ud.FLAT else name.head


def new_referent(analysis: Analysis, head: int, vocabulary: Vocabulary) -> Referent:
    """What a noun phrase would stand for if it were a first mention, and no name."""
    parse = analysis.parse
    words, relations = parse.words, parse.relations
    keys = {words[head].key}
    for child in parse.children[head]:
        if relations[child] in MODIFIERS:
            keys.add(words[child].key)
    return Referent(analysis.segment, parse, head, vocabulary.of_noun, keys)


def give_name(referent: Referent, naming: Naming, vocabulary: Vocabulary) -> None:
    parse, (first, end, kind) = referent.parse, naming
    words, gender = parse.words, ""
    if kind in ("person", None):
        while first < end - 1 and words[first].word in vocabulary.titles:
            first += 1
        titles = (words[w].key for w in range(max(first - 2, 0), first) if _is_title(referent, w))
        gender = next(filter(None, map(vocabulary.genders.get, titles)), "")
    parts = tuple(
        [word.word.rstrip(".") or "." for word in words[first:end] if word.pos != "PUNCT"]
    )
    referent.name = Name(parts or (words[first].word,), referent.segment.phrase(first, end))
    referent.words.update(parts)
    usual_gender = vocabulary.wordnet.gender(words[first].word) or ""
    if kind == "organisation" or (
        kind != "person" and is_definite(parse, referent.head, vocabulary)
    ):
        usual_gender = ""  # the Amazon
    referent.known = vocabulary.of_name(words[referent.head], kind, gender, usual_gender)
    if kind == "organisation" and vocabulary.is_plainly_a_body(parts):
        referent.known = referent.traits._replace(groups=referent.traits.groups - PERSONAL)


def _is_title(referent: Referent, word: int) -> bool:
    parse = referent.parse
    return word == referent.head or (
        parse.relations[word] in MODIFIERS and parse.heads[word] >= word
    )


def naming_by_parse(parse: Parse, head: int, kind: str | None) -> Naming:
    """For a proper noun that was not found as a name: the capitalised words joined to it."""
    parts = [head, *_parts_of(parse, head)]
    return Naming(min(parts), max(parts) + 1, kind)


def _parts_of(parse: Parse, head: int) -> Iterator[int]:
    for part in parse.dependents(head, _NAME_PARTS):
        if not parse.words[part].is_lower:
            yield part
            yield from _parts_of(parse, part)


def is_definite(parse: Parse, head: int, vocabulary: Vocabulary) -> bool:
    for child in parse.children[head]:
        if parse.relations[child] == ud.DET:
            return parse.words[child].key in vocabulary.words["definite"]
    return False


def is_predicate(parse: Parse, head: int) -> bool:
    """Whether it is the `doctor` of `Ann is a doctor`."""
    return parse.child(head, (ud.COP,)) is not None and parse.child(head, (ud.CASE,)) is None


def renamed_by_apposition(parse: Parse, head: int, name: Name | None) -> int | None:
    """`her brother Sam` is one person, and `Acme Mining (AM)` one firm."""
    words, other = parse.words, apposed_to(parse, head)
    is_acronym = name is not None and name.text.isupper() and words[head - 1].word in ("(", "<")
    is_described = (words[other].pos == "PROPN") != (words[head].pos == "PROPN")
    return other if is_acronym or is_described else None


def renamed_by_predicate(parse: Parse, head: int) -> int | None:
    """The `Nile` of `the Nile is a river`."""
    subject = parse.child(head, (ud.NSUBJ,))
    if subject is None or parse.child(head, _HEDGES) is not None:
        return None
    return subject if parse.words[subject].pos == "PROPN" else None
