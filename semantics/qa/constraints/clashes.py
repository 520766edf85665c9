"""What a comparison of a question with a sentence takes and gives."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.stretches import Stretch
from semantics.qa.store.passages import Passage

NOUNS = ("NOUN", "PROPN")
_INSIDE_A_PHRASE = frozenset(["DET", "ADJ", "NUM", "SYM"])


class Groups:
    """A constraint's `words`."""

    def __init__(self, lists: Sequence[Sequence[str]]) -> None:
        self.sets = tuple(map(frozenset, lists))
        self.words = frozenset[str]().union(*self.sets)

    def group(self, number: int) -> frozenset[str]:
        return self.sets[number] if number < len(self.sets) else frozenset()

    def rivals(self, words: Iterable[str]) -> set[str]:
        """The other words of the groups that have one of these."""
        given = self.words.intersection(words)
        return {other for group in self.sets if group & given for other in group} - given


def _everything(stretch: Stretch) -> bool:
    return True


def headed_by(heads: Collection[int]) -> Callable[[Stretch], bool]:
    return lambda stretch: stretch.head in heads


def outside(words: Collection[int]) -> Callable[[Stretch], bool]:
    return lambda stretch: stretch.head not in words


class Clash(NamedTuple):
    """A difference between a question and a sentence."""

    reason: str
    rules_out: Callable[[Stretch], bool] = _everything  # of the answers to an open question
    explains: Collection[int] = ()  # the question's words that the sentence lacks because of it
    word: int | None = None  # of the sentence, if the difference lies in one
    is_denial: bool = False
    only_unsettles: bool = False  # it speaks against a yes, but not against a no
    is_plain: bool = False  # it holds however loosely the sentence matches

    @property
    def is_about_the_sentence(self) -> bool:
        return self.rules_out is _everything


Comparison = Callable[[Alignment, Groups], Iterator[Clash]]
COMPARISONS: dict[str, Comparison] = {}


def comparison(compare: Comparison) -> Comparison:
    """Lets a constraint name the function in its `compares`."""
    COMPARISONS[compare.__name__.replace("_", " ")] = compare
    return compare


def differs(told: str, asked: str, word: int | None = None, *explains: int) -> Clash:
    reason = f"the text has “{told}”, not “{asked}”".replace("_", " ")
    return Clash(reason, explains=explains, word=word)


def with_every_partner(
    alignment: Alignment, clash_of: Callable[[int, int], Clash | None]
) -> Iterator[Clash]:
    """The first of the question's words that clashes wherever the sentence has it."""
    for place in alignment.places:
        if not (partners := alignment.partners(place)):
            continue
        named = [word for word in partners if alignment.passage.words[word].pos != "PRON"]
        clashes = [clash_of(place, word) for word in named or partners]
        if all(clashes):
            yield from filter(None, clashes[:1])
            return


def leads(passage: Passage, place: int) -> set[str]:
    """The marker of a word's phrase, and each word or two that the phrase may follow."""
    head, lower = passage.phrase_head(place), passage.lower
    words = {passage.markers[head]}
    for before in range(min(place, head) - 1, -1, -1):
        words |= {lower[before], "_".join(lower[max(before - 1, 0) : before + 1])}
        is_inside = passage.words[before].pos in _INSIDE_A_PHRASE or lower[before] in "-−"
        if not is_inside and passage.phrase_head(before) != head:
            break
    return words


def phrase_mates(passage: Passage, place: int) -> list[int]:
    """The other words of its noun phrase or name, without a determiner."""
    head = passage.phrase_head(place)
    return [w for w in passage.noun_phrase(head) if w != place and passage.phrase_head(w) == head]
