"""Draft entries under [words]: a class for a new word, a tag, a lemma, a term or a name."""

from collections.abc import Iterator

from semantics.knowledge.fillers import ENTITIES
from semantics.knowledge.wordnet import WORDNET_POS
from semantics.results import Word
from semantics.text import ud
from semantics.workbench.named_words import Roles
from semantics.workbench.suggestions.cases import Case
from semantics.workbench.suggestions.draft_rules import DraftRule, word_rule

_NOUNS = ("NOUN", "PROPN")
_TAG_OF = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
_SHORTEST_STEM = 3
_LONGEST_IDIOM = 3  # words after the verb


def for_stated_words(case: Case) -> Iterator[DraftRule]:
    """What an example's `pos`, `lemmas` and `entities` say outright."""
    for form, tags in case.expected.get("pos", {}).items() if "pos" in case.failing else ():
        if (words := case.named.words(form)) and all(word.pos not in tags for word in words):
            yield from _retagged(case, words[0], tags[0])
    for form, lemmas in case.expected.get("lemmas", {}).items() if "lemmas" in case.failing else ():
        if all(word.lemma not in lemmas for word in case.named.words(form)):
            yield word_rule(form.lower(), lemma=lemmas[0])
    for text, values in (
        case.expected.get("entities", {}).items() if "entities" in case.failing else ()
    ):
        if (kind := values.get("kind")) in ENTITIES:
            yield word_rule(text, is_a=ENTITIES[kind][1], pos="PROPN")


def for_missing_senses(case: Case) -> Iterator[DraftRule]:
    """A word that cannot have the sense as it is tagged, or that WordNet does not give it."""
    for form, allowed in case.expected.get("senses", {}).items():
        words = case.named.words(form)
        if not words or any(case.can_mean(word, allowed) for word in words):
            continue
        word, sense = case.head_of(words), allowed[0]
        if (synset := case.wordnet.synset(sense)) < 0:
            continue
        tag = _TAG_OF[case.wordnet.names[synset].split(".")[-2]]
        if WORDNET_POS.get(word.pos) != WORDNET_POS[tag]:
            yield from _retagged(case, word, tag)
        if tag not in ("NOUN", "VERB"):
            continue
        if len(words) > 1 and len(form.split()) + form.count("-") > 1:
            yield word_rule(form if word.pos == "PROPN" else form.lower(), is_a=sense)
        else:
            terms = _idioms(case, word) if tag == "VERB" else _terms(case, word)
            yield from (word_rule(term, is_a=sense) for term in terms)
            if tag == "VERB" and case.is_very_common(case.lemma(word)):
                continue
            yield word_rule(_lemma_as(case, word, tag), [case.lemma(word)], is_a=sense)
            yield word_rule(_lemma_as(case, word, tag), [case.lemma(word)], is_a=sense, pos=tag)


def for_unknown_fillers(case: Case) -> Iterator[DraftRule]:
    """A noun that WordNet lacks may only need a class that suits its role."""
    usual = case.language.lexicon["rule_terms"].get("usual_fillers", {})
    for _, roles in case.unmet_frames():
        for names, form in roles.items():
            for word in case.named.words(form)[-1:] if isinstance(form, str) else ():
                if word.pos == "NOUN" and not word.sense:
                    senses = (usual[role] for role in names.split("|") if role in usual)
                    yield from (word_rule(case.lemma(word), is_a=sense) for sense in senses)


def for_misparsed_frames(case: Case) -> Iterator[DraftRule]:
    """A frame or an argument that is missing may come of one wrong tag or lemma."""
    for verb, roles in case.unmet_frames():
        if (frame := case.named.nearest_frame(verb, roles)) is None:
            yield from _for_predicate(case, verb)
        elif all(case.argument(frame, w) for w in roles.values() if isinstance(w, str)):
            continue
        yield from _for_nouns(case, verb, roles)


def _for_predicate(case: Case, verb: str) -> Iterator[DraftRule]:
    stems = case.language.morphology.stems
    first = verb.split("_")[0]
    forms = [(word, case.named.text(word.index).lower()) for word in case.words]
    exact = [word for word, form in forms if first in (form, case.lemma(word), *stems(form, "v"))]
    for word in exact:
        if "_" in verb and not case.named.frames_of(verb):
            yield word_rule(verb.replace("_", " "), pos="VERB")
        yield word_rule(first, [case.lemma(word)], pos="VERB")
    alike = [(w, form) for w, form in forms if form.startswith(first[: len(first) // 2 + 1])]
    for word, form in [] if exact else alike:
        yield word_rule(form, [case.lemma(word)], lemma=first, pos="VERB")


def for_event_nouns(case: Case) -> Iterator[DraftRule]:
    for verb, _ in case.unmet_frames():
        if not case.named.frames_of(verb):
            for noun in (word for word in case.named.words(verb) if word.pos == "NOUN"):
                yield from _as_event_noun(case, noun)


def _as_event_noun(case: Case, noun: Word) -> Iterator[DraftRule]:
    """If it has a determiner it is a noun, and the verb that it is made from gives its frame."""
    if not case.dependents(noun, frozenset([ud.DET, ud.NMOD_POSS])):
        return
    lemma = case.lemma(noun)
    stems = (
        lemma[:end] + e for end in range(len(lemma), _SHORTEST_STEM, -1) for e in ("", "e", "y")
    )
    synsets = next(filter(None, (case.wordnet.synsets(stem, "v") for stem in stems)), [])
    yield from (
        word_rule(lemma, is_a=case.wordnet.names[synset], pos="NOUN") for synset in synsets[:2]
    )


def _for_nouns(case: Case, verb: str, roles: Roles) -> Iterator[DraftRule]:
    """An expected head, or the word before or after it, may be a noun that looks like a verb."""
    heads = [w for form in roles.values() if isinstance(form, str) for w in case.named.words(form)]
    predicates = case.named.places(verb) | {f.predicate for f in case.named.frames_of(verb)}
    for head in heads:
        yield from (word_rule(term, pos="NOUN") for term in _terms(case, head, is_loose=True))
    suspects = [*heads, *(word for word in case.words if word.pos == "VERB")]
    for word in suspects:
        if word.pos in ("VERB", "ADJ", "ADV", "X") and word.index not in predicates:
            yield from _retagged(case, word, "NOUN")


def _terms(case: Case, head: Word, is_loose: bool = False) -> Iterator[str]:
    """The noun with the word before it, if that is part of it or, loosely, could be."""
    if head.index:
        before = case.words[head.index - 1]
        is_part = before.head == head.index and before.relation in (ud.COMPOUND, ud.AMOD)
        if before.pos in (*_NOUNS, "VERB", "ADJ") if is_loose else is_part:
            yield f"{case.named.text(before.index).lower()} {_lemma_as(case, head, 'NOUN')}"


def _idioms(case: Case, verb: Word) -> Iterator[str]:
    """The verb with the words up to its particle, or up to an object that is always the same."""
    for last in case.dependents(verb, frozenset([ud.COMPOUND_PRT, ud.ADVMOD, ud.OBJ])):
        if 0 < last.index - verb.index <= _LONGEST_IDIOM and last.pos in ("NOUN", "ADP", "ADV"):
            following = range(verb.index + 1, last.index + 1)
            yield " ".join([case.lemma(verb), *(case.named.text(p).lower() for p in following)])


def _retagged(case: Case, word: Word, tag: str) -> Iterator[DraftRule]:
    """A term binds the tag to one phrase, so it comes before the word on its own."""
    if tag == "NOUN":
        yield from (word_rule(term, pos=tag) for term in _terms(case, word, is_loose=True))
    form = case.named.text(word.index)
    yield word_rule(form if tag == "PROPN" else _lemma_as(case, word, tag), [form.lower()], pos=tag)


def _lemma_as(case: Case, word: Word, tag: str) -> str:
    """The lemma that the word would have with that tag."""
    if word.pos == tag or tag not in WORDNET_POS:
        return case.lemma(word)
    form, pos = case.named.text(word.index).lower(), WORDNET_POS[tag]
    spellings = [form, *case.language.morphology.stems(form, pos)]
    return next((s for s in spellings if case.wordnet.entry(s, pos) >= 0), form)
