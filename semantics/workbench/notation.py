"""Frames in one line, as in `break(agent=child, patient=toy)`."""

from collections.abc import Iterable

from semantics.formats.table import status_of
from semantics.results import Frame, Sentence


def frame_text(sentence: Sentence, frame: Frame) -> str:
    roles = ", ".join(f"{a.role}={sentence.tokens[a.head].text}" for a in frame)
    return f"{frame.lemma}({roles})"


def frames_text(sentence: Sentence, frames: Iterable[Frame]) -> str:
    return " ".join(frame_text(sentence, frame) for frame in frames) or "no frames"


def full_frame_text(sentence: Sentence, frame: Frame) -> str:
    """With its status and its violations."""
    marks = [*status_of(frame), *(f"{v.kind} {v.role}" for v in frame.violations)]
    text = frame_text(sentence, frame)
    return f"{text} [{', '.join(marks)}]" if marks else text
