"""The sentences of one document, read into facts."""

from collections.abc import Iterator
from functools import partial

from semantics.discourse.chains import attach, mentions_of
from semantics.discourse.nominals import analysis_of
from semantics.discourse.resolver import Resolver
from semantics.facts.circumstances import guessed, nested
from semantics.facts.fields import Fact, Phrase
from semantics.facts.identities import assumed_roles, descriptions, stated_relations
from semantics.facts.phrases import PhraseReader, Things
from semantics.facts.predications import fact_of
from semantics.facts.wording import Wording, wording_of
from semantics.languages.english import English
from semantics.results import Frame, Sentence

_RIVAL = 0.7  # a phrase that only a rival reading has
_UNDERSTOOD = 0.6
_MOST_READINGS = 3


class FactReader:
    """Reads consecutive sentences, whose pronouns may refer to earlier ones."""

    def __init__(self, language: English) -> None:
        self._words = wording_of(language)
        self._resolver, self._things = Resolver(self._words.discourse), Things()

    def read(self, sentence: Sentence) -> list[Fact]:
        """Afterwards, the sentence's mentions reach back to all that this reader has read."""
        if not sentence.readings or sentence.lang != self._words.language.code:
            return []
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
            guesses = [*nested(reader, frame), *_understood_subject(reader, frame, by_head)]
            fact = _with_guesses(fact, [*guesses, *_of_rival_readings(frame, rivals)])
            fact, denials = _without_rejected(fact, sentence.text, self._words)
            facts += [fact, *_implied([*denials, *_entailed(reader, frame, fact)])]
        return facts + _implied(list(descriptions(reader)))


def _implied(facts: list[Fact]) -> list[Fact]:
    return [fact._replace(is_implied=True) for fact in facts]


def _entailed(reader: PhraseReader, frame: Frame, fact: Fact) -> Iterator[Fact]:
    yield from assumed_roles(reader, frame, fact)
    if frame.kind == "copula":
        yield from stated_relations(reader, frame, fact)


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


def _understood_subject(reader: PhraseReader, frame: Frame, facts: dict[int, Fact]) -> list[Phrase]:
    """A clause with no subject of its own is likely about the nearest above it."""
    parse, head = reader.parse, frame.head
    if frame.kind != "verb" or frame.voice != "active" or facts[head].at("subject"):
        return []
    while (head := parse.heads[head]) >= 0:
        if head in facts and (subjects := facts[head].at("subject")):
            return guessed(subjects, _UNDERSTOOD, f"it is the subject of “{facts[head].lemma}”")
    return []


def _with_guesses(fact: Fact, guesses: list[Phrase]) -> Fact:
    phrases = {(phrase.start, phrase.thing): phrase for phrase in fact.phrases}
    stated, parts = len(phrases), {(phrase.slot, phrase.thing) for phrase in fact.phrases}
    for guess in (guess for guess in guesses if (guess.slot, guess.thing) not in parts):
        phrases.setdefault((guess.start, guess.thing), guess)
    return fact._replace(phrases=(*fact.phrases, *list(phrases.values())[stated:]))
