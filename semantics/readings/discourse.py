"""The chains of a passage's sentences, resolved when one of them is first read."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from semantics.discourse import Mention, resolve
from semantics.languages.language import Language
from semantics.results import Sentence


@dataclass(eq=False)
class _Chains:
    sentences: list[Sentence]  # copies that do not point back here, so that no cycle is made
    language: Language

    @cached_property
    def mentions(self) -> list[tuple[Mention, ...]]:
        return resolve(self.sentences, self.language)

    def __getstate__(self) -> dict[str, object]:
        """A language does not cross between processes, so its work is done first."""
        return {"mentions": self.mentions}


def _mentions(chains: _Chains, number: int) -> tuple[Mention, ...]:
    return chains.mentions[number]


def with_mentions(sentences: list[Sentence], language: Language) -> list[Sentence]:
    chains = _Chains(sentences, language)
    return [
        replace(s, find_mentions=partial(_mentions, chains, n)) for n, s in enumerate(sentences)
    ]
