"""The dates, sums of money, percentages and numbers of a sentence."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from semantics.entities.dates import DateReader
from semantics.entities.numbers import Number, NumberReader
from semantics.knowledge.lexemes import Lexeme
from semantics.parsing.joining import Name
from semantics.text.sentences import Segment


class Value(NamedTuple):
    """A date, a time or an amount."""

    kind: str
    first: int
    end: int
    value: str | int | float | None
    unit: str | None = None


class _Amount(NamedTuple):
    """A number, with what the words around it say that it measures."""

    kind: str
    first: int
    number: Number  # which ends where the whole amount does
    unit: str | None = None
    divisor: int = 1  # 100 for cents


class ValueFinder:
    """Reads values by the word lists of a language's entities.toml."""

    def __init__(self, lists: dict[str, Any]) -> None:
        self._number, self._date = NumberReader(lists["numbers"]), DateReader(lists["dates"])
        self._ranges = frozenset(lists["numbers"]["ranges"])
        self._percent = frozenset(lists["numbers"]["percent"])
        self._before_pronoun = frozenset(lists["numbers"]["before_pronoun"])
        money = lists["money"]
        codes = {code: code.upper() for code in money["codes"]}
        self._signs: dict[str, str] = money["signs"] | codes
        self._currencies: dict[str, str] = money["words"] | self._signs
        self._hundredths: dict[str, str] = money["hundredths"]
        self._countries: dict[str, str] = money["countries"]
        self._weighing = frozenset(money["weighing"])
        self._signals = self._date.words | self._number.scales.keys()

    def __call__(
        self, words: Sequence[Lexeme], segment: Segment, names: Sequence[Name]
    ) -> list[Value]:
        """In order. A value may hold a name, as US$5 does, but a name holds no value."""
        signals = self._signals
        places = [
            place
            for place, word in enumerate(words)
            if word.pos == "NUM" or word.word in signals or word.word[0] in "0123456789"
        ]
        values: list[Value] = []
        for place in places:
            reached = values[-1].end if values else 0
            value = self._value(words, segment, place) if place >= reached else None
            if value is None or any(_outweighs(name, value) for name in names):
                continue
            if values and (total := self._total(values[-1], value, words)):
                values[-1] = total
            else:
                values.append(value._replace(first=max(value.first, reached)))
        return values

    def _total(self, whole: Value, part: Value, words: Sequence[Lexeme]) -> Value | None:
        """Five dollars and twenty cents is one sum."""
        is_next = [word.word for word in words[whole.end : part.first]] in ([], ["and"])
        is_in_words = words[whole.end - 1].key in self._currencies
        if not (is_next and is_in_words and words[part.end - 1].key in self._hundredths):
            return None
        total = Decimal(str(whole.value)) + Decimal(str(part.value))
        return whole._replace(end=part.end, value=_plain_number(total))

    def _value(self, words: Sequence[Lexeme], segment: Segment, place: int) -> Value | None:
        is_priced = place > 0 and words[place - 1].word in self._signs
        if not is_priced and (moment := self._date(words, place)):
            return Value(*moment)
        if words[place].word == "one" and place and words[place - 1].word in self._before_pronoun:
            return None
        amount = self._amount(words, segment, place)
        is_bare = amount is None or (amount.kind == "number" and amount.number.end == place + 1)
        if amount:
            amount = self._in_range(amount, words, segment)
            is_bare = is_bare and amount.kind == "number"
        if is_bare and (year := self._date.year(words, place)):
            return Value(*year)
        if amount is None:
            return None
        value = _plain_number(amount.number.value / amount.divisor)
        return Value(amount.kind, amount.first, amount.number.end, value, amount.unit or None)

    def _amount(self, words: Sequence[Lexeme], segment: Segment, place: int) -> _Amount | None:
        first = _with_article(words, place) if words[place].word in self._number.scales else place
        sign = self._signs.get(words[first - 1].word) if first else None
        if (number := self._number(words, first, sign is not None)) is None:
            return None
        if sign:
            first -= 1
            if first and not segment.has_space_after(first - 1):
                country = self._countries.get(words[first - 1].word)
                first, sign = (first - 1, country) if country else (first, sign)
        if _is_negative(words, segment, first):
            first, number = first - 1, number._replace(value=-number.value)
        amount = self._with_unit(words, first, number)
        return (
            amount if amount.kind == "money" or not sign else _Amount("money", first, number, sign)
        )

    def _with_unit(self, words: Sequence[Lexeme], first: int, number: Number) -> _Amount:
        """By the words after the number: percent, dollars, Swiss francs, cents."""
        at = number.end + 1 if _key_at(words, number.end) == "-" else number.end
        key, next_key = _key_at(words, at), _key_at(words, at + 1)
        if key in self._percent or f"{key} {next_key}" in self._percent:
            end = at + (1 if key in self._percent else 2)
            return _Amount("percent", first, number._replace(end=end))
        country = self._countries.get(key) if len(key) > 1 else None
        at, key = (at + 1, next_key) if country else (at, key)
        number_and_unit = number._replace(end=at + 1)
        if key in self._hundredths:
            return _Amount("money", first, number_and_unit, country or self._hundredths[key], 100)
        is_next_price = key in self._signs and _key_at(words, at + 1)[:1].isdigit()
        if key in self._currencies and not is_next_price and not self._is_weight(words, at):
            return _Amount("money", first, number_and_unit, country or self._currencies[key])
        return _Amount("number", first, number)

    def _is_weight(self, words: Sequence[Lexeme], unit: int) -> bool:
        if words[unit].key != "pound":
            return False
        around = (word.key for word in words[max(0, unit - 6) : unit + 3])
        return _key_at(words, unit + 1) == "of" or not self._weighing.isdisjoint(around)

    def _in_range(self, amount: _Amount, words: Sequence[Lexeme], segment: Segment) -> _Amount:
        """The lower end of "5 to 10 million dollars" has the upper end's scale and unit."""
        end = amount.number.end
        if _key_at(words, end) not in self._ranges or end + 1 == len(words):
            return amount
        start = end + 2 if _key_at(words, end + 1) in self._signs else end + 1
        upper = self._amount(words, segment, start) if start < len(words) else None
        if upper is None or amount.number.scale > 1:
            return amount
        if not 0 < amount.number.value < upper.number.value / upper.number.scale:
            return amount
        number = amount.number._replace(value=amount.number.value * upper.number.scale)
        measured = upper if amount.kind == "number" else amount
        return measured._replace(first=amount.first, number=number)


def _outweighs(name: Name, value: Value) -> bool:
    if name.end <= value.first or value.end <= name.first:
        return False
    is_inside = value.first <= name.first and name.end <= value.end
    is_same = (name.first, name.end) == (value.first, value.end)  # June may be a woman
    return not is_inside or (is_same and name.kind == "person")


def _key_at(words: Sequence[Lexeme], place: int) -> str:
    return words[place].key if place < len(words) else ""


def _with_article(words: Sequence[Lexeme], scale: int) -> int:
    """Where "a million" or "half a million" starts."""
    if not scale or words[scale - 1].word != "a":
        return scale
    return scale - 2 if scale > 1 and words[scale - 2].word == "half" else scale - 1


def _is_negative(words: Sequence[Lexeme], segment: Segment, first: int) -> bool:
    """A minus sign touches its number, and not the word before it."""
    if not first or words[first - 1].word != "-" or segment.has_space_after(first - 1):
        return False
    return first == 1 or segment.has_space_after(first - 2) or words[first - 2].word == "("


def _plain_number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() and abs(value) < 2**63 else float(value)
