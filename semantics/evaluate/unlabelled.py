"""Figures that need only plain text."""

import tempfile
from collections.abc import Iterator
from typing import NamedTuple

from semantics.corpora.files import corpus_name, read_lines
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Marks, percent
from semantics.methods.ngrams.identifier import (
    identify_language,
    read_languages,
    train_language_identifier,
)

LENGTHS = (50, 10, 20, 30, 100, 200)  # in characters; the first is the headline
TRAINING_SHARE = 0.8


class Plain(NamedTuple):
    """A sentence with no annotation."""

    genre: str
    forms: list[str]
    text: str


def coverage(job: Job) -> Iterator[Marks]:
    """How much the written rules span, and how many readings they leave."""
    layout = "lines" if job.lines else "text"
    items = job.select(
        Plain(corpus_name(path), segment.forms, " ".join(segment.text.split()))
        for path in job.files
        for segment in job.engine.segments(read_lines(path), layout)
        if segment.forms
    )
    for item, sentence in zip(items, job.analyze_texts(i.text for i in items), strict=True):
        readings = sentence.readings
        figures = {
            "complete": percent(sentence.complete),
            "grammatical": percent(sentence.grammatical),
            "with a frame": percent(bool(readings and readings[0].frames)),
            "ambiguous": percent(len(readings) > 1),
            "mean readings": (len(readings), 1),
            "mean dropped": (len(sentence.dropped), 1),
            "mean tokens": (len(item.forms), 1),
        }
        if sentence.parses is not None:
            figures["mean parses"] = sentence.parses, 1
        yield Marks(item.genre, item.text, figures)


def languages(job: Job) -> Iterator[Marks]:
    """Each file is a language. Learn from its start, and name pieces cut from the rest."""
    texts = read_languages(job.files)
    cuts = {code: int(TRAINING_SHARE * len(text)) for code, text in texts.items()}
    pieces = [
        Plain(code, [], text[start : start + length])
        for length in LENGTHS
        for code, text in texts.items()
        for start in range(cuts[code], len(text) - length + 1, length)
    ]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        starts = {code: text[: cuts[code]] for code, text in texts.items()}
        identifier = train_language_identifier(starts, folder)
        for piece in job.select(pieces):
            is_right = identify_language(piece.text, identifier) == piece.genre
            yield Marks(
                piece.genre, piece.text, {f"{len(piece.text)} characters": percent(is_right)}
            )
