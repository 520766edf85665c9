"""Tokens, cut where the treebank that trains the scorer cuts them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import regex

CACHED_WORDS = 8000  # the size of every cache that is keyed by word; more buys little speed

_CHUNK = re.compile(r"[^\s\ufeff\u200b]{1,2000}")
_HYPHENATED = re.compile(r"\w+(?:-\w+){1,3}(?![\w@-])")
_ACCENTS = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")
_PLAIN = str.maketrans(
    dict.fromkeys("‘’ʼ`´", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑–−", "-")
    | {"—": "--", "\u00ad": "", "\u200c": "", "\u200d": ""}
)
_TOKEN = r"""
    (?:https?://|ftp://|www\.|mailto:)\S*[\w/]
  | \w[\w.+-]{{0,63}}@\w[\w.-]{{0,80}}\w                              # e-mail address
  | \w[\w.-]{{0,63}}\.(?:{suffixes})\b(?:/\S*[\w/])?
  | (?:{abbreviations})\.(?!\.)
  | (?:\p{{L}}\.){{2,}}(?:\p{{L}}\b)? | \p{{L}}(?:\.\p{{L}})+\b       # U.S., a.m
  | (?:\d{{3}}[-/])?\d{{3}}-\d{{4}}\b | \d{{4}}-\d\d-\d\d\b           # telephone, date
  | ^(?:rs\.?|inr|usd|eur|gbp)(?=\d)                                  # Rs500
  | \d+(?:[.,:/]\d+)+ | ^\.\d+ | ['’]\d\ds?\b
  | \d+(?=(?:[ap]m|k|km|kg|mg|ml|mm|cm|lbs?|ft|mph|hrs?|mins?)\b)     # 5 pm
  | \w+?(?=(?:{clitics})\b) | (?<=[\w.])(?:{clitics})\b | ^(?:{clitics})$
  | ^[:;]-?[()DPp]$ | [:;]-?\)$ | \b[wb]/[oc]?(?!\w) | \b\p{{L}}{{1,2}}&\p{{L}}\b
  | (?:(?:{prefixes})[-‐‑](?=\w))?[@\#]?(?<![\#](?=\d))\w+(?:\u00ad\w+|['’](?!(?:{endings})\b)\w+)*
  | [.!?]+ | -+ | \*+ | =+ | ~+ | \++ | <+ | >+ | \$+ | '' | ``
  | \X
"""


def plain(word: str) -> str:
    """The word with straight quotes, plain dashes and composed accents."""
    if word.isascii():
        return '"' if word in ("``", "''") else word
    return unicodedata.normalize("NFKC", word.translate(_PLAIN)) or word


def unaccented(word: str) -> str:
    """The word as WordNet would spell it: café is cafe."""
    if word.isascii():
        return word
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def _any_of(words: Iterable[str]) -> str:
    escaped = (regex.escape(word).replace("'", "['’ʼ´`]") for word in words)
    return "|".join(escaped) or "(?!)"


class Tokenizer:
    """Cuts text at spaces, and each stretch between them by a pattern."""

    def __init__(self, settings: dict[str, Any], is_one_word: Callable[[str], bool]) -> None:
        """`is_one_word` says which hyphenated words stay whole."""
        self._is_one_word = is_one_word
        pattern = _TOKEN.format(
            abbreviations=_any_of(settings["titles"] + settings["abbreviations"]),
            clitics=_any_of(settings["clitics"]),
            endings=_any_of(clitic.lstrip("'") for clitic in settings["clitics"]),
            suffixes=_any_of(settings["suffixes"]),
            prefixes=_any_of(settings["prefixes"]),
        )
        self._pattern = regex.compile(pattern, regex.VERBOSE | regex.IGNORECASE)
        self._abbreviations = frozenset(settings["titles"] + settings["abbreviations"])
        self._fused = {pair.replace(" ", ""): pair.index(" ") for pair in settings["fused"]}
        self._split = lru_cache(CACHED_WORDS)(self._split_chunk)

    def tokenize(self, text: str) -> tuple[list[str], list[int]]:
        """The tokens of `text`, and where each starts."""
        forms: list[str] = []
        starts: list[int] = []
        start = 0
        for chunk in _CHUNK.findall(text):
            start = text.find(chunk, start)
            for form in self._split(chunk):
                forms.append(form)
                starts.append(start)
                start += len(form)
        return forms, starts

    def _is_full_stop(self, word: str, mark: str) -> bool:
        return mark == "." and word.lower() not in self._abbreviations

    def _split_chunk(self, chunk: str) -> tuple[str, ...]:
        if chunk.isalpha() and chunk.lower() not in self._fused:
            return (chunk,)
        if (hyphenated := _HYPHENATED.match(chunk)) and self._is_one_word(hyphenated[0].lower()):
            return (hyphenated[0], *self._pattern.findall(chunk[hyphenated.end() :]))
        word, forms = chunk[:-1], []
        if chunk.isalpha():
            parts = [chunk]
        elif word.isalpha() and (chunk[-1] in ",;?!" or self._is_full_stop(word, chunk[-1])):
            parts = [word, chunk[-1]]  # what the pattern would find, far more slowly
        else:
            parts = self._pattern.findall(chunk)
        for form in parts:
            cut = self._fused.get(form.lower())
            forms += [form[:cut], form[cut:]] if cut else [form]
        return tuple(forms)
