"""Gold CoNLL-U, with or without the Universal Propositions columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from semantics.errors import InputError
from semantics.evaluate.jobs import Job
from semantics.methods.corpora import blocks, corpus_name, read_lines
from semantics.methods.models import PathName
from semantics.methods.parsing.relations import Arc
from semantics.results import Sentence
from semantics.text.conllu import read_conllu
from semantics.text.sentences import Given, Segment

COLUMNS = 10
_GENRE_IN_ID = re.compile(r"([A-Za-z]{3,})-.*-\d+$")  # reviews-052884-0001


@dataclass(frozen=True)
class Gold:
    genre: str
    text: str
    forms: list[str]
    spans: list[tuple[int, int]]  # in the text
    words: list[Given]
    propositions: list[list[str]]  # each word's columns after the tenth

    @property
    def arcs(self) -> list[Arc]:
        return [
            (-1 if word.head == place else word.head, place, word.relation)
            for place, word in enumerate(self.words)
            if word.head is not None and word.relation
        ]


def read_treebank(path: PathName) -> list[Gold]:
    lines = list(read_lines(path))
    extras = []
    for block in blocks(lines):
        rows = [(n, line.rstrip("\r\n").split("\t")) for n, line in block if line[0] != "#"]
        if short := [(number, len(row)) for number, row in rows if len(row) < COLUMNS]:
            raise InputError(
                f"{path}, line {short[0][0]}: CoNLL-U has {COLUMNS} tab-separated columns, "
                f"and this has {short[0][1]}; check that the file suits the task"
            )
        if words := [row[COLUMNS:] for _, row in rows if not {"-", "."} & set(row[0])]:
            extras.append([[cell.strip() for cell in row if cell.strip()] for row in words])
    try:
        segments = list(read_conllu("\t".join(line.split("\t")[:COLUMNS]) for line in lines))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not segments:
        raise InputError(f"{path} has no sentences; give CoNLL-U")
    return [_gold(*pair, corpus_name(path)) for pair in zip(segments, extras, strict=True)]


def _gold(segment: Segment, propositions: list[list[str]], genre: str) -> Gold:
    pairs = (line.lstrip("# ").partition("=") for _, line in segment.other_lines if line[0] == "#")
    comments = {key.strip(): value.strip() for key, _, value in pairs}
    if found := _GENRE_IN_ID.match(comments.get("sent_id", "")):
        genre = found[1]
    genre = comments.get("genre") or comments.get("meta::genre") or genre
    if comments.get("propbank") == "no-up":
        propositions = [[] for _ in propositions]
    text, spans = _surface(segment)
    return Gold(genre, text, segment.forms, spans, segment.given or [], propositions)


def _surface(segment: Segment) -> tuple[str, list[tuple[int, int]]]:
    """The text as typed. A fused word that its parts do not spell goes to the first of them."""
    pieces, words = list(segment.forms), segment.given or []
    joined = ["SpaceAfter=No" in (word.misc or "") for word in words]
    for first, line in segment.other_lines:
        row = line.split("\t")
        if (last := row[0].partition("-")[2]).isdecimal() and first < int(last) <= len(pieces):
            end = int(last)
            joined[first:end] = [*[True] * (end - first - 1), "SpaceAfter=No" in row[-1]]
            if "".join(pieces[first:end]) != row[1]:
                pieces[first:end] = [row[1], *[""] * (end - first - 1)]
    text, starts = segment.text, segment.starts
    if pieces != segment.forms:
        spaced = [piece + " " * (not tight) for piece, tight in zip(pieces, joined, strict=True)]
        text, starts = "".join(spaced).rstrip(), list(accumulate(map(len, spaced), initial=0))
    return text, [(start, start + len(piece)) for start, piece in zip(starts, pieces, strict=False)]


def aligned(job: Job, golds: list[Gold]) -> Iterator[tuple[Gold, Sentence, list[int]]]:
    """Each analysis, and for each of its tokens the gold one that holds its first character.

    The list has one more entry, -1, so that it maps the root's head to itself.
    """
    if job.gold_tokens:
        for gold, sentence in zip(golds, job.analyze_tokens(g.forms for g in golds), strict=True):
            yield gold, sentence, [*range(len(gold.forms)), -1]
        return
    for gold, sentence in zip(golds, job.analyze_texts(g.text for g in golds), strict=True):
        owners = {at: word for word, span in enumerate(gold.spans) for at in range(*span)}
        yield gold, sentence, [*(owners.get(token.start, -2) for token in sentence.tokens), -1]


def read_all(job: Job) -> list[Gold]:
    return [gold for path in job.files for gold in read_treebank(path)]
