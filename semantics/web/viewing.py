"""What the page shows of an analysis: its sentences, and what the user's rules did."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from semantics.engine import Engine
from semantics.errors import InputError
from semantics.formats.html import html
from semantics.formats.markup import Markup, tag
from semantics.readings.batches import batches
from semantics.results import Sentence
from semantics.web import schemas, work
from semantics.web.engines import RULES_NAME, Engines, analysed
from semantics.web.queries import MAX_OPENED, ViewQuery
from semantics.web.suggesting import as_example
from semantics.workbench import Causes, Change, never_fired
from semantics.workbench.causes import Pair
from semantics.workbench.changes import notable

_OURS = f"{RULES_NAME}, line "  # how a place in the request's own rules is named


def view_of(query: ViewQuery, engines: Engines) -> schemas.View:
    engine, budget = engines(query, query.readings), work.Budget()
    readings = engine.settings.readings or 1
    segments = budget.read(engine, query.text, query.layout(), readings)
    is_listed = query.opened is not None and len(segments) > 1
    opened = set(query.opened or ()) if is_listed else set(range(len(segments)))
    if len(opened) > MAX_OPENED:
        raise InputError(
            f"the text has {len(segments)} sentences, and a view shows at most {MAX_OPENED} in "
            "full; shorten it, or choose some with `opened`"
        )
    budget.spend((s for n, s in enumerate(segments) if n in opened), readings * work.EXPLAINING)
    is_changed = bool(query.rules.strip() or query.without)
    usual = engines(query.model_copy(update={"rules": "", "without": []}), query.readings)
    usual_segments = budget.read(usual, query.text, query.layout(), readings) if is_changed else []
    sentences = list(analysed(engine, batches(segments)))
    for number in opened.intersection(range(len(sentences))):
        budget.explain(sentences[number])
    parts = _listed(engine, sentences, opened) if is_listed else explained(engine, sentences)
    shown, changed = b"".join(work.bounded(part.encode() for part in parts)), None
    if is_changed:
        before = list(analysed(usual, batches(usual_segments)))
        changed = _changes(Causes(usual, engine, work.allowance()), before, sentences)
    latest = next((n for n in reversed(query.opened or ()) if 0 <= n < len(sentences)), 0)
    return schemas.View(
        html=shown.decode(),
        example=as_example(sentences[latest]) if sentences else "",
        changes=changed,
        unfired=_unfired(engine, sentences) if query.rules.strip() else [],
        warnings=[
            schemas.Error(detail=str(warning), line=warning.line)
            for warning in engine.warnings
            if str(warning).startswith(_OURS)
        ],
    )


def explained(engine: Engine, sentences: Sequence[Sentence], is_open: bool = True) -> Iterator[str]:
    for sentence in sentences:
        yield html(_in_page_words(sentence), engine.language_of(sentence.lang), is_open)


def _listed(engine: Engine, sentences: list[Sentence], opened: set[int]) -> Iterator[str]:
    """A line for each sentence, which opens. Only those that are open have their analysis."""
    for number, sentence in enumerate(sentences):
        summary = tag(
            "summary",
            tag("span.place", str(number + 1)),
            tag("span.words", sentence.plain_text, lang=sentence.lang, dir="auto"),
            tag("span.help", _gist(sentence)),
        )
        shown = [sentence] if number in opened else []
        analysis = map(Markup, explained(engine, shown, is_open=False))
        yield tag(
            "details.sentence", summary, analysis, data_key=number, open="" if shown else None
        )


def _gist(sentence: Sentence) -> str:
    if not sentence.readings:
        return "not analysed"
    notes = [", ".join(dict.fromkeys(frame.lemma for frame in sentence.best.frames))]
    if len(sentence.readings) > 1:
        notes.append(f"{len(sentence.readings)} readings")
    return " · ".join(filter(None, notes))


def _in_page_words(sentence: Sentence) -> Sentence:
    """The engine's advice names an option of the command line, where the page has a menu."""
    if not any(problem.kind == "language" for problem in sentence.problems):
        return sentence
    message = (
        f"It seems to be in a language that is not analysed ({sentence.lang}). "
        "If it is in one that is, choose that under Language."
    )
    problems = tuple(replace(problem, message=message) for problem in sentence.problems)
    return replace(sentence, judge=lambda: (problems, sentence.acceptability))


def _changes(causes: Causes, before: list[Sentence], after: list[Sentence]) -> list[schemas.Change]:
    """If there is no time to find the rules that made them, none is named."""
    usual = {(sentence.start, sentence.text): sentence for sentence in before}
    pairs = {
        number: Pair(usual[now.start, now.text], now)
        for number, now in enumerate(after)
        if (now.start, now.text) in usual  # or a rule has moved its end
    }
    try:
        made = causes.of_each(list(pairs.values()))
    except work.OutOfTimeError:
        made = [pair.changes() for pair in pairs.values()]
    shown = {n: notable(some, *pairs[n]) for n, some in zip(pairs, made, strict=True)}
    return [
        schemas.Change(
            sentence=number,
            text=now.plain_text,
            kind=change.kind,
            before=change.before,
            after=change.after,
            rules=[name.removeprefix("--") for name in change.rules],
        )
        for number, now in enumerate(after)
        for change in shown.get(number, [Change("sentence", None, now.plain_text)])
    ]


def _unfired(engine: Engine, sentences: list[Sentence]) -> list[schemas.Rule] | None:
    try:
        rules = never_fired(engine, sentences, work.allowance())
    except work.OutOfTimeError:
        return None
    return [
        schemas.Rule(name=rule.name, kind=rule.kind, line=int(rule.origin.removeprefix(_OURS)))
        for rule in rules
        if rule.origin.startswith(_OURS)
    ]
