"""The reasons behind a role or a sense, worked out only when they are asked for."""

from typing import Any

from semantics.languages.language import Language
from semantics.results import Argument, Reading
from semantics.senses.restrictions import allows


def cues_of(argument: Argument, language: Language) -> dict[str, Any]:
    """What the rule saw, and each restriction with the path by which the sense meets it."""
    seen, wordnet = argument.cues, language.wordnet
    names = (
        "position",
        "relation",
        "voice",
        "marker",
        "case",
        "animate",
        "agrees",
        "valency",
        "via",
    )
    cues = {
        name: value for name in names if (value := getattr(seen, name)) not in ("", None, "direct")
    }
    if seen.kinds:
        cues["is_a"] = sorted({kind.name for kind in seen.kinds})
    synset, restrictions = wordnet.synset(argument.sense or ""), []
    for restriction in argument.restrictions:
        holds = synset >= 0 and allows(restriction, wordnet.ancestors(synset))
        roots = restriction.must_be.roots if restriction.must_be else frozenset()
        path = [wordnet.names[step] for step in wordnet.path(synset, roots)] if holds else []
        restrictions.append(
            {"name": restriction.name, "expected": restriction.expected, "path": path}
        )
    return {"cues": cues, "restrictions": restrictions}


def sense_evidence(reading: Reading, word: int, language: Language) -> list[dict[str, Any]]:
    """The word's senses, best first, each with the parts of its score and its overlapping words."""
    wordnet, entries = language.wordnet, reading.details.entries
    others = [entry for entry in entries if entry != entries[word]]
    return [
        {
            "sense": ranked.sense,
            "probability": round(ranked.probability, 3),
            "supersense": ranked.supersense,
            "parts": {name: round(value, 2) for name, value in ranked.parts.items()},
            "overlap": language.lesk.shared_words(wordnet.synset(ranked.sense), others),
            "rule": ranked.rule,
        }
        for ranked in reading.details.senses(word)
    ]
