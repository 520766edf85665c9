"""The words that answering knows: a vector for each, and WordNet's families and antonyms."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from nltk.corpus import wordnet

from semantics.qa.lexis import VECTOR_SCALE
from semantics.runtime.tables import Array, Table

_WORDS, _DIMENSIONS = 18_000, 48
_SEMCOR_WEIGHT = 2  # SemCor is smaller than the paragraphs, and more varied


def write_word_tables(
    lemmas: Iterable[str],
    stem: Callable[[str], str],
    encode: Callable[[list[str]], Array],
    table: Table,
) -> None:
    """`lemmas`: each paragraph's, once. `encode` gives a long vector for each word."""
    counts = Counter(lemma for lemma in lemmas if lemma.isalpha())
    families, antonyms = defaultdict(set), defaultdict(set)
    senses = [lemma for synset in wordnet.all_synsets() for lemma in synset.lemmas()]
    for sense in senses:
        if (word := sense.name().lower()).isalpha():
            counts[word] += _SEMCOR_WEIGHT * sense.count()
    words = [word for word, count in counts.most_common(_WORDS) if count]
    listed = set(words)
    for sense in senses:
        word = sense.name().lower()
        for other in (*sense.derivationally_related_forms(), *sense.pertainyms()):
            relative = other.name().lower()
            if {word, relative} <= listed and stem(word) != stem(relative):
                families[word].add(relative)
                families[relative].add(word)
        for other in sense.antonyms():
            opposite = other.name().lower()
            if (word + opposite).isalpha() and (word in listed or opposite in listed):
                antonyms[word].add(opposite)
    table.write(
        words=words,
        vectors=_shortened(encode(words)),
        families=_lines(families),
        antonyms=_lines(antonyms),
    )


def _lines(links: dict[str, set[str]]) -> list[str]:
    return sorted(f"{word}\t{' '.join(sorted(others))}" for word, others in links.items())


def _shortened(vectors: Array) -> Array:
    """Their main directions, half whitened, in bytes, after a row of zeros for unlisted words."""
    centred = vectors.astype(np.float32) - vectors.mean(0)
    variances, directions = np.linalg.eigh(centred.T @ centred)
    short = (
        centred @ directions[:, -_DIMENSIONS:] / np.maximum(variances[-_DIMENSIONS:], 1e-6) ** 0.25
    )
    short *= VECTOR_SCALE / np.linalg.norm(short, axis=1, keepdims=True)
    return np.vstack([np.zeros(_DIMENSIONS), short.round()]).astype(np.int8)
