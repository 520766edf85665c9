"""Set ways to ask for someone's age, job and origin."""

from collections.abc import Iterator

from semantics.facts.fields import Fact, Phrase
from semantics.facts.phrases import PhraseReader
from semantics.facts.predications import fact_of
from semantics.facts.relations import phrases_in
from semantics.qa.questions.gaps import Question
from semantics.results import Frame


def at_what_age(reader: PhraseReader, frames: tuple[Frame, ...]) -> Iterator[Question]:
    """`How old was Ann when she left?` asks at what age Ann left."""
    tokens, age = reader.parse.words, reader.words.settings["age"]
    opener = next((w for w, t in enumerate(tokens) if t.word == age["opener"]), 0)
    event = next((f for f in frames if f.kind == "verb" and f.predicate > opener), None)
    if [t.word for t in tokens[:2]] != age["asking"] or opener < 4 or event is None:
        return
    (person, *_), fact = reader.read(reader.head_of(3, opener), (3, opener)), fact_of(reader, event)
    phrases = tuple(
        person._replace(place=p.place) if p.key in reader.words.discourse.pronouns else p
        for p in fact.phrases
        if p.key != age["opener"]
    )
    given = frozenset(word for phrase in phrases for word in phrase.words)
    yield Question(fact._replace(phrases=phrases), "age", Phrase(""), given)


def in_what_job(reader: PhraseReader) -> Iterator[Question]:
    """`What does Ann do?` asks what kind of person she is."""
    settings, (copula,) = reader.words.settings["job"], reader.words.lists["copula"]
    if subject := _between(reader, settings["forms"]):
        fact = Fact(copula, "copula", subject, tense="present")
        gap = Phrase("attribute", keys=(settings["kind"],))
        yield Question(fact, "thing", gap, frozenset(subject[0].words))


def where_from(reader: PhraseReader) -> Iterator[Question]:
    """`Where is Ann from?`: where she is said to be or come from, or else was born."""
    settings = reader.words.settings["origin"]
    for lemma, place, marker in settings["said_by"]:
        if subject := _between(reader, settings["forms"]):
            fact = Fact(lemma, "verb", tuple(p._replace(place=place) for p in subject))
            gap = Phrase("oblique", marker)
            yield Question(fact, "place", gap, frozenset(subject[0].words))


def _between(reader: PhraseReader, forms: list[list[str]]) -> tuple[Phrase, ...]:
    """The subject, if the question has nothing else but one form's opening and closing."""
    words = [token.word for token in reader.parse.words[:-1]]
    for opening, closing in (map(str.split, form) for form in forms):
        first, end = len(opening), len(words) - len(closing)
        is_plain = all(token.pos != "VERB" for token in reader.parse.words[first:end])
        if words[:first] == opening and words[end:] == closing and is_plain:
            return tuple(phrases_in(reader, first, end, "subject"))
    return ()
