"""Rules that settle where a proposed name starts and ends, and that know a firm by its ending."""

import re
from collections.abc import Iterator, Sequence
from itertools import repeat, takewhile
from typing import Any

from semantics.knowledge.fillers import ENTITIES
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.joining import Name
from semantics.text.sentences import Segment
from semantics.text.tokens import plain, unaccented

ORGANISATION = "organisation"
_LONGEST = 3  # words after "of" in an institution's name, where the network finds no more
_KINDS = {supersense: kind for kind, (supersense, _) in ENTITIES.items() if kind != "time"}
_NO_WORD = re.compile(r"\W*|.*(?:@|://).*|www\..*|.*\.(?:docx?|xlsx?|pdf|txt|html?|jpg)", re.I)


def kind_of_supersense(supersense: str) -> str | None:
    return _KINDS.get(supersense)


def entry_of_name(forms: Sequence[str], wordnet: WordNet) -> int:
    """WordNet's entry for the words of a name, or -1."""
    key = unaccented(plain("_".join(forms))).lower().replace("_-_", "-").replace("_'s", "'s")
    return wordnet.entry(key, "n")


def listed_kind(forms: Sequence[str], wordnet: WordNet) -> str | None:
    """The kind of name that WordNet's first sense of the words is, if it is one."""
    if (entry := entry_of_name(forms, wordnet)) < 0:
        return None
    sense = wordnet.senses_of(entry).start
    supersense = wordnet.supersense_of(wordnet.senses.values[sense])
    return kind_of_supersense(supersense) if wordnet.capitalised[sense] else None


def key_of(form: str) -> str:
    return form.lower().rstrip(".")


class NameEdges:
    """Follows the lists under [names] in entities.toml."""

    def __init__(self, lists: dict[str, Any], wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.endings = frozenset(lists["legal_endings"] + lists["company_endings"])
        self._legal_endings = frozenset(lists["legal_endings"])
        self._partners = frozenset(lists["partners"])
        self._titles = frozenset(lists["titles"])
        self._links = frozenset(lists["links"])
        self._not_in_firms = frozenset(lists["not_in_firms"]) | self._links
        spellings = {case(e) for e in self._legal_endings for case in (str.title, str.upper)}
        self._written_endings = spellings | {f"{ending}." for ending in spellings}
        self._firm_signs = self._written_endings | set(map(str.title, self._partners))
        self._bodies = frozenset(map(str.title, lists["institutions"]))
        self._signs = self._firm_signs | self._bodies

    def __call__(self, proposed: list[Name], segment: Segment) -> list[Name]:
        forms, names = segment.forms, list[Name]()
        if not self._signs.isdisjoint(forms) and not segment.text.isupper():
            by_rule = [*self._firms(forms), *self._institutions(forms)]
            proposed = sorted([*by_rule, *proposed], key=lambda name: (name.first, -name.end))
        for name in filter(None, map(self._trimmed, proposed, repeat(forms))):
            if names and name.first < names[-1].end:  # they overlap, and are one
                earlier = names.pop()
                name = earlier._replace(end=max(name.end, earlier.end))
            name = self._with_ending(name, forms)
            if names and self._are_partners(names[-1], name, forms):
                name = Name(names.pop().first, name.end, ORGANISATION)
            names.append(name)
        return names

    def _firms(self, forms: list[str]) -> Iterator[Name]:
        """Each run of words in capitals that ends in Inc, Ltd, "and Sons" or the like."""
        for ending in (place for place, form in enumerate(forms) if form in self._firm_signs):
            is_joined = forms[ending - 1 : ending] in (["and"], ["&"])
            is_partner = is_joined and key_of(forms[ending]) in self._partners
            if not is_partner and forms[ending] not in self._written_endings:
                continue
            first = after = ending - 1 if is_partner else ending
            while size := self._step_back(forms, first):
                first -= size
            if first < after:
                yield Name(first, ending + 1, ORGANISATION)

    def _step_back(self, forms: list[str], first: int) -> int:
        """How many of the tokens before a firm's name belong to it: a word, and perhaps a joint."""
        joint = forms[first - 1] if first > 1 else ""
        # "And" joins only as in Saatchi and Saatchi, or B and W: Acme and Zenco Inc may be two.
        is_pair = joint == "and" and (forms[first - 2] == forms[first] or len(forms[first]) == 1)
        is_owner = plain(joint) == "'s" and forms[first] in self._written_endings  # Pond's Inc
        size = 2 if joint in ("-", "&", "/") or is_pair or is_owner else 1
        word = forms[first - size] if first else " "
        key = key_of(word)
        is_adverb = first == size and key.endswith("ly") and self._wordnet.entry(key, "r") >= 0
        is_apart = key in self._not_in_firms or word in self._written_endings or is_adverb
        return size if word[0].isupper() and not is_apart else 0

    def _institutions(self, forms: list[str]) -> Iterator[Name]:
        """Ministry of Health, Bank of the West: the word, "of", and the words in capitals."""
        for first, form in enumerate(forms):
            if form in self._bodies and forms[first + 1 : first + 2] == ["of"]:
                start = first + 3 if forms[first + 2 : first + 3] == ["the"] else first + 2
                if words := list(takewhile(self._may_follow, forms[start : start + _LONGEST])):
                    yield Name(first, start + len(words), ORGANISATION)

    def _may_follow(self, form: str) -> bool:
        key = key_of(form)
        is_apart = form == "I" or key in self._not_in_firms or key in self._titles
        return form[0].isupper() and not is_apart

    def _trimmed(self, name: Name, forms: list[str]) -> Name | None:
        """Without a leading "the" or title, and without a link, mark or address at either end."""
        first, end, is_person = name.first, name.end, name.kind == "person"
        while first < end and (
            self._is_no_edge(forms[first]) or (is_person and key_of(forms[first]) in self._titles)
        ):
            first += 1
        while first < end and self._is_no_edge(forms[end - 1]):
            end -= 1
        return Name(first, end, name.kind) if first < end else None

    def _is_no_edge(self, form: str) -> bool:
        return form.lower() in self._links if form.isalpha() else bool(_NO_WORD.fullmatch(form))

    def _with_ending(self, name: Name, forms: list[str]) -> Name:
        """The name with any Corp, Inc. or "and Sons" that follows it, which makes it a firm's."""
        end = name.end
        while end < len(forms):
            joint = forms[end] if forms[end] in (",", "&", "and") else ""
            word = end + 1 if joint else end
            allowed = (
                self._legal_endings if joint == "," else self._partners if joint else self.endings
            )
            if (
                word == len(forms)
                or not forms[word][0].isupper()
                or key_of(forms[word]) not in allowed
            ):
                break
            end = word + 1
        words = forms[name.first : end]
        if len(words) == 1:
            return name
        is_firm = end > name.end or key_of(words[-1]) in self.endings
        is_firm = is_firm or (name.kind == "other" and "&" in words)
        kind = (listed_kind(words, self._wordnet) or ORGANISATION) if is_firm else name.kind
        return Name(name.first, end, kind)  # the West Bank is a place

    def _are_partners(self, left: Name, right: Name, forms: list[str]) -> bool:
        """Harper & Finch is one firm, where Ann & Tom are two people."""
        if forms[left.end : right.first] != ["&"] or forms[left.end - 1] in self._written_endings:
            return False
        is_first_name = (self._wordnet.gender(key_of(forms[n.first])) for n in (left, right))
        return not all(is_first_name) and not left.kind == right.kind == "place"
