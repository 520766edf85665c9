"""Which language a sentence is in. English has the benefit of every doubt."""

import math
from collections.abc import Callable
from functools import cached_property

from semantics.languages.language import Language
from semantics.runtime.tables import Table
from semantics.settings import ENGLISH, Settings, languages
from semantics.text.identify import ROMANISED, WORD, LanguageIdentifier
from semantics.text.sentences import MAX_TOKENS, Segment

# Scores are natural logarithms.
FEWEST_WORDS = 3  # in Latin letters; anything shorter is English
KNOWN_WORD = 4.0  # what a word in a language's dictionary adds to its n-gram score
RARE_WORD = 2.5  # what a word that only WordNet has adds to English's
MARGIN = 5.0  # by which another language must beat English
# By script: how far behind the best, a word, an analysed language may be for dictionaries to count.
REACH = {"": 3.0, ROMANISED: 1.5}
_LATIN_ENDS = "\u0250"


class Detector:
    """With no compiled profiles, everything is English."""

    def __init__(self, settings: Settings, language_of: Callable[[str], Language]) -> None:
        self._table, self._language_of = Table(settings.compiled / "languages"), language_of
        self._has_profiles = (self._table.folder / "english.txt").is_file()
        self._analysed = frozenset(languages()) - {ENGLISH}

    @cached_property
    def _english(self) -> frozenset[str]:
        """Common words that no other language is known to have, and the very commonest."""
        return frozenset(self._table.strings("english"))

    @cached_property
    def _identifier(self) -> LanguageIdentifier:
        return LanguageIdentifier(self._table)

    def __call__(self, segment: Segment) -> str:
        forms = segment.forms[:MAX_TOKENS]
        if not self._has_profiles:
            return ENGLISH
        known = sum(map(self._english.__contains__, map(str.lower, forms)))
        if 2 * known > len(forms):
            return ENGLISH
        words = list(filter(WORD.fullmatch, forms))
        if 2 * known > len(words):
            return ENGLISH
        native = [word for word in words if _is_native(word)]
        if sum(map(len, native)) > sum(map(len, words)) / 3 and len(native) >= known:
            return self._best(native)
        return self._of_latin(words)

    def _of_latin(self, words: list[str]) -> str:
        """Names say little, so a language that is not analysed must also win without them."""
        common = [word for word in words[1:] if word.islower()]
        if len(words) < FEWEST_WORDS or not common:
            return ENGLISH
        code = self._best(words, ROMANISED, self._head_start(words) + MARGIN)
        if code == ENGLISH or code in self._analysed:
            return code
        is_sure = (
            len(common) >= FEWEST_WORDS - 1 and self._best(common, ROMANISED, MARGIN) != ENGLISH
        )
        return code if is_sure else ENGLISH

    def _head_start(self, words: list[str]) -> float:
        in_wordnet = self._language_of(ENGLISH).familiarity
        return sum(
            KNOWN_WORD if word in self._english else RARE_WORD if in_wordnet(word) else 0.0
            for word in map(str.lower, words)
        )

    def _best(self, words: list[str], script: str = "", head_start: float = 0.0) -> str:
        """A dictionary is slow to load, so it is asked only about a language that might win."""
        scores = self._identifier.profile_scores(" ".join(words))
        near = max(scores.values()) - REACH[script] * (len(words) + 2)
        least = scores[ENGLISH] + max(0, head_start - KNOWN_WORD * len(words) / 2)
        own = {code: scores.get(code + script, -math.inf) for code in self._analysed}
        scores[ENGLISH] += head_start
        if max(own.values(), default=least) > max(least, near):
            for code, score in own.items():
                if score > near - KNOWN_WORD * len(words):
                    scores[code + script] += KNOWN_WORD * self._known(code, words)
        return max(scores, key=scores.__getitem__).removesuffix(ROMANISED)

    def _known(self, code: str, words: list[str]) -> float:
        return sum(map(self._language_of(code).familiarity, words))


def _is_native(word: str) -> bool:
    """Whether it is in a script other than Latin."""
    return min(word) >= _LATIN_ENDS and not "\u1e00" <= word[0] <= "\u1eff"
