"""The best reading's sense ranking as HTML."""

from collections.abc import Iterator

from semantics.formats.explanations import sense_evidence
from semantics.formats.markup import Content, Markup, tag
from semantics.formats.table import counted
from semantics.languages.language import Language
from semantics.results import RankedSense, Sentence, Word

SHOWN = 3  # senses of a word that are in view; the rest can be opened

_PARTS = {
    "prior": "how common the sense is",
    "context": "how well the words around suit it",
    "lesk": "what its definition shares with the text",
    "fit": "how well it suits its verb, or its arguments",
    "rule": "a restriction or a sense rule",
}
LEGEND = tag(
    "p.note.legend",
    "A sense’s score is a sum of parts: ",
    ((tag("b", name), f" is {meaning}; ") for name, meaning in _PARTS.items()),
    "the highest sum is the likeliest sense.",
)


def sense_ranking(sentence: Sentence, explain: Language | None) -> Iterator[Markup]:
    """A card for each word that has a sense."""
    for word in sentence.best.words:
        if ranked := word.senses:
            count = f" {counted(len(ranked), 'sense')}"
            heading = tag("h4", sentence.segment.forms[word.index], tag("span.note", count))
            senses = _senses(sentence, word, ranked, explain)
            yield tag("section.word", heading, senses, data_key=f"word {word.index}")


def _senses(
    sentence: Sentence, word: Word, ranked: tuple[RankedSense, ...], explain: Language | None
) -> Iterator[Markup]:
    evidence = sense_evidence(sentence.best, word.index, explain) if explain else []
    overlaps = {sense["sense"]: sense["overlap"] for sense in evidence}

    def listed(senses: list[RankedSense]) -> Markup:
        return tag("ol", (_sense(s, overlaps.get(s.sense, []), explain) for s in senses))

    def folded(key: str, summary: Content, senses: list[RankedSense]) -> Markup:
        content = listed(senses) if explain else tag("p.note", ", ".join(s.sense for s in senses))
        return tag("details.note", tag("summary", summary), content, data_key=key)

    best, *others = ranked
    dropped = [sense for sense in others if sense.parts.get("rule", 0) < 0]
    kept = [sense for sense in others if sense not in dropped]
    rivals = [sense for sense in kept[: SHOWN - 1] if sense.probability >= 0.005]
    yield listed([best, *rivals])
    if rest := [sense for sense in kept if sense not in rivals]:
        yield folded("more", f"{len(rest)} more", rest)
    for rule in dict.fromkeys(sense.rule for sense in dropped):
        senses = [sense for sense in dropped if sense.rule == rule]
        summary = tag("span.ruled", "Dropped by ", tag("code", rule), f": {len(senses)}")
        yield folded(f"dropped {rule}", summary, senses)


def _sense(sense: RankedSense, overlap: list[str], explain: Language | None) -> Markup:
    share = f"{sense.probability:.2f}"
    bar = tag("meter", value=share, aria_label=f"Probability of {sense.sense}")
    rank = tag("p.rank", tag("code", sense.sense), " ", bar, " ", tag("span", share))
    if not explain:
        return tag("li", rank)
    notes: list[Content] = [
        tag("span", f"{name}\u00a0{value:+.1f}", title=_PARTS.get(name))
        for name, value in sense.parts.items()
    ]
    if overlap:
        notes.append(f"shares {', '.join(overlap)}")
    if sense.rule:
        notes.append(f"by {sense.rule}")
    score = tag("p.note", ((" · " if place else "", note) for place, note in enumerate(notes)))
    return tag("li", rank, tag("p.gloss", explain.glosses.of(sense.sense)), score)
