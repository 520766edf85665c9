"""Events that a sentence mentions without a clause: `the stolen ring`, `boiling water`."""

from collections.abc import Iterator

from semantics.qa.facts import PARTICIPLES, Fact
from semantics.qa.phrases import PhraseReader

_UNSURE = 0.8  # the word may be no more than an adjective


def participles(reader: PhraseReader, facts: dict[int, Fact]) -> Iterator[Fact]:
    """Those that the parse takes for adjectives, and so gives no frame."""
    parse, words = reader.parse, reader.words
    for place, word in enumerate(parse.words):
        noun = parse.heads[place]
        if word.pos != "ADJ" or parse.relations[place] != "amod" or noun < place:
            continue
        forms = words.language.morphology.analyses(word.word).keys()
        is_active = "VBG" in forms
        if not word.is_lower or not (is_active or forms & PARTICIPLES):
            continue
        above = noun
        while above >= 0 and above not in facts:
            above = parse.heads[above]
        is_real = above < 0 or (facts[above].asserted and not facts[above].negated)
        phrases = tuple(
            p._replace(place="subject" if is_active else "object", lead="", weight=_UNSURE)
            for p in reader.read(noun, (place + 1, noun + 1))
        )
        start, end = reader.offsets(place, noun + 1)
        lemma = words.stem(word.word, "v")
        yield Fact(lemma, "verb", phrases, asserted=is_real, start=start, end=end)
