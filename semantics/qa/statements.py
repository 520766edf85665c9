"""A discourse, read into facts and the changes that they make."""

from collections.abc import Iterator
from functools import lru_cache

from semantics.discourse.resolver import Resolver
from semantics.qa.circumstances import guessed, linked, nested, shared
from semantics.qa.effects import Effects
from semantics.qa.facts import GENERALLY, Fact, Phrase, Statement
from semantics.qa.frames import fact_of
from semantics.qa.participles import participles
from semantics.qa.phrases import NOMINAL, PhraseReader, Things
from semantics.qa.relations import Relations, phrases_in
from semantics.qa.times import period
from semantics.qa.words import Words
from semantics.results import Frame, Sentence

_RIVAL = 0.7  # a phrase that only a rival reading has
_UNDERSTOOD = 0.6

_effects_of, relations_of = lru_cache(8)(Effects), lru_cache(8)(Relations)


class Discourse:
    """Reads consecutive sentences, whose pronouns may refer to earlier ones."""

    def __init__(self, words: Words) -> None:
        self._words, self._effects = words, _effects_of(words)
        self._resolver, self._things = Resolver(words.language), Things()

    def read(self, sentence: Sentence) -> list[Statement]:
        if not sentence.readings or sentence.lang != self._words.language.code:
            return []
        references = self._resolver.read(sentence)
        reader, *rivals = (
            PhraseReader(self._words, sentence, number, references, self._things)
            for number in range(min(len(sentence.readings), 3))
        )
        frames = sentence.best.frames
        pairs = [(frame, fact_of(reader, frame)) for frame in frames]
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
            fact = fact._replace(phrases=(*fact.phrases, *linked(reader, frame, facts)))
            if _is_general(reader, frame, facts):
                fact = fact._replace(modal=GENERALLY)
            found.append(self._statement(fact, frame))
            if frame.kind == "copula":
                found += [Statement(f, [], None) for f in self._relations(reader, frame, fact)]
        implied = (*self._appositions(reader), *_verbal_prepositions(reader))
        implied += tuple(participles(reader, facts))
        found += [Statement(fact, [], None) for fact in implied]
        return found

    def _statement(self, fact: Fact, frame: Frame) -> Statement:
        changes, general = self._effects(fact, frame.verb_class or "")
        if general and general != fact.lemma:
            fact = fact._replace(implies=(*fact.implies, general))
        if not changes or not fact.asserted or fact.tense == "future":
            return Statement(fact, [], None)
        when = period(fact, self._words.settings["times"])
        return Statement(fact, changes, when[0] if when else 0 if fact.tense == "present" else None)

    def _relations(self, reader: PhraseReader, frame: Frame, fact: Fact) -> Iterator[Fact]:
        """`A is north of B`, `A is B's mother`, and `the capital of B is A`."""
        parse, relations = reader.parse, relations_of(self._words)
        subjects = fact.at("subject")
        end = max(parse.span(frame.head)[1], frame.predicate + 1)
        end = len(parse.words) if parse.heads[frame.head] < 0 else end
        relation = relations.find(reader, frame.predicate + 1, end)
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
                yield self._relation(fact, name, firsts, seconds)

    def _relation(self, fact: Fact, name: str, firsts: list[Phrase], seconds: list[Phrase]) -> Fact:
        phrases = [
            phrase._replace(place=place, marker="", role="", label="")
            for place, group in (("subject", firsts), ("object", seconds))
            for phrase in group
        ]
        general = relations_of(self._words).implies.get(name)
        implies = (general,) if general else ()
        return fact._replace(
            lemma=name, kind="relation", phrases=tuple(phrases), implies=implies, sense=""
        )

    def _appositions(self, reader: PhraseReader) -> Iterator[Fact]:
        """`Ann, a doctor,` says that Ann is a doctor."""
        parse, (copula,) = reader.parse, self._words.lists["copula"]
        for word, relation in enumerate(parse.relations):
            head = parse.heads[word]
            if relation != "appos" or {parse.words[w].pos for w in (word, head)} - {
                "NOUN",
                "PROPN",
            }:
                continue
            span = (reader.own_span(head)[0], reader.own_span(word)[0])
            while span[1] - 1 > head and parse.words[span[1] - 1].pos == "PUNCT":
                span = (span[0], span[1] - 1)
            if not span[0] <= head < span[1]:
                continue
            sides = [(head, reader.read(head, span)), (word, reader.read(word))]
            if parse.words[word].pos == "PROPN":
                sides.reverse()
            (_, named), (noun, described) = sides
            phrases = [p._replace(place="subject") for p in named]
            phrases += [p._replace(place="attribute") for p in described]
            fact = Fact(
                copula, "copula", tuple(phrases), start=phrases[-1].start, end=phrases[-1].end
            )
            yield fact
            for name, owner in owners(reader, noun, True):
                yield self._relation(fact, name, named, owner)


def _verbal_prepositions(reader: PhraseReader) -> Iterator[Fact]:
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
            yield Fact(lemma, "verb", tuple(phrases), start=start, end=end)


def _understood_subject(reader: PhraseReader, frame: Frame, facts: dict[int, Fact]) -> list[Phrase]:
    """A clause with no subject of its own is likely about the nearest above it."""
    parse, head = reader.parse, frame.head
    if frame.kind != "verb" or frame.voice != "active" or facts[head].at("subject"):
        return []
    while (head := parse.heads[head]) >= 0:
        if head in facts and (subjects := facts[head].at("subject")):
            return guessed(subjects, _UNDERSTOOD, f"it is the subject of “{facts[head].lemma}”")
    return []


def owners(reader: PhraseReader, noun: int, with_of: bool) -> list[tuple[str, list[Phrase]]]:
    """The relation that a noun such as `Ann's mother` names, and its object."""
    parse, words = reader.parse, reader.words
    return [
        (words.stem(parse.words[noun].word), reader.read(child, parse.span(child, ("case",))))
        for child in parse.dependents(noun, ("nmod:poss", "nmod"))
        if parse.relations[child] == "nmod:poss"
        or (with_of and parse.marker(child) in words.lists["of"])
    ]


def _is_general(reader: PhraseReader, frame: Frame, facts: dict[int, Fact]) -> bool:
    """Whether it is a purpose or a gerund within a statement in the present tense."""
    parse, head = reader.parse, frame.head
    if frame.asserted or frame.tense or frame.modal:
        return False
    status = reader.words.language.syntax_settings["status"]
    links = reader.words.settings["links"]
    while (outer := parse.heads[head]) >= 0:
        relation, governor = parse.relations[head], parse.words[outer].key
        is_enabled = relation == "xcomp" and governor in (*links["enabling"], *links["using"])
        is_complement = relation in ("xcomp", "ccomp") and not is_enabled
        if is_complement or parse.marker(head) in status["conditions"]:
            return False
        if relation == "acl" and parse.words[head].xpos != "VBG":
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
