"""What the scorer is told about a word: rows of its embedding table, which it sums."""

import re
import string
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from semantics.knowledge.lexemes import code_of
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Array
from semantics.text.tokens import plain, unaccented

HASHED_ROWS = 6000  # come first in the table; then the unknown word, then the vocabulary
FEATURES = 8

_SHAPES = str.maketrans(string.ascii_letters + string.digits, "x" * 26 + "X" * 26 + "d" * 10)
_RUNS = re.compile(r"(.)\1{2,}")
_DIGITS = str.maketrans("123456789", "0" * 9)


def vocabulary_key(form: str) -> str:
    if form.isascii() and form.isalpha():
        return form.lower()
    return unaccented(plain(form)).lower().translate(_DIGITS)


@lru_cache(1000)
def _shape_row(shape: str) -> int:
    return code_of("shape " + _RUNS.sub(r"\1\1", shape)[:7]) % HASHED_ROWS


class WordFeatures:
    """Gives a word's rows."""

    def __init__(
        self,
        vocabulary: Sequence[str],
        wordnet: WordNet,
        morphology: Morphology,
        known: Array | None = None,
    ) -> None:
        """`known` has `of_key` worked out for each word of the vocabulary."""
        self._places = dict(zip(vocabulary, count()))
        self._wordnet, self._morphology = wordnet, morphology
        self._known = known

    def __call__(self, form: str) -> tuple[int, ...]:
        """The word's own row, then its spelling's and those of what WordNet says of it."""
        form = self._morphology.spelt_out.get(form.lower(), form)
        word = vocabulary_key(form)
        if word[-1:] == "." and word not in self._places and word[:-1].isalpha():
            word = word[:-1]  # an abbreviation that it never saw must not look like "e.g."
        place = self._places.get(word, -1)
        shape = _shape_row(unaccented(plain(form)).translate(_SHAPES))
        known = self._known
        rows = self.of_key(word) if place < 0 or known is None else known[place].tolist()
        return (HASHED_ROWS + 1 + place, shape, *rows)

    def of_key(self, word: str) -> list[int]:
        analyses = self._morphology.analyses(word)
        noun = analyses.get("NNS", analyses.get("n", analyses.get("irregular n")))
        verb = next((e for tag, e in analyses.items() if tag[0] == "V" or tag[-1] == "v"), None)
        features = (
            "start " + word[:2],
            "end " + word[-2:],
            "ending " + word[-3:],
            f"can be {' '.join(analyses)} {self._wordnet.gender(word) is not None}",
            f"noun {self._kind(noun)}",
            f"verb {self._kind(verb)}",
        )
        return [code_of(feature) % HASHED_ROWS for feature in features]

    def _kind(self, entry: int | None) -> tuple[int, bool, bool] | None:
        """The first sense's supersense, whether it is a name, and whether it is in common use."""
        if entry is None:
            return None
        wordnet = self._wordnet
        sense = wordnet.senses.offsets[entry]
        supersense = wordnet.supersense[wordnet.senses.values[sense]]
        return int(supersense), bool(wordnet.capitalised[sense]), bool(wordnet.counts[sense])
