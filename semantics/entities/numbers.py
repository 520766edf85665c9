"""Numbers in digits or in words: 4.5 million, two hundred, 7-1/2, half a million."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from text_to_num import text2num

from semantics.knowledge.lexemes import Lexeme

_DIGITS = re.compile(r"(\d{1,3}(?:(?:,\d\d)*,\d{3})+|\d{0,18})(\.\d{1,18})?([a-z]{1,3})?", re.ASCII)
_FRACTION = re.compile(r"(\d{1,2})[/⁄]([1-9]\d?)")
_MOST_WORDS = 16  # in one number


class Number(NamedTuple):
    """A number that was read, and the token after it."""

    value: Decimal
    end: int
    scale: int = 1  # that the value has been multiplied by, as a range's other end may be too


class NumberReader:
    """Reads the number that starts at a word, if one does."""

    def __init__(self, lists: dict[str, Any]) -> None:
        self.scales: dict[str, int] = lists["scales"]
        self._money_scales = self.scales | lists["suffixes"]
        self._fractions = {word: Decimal(str(part)) for word, part in lists["fractions"].items()}

    def __call__(self, words: Sequence[Lexeme], place: int, is_money: bool) -> Number | None:
        """`is_money`: a currency's sign came before it, so that m means million."""
        texts = [word.word for word in words[place : place + _MOST_WORDS]]
        scales = self._money_scales if is_money else self.scales
        number = _in_digits(texts, scales) or self._in_words(texts)
        if number is None:
            return None
        value, end, scale = number
        if texts[end : end + 2] == ["and", "a"] and (part := self._fraction_at(texts, end + 2)):
            value, end = value + part * scale, end + 3
        while end < len(texts) and (factor := scales.get(texts[end])):
            value, end, scale = value * factor, end + 1, scale * factor
        return Number(value, place + end, scale)

    def _fraction_at(self, texts: list[str], place: int) -> Decimal | None:
        return self._fractions.get(texts[place]) if place < len(texts) else None

    def _in_words(self, texts: list[str]) -> Number | None:
        first, *rest = texts
        if first in self._fractions and rest[:1] == ["a"] and rest[1:] and rest[1] in self.scales:
            return Number(self._fractions[first], 2)
        if first == "a" and rest and rest[0] in self.scales:
            return self._in_words(["one", *rest])
        longest = None
        for end, text in enumerate(texts, 1):
            if text in ("and", "-") and end > 1:
                continue
            try:
                value = text2num(" ".join(texts[:end]).replace(" - ", " "), "en")
            except ValueError:
                break
            longest = Number(Decimal(value), end, self.scales.get(text, 1))
        return longest


def _in_digits(texts: list[str], scales: dict[str, int]) -> Number | None:
    if (part := _fraction(texts[0])) is not None:
        return Number(part, 1)
    if not (match := _DIGITS.fullmatch(texts[0])):
        return None
    whole, decimals, suffix = match.groups("")
    if not (whole or decimals) or (suffix and suffix not in scales):
        return None
    value = Decimal(whole.replace(",", "") + decimals)
    if suffix:
        return Number(value * scales[suffix], 1, scales[suffix])
    end = 3 if texts[1:2] == ["-"] else 2  # of a mixed number: 7-1/2, or 7 1/2
    if not decimals and len(texts) >= end and (part := _fraction(texts[end - 1])):
        return Number(value + part, end)
    return Number(value, 1)


def _fraction(text: str) -> Decimal | None:
    """Only a proper fraction counts, so that 24/7 is none."""
    if not (match := _FRACTION.fullmatch(text)):
        return None
    above, below = map(Decimal, match.groups())
    return above / below if above < below else None
