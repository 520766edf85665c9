"""What the lexicon knows of a word, outside any sentence."""

import math
from typing import Any

from semantics.errors import InputError, unknown
from semantics.knowledge.inventory import DEEP_SLOTS, ROLES
from semantics.knowledge.rules import Restriction
from semantics.knowledge.verb_entries import UNKNOWN, VerbEntry
from semantics.languages.english import English
from semantics.senses.places import PLACES, place_of_role
from semantics.senses.restrictions import breaks
from semantics.text.tokens import plain

FAMILIARITY = 0.3  # people rate common nouns as more plausible
_POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


def _key(word: str) -> str:
    return "_".join(plain(word).lower().split())


def _lemma(language: English, word: str, pos: str) -> str:
    """The word as typed if WordNet has it so, else its lemma."""
    wordnet, key = language.wordnet, _key(word)
    spellings = (key, key.replace("-", "_"))
    entries = [
        entry for spelling in spellings for entry in language.morphology.analyses(spelling).values()
    ]
    return next((wordnet.entries[e][:-2] for e in entries if wordnet.entries[e][-1] == pos), key)


def plausibility(language: English, verb: str, slot: str, noun: str) -> float:
    if slot not in ROLES and slot not in DEEP_SLOTS:
        raise InputError(unknown("slot", slot, ROLES | set(DEEP_SLOTS)))
    lemma, preferences = _lemma(language, verb, "v"), language.preferences
    usage = (language.verbs.entries(lemma, "v") or [UNKNOWN])[0]
    place = slot if slot in DEEP_SLOTS else place_of_role(usage, slot)
    role = (
        slot
        if slot in ROLES
        else next((r for r in usage.roles.values() if place_of_role(usage, r) == slot), "")
    )
    word = language.lexemes.of(_lemma(language, noun, "n"), "NOUN.NN")
    filler = language.fillers.of_word(word)
    if not language.uses_restrictions:
        return 0.0
    places = ["subject", "sole subject"] if place == "subject" else [place]
    fits = [preferences.fit(preferences.row(lemma, each), filler) for each in places]
    score = sum(fits) / len(fits)
    score += FAMILIARITY * math.log1p(
        language.wordnet.frequency(word.entry) if word.entry >= 0 else 0
    )
    for restriction in language.restrictions.of_role(lemma, usage, role, place):
        if restriction.source == "user" and restriction.is_hard and filler.senses:
            score = min(score, 0) - 10 if breaks(filler, restriction) else max(score, 0)
        elif breaks(filler, restriction):
            score -= restriction.cost
    return score


def describe(language: English, word: str) -> dict[str, Any]:
    """The word's senses, with hypernym paths; and its usages as a verb, with restrictions.

    The name of a sense, such as `dog.n.01`, gives that sense alone.
    """
    wordnet, senses = language.wordnet, []
    if (named := wordnet.synset(_key(word))) >= 0:
        of_word = describe(language, word.rsplit(".", 2)[0])["senses"]
        senses = [sense for sense in of_word if sense["sense"] == wordnet.names[named]]
        return {"word": word, "senses": senses, "usages": [], "prefers": {}}
    for pos, name in _POS_NAMES.items():
        lemma = _lemma(language, word, pos)
        users_sense = language.rules.words.get((lemma, pos))
        entry = wordnet.entry(lemma, pos)
        shares = wordnet.priors[wordnet.senses_of(entry)].tolist() if entry >= 0 else []
        classes = language.verbs.classes_of_sense(lemma) if pos == "v" else {}
        known = (
            [(users_sense, 1.0)]
            if users_sense is not None
            else zip(wordnet.synsets(lemma, pos), shares, strict=True)
        )
        senses += [
            {
                "lemma": lemma,
                "pos": name,
                "sense": wordnet.names[synset],
                "gloss": language.glosses.of(wordnet.names[synset]),
                "share": round(share, 3),
                "synonyms": wordnet.synonyms(synset),
                "supersense": wordnet.supersense_of(synset),
                "path": [wordnet.names[step] for step in wordnet.path(synset)],
                "verb_classes": classes.get(rank, []),
                "prefers": _sense_preferences(language, synset) if pos == "v" else {},
            }
            for rank, (synset, share) in enumerate(known)
        ]
    lemma = _lemma(language, word, "v")
    usages = [
        _describe_usage(language, lemma, usage) for usage in language.verbs.entries(lemma, "v")
    ]
    rows = {place: language.preferences.row(lemma, place) for place in PLACES if usages}
    rows["modifies"] = language.preferences.row(_lemma(language, word, "a"), "modifies")
    prefers = {place: _favourites(language, row) for place, row in rows.items() if row >= 0}
    return {"word": word, "senses": senses, "usages": usages, "prefers": prefers}


def _favourites(language: English, row: int, most: int = 5) -> list[str]:
    return [
        language.wordnet.names[synset] for synset, _ in language.preferences.favourites(row, most)
    ]


def _sense_preferences(language: English, synset: int) -> dict[str, list[str]]:
    first = int(language.preferences.sense_rows[synset])
    return {slot: _favourites(language, first + place, 3) for place, slot in enumerate(DEEP_SLOTS)}


def _describe_usage(language: English, lemma: str, usage: VerbEntry) -> dict[str, Any]:
    def in_words(restriction: Restriction) -> str:
        source = restriction.name if restriction.source != "learned" else "learned"
        return (
            f"{'prefers' if restriction.is_graded else 'must be'} {restriction.expected} ({source})"
        )

    roles = [
        {
            "label": label,
            "role": role,
            "restrictions": [
                in_words(r)
                for r in language.restrictions.of_role(
                    lemma, usage, role, place_of_role(usage, role)
                )
            ],
        }
        for label, role in usage.roles.items()
    ]
    return {
        "roleset": usage.roleset,
        "verb_class": usage.verb_class.name or None,
        "borrowed_from": usage.borrowed_from or None,
        "roles": roles,
    }
