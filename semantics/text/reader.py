"""The one way in: lines of input, in any layout, to tokenised sentences."""

from collections.abc import Iterable, Iterator

from semantics.text.blocks import Block
from semantics.text.conllu import read_conllu
from semantics.text.files import whole
from semantics.text.layouts import Layout
from semantics.text.records import Record, records
from semantics.text.sentences import Segment, lines_of
from semantics.text.splitter import Splitter


def read(lines: Iterable[str], layout: Layout, splitter: Splitter) -> Iterator[Segment]:
    if layout.has_records:
        return (s for record in records(lines, layout) for s in _of_record(record, splitter))
    if layout.name == "conllu":
        return read_conllu(lines)
    if layout.name == "lines":
        return splitter.each_line(lines)
    if layout.name == "text":
        return splitter.running_text(lines)
    return splitter.document(_marked_up(whole(lines, "a page"), layout))


def _marked_up(text: str, layout: Layout) -> list[Block]:
    """The parsers are imported on first use, which keeps start-up short."""
    if layout.name == "html":
        from semantics.text.html_input import html_blocks

        return html_blocks(text)
    from semantics.text.markdown_input import markdown_blocks

    return markdown_blocks(text)


def _of_record(record: Record, splitter: Splitter) -> list[Segment]:
    """A record with no words gives one blank sentence, so that no id goes missing."""
    segments = list(read(lines_of(record.text), Layout(), splitter))
    segments = segments or [Segment(record.text, 0, [], [], opens_document=True)]
    segments[-1].closes_document = True
    for segment in segments:
        segment.origin = {"id": record.id}
    return segments
