"""What a comparison of a question with a sentence takes and gives."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch


class Groups(NamedTuple):
    """A constraint's `words`."""

    sets: tuple[frozenset[str], ...]
    words: frozenset[str]

    @classmethod
    def of(cls, lists: Sequence[Sequence[str]]) -> "Groups":
        sets = tuple(map(frozenset, lists))
        return cls(sets, frozenset[str]().union(*sets))

    def group(self, number: int) -> frozenset[str]:
        return self.sets[number] if number < len(self.sets) else frozenset()

    def rivals(self, words: Iterable[str]) -> set[str]:
        """The other words of the groups that have one of these."""
        given = self.words.intersection(words)
        return {other for group in self.sets if group & given for other in group} - given


def _everything(stretch: Stretch) -> bool:
    return True


def is_headed_by(heads: Collection[int], stretch: Stretch) -> bool:
    return stretch.head in heads


class Clash(NamedTuple):
    """A difference between a question and a sentence."""

    reason: str
    explains: Collection[int] = ()  # the question's words that the sentence lacks because of it
    rules_out: Callable[[Stretch], bool] = _everything
    word: int | None = None  # of the sentence, if the difference lies in one
    is_denial: bool = False
    is_plain: bool = False  # it holds however loosely the sentence matches

    @property
    def is_about_the_sentence(self) -> bool:
        return self.rules_out is _everything


Comparison = Callable[[Alignment, Groups], Iterator[Clash]]


def differs(
    told: str, asked: str, word: int | None = None, explains: Collection[int] = ()
) -> Clash:
    return Clash(f"the text has “{told}”, not “{asked}”".replace("_", " "), explains, word=word)


def with_every_partner(
    alignment: Alignment, clash_of: Callable[[int, int], Clash | None]
) -> Iterator[Clash]:
    """The first of the question's words that clashes wherever the sentence has it."""
    for place in alignment.places:
        clashes = [clash_of(place, word) for word in alignment.partners(place)]
        if clashes and all(clashes):
            yield from filter(None, clashes[:1])
            return


def by_name(*comparisons: Comparison) -> dict[str, Comparison]:
    """As `compares` names them."""
    return {each.__name__.replace("_", " "): each for each in comparisons}
