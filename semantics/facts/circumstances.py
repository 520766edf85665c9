"""Phrases that the parse hangs on a verb's nouns, and that may belong to the verb."""

from collections.abc import Iterator

from semantics.facts.fields import Phrase
from semantics.facts.phrase_kinds import NOMINAL
from semantics.facts.phrases import PhraseReader
from semantics.results import Frame
from semantics.text import ud

_NESTED = 0.75  # a phrase that the parse hangs on one of the verb's own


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
