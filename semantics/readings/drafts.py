"""A sentence on its way through the stages, and each of its candidate readings."""

from dataclasses import dataclass, field

from semantics.clauses.finder import Clause
from semantics.clauses.noun_phrases import Phrases
from semantics.clauses.quotations import Quoted
from semantics.parsing.chart_rows import Lattice
from semantics.parsing.parses import Parse
from semantics.senses.checker import Checked
from semantics.text.sentences import Segment


@dataclass(slots=True, eq=False)
class Draft:
    parse: Parse
    phrases: Phrases
    clauses: list[Clause]
    checked: list[Checked] = field(default_factory=list)  # one for each clause
    score: float = 0.0
    first_word: int = 0  # in the sense ranking
    number: int = 0  # among the readings of the sense ranking
    settled: dict[int, int] = field(default_factory=dict)  # senses that were not ranked

    def has_senses_of(self, best: "Draft") -> bool:
        """Whether it has the best reading's words, and no hard restriction of its own on them."""
        return (
            self.parse.words == best.parse.words
            and self.phrases.entries == best.phrases.entries
            and [c.lemma for c in self.clauses] == [c.lemma for c in best.clauses]
            and self._demands() == best._demands()
        )

    def _demands(self) -> set[object]:
        return {
            (checked.restricted[choice.slot][0], restriction)
            for checked in self.checked
            for choice in checked.choices
            for restriction in choice.restrictions
            if restriction.is_hard
        }

    def ruled_out(self) -> list[int]:
        """The words that break a hard restriction."""
        return [
            checked.candidates.clause.slots[choice.slot].head
            for checked in self.checked
            if checked.cost
            for choice in checked.choices
            if choice.is_ruled_out
        ]


@dataclass(slots=True, eq=False)
class Work:
    segment: Segment
    lattice: Lattice
    first_row: int  # in the scorer's output
    opens_passage: bool
    drafts: list[Draft] = field(default_factory=list)
    checked: dict[Clause, Checked] = field(default_factory=dict)  # judged once for all readings
    kept: list[Draft] = field(default_factory=list)
    dropped: list[Draft] = field(default_factory=list)
    quoted: Quoted | None = None
    parse_count: int | None = None
