"""Events that a sentence mentions without a clause: `the stolen ring`, `boiling water`."""

from collections.abc import Iterator

from semantics.facts.fields import PARTICIPLES, Fact
from semantics.facts.phrases import PhraseReader
from semantics.parsing.parses import Parse
from semantics.results import Frame
from semantics.text import ud

_UNSURE = 0.8  # the word may be no more than an adjective


def participles(reader: PhraseReader, facts: dict[int, Fact]) -> Iterator[Fact]:
    """Those that the parse takes for adjectives, and so gives no frame."""
    parse, words = reader.parse, reader.words
    for place, word in enumerate(parse.words):
        noun = parse.heads[place]
        if word.pos != "ADJ" or parse.relations[place] != ud.AMOD or noun < place:
            continue
        forms = words.language.morphology.analyses(word.word).keys()
        is_active = "VBG" in forms
        if not word.is_lower or not (is_active or forms & PARTICIPLES):
            continue
        is_real = is_within_a_fact(parse, noun, facts)
        phrases = tuple(
            p._replace(place="subject" if is_active else "object", lead="", weight=_UNSURE)
            for p in reader.read(noun, (place + 1, noun + 1))
        )
        start, end = reader.offsets(place, noun + 1)
        lemma = words.stem(word.word, "v")
        yield Fact(lemma, "verb", phrases, asserted=is_real, start=start, end=end)


def resulting_states(reader: PhraseReader, frame: Frame, fact: Fact) -> Iterator[Fact]:
    """`Two were injured`, parsed with an adjective, is also a passive."""
    parse, words, word = reader.parse, reader.words, reader.parse.words[frame.head]
    if word.pos != "ADJ" or not words.is_participle(word.word):
        return
    phrases = [
        p._replace(place="object", role="", label="") if p.place == "subject" else p
        for p in fact.phrases
        if p.place != "attribute" and not p.is_guess
    ]
    for child in parse.dependents(frame.head, (ud.OBL, ud.OBL_AGENT)):
        marker = parse.marker(child)
        place, marker = ("subject", "") if marker == words.markers["agent"] else ("oblique", marker)
        if child > frame.head:
            phrases += [p._replace(place=place, marker=marker) for p in reader.read(child)]
    lemma = words.stem(word.word, "v")
    yield fact._replace(lemma=lemma, kind="verb", phrases=tuple(phrases), sense="", implies=())


def is_within_a_fact(parse: Parse, word: int, facts: dict[int, Fact]) -> bool:
    """Whether the nearest clause around the word is asserted and not negated."""
    while word >= 0 and word not in facts:
        word = parse.heads[word]
    return word < 0 or (facts[word].asserted and not facts[word].negated)
