"""When, where, why and how an event happens, where the sentence says so outside its clause."""

from collections.abc import Iterator

from semantics.facts.fields import LINKED, Fact, Phrase
from semantics.facts.phrases import NOMINAL, PhraseReader
from semantics.parsing.parses import Parse
from semantics.results import Frame
from semantics.text import ud

_NESTED = 0.75  # a phrase that the parse hangs on one of the verb's own
_SHARED = 0.7  # a time or place of the clause above
_FURTHER = 0.9  # for each clause beyond the nearest
_LINKED = 0.7
_CIRCUMSTANCES = ("time", "location", "cause", "purpose")
_SHARING = (ud.CONJ, ud.XCOMP, ud.ADVCL)


def guessed(phrases: list[Phrase], weight: float, note: str) -> list[Phrase]:
    return [
        phrase._replace(weight=phrase.weight * weight, note=phrase.note or note)
        for phrase in phrases
    ]


def nested(reader: PhraseReader, frame: Frame) -> Iterator[Phrase]:
    """Prepositional phrases that hang on the verb's nouns, and may belong to the verb."""
    parse, of = reader.parse, reader.words.lists["of"]
    slots = reader.slots.get((frame.predicate, frame.head), ())  # some were given no role
    heads = dict.fromkeys([*(a.head for a in frame), *(slot.head for slot in slots)])
    nouns = [head for head in heads if parse.words[head].pos in NOMINAL]
    if frame.kind == "verb":
        nouns += [a.head for a in frame if parse.words[a.head].pos == "ADJ"]
    for noun in nouns:
        is_time = reader.read(noun)[0].kind == "time"
        for child in parse.dependents(noun, (ud.APPOS,)):  # the treaty (1763)
            years = filter(_is_year, reader.read(child, (child, child + 1)))
            note = f"the sentence dates “{parse.words[noun].word}”"
            yield from (p._replace(place="oblique") for p in guessed([*years], _NESTED**2, note))
        relations = (ud.OBL,) if parse.words[noun].pos == "ADJ" else (ud.NMOD, ud.NMOD_UNMARKED)
        for child in parse.dependents(noun, relations):
            marker = parse.marker(child)
            if is_time and (not marker or marker in of or reader.read(child)[0].kind == "time"):
                continue
            nouns.append(child)
            if marker not in of or _is_year(reader.read(child)[0]):
                note = f"the sentence says this of “{parse.words[noun].word}”"
                weight = _NESTED if child > frame.predicate else _NESTED * _NESTED
                for phrase in guessed(reader.read(child), weight, note):
                    yield phrase._replace(place="oblique", marker=marker)


def _is_year(phrase: Phrase) -> bool:
    return phrase.kind == "time" and phrase.name.isdecimal()


def shared(reader: PhraseReader, frame: Frame, facts: dict[int, Fact]) -> Iterator[Phrase]:
    """The circumstances of the clauses that it is a part of, and of those that go with it."""
    parse, head, weight = reader.parse, frame.head, _SHARED
    start = reader.offsets(frame.predicate, frame.predicate + 1)[0]
    others = []
    while parse.relations[head] in _SHARING and (head := parse.heads[head]) in facts:
        others.append((facts[head], weight))
        weight *= _FURTHER
    for child in parse.dependents(frame.head, (ud.CONJ, ud.ADVCL)):
        is_paired = parse.relations[child] == ud.CONJ and child == frame.head + 2  # wash and dry it
        if child in facts and frame.kind == "verb" and (is_paired or _is_participle(parse, child)):
            others.append((facts[child], _SHARED * _FURTHER))
    for other, weight in others:
        phrases = [
            p for p in other.phrases if _is_setting(reader, p) and not p.start <= start < p.end
        ]
        yield from guessed(phrases, weight, f"the sentence says this of “{other.lemma}”")


def _is_participle(parse: Parse, head: int) -> bool:
    """Whether it is a clause such as `, slamming the door`."""
    is_bare = parse.relations[head] == ud.ADVCL and not parse.marker(head)
    return is_bare and parse.words[head].xpos == "VBG" and parse.child(head, (ud.AUX,)) is None


def _is_setting(reader: PhraseReader, phrase: Phrase) -> bool:
    markers = reader.words.markers
    if phrase.role == "location":
        return phrase.marker not in markers["goal"]
    is_framing = phrase.marker in markers["within"] and phrase.kind in ("time", "place")
    if phrase.place == "oblique" and phrase.key in reader.words.settings["links"]["grounds"]:
        return True
    return phrase.role in _CIRCUMSTANCES or (is_framing and phrase.place == "oblique")


def ranges(reader: PhraseReader, fact: Fact) -> Iterator[Phrase]:
    """`from ten to twelve`, as one amount."""
    first, last = reader.words.settings["links"]["range"]
    starts, ends = ([p for p in fact.at(m) if p.number and p.kind != "time"] for m in (first, last))
    if starts and ends and starts[0].end < ends[0].start:
        name = reader.sentence.text[starts[0].start : ends[0].end]
        yield starts[0]._replace(
            place=LINKED, marker="", role="extent", lead="", name=name, end=ends[0].end, weight=1.0
        )


def aims(reader: PhraseReader, frame: Frame) -> Iterator[Phrase]:
    """`It folds, allowing you to store it` says why it folds."""
    parse = reader.parse
    for child in parse.dependents(frame.head, (ud.ADVCL,)):
        is_enabling = parse.words[child].key in reader.words.settings["links"]["enabling"]
        if is_enabling and child > frame.head and _is_participle(parse, child):
            for phrase in guessed(
                reader.read(child, parse.span(child)), _LINKED, "it enables this"
            ):
                yield phrase._replace(place=LINKED, role="purpose", kind="")


def after_a_cause(reader: PhraseReader, frame: Frame, previous: str) -> Iterator[Phrase]:
    """A sentence that opens with `As a result` has the one before as its cause."""
    opening = reader.sentence.text.lower()
    for sign in reader.words.settings["links"]["openings"] if previous else ():
        if reader.parse.heads[frame.head] < 0 and opening.startswith(sign):
            cause = Phrase(LINKED, role="cause", end=len(sign.rstrip(", ")), thing=previous)
            note = f"“{sign.rstrip(', ')}” points to the sentence before"
            yield cause._replace(name=previous, words=(previous,), weight=_LINKED, note=note)


def linked(reader: PhraseReader, frame: Frame, facts: dict[int, Fact]) -> Iterator[Phrase]:
    """The clause above as its cause, means or purpose: `it rained, so we left`."""
    parse, links, head = reader.parse, reader.words.settings["links"], frame.head
    if parse.relations[head] == ud.CONJ and not frame.tense:
        head = parse.heads[head]
    relation, above, marker = parse.relations[head], parse.heads[head], parse.marker(head)
    if (outer := facts.get(above)) is None:
        return
    signs = {parse.words[w].word for w in parse.dependents(head, (ud.ADVMOD, ud.MARK, ud.CC))}
    is_participle = _is_participle(parse, head)
    is_result = (frame.tense or is_participle) and not signs.isdisjoint(links["results"])
    is_result = is_result and marker not in links["purposes"]
    by_role: dict[str, list[Phrase]] = {}
    is_consequence = reader.words.language.status.shapes.is_a_consequence(parse, head)
    is_result = is_result or (is_consequence and frame.asserted)
    if head > above and (is_result or (is_participle and frame.lemma in links["resulting"])):
        by_role["cause"] = _clause(reader, above, head, True)
    elif outer.negated:
        return
    elif relation == ud.XCOMP and outer.lemma in links["causing"] and outer.at("object"):
        by_role["cause"] = outer.at("subject")
    elif relation in (ud.XCOMP, ud.ADVCL) and outer.lemma in links["enabling"]:
        by_role["manner"] = outer.at("subject")
    elif relation in (ud.XCOMP, ud.ADVCL) and marker and outer.lemma in links["using"]:
        by_role["manner"] = outer.at("object")
    elif relation == ud.ADVCL and marker in links["purposes"]:
        by_role["manner"] = _clause(reader, above, head, False)
    elif relation == ud.ADVCL and marker in links["means"]:
        by_role["purpose"] = _clause(reader, above, head, False)
    for role, phrases in by_role.items():
        for phrase in guessed(phrases, _LINKED, f"the sentence links it to “{outer.lemma}”"):
            yield phrase._replace(place=LINKED, marker="", role=role, label="", lead="", kind="")


def _clause(reader: PhraseReader, head: int, part: int, whole: bool) -> list[Phrase]:
    """A clause without that part: from its subject if `whole`, or else from its verb."""
    parse = reader.parse
    first, end = parse.span(head, (ud.CONJ, ud.CC, ud.PARATAXIS, ud.ADVCL, ud.MARK))
    end = min(end, parse.span(part)[0]) if part > head else end
    subject = parse.child(head, ud.SUBJECTS)
    if not whole:
        first = head
    elif subject is not None and subject < head:
        first = parse.span(subject)[0]
    while end - 1 > head and parse.words[end - 1].pos in ("PUNCT", "CCONJ"):
        end -= 1
    return reader.read(head, (first, end)) if first <= head < end else []
