"""Gold CoNLL-U, with or without the Universal Propositions columns."""

import re
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from semantics.corpora.files import PathName, blocks, corpus_name, read_lines
from semantics.errors import InputError
from semantics.text import ud
from semantics.text.conllu import read_conllu
from semantics.text.sentences import Given, Segment

COLUMNS = 10
_GENRE_IN_ID = re.compile(r"([A-Za-z]{3,})-.*-\d+$")  # reviews-052884-0001
_SHORT_LABEL = re.compile(r"^A(?=\d|M-)")  # A0 and AM-TMP, as in most languages' files


class Proposition(NamedTuple):
    """A predicate with its PropBank annotation."""

    predicate: int
    roleset: str
    labels: dict[int, str]  # by the word that heads the argument


@dataclass(frozen=True)
class GoldSentence:
    """A sentence with people's annotation. A generated one has only its forms and words."""

    forms: list[str]
    words: list[Given]
    propositions: list[Proposition] | None = None  # None if they were not annotated
    text: str = ""
    spans: list[tuple[int, int]] = field(default_factory=list)  # of each word, in the text
    genre: str = ""
    id: str = ""
    opens_paragraph: bool = False

    @property
    def lemmas(self) -> list[str]:
        return [word.lemma or "_" for word in self.words]

    @property
    def parts_of_speech(self) -> list[str]:
        return [word.pos or "_" for word in self.words]

    @property
    def tags(self) -> list[str]:
        """As the scorer names them: NOUN.NNS."""
        return [f"{word.pos or '_'}.{word.xpos or '_'}" for word in self.words]

    @property
    def heads(self) -> list[int]:
        """Counted from 0; the root is its own head."""
        return [place if word.head is None else word.head for place, word in enumerate(self.words)]

    @property
    def relations(self) -> list[str]:
        return [word.relation or ud.DEP for word in self.words]

    @property
    def arcs(self) -> list[tuple[int, int, str]]:
        """The head, dependent and relation of those that are given. The root's head is -1."""
        return [
            (-1 if word.head == place else word.head, place, word.relation)
            for place, word in enumerate(self.words)
            if word.head is not None and word.relation
        ]


def segment_of(forms: list[str], given: list[Given] | None = None, opens: bool = True) -> Segment:
    """Tokens that are already cut, as input for the pipeline."""
    starts = list(accumulate((len(form) + 1 for form in forms[:-1]), initial=0))
    return Segment(" ".join(forms), 0, forms, starts, opens, given=given)


def read_treebank(path: PathName) -> list[GoldSentence]:
    lines = list(read_lines(path))
    extras = [rows for block in blocks(lines) if (rows := _extra_columns(block, path))]
    try:
        segments = list(read_conllu("\t".join(line.split("\t")[:COLUMNS]) for line in lines))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not segments:
        raise InputError(f"{path} has no sentences; give CoNLL-U")
    return [_gold(*pair, corpus_name(path)) for pair in zip(segments, extras, strict=True)]


def _extra_columns(block: list[tuple[int, str]], path: PathName) -> list[list[str]]:
    """Each word's cells after the tenth."""
    rows = []
    for number, line in block:
        if line.startswith("#"):
            continue
        word_id, *_ = cells = line.split("\t")
        if len(cells) < COLUMNS:
            raise InputError(
                f"{path}, line {number}: CoNLL-U has {COLUMNS} tab-separated columns, "
                f"and this has {len(cells)}; check that the file suits the task"
            )
        if "-" not in word_id and "." not in word_id:
            rows.append([cell.strip() for cell in cells[COLUMNS:] if cell.strip()])
    return rows


def _gold(segment: Segment, extra_columns: list[list[str]], genre: str) -> GoldSentence:
    pairs = (line.lstrip("# ").partition("=") for _, line in segment.other_lines if line[0] == "#")
    comments = {key.strip(): value.strip() for key, _, value in pairs}
    name = comments.get("sent_id", "")
    if in_name := _GENRE_IN_ID.match(name):
        genre = in_name[1]
    genre = comments.get("genre") or comments.get("meta::genre") or genre
    text, spans = segment.text, _spans(segment)
    is_annotated = any(extra_columns) and comments.get("propbank") != "no-up"
    propositions = _propositions(extra_columns, text) if is_annotated else None
    words = segment.given or []
    opens = segment.opens_document or any(key.startswith("newpar") for key in comments)
    return GoldSentence(segment.forms, words, propositions, text, spans, genre, name, opens)


def _propositions(rows: list[list[str]], text: str) -> list[Proposition]:
    """The first column holds the rolesets, and each predicate has one of the others."""
    rolesets, *columns = list(zip(*rows, strict=False)) or [()]
    predicates = [place for place, roleset in enumerate(rolesets) if roleset != "_"]
    if not rolesets or len(columns) < len(predicates):
        raise InputError(
            f"the sentence {text[:60]!r} needs a column for each predicate on every line"
        )
    return [
        Proposition(
            predicate,
            rolesets[predicate],
            {
                word: _SHORT_LABEL.sub("ARG", cell)
                for word, cell in enumerate(column)
                if cell != "_"
            },
        )
        for predicate, column in zip(predicates, columns, strict=False)
    ]


def _spans(segment: Segment) -> list[tuple[int, int]]:
    """A fused word that its parts do not spell goes to the first of them."""
    ends = segment.ends()
    starts = map(max, segment.starts, [0, *ends])
    return list(zip(starts, ends, strict=True))
