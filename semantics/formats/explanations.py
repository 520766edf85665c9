"""The reasons behind a role or a sense, worked out only when they are asked for."""

from dataclasses import asdict
from typing import Any

from semantics.languages.language import Language
from semantics.results import Argument, Reading, RoleScore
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
        "verb_form",
        "via",
    )
    cues = {
        name: value for name in names if (value := getattr(seen, name)) not in ("", None, "direct")
    }
    if types := {kind.name for kind in seen.kinds} & language.rules.types.keys():
        cues["is_a"] = sorted(types)
    synset, restrictions = wordnet.synset(argument.sense or ""), []
    for restriction in argument.restrictions:
        holds = synset >= 0 and allows(restriction, wordnet.ancestors(synset))
        roots = restriction.must_be.roots if restriction.must_be else frozenset()
        path = [wordnet.names[step] for step in wordnet.path(synset, roots)] if holds else []
        restrictions.append(
            {"name": restriction.name, "expected": restriction.expected, "path": path}
        )
    return {"cues": cues, "restrictions": restrictions}


def scores_of(argument: Argument) -> dict[str, Any]:
    """What settled the role, and the parts of its score and of the next best role's."""
    explanation = argument.explain()
    return {
        "decided_by": explanation.decided_by,
        "winner": _score_record(explanation.winner),
        "runner_up": _score_record(explanation.runner_up),
    }


def _score_record(score: RoleScore) -> dict[str, Any]:
    parts = {name: round(value, 2) for name, value in score.parts.items()}
    return asdict(score) | {"parts": parts, "score": round(score.score, 2)}


def in_words(score: RoleScore) -> str:
    """The sum, as in `rules +1.0 (subject-acts +0.7, ...), verb +2.9, network +0.4`."""
    votes = ", ".join(f"{name} {weight:+.1f}" for name, weight in score.rules.items())
    notes = {"rules": votes, "restrictions": score.restriction}
    terms = [
        f"{name} {value:+.1f} ({notes[name]})" if notes.get(name) else f"{name} {value:+.1f}"
        for name, value in score.parts.items()
        if value or notes.get(name)
    ]
    barred = "" if score.held_by is None else "; another phrase has this label"
    return (", ".join(terms) or "no votes") + barred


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
