"""Hold a sentence's analysis against what an example expects."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from semantics.errors import InputError
from semantics.formats.table import counted
from semantics.results import Sentence
from semantics.workbench import blame
from semantics.workbench.blame import Blame
from semantics.workbench.named_words import Frames, NamedWords
from semantics.workbench.notation import frames_text
from semantics.workbench.suite_keys import OF_A_SENTENCE

Values = dict[str, object]  # by the name of a field


@dataclass(frozen=True)
class Failure:
    """An expectation that does not hold."""

    key: str
    expected: str
    found: str
    causes: tuple[str, ...]
    rules: tuple[str, ...]  # those that the causes name


class _Miss(NamedTuple):
    """A failure whose causes are yet to be worked out."""

    expected: str
    actual: str
    blamed: Iterable[Blame] = ()


def failures(expected: dict[str, Any], sentence: Sentence) -> Iterator[Failure]:
    judge = _Judge(sentence)
    for key in filter(OF_A_SENTENCE.__contains__, expected):
        for miss in getattr(judge, key)(expected[key]):
            causes = dict(miss.blamed if sentence.readings else blame.of_problems(sentence))
            rules = dict.fromkeys(filter(None, causes.values()))
            yield Failure(key, miss.expected, miss.actual, tuple(causes), tuple(rules))


def _wanted_text(frames: Frames) -> str:
    return " ".join(
        f"{verb}({', '.join(f'{r}={word}' if word else f'no {r}' for r, word in roles.items())})"
        for verb, roles in frames.items()
    )


def _values_text(name: str, values: Values) -> str:
    shown = {k: str(v).lower() if isinstance(v, bool) else v for k, v in values.items()}
    return f"{name}: " + ", ".join(f"{key}={value}" for key, value in shown.items())


def _values_of(result: object, keys: Iterable[str]) -> Values:
    """TOML has no null, so a suite writes false for it."""
    return {key: False if (value := getattr(result, key)) is None else value for key in keys}


class _Judge:
    """Has a method for each key of an example, which yields what does not hold."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence, self._named = sentence, NamedWords(sentence)

    def frames(self, wanted: Frames) -> Iterator[_Miss]:
        named = self._named
        for verb, roles in wanted.items():
            if not named.has(named.frames, {verb: roles}):
                actual = frames_text(self._sentence, named.frames_of(verb) or named.frames)
                yield _Miss(_wanted_text({verb: roles}), actual, blame.of_frame(named, verb, roles))

    def readings(self, wanted: list[Frames]) -> Iterator[_Miss]:
        named, readings = self._named, self._sentence.readings
        options = [[n for n, r in enumerate(readings) if named.has(r.frames, w)] for w in wanted]
        if not _each_has_its_own(options):
            causes = (cause for frames in wanted for cause in blame.of_dropped(named, frames))
            yield _Miss(" / ".join(map(_wanted_text, wanted)), self._all_readings(), causes)

    def reading_count(self, wanted: int) -> Iterator[_Miss]:
        named, count = self._named, len(self._sentence.readings)
        if count != wanted:
            causes = blame.of_dropped(named, {}) if count < wanted else blame.of_rivals(named)
            yield _Miss(counted(wanted, "reading"), f"{count}: {self._all_readings()}", causes)

    def dropped(self, wanted: Frames) -> Iterator[_Miss]:
        sentence, has = self._sentence, self._named.has
        if not any(d.reason and has(d.frames, wanted) for d in sentence.dropped):
            actual = " / ".join(frames_text(sentence, d.frames) for d in sentence.dropped)
            is_kept = any(has(reading.frames, wanted) for reading in sentence.readings)
            cause = "it was kept" if is_kept else "no likely parse and role rule proposed it"
            yield _Miss(_wanted_text(wanted), actual or "nothing dropped", [Blame(cause)])

    def status(self, wanted: dict[str, Values]) -> Iterator[_Miss]:
        for verb, values in wanted.items():
            statuses = [_values_of(frame, values) for frame in self._named.frames_of(verb)]
            if not statuses:
                causes = blame.of_frame(self._named, verb, {})
                yield _Miss(_values_text(verb, values), "no such frame", causes)
            elif values not in statuses:
                actual = " / ".join(_values_text(verb, status) for status in statuses)
                yield _Miss(_values_text(verb, values), actual)

    def entities(self, wanted: dict[str, Values]) -> Iterator[_Miss]:
        entities = self._sentence.entities
        for text, values in wanted.items():
            alike = [_values_of(entity, values) for entity in entities if entity.text == text]
            if values not in alike:
                others = [f"{entity.text}: {entity.kind}" for entity in entities]
                actual = " / ".join([_values_text(text, other) for other in alike] or others)
                yield _Miss(_values_text(text, values), actual or "no entities")

    def senses(self, wanted: dict[str, list[str]]) -> Iterator[_Miss]:
        for form, allowed in wanted.items():
            causes = [c for word in self._named.words(form) for c in blame.of_sense(word, allowed)]
            for miss in self._of_words({form: allowed}, "sense"):
                yield miss._replace(blamed=causes or miss.blamed)

    def lemmas(self, wanted: dict[str, list[str]]) -> Iterator[_Miss]:
        return self._of_words(wanted, "lemma")

    def pos(self, wanted: dict[str, list[str]]) -> Iterator[_Miss]:
        return self._of_words(wanted, "pos")

    def _of_words(self, wanted: dict[str, list[str]], field: str) -> Iterator[_Miss]:
        for form, allowed in wanted.items():
            values = [getattr(word, field) for word in self._named.words(form)]
            if not any(value in allowed for value in values):
                actual = ", ".join(value or f"no {field}" for value in values) or "no such word"
                causes = blame.of_word(self._named, form)
                yield _Miss(f"{form}: {' or '.join(allowed)}", actual, causes)

    def attachments(self, wanted: dict[str, list[str]]) -> Iterator[_Miss]:
        named = self._named
        for form, allowed in wanted.items():
            heads = [word.head for word in named.phrase_heads(form)]
            if not any(head in named.places(other) for head in heads for other in allowed):
                actual = ", ".join(f"on {named.text(head)}" for head in heads) or "no such word"
                causes = [c for word in (form, *allowed) for c in blame.of_word(named, word)]
                causes += blame.of_dropped(named, {})
                yield _Miss(f"{form}: on {' or '.join(allowed)}", actual, causes)

    def violation(self, wanted: str | bool) -> Iterator[_Miss]:
        kinds = [violation.kind for frame in self._named.frames for violation in frame.violations]
        if wanted not in kinds if wanted else kinds:
            actual = ", ".join(kinds) or "no violation"
            yield _Miss(str(wanted or "no violation"), actual, blame.of_violations(self._named))

    def grammatical(self, wanted: bool) -> Iterator[_Miss]:
        sentence = self._sentence
        if sentence.grammatical and not wanted:
            cause = Blame(f"the grammar allows {sentence.best.tree}")
            yield _Miss("ungrammatical", "grammatical", [cause])
        elif wanted and not sentence.grammatical:
            yield _Miss("grammatical", "ungrammatical", blame.of_problems(sentence))

    def formula(self, wanted: object) -> Iterator[_Miss]:
        """Variables may have other names."""
        if wanted not in (formulas := self._formulas()):
            yield _Miss(str(wanted), " / ".join(map(str, formulas)) or "no formula")

    def scopes(self, wanted: int) -> Iterator[_Miss]:
        if len(formulas := self._formulas()) != wanted:
            actual = f"{len(formulas)}: {' / '.join(map(str, formulas))}"
            yield _Miss(counted(wanted, "scope"), actual)

    def _formulas(self) -> tuple[object, ...]:
        try:
            return self._sentence.best.formulas
        except InputError:  # it has no reading, or nests too deeply
            return ()

    def _all_readings(self) -> str:
        return " / ".join(frames_text(self._sentence, r.frames) for r in self._sentence.readings)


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
