"""Results as HTML, for `--format html`, for Jupyter and for the web page. It has no scripts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice
from pathlib import Path

from semantics.formats.explanations import cues_of
from semantics.formats.html_senses import sense_ranking
from semantics.formats.markup import Content, Markup, tag
from semantics.formats.svg import tree_svg
from semantics.formats.table import status_of
from semantics.languages.language import Language
from semantics.results import Argument, Dropped, Frame, Reading, Sentence, Violation

CLOSING = "</main>\n</body>\n</html>\n"
NOTEBOOK_SENTENCES = 20

# Roles of one family share a colour. Each is also named, so colour is never the only sign.
_FAMILIES = {
    "actor": "agent causer co_agent experiencer pivot affector",
    "undergoer": "patient theme co_patient co_theme stimulus topic product result",
    "means": "instrument material manner asset",
    "receiver": "recipient beneficiary maleficiary",
    "setting": "location source goal destination initial_location path trajectory time duration",
}
_FAMILY = {role: family for family, roles in _FAMILIES.items() for role in roles.split()}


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


def html(sentence: Sentence, explain: Language | None = None) -> str:
    """One sentence. With `explain`, also its cues, restrictions, glosses and overlapping words."""
    if not sentence.tokens:
        return "\n"
    article = tag(
        "article.semantics.tex2jax_ignore.mathjax_ignore",  # or Jupyter typesets $5 and $6
        tag("h2", sentence.text, lang=sentence.lang, dir="auto"),
        _remarks(sentence),
        _sections(sentence, explain) if sentence.readings else None,
    )
    return article + "\n"


def _remarks(sentence: Sentence) -> Iterator[Markup]:
    if sentence.parses is not None:
        yield tag("p.note", f"Parses that the written rules allow: {sentence.parses:,}")
    for problem in sentence.problems:
        yield tag("p.problem", tag("b", problem.kind), " ", problem.message)
    for mention in sentence.mentions:
        if mention.antecedents:
            referents = " and ".join(f"“{link.text}”" for link in mention.antecedents)
            verb = sentence.tokens[mention.head].text
            what = f"The omitted object of “{verb}”" if mention.inferred else f"“{mention.text}”"
            yield tag("p.note", f"{what} refers to {referents}.")


def _sections(sentence: Sentence, explain: Language | None) -> Iterator[Markup]:
    numbered = list(enumerate(sentence.readings, 1))
    yield tag("div.readings", (_reading(sentence, r, number, explain) for number, r in numbered))
    if len(numbered) > 1:
        yield tag("p.note", "A dashed outline marks a role that not every reading has.")
    for dropped in sentence.dropped:
        yield _dropped(sentence, dropped)
    trees = (
        tag(
            "figure",
            tag("figcaption", f"Reading {number}") if len(numbered) > 1 else None,
            tree_svg(sentence, reading),
            tabindex=0,
        )
        for number, reading in numbered
    )
    is_open = "" if explain else None
    yield tag("details.trees", tag("summary", "Tree"), tag("div", trees), open=is_open)
    if words := list(sense_ranking(sentence, explain)):
        yield tag("details.senses", tag("summary", "Senses"), tag("div", words), open=is_open)


def _reading(sentence: Sentence, reading: Reading, number: int, explain: Language | None) -> Markup:
    """Where there are rivals, the arguments that not all of them share stand out."""
    shared = set.intersection(*({a for f in r.frames for a in _keys(f)} for r in sentence.readings))
    heading = tag(
        "h3",
        f"Reading {number}" if len(sentence.readings) > 1 else "Reading",
        tag("span.note", f" probability {reading.probability:.2f}"),
    )
    shown = list(map(_keys, sentence.best.frames)) if number > 1 else []
    frames = [_frame(sentence, f, shared, explain) for f in reading.frames if _keys(f) not in shown]
    same = ", ".join(frame.lemma for frame in reading.frames if _keys(frame) in shown)
    note = f"As in reading 1: {same}." if same else "" if frames else "No frames."
    return tag("section.reading", heading, frames, tag("p.note", note) if note else None)


def _keys(frame: Frame) -> list[object]:
    return [(frame.predicate, argument.role, argument.head) for argument in frame]


def _frame(
    sentence: Sentence, frame: Frame, shared: set[object], explain: Language | None
) -> Markup:
    own = [a for a, key in zip(frame, _keys(frame), strict=True) if key not in shared]
    about = filter(None, [frame.sense, frame.verb_class, frame.roleset])
    rows = (
        tag(
            "tr",
            tag("th", a.role, " ", tag("span.note", a.label), scope="row"),
            tag("td", _reasons(a, explain) if explain else tag("code", a.rule)),
            tag("td.number", f"{a.probability:.2f}"),
        )
        for a in frame
    )
    head = tag("tr", (tag("th", name, scope="col") for name in ("role", "rule", "probability")))
    return tag(
        "div.frame",
        _marked(sentence, frame, "disputed", own),
        tag(
            "p.about",
            tag("b", frame.lemma),
            tag("span.note", " ", " · ".join(about)),
            ((" ", tag("span.badge", status)) for status in status_of(frame)),
        ),
        tag("table", tag("thead", head), tag("tbody", rows)) if frame.arguments else None,
        (
            tag("div.violation", tag("p", tag("b", v.kind), " ", v.reason), _broken_path(v))
            for v in frame.violations
        ),
    )


def _marked(sentence: Sentence, frame: Frame, style: str, singled: Sequence[Argument]) -> Markup:
    """The stretch of text that the frame covers, with each role under its words."""
    owners: dict[int, Argument | Frame] = {}
    for argument in sorted(frame, key=lambda a: a.span[0] - a.span[1]):  # the narrowest wins
        owners |= dict.fromkeys(range(*argument.span), argument)
    owners[frame.predicate] = frame
    pieces: list[Content] = []
    for owner, group in groupby(range(min(owners), max(owners) + 1), owners.get):
        tokens = [sentence.tokens[place] for place in group]
        text = tag("span", sentence.text[tokens[0].start : tokens[-1].end])
        if isinstance(owner, Argument):
            classes = f"{_FAMILY.get(owner.role, 'other')}.{style if owner in singled else ''}"
            pieces += [tag(f"span.role.{classes}", text, " ", tag("small", owner.role)), " "]
        elif owner:
            pieces += [tag("span.role.predicate", text, " ", tag("small", "predicate")), " "]
        else:
            pieces += [text, " "]
    return tag("p.marked", pieces, lang=sentence.lang)


def _reasons(argument: Argument, language: Language) -> Markup:
    found = cues_of(argument, language)
    cues = (
        f"{name}: {', '.join(value) if isinstance(value, list) else str(value).lower()}"
        for name, value in found["cues"].items()
    )
    met = (
        (
            tag("p.note", f"Meets {r['name']}:"),
            _path(r["path"], tag("li.met", f"✓ {r['expected']}")),
        )
        for r in found["restrictions"]
        if r["path"]
    )
    summary = tag("summary", tag("code", argument.rule))
    return tag("details", summary, tag("p.note", " · ".join(cues)), met)


def _dropped(sentence: Sentence, dropped: Dropped) -> Markup:
    blamed = [(f, v) for f in dropped.frames for v in f.violations if v.reason == dropped.reason]
    return tag(
        "section.dropped",
        tag("h3", "Dropped"),
        (_marked(sentence, f, "broken", f.all(v.role)) for f, v in blamed[:1]),
        tag("p", dropped.reason),
        _broken_path(blamed[0][1]) if blamed else _path(dropped.path, None),
    )


def _broken_path(violation: Violation) -> Markup:
    return _path(violation.path, tag("li.unmet", f"✗ must be {violation.expected}"))


def _path(synsets: Iterable[str], verdict: Markup | None) -> Markup:
    steps = (tag("li", tag("span", synset)) for synset in synsets)
    return tag("ol.path", steps, verdict, aria_label="Hypernym path")
