"""A reading's words, tree and formula, put into shape on demand."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import TYPE_CHECKING, Any

from semantics.clauses.finder import Clause
from semantics.errors import InputError
from semantics.parsing.parses import Parse
from semantics.parsing.trees import Tree
from semantics.results import RankedSense, Reading, Word
from semantics.runtime.frozen import maker_of
from semantics.senses.leanings import Leaning
from semantics.senses.ranking import ReadingSenses
from semantics.text.sentences import Segment

if TYPE_CHECKING:
    from nltk.sem.logic import Expression

_make_word = maker_of(Word)


@dataclass(slots=True, eq=False)
class ReadingDetails:
    """What a reading's words, tree and formulas are made from when they are first read."""

    segment: Segment
    parse: Parse
    entries: list[int]
    entities: dict[int, str]
    word_senses: ReadingSenses
    clauses: list[Clause]
    leanings: list[Leaning]  # the reasons for which its phrases attach where they do

    @property
    def synsets(self) -> list[int]:
        """Each word's sense, or -1."""
        return self.word_senses.best

    def columns(self) -> Iterator[tuple[Any, ...]]:
        """Each word's fields, in the order of `Word`'s."""
        parse, wordnet, entities = self.parse, self.word_senses.ranking.wordnet, self.entities
        rows = zip(parse.words, parse.heads, parse.relations, self.synsets, strict=True)
        for place, (word, head, relation, synset) in enumerate(rows):
            kind = wordnet.supersense_of(synset) if synset >= 0 else None
            entity = entities.get(place) or ("time" if kind == "noun.time" else None)
            yield (
                word.lemma,
                word.pos,
                None if head < 0 else head,
                relation,
                wordnet.name_of(synset) if kind else None,
                kind,
                entity,
                word.xpos,
            )

    def words(self) -> tuple[Word, ...]:
        rows: list[Any] = [(*row, place, self) for place, row in enumerate(self.columns())]
        return tuple(starmap(_make_word, rows))

    def senses(self, word: int) -> tuple[RankedSense, ...]:
        return self.word_senses.ranked(word)

    def branches(self) -> Tree:
        return self.parse.tree.nested()

    def tree(self) -> str:
        return self.parse.tree.bracketed(self.segment.forms)

    def formulas(self, reading: Reading) -> Iterator["Expression"]:
        from semantics.readings.logic import compose  # NLTK and Lark are slow to import

        try:
            for formula in compose(self.segment, self.parse, reading.frames):
                str(formula)  # as deep a walk as NLTK ever makes
                yield formula
        except RecursionError:
            raise InputError(
                "The sentence nests too deeply for NLTK to hold its formula."
            ) from None


def details_of(reading: Reading) -> ReadingDetails:
    """For the later stages: the parse and the clauses, without the cost of making `words`."""
    assert isinstance(reading.details, ReadingDetails)
    return reading.details
