"""What a sentence encoder makes of each sense and each word: the start of their vectors."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from semantics.build.wordnet import all_synsets, synset_ids
from semantics.knowledge.lexemes import code_of
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.tables import Array
from semantics.senses.surroundings import Vocabulary

COMPONENTS = 256  # of the encoder's vectors
_VERB_FRAMES = 36  # WordNet numbers them from 1
_SIDEWAYS = (
    "topic_domains part_holonyms member_holonyms substance_holonyms similar_tos also_sees "
    "attributes verb_groups entailments causes"
)


class Encodings(NamedTuple):
    """A row for each synset of an ambiguous word, and for each word."""

    gloss_rows: Array  # by synset; 0 for one that is never a rival of another
    glosses: Array  # (row, view, component): its gloss; its parents, grandparents, children, others
    traits: Array  # (row, trait): its supersense, and its frames if it is a verb
    words: Array  # (word, 2 * component): the word alone, and the mean gloss of its senses


def word_list(wordnet: WordNet, encoders_words: set[str]) -> list[str]:
    """WordNet's single words, and the whole words of the encoder, among which are many names."""
    whole = {word for word in encoders_words if word.isascii() and len(word) > 1}
    return sorted(filter(str.isalpha, whole | {entry[:-2] for entry in wordnet.entries}))


def vocabulary_of(words: list[str], wordnet: WordNet, relations: list[str]) -> Vocabulary:
    """A term of several words that SemCor has takes the row of its head word."""
    row_of = {word: row for row, word in enumerate(words)}
    by_code = {}
    for entry in np.unique(wordnet.entry_of_sense[wordnet.counts > 0]):
        lemma, pos = wordnet.entries[entry].split()
        first, *_ = parts = lemma.replace("-", "_").split("_")
        if (head := first if pos == "v" else parts[-1]) in row_of:
            by_code[code_of(lemma)] = row_of[head]
    by_code |= {code_of(word): row for word, row in row_of.items()}
    codes = sorted(by_code)
    return Vocabulary(
        np.array(codes, np.uint32),
        np.array([by_code[code] for code in codes]),
        np.array(sorted(map(code_of, relations))),
    )


def encodings_of(glosses: Array, words: list[str], alone: Array, wordnet: WordNet) -> Encodings:
    """`glosses` has the encoder's vector for each synset, and `alone` for each word."""
    glosses, alone = (vectors - vectors.mean(0, np.float32) for vectors in (glosses, alone))
    axes = np.linalg.eigh(glosses.T @ glosses).eigenvectors[:, ::-1][:, :COMPONENTS].copy()
    glosses, alone = glosses @ axes, alone @ axes

    senses, synsets = wordnet.senses, all_synsets()
    rivals = np.unique(senses.values[np.diff(senses.offsets)[wordnet.entry_of_sense] > 1])
    rows = np.zeros(len(synsets), np.uint16)
    rows[rivals] = np.arange(len(rivals))
    upward = _matrix([wordnet.hypernyms[number] for number in range(len(synsets))])
    sideways = _matrix(list(map(_beside, synsets)))
    parents = _mean(upward, glosses)
    views = [
        glosses,
        parents,
        _mean(upward, parents),
        _mean(upward.T, glosses),
        _mean(sideways.maximum(sideways.T), glosses),
    ]
    traits = np.zeros((len(rivals), _VERB_FRAMES + len(wordnet.supersenses)), np.float32)
    for row, number in enumerate(rivals):
        traits[row, [*synsets[number].frame_ids(), _VERB_FRAMES + wordnet.supersense[number]]] = 1
    return Encodings(
        rows,
        np.stack([view[rivals].astype(np.float16) for view in views], 1),
        traits,
        np.hstack([alone, _mean_glosses(words, glosses, wordnet)]).astype(np.float32),
    )


def _beside(synset: Any) -> list[int]:
    """Its wholes, substances, domains, derived words and the like."""
    others = {other for link in _SIDEWAYS.split() for other in getattr(synset, link)()}
    for lemma in synset.lemmas():
        others.update(f.synset() for f in lemma.derivationally_related_forms() + lemma.pertainyms())
    return sorted(synset_ids()[other] for other in others)


def _matrix(links: list[list[int]]) -> Any:
    targets = [target for row in links for target in row]
    offsets = np.cumsum([0, *map(len, links)])
    return sparse.csr_matrix((np.ones(len(targets), "f4"), targets, offsets), (len(links),) * 2)


def _mean(links: Any, vectors: Array) -> Array:
    """It is a little longer where there are many, since they cancel each other in part."""
    means: Array = links @ vectors / np.maximum(np.asarray(links.sum(1)), 1) ** 0.75
    return means


def _mean_glosses(words: list[str], glosses: Array, wordnet: WordNet) -> Array:
    """Each sense counts as much as it is used."""
    row_of, entries = {word: row for row, word in enumerate(words)}, wordnet.entry_of_sense
    rows = np.array([row_of.get(entry[:-2], -1) for entry in wordnet.entries])[entries]
    uses = wordnet.priors * (1 + np.bincount(entries, wordnet.counts))[entries]
    cells = uses[rows >= 0], (rows[rows >= 0], wordnet.senses.values[rows >= 0])
    matrix = sparse.csr_matrix(cells, (len(words), len(glosses)), np.float32)
    means: Array = matrix @ glosses / np.maximum(np.asarray(matrix.sum(1)), 1e-6)
    return means


def commonness(words: list[str], encoders_words: set[str], wordnet: WordNet) -> Array:
    """A rough measure of how often each word is a lemma of running text."""
    uses: dict[str, float] = {}
    totals = np.bincount(wordnet.entry_of_sense, wordnet.counts + 1.0).tolist()
    for entry, total in zip(wordnet.entries, totals, strict=True):
        for part in entry[:-2].split("_"):
            uses[part] = uses.get(part, 0) + (0.3 if "_" in entry else total)
    # Of two words that are otherwise alike, the shorter is the commoner.
    return np.array([uses.get(w, 0) + 2 * (w in encoders_words) - len(w) / 100 for w in words])
