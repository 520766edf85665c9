"""Frames as a table for people to read."""

from collections.abc import Iterator, Sequence

from semantics.formats.explanations import cues_of, in_words, sense_evidence
from semantics.languages.language import Language
from semantics.results import Argument, Entity, Frame, Reading, Sentence

WIDEST = 44  # characters of an argument
_SENSES_SHOWN = 3
_CONTROL = dict.fromkeys([*range(32), *range(127, 160)], "\ufffd")


def one_line(text: str) -> str:
    """Users' text with its white space folded, and nothing that a terminal would obey."""
    return " ".join(text.split()).translate(_CONTROL)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def aligned(rows: Sequence[Sequence[str]], indent: int) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [" " * indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def table(sentence: Sentence, explain: Language | None = None) -> str:
    origin = "".join(f"{name}: " for name in (sentence.segment.origin or {}).values())
    lines = [one_line(origin + sentence.text)]
    if sentence.parses is not None:
        lines.append(f"  {counted(sentence.parses, 'parse')}")
    for number, reading in enumerate(sentence.readings, 1):
        if len(sentence.readings) > 1:
            lines.append(f"  reading {number}, probability {reading.probability:.2f}")
        frames = [
            f
            for f in reading.frames
            if number == 1 or _roles(f) not in map(_roles, sentence.best.frames)
        ]
        lines += (line for frame in frames for line in _frame(frame, explain))
        if not frames:
            lines.append("  (no frames)" if number == 1 else "  (as reading 1, with fewer frames)")
    if sentence.entities:
        lines.append("  " + one_line(f"entities: {', '.join(map(_entity, sentence.entities))}"))
    lines += _links(sentence)
    if explain and sentence.readings:
        lines += _attachments(sentence)
        lines += _senses(sentence, sentence.best, explain)
    for dropped in sentence.dropped:
        lines.append(f"  dropped: {one_line(dropped.reason)}")
        if explain:
            lines.append(f"      {' > '.join(dropped.path)}")
    lines += (f"  {problem.kind}: {one_line(problem.message)}" for problem in sentence.problems)
    return "\n".join(lines) + "\n\n"


def _entity(entity: Entity) -> str:
    value = "" if entity.value is None else f" {entity.value} {entity.unit or ''}".rstrip()
    return f"{entity.text} ({entity.kind}{value})"


def _links(sentence: Sentence) -> Iterator[str]:
    """What each pronoun, description or omitted object stands for, unless its words say so."""
    for mention in sentence.mentions:
        meant = " and ".join(link.text for link in mention.antecedents)
        if meant and meant.lower() != mention.text.lower():
            omitted = f"object of {sentence.tokens[mention.head].text} (inferred)"
            others = "".join(f", or {link.text}" for link in mention.alternatives)
            yield "  " + one_line(f"{mention.text or omitted} = {meant}{others}")


def _roles(frame: Frame) -> object:
    return frame.predicate, [(argument.role, argument.head) for argument in frame]


def status_of(frame: Frame) -> list[str]:
    marks = ["negated"] if frame.negated else []
    if frame.according_to and frame.stance in ("reported", "denied"):
        marks.append(f"{frame.stance} by {shortened(frame.according_to)}")
    elif frame.according_to:
        marks.append(f"{frame.stance} according to {shortened(frame.according_to)}")
    elif not frame.asserted:
        marks.append(frame.stance)
    return [*marks, "passive"] if frame.voice == "passive" else marks


def _frame(frame: Frame, explain: Language | None) -> Iterator[str]:
    about = [frame.sense, frame.verb_class, *status_of(frame)]
    known = ", ".join(filter(None, about))
    yield f"  {one_line(frame.lemma)} ({known})" if known else f"  {one_line(frame.lemma)}"
    rows = [[a.role, shortened(a.text), a.label, f"{a.probability:.2f}", a.rule] for a in frame]
    for line, argument in zip(aligned(rows, 4), frame, strict=True):
        yield line
        if explain:
            yield from _reasons(argument, explain)
    for violation in frame.violations:
        yield f"    ! {violation.kind}: {one_line(violation.reason)}"
        if explain:
            yield f"        {' > '.join(violation.path)}"


def shortened(text: str) -> str:
    text = one_line(text)
    return text if len(text) <= WIDEST else text[: WIDEST - 1] + "…"


def _reasons(argument: Argument, language: Language) -> Iterator[str]:
    explained = cues_of(argument, language)
    cues = (
        f"{name} {'/'.join(v) if isinstance(v, list) else str(v).lower()}"
        for name, v in explained["cues"].items()
    )
    yield f"        cues: {one_line(', '.join(cues))}"
    explanation = argument.explain()
    yield f"        decided by: {explanation.decided_by}"
    rows = [
        [
            f"{score.score:+.1f}",
            score.role or "no role",
            score.label or "",
            one_line(in_words(score)),
        ]
        for score in (explanation.winner, explanation.runner_up)
    ]
    yield from aligned(rows, 10)
    for restriction in explained["restrictions"]:
        if restriction["path"]:
            path = " > ".join(restriction["path"])
            yield f"        is {restriction['expected']} ({restriction['name']}): {path}"


def _attachments(sentence: Sentence) -> Iterator[str]:
    """The reasons that moved a preposition's phrase toward its verb or its noun."""
    forms = sentence.segment.forms
    for site, reason, to_noun in sentence.best.details.leanings:
        head = forms[site.noun if to_noun > 0 else site.verb]
        yield "  " + one_line(f"“{forms[site.head]}” leans toward “{head}”: {reason}")


def _senses(sentence: Sentence, reading: Reading, language: Language) -> Iterator[str]:
    for place, token in enumerate(sentence.tokens):
        ranked = sense_evidence(reading, place, language)
        if len(ranked) < 2:
            continue
        yield f"  senses of “{one_line(token.text)}”"
        dropped = [sense for sense in ranked[1:] if sense["parts"].get("rule", 0) < -10]
        for sense in [sense for sense in ranked if sense not in dropped][:_SENSES_SHOWN]:
            parts = ", ".join(f"{name} {value:+.1f}" for name, value in sense["parts"].items())
            if sense["overlap"]:
                parts += f"; shares {', '.join(sense['overlap'])}"
            if sense["rule"]:
                parts += f"; by {sense['rule']}"
            name = sense["sense"]
            yield f"    {sense['probability']:.2f}  {name}  {language.glosses.of(name)}"
            yield f"            {parts}"
        for rule in dict.fromkeys(sense["rule"] for sense in dropped):
            names = ", ".join(sense["sense"] for sense in dropped if sense["rule"] == rule)
            yield f"    dropped by {rule}: {names}"
