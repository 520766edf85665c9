"""Words in their own script, however it is encoded, and in Latin letters as people type them.

A word's sounds are a string with a capital for a long vowel, and SCHWA for the vowel that a
consonant letter carries unwritten. Its key leaves out all that typists disagree on.
"""

import re
import unicodedata
from itertools import product
from typing import Any

import regex
from anyascii import anyascii

SCHWA = "ə"
MISMATCH = 2.0  # a typed word at this distance from a form is not that form
_VARIANT = 0.4  # the cost of a spelling other than a letter's first

_BARE_CONSONANT = regex.compile(
    r"\p{InSC=Consonant}\p{InSC=Nukta}?+(?![\p{InSC=Vowel_Dependent}\p{InSC=Virama}])"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200c\u200d"))
_MACRON = re.compile("(.)\u0304")
_LOOSE = str.maketrans({"I": "i", "U": "u"} | dict.fromkeys("aA" + SCHWA))
_DOUBLED = re.compile(r"(.)\1+")
_VOWEL = re.compile(f"[aeiouAIU{SCHWA}]")
_NOT_SOUND = re.compile(f"[^a-zAIU{SCHWA}]")


def is_latin(word: str) -> bool:
    return word.isascii() or max(word) < "\u0370" or regex.match(r"\p{Latin}", word) is not None


def key_of(sounds: str) -> str:
    return _DOUBLED.sub(r"\1", sounds.translate(_LOOSE))


def shortened(sounds: str) -> str:
    """The sounds as a hasty typist would give them."""
    return sounds.removesuffix(SCHWA).replace(SCHWA, "a").lower()


class Spelling:
    """A language's script, and the ways that people type it in Latin letters."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._same = [(_decomposed(a), _decomposed(b)) for a, b in settings.get("same", ())]
        self._typed = {_decomposed(letter): ways for letter, ways in settings["typed"].items()}
        self._letters = sorted(self._typed, key=len, reverse=True)
        self._folds = [(re.compile(old), new) for old, new in settings["folds"]]

    def normal(self, word: str) -> str:
        """One spelling for all that readers take to be the same."""
        word = _decomposed(word)
        for old, new in self._same:
            word = word.replace(old, new)
        return word

    def typed_sounds(self, word: str) -> str:
        if not word.isascii():
            word = anyascii(_MACRON.sub(r"\1\1", _decomposed(word)))
        return self._folded(word.lower())

    def sounds(self, native: str) -> dict[str, float]:
        """Each way to say the word in Latin letters, with what it costs."""
        spellings = [(_BARE_CONSONANT.sub(rf"\g<0>{SCHWA}", _decomposed(native)), 0.0)]
        for letter in self._letters:
            if letter in spellings[0][0]:
                spellings = [
                    (spelt.replace(letter, way), cost + _VARIANT if rank else cost)
                    for (spelt, cost), (rank, way) in product(
                        spellings, enumerate(self._typed[letter])
                    )
                ]
        return {
            self._folded(SCHWA.join(map(anyascii, spelt.split(SCHWA)))): cost
            for spelt, cost in reversed(spellings)
        }

    def _folded(self, letters: str) -> str:
        for pattern, replacement in self._folds:
            letters = pattern.sub(replacement, letters)
        return _NOT_SOUND.sub("", letters)


def _decomposed(word: str) -> str:
    return unicodedata.normalize("NFKD", word.translate(_INVISIBLE))


def distance(typed: str, sounds: str) -> float:
    """An edit distance by which a vowel's length, or a doubled consonant, matters little."""
    unmarked = 0.3 if typed.islower() else 0.9  # who doubles one long vowel doubles them all
    above = [0.0]
    for place in range(len(sounds)):
        above.append(above[-1] + _gap(sounds, place))
    for row, letter in enumerate(typed):
        extra = _gap(typed, row)
        costs = [above[0] + extra]
        for place, sound in enumerate(sounds):
            is_last = place == len(sounds) - 1
            if letter == sound:
                swap = 0.0
            elif sound == SCHWA:
                swap = 0.5 * is_last if letter == "a" else MISMATCH
            elif letter == sound.lower():
                swap = 0.1 if is_last else unmarked
            else:
                swap = 1.0 if letter.lower() == sound else MISMATCH
            options = above[place] + swap, above[place + 1] + extra, costs[-1] + _gap(sounds, place)
            costs.append(min(options))
        above = costs
    return above[-1]


def _gap(sounds: str, place: int) -> float:
    """What it costs that the other spelling lacks this letter."""
    if sounds[place] == SCHWA:
        return 0.0 if _VOWEL.search(sounds, 0, place) else 1.0  # a first syllable keeps its vowel
    return 0.7 if place and sounds[place] == sounds[place - 1] else MISMATCH
