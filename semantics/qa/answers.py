"""An answer, and what it rests on."""

from dataclasses import dataclass, field, replace

DOUBTED = 0.45  # the most confidence that an answer has if something speaks against it


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence. All offsets count characters in the text of its source."""

    source: str
    sentence: str
    start: int
    end: int
    span: tuple[int, int]  # of the words that matter most
    negation: tuple[int, int] | None = field(
        default=None, repr=False
    )  # of its `not`, if that counts


@dataclass(frozen=True, slots=True)
class Answer:
    """One answer to a question. Its rivals are other answers."""

    text: str
    confidence: float  # an estimate of how likely it is to be right
    evidence: tuple[Evidence, ...]
    steps: tuple[str, ...]
    according_to: str | None = None  # who says so, if the text only reports it

    def __str__(self) -> str:
        return self.text


def cut_short(answers: list[Answer], limit: str) -> list[Answer]:
    """No answer is firm if a limit has left out sentences that could change it."""
    step = f"the search was cut short: {limit}"
    return [
        replace(each, confidence=min(each.confidence, DOUBTED), steps=(*each.steps, step))
        for each in answers
    ]
