"""Which language a sentence is in. English has the benefit of every doubt."""

import math
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby

from semantics.languages.language import Language
from semantics.runtime.tables import Table
from semantics.settings import ENGLISH, Settings, languages
from semantics.text.identify import ROMANISED, WORD, LanguageIdentifier
from semantics.text.sentences import MAX_TOKENS, Segment

# Scores are natural logarithms.
FEWEST_WORDS = 3  # in Latin letters; anything shorter is English, unless its neighbours are not
KNOWN_WORD = 4.0  # what a word in a language's dictionary adds to its n-gram score
RARE_WORD = 2.5  # what a word that only WordNet has adds to English's
MARGIN = 5.0  # by which another language must beat English
NEIGHBOUR = 4.0  # what the sentence before, and the one after, adds to its own language's score
# By script: how far behind the best, a word, an analysed language may be for dictionaries to count.
REACH = {"": 3.0, ROMANISED: 1.5}
_LATIN_ENDS = "\u0250"
_VOWEL = re.compile(r"[aeiouy]|[^\x00-\x7f]")

Scores = dict[str, float]  # by language
_SURELY_ENGLISH: Scores = {ENGLISH: 0.0}


class Detector:
    """Names are no evidence of a language, and the neighbouring sentences are."""

    def __init__(self, settings: Settings, language_of: Callable[[str], Language]) -> None:
        self._table, self._language_of = Table(settings.compiled / "languages"), language_of
        self._has_profiles = (self._table.folder / "english.txt").is_file()
        self._analysed = frozenset(languages()) - {ENGLISH}

    @cached_property
    def _name_particles(self) -> frozenset[str]:
        return frozenset(self._language_of(ENGLISH).lexicon["detection"]["name_particles"])

    @cached_property
    def _english(self) -> frozenset[str]:
        """Common words that no other language is known to have, and the very commonest."""
        return frozenset(self._table.strings("english"))

    @cached_property
    def _identifier(self) -> LanguageIdentifier:
        return LanguageIdentifier(self._table)

    def __call__(self, passage: Sequence[Segment]) -> list[str]:
        """Each sentence's language. With no compiled profiles, everything is English."""
        if not self._has_profiles:
            return [ENGLISH for _ in passage]
        scores = [self._scores(segment.forms[:MAX_TOKENS]) for segment in passage]
        if scores.count(_SURELY_ENGLISH) == len(scores):
            return [ENGLISH] * len(scores)
        codes = [_best(of_sentence) for of_sentence in scores]
        if len(set(codes)) == 1:
            return codes
        for place, of_sentence in enumerate(scores):
            before, after = scores[max(place - 1, 0) : place], scores[place + 1 : place + 2]
            codes[place] = _best(of_sentence, [_best(other) for other in before + after if other])
        return codes

    def _scores(self, forms: list[str]) -> Scores:
        """For each language that the sentence might be in; for none if it has only names."""
        known = sum(map(self._english.__contains__, map(str.lower, forms)))
        if 2 * known > len(forms):
            return _SURELY_ENGLISH
        words = list(filter(WORD.fullmatch, forms))
        if 2 * known > len(words):
            return _SURELY_ENGLISH
        common = self._without_names(words)
        telling = common or words
        native = [word for word in telling if _is_native(word)]
        if sum(map(len, native)) > sum(map(len, telling)) / 3 and len(native) >= known:
            return self._by_spelling(native)
        common = list(filter(_VOWEL.search, common))  # mln, vs and kg belong to no language
        if all(map(self._language_of(ENGLISH).wordnet.gender, common)):  # first names, if anything
            return {}
        return self._of_latin(common, words)

    def _without_names(self, words: list[str]) -> list[str]:
        """Leave out the capitalised words, and the `van der` between two of them."""
        runs = [(is_name, list(run)) for is_name, run in groupby(words, _is_capitalised)]
        common = []
        for place, (is_name, run) in enumerate(runs):
            is_inside = 0 < place < len(runs) - 1
            if not is_name and not (is_inside and self._name_particles.issuperset(run)):
                common += run
        return common

    def _of_latin(self, common: list[str], words: list[str]) -> Scores:
        if 2 * sum(word in self._english for word in common) > len(common) + 1:
            return _SURELY_ENGLISH
        scores = self._by_spelling(common, ROMANISED, self._head_start(common))
        if self._opens_with_word(words, common, _best(scores)):
            common = [words[0], *common]
            scores = self._by_spelling(common, ROMANISED, self._head_start(common))
        scores[ENGLISH] += MARGIN
        if len(common) < FEWEST_WORDS:
            scores = {c: s for c, s in scores.items() if c == ENGLISH or c in self._analysed}
        if len(words) < FEWEST_WORDS or self._says_little(common, _best(scores)):
            ceiling = scores[ENGLISH] - NEIGHBOUR / 2
            scores = {c: s if c == ENGLISH else min(s, ceiling) for c, s in scores.items()}
        return scores

    def _opens_with_word(self, words: list[str], common: list[str], leading: str) -> bool:
        """Whether the first word has its capital only because it is first, and is no name."""
        if not _is_capitalised(words[0]) or leading == ENGLISH:
            return False
        if words[0].lower() in self._english:
            return True
        return len(common) > 1 and not _is_capitalised(words[1]) and bool(self._not_english(common))

    def _says_little(self, common: list[str], leading: str) -> bool:
        """A word or two tell nothing, unless the language has one that English lacks."""
        if leading == ENGLISH or len(common) >= FEWEST_WORDS:
            return False
        return not any(map(self._language_of(leading).familiarity, self._not_english(common)))

    def _not_english(self, words: list[str]) -> list[str]:
        return [word for word in words if not self._head_start([word])]

    def _head_start(self, words: list[str]) -> float:
        familiarity = self._language_of(ENGLISH).familiarity
        return sum(
            KNOWN_WORD if word in self._english else RARE_WORD * familiarity(word)
            for word in map(str.lower, words)
        )

    def _by_spelling(self, words: list[str], script: str = "", head_start: float = 0.0) -> Scores:
        """A dictionary is slow to load, so it is asked only about a language that might win."""
        profiles = self._identifier.profile_scores(" ".join(words))
        near = max(profiles.values()) - REACH[script] * (len(words) + 2)
        least = profiles[ENGLISH] + max(0, head_start + MARGIN - KNOWN_WORD * len(words) / 2)
        analysed = {code: profiles.get(code + script, -math.inf) for code in self._analysed}
        scores = {code: s for code, s in profiles.items() if not code.endswith(ROMANISED)}
        scores |= analysed
        scores[ENGLISH] += head_start
        if max(analysed.values(), default=least) > max(least, near):
            for code, score in analysed.items():
                if score > near - KNOWN_WORD * len(words):
                    known = sum(map(self._language_of(code).familiarity, words))
                    scores[code] += KNOWN_WORD * known
        return scores


def _best(scores: Scores, neighbours: Sequence[str] = ()) -> str:
    return max(
        scores, key=lambda code: scores[code] + NEIGHBOUR * neighbours.count(code), default=ENGLISH
    )


def _is_capitalised(word: str) -> bool:
    """A capital anywhere counts, as in `deVries` or `iPhone`."""
    return word != word.lower()


def _is_native(word: str) -> bool:
    """Whether it is in a script other than Latin."""
    return min(word) >= _LATIN_ENDS and not "\u1e00" <= word[0] <= "\u1eff"
