"""A passage that gives a name in full tells what its short forms are, before it or after."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from semantics.entities.name_edges import ORGANISATION, key_of, listed_kind
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.joining import Name


class ShortForms:
    """Beside Norwell Paper Corp, Norwell Paper and Norwell are firms. Beside Ann Leeds, Leeds is
    a person."""

    def __init__(self, endings: frozenset[str], wordnet: WordNet) -> None:
        self._endings, self._wordnet = endings, wordnet
        self._kinds: dict[str, str] = {}  # of names that are one word
        self._firms: dict[str, set[tuple[str, ...]]] = defaultdict(set)  # by their first word

    def learn(self, names: Sequence[Name], forms: list[str]) -> None:
        for name in (name for name in names if name.end > name.first + 1):
            words = tuple(map(key_of, forms[name.first : name.end]))
            if name.kind == "person":
                self._kinds[words[-1]] = name.kind
            elif name.kind == ORGANISATION and words[-1] in self._endings:
                self._learn_firm(words)

    def _learn_firm(self, words: tuple[str, ...]) -> None:
        if not self._is_place(words[:1]):
            self._kinds.setdefault(words[0], ORGANISATION)
        while len(words) > 1 and (words[-1] in self._endings or words[-1] in (",", "&", "and")):
            words = words[:-1]
            if words[-1] not in (",", "&", "and") and not self._is_place(words):
                self._firms[words[0]].add(words)

    def _is_place(self, words: tuple[str, ...]) -> bool:
        """Japan is still a country beside Japan Airlines."""
        return listed_kind(words, self._wordnet) == "place"

    def applied(self, names: list[Name], forms: list[str]) -> list[Name]:
        for first, form in enumerate(forms if self._firms else ()):
            if form[0].isupper() and (firms := self._firms.get(key_of(form))):
                longest = forms[first : first + max(map(len, firms))]
                following = tuple(map(key_of, takewhile(_is_in_name, longest)))
                sizes = [len(firm) for firm in firms if following[: len(firm)] == firm]
                names = (
                    _with(Name(first, first + max(sizes), ORGANISATION), names) if sizes else names
                )
        if not self._kinds:
            return names
        return [
            name._replace(kind=self._kinds.get(key_of(forms[name.first]), name.kind))
            if name.end == name.first + 1
            else name
            for name in names
        ]


def _is_in_name(form: str) -> bool:
    return not form.islower() or len(form) <= 3  # such as "of" or "and"


def _with(firm: Name, names: list[Name]) -> list[Name]:
    """The firm replaces the names inside it, and gives way to one that reaches beyond it."""
    others = [name for name in names if name.first < firm.first or name.end > firm.end]
    if any(name.first < firm.end and firm.first < name.end for name in others):
        return names
    return sorted([*others, firm])
