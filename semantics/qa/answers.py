"""An answer, and what it rests on."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence. All offsets count characters in the text of its source."""

    source: str
    sentence: str
    start: int
    end: int
    span: tuple[int, int]  # of the words that matter most


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    confidence: float  # 1 for a direct match, less for each inference or guess; no probability
    evidence: tuple[Evidence, ...]
    steps: tuple[str, ...]

    def __str__(self) -> str:
        return self.text
