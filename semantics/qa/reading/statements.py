"""A discourse, read into facts and the changes that they make."""

from collections.abc import Iterator
from functools import lru_cache

from semantics.discourse.resolver import Resolver
from semantics.qa.reading.circumstances import (
    after_a_cause,
    aims,
    guessed,
    linked,
    nested,
    ranges,
    shared,
)
from semantics.qa.reading.effects import Effects
from semantics.qa.reading.frames import fact_of
from semantics.qa.reading.identities import (
    assumed_roles,
    belongings,
    descriptions,
    mutual,
    stated_relations,
)
from semantics.qa.reading.participles import is_within_a_fact, participles, resulting_states
from semantics.qa.reading.phrases import NOMINAL, PhraseReader, Things
from semantics.qa.reading.times import period
from semantics.qa.store.facts import GENERALLY, Fact, Phrase, Statement
from semantics.qa.words import Words
from semantics.results import Frame, Sentence

_RIVAL = 0.7  # a phrase that only a rival reading has
_UNDERSTOOD = 0.6

_effects_of = lru_cache(8)(Effects)


class Discourse:
    """Reads consecutive sentences, whose pronouns may refer to earlier ones."""

    def __init__(self, words: Words) -> None:
        self._words, self._effects = words, _effects_of(words)
        self._resolver, self._things = Resolver(words.language), Things()
        self._previous = ""

    def read(self, sentence: Sentence) -> list[Statement]:
        if not sentence.readings or sentence.lang != self._words.language.code:
            return []
        previous, self._previous = self._previous, sentence.text.rstrip(". ")
        references = self._resolver.read(sentence)
        reader, *rivals = (
            PhraseReader(self._words, sentence, number, references, self._things)
            for number in range(min(len(sentence.readings), 3))
        )
        frames = sentence.best.frames
        pairs = [(frame, _with_truth(reader, frame)) for frame in frames]
        facts = {frame.head: fact for frame, fact in pairs}
        found = []
        for frame, fact in pairs:
            guesses = [*nested(reader, frame), *shared(reader, frame, facts)]
            guesses += _understood_subject(reader, frame, facts)
            for rival, reading in zip(rivals, sentence.readings[1:], strict=False):
                for other in reading.frames:
                    if (other.head, other.lemma) == (frame.head, frame.lemma):
                        note = "in another reading of the sentence"
                        guesses += guessed(list(fact_of(rival, other).phrases), _RIVAL, note)
            fact = _with_guesses(fact, guesses)
            links = (*linked(reader, frame, facts), *ranges(reader, fact), *aims(reader, frame))
            links += tuple(after_a_cause(reader, frame, previous))
            fact = fact._replace(phrases=(*fact.phrases, *links))
            if _is_general(reader, frame, facts) and frame.stance in ("wished", "supposed"):
                fact = fact._replace(modal=GENERALLY)
            fact, denials = _without_rejected(fact, sentence.text, self._words)
            found.append(self._statement(fact, frame))
            entailed = [*denials, *assumed_roles(reader, frame, fact), *mutual(reader, fact)]
            entailed += belongings(reader, fact)
            if frame.kind == "copula":
                entailed += stated_relations(reader, frame, fact)
                entailed += resulting_states(reader, frame, fact)
            found += [Statement(each, [], None) for each in entailed]
        implied = (*descriptions(reader), *_verbal_prepositions(reader, facts))
        implied += tuple(participles(reader, facts))
        found += [Statement(fact, [], None) for fact in implied]
        return found

    def _statement(self, fact: Fact, frame: Frame) -> Statement:
        changes, general = self._effects(fact, frame.verb_class or "")
        if general == self._words.settings["effects"]["general"]["give"]:
            fact = _with_recipient(fact, self._words)
        if general and general != fact.lemma:
            fact = fact._replace(implies=(*fact.implies, general))
        if not changes or fact.is_partly_denied or not fact.asserted or fact.tense == "future":
            return Statement(fact, [], None)
        when = period(fact, self._words.settings["times"])
        return Statement(fact, changes, when[0] if when else 0 if fact.tense == "present" else None)


def _without_rejected(fact: Fact, text: str, words: Words) -> tuple[Fact, list[Fact]]:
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


def _with_recipient(fact: Fact, words: Words) -> Fact:
    """What is bought for someone is also given to them."""
    gifted = [p for p in fact.at(words.markers["beneficiary"]) if p.is_indirect]
    recipients = (p._replace(marker=words.markers["recipient"]) for p in gifted)
    return fact._replace(phrases=(*fact.phrases, *recipients))


def _with_truth(reader: PhraseReader, frame: Frame) -> Fact:
    fact, above = fact_of(reader, frame), reader.parse.heads[frame.head]
    if above < 0 and frame.stance == "ordered" and not (frame.modal or frame.according_to):
        return fact._replace(modal=reader.words.settings["truth"]["instructing"])
    intending = reader.words.language.syntax_settings["status"]["intending"]
    is_intended = above >= 0 and reader.parse.words[above].word in intending
    is_consequence = reader.words.language.status.shapes.is_a_consequence(reader.parse, frame.head)
    return fact._replace(under="") if is_intended or (is_consequence and frame.asserted) else fact


def _verbal_prepositions(reader: PhraseReader, facts: dict[int, Fact]) -> Iterator[Fact]:
    """`animals, including pigs` says that the animals include pigs."""
    parse = reader.parse
    for word, token in enumerate(parse.words):
        if token.pos == "VERB" and parse.relations[word] == "case":
            noun = parse.heads[word]
            governor, marker = parse.heads[noun], parse.marker(noun).partition("_")[2]
            heads = [noun, *parse.dependents(noun, ("conj",))]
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
                or (token.xpos == "VBG" and parse.relations[noun] == "nmod")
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
        is_enabled = relation == "xcomp" and governor in (*links["enabling"], *links["using"])
        is_complement = relation in ("xcomp", "ccomp") and not is_enabled
        if is_complement or parse.marker(head) in status["conditions"]:
            return False
        verbs = (head, *parse.dependents(head, ("aux", "aux:pass")))
        if relation == "acl" and all(parse.words[verb].xpos != "VBG" for verb in verbs):
            return False  # a plan to leave
        if (fact := facts.get(outer)) and fact.tense:
            is_real = fact.asserted or fact.modal in reader.words.lists["ability"]
            return is_real and fact.tense == "present" and not fact.negated
        head = outer
    return False


def _with_guesses(fact: Fact, guesses: list[Phrase]) -> Fact:
    phrases = {(phrase.start, phrase.thing): phrase for phrase in fact.phrases}
    own, parts = len(phrases), {(phrase.slot, phrase.thing) for phrase in fact.phrases}
    for guess in (guess for guess in guesses if (guess.slot, guess.thing) not in parts):
        phrases.setdefault((guess.start, guess.thing), guess)
    return fact._replace(phrases=(*fact.phrases, *list(phrases.values())[own:]))
