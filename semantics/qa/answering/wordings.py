"""Other ways to say what a question says: converses, synonyms and more specific verbs."""

from collections.abc import Iterator

from semantics.facts.fields import Fact, Phrase
from semantics.facts.relations import relations_of
from semantics.qa.questions.gaps import Question
from semantics.qa.words import Words

SYNONYM, _WAY_OF, _OTHER_PARTICLE = 0.85, 0.8, 0.8
_SWAPPED = {"subject": "object", "object": "subject"}
_OF_PEOPLE = 0.3  # the share of its uses that makes `founder` name one who founds


def wordings(question: Question, words: Words) -> Iterator[Question]:
    """The question, and the same from its other side: who bought, who was it sold to."""
    yield question
    lemma, converses = question.fact.lemma, []
    if question.fact.kind == "relation":
        converses = [(c, _SWAPPED) for c in relations_of(words).converses.get(lemma, [])]
        yield from _with_a_verb(question, words)
    elif question.asks == "amount" and lemma in words.lists["copula"] and not question.gap.keys:
        yield from (_reworded(question, verb, "verb", {}) for verb in words.lists["pricing"])
    elif question.fact.kind == "verb":
        yield from _with_a_noun(question, words)
    for entry in words.settings["converses"]:
        back = {new: old for old, new in entry["places"].items()}
        for first, second in entry["verbs"]:
            converses += [(second, entry["places"])] * (first == lemma)
            converses += [(first, back)] * (second == lemma != first)
    for other, places in converses:
        note = f"“{other}” is the converse of “{lemma}”"
        yield _reworded(question, other, question.fact.kind, places)._replace(notes=(note,))


def _with_a_verb(question: Question, words: Words) -> Iterator[Question]:
    """The founder of it founded it; the price of it is what it costs."""
    noun, nouns = question.fact.lemma, words.settings["nouns"]
    verbs = [noun.removesuffix(ending) for ending in sorted(words.lists["agent_endings"])]
    verbs = [verb for verb in verbs if verb != noun and words.senses(verb, "v")]
    for verb in (*verbs, *nouns["doers"].get(noun, ())):
        yield _reworded(question, verb, "verb", {})
    for verb in nouns["measures"].get(noun, ()):
        yield _reworded(question, verb, "verb", _SWAPPED)
    if noun in nouns["callings"] and question.gap.place == "subject":
        (copula,) = words.lists["copula"]
        being = _reworded(question, copula, "copula", {"object": "subject"})
        yield being._replace(gap=Phrase("attribute", keys=(nouns["callings"][noun],)))


def _with_a_noun(question: Question, words: Words) -> Iterator[Question]:
    """The reverse; and whoever has a sister is someone whose sister there is."""
    asked, nouns = question.fact, words.settings["nouns"]
    doers = [asked.lemma + ending for ending in sorted(words.lists["agent_endings"])]
    doers = [noun for noun in doers if words.share(noun, "human") >= _OF_PEOPLE]
    doers += [noun for noun, verbs in nouns["doers"].items() if asked.lemma in verbs]
    if question.gap.place in ("subject", "object") or (not question.asks and asked.at("object")):
        yield from (_reworded(question, noun, "relation", {}) for noun in doers)
    for noun, verbs in nouns["measures"].items():
        if asked.lemma in verbs and question.asks in ("thing", "amount"):
            measured = _reworded(question, noun, "relation", _SWAPPED)
            yield measured._replace(asks="thing", gap=Phrase("subject"))
    if (
        asked.lemma in words.lists["calling"]
        and question.asks == "thing"
        and len(asked.phrases) == 1
    ):
        (copula,), (named,) = words.lists["copula"], asked.phrases
        being = _reworded(question, copula, "copula", {named.slot: "attribute"})
        if named.scope != "any":
            yield being._replace(gap=Phrase("subject"), weight=_OTHER_PARTICLE)
    owned = asked.at("object")
    if asked.lemma in words.lists["perfect"] and not question.asks and len(owned) == 1:
        noun = owned[0].key
        if not (owned[0].modifiers or owned[0].number):
            rest = question._replace(fact=asked._replace(phrases=tuple(asked.at("subject"))))
            yield _reworded(rest, noun, "relation", _SWAPPED)._replace(words=rest.words - {noun})


def _reworded(question: Question, lemma: str, kind: str, places: dict[str, str]) -> Question:
    gap, *phrases = (_moved(p, places) for p in (question.gap, *question.fact.phrases))
    fact = question.fact._replace(lemma=lemma, kind=kind, phrases=tuple(phrases), implies=())
    return question._replace(fact=fact, gap=gap)


def predicates_for(asked: Fact, distant: bool, words: Words) -> dict[str, float]:
    """What a fact may be filed under, with its weight. Synonyms are `distant`."""
    if not distant:
        base = asked.lemma.partition("_")[0] if asked.kind == "verb" else asked.lemma
        return dict.fromkeys((base, *asked.implies), _OTHER_PARTICLE) | {asked.lemma: 1.0}
    if asked.kind != "verb" or asked.lemma in words.lists["copula"]:
        return dict.fromkeys(words.synonyms(asked.lemma, "a"), SYNONYM)
    ways = dict.fromkeys(words.related_verbs(asked.lemma), _WAY_OF)
    ways |= dict.fromkeys(words.settings["ways"].get(asked.lemma, ()), _WAY_OF)
    return ways | dict.fromkeys(words.synonyms(asked.lemma, "v"), SYNONYM)


def predicate_weight(asked: Fact, fact: Fact, predicates: dict[str, float]) -> float:
    if fact.lemma == asked.lemma:
        return 1.0 if fact.kind != "noun" else 0.9
    particle, own = (lemma.partition("_")[2] for lemma in (asked.lemma, fact.lemma))
    weight = max(predicates.get(name, 0.0) for name in (fact.lemma, *fact.implies))
    if fact.lemma.partition("_")[0] != asked.lemma.partition("_")[0]:
        return weight
    if particle:  # turning it off is not turning it on
        markers = {word for phrase in fact.phrases for word in (phrase.marker, phrase.key)}
        return weight * (not own and particle in markers)
    return weight if fact.implies.count(asked.lemma) > 1 else _OTHER_PARTICLE


def _moved(phrase: Phrase, places: dict[str, str]) -> Phrase:
    if (slot := places.get(phrase.slot)) is None:
        return phrase._replace(label="")
    place, marker = (slot, "") if slot in ("subject", "object", "attribute") else ("oblique", slot)
    return phrase._replace(place=place, marker=marker, role="", label="")
