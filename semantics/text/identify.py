"""Language identification: a model of each language's spelling, all in one table."""

import unicodedata
from collections.abc import Mapping

import numpy as np
import regex

from semantics.errors import InputError
from semantics.runtime.tables import Array, Table
from semantics.text.ngrams import BOUNDARY, Ngrams, ngram_keys

ORDER = 4
STEP = 0.125  # weights are stored as whole multiples of this, in a byte
_CHARACTERS = 0x110000
_BLOCK = 20_000  # characters scored at once, which bounds the memory used
ROMANISED = "-Latn"  # ends the code of a profile for a language typed in Latin letters
WORD = regex.compile(r"[\p{L}\p{M}]+")
_JOINERS = dict.fromkeys(map(ord, "\u00ad\u200c\u200d"))
_OWNER = np.uint32(63)  # the low bits of a stored key, which number its language


def spelled(text: str) -> Array:
    """The code points of the words in lower case, with BOUNDARY around each word."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_JOINERS))
    joined = chr(BOUNDARY).join(["", *WORD.findall(text.lower()), ""])
    return np.frombuffer(joined.encode("utf-32-le"), np.uint32)


def _short(keys: Array) -> Array:
    return (keys >> np.uint64(32)).astype(np.uint32) & ~_OWNER


def write_identifier(texts: Mapping[str, str], table: Table) -> None:
    """Train on a text for each language code."""
    if len(texts) > _OWNER + 1:
        raise InputError(f"one table holds {_OWNER + 1} languages, and there are {len(texts)}")
    models = [Ngrams.train(spelled(text), ORDER, _CHARACTERS) for text in texts.values()]
    keys = np.concatenate([_short(model.keys) | np.uint32(i) for i, model in enumerate(models)])
    # Within a word each n-gram is met once as an event and once as a context.
    weights = np.concatenate([model.gains + model.backoffs for model in models])
    order = np.argsort(keys, kind="stable")
    table.write(
        codes=list(texts),
        uniform=np.array([model.uniform for model in models], np.float32),
        keys=keys[order],
        weights=np.rint(weights[order] / STEP).clip(-128, 127).astype(np.int8),
    )


class LanguageIdentifier:
    """Tells languages apart by the character n-grams of their words."""

    def __init__(self, table: Table) -> None:
        self._profiles = table.strings("codes")
        self.languages = list(dict.fromkeys(p.removesuffix(ROMANISED) for p in self._profiles))
        self._uniform = table.array("uniform").astype(float)
        self._keys, self._weights = table.array("keys"), table.array("weights")

    def scores(self, text: str) -> dict[str, float]:
        """The log probability of the text's words in each language; 0 if it has no letters."""
        ranked = sorted(self.profile_scores(text).items(), key=lambda item: item[1])
        best = {profile.removesuffix(ROMANISED): score for profile, score in ranked}
        return {code: best[code] for code in self.languages}

    def profile_scores(self, text: str) -> dict[str, float]:
        """Like `scores`, with a language's scripts apart: `hi` and `hi-Latn`."""
        total = np.zeros(len(self._profiles))
        for start in range(0, len(text), _BLOCK):
            total += self._scores(spelled(text[start : start + _BLOCK]))
        return dict(zip(self._profiles, total.tolist(), strict=True))

    def _scores(self, symbols: Array) -> Array:
        if len(symbols) == 1:
            return np.zeros(len(self._profiles))
        keys = np.sort(_short(ngram_keys(symbols, ORDER)[1:, 1:]), axis=None)
        first, last = self._keys.searchsorted(keys), self._keys.searchsorted(keys | _OWNER, "right")
        sizes = last - first
        ends = sizes.cumsum()
        rows = np.arange(ends[-1]) + (last - ends).repeat(sizes)
        steps = np.bincount(self._keys[rows] & _OWNER, self._weights[rows], len(self._profiles))
        total: Array = STEP * steps + (len(symbols) - 1) * self._uniform
        return total
