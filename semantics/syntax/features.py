"""What the scorer is told about a word: rows of its embedding table, which it sums."""

import re
import string

from semantics.knowledge.lexemes import code_of
from semantics.knowledge.morphology import Morphology
from semantics.knowledge.wordnet import WordNet
from semantics.tables import find
from semantics.text.tokens import plain

HASHED_ROWS = 6000  # come first in the table; then the unknown word, then the vocabulary
FEATURES = 8

_SHAPES = str.maketrans(string.ascii_letters + string.digits, "x" * 26 + "X" * 26 + "d" * 10)
_RUNS = re.compile(r"(.)\1{2,}")
_DIGITS = str.maketrans("123456789", "0" * 9)


def vocabulary_key(form: str) -> str:
    return plain(form).lower().translate(_DIGITS)


class WordFeatures:
    def __init__(self, vocabulary: list[str], wordnet: WordNet, morphology: Morphology) -> None:
        self._vocabulary, self._wordnet, self._morphology = vocabulary, wordnet, morphology

    def __call__(self, form: str) -> list[int]:
        """The word's own row, then its spelling's and those of what WordNet says of it."""
        word, wordnet = vocabulary_key(form), self._wordnet
        analyses = self._morphology.analyses(word)
        noun = analyses.get("NNS", analyses.get("n", analyses.get("irregular n")))
        verb = next((e for tag, e in analyses.items() if tag[0] == "V" or tag[-1] == "v"), None)
        features = (
            "shape " + _RUNS.sub(r"\1\1", plain(form).translate(_SHAPES))[:7],
            "start " + word[:2],
            "end " + word[-2:],
            "ending " + word[-3:],
            f"can be {' '.join(analyses)} {wordnet.gender(word) is not None}",
            f"noun {self._kind(noun)}",
            f"verb {self._kind(verb)}",
        )
        row = HASHED_ROWS + 1 + find(self._vocabulary, word)
        return [row, *(code_of(f) % HASHED_ROWS for f in features)]

    def _kind(self, entry: int | None) -> tuple[int, bool, bool] | None:
        """The first sense's supersense, whether it is a name, and whether it is in common use."""
        if entry is None:
            return None
        wordnet = self._wordnet
        sense = wordnet.senses.offsets[entry]
        supersense = wordnet.supersense[wordnet.senses.values[sense]]
        return int(supersense), bool(wordnet.capitalised[sense]), bool(wordnet.counts[sense])
