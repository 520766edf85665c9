"""JSON Lines input: a document a line, with an id that its sentences carry."""

from collections.abc import Iterable, Iterator

import orjson

from semantics.errors import InputError, unknown
from semantics.text.files import checked
from semantics.text.sentences import Segment, Splitter, lines_of


def read_records(
    lines: Iterable[str], splitter: Splitter, text_field: str, id_field: str | None
) -> Iterator[Segment]:
    """With no `id_field`, the id is the record's `id`, or else its line number.

    A record with no words gives one blank sentence, so that no id goes missing.
    """
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            record = orjson.loads(line.lstrip("\ufeff"))
        except orjson.JSONDecodeError as error:
            raise InputError(f"line {number} is not JSON: {error.msg}") from None
        if not isinstance(record, dict):
            raise InputError(f'line {number} is not a JSON object, such as {{"text": "..."}}')
        for option, field in (("--text-field", text_field), ("--id-field", id_field)):
            if field is not None and field not in record:
                raise InputError(f"line {number}, {option}: {unknown('field', field, record)}")
        if not isinstance(text := record[text_field], str):
            raise InputError(f"line {number} has a {text_field!r} that is not a string")
        text = checked(text, f"line {number}")
        segments = list(splitter.running_text(lines_of(text))) or [Segment(text, 0, [], [], True)]
        segments[-1].closes_document = True
        for segment in segments:
            segment.origin = {"id": record.get(id_field or "id", number)}
            yield segment
