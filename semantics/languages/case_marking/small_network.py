"""The trained network of a language with a small treebank. It sees words through their analyses."""

from functools import lru_cache

import numpy as np

from semantics.knowledge.lexemes import code_of
from semantics.languages.case_marking.dictionary import Dictionary
from semantics.languages.case_marking.linked_words import VALENCIES
from semantics.languages.case_marking.spelling import is_latin, key_of, shortened
from semantics.languages.case_marking.written_scorer import Word
from semantics.parsing.sessions import open_session
from semantics.runtime.tables import Array, Table
from semantics.text.tokens import CACHED_WORDS

ROWS = 4096  # of the embedding table, which features are hashed into
LEXICAL = 2  # the first features name the word itself; training often hides them


class SmallFeatures:
    """Numbers what the network is told of each word."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._spelt = lru_cache(CACHED_WORDS)(self._of_form)

    def __call__(self, forms: list[str], words: list[Word]) -> Array:
        """(word, feature). They are the same in either script."""
        return np.array(
            [self._spelt(form, word.traits) for form, word in zip(forms, words, strict=True)]
        )

    def _of_form(self, form: str, traits: frozenset[str]) -> list[int]:
        spelling, analyses = self._dictionary.spelling, self._dictionary.analyses(form)
        sounds = (
            spelling.typed_sounds(form)
            if is_latin(form)
            else min(spelling.sounds(form).items(), key=lambda s: s[1])[0]
        )
        best, short = analyses[0], shortened(sounds)
        is_number = best.tag.startswith("NUM")
        features = [
            f"word {len(form) if is_number else key_of(sounds) + short[-1:] or form}",
            f"lemma {'' if best.is_guess or is_number else best.entry.lemma}",
            f"end {short[-1:]}",
            f"ending {key_of(sounds)[-2:]}",
            f"best {best.tag} {best.marker} {best.is_guess}",
            f"types {sorted(traits & {'animate', 'lifeless', 'time', 'place'})}",
            f"valency {sorted(traits & {*VALENCIES, 'light', 'giving'})}",
            f"agreement {sorted(best.marks & {'m', 'f', 'n', 'pl', 'obl'})}",
        ]
        return [1 + code_of(feature) % (ROWS - 1) for feature in features]


class SmallNetwork:
    """The scorer that is trained on a language's small treebank."""

    def __init__(self, table: Table, dictionary: Dictionary) -> None:
        self._features = SmallFeatures(dictionary)
        self._session = open_session(table.folder / "scorer.onnx")

    def __call__(self, forms: list[str], words: list[Word], shares: Array) -> tuple[Array, Array]:
        """Log probabilities of (word, tag) and of (word, head, relation)."""
        inputs = {
            "features": self._features(forms, words)[None],
            "shares": shares.astype("f4")[None],
        }
        tags, arcs = self._session.run(None, inputs)
        return tags[0], arcs[0]
