"""Sentence splitting, on the paragraphs of a treebank as they were written."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from semantics.corpora.treebanks import GoldSentence, read_treebank
from semantics.errors import InputError
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Marks, f1, f1_in_full


class Paragraph(NamedTuple):
    """The sentences from one `# newpar` or `# newdoc` to the next."""

    genre: str
    sentences: list[GoldSentence]

    @property
    def forms(self) -> list[str]:
        return [form for sentence in self.sentences for form in sentence.forms]


def sentences(job: Job) -> Iterator[Marks]:
    """A sentence is right if it ends, and the one before it ends, where the treebank's do."""
    for paragraph in job.select(_paragraphs(job)):
        texts = [sentence.text for sentence in paragraph.sentences]
        text = " ".join(texts)
        wanted = [end - 1 for end in accumulate(len(sentence) + 1 for sentence in texts)]
        said = [segment.start + len(segment.text) for segment in job.engine.segments([text])]
        spans = (list(pairwise([0, *ends[:-1], len(text)])) for ends in (wanted, said))
        figures = {"sentences": f1(*spans), **f1_in_full("breaks", wanted[:-1], said[:-1])}
        yield Marks(paragraph.genre, text, figures)


def _paragraphs(job: Job) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for path in job.files:
        golds = read_treebank(path)
        if len(golds) > 1 and not any(gold.opens_paragraph for gold in golds[1:]):
            raise InputError(f"{path} marks no paragraphs; it needs `# newpar` or `# newdoc` lines")
        for gold in golds:
            if gold.opens_paragraph:
                paragraphs.append(Paragraph(gold.genre, []))
            paragraphs[-1].sentences.append(gold)
    return paragraphs
