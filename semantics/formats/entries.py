"""A lexicon entry for people to read."""

from typing import Any

from semantics.formats.explanations import gloss
from semantics.formats.table import aligned
from semantics.languages.language import Language


def entry_table(entry: dict[str, Any], language: Language) -> str:
    lines, heading = [], ""
    for sense in entry["senses"]:
        if heading != (own := f"{sense['lemma'].replace('_', ' ')} ({sense['pos']})"):
            lines += ["", heading := own]
        lines.append(
            f"  {sense['share']:4.0%}  {sense['sense']}  {gloss(sense['sense'], language)}"
        )
        lines += [f"        {' > '.join(sense['path'][1:])}"] * (len(sense["path"]) > 1)
        lines += [f"        VerbNet: {', '.join(sense['verb_classes'])}"] * bool(
            sense["verb_classes"]
        )
        lines += [
            f"        {slot} prefers {', '.join(classes)}"
            for slot, classes in sense["prefers"].items()
        ]
    for usage in entry["usages"]:
        lent = f"borrowed from {usage['borrowed_from']}" if usage["borrowed_from"] else None
        lines += [
            "",
            f"frame {', '.join(filter(None, [usage['roleset'], usage['verb_class'], lent]))}",
        ]
        rows = [
            [r["label"], r["role"], "; ".join(r["restrictions"]) or "anything"]
            for r in usage["roles"]
        ]
        lines += aligned(rows, 2)
    if entry["prefers"]:
        rows = [[place, ", ".join(classes)] for place, classes in entry["prefers"].items()]
        lines += ["", "learned preferences", *aligned(rows, 2)]
    return "\n".join(lines[1:])
