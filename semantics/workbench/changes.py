"""What differs between two analyses of one sentence."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from semantics.results import Frame, Reading, Sentence, Word
from semantics.workbench.notation import frames_text, full_frame_text

KINDS = ("frame", "sense", "reading", "entry", "dropped", "judgement", "sentence", "example")
WAYS = ("lost", "gained", "changed")


@dataclass(frozen=True)
class Change:
    """One thing that differs; a side that lacks it is None."""

    kind: str  # one of KINDS
    before: str | None
    after: str | None
    rules: tuple[str, ...] = ()  # from `Causes`, its causes; else those that only one side shows

    @property
    def way(self) -> str:
        return "gained" if self.before is None else "lost" if self.after is None else "changed"


class _Item(NamedTuple):
    """One side of a change."""

    value: object  # what is compared
    text: str
    rules: Callable[[], list[tuple[object, str]]] = list  # each with what it decided; slow


_Side = dict[Hashable, _Item]


def changes(before: Sentence, after: Sentence, is_traced: bool = True) -> list[Change]:
    """Frames and senses are those of the best reading. Probabilities are not compared.

    is_traced: if false, no time is spent on the `rules`.
    """
    return [
        *_compare("frame", _frames(before), _frames(after), is_traced),
        *_compare("sense", *_changed_senses(before, after), is_traced),
        *_readings(before, after),
        *_entries(before, after),
        *_compare("dropped", _dropped(before), _dropped(after)),
        *_compare("judgement", _judgement(before), _judgement(after)),
    ]


def differ(before: Sentence, after: Sentence) -> bool:
    """Whether anything changes, down to a lemma, a tag or an arc."""
    old, new = (
        [(w.lemma, w.pos, w.head, w.relation) for w in s.best.words] if s.readings else []
        for s in (before, after)
    )
    return old != new or bool(changes(before, after, is_traced=False))


def notable(differences: list[Change], before: Sentence, after: Sentence) -> list[Change]:
    """Those worth showing: a lone reading changes with its frames, which say it better."""
    is_lone = len(before.readings) == len(after.readings) == 1
    return [change for change in differences if not (is_lone and change.kind == "reading")]


def _compare(kind: str, old: _Side, new: _Side, is_traced: bool = False) -> Iterator[Change]:
    for key in old | new:
        was, now = old.get(key), new.get(key)
        if not (was and now and was.value == now.value):
            rules = _one_sided_rules(was, now) if is_traced else ()
            yield Change(kind, was.text if was else None, now.text if now else None, rules)


def _one_sided_rules(was: _Item | None, now: _Item | None) -> tuple[str, ...]:
    had, has = was.rules() if was else [], now.rules() if now else []
    one_sided = [r for r in has if r not in had] or [r for r in had if r not in has]
    return tuple(dict.fromkeys(rule for _, rule in one_sided))


def _roles(frame: Frame) -> Hashable:
    return frame.predicate, tuple((argument.role, argument.head) for argument in frame)


def _frames(sentence: Sentence) -> _Side:
    items: _Side = {}
    seen = Counter[int]()  # an elided verb's frame has the predicate of the one it repeats
    for frame in sentence.best.frames if sentence.readings else ():
        text = full_frame_text(sentence, frame)
        seen[frame.predicate] += 1
        item = _Item((_roles(frame), text), text, partial(_rules_of, frame))
        items[frame.predicate, seen[frame.predicate]] = item
    return items


def _rules_of(frame: Frame) -> list[tuple[object, str]]:
    rules: list[tuple[object, str]] = [(v.kind, v.restriction) for v in frame.violations]
    for argument in frame:
        explanation = argument.explain()
        if explanation.decided_by == "rule":
            rules.append(((argument.role, argument.head), argument.rule))
        elif explanation.decided_by == "restriction" and explanation.runner_up.restriction:
            rules.append(((argument.role, argument.head), explanation.runner_up.restriction))
        rules += [(argument.head, r.name) for r in argument.restrictions if r.source == "user"]
    return rules


def _sense_rules(word: Word) -> list[tuple[object, str]]:
    return [(sense.sense, sense.rule) for sense in word.senses if sense.rule]


def _changed_senses(before: Sentence, after: Sentence) -> tuple[_Side, _Side]:
    old, new = (
        {word.index: word.sense for word in s.best.words if word.sense} if s.readings else {}
        for s in (before, after)
    )
    places = sorted({place for place, _ in old.items() ^ new.items()})
    return _senses(before, filter(old.get, places)), _senses(after, filter(new.get, places))


def _senses(sentence: Sentence, places: Iterable[int]) -> _Side:
    items: _Side = {}
    for place in places:
        word = sentence.best.words[place]
        text = f"{sentence.tokens[place].text}: {word.sense}"
        items[place] = _Item(word.sense, text, partial(_sense_rules, word))
    return items


def _readings(before: Sentence, after: Sentence) -> Iterator[Change]:
    """A reading has changed if another stands in its place, or if it has become the best."""

    def key(reading: Reading) -> Hashable:
        return tuple(map(_roles, reading.frames))

    def text(sentence: Sentence, number: int) -> str:
        return f"{number + 1}. {frames_text(sentence, sentence.readings[number].frames)}"

    old, new = ([key(reading) for reading in s.readings] for s in (before, after))
    lost = [text(before, n) for n, roles in enumerate(old) if roles not in new]
    gained = [text(after, n) for n, roles in enumerate(new) if roles not in old]
    yield from (Change("reading", was, now) for was, now in zip_longest(lost, gained))
    if new and new[0] in old and old[0] in new[1:]:
        yield Change("reading", text(before, old.index(new[0])), text(after, 0))


def _entries(before: Sentence, after: Sentence) -> Iterator[Change]:
    """A frame that keeps its sense, and has another roleset or class."""
    old, new = (
        {(f.predicate, f.lemma, f.sense): f for f in s.best.frames} if s.readings else {}
        for s in (before, after)
    )
    for key in filter(new.__contains__, old):
        was, now = (
            f"{f.lemma}: {f.roleset or 'no roleset'}, {f.verb_class or 'no class'}"
            for f in (old[key], new[key])
        )
        if was != now:
            yield Change("entry", was, now)


def _dropped(sentence: Sentence) -> _Side:
    return {d.reason: _Item(d.reason, d.reason) for d in sentence.dropped}


def _judgement(sentence: Sentence) -> _Side:
    text = "grammatical" if sentence.grammatical else "ungrammatical"
    return {"": _Item(text, text)}
