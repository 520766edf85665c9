"""A sentence on its way through the stages, and each of its candidate readings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from semantics.clauses.finder import Clause
from semantics.clauses.noun_phrases import Phrases
from semantics.clauses.quotations import Quoted
from semantics.parsing.chart_rows import Lattice
from semantics.parsing.joining import Name
from semantics.parsing.parses import Parse
from semantics.roles.choices import Checked
from semantics.senses.leanings import Leaning
from semantics.senses.ranking import ReadingSenses
from semantics.text.sentences import Segment


@dataclass(slots=True, eq=False)
class Draft:
    """One candidate reading: a parse, and what each later stage makes of it."""

    parse: Parse
    phrases: Phrases
    clauses: list[Clause]
    checked: list[Checked] = field(default_factory=list)  # one for each clause
    score: float = 0.0
    # Whether it would be shown if there were no restrictions. Only then can one be said to drop it.
    stands_alone: bool = True
    senses: ReadingSenses = field(init=False)

    def has_words_of(self, other: "Draft") -> bool:
        """Whether its words have the same senses to choose from."""
        return (
            self.parse.words == other.parse.words
            and self.phrases.entries == other.phrases.entries
            and self.phrases.names == other.phrases.names
            and [c.lemma for c in self.clauses] == [c.lemma for c in other.clauses]
        )

    def ruled_out(self) -> list[int]:
        """The words that break a hard restriction."""
        return [
            checked.clause.slots[choice.slot].head
            for checked in self.checked
            if checked.cost
            for choice in checked.choices
            if choice.is_ruled_out
        ]


@dataclass(slots=True, eq=False)
class Work:
    """A sentence with its drafts, and which of them are kept as readings or dropped."""

    segment: Segment
    lattice: Lattice
    first_row: int  # in the scorer's output
    opens_passage: bool
    names: Sequence[Name] = ()
    drafts: list[Draft] = field(default_factory=list)
    checked: dict[Clause, Checked] = field(default_factory=dict)  # judged once for all readings
    leanings: list[Leaning] = field(default_factory=list)  # on where phrases attach
    kept: list[Draft] = field(default_factory=list)
    dropped: list[Draft] = field(default_factory=list)
    quoted: Quoted | None = None
    parse_count: int | None = None
