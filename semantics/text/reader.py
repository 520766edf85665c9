"""The one way in: lines of input, in any layout, to tokenised sentences."""

from collections.abc import Iterable, Iterator

from semantics.text.conllu import read_conllu
from semantics.text.layouts import Layout
from semantics.text.records import Record, records
from semantics.text.sentences import Segment, Splitter, lines_of


def read(lines: Iterable[str], layout: Layout, splitter: Splitter) -> Iterator[Segment]:
    if layout.has_records:
        return (s for record in records(lines, layout) for s in _of_record(record, splitter))
    if layout.name == "conllu":
        return read_conllu(lines)
    if layout.name == "lines":
        return splitter.each_line(lines)
    return splitter.running_text(lines)


def _of_record(record: Record, splitter: Splitter) -> list[Segment]:
    """A record with no words gives one blank sentence, so that no id goes missing."""
    segments = list(read(lines_of(record.text), Layout(), splitter))
    segments = segments or [Segment(record.text, 0, [], [], opens_document=True)]
    segments[-1].closes_document = True
    for segment in segments:
        segment.origin = {"id": record.id}
    return segments
