"""When something happened, as far as is needed to put events in order."""

from collections.abc import Iterable, Sequence
from typing import Any

from semantics.qa.store.facts import Change, Fact

_YEAR = 13 * 32 * 24.0  # hours, in a calendar whose only use is its order
_AFTER_EVERY_DATE = 3000  # the year of `today`


def period(fact: Fact, settings: dict[str, Any], today: float = 0.0) -> tuple[float, float] | None:
    """Its start in hours from the start of today, and its length. A dated text has its `today`."""
    phrases = [p for p in fact.phrases if p.kind == "time" or p.role == "time"]
    phrases = [p for p in phrases if p.slot not in ("subject", "attribute") and p.kind != "clause"]
    words = [word for phrase in phrases for word in sorted(phrase.words)]
    if date := _date(words, settings["months"]):
        return date
    day = next((settings["days"][w] for w in words if w in settings["days"]), None)
    if day is None and settings["last_word"] in words:
        back = next((settings["last"][w] for w in words if w in settings["last"]), 0)
        day = (back, -back)
    if part := next((settings["parts"][w] for w in words if w in settings["parts"]), None):
        return today + (day[0] if day else 0) + part[0], part[1]
    return (today + day[0], day[1]) if day and day[1] else None


def _date(words: Sequence[str], months: list[str]) -> tuple[float, float] | None:
    numbers = [int(word) for word in words if word.isdecimal() and len(word) <= 4]
    year = next((n for n in numbers if 1000 <= n < _AFTER_EVERY_DATE), None)
    if year is None:
        return None
    month = next((months.index(word) + 1 for word in words if word in months), 0)
    day = next((n for n in numbers if n <= 31), 0) if month else 0
    return _hours(year, month, day), 24 if day else 32 * 24 if month else _YEAR


def hours_at(date: str) -> float:
    """The start of a date in ISO 8601, on the same scale."""
    return _hours(*map(int, date.split("-")))


def _hours(year: int, month: int = 0, day: int = 0) -> float:
    return (year - _AFTER_EVERY_DATE) * _YEAR + (month * 32 + day) * 24


def in_time_order(told: Iterable[Change]) -> list[tuple[float, Change]]:
    """An event without a time follows everything that was told before it."""
    latest, timed = -float("inf"), []
    for event in told:
        latest = latest if event.time is None else max(latest, event.time)
        timed.append((latest if event.time is None else event.time, event))
    return sorted(timed, key=lambda pair: pair[0])
