"""Sentences with sense labels, analysed as the engine would, and their words as examples."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from semantics.build.semcor import SenseSentence
from semantics.corpora.treebanks import segment_of
from semantics.knowledge.wordnet import WordNet
from semantics.languages.english import English
from semantics.parsing.scorer import Scores
from semantics.readings.batches import batches
from semantics.readings.pipeline import Pipeline
from semantics.runtime.tables import Array
from semantics.senses.contexts import Contexts, Parsed, Words
from semantics.text.sentences import MAX_TOKENS, Given, Segment

_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}


class Examples(NamedTuple):
    """The labelled words of a batch that have more than one sense."""

    words: Array  # numbered in the batch
    firsts: Array  # each one's first sense
    sizes: Array  # how many it has
    ranks: Array  # of the right one


class Labelled(NamedTuple):
    """A batch, analysed as far as its senses."""

    words: Words
    sentences: Array  # each one's first word, and the total
    examples: Examples
    fillers: list[tuple[int, int, int]]  # (verb synset, slot, noun synset) for subjects and objects
    analysis: tuple[Contexts, Scores] | None  # kept only if the batch is held out


def spread(firsts: Array, sizes: Array) -> tuple[Array, Array]:
    """Every member of the ranges, and the range that each belongs to."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return np.arange(len(owners)) + (firsts - np.cumsum(sizes) + sizes)[owners], owners


def joined(corpus: Iterable[Labelled]) -> Examples:
    return Examples(*map(np.concatenate, zip(*(batch.examples for batch in corpus), strict=True)))


def sense_counts(corpus: list[Labelled], wordnet: WordNet) -> Array:
    counts = np.zeros(len(wordnet.counts))
    for batch in corpus:
        np.add.at(counts, batch.examples.firsts + batch.examples.ranks, 1)
    return counts


def analysed(language: English, sentences: list[SenseSentence]) -> list[Labelled]:
    taught = [sentence for sentence in sentences if not sentence.held_out]
    held_out = [sentence for sentence in sentences if sentence.held_out]
    return [*_batches(language, taught, False), *_batches(language, held_out, True)]


def _batches(
    language: English, sentences: list[SenseSentence], is_held_out: bool
) -> Iterator[Labelled]:
    pipeline, segments, labels, document = Pipeline(language), [], {}, ""
    for sentence in sentences:
        segment, synsets = _segment(sentence, opens=sentence.document != document)
        if len(synsets) <= MAX_TOKENS:
            segments.append(segment)
            labels[id(segment)], document = synsets, sentence.document
    for batch in batches(segments):
        works, scores = pipeline.parse(batch)
        contexts = language.context_finder(
            Parsed(best.parse, best.phrases, best.clauses, work.first_row, work.opens_passage, True)
            for work in works
            for best in work.drafts[:1]
        )
        right = [synset for work in works for synset in labels[id(work.segment)]]
        words = contexts.words()
        yield Labelled(
            words,
            contexts.divisions().sentences,
            _examples(words.entries, np.array(right), language.wordnet),
            list(_fillers(contexts, right)),
            (contexts, scores) if is_held_out else None,
        )


def _segment(sentence: SenseSentence, opens: bool) -> tuple[Segment, list[int]]:
    """With each token's synset, or -1. A labelled multiword is one token, with its lemma given."""
    forms, given, synsets, place = [], [], [], 0
    starts = {label.start: label for label in sentence.labels if not label.is_name}
    while place < len(sentence.forms):
        label = starts.get(place)
        end = label.end if label else place + 1
        forms.append(" ".join(sentence.forms[place:end]))
        given.append(Given(label.lemma, _POS[label.pos]) if label else Given())
        synsets.append(label.synset if label else -1)
        place = end
    return segment_of(forms, given, opens), synsets


def _examples(entries: Array, right: Array, wordnet: WordNet) -> Examples:
    firsts = wordnet.senses.offsets[entries]
    sizes = np.where(entries < 0, 0, wordnet.senses.offsets[entries + 1] - firsts)
    senses, owners = spread(firsts, np.where(sizes > 1, sizes, 0))
    is_right = wordnet.senses.values[senses] == right[owners]
    words = owners[is_right]
    return Examples(words, firsts[words], sizes[words], senses[is_right] - firsts[words])


def _fillers(contexts: Contexts, right: list[int]) -> Iterator[tuple[int, int, int]]:
    for pair in contexts.pairs:
        filler = pair.stand_in if pair.stand_in >= 0 else right[pair.noun]
        if pair.slot >= 0 and right[pair.governor] >= 0 and filler >= 0:
            yield right[pair.governor], pair.slot, filler
