"""One analysis of a sentence's structure, as Universal Dependencies over lexemes."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from semantics.knowledge.lexemes import Lexeme
from semantics.parsing.trees import FlatTree
from semantics.text import ud


@dataclass(slots=True, eq=False)
class Parse:
    """A sentence's words, and the head and relation of each."""

    words: list[Lexeme]
    heads: list[int]  # the root's is -1
    relations: list[str]
    scores: list[int]  # of each word's arc, in the chart's units
    loose: list[int]  # the words that no written rule placed
    tree: FlatTree
    total: float = 0.0  # the log probability of its tags and arcs, less the cost of wildcards
    odds: float = 0.0  # its log odds against the scorer's best parse
    margin: float = 0.0  # how far behind the best reading it may be and still be shown
    children: list[tuple[int, ...]] = field(init=False)  # without punctuation
    asides: dict[int, int] | None = (
        None  # once found: a reported clause's head, and the aside's verb
    )

    def __post_init__(self) -> None:
        self.children = [()] * len(self.heads)
        children, relations = self.children, self.relations
        for word, head in enumerate(self.heads):
            if head >= 0 and relations[word] != ud.PUNCT:
                children[head] += (word,)

    def set_aside(self, word: int) -> None:
        """Leave a parenthesis out of the phrase that it interrupts. It keeps its head."""
        head = self.heads[word]
        self.children[head] = tuple(child for child in self.children[head] if child != word)

    def child(self, head: int, relations: Container[str]) -> int | None:
        """The first dependent with one of the relations."""
        for child in self.children[head]:
            if self.relations[child] in relations:
                return child
        return None

    def dependents(self, head: int, relations: Container[str]) -> list[int]:
        return [child for child in self.children[head] if self.relations[child] in relations]

    def marker(self, head: int) -> str:
        """The phrase's preposition or subordinator, such as `because_of`, or its case ending."""
        marker: str = self.words[head].features.get("marker", "")
        relations = self.relations
        for child in self.children[head]:
            if relations[child] == ud.CASE or relations[child] == ud.MARK:
                marker = f"{marker}_{self.words[child].key}" if marker else self.words[child].key
                for part in self.children[child]:
                    if relations[part] == ud.FIXED:
                        marker += "_" + self.words[part].key
        return marker

    def run_on(self, relations: Container[str]) -> Iterator[int]:
        """The dependents with those relations that no punctuation parts from their head's side."""
        for word, relation in enumerate(self.relations):
            if relation in relations:
                head, (first, end) = self.heads[word], self.span(word)
                beside = first - 1 if head < word else end
                if all(other.pos != "PUNCT" for other in self.words[beside : beside + 1]):
                    yield word

    def span(self, head: int, without: Container[str] = ()) -> tuple[int, int]:
        """The phrase's first token and its end, leaving out dependents with those relations."""
        children, first, last = self.children, head, head
        for child in children[head]:
            if self.relations[child] not in without:
                first, last = child if child < first else first, child if child > last else last
        while first != head and children[first] and children[first][0] < first:
            first = children[first][0]
        while last != head and children[last] and children[last][-1] > last:
            last = children[last][-1]
        return first, last + 1
