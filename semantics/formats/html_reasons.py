"""Why a phrase has its role, in English."""

from collections.abc import Iterable, Iterator
from typing import Any

from semantics.formats.explanations import cues_of
from semantics.formats.markup import Markup, tag
from semantics.languages.language import Language
from semantics.results import Argument, Explanation, RoleScore, Sentence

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
_DECIDERS = {
    "rule": "Without this rule it would not have this role.",
    "restriction": "A restriction decided its role.",
    "verb": "The verb’s entry did most to decide its role.",
    "weights": "No one rule decided its role: the weights together did.",
}
_PARTS = {
    "rules": "the rules that hold",
    "verb": "the verb’s entry",
    "network": "the network",
    "restrictions": "restrictions",
}


def argument_html(sentence: Sentence, argument: Argument, language: Language | None) -> Markup:
    """A row. If explained, it opens on the cues, the scores, and the restrictions that are met."""
    role = tag("span", argument.role, " ", tag("span.note", argument.label))
    rule, chance = tag("code", argument.rule), tag("span", f"{argument.probability:.2f}")
    if language is None:
        return tag("div.row", role, tag("span", rule), chance)
    explained, why = cues_of(argument, language), argument.explain()
    badge = (" ", tag("span.badge", "decided it")) if why.decided_by == "rule" else None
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
        tag("summary.row", role, tag("span", rule, badge), chance),
        tag("p.note", " ".join([*_cues(explained["cues"]), _DECIDERS[why.decided_by]])),
        _scores(why),
        (tag("p.note", _votes(sentence, score)) for score in (why.winner, why.runner_up)),
        met,
        data_key=f"argument {argument.head}",
    )


def _scores(why: Explanation) -> Markup:
    """The parts of the winner's score beside those of the runner-up's."""
    scores = (why.winner, why.runner_up)

    def row(name: str, values: Iterable[float]) -> Markup:
        cells = (tag("td", f"{value:+.1f}") for value in values)
        return tag("tr", tag("th", name, scope="row"), cells)

    head = (tag("th", name, scope="col") for name in ("score from", *map(_name, scores)))
    rows = (row(_PARTS.get(p, p), (s.parts[p] for s in scores)) for p in why.winner.parts)
    total = row("in all", (score.score for score in scores))
    return tag(
        "table.scores", tag("thead", tag("tr", head)), tag("tbody", rows), tag("tfoot", total)
    )


def _name(score: RoleScore) -> str:
    return score.role or "no role"


def _votes(sentence: Sentence, score: RoleScore) -> Iterator[str]:
    if score.rules:
        votes = ", ".join(f"{rule}\u00a0{weight:+.1f}" for rule, weight in score.rules.items())
        yield f"For {_name(score)}: {votes}. "
    if score.restriction:
        yield f"As {_name(score)} it breaks {score.restriction}. "
    if score.held_by is not None:
        yield f"“{sentence.tokens[score.held_by].text}” already has the place of {_name(score)}."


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
    if "verb_form" in cues:
        yield f"The verb’s form is {cues['verb_form']}."
    if "is_a" in cues:
        yield f"It counts as {'; '.join(cues['is_a'])}."


def hypernym_path(synsets: Iterable[str], verdict: Markup | None) -> Markup:
    steps = (tag("li", tag("span", synset)) for synset in synsets)
    return tag("ol.path", steps, verdict, aria_label="Hypernym path")
