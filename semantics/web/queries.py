"""The API's requests, and their limits."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from semantics.errors import InputError
from semantics.knowledge.inventory import CUES
from semantics.qa.base import MAX_NAME, MAX_QUESTION, MAX_TURNS
from semantics.text.layouts import LAYOUTS, Layout, layout_of

MAX_TEXT = 20_000  # characters
MAX_TOLD = 200_000
MAX_RULES = 20_000
MAX_EXAMPLES = 5_000
MAX_READINGS = 10
MAX_OPENED = 20  # sentences that a view shows in full

_STORY = "Mary gave John a book. He put it on the shelf."
_SUITE = '[[example]]\ntext = "She checked it via the gauge."\nframes.check.instrument = "gauge"'


class Body(BaseModel):
    """A request's JSON, which may have no fields but its own."""

    model_config = {"extra": "forbid"}

    @model_validator(mode="before")
    @classmethod
    def _name_the_fields(cls, body: Any) -> Any:
        for name in body if isinstance(body, dict) else ():
            if name not in cls.model_fields:
                allowed = ", ".join(cls.model_fields)
                raise ValueError(f"unknown field {name[:50]!r}; the fields are {allowed}")
        return body

    def size(self) -> int:
        """About how many characters it asks the server to read."""
        return len(getattr(self, "text", None) or "")


class TextBody(Body):
    """A request that may bring a text, and say how to read it."""

    input: str | None = Field(
        None, max_length=20, description=f"How the text is laid out: {', '.join(LAYOUTS)}."
    )
    text_field: str | None = Field(
        None, max_length=200, description="Where JSON Lines or CSV holds each text."
    )
    id_field: str | None = Field(
        None, max_length=200, description="Where JSON Lines or CSV holds each text's id."
    )

    def layout(self, source: str | None = None) -> Layout:
        return Layout(self.input or layout_of(source).name, self.text_field, self.id_field)


class RulesBody(Body):
    """A request that may bring rules and cues of its own."""

    lang: str = Field("auto", max_length=20, description="`auto`, or a code from /api/options.")
    rules: str = Field(
        "", max_length=MAX_RULES, description="The text of a rule file, for this request alone."
    )
    without: list[str] = Field(
        [], max_length=len(CUES), description=f"Cues to switch off: {', '.join(CUES)}."
    )


class SuiteQuery(RulesBody):
    """Examples to find rules for."""

    examples: str = Field(
        max_length=MAX_EXAMPLES, description="The text of a suite.", examples=[_SUITE]
    )

    def size(self) -> int:
        return MAX_TEXT  # however short, it is run again and again


class Query(TextBody, RulesBody):
    """A text, and the rules and cues to analyse it under."""

    text: str = Field(max_length=MAX_TEXT, examples=["The key opened the door."])
    lines: bool = Field(False, description="Each line is one sentence and its own document.")
    readings: int | None = Field(
        None, ge=1, le=MAX_READINGS, description="Keep this many, however unlikely."
    )

    def layout(self, source: str | None = None) -> Layout:
        if self.lines and self.input not in (None, "lines"):
            raise InputError(f"`lines` cannot go with the input {self.input!r}; leave one out")
        return Layout("lines") if self.lines else super().layout(source)

    def size(self) -> int:
        return max(len(self.text) * (self.readings or 1), len(self.rules))


class AnalysisQuery(Query):
    """A text to analyse."""

    explain: bool = Field(False, description="Add cues, hypernym paths and ranked senses.")


class ViewQuery(Query):
    """A text to show as the page does."""

    opened: list[int] | None = Field(
        None,
        max_length=MAX_OPENED,
        description="List the sentences, and show only these in full, counted from 0. "
        "Without it, all are shown in full.",
    )


class Search(TextBody):
    """A request about a text that comes with it, or about the store."""

    text: str | None = Field(
        None,
        max_length=MAX_TOLD,
        description="Read this text, and keep nothing. Without it, the store is read.",
        examples=[_STORY],
    )
    source: str | None = Field(None, max_length=MAX_NAME, description="Read only this stored text.")

    @model_validator(mode="after")
    def _has_one_text(self) -> Self:
        if self.text is not None and self.source is not None:
            raise ValueError("`source` names a stored text, so it cannot go with `text`")
        return self


class PatternQuery(Search):
    """A pattern to find."""

    pattern: str = Field(examples=["give(agent=?giver, theme=?gift)"])
    format: Literal["json", "csv"] = Field("json", description="`json` or `csv`.")

    def size(self) -> int:
        return MAX_TOLD if self.text is None else len(self.text)


class Question(Search):
    """A question to answer."""

    question: str = Field(max_length=MAX_QUESTION, examples=["Where is the book?"])
    limit: int = Field(20, ge=1, le=100, description="The most to return.")
    follows: list[Annotated[str, Field(max_length=MAX_QUESTION)]] = Field(
        [],
        max_length=MAX_TURNS,
        description="The questions and answers just before, which its pronouns may refer to.",
    )


class NewText(TextBody):
    """A text for the store."""

    text: str = Field(max_length=MAX_TOLD, examples=[_STORY])
    source: str | None = Field(
        None, max_length=MAX_NAME, description="Its name in the store.", examples=["story"]
    )
    date: str | None = Field(
        None, max_length=10, description="When it was written, as 2024, 2024-03 or 2024-03-05."
    )
    replace: bool = Field(False, description="Replace the text that already has this name.")
