"""Dates and times of day, in ISO 8601 as far as the text gives them."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from semantics.knowledge.lexemes import Lexeme

_YEAR = re.compile(r"1[0-9]{3}|20[0-9]{2}")
_SHORT_YEAR = re.compile(r"[0-9]{2}")
_ERA_YEAR = re.compile(r"[1-9][0-9]{0,3}")
_DECADE = re.compile(r"(1[0-9]{2}|20[0-9])0'?s")
_DAY = re.compile(r"([0-3]?[0-9])(?:st|nd|rd|th)?")
_YEAR_FIRST = re.compile(r"([12][0-9]{3})([-/.])([0-9]{1,2})\2([0-9]{1,2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([/.])([0-9]{1,2})\2([12][0-9]{3}|(?<=/)[0-9]{2})")
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3])(?:[:.]([0-5][0-9])(:[0-5][0-9])?)?")
_HALF_DAYS = {"am": 0, "pm": 12}
_ERAS = {"bc": -1, "bce": -1, "ad": 1, "ce": 1}
_LONGEST = 6  # tokens
_LEAP_YEAR = 2000  # in which a day without a year is checked


class Moment(NamedTuple):
    """A date or a time that was read."""

    kind: str
    first: int
    end: int
    value: str | None


class DateReader:
    """Reads the date or time that a word is the first sign of, if it is."""

    def __init__(self, lists: dict[str, Any]) -> None:
        months: dict[str, int] = lists["months"]
        self._months = months | {f"{name}.": number for name, number in months.items()}
        self._days = frozenset(lists["days"])
        self._before_years = frozenset(lists["before_years"])
        self._ordinals = {word: day for day, word in enumerate(lists["ordinals"], 1)}
        self.words = self._days | self._months.keys() | self._ordinals.keys()

    def __call__(self, words: Sequence[Lexeme], place: int) -> Moment | None:
        texts = [word.word for word in words[place : place + _LONGEST]]
        texts += [""] * (_LONGEST - len(texts))
        if texts[1] == "of" and (day := self._ordinals.get(texts[0])):
            texts[0] = str(day)
            is_compound = place > 0 and words[place - 1].word == "-"  # the twenty-third
            return None if is_compound else self._day_first(words, texts, place)
        word = words[place]
        if word.word in self._days:
            return Moment("date", place, place + 1, None)
        if word.word in self._months:
            moment = self._month_first(texts, place)
            is_alone = moment.end == place + 1  # and may be the verb in "we may march"
            return None if is_alone and word.pos != "PROPN" else moment
        return (
            self._day_first(words, texts, place)
            or _in_era(words, texts, place)
            or _in_figures(word.word, place)
            or _time_of_day(texts, place)
        )

    def year(self, words: Sequence[Lexeme], place: int) -> Moment | None:
        """A year by itself, unless it counts the noun after it: 2000 workers."""
        text = words[place].word
        if decade := _DECADE.fullmatch(text):
            return Moment("date", place, place + 1, f"{decade[1]}X")
        if not _YEAR.fullmatch(text):
            return None
        rest = [word.word for word in words[place + 1 : place + 3]]
        if (
            len(rest) == 2
            and rest[0] == "-"
            and _SHORT_YEAR.fullmatch(rest[1])
            and rest[1] > text[2:]
        ):
            return Moment("date", place, place + 3, f"{text}/{text[:2]}{rest[1]}")  # 1998-99
        following = [word for word in words[place + 1 : place + 3] if word.pos != "ADJ"][:1]
        counts = any(word.xpos == "NNS" for word in following)
        if counts and not (place and words[place - 1].word in self._before_years):
            return None
        return Moment("date", place, place + 1, text)

    def _month_first(self, texts: list[str], place: int) -> Moment:
        """March, March 2019, March 3, March 3rd, 2019, or March 3-5, 2019."""
        month, *rest = texts
        if rest[1] in ("-", "--") and (
            days := _days(rest[0], rest[2], rest[3:], self._months[month])
        ):
            interval, size = days
            return Moment("date", place, place + 4 + size, interval)
        if (day := _DAY.fullmatch(rest[0])) and _iso(None, self._months[month], int(day[1])):
            year, size = _year_in(rest[1:])
            value = _iso(year, self._months[month], int(day[1]))
            return Moment("date", place, place + 2 + size, value)
        year, size = _year_in(rest)
        return Moment("date", place, place + 1 + size, _iso(year, self._months[month], None))

    def _day_first(self, words: Sequence[Lexeme], texts: list[str], place: int) -> Moment | None:
        """3 March, or 3rd of March 2019."""
        at = 2 if texts[1] in ("of", "-") else 1
        day, month = _DAY.fullmatch(texts[0]), self._months.get(texts[at])
        if not day or not month or words[place + at].pos in ("AUX", "VERB"):
            return None
        year, size = _year_in(texts[at + 1 :])
        value = _iso(year, month, int(day[1]))
        return Moment("date", place, place + at + 1 + size, value) if value else None


def _days(first: str, last: str, rest: list[str], month: int) -> tuple[str, int] | None:
    """An interval of days in a month, and how many of the `rest` its year takes."""
    year, size = _year_in(rest)
    days = [int(day[1]) for text in (first, last) if (day := _DAY.fullmatch(text))]
    ends = [end for day in days if (end := _iso(year, month, day))]
    return ("/".join(ends), size) if len(ends) == 2 and ends[0] < ends[1] else None


def _in_era(words: Sequence[Lexeme], texts: list[str], place: int) -> Moment | None:
    """476 AD, or 44 BC, which ISO 8601 counts as -0043."""
    era = _ERAS.get(texts[1].replace(".", ""))
    if era is None or words[place + 1].is_lower or not _ERA_YEAR.fullmatch(texts[0]):
        return None
    year = int(texts[0]) if era > 0 else 1 - int(texts[0])
    return Moment("date", place, place + 2, f"{year:04}" if year >= 0 else f"{year:05}")


def _year_in(texts: list[str]) -> tuple[int | None, int]:
    """The year that the words start with, and how many of them it takes."""
    skipped = 1 if texts[0] in (",", "of", "-") else 0
    return (int(texts[skipped]), skipped + 1) if _YEAR.fullmatch(texts[skipped]) else (None, 0)


def _iso(year: int | None, month: int, day: int | None) -> str | None:
    """None for a day that does not exist. A date with no year starts with `--`."""
    try:
        text = date(year or _LEAP_YEAR, month, 1 if day is None else day).isoformat()
    except ValueError:
        return None
    text = text if day else text[:7]
    return text if year else "-" + text[4:]


def _in_figures(text: str, place: int) -> Moment | None:
    """03/04/2019 has no value, since it may be in March or in April; nor has a two-digit year."""
    if match := _YEAR_FIRST.fullmatch(text):
        year, _, month, day = match.groups()
        return Moment("date", place, place + 1, _iso(int(year), int(month), int(day)))
    if not (match := _YEAR_LAST.fullmatch(text)):
        return None
    one, _, other, year = match.groups()
    readings = {_iso(int(year), int(m), int(d)) for m, d in ((one, other), (other, one))} - {None}
    value = readings.pop() if len(readings) == 1 and len(year) == 4 else None
    return Moment("date", place, place + 1, value)


def _time_of_day(texts: list[str], place: int) -> Moment | None:
    """17:30, or 5 pm."""
    half_day = _HALF_DAYS.get(texts[1].replace(".", ""))
    if (half_day is None and ":" not in texts[0]) or not (clock := _CLOCK.fullmatch(texts[0])):
        return None
    hour, minutes, seconds = clock.groups("")
    hours = int(hour) if half_day is None or int(hour) > 12 else int(hour) % 12 + half_day
    end = place + (1 if half_day is None else 2)
    return Moment("time", place, end, f"{hours:02}:{minutes or '00'}{seconds}")
