"""Chunking as IOB tagging."""

from collections.abc import Collection, Iterable, Sequence

from semantics.corpora.conll2000 import IOB_TAG, Chunked
from semantics.errors import InputError
from semantics.methods.english import Tagged
from semantics.methods.tagging.hmm import SpecialisedHmm

Span = tuple[str, int, int]  # a label, the first token, and the one after the last


def spans_of(tags: Sequence[str]) -> list[Span]:
    """The chunks. An I tag that continues nothing opens one, as CoNLL's scorer has it."""
    spans: list[Span] = []
    for place, (before, tag) in enumerate(zip(["O", *tags], tags, strict=False)):
        if tag[0] == "I" and Chunker.follows(before, tag):
            spans[-1] = (*spans[-1][:2], place + 1)
        elif tag != "O":
            spans.append((tag[2:], place, place + 1))
    return spans


def tags_of(spans: Iterable[Span], length: int) -> list[str]:
    tags = ["O"] * length
    for label, start, end in spans:
        suffix = label and f"-{label}"
        tags[start:end] = [f"B{suffix}", *[f"I{suffix}"] * (end - start - 1)]
    return tags


class Chunker(SpecialisedHmm):
    """Gives each tagged word an IOB tag."""

    @staticmethod
    def follows(first: str, second: str) -> bool:
        return second[:1] != "I" or (first[:1] in ("B", "I") and first[1:] == second[1:])

    def tag(self, tagged: Sequence[Tagged]) -> list[str]:
        """An IOB tag for each (word, tag)."""
        return tags_of(spans_of(self.decode(tagged)), len(tagged))


def train_chunker(
    sentences: Iterable[Sequence[Chunked]], words: Collection[str] | None = None
) -> Chunker:
    """Sentences are lists of (word, tag, IOB tag).

    `words` are those that get states of their own; by default they are chosen from the data.
    """
    rows = []
    for sentence in sentences:
        if any(isinstance(t, str) or len(t) != 3 or not IOB_TAG.fullmatch(t[2]) for t in sentence):
            raise InputError('give each sentence as triples, as in [("You", "PRP", "B-NP")]')
        tags = tags_of(spans_of([iob for _, _, iob in sentence]), len(sentence))
        rows.append([(word, tag, iob) for (word, tag, _), iob in zip(sentence, tags, strict=True)])
    return Chunker.train(rows, words)
