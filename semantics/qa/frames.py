"""A frame as a fact: its phrases placed as in the active voice."""

from collections.abc import Iterator

from semantics.qa.facts import Fact, Phrase
from semantics.qa.phrases import PhraseReader
from semantics.results import Argument, Frame

_SKIPPED = frozenset(["auxiliary", "particle", "discourse", "expletive"])
_COMPLEMENTS = ("xcomp", "ccomp")


def fact_of(reader: PhraseReader, frame: Frame) -> Fact:
    parse = reader.parse
    phrases = [phrase for argument in frame for phrase in _phrases(reader, frame, argument)]
    phrases += [p._replace(place="object") for p in reader.inferred(frame.predicate)]
    is_complement = parse.relations[frame.head] in _COMPLEMENTS
    base = frame.lemma.partition("_")[0]
    if frame.kind != "copula":  # as a question would have it, whatever the tag is here
        base = reader.words.stem(parse.words[frame.predicate].word, "v")
    last = max([frame.predicate + 1, *(argument.span[1] for argument in frame)])
    return Fact(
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
    )


def _phrases(reader: PhraseReader, frame: Frame, argument: Argument) -> Iterator[Phrase]:
    cues, parse, words = argument.cues, reader.parse, reader.words
    place, marker, head = cues.position, cues.marker, argument.head
    if place in _SKIPPED or argument.role == "negation":
        return
    if place == "subject" and frame.voice == "passive":
        has_object = any(other.cues.position == "object" for other in frame)
        place = "indirect_object" if has_object else "object"
    elif frame.voice == "passive" and place == "oblique" and marker == words.markers["agent"]:
        is_actor = cues.relation == "obl:agent" or argument.role not in ("time", "extent")
        place, marker = ("subject", "") if is_actor else (place, marker)
    if place == "indirect_object":
        role = "beneficiary" if argument.role == "beneficiary" else "recipient"
        place, marker = "oblique", words.markers[role]
    if place == "adverb":  # back to the hall
        inner = [c for c in parse.dependents(head, ("obl", "nmod")) if c > head and parse.marker(c)]
        for child in inner:
            for phrase in reader.read(child):
                yield phrase._replace(
                    place="oblique", marker=parse.marker(child), role=argument.role
                )
        if parse.words[head].word in words.lists["idle"] - words.lists["place_pronouns"]:
            return
    for phrase in reader.read(head, argument.span):
        yield Phrase(place, marker, argument.role, argument.label, *phrase[4:])
