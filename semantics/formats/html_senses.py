"""The best reading's sense ranking as HTML."""

from collections.abc import Iterator

from semantics.formats.explanations import sense_evidence
from semantics.formats.markup import Markup, tag
from semantics.languages.language import Language
from semantics.results import RankedSense, Sentence

SHOWN = 3  # senses of a word, besides the names of those that a rule dropped


def sense_ranking(sentence: Sentence, explain: Language | None) -> Iterator[Markup]:
    """A card for each word that has a sense."""
    for word in sentence.best.words:
        if not (ranked := word.senses):
            continue
        dropped = [sense for sense in ranked[1:] if sense.parts.get("rule", 0) < 0]
        kept = [sense for sense in ranked if sense not in dropped][:SHOWN]
        kept[1:] = [sense for sense in kept[1:] if sense.probability >= 0.005]
        evidence = sense_evidence(sentence.best, word.index, explain) if explain else []
        overlaps = {found["sense"]: found["overlap"] for found in evidence}
        count = f" {len(ranked)} {'sense' if len(ranked) == 1 else 'senses'}"
        yield tag(
            "section.word",
            tag("h4", sentence.tokens[word.index].text, tag("span.note", count)),
            tag("ol", (_sense(sense, overlaps.get(sense.sense, []), explain) for sense in kept)),
            (
                tag("p.note.ruled", "Dropped by ", tag("code", rule), ": ", _names(dropped, rule))
                for rule in dict.fromkeys(sense.rule for sense in dropped)
            ),
        )


def _names(senses: list[RankedSense], rule: str | None) -> str:
    return ", ".join(sense.sense for sense in senses if sense.rule == rule)


def _sense(sense: RankedSense, overlap: list[str], explain: Language | None) -> Markup:
    share = f"{sense.probability:.2f}"
    bar = tag("meter", value=share, aria_label=f"Probability of {sense.sense}")
    rank = tag("p.rank", tag("code", sense.sense), " ", bar, " ", tag("span", share))
    if not explain:
        return tag("li", rank)
    parts = [f"{name}\u00a0{value:+.1f}" for name, value in sense.parts.items()]
    parts += [f"shares {', '.join(overlap)}"] * bool(overlap)
    parts += [f"by {sense.rule}"] * bool(sense.rule)
    meaning = tag("p.gloss", explain.glosses.of(sense.sense))
    return tag("li", rank, meaning, tag("p.note", " · ".join(parts)) if parts else None)
