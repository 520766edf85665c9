"""What a language must supply: a stage for each step of the pipeline, as the pipeline calls it."""

from collections.abc import Sequence
from typing import Protocol

from semantics.clauses.finder import Clause
from semantics.clauses.noun_phrases import Phrases
from semantics.clauses.status import StatusFinder
from semantics.knowledge.fillers import Filler, Fillers
from semantics.knowledge.rule_files.role_tables import CueTerms
from semantics.parsing.joining import Name
from semantics.parsing.parser import Parser
from semantics.parsing.parses import Parse
from semantics.parsing.scorer import Scores
from semantics.roles.cues import ReadsCues
from semantics.senses.contexts import Parsed
from semantics.senses.ranking import Ranking
from semantics.text.sentences import Segment


class FindsNames(Protocol):
    """Finds each sentence's names before it is parsed. `opening`: which start a passage."""

    def __call__(
        self, segments: Sequence[Segment], scores: Scores, opening: Sequence[bool]
    ) -> list[list[Name]]: ...


class FindsPhrases(Protocol):
    """Finds the values, and what the names and the terms of several words denote, in a parse."""

    def __call__(self, parse: Parse, segment: Segment, names: Sequence[Name]) -> Phrases: ...

    def filler(self, parse: Parse, phrases: Phrases, head: int) -> Filler:
        """What the phrase with that head can denote."""

    def substance(self, parse: Parse, head: int) -> int:
        """The noun that restrictions apply to: `wine` in 'a bottle of wine'."""


class FindsClauses(Protocol):
    """Finds each predicate of a parse, with the phrases that may fill its roles."""

    def __call__(self, parse: Parse) -> list[Clause]: ...


class RanksSenses(Protocol):
    """Ranks the senses of every word of a batch, before roles are given."""

    def __call__(self, parses: Sequence[Parsed], scores: Scores) -> Ranking: ...


class Stages(Protocol):
    """The stages that differ between families of languages, in the order that they run."""

    def familiarity(self, word: str) -> float:
        """From 0 to 1, how surely the word is one of the language's own. Routing asks."""

    @property
    def cue_terms(self) -> CueTerms:
        """The relations, markers and other cues that its role rules may name."""

    @property
    def parser(self) -> Parser: ...

    @property
    def fillers(self) -> Fillers: ...

    @property
    def names(self) -> FindsNames: ...

    @property
    def phrases(self) -> FindsPhrases: ...

    @property
    def clauses(self) -> FindsClauses: ...

    @property
    def status(self) -> StatusFinder: ...

    @property
    def cues(self) -> ReadsCues: ...

    @property
    def ranker(self) -> RanksSenses: ...
