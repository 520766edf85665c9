"""Why an analysis is not what an example expects."""

from collections.abc import Iterator
from typing import NamedTuple

from semantics.results import Argument, Sentence, Word
from semantics.workbench.named_words import Frames, NamedWords, Roles

_DECIDERS = {
    "verb": "the verb's entry",
    "weights": "the weights together, and by no one rule",
    "restriction": "a restriction",
}


class Blame(NamedTuple):
    """A cause in words, and the rule that it names."""

    cause: str
    rule: str | None = None


def of_problems(sentence: Sentence) -> list[Blame]:
    return [Blame(f"{problem.kind}: {problem.message}") for problem in sentence.problems]


def of_role(argument: Argument) -> Blame:
    """A rule is named only if the argument would be otherwise without it."""
    explanation, said = argument.explain(), f"“{argument.text}” is {argument.role}"
    rival = explanation.runner_up
    if explanation.decided_by == "rule":
        return Blame(f"{said} by {argument.rule}", argument.rule)
    if explanation.decided_by == "restriction" and rival.restriction:
        return Blame(
            f"{said}, since as {rival.role} it breaks {rival.restriction}", rival.restriction
        )
    return Blame(f"{said} by {_DECIDERS[explanation.decided_by]}")


def of_frame(named: NamedWords, verb: str, wanted: Roles) -> Iterator[Blame]:
    if (frame := named.nearest_frame(verb, wanted)) is None:
        if named.places(verb):
            yield from of_word(named, verb)
        else:
            yield Blame(f"no frame has the lemma or form “{verb}”")
        return
    for roles, word in wanted.items():
        if named.fills(frame, roles, word):
            continue
        places = named.places(word) if isinstance(word, str) else set()
        yield from (of_role(a) for a in frame if a.head in places or a.role in roles.split("|"))
        if not isinstance(word, str):
            continue
        if all(argument.head not in places for argument in frame):
            yield from of_word(named, word)
            if any(analysed.head == frame.head for analysed in named.words(word)):
                yield Blame("no role was proposed for it, or having none is likelier")
        yield from of_dropped(named, {verb: {roles: word}})


def of_word(named: NamedWords, form: str) -> Iterator[Blame]:
    if not named.places(form):
        yield Blame(f"“{form}” is not a word of the text, in that spelling and case")
    for word in named.words(form):
        head = "" if word.head is None else f" of “{named.text(word.head)}”"
        yield Blame(f"the parse has “{form}” as {word.pos}, {word.relation}{head}")


def of_dropped(named: NamedWords, wanted: Frames) -> Iterator[Blame]:
    for dropped in named.sentence.dropped:
        if named.has(dropped.frames, wanted):
            broken = (v for frame in dropped.frames for v in frame.violations)
            rule = next((v.restriction for v in broken if v.reason == dropped.reason), None)
            yield Blame(f"dropped: {dropped.reason}", rule)


def of_rivals(named: NamedWords) -> Iterator[Blame]:
    best = {(frame.predicate, a.role, a.head) for frame in named.frames for a in frame}
    for number, reading in enumerate(named.sentence.readings[1:], 2):
        for frame in reading.frames:
            for argument in frame:
                if (frame.predicate, argument.role, argument.head) not in best:
                    cause, rule = of_role(argument)
                    yield Blame(f"in reading {number}, {cause}", rule)


def of_violations(named: NamedWords) -> list[Blame]:
    """The restrictions that are broken or, if none is, those that are met."""
    broken = [Blame(v.reason, v.restriction) for f in named.frames for v in f.violations]
    met = [
        Blame(f"“{argument.text}” meets {restriction.name}", restriction.name)
        for frame in named.frames
        for argument in frame
        for restriction in argument.restrictions
    ]
    return broken or met or [Blame("no restriction applies")]


def of_sense(word: Word, allowed: list[str]) -> Iterator[Blame]:
    if not (ranked := word.senses):
        return
    best, wanted = ranked[0], next((sense for sense in ranked if sense.sense in allowed), None)
    if wanted is None:
        yield Blame(f"as {word.pos}, “{word.lemma}” has no such sense; see `semantics lookup`")
    elif best.rule and best.parts.get("rule", 0) > 0:
        yield Blame(f"{best.sense} was chosen by {best.rule}", best.rule)
    elif wanted.rule and wanted.parts.get("rule", 0) < 0:
        yield Blame(f"{wanted.sense} was ruled against by {wanted.rule}", wanted.rule)
    else:
        gaps = (f"{k} {wanted.parts.get(k, 0) - value:+.1f}" for k, value in best.parts.items())
        yield Blame(f"{wanted.sense} is ranked {ranked.index(wanted) + 1}: {', '.join(gaps)}")
