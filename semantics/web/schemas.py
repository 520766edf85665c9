"""The API's answers, from which its OpenAPI description is made."""

from pydantic import BaseModel, Field

from semantics.find import Match
from semantics.qa import Answer, Evidence
from semantics.web.sentence_schema import Sentence


class Analysis(BaseModel):
    """The sentences of a text."""

    sentences: list[Sentence]


class Change(BaseModel):
    """One thing that the request's rules or cues changed."""

    sentence: int = Field(description="Its place in the text, from 0.")
    text: str = Field(description="Of that sentence.")
    kind: str = Field(description="frame, sense, reading, dropped, judgement or sentence.")
    before: str | None
    after: str | None
    rules: list[str]


class Rule(BaseModel):
    """One of the request's rules."""

    name: str
    kind: str = Field(description="The name of its table.")
    line: int


class View(BaseModel):
    """An analysis as the page shows it."""

    html: str = Field(description="To be styled by /results.css.")
    example: str = Field(description="The frames of the last sentence opened, as in a suite.")
    changes: list[Change] | None = Field(
        description="What `rules` and `without` changed; null if the request has neither."
    )
    unfired: list[Rule] | None = Field(
        description="The request's rules that did nothing; null if there are too many to try."
    )
    warnings: list["Error"] = Field(description="About rules that load, but cannot match.")


class Failure(BaseModel):
    """What an example states that is not so."""

    text: str
    expected: str
    found: str


class Suggestion(BaseModel):
    """Rules to paste, with what they did to the examples when they were run."""

    toml: str
    fixes: list[str]
    breaks: list[str]
    needs: list[int] = Field(description="The other suggestions that it was run with, from 1.")
    replaces: list[str] = Field(description="The request's rules whose place it takes.")


class Suggestions(BaseModel):
    """The failures of a suite, and rules that mend them."""

    failures: list[Failure]
    suggestions: list[Suggestion]


class Sense(BaseModel):
    """A sense of a word, outside any sentence."""

    lemma: str
    pos: str
    sense: str
    gloss: str = Field(description="Words that tell it from the word's other senses.")
    share: float = Field(description="Of the word's uses.")
    synonyms: list[str]
    supersense: str
    path: list[str] = Field(description="Up the hypernym graph.")
    verb_classes: list[str]
    prefers: dict[str, list[str]]


class Role(BaseModel):
    """A role of a verb, and what may fill it."""

    label: str
    role: str
    restrictions: list[str]


class Usage(BaseModel):
    """A frame that a verb can have."""

    roleset: str | None
    verb_class: str | None
    borrowed_from: str | None
    roles: list[Role]


class Entry(BaseModel):
    """As `semantics lookup --format json`."""

    word: str
    senses: list[Sense]
    usages: list[Usage]
    prefers: dict[str, list[str]]


class Options(BaseModel):
    """What this server takes."""

    languages: list[str]
    cues: list[str]
    limits: dict[str, int]
    definitions: bool = Field(description="Whether WordNet's definitions are installed.")


class Table(BaseModel):
    """What a pattern found."""

    variables: list[str]
    matches: list[Match]


class Answers(BaseModel):
    """What a question got."""

    answers: list[Answer] = Field(description="Best first; empty if no answer was found.")
    nearest: Evidence | None = Field(description="With no answer, the sentence that comes closest.")


class Passages(BaseModel):
    """What a search got."""

    evidence: list[Evidence] = Field(description="Best first.")


class Sources(BaseModel):
    """The texts in the store."""

    has_store: bool
    sources: list[str]
    revision: int = Field(description="It grows whenever a request changes the store.")


class StoredText(BaseModel):
    """A text in the store. The offsets of evidence count in it."""

    source: str
    text: str


class Participant(BaseModel):
    """An argument of a stored fact."""

    role: str
    marker: str | None
    text: str
    thing: str
    sense: str | None
    span: tuple[int, int] = Field(description="In the source's text.")
    confidence: float


class Fact(BaseModel):
    """An event or a state that a stored text tells of."""

    id: int
    source: str
    sentence: str
    start: int
    predicate: str
    kind: str
    sense: str | None
    negated: bool
    asserted: bool
    modal: str | None
    tense: str | None
    arguments: list[Participant]


class Error(BaseModel):
    """Why a request was refused."""

    detail: str = Field(description="The cause and the fix.")
    line: int | None = Field(default=None, description="Of a fault in the rules.")
    position: int | None = Field(default=None, description="Of a fault in the pattern, from 0.")
