"""A question read by the order of its words, for when its parse finds nothing."""

from collections.abc import Iterator

from semantics.facts.fields import PARTICIPLES, Fact, Phrase
from semantics.facts.phrases import PhraseReader
from semantics.facts.relations import phrases_in


def possible_verbs(reader: PhraseReader) -> Iterator[int]:
    """The words whose form lets them be the main verb after the auxiliaries before them."""
    tokens, lists = reader.parse.words, reader.words.lists
    auxiliary = ""
    for place, token in enumerate(tokens):
        forms = set(reader.words.language.morphology.analyses(token.word))
        if auxiliary in lists["copula"]:
            fits = not forms.isdisjoint({"VBG", *PARTICIPLES})
        elif auxiliary in lists["perfect"]:
            fits = not forms.isdisjoint(PARTICIPLES) or token.xpos == "VBN"
        else:
            fits = "v" in forms or (not auxiliary and not forms.isdisjoint({"VBZ", *PARTICIPLES}))
        if token.word in lists["auxiliaries"] or token.key in lists["copula"]:
            auxiliary = reader.words.stem(token.word, "v")
            auxiliary = token.key if token.key in lists["copula"] else auxiliary
            fits = auxiliary in lists["having"]
        if fits and place and token.is_lower and tokens[place - 1].xpos != "DT":
            yield place


def by_position(reader: PhraseReader, verb: int, first: int) -> tuple[Fact, bool, int | None]:
    """The clause from `first` on, whether it is passive, and its subject."""
    tokens, words = reader.parse.words, reader.words
    lists, negators = words.lists, words.language.syntax_settings["status"]["negators"]
    before = range(first, verb)
    helpers = [
        w for w in before if tokens[w].word in lists["auxiliaries"] or tokens[w].pos == "AUX"
    ]
    nouns = [w for w in before if w not in helpers and tokens[w].word not in lists["idle"]]
    nouns = [w for w in nouns if tokens[w].key not in negators]
    nouns = [w for w in nouns if tokens[w].pos != "PART" or w + 1 in nouns]
    is_passive = any(tokens[w].key in lists["copula"] for w in helpers) and (
        "VBG" not in words.language.morphology.analyses(tokens[verb].word)
    )
    phrases: list[Phrase] = []
    if nouns:
        phrases += phrases_in(
            reader, nouns[0], nouns[-1] + 1, "object" if is_passive else "subject"
        )
    lemma, start = words.stem(tokens[verb].word, "v"), verb + 1
    if start < len(tokens) and reader.parse.relations[start] == "compound:prt":
        lemma, start = f"{lemma}_{tokens[start].word}", start + 1
    marker = ""
    for place in range(start, len(tokens)):
        word = tokens[place].word
        is_marker = word in lists["prepositions"] and (word not in lists["of"] or place == start)
        if is_marker or place == len(tokens) - 1:
            slot = "oblique" if marker else "object"
            if is_passive and marker == words.markers["agent"]:
                slot, marker = "subject", ""
            found = phrases_in(reader, start, place, slot)
            phrases += [
                p._replace(marker=marker, lead=marker) for p in found if p.key not in lists["idle"]
            ]
            marker, start = word, place + 1
    modal = next((tokens[w].key for w in helpers if tokens[w].xpos == "MD"), "")
    finite = tokens[helpers[0] if helpers else verb]
    fact = Fact(
        lemma,
        "verb",
        tuple(phrases),
        any(tokens[w].key in negators for w in before),
        False,
        modal,
        "past" if finite.xpos in ("VBD", "VBN") else "present",
    )
    return fact, is_passive, nouns[0] if nouns else None
