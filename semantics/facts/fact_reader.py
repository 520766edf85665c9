"""The sentences of one document, read into facts."""

from collections.abc import Iterator
from functools import partial

from semantics.discourse.chains import attach, mentions_of
from semantics.discourse.nominals import analysis_of
from semantics.discourse.resolver import Resolver
from semantics.facts.circumstances import (
    after_a_cause,
    aims,
    guessed,
    linked,
    nested,
    ranges,
    shared,
)
from semantics.facts.fields import GENERALLY, Fact, Phrase
from semantics.facts.identities import (
    assumed_roles,
    belongings,
    descriptions,
    mutual,
    stated_relations,
)
from semantics.facts.participles import is_within_a_fact, participles, resulting_states
from semantics.facts.phrases import NOMINAL, PhraseReader, Things
from semantics.facts.predications import fact_of
from semantics.facts.wording import Wording, wording_of
from semantics.languages.english import English
from semantics.results import Frame, Sentence
from semantics.text import ud

_RIVAL = 0.7  # a phrase that only a rival reading has
_UNDERSTOOD = 0.6
_MOST_READINGS = 3


class FactReader:
    """Reads consecutive sentences, whose pronouns may refer to earlier ones."""

    def __init__(self, language: English) -> None:
        self._words, self._previous = wording_of(language), ""
        self._resolver, self._things = Resolver(self._words.discourse), Things()

    def read(self, sentence: Sentence) -> list[Fact]:
        """Afterwards, the sentence's mentions reach back to all that this reader has read."""
        if not sentence.readings or sentence.lang != self._words.language.code:
            return []
        previous, self._previous = self._previous, sentence.plain_text.rstrip(". ")
        analysis = analysis_of(sentence)
        references = self._resolver.read(analysis)
        attach(sentence, partial(mentions_of, analysis, references))
        reader, *rivals = (
            PhraseReader(self._words, sentence, number, references, self._things)
            for number in range(min(len(sentence.readings), _MOST_READINGS))
        )
        pairs = [(frame, _plain_fact(reader, frame)) for frame in reader.frames]
        by_head = {frame.head: fact for frame, fact in pairs}
        facts = []
        for frame, fact in pairs:
            guesses = [*nested(reader, frame), *shared(reader, frame, by_head)]
            guesses += _understood_subject(reader, frame, by_head)
            fact = _with_guesses(fact, [*guesses, *_of_rival_readings(frame, rivals)])
            links = (*linked(reader, frame, by_head), *ranges(reader, fact), *aims(reader, frame))
            links += tuple(after_a_cause(reader, frame, previous))
            fact = fact._replace(phrases=(*fact.phrases, *links))
            if _is_general(reader, frame, by_head) and frame.stance in ("wished", "supposed"):
                fact = fact._replace(modal=GENERALLY)
            fact, denials = _without_rejected(fact, sentence.text, self._words)
            facts += [fact, *_implied([*denials, *_entailed(reader, frame, fact)])]
        unframed = [*descriptions(reader), *_verbal_prepositions(reader, by_head)]
        return facts + _implied([*unframed, *participles(reader, by_head)])


def _implied(facts: list[Fact]) -> list[Fact]:
    return [fact._replace(is_implied=True) for fact in facts]


def _entailed(reader: PhraseReader, frame: Frame, fact: Fact) -> Iterator[Fact]:
    yield from assumed_roles(reader, frame, fact)
    yield from mutual(reader, fact)
    yield from belongings(reader, fact)
    if frame.kind == "copula":
        yield from stated_relations(reader, frame, fact)
        yield from resulting_states(reader, frame, fact)


def _of_rival_readings(frame: Frame, rivals: list[PhraseReader]) -> Iterator[Phrase]:
    for rival in rivals:
        for other in rival.frames:
            if (other.head, other.lemma) == (frame.head, frame.lemma):
                phrases = list(fact_of(rival, other).phrases)
                yield from guessed(phrases, _RIVAL, "in another reading of the sentence")


def _without_rejected(fact: Fact, text: str, words: Wording) -> tuple[Fact, list[Fact]]:
    """`Ann, not Tom, sang` and `she sang hymns rather than carols` each deny one thing too."""
    rejecting, denials, kept = words.markers["rejecting"], [], list(fact.phrases)
    for phrase in fact.phrases if fact.kind == "verb" and not fact.negated else ():
        sign = next((s for s in rejecting if phrase.text.lower().startswith(f"{s} ")), "")
        follows_one = text[: phrase.start].lower().endswith(tuple(f" {s} " for s in rejecting))
        earlier = [p for p in fact.phrases if p.end <= phrase.start and not p.is_guess]
        is_thing = phrase.kind not in ("clause", "quality") and phrase.place != "attribute"
        if (sign or follows_one) and is_thing and earlier:
            kept.remove(phrase)
            rival = max(earlier, key=lambda p: p.end)
            if rival.kind == phrase.kind or rival.slot == phrase.slot:
                name = phrase.text[len(sign) :].strip() if sign else phrase.name
                denied = phrase._replace(place=rival.place, marker=rival.marker, lead="", name=name)
                others = (p for p in fact.phrases if p not in (rival, phrase) and not p.is_guess)
                denials.append(fact._replace(phrases=(*others, denied), negated=True))
    return fact._replace(phrases=tuple(kept)), denials


def _plain_fact(reader: PhraseReader, frame: Frame) -> Fact:
    fact, above = fact_of(reader, frame), reader.parse.heads[frame.head]
    if above < 0 and frame.stance == "ordered" and not (frame.modal or frame.according_to):
        return fact._replace(modal=reader.words.settings["instructing"])
    intending = reader.words.language.syntax_settings["status"]["intending"]
    is_intended = above >= 0 and reader.parse.words[above].word in intending
    is_consequence = reader.words.language.status.shapes.is_a_consequence(reader.parse, frame.head)
    return fact._replace(under="") if is_intended or (is_consequence and frame.asserted) else fact


def _verbal_prepositions(reader: PhraseReader, facts: dict[int, Fact]) -> Iterator[Fact]:
    """`animals, including pigs` says that the animals include pigs."""
    parse = reader.parse
    for word, token in enumerate(parse.words):
        if token.pos == "VERB" and parse.relations[word] == ud.CASE:
            noun = parse.heads[word]
            governor, marker = parse.heads[noun], parse.marker(noun).partition("_")[2]
            heads = [noun, *parse.dependents(noun, (ud.CONJ,))]
            place = "oblique" if marker else "object"
            phrases = [
                p._replace(place=place, marker=marker) for h in heads for p in reader.read(h)
            ]
            if governor >= 0 and parse.words[governor].pos in NOMINAL:
                span = reader.own_span(governor)[0], max(word - 1, governor + 1)
                place = "subject" if token.xpos == "VBG" else "object"
                phrases += [p._replace(place=place) for p in reader.read(governor, span)]
            start, end = reader.offsets(word, max(word, noun) + 1)
            lemma = reader.words.stem(token.word, "v")
            is_real = (
                is_within_a_fact(parse, noun, facts)
                or parse.marker(noun) in reader.words.attribution
                or (token.xpos == "VBG" and parse.relations[noun] == ud.NMOD)
            )
            yield Fact(lemma, "verb", tuple(phrases), asserted=is_real, start=start, end=end)


def _understood_subject(reader: PhraseReader, frame: Frame, facts: dict[int, Fact]) -> list[Phrase]:
    """A clause with no subject of its own is likely about the nearest above it."""
    parse, head = reader.parse, frame.head
    if frame.kind != "verb" or frame.voice != "active" or facts[head].at("subject"):
        return []
    while (head := parse.heads[head]) >= 0:
        if head in facts and (subjects := facts[head].at("subject")):
            return guessed(subjects, _UNDERSTOOD, f"it is the subject of “{facts[head].lemma}”")
    return []


def _is_general(reader: PhraseReader, frame: Frame, facts: dict[int, Fact]) -> bool:
    """Whether it is a purpose or a gerund within a statement in the present tense."""
    parse, head = reader.parse, frame.head
    if facts[head].asserted or frame.tense or frame.modal:
        return False
    status = reader.words.language.syntax_settings["status"]
    links = reader.words.settings["links"]
    while (outer := parse.heads[head]) >= 0:
        relation, governor = parse.relations[head], parse.words[outer].key
        is_enabled = relation == ud.XCOMP and governor in (*links["enabling"], *links["using"])
        is_complement = relation in ud.COMPLEMENTS and not is_enabled
        if is_complement or parse.marker(head) in status["conditions"]:
            return False
        verbs = (head, *parse.dependents(head, ud.AUXILIARIES))
        if relation == ud.ACL and all(parse.words[verb].xpos != "VBG" for verb in verbs):
            return False  # a plan to leave
        if (fact := facts.get(outer)) and fact.tense:
            is_real = fact.asserted or fact.modal in reader.words.lists["ability"]
            return is_real and fact.tense == "present" and not fact.negated
        head = outer
    return False


def _with_guesses(fact: Fact, guesses: list[Phrase]) -> Fact:
    phrases = {(phrase.start, phrase.thing): phrase for phrase in fact.phrases}
    stated, parts = len(phrases), {(phrase.slot, phrase.thing) for phrase in fact.phrases}
    for guess in (guess for guess in guesses if (guess.slot, guess.thing) not in parts):
        phrases.setdefault((guess.start, guess.thing), guess)
    return fact._replace(phrases=(*fact.phrases, *list(phrases.values())[stated:]))
