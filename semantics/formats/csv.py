"""A row for each argument of the best reading, for pandas and spreadsheets."""

import csv
import io
from collections.abc import Iterable

from semantics.languages.language import Language
from semantics.results import Sentence

COLUMNS = (
    *("source", "id", "sentence_start", "sentence", "frame", "predicate", "predicate_sense"),
    *("roleset", "negated", "modal", "asserted", "role", "label", "text", "head", "start", "end"),
    *("sense", "probability", "rule", "violation", "stance", "according_to", "referent"),
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _cell(value: object) -> object:
    """A spreadsheet shows text that follows an apostrophe as it is."""
    if not isinstance(value, str):
        return value
    text = " ".join(value.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_cell, row) for row in rows)
    return file.getvalue()


def header() -> str:
    return csv_lines([COLUMNS])


def rows(sentence: Sentence, explain: Language | None = None) -> str:
    origin, tokens = sentence.segment.origin or {}, sentence.tokens
    name = origin.get("id")
    about = (origin.get("source"), name if isinstance(name, int | None) else str(name))
    return csv_lines(
        (
            *(*about, sentence.start, sentence.text, number, frame.lemma, frame.sense),
            *(frame.roleset, frame.negated, frame.modal, frame.asserted),
            *(argument.role, argument.label, argument.text, tokens[argument.head].text),
            *(tokens[argument.span[0]].start, tokens[argument.span[1] - 1].end),
            *(argument.sense, round(argument.probability, 3), argument.rule),
            next((v.kind for v in frame.violations if v.role == argument.role), None),
            *(frame.stance, frame.according_to, argument.referent),
        )
        for reading in sentence.readings[:1]
        for number, frame in enumerate(reading.frames)
        for argument in frame
    )
