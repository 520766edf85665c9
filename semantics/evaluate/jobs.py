"""What to score, and the engine or model that is scored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, TypeVar

from semantics.corpora.files import PathName
from semantics.engine import Engine
from semantics.errors import InputError, unknown
from semantics.methods.models import Model, load_model
from semantics.results import Sentence


class Item(Protocol):
    """A gold sentence of any format."""

    @property
    def genre(self) -> str: ...
    @property
    def forms(self) -> Sequence[str]: ...


AnyItem = TypeVar("AnyItem", bound=Item)


@dataclass(frozen=True)
class Selection:
    """Which of the gold sentences are scored."""

    genres: Sequence[str] = ()
    longest: int | None = None  # in tokens
    limit: int | None = None  # spread evenly

    def __call__(self, items: Iterable[AnyItem]) -> list[AnyItem]:
        kept = list(items)
        known = {item.genre for item in kept}
        if missing := [genre for genre in self.genres if genre not in known]:
            raise InputError(unknown("genre", missing[0], known))
        kept = [item for item in kept if not self.genres or item.genre in self.genres]
        kept = [item for item in kept if not self.longest or len(item.forms) <= self.longest]
        if not kept:
            raise InputError("no sentence is left; check the files, --genre and --longest")
        if self.limit and len(kept) > self.limit:
            return [kept[place * len(kept) // self.limit] for place in range(self.limit)]
        return kept


@dataclass(frozen=True)
class Job:
    """One evaluation: its files, its options, and what is scored."""

    files: Sequence[PathName]
    select: Selection
    own_engine: Engine | None = None
    model: PathName | None = None  # scored in the engine's place
    jobs: int = 1
    gold_tokens: bool = False
    genres_from: PathName | None = None  # CoNLL-U with the same sentences as the trees
    key: PathName | None = None
    lines: bool = False
    one_store: bool = False
    word: str | None = None
    only: Sequence[str] = ()  # senses
    hold_out: int | None = None

    @cached_property
    def engine(self) -> Engine:
        return self.own_engine or Engine(lang="en")

    def load(self, *kinds: type[Model]) -> Any:
        return load_model(self.model, *kinds) if self.model else None

    def analyze_texts(self, texts: Iterable[str]) -> Iterator[Sentence]:
        return self.engine.stream((f"{text}\n" for text in texts), "lines", self.jobs)

    def analyze_tokens(self, sentences: Iterable[Sequence[str]]) -> Iterator[Sentence]:
        blocks = (conllu_lines([(form,) for form in forms], True) for forms in sentences)
        return self.analyze_conllu(blocks)

    def analyze_conllu(self, blocks: Iterable[list[str]]) -> Iterator[Sentence]:
        lines = (line for block in blocks for line in block)
        return self.engine.stream(lines, "conllu", self.jobs)


def conllu_lines(rows: Iterable[Sequence[str]], opens_document: bool) -> list[str]:
    """Each row holds the columns from FORM on, as far as they are given."""
    words = (
        "\t".join([str(number), *row, *"_" * (9 - len(row))]) + "\n"
        for number, row in enumerate(rows, 1)
    )
    opening = ["# newdoc\n"] if opens_document else []
    return [*opening, *words, "\n"]
