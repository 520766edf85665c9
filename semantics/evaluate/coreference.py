"""Pronouns against GAP's labels."""

from collections.abc import Iterator
from typing import NamedTuple

from semantics.corpora.files import corpus_name
from semantics.corpora.gap import GapExample, read_gap
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Marks, f1, f1_in_full


class Labelled(NamedTuple):
    """An example, as a selection needs it."""

    genre: str
    forms: list[str]
    example: GapExample


def pronouns(job: Job) -> Iterator[Marks]:
    """Of each example's two names, those that are in one chain with its pronoun."""
    items = job.select(
        Labelled(corpus_name(path), example.text.split(), example)
        for path in job.files
        for example in read_gap(path)
    )
    documents = job.engine.pipe((item.example.text for item in items), job.jobs)
    groups = job.engine.language.lexicon["discourse"]["pronouns"]
    for (genre, _, example), document in zip(items, documents, strict=True):
        mentions = {s.start + s.tokens[m.head].start: m for s in document for m in s.mentions}
        pronoun = mentions.get(example.offset)
        in_chain = [at for at, m in mentions.items() if pronoun and m.chain == pronoun.chain]
        said = [
            name for name in example.names if any(name.start <= at < name.end for at in in_chain)
        ]
        meant = [name for name in example.names if name.is_meant]
        gender = "feminine" if example.pronoun.lower() in groups["female"] else "masculine"
        figures = f1_in_full("names", meant, said) | {gender: f1(meant, said)}
        bets = ((pronoun.probability, said == meant),) if pronoun and meant else ()
        yield Marks(genre, example.text, figures, bets)
