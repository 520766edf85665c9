"""A lexicon entry for people to read."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from semantics.formats.table import aligned


def entry_table(entry: dict[str, Any]) -> str:
    lines = []
    for heading, senses in groupby(entry["senses"], _heading):
        lines += ["", heading, *(line for sense in senses for line in _sense(sense))]
    for usage in entry["usages"]:
        lent = f"borrowed from {usage['borrowed_from']}" if usage["borrowed_from"] else None
        names = ", ".join(filter(None, [usage["roleset"], usage["verb_class"], lent]))
        rows = [
            [role["label"], role["role"], "; ".join(role["restrictions"]) or "anything"]
            for role in usage["roles"]
        ]
        lines += ["", f"frame {names}", *aligned(rows, 2)]
    if entry["prefers"]:
        rows = [[place, ", ".join(classes)] for place, classes in entry["prefers"].items()]
        lines += ["", "learned preferences", *aligned(rows, 2)]
    return "\n".join(lines[1:])


def _heading(sense: dict[str, Any]) -> str:
    return f"{sense['lemma'].replace('_', ' ')} ({sense['pos']})"


def _sense(sense: dict[str, Any]) -> Iterator[str]:
    yield f"  {sense['share']:4.0%}  {sense['sense']}  {sense['gloss']}"
    if hypernyms := sense["path"][1:]:
        yield f"        {' > '.join(hypernyms)}"
    if sense["verb_classes"]:
        yield f"        VerbNet: {', '.join(sense['verb_classes'])}"
    for slot, classes in sense["prefers"].items():
        yield f"        {slot} prefers {', '.join(classes)}"
