"""Mentions, and the links between them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Link:
    """Where something was last mentioned."""

    sentence: int  # 0 is the mention's own sentence, -1 the one before
    head: int
    text: str  # of its first mention
    chain: int


@dataclass(frozen=True, slots=True)
class Mention:
    """A phrase in a chain. An inferred one is an omitted object, and its `head` is the verb."""

    head: int
    span: tuple[int, int]  # empty if inferred
    text: str
    chain: int  # the offset in the input of the head of the chain's first mention
    antecedents: tuple[Link, ...] = ()  # none for a first mention; several for `Ann and Tom`
    alternatives: tuple[Link, ...] = ()
    inferred: bool = False
