"""Pronouns, definite descriptions and omitted objects, linked to what they stand for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from semantics.discourse.mentions import Link, Mention

if TYPE_CHECKING:
    from semantics.languages.language import Language
    from semantics.results import Sentence

__all__ = ["Link", "Mention", "resolve"]


def resolve(sentences: Sequence["Sentence"], language: "Language") -> list[tuple[Mention, ...]]:
    """For consecutive sentences of one document, each one's mentions that belong to a chain."""
    from semantics.discourse.chains import chains  # it needs the results, which need Mention

    return chains(sentences, language)
