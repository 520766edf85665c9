"""A sentence as the API sends it, for the OpenAPI description."""

from typing import Any

from pydantic import BaseModel, Field

from semantics.results import Entity, Mention
from semantics.text.sentences import Unit


class Token(BaseModel):
    """A word or a mark, as it was typed."""

    text: str
    start: int = Field(description="In the sentence's text, in code points.")
    end: int


class RankedSense(BaseModel):
    """A sense of a word in its sentence."""

    sense: str
    probability: float
    supersense: str
    parts: dict[str, float] = Field(description="Their sum is its score.")
    overlap: list[str] = Field(description="The words that its definition shares with the text.")
    rule: str | None = Field(description="That dropped it, or chose it.")


class Word(BaseModel):
    """What a reading says of a token."""

    lemma: str
    pos: str
    head: int | None
    relation: str
    sense: str | None = Field(description="A WordNet 3.0 synset.")
    supersense: str | None
    entity: str | None
    senses: list[RankedSense] = Field([], description="With `explain`; best first.")


class Restriction(BaseModel):
    """What an argument was checked against."""

    name: str
    expected: str
    path: list[str] = Field(description="By which its sense meets it; empty if it does not.")


class RoleScore(BaseModel):
    """How one role scored for a phrase, in natural logarithms."""

    role: str | None = Field(description="Null for having no role.")
    label: str | None
    parts: dict[str, float] = Field(description="rules, verb, network and restrictions.")
    rules: dict[str, float] = Field(description="The weight of each rule that voted for it.")
    restriction: str | None = Field(description="One that it breaks.")
    held_by: int | None = Field(description="The head of another phrase that has this label.")
    score: float = Field(description="The sum of the parts.")


class Argument(BaseModel):
    """A phrase with a role."""

    role: str = Field(description="A VerbNet role, or an adjunct.")
    label: str = Field(description="The PropBank label.")
    head: int
    span: tuple[int, int] = Field(description="Tokens; the end is exclusive.")
    text: str
    referent: str | None = Field(description="The name that a pronoun or a description stands for.")
    sense: str | None
    probability: float
    rule: str = Field(description="The heaviest rule that voted for the role.")
    cues: dict[str, str | bool | list[str]] = Field({}, description="With `explain`.")
    restrictions: list[Restriction] = Field([], description="With `explain`.")
    decided_by: str | None = Field(
        None, description="With `explain`: rule, restriction, verb or weights."
    )
    winner: RoleScore | None = Field(None, description="With `explain`.")
    runner_up: RoleScore | None = Field(None, description="With `explain`.")


class Violation(BaseModel):
    """A restriction that an argument breaks."""

    role: str
    kind: str = Field(description="unusual, scoped, metonymy or figurative.")
    expected: str
    found: str
    path: list[str]
    restriction: str
    reason: str


class Frame(BaseModel):
    """A predicate with its arguments."""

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
    """One way to understand a sentence."""

    probability: float
    tree: str
    words: list[Word]
    frames: list[Frame]


class Dropped(BaseModel):
    """A reading that a restriction ruled out."""

    frames: list[Frame]
    reason: str
    path: list[str] = Field(description="From the noun's sense up the hypernym graph.")


class Problem(BaseModel):
    """Why a sentence is not grammatical, or was not analysed."""

    kind: str
    message: str
    tokens: list[int]


class Sentence(BaseModel):
    """As a line of `semantics analyze --format json`. Indices count tokens from 0."""

    id: Any = Field(None, description="Of its record, in JSON Lines or CSV.")
    text: str
    start: int
    lang: str
    plain_text: str = Field(description="The text without its markup.")
    unit: Unit | None = Field(description="Its paragraph, heading, list item or table cell.")
    tokens: list[Token]
    entities: list[Entity] = Field(description="Names, dates and amounts.")
    complete: bool
    grammatical: bool
    problems: list[Problem]
    acceptability: float
    readings: list[Reading] = Field(description="Best first.")
    dropped: list[Dropped]
    mentions: list[Mention]
