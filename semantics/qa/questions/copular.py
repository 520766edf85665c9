"""Questions whose only verb is `be`, read by the order of their words."""

from collections.abc import Iterator

from semantics.facts.fields import Fact, Phrase
from semantics.facts.identities import owners
from semantics.facts.phrases import PhraseReader
from semantics.facts.relations import phrases_in, relations_of
from semantics.qa.questions.gaps import Asking, Question


def copular_questions(reader: PhraseReader, copula: int, ask: Asking | None) -> Iterator[Question]:
    tokens, words = reader.parse.words, reader.words
    lists, first, end = words.lists, copula + 1, len(tokens)
    while end > first and (tokens[end - 1].pos == "PUNCT" or tokens[end - 1].word in lists["idle"]):
        end -= 1
    negators = words.language.syntax_settings["status"]["negators"]
    negated = any(token.word in negators for token in tokens[first:end])
    while first < end and tokens[first].word in lists["idle"]:
        first += 1
    if first == end:
        if ask and ask.asks == "count" and tokens[-2].word in lists["place_pronouns"]:
            yield Question(Fact(tokens[copula].key, "copula", ()), "count", ask.gap)  # are there
        return
    if ask and ask.asks == "thing" and (named := _named(reader, first, end)):
        (first, end), ask = named, ask._replace(asks="person")
    tense = "past" if tokens[copula].word in lists["past_copula"] else "present"

    def question(lemma: str, phrases: list[Phrase], gap: str = "") -> Question:
        kind = "copula" if lemma in lists["copula"] else "relation"
        fact = Fact(lemma, kind, tuple(phrases), negated, tense=tense)
        given = frozenset(word for phrase in phrases for word in phrase.words) - lists["anything"]
        given = given.difference(words.discourse.pronouns)
        if ask is None:
            return Question(fact, words=given)
        return Question(fact, ask.asks, ask.gap._replace(place=gap), given)

    def part(start: int, stop: int, place: str) -> list[Phrase]:
        while stop - 1 > start and tokens[stop - 1].word in lists["idle"]:
            stop -= 1
        if start >= stop or tokens[start].word not in markers:
            return phrases_in(reader, start, stop, place)
        found = phrases_in(reader, start + 1, stop, place)
        return [phrase._replace(marker=tokens[start].word) for phrase in found]

    (be,), order = lists["copula"], lists["before"] | lists["after"]
    markers = {*words.markers["position"], *words.markers["source"], *order}
    times = words.settings["times"]
    cut = next((w for w in range(first, end) if tokens[w].word in markers), end)
    when = next((w for w in range(first + 1, end) if tokens[w].word in times["days"]), end)
    for place in range(first + 2, when):  # this morning, last night
        if tokens[place].word in times["parts"] and tokens[place - 1].word in lists["time_leads"]:
            when = place - 1
    time = [p._replace(role="time") for p in part(when, end, "adverb")]
    if ask and ask.asks == "place":
        cut = next((w for w in range(first, when) if tokens[w].word in order), when)
        if cut == when:
            cut = next((w for w in range(first, when) if tokens[w].word in markers), when)
        if subject := part(first, cut, "subject"):
            rest = tuple(word for w in range(cut, when) for word in reader.content(w))
            anchor = [p._replace(words=rest) for p in part(cut, when, "oblique")[:1]]
            yield question(be, subject + anchor + time)
        return
    if ask and ask.asks not in ("person", "thing", "count", "degree", "duration"):
        return
    if ask and (rivals := _compared(reader, first, end)):  # who is taller, Ann or Tom
        for one, other in (rivals, rivals[::-1]):
            compared = question(_comparative(reader, first), [other._replace(place="object")])
            yield compared._replace(
                gap=Phrase("subject", keys=one.keys, modifiers=one.modifiers, scope=one.scope)
            )
    if relation := relations_of(words).find(reader, first, end):
        subject = part(first, relation.first, "subject")
        objects = part(relation.marker + 1, end, "object")
        if ask and objects:
            yield question(relation.name, objects, "subject")
        elif subject and (objects or ask):
            yield question(relation.name, subject + objects, "object")
    if ask is None:
        if cut == end:
            later = (w for w in range(first + 1, end) if tokens[w].pos == "DET")
            cut = next(later, when - 1)
        if first < cut < when:
            yield question(be, part(first, cut, "subject") + part(cut, when, "attribute") + time)
    elif cut == first:
        yield question(be, part(first, when, "attribute") + time, "subject")
    elif tokens[end - 1].word in markers:  # what is the book on
        stranded = question(be, part(first, end - 1, "subject"), "attribute")
        yield stranded._replace(gap=stranded.gap._replace(marker=tokens[end - 1].word))
    else:
        if ask.asks in ("person", "thing"):
            for name, owner in owners(reader, reader.head_of(first, end), False):
                yield question(name, [p._replace(place="object") for p in owner], "subject")
        sides = [("subject", "attribute"), ("attribute", "subject")]
        is_definite = (
            ask.asks == "thing" and tokens[first].word in words.discourse.words["definite"]
        )
        if (ask.asks == "person" or is_definite) and tokens[
            reader.head_of(first, end)
        ].pos == "NOUN":
            sides.reverse()  # who is the doctor
        for given, gap in sides:
            yield question(be, part(first, end, given), gap)


def _named(reader: PhraseReader, first: int, end: int) -> tuple[int, int] | None:
    """The `Ann's cat` of `the name of Ann's cat` and of `Ann's cat's name`."""
    tokens, lists = reader.parse.words, reader.words.lists
    if end - first > 3 and tokens[first + 1].key in lists["names"]:
        return (first + 3, end) if tokens[first + 2].word in lists["of"] else None
    if end - first > 2 and tokens[end - 1].key in lists["names"] and tokens[end - 2].xpos == "POS":
        return first, end - 2
    return None


def _comparative(reader: PhraseReader, first: int) -> str:
    """The name of the relation that starts there: `taller`, `more_useful`."""
    one, two = reader.parse.words[first : first + 2]
    return f"{one.word}_{reader.words.stem(two.word)}" if two.pos == "ADJ" else one.word


def _compared(reader: PhraseReader, first: int, end: int) -> list[Phrase]:
    """The two choices after a comparative and a comma."""
    tokens, either = reader.parse.words, reader.words.lists["either"]
    comma = next((w for w in range(first + 1, end) if tokens[w].pos == "PUNCT"), end)
    joiner = next((w for w in range(comma + 2, end - 1) if tokens[w].word in either), None)
    if joiner is None or tokens[first].xpos not in ("JJR", "RBR"):
        return []
    spans = ((comma + 1, joiner), (joiner + 1, end))
    return [reader.read(reader.head_of(*span), span)[0]._replace(scope="name") for span in spans]
