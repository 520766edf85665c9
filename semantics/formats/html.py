"""Results as HTML, for `--format html`, for Jupyter and for the web page. It has no scripts."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from semantics.formats.html_frames import dropped_html, frame_html, role_keys
from semantics.formats.html_senses import LEGEND, sense_ranking
from semantics.formats.markup import Content, Markup, tag
from semantics.formats.svg import tree_svg
from semantics.languages.language import Language
from semantics.results import Entity, Mention, Reading, Sentence

CLOSING = "</main>\n</body>\n</html>\n"
NOTEBOOK_SENTENCES = 20
_MANY_ROLES = 5
_NARROW = 10  # tokens, up to which two trees can stand side by side


@cache
def style_sheet() -> str:
    return Path(__file__).with_name("results.css").read_text(encoding="utf-8")


def opening() -> str:
    """A page up to its first sentence. `CLOSING` ends it."""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>semantics</title>
<style>
body {{ max-width: 70rem; margin: 0 auto; padding: 1rem; background: #f4f5f8; }}
{style_sheet()}</style>
</head>
<body>
<main>
"""


def notebook(sentences: Sequence[Sentence]) -> str:
    """The first sentences, with styles that touch nothing else in the notebook."""
    shown = "".join(map(html, islice(sentences, NOTEBOOK_SENTENCES)))
    if (more := len(sentences) - NOTEBOOK_SENTENCES) > 0:
        shown += tag("p", f"… and {more:,} more; index the document to see one of them.")
    return f"<style>{style_sheet()}</style>\n{shown}"


def html(sentence: Sentence, explain: Language | None = None, is_open: bool = True) -> str:
    """One sentence. With `explain`, also its cues, restrictions, glosses and overlapping words.

    `is_open`: whether an explained sentence starts with its trees and senses in view.
    """
    if not sentence.tokens:
        return "\n"
    article = tag(
        "article.semantics.tex2jax_ignore.mathjax_ignore",  # or Jupyter typesets $5 and $6
        tag("h2", sentence.plain_text, lang=sentence.lang, dir="auto"),
        _remarks(sentence),
        _sections(sentence, explain, is_open and explain is not None)
        if sentence.readings
        else None,
    )
    return article + "\n"


def _remarks(sentence: Sentence) -> Iterator[Markup]:
    if sentence.parses is not None:
        yield tag("p.note", f"Parses that the written rules allow: {sentence.parses:,}")
    for problem in sentence.problems:
        yield tag("p.problem", tag("b", problem.kind), " ", problem.message)
    if sentence.entities:
        yield tag("ul.entities", map(_entity, sentence.entities), aria_label="Names and values")
    for mention in sentence.mentions:
        if mention.antecedents:
            yield tag("p.note", _reference(sentence, mention))


def _entity(entity: Entity) -> Markup:
    about = (str(part) for part in (entity.kind, entity.value, entity.unit) if part is not None)
    return tag("li", entity.text, " ", tag("span.note", " ".join(about)))


def _reference(sentence: Sentence, mention: Mention) -> str:
    verb = sentence.tokens[mention.head].text
    what = f"The omitted object of “{verb}”" if mention.inferred else f"“{mention.text}”"
    meant = " and ".join(f"“{link.text}”" for link in mention.antecedents)
    others = "".join(f", or else to “{link.text}”" for link in mention.alternatives)
    chance = f" (probability {mention.probability:.2f})" if mention.probability < 0.995 else ""
    return f"{what} refers to {meant}{chance}{others}."


def _sections(sentence: Sentence, explain: Language | None, is_open: bool) -> Iterator[Markup]:
    numbered = list(enumerate(sentence.readings, 1))
    yield tag("div.readings", (_reading(sentence, r, number, explain) for number, r in numbered))
    if len(numbered) > 1:
        yield tag("p.note", "A dashed outline marks a role that not every reading has.")
    for dropped in sentence.dropped:
        yield dropped_html(sentence, dropped)
    trees = (
        tag(
            "figure.narrow" if len(sentence.tokens) <= _NARROW else "figure",
            tag("figcaption", f"Reading {number}") if len(numbered) > 1 else None,
            tree_svg(sentence, reading),
            tabindex=0,
            data_key=f"tree {number}",
        )
        for number, reading in numbered
    )
    yield _section("Tree", "trees", tag("div", trees), is_open)
    if words := list(sense_ranking(sentence, explain)):
        yield _section(
            "Senses", "senses", [LEGEND if explain else None, tag("div", words)], is_open
        )


def _section(title: str, name: str, content: Content, is_open: bool) -> Markup:
    summary = tag("summary", title)
    return tag(f"details.{name}", summary, content, open="" if is_open else None, data_key=name)


def _reading(sentence: Sentence, reading: Reading, number: int, explain: Language | None) -> Markup:
    """A later reading shows only the frames that the first does not have."""
    roles = ({key for f in r.frames for key in role_keys(f)} for r in sentence.readings)
    shared = set.intersection(*roles)
    shown = list(map(role_keys, sentence.best.frames)) if number > 1 else []
    frames = [
        frame_html(sentence, frame, shared, explain)
        for frame in reading.frames
        if role_keys(frame) not in shown
    ]
    same = ", ".join(frame.lemma for frame in reading.frames if role_keys(frame) in shown)
    note = f"As in reading 1: {same}." if same else "" if frames else "No frames."
    return tag(
        "section.reading",
        tag("h3", f"Reading {number}" if len(sentence.readings) > 1 else "Reading"),
        tag("p.note", _chance(reading)),
        frames,
        tag("p.note", note) if note else None,
        data_key=f"reading {number}",
    )


def _chance(reading: Reading) -> str:
    """A long sentence has many roles to get right, so its probability is low even when they are."""
    chances = [argument.probability for frame in reading.frames for argument in frame]
    whole = f"Probability {reading.probability:.2f}"
    if len(chances) < 2:
        return f"{whole} that it is right."
    if len(chances) < _MANY_ROLES:
        return f"{whole} that all its roles are right."
    return (
        f"{whole} that all {len(chances)} roles are right at once, which falls as a sentence "
        f"grows. One role is right with probability {sum(chances) / len(chances):.2f} on average."
    )
