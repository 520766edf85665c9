"""The API's requests and responses, from which its OpenAPI description is made."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from semantics.discourse.mentions import Mention
from semantics.knowledge.inventory import CUES
from semantics.text.sentences import Unit

MAX_TEXT = 20_000  # characters
MAX_VIEWED_TEXT = 2_000
MAX_RULES = 20_000
MAX_READINGS = 10


class Query(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(max_length=MAX_TEXT, examples=["The key opened the door."])
    lines: bool = Field(False, description="Each line is one sentence and its own document.")
    lang: str = Field("auto", max_length=20, description="`auto`, or a code from /api/options.")
    rules: str = Field(
        "", max_length=MAX_RULES, description="The text of a rule file, for this request alone."
    )
    without: list[str] = Field(
        [], max_length=len(CUES), description=f"Cues to switch off: {', '.join(CUES)}."
    )
    readings: int | None = Field(
        None, ge=1, le=MAX_READINGS, description="Keep this many, however unlikely."
    )


class AnalysisQuery(Query):
    explain: bool = Field(False, description="Add cues, hypernym paths and ranked senses.")


class ViewQuery(Query):
    text: str = Field(max_length=MAX_VIEWED_TEXT, examples=["The key opened the door."])


class Token(BaseModel):
    text: str
    start: int = Field(description="In the sentence's text, in code points.")
    end: int


class Word(BaseModel):
    lemma: str
    pos: str
    head: int | None
    relation: str
    sense: str | None = Field(description="A WordNet 3.0 synset.")
    supersense: str | None
    entity: str | None


class Argument(BaseModel):
    role: str = Field(description="A VerbNet role, or an adjunct.")
    label: str = Field(description="The PropBank label.")
    head: int
    span: tuple[int, int] = Field(description="Tokens; the end is exclusive.")
    text: str
    sense: str | None
    probability: float
    rule: str = Field(description="The rule that gave the role.")


class Violation(BaseModel):
    role: str
    kind: str = Field(description="unusual, scoped, metonymy or figurative.")
    expected: str
    found: str
    path: list[str]
    restriction: str
    reason: str


class Frame(BaseModel):
    predicate: int
    lemma: str
    kind: str
    sense: str | None
    verb_class: str | None
    roleset: str | None
    negated: bool
    modal: str | None
    asserted: bool
    stance: str = Field(
        description="asserted, reported, denied, hedged, supposed, asked, ordered or wished."
    )
    according_to: str | None = Field(description="The source of a report or a denial.")
    tense: str | None
    aspect: str
    voice: str
    arguments: list[Argument]
    violations: list[Violation]


class Reading(BaseModel):
    probability: float
    tree: str
    words: list[Word]
    frames: list[Frame]


class Dropped(BaseModel):
    frames: list[Frame]
    reason: str
    path: list[str] = Field(description="From the noun's sense up the hypernym graph.")


class Problem(BaseModel):
    kind: str
    message: str
    tokens: list[int]


class Sentence(BaseModel):
    """As a line of `semantics analyze --format json`. Indices count tokens from 0."""

    text: str
    start: int
    lang: str
    plain_text: str = Field(description="The text without its markup.")
    unit: Unit | None = Field(description="Its paragraph, heading, list item or table cell.")
    tokens: list[Token]
    complete: bool
    grammatical: bool
    problems: list[Problem]
    acceptability: float
    readings: list[Reading] = Field(description="Best first.")
    dropped: list[Dropped]
    mentions: list[Mention]


class Analysis(BaseModel):
    sentences: list[Sentence]


class Change(BaseModel):
    kind: str = Field(description="frame, sense, reading, dropped or judgement.")
    before: str | None
    after: str | None
    rules: list[str]


class View(BaseModel):
    html: str = Field(description="To be styled by /results.css.")
    changes: list[Change] | None = Field(
        description="What `rules` and `without` changed; null if the request has neither."
    )


class Options(BaseModel):
    languages: list[str]
    cues: list[str]
    limits: dict[str, int]


class Error(BaseModel):
    detail: str = Field(description="The cause and the fix.")


ERRORS: dict[int | str, dict[str, Any]] = {
    400: {"model": Error, "description": "The text, the rules or an option cannot be used."},
    413: {"model": Error, "description": "The body is too large."},
    422: {"model": Error, "description": "A field is missing, unknown, or past its limit."},
}
