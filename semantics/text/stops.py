"""Where sentences end: at which full stops, and at which line breaks."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple, Protocol

import regex

from semantics.text.sentences import lines_of
from semantics.text.tokens import plain

_STOPS = frozenset(".!?…।॥")
_CLOSERS = frozenset("\"'’”»)]")
_LONGEST_ABBREVIATION = 5  # letters, in one that is not listed
_NARROWEST_WRAP = 30  # characters
_NO_VOWEL = regex.compile(r"[A-Z]?[b-df-hj-np-tv-xz]+")
_SYLLABLE = regex.compile(r"(?=\p{Lo})(?:\p{Lo}[\u094d\u09cd])*\p{Lo}\p{M}*")
_EMOTICON = regex.compile(r"[:;]-?[()DPp]|\p{Extended_Pictographic}.*")


class Dictionary(Protocol):
    """What the reader asks about words, which it gives in lower case."""

    def is_word(self, word: str) -> bool: ...
    def is_common_word(self, word: str) -> bool: ...
    def is_one_token(self, word: str) -> bool: ...


class Tokens(NamedTuple):
    """A block's text, and its tokens."""

    text: str
    forms: list[str]
    starts: list[int]

    def form(self, token: int) -> str:
        """Empty beyond either end."""
        return self.forms[token] if 0 <= token < len(self.forms) else ""

    def is_attached(self, token: int) -> bool:
        """Whether the token touches the one before it."""
        return self.starts[token] == self.starts[token - 1] + len(self.forms[token - 1])


class Stops:
    """Decides by the word lists of a language's text.toml, and by its dictionary."""

    def __init__(self, settings: dict[str, Any], dictionary: Dictionary) -> None:
        tokens, sentences = settings["tokens"], settings["sentences"]
        self._dictionary = dictionary
        self._titles = frozenset(f"{title}." for title in tokens["titles"])
        self._before_numbers = frozenset(tokens["before_numbers"])
        self._caseless = frozenset(tokens["caseless_abbreviations"])
        self._openers = frozenset(sentences["openers"])
        self._final_abbreviations = frozenset(f"{a}." for a in sentences["final_abbreviations"])
        self._continuers = frozenset(sentences["continuers"])
        self._lettered = frozenset(sentences["lettered"])
        self.joiners = frozenset(sentences["joiners"])
        self._short_words = self._openers | self.joiners | frozenset(sentences["short_words"])

    def is_word(self, word: str) -> bool:
        return word in self._short_words or self._dictionary.is_word(word)

    def abbreviations(self, tokens: Tokens) -> list[int]:
        """The full stops that belong to an abbreviation which the tokenizer does not list."""
        if "." not in tokens.forms[1:-1]:
            return []
        forms, stops = tokens.forms, set[int]()
        dots = [i for i in range(1, len(forms) - 1) if forms[i] == "." and tokens.is_attached(i)]
        for dot in reversed(dots):
            word, following = forms[dot - 1], forms[dot + 1]
            if len(word) == 1 and word.isupper():  # an initial, but not in "plan B."
                is_abbreviation = word != "I" and tokens.form(dot - 2).lower() not in self._lettered
            elif word.isascii():
                is_apart = not tokens.is_attached(dot + 1)  # unlike in Node.js
                is_word = following.rstrip(".").isalpha()  # or a listed abbreviation
                is_lower = is_apart and is_word and following[0].islower()
                goes_on = is_lower or following in ",;:" or dot + 2 in stops
                is_abbreviation = self._is_abbreviation(word, following, goes_on)
            else:
                is_abbreviation = self._is_caseless_abbreviation(word)
            if is_abbreviation:
                stops.add(dot)
        return sorted(stops)

    def _is_abbreviation(self, word: str, following: str, goes_on: bool) -> bool:
        if word.lower() in self._before_numbers and following[0].isdigit():
            return True
        if (
            not word.isalpha()
            or len(word) > _LONGEST_ABBREVIATION
            or word.lower() in self._short_words
        ):
            return False
        if _NO_VOWEL.fullmatch(word) and following.lower() not in self._openers:
            return goes_on or (len(word) > 1 and word[0].isupper())
        is_possible = goes_on and (following not in self._openers or following in self.joiners)
        is_listed = word.lower() in self._before_numbers
        return is_possible and (is_listed or not self._dictionary.is_common_word(word.lower()))

    def _is_caseless_abbreviation(self, word: str) -> bool:
        """Hindi, Marathi and Bengali shorten a word to its first syllable, and spell initials."""
        is_syllable = _SYLLABLE.fullmatch(word) and word not in self._short_words
        return bool(is_syllable) or word in self._caseless

    def boundaries(self, tokens: Tokens) -> list[int]:
        """The tokens that start a sentence, after the first; and the end."""
        end = words_end = len(tokens.forms)
        while words_end and not any(map(str.isalnum, tokens.forms[words_end - 1])):
            words_end -= 1  # marks after the last word are no sentence by themselves
        starts = {*self._after_stops(tokens), *self._after_lines(tokens)}
        return [*sorted(start for start in starts if start < words_end), end]

    def _after_stops(self, tokens: Tokens) -> Iterator[int]:
        forms, first = tokens.forms, 0
        for stop in [i for i, form in enumerate(forms) if form[-1] in _STOPS]:
            after = stop + 1
            while after < len(forms) and forms[after][0] in _CLOSERS and tokens.is_attached(after):
                after += 1
            if after < len(forms) and _EMOTICON.fullmatch(forms[after]):
                after += 1
            if after < len(forms) and self._ends_sentence(tokens, first, stop, after):
                yield (first := after)

    def _ends_sentence(self, tokens: Tokens, first: int, stop: int, after: int) -> bool:
        """The sentence so far starts at `first`. Closing marks stand from `stop` to `after`."""
        form, following = tokens.forms[stop], tokens.forms[after]
        if form[0] not in _STOPS:
            return self._abbreviation_ends_sentence(tokens, first, stop, after)
        if following[0] in ",;:" or following[0] in _STOPS:
            return False
        if tokens.is_attached(after):
            return self._opens(following)
        if stop == first + 1 and form == "." and tokens.forms[first].isdecimal():
            return len(tokens.forms[first]) > 2  # or it numbers what follows
        if not following[0].islower():
            return True
        if after > stop + 1 or plain(form).startswith(".."):  # "Stop!" she said
            return form == "."
        return tokens.form(stop - 1) != "."  # an ellipsis with spaces in it

    def _abbreviation_ends_sentence(
        self, tokens: Tokens, first: int, stop: int, after: int
    ) -> bool:
        form = tokens.forms[stop].lower()
        following = tokens.form(after + 1 if tokens.forms[after] in '"“' else after)
        if form in self._titles or not following[:1].isupper():
            return False
        if self._opens(following):
            return True
        if form not in self._final_abbreviations or not following.istitle():
            return False
        goes_on = following[-1] == "." or following.lower() in self._continuers
        so_far = tokens.forms[max(first, stop - 20) : stop]
        is_in_brackets = so_far.count("(") > so_far.count(")")
        return not goes_on and not is_in_brackets and any(map(str.islower, so_far))

    def _opens(self, word: str) -> bool:
        return word.istitle() and word != "I" and word.lower() in self._openers

    def _after_lines(self, tokens: Tokens) -> Iterator[int]:
        lines = lines_of(tokens.text.rstrip())
        if len(lines) < 2:
            return
        sizes = sorted(len(line.strip()) for line in lines)
        width = sizes[-2 if len(lines) > 3 else -1]  # joining a broken word makes one line long
        are_separate = self._are_separate(lines)
        is_wrapped = not are_separate and any(map(_wraps, lines, lines[1:]))
        ends = accumulate(map(len, lines))
        is_fresh = True  # whether the line starts a sentence, as a title must
        for line, following, end in zip(lines, lines[1:], ends, strict=False):
            token = bisect_left(tokens.starts, end)
            last, first = tokens.form(token - 1).lower(), tokens.form(token)
            room = (
                (width - len(line.strip()) - len(first)) / width if width > _NARROWEST_WRAP else 0
            )
            if last == ",":  # Dear Ann,
                breaks = is_fresh and first[:1].isupper() and room > 0.5
            elif not last or not first or last in self.joiners or last in self._titles:
                breaks = False
            elif are_separate or (is_fresh and _is_headline(line, following)):
                breaks = True
            else:
                ends_in_name = tokens.form(token - 1).istitle() and not line.istitle()
                is_title = is_fresh and not (is_wrapped and ends_in_name)
                breaks = self._starts_line(tokens, token, room if is_title else 0, is_wrapped)
            if breaks:
                yield token
            is_fresh = breaks or line.isupper() or _is_stopped(line)

    def _are_separate(self, lines: list[str]) -> bool:
        """Whether each line is a sentence without a stop, as in notes, chat or a list."""
        words = [line.split() for line in lines if line.strip()]
        if any(line[-1].lower() in self.joiners or line[-1][-1] in ",;" for line in words):
            return False
        if any(line[0] in self.joiners - self._openers for line in words):
            return False
        if all(line[0][0].isupper() for line in words):
            return not _is_stopped(lines[-1]) and not (lines[0].isupper() and len(lines) == 2)
        has_capitals = any(line[0][0].isupper() for line in words[:1])
        has_stops = any(word[-1] in _STOPS for line in words for word in line)
        return not has_capitals and not has_stops

    def _starts_line(self, tokens: Tokens, token: int, room: float, is_wrapped: bool) -> bool:
        """Whether a line's first word starts a sentence. `room` is the share of the line above
        that would still be free if the word stood there."""
        first, goes_on_as_name = tokens.forms[token], tokens.form(token + 1)[:1].isupper()
        if not first[0].isupper() or first == "I":
            return False
        if self._opens(first):
            return not goes_on_as_name or room > 0.15
        if is_wrapped and (goes_on_as_name or not self._dictionary.is_common_word(first.lower())):
            return False
        return room > 0.4


def _is_stopped(line: str) -> bool:
    return line.rstrip().rstrip("\"'’”)")[-1:] in _STOPS


def _wraps(line: str, following: str) -> bool:
    return following.lstrip()[:1].islower() and not _is_stopped(line)


def _is_headline(line: str, following: str) -> bool:
    return line.isupper() and not following.isupper() and following.lstrip()[:1].isupper()
