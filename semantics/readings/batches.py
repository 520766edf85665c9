"""Segments grouped for the pipeline."""

from collections.abc import Callable, Iterable, Iterator

from semantics.errors import SemanticsError
from semantics.readings.pipeline import Passage
from semantics.text.sentences import Segment

PASSAGE_SENTENCES = 40  # counted from a document's start, so batching never changes a result
BATCH_TOKENS = 2000


def batches(
    segments: Iterable[Segment], is_waiting: Callable[[], bool] = bool
) -> Iterator[list[Passage]]:
    """Whole passages. A batch goes early if the input `is_waiting` for its writer, or fails."""
    batch: list[Passage] = []
    tokens, is_open = 0, False
    try:
        for segment in segments:
            if segment.opens_document or not is_open:
                if tokens >= BATCH_TOKENS:
                    yield batch
                    batch, tokens = [], 0
                batch.append([])
            batch[-1].append(segment)
            tokens += len(segment.forms) + 1
            is_open = not segment.closes_document and len(batch[-1]) < PASSAGE_SENTENCES
            if not is_open and is_waiting():
                yield batch
                batch, tokens = [], 0
    except SemanticsError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
