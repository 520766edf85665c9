"""Other ways to say what a question says: converses, synonyms and more specific verbs."""

from collections.abc import Iterator

from semantics.qa.facts import Fact, Phrase
from semantics.qa.gaps import Question
from semantics.qa.statements import relations_of
from semantics.qa.words import Words

SYNONYM, _WAY_OF, _OTHER_PARTICLE = 0.85, 0.8, 0.8


def wordings(question: Question, words: Words) -> Iterator[Question]:
    """The question, and the same from its other side: who bought, who was it sold to."""
    yield question
    lemma, converses = question.fact.lemma, []
    if question.fact.kind == "relation":
        swap = {"subject": "object", "object": "subject"}
        converses = [(c, swap) for c in relations_of(words).converses.get(lemma, [])]
        for ending in sorted(words.lists["agent_endings"]):
            verb = lemma.removesuffix(ending)
            if verb != lemma and words.senses(verb, "v"):
                yield question._replace(fact=question.fact._replace(lemma=verb, kind="verb"))
    for entry in words.settings["converses"]:
        back = {new: old for old, new in entry["places"].items()}
        for first, second in entry["verbs"]:
            converses += [(second, entry["places"])] * (first == lemma)
            converses += [(first, back)] * (second == lemma != first)
    for other, places in converses:
        gap, *phrases = (_moved(p, places) for p in (question.gap, *question.fact.phrases))
        fact = question.fact._replace(lemma=other, phrases=tuple(phrases), implies=())
        note = f"“{other}” is the converse of “{lemma}”"
        yield question._replace(fact=fact, gap=gap, notes=(note,))


def predicates_for(asked: Fact, distant: bool, words: Words) -> dict[str, float]:
    """What a fact may be filed under, with its weight. Synonyms are `distant`."""
    if not distant:
        base = asked.lemma.partition("_")[0] if asked.kind == "verb" else asked.lemma
        return dict.fromkeys((base, *asked.implies), _OTHER_PARTICLE) | {asked.lemma: 1.0}
    if asked.kind != "verb" or asked.lemma in words.lists["copula"]:
        return dict.fromkeys(words.synonyms(asked.lemma, "a"), SYNONYM)
    ways = dict.fromkeys(words.related_verbs(asked.lemma), _WAY_OF)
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
    place, marker = (slot, "") if slot in ("subject", "object") else ("oblique", slot)
    return phrase._replace(place=place, marker=marker, role="", label="")
