"""What a sentence says that someone is, and to whom: by a copula, a title or an apposition."""

from collections.abc import Iterator

from semantics.discourse.referents import apposed_to
from semantics.facts.fields import Fact, Phrase
from semantics.facts.phrases import PhraseReader
from semantics.facts.relations import phrases_in, relations_of
from semantics.results import Frame
from semantics.text import ud

_NOUNS = ("NOUN", "PROPN")
_ASSUMED = 0.95  # what someone is said to be comes before what they became


def stated_relations(reader: PhraseReader, frame: Frame, fact: Fact) -> Iterator[Fact]:
    """`A is north of B`, `A is B's mother`, and `the capital of B is A`."""
    parse, subjects = reader.parse, fact.at("subject")
    end = max(parse.span(frame.head)[1], frame.predicate + 1)
    end = len(parse.words) if parse.heads[frame.head] < 0 else end
    relation = relations_of(reader.words).find(reader, frame.predicate + 1, end)
    pairs = []
    if relation and relation.first <= frame.head + 1:
        objects = phrases_in(reader, relation.marker + 1, end, "object")
        pairs.append((relation.name, subjects, objects))
    for argument in frame:
        place = argument.cues.position
        if place in ("subject", "attribute") and not argument.cues.marker:
            others = fact.at("attribute") if place == "subject" else subjects
            others = [phrase for phrase in others if not phrase.marker]
            owned = owners(reader, argument.head, place == "subject")
            pairs += [(name, others, owner) for name, owner in owned]
    for name, firsts, seconds in pairs:
        if firsts and seconds:
            yield _relation(reader, fact, name, firsts, seconds)


def assumed_roles(reader: PhraseReader, frame: Frame, fact: Fact) -> Iterator[Fact]:
    """Whoever became, works as or was elected a judge is one."""
    settings, (copula,) = reader.words.settings["identities"], reader.words.lists["copula"]
    if fact.negated or frame.kind != "verb":
        return
    if fact.lemma in settings["becoming"]:
        bearers, slots = fact.at("subject"), ("open_complement", "object")
    elif fact.lemma in settings["serving"]:
        bearers, slots = fact.at("subject") or fact.at("object"), (settings["marker"], "")
    elif fact.lemma in settings["appointing"]:
        bearers, slots = fact.at("object"), ("open_complement", settings["marker"])
    else:
        return
    for argument in frame:
        start, _ = reader.offsets(argument.head, argument.head + 1)
        roles = [p for p in fact.at(*slots) if p.start <= start < p.end and p.kind != "clause"]
        if bearers and roles:
            roles = [p._replace(weight=p.weight * _ASSUMED) for p in roles]
            times = [p for p in fact.phrases if p.role == "time" and p.kind == "time"]
            phrases = (*_placed(bearers, "subject"), *_placed(roles, "attribute"), *times)
            being = fact._replace(lemma=copula, kind="copula", phrases=phrases, implies=())
            yield being
            for name, owner in owners(reader, argument.head, True):
                yield _relation(reader, being, name, bearers, owner)


def descriptions(reader: PhraseReader) -> Iterator[Fact]:
    """`Ann, a doctor,`, `Mayor Ann Lee`, `a dog called Rex` and `Ann, 34,` say what they are."""
    parse, (copula,) = reader.parse, reader.words.lists["copula"]
    for name, noun, named, described in _sides(reader):
        if name == noun or not (named and described):
            continue
        phrases = (*_placed(named, "subject"), *_placed(described, "attribute"))
        fact = Fact(copula, "copula", phrases, start=phrases[-1].start, end=phrases[-1].end)
        yield fact
        if parse.words[noun].pos in _NOUNS:
            for relation, owner in owners(reader, noun, True):
                yield _relation(reader, fact, relation, named, owner)


def _sides(reader: PhraseReader) -> Iterator[tuple[int, int, list[Phrase], list[Phrase]]]:
    """The heads of a name and of its description, and then their phrases."""
    parse = reader.parse
    for word, relation in enumerate(parse.relations):
        head, pos = parse.heads[word], parse.words[word].pos
        if head < 0:
            continue
        head = apposed_to(parse, word) if relation == ud.APPOS else head
        is_age = pos == "NUM" and reader.kinds.is_age(word)
        if (relation == ud.APPOS and pos in _NOUNS and parse.words[head].pos in _NOUNS) or is_age:
            before = _before(reader, head, reader.edges.own_span(word)[0])
            if pos == "PROPN":
                yield word, head, reader.read(word), before
            else:
                yield head, word, before, reader.read(word)
        elif pos in _NOUNS and _is_title(reader, word):
            end = max([head, *parse.dependents(head, (ud.FLAT,))]) + 1
            yield head, word, reader.read(head, (word + 1, end)), reader.read(word)
        elif pos == "PROPN" and (noun := reader.words.discourse.bearer(parse, word)) is not None:
            yield word, noun, reader.read(word), _before(reader, noun, head)


def _is_title(reader: PhraseReader, word: int) -> bool:
    parse, head = reader.parse, reader.parse.heads[word]
    if word > head or parse.words[head].pos != "PROPN":
        return False
    is_plain = parse.relations[word] == ud.COMPOUND and parse.words[word].pos == "NOUN"
    if not (is_plain or parse.relations[word] == ud.NMOD_DESC):
        return False
    key = parse.words[word].key
    return key not in reader.words.lists["honorifics"] and reader.words.share(key, "human") >= 0.3


def _before(reader: PhraseReader, head: int, end: int) -> list[Phrase]:
    """The phrase as far as that word."""
    first = reader.edges.own_span(head)[0]
    while end - 1 > head and reader.parse.words[end - 1].pos == "PUNCT":
        end -= 1
    return reader.read(head, (first, end)) if first <= head < end else []


def owners(reader: PhraseReader, noun: int, with_of: bool) -> list[tuple[str, list[Phrase]]]:
    """The relation that a noun such as `Ann's mother` names, and its object."""
    parse, words = reader.parse, reader.words
    return [
        (words.stem(parse.words[noun].word), reader.read(child, parse.span(child, (ud.CASE,))))
        for child in parse.dependents(noun, (ud.NMOD_POSS, ud.NMOD))
        if parse.relations[child] == ud.NMOD_POSS
        or (with_of and parse.marker(child) in words.lists["of"])
    ]


def _placed(phrases: list[Phrase], place: str) -> list[Phrase]:
    return [p._replace(place=place, marker="", role="", label="", lead="") for p in phrases]


def _relation(
    reader: PhraseReader, fact: Fact, name: str, firsts: list[Phrase], seconds: list[Phrase]
) -> Fact:
    phrases = (*_placed(firsts, "subject"), *_placed(seconds, "object"))
    general = relations_of(reader.words).implies.get(name)
    implies = (general,) if general else ()
    return fact._replace(lemma=name, kind="relation", phrases=phrases, implies=implies, sense="")
