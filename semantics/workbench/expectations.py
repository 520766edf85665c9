"""Hold a sentence's analysis against what an example expects, and say what is to blame."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from semantics.results import Frame, Sentence, Word
from semantics.workbench.notation import counted, frames_text

Roles = dict[str, str | bool]  # "role|role": the head word, or False for none
Frames = dict[str, Roles]  # by verb
Blame = tuple[str, str | None]  # a cause, and the rule that it names
Miss = tuple[str, str, Iterable[Blame]]  # expected, found, why


@dataclass(frozen=True)
class Failure:
    key: str  # the expectation that does not hold
    expected: str
    found: str
    causes: tuple[str, ...]
    rules: tuple[str, ...]  # those that the causes name


def failures(expected: dict[str, Any], sentence: Sentence) -> Iterator[Failure]:
    judge = _Judge(sentence)
    for key, value in expected.items():
        for wanted, found, blamed in getattr(judge, key)(value):
            causes = dict(blamed if sentence.readings else judge.problems())
            rules = dict.fromkeys(filter(None, causes.values()))
            yield Failure(key, wanted, found, tuple(causes), tuple(rules))


def _wanted_text(frames: Frames) -> str:
    return " ".join(
        f"{verb}({', '.join(f'{r}={word}' if word else f'no {r}' for r, word in roles.items())})"
        for verb, roles in frames.items()
    )


class _Judge:
    """Has a method for each key of an example, which yields what does not hold."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._frames = sentence.best.frames if sentence.readings else ()

    def frames(self, wanted: Frames) -> Iterator[Miss]:
        for verb, roles in wanted.items():
            if not self._has(self._frames, {verb: roles}):
                found = frames_text(self._sentence, self._of(self._frames, verb) or self._frames)
                yield _wanted_text({verb: roles}), found, self._blame_frame(verb, roles)

    def readings(self, wanted: list[Frames]) -> Iterator[Miss]:
        readings = self._sentence.readings
        options = [[n for n, r in enumerate(readings) if self._has(r.frames, w)] for w in wanted]
        if not _each_has_its_own(options):
            causes = (cause for frames in wanted for cause in self._blame_dropped(frames))
            yield " / ".join(map(_wanted_text, wanted)), self._all_readings(), causes

    def reading_count(self, wanted: int) -> Iterator[Miss]:
        readings = self._sentence.readings
        if len(readings) != wanted:
            found = f"{len(readings)}: {self._all_readings()}"
            causes = self._blame_dropped({}) if len(readings) < wanted else self._blame_rivals()
            yield counted(wanted, "reading"), found, causes

    def dropped(self, wanted: Frames) -> Iterator[Miss]:
        sentence = self._sentence
        if not any(d.reason and self._has(d.frames, wanted) for d in sentence.dropped):
            found = " / ".join(frames_text(sentence, d.frames) for d in sentence.dropped)
            is_kept = any(self._has(reading.frames, wanted) for reading in sentence.readings)
            cause = "it was kept" if is_kept else "no likely parse and role rule proposed it"
            yield _wanted_text(wanted), found or "nothing dropped", [(cause, None)]

    def status(self, wanted: dict[str, dict[str, object]]) -> Iterator[Miss]:
        def text(verb: str, values: dict[str, object]) -> str:
            return f"{verb}: " + ", ".join(f"{k}={str(v).lower()}" for k, v in values.items())

        for verb, values in wanted.items():
            found = [{key: getattr(f, key) for key in values} for f in self._of(self._frames, verb)]
            if values not in found:
                shown = " / ".join(text(verb, own) for own in found) or "no such frame"
                yield text(verb, values), shown, () if found else self._blame_frame(verb, {})

    def senses(self, wanted: dict[str, list[str]]) -> Iterator[Miss]:
        for form, allowed in wanted.items():
            words = self._words(form)
            if not any(word.sense in allowed for word in words):
                found = ", ".join(word.sense or "no sense" for word in words) or "no such word"
                causes = [cause for word in words for cause in _blame_sense(word, allowed)]
                yield f"{form}: {' or '.join(allowed)}", found, causes or self._blame_word(form)

    def violation(self, wanted: str | bool) -> Iterator[Miss]:
        violations = [violation for frame in self._frames for violation in frame.violations]
        kinds = [violation.kind for violation in violations]
        if wanted not in kinds if wanted else kinds:
            causes: list[Blame] = [(v.reason, v.restriction) for v in violations] or [
                (f"“{argument.text}” meets {restriction.name}", restriction.name)
                for frame in self._frames
                for argument in frame
                for restriction in argument.restrictions
            ]
            found = ", ".join(kinds) or "no violation"
            yield str(wanted or "no violation"), found, causes or [("no restriction applies", None)]

    def grammatical(self, wanted: bool) -> Iterator[Miss]:
        names = ["ungrammatical", "grammatical"]
        if self._sentence.grammatical != wanted:
            causes = self.problems() or [(f"the grammar allows {self._tree()}", None)]
            yield names[wanted], names[not wanted], causes

    def problems(self) -> list[Blame]:
        return [(f"{problem.kind}: {problem.message}", None) for problem in self._sentence.problems]

    def _tree(self) -> str:
        return self._sentence.best.tree if self._sentence.readings else ""

    def _all_readings(self) -> str:
        return " / ".join(frames_text(self._sentence, r.frames) for r in self._sentence.readings)

    def _places(self, form: str) -> set[int]:
        """The tokens that a whole word of the text overlaps; it may be several, or part of one."""
        return {
            place
            for found in re.finditer(rf"(?<!\w){re.escape(form)}(?!\w)", self._sentence.text)
            for place, token in enumerate(self._sentence.tokens)
            if found.start() < token.end and token.start < found.end()
        }

    def _words(self, form: str) -> list[Word]:
        if not self._sentence.readings:
            return []
        return [self._sentence.best.words[place] for place in sorted(self._places(form))]

    def _of(self, frames: Sequence[Frame], verb: str) -> list[Frame]:
        places = self._places(verb)
        return [
            f for f in frames if verb in (f.lemma, f.lemma.split("_")[0]) or f.predicate in places
        ]

    def _fills(self, frame: Frame, roles: str, word: str | bool) -> bool:
        heads = {argument.head for argument in frame if argument.role in roles.split("|")}
        return bool(heads & self._places(word)) if isinstance(word, str) else not heads

    def _has(self, frames: Sequence[Frame], wanted: Frames) -> bool:
        return all(
            any(
                all(self._fills(f, *slot) for slot in roles.items()) for f in self._of(frames, verb)
            )
            for verb, roles in wanted.items()
        )

    def _blame_frame(self, verb: str, wanted: Roles) -> Iterator[Blame]:
        if not (frames := self._of(self._frames, verb)):
            cause = f"no frame has the lemma or form “{verb}”"
            yield from self._blame_word(verb) if self._places(verb) else [(cause, None)]
            return
        frame = max(frames, key=lambda f: sum(self._fills(f, *slot) for slot in wanted.items()))
        for roles, word in wanted.items():
            if self._fills(frame, roles, word):
                continue
            places = self._places(word) if isinstance(word, str) else set()
            for a in frame:
                if a.head in places or a.role in roles.split("|"):
                    yield f"“{a.text}” is {a.role} by {a.rule}", a.rule
            if isinstance(word, str):
                if all(argument.head not in places for argument in frame):
                    yield from self._blame_word(word)
                    if any(own.head == frame.head for own in self._words(word)):
                        yield "no role was proposed for it, or having none is likelier", None
                yield from self._blame_dropped({verb: {roles: word}})

    def _blame_word(self, form: str) -> Iterator[Blame]:
        if not self._places(form):
            yield f"“{form}” is not a word of the text, in that spelling and case", None
        for word in self._words(form):
            head = "" if word.head is None else f" of “{self._sentence.tokens[word.head].text}”"
            yield f"the parse has “{form}” as {word.pos}, {word.relation}{head}", None

    def _blame_dropped(self, wanted: Frames) -> Iterator[Blame]:
        for dropped in self._sentence.dropped:
            if self._has(dropped.frames, wanted):
                broken = (v for frame in dropped.frames for v in frame.violations)
                rule = next((v.restriction for v in broken if v.reason == dropped.reason), None)
                yield f"dropped: {dropped.reason}", rule

    def _blame_rivals(self) -> Iterator[Blame]:
        best = {(frame.predicate, a.role, a.head) for frame in self._frames for a in frame}
        for number, reading in enumerate(self._sentence.readings[1:], 2):
            for frame in reading.frames:
                for a in frame:
                    if (frame.predicate, a.role, a.head) not in best:
                        yield f"in reading {number}, “{a.text}” is {a.role} by {a.rule}", a.rule


def _blame_sense(word: Word, allowed: list[str]) -> Iterator[Blame]:
    if not (ranked := word.senses):
        return
    best, wanted = ranked[0], next((sense for sense in ranked if sense.sense in allowed), None)
    if wanted is None:
        yield f"as {word.pos}, “{word.lemma}” has no such sense; see `semantics lookup`", None
    elif best.rule and best.parts.get("rule", 0) > 0:
        yield f"{best.sense} was chosen by {best.rule}", best.rule
    elif wanted.rule and wanted.parts.get("rule", 0) < 0:
        yield f"{wanted.sense} was ruled against by {wanted.rule}", wanted.rule
    else:
        gaps = (f"{k} {wanted.parts.get(k, 0) - value:+.1f}" for k, value in best.parts.items())
        yield f"{wanted.sense} is ranked {ranked.index(wanted) + 1}: {', '.join(gaps)}", None


def _each_has_its_own(options: list[list[int]]) -> bool:
    """Whether every list can be given a different one of its numbers: a bipartite matching."""
    holder: dict[int, int] = {}

    def place(entry: int, tried: set[int]) -> bool:
        for number in options[entry]:
            if number not in tried:
                tried.add(number)
                if number not in holder or place(holder[number], tried):
                    holder[number] = entry
                    return True
        return False

    return all(place(entry, set()) for entry in range(len(options)))
