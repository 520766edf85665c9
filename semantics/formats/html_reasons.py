"""Why a phrase has its role, in English."""

from collections.abc import Iterable, Iterator
from typing import Any

from semantics.formats.explanations import cues_of
from semantics.formats.markup import Markup, tag
from semantics.languages.language import Language
from semantics.results import Argument

_POSITIONS = {
    "oblique": "an oblique phrase",
    "complement": "a complement clause",
    "open_complement": "a complement with no subject of its own",
    "adverbial": "an adverbial clause",
    "adverb": "an adverb",
    "auxiliary": "an auxiliary",
    "particle": "a particle",
    "discourse": "a discourse word",
    "expletive": "a dummy word",
}


def reasons(argument: Argument, language: Language) -> Markup:
    """The rule's name, which opens on the cues and on the restrictions that the phrase meets."""
    explained = cues_of(argument, language)
    met = (
        (
            tag("p.note", f"Meets {restriction['name']}:"),
            hypernym_path(restriction["path"], tag("li.met", f"✓ {restriction['expected']}")),
        )
        for restriction in explained["restrictions"]
        if restriction["path"]
    )
    return tag(
        "details",
        tag("summary", tag("code", argument.rule)),
        tag("p.note", " ".join(_cues(explained["cues"]))),
        met,
        data_key=f"argument {argument.head}",
    )


def _cues(cues: dict[str, Any]) -> Iterator[str]:
    if position := cues.get("position"):
        place = _POSITIONS.get(position, f"the {position.replace('_', ' ')}")
        relation = f" ({cues['relation']})" if "relation" in cues else ""
        voice = f", and the clause is {cues['voice']}" if "voice" in cues else ""
        yield f"It is {place}{relation}{voice}."
    if "via" in cues:
        yield f"It is understood from elsewhere in the sentence ({cues['via']})."
    if "marker" in cues:
        yield f"It is marked by “{cues['marker'].replace('_', ' ')}”."
    if "case" in cues:
        yield f"Its case is {cues['case']}."
    if "animate" in cues:
        yield "It is animate." if cues["animate"] else "It is not animate."
    if "agrees" in cues:
        yield "The verb agrees with it." if cues["agrees"] else "The verb does not agree with it."
    if "valency" in cues:
        yield f"The verb is {cues['valency']}."
    if "is_a" in cues:
        yield f"It counts as {', '.join(cues['is_a'])}."


def hypernym_path(synsets: Iterable[str], verdict: Markup | None) -> Markup:
    steps = (tag("li", tag("span", synset)) for synset in synsets)
    return tag("ol.path", steps, verdict, aria_label="Hypernym path")
