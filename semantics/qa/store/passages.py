"""A sentence as the store keeps it for answering: its words, clauses, values and references."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import orjson

from semantics.text import ud

SUBJECT, OBJECT, ATTRIBUTE = "subject", "object", "attribute"
_PART_OF_A_PHRASE = frozenset([ud.AMOD, ud.NUMMOD, *ud.NAME_PARTS])
_YEAR = re.compile(r"1\d{3}|20\d\d")
_SPANNING = frozenset(["to", "until", "till", "through", "-", "–", "—"])
_ENDING = frozenset(["until", "till"])


class PassageWord(NamedTuple):
    """A token, with what the engine says of it."""

    form: str  # without markup
    start: int  # in the sentence as typed
    end: int
    spaced: bool  # whether a space follows
    lemma: str  # in lower case
    pos: str
    tag: str
    head: int  # -1 for the root
    relation: str
    supersense: str


class Predicate(NamedTuple):
    """A frame, without its arguments."""

    word: int
    head: int  # of its clause
    lemma: str
    kind: str
    negated: bool
    modal: str
    tense: str
    stance: str
    according_to: str


class Bond(NamedTuple):
    """An argument of a predicate. Its slot is its position in the active voice, or its marker."""

    word: int
    predicate: int
    slot: str
    label: str
    role: str
    start: int
    end: int


class Value(NamedTuple):
    """A name, date or amount."""

    kind: str
    start: int
    end: int
    value: Any
    unit: str | None  # a currency


class Reference(NamedTuple):
    """A pronoun or description, with the name that it stands for."""

    word: int
    start: int
    end: int
    name: str
    description: str  # what the document has said that it is
    probability: float
    back: int  # how many sentences earlier the name stands

    @property
    def words(self) -> str:
        """All that a question may call it by."""
        return f"{self.name} {self.description}"


class Period(NamedTuple):
    """A stretch of years. An end that the text leaves open is 0."""

    word: int  # the first year that is written
    first: int
    last: int


class Setting(NamedTuple):
    """Where a sentence stands in its document's layout."""

    kind: str = "paragraph"
    unit: int = 0  # shared by the sentences of one paragraph, item or cell
    headings: tuple[str, ...] = ()
    lead_in: str = ""
    row: str = ""
    column: str = ""


_LISTS: dict[str, Any] = {
    "words": PassageWord,
    "predicates": Predicate,
    "bonds": Bond,
    "values": Value,
    "references": Reference,
}


def _records(record: Any, columns: dict[str, list[Any]]) -> list[Any]:
    rows = zip(*(columns.get(field, ()) for field in record._fields), strict=True)
    return list(map(record._make, rows))


@dataclass(eq=False)
class Passage:
    """One analysed sentence. Words are given by their places, counted from 0."""

    words: list[PassageWord]
    predicates: list[Predicate]
    bonds: list[Bond]
    values: list[Value]
    references: list[Reference]
    setting: Setting

    def dumps(self) -> str:
        """JSON, with a named column for each field of each list."""
        body = {
            name: dict(zip(record._fields, zip(*rows, strict=True), strict=True))
            for name, record in _LISTS.items()
            if (rows := getattr(self, name))
        }
        return orjson.dumps(body | {"setting": self.setting._asdict()}).decode()

    @classmethod
    def loads(cls, text: str) -> "Passage":
        body = orjson.loads(text)
        lists = {name: _records(record, body.get(name, {})) for name, record in _LISTS.items()}
        setting = Setting(**body["setting"])
        return cls(**lists, setting=setting._replace(headings=tuple(setting.headings)))

    @cached_property
    def lower(self) -> list[str]:
        return [word.form.lower().replace("’", "'") for word in self.words]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.words]
        for place, word in enumerate(self.words):
            if word.head >= 0:
                children[word.head].append(place)
        return children

    @cached_property
    def lineages(self) -> list[list[int]]:
        """Each word, followed by all the words above it."""
        lineages = [[place] for place in range(len(self.words))]
        for lineage in lineages:
            while (head := self.words[lineage[-1]].head) >= 0 and head not in lineage:
                lineage.append(head)
        return lineages

    @cached_property
    def extents(self) -> list[range]:
        """The stretch that each word covers with all below it, without punctuation at its edges."""
        first, last = list(range(len(self.words))), list(range(len(self.words)))
        for place, lineage in enumerate(self.lineages):
            if self.words[place].pos != "PUNCT":
                for above in lineage:
                    first[above], last[above] = min(first[above], place), max(last[above], place)
        return [range(start, end + 1) for start, end in zip(first, last, strict=True)]

    @cached_property
    def markers(self) -> list[str]:
        """Each word's preposition or subordinator. A later conjunct shares the first one's."""
        markers = [""] * len(self.words)
        for place, word in enumerate(self.words):
            if word.relation in ud.MARKERS and word.head >= 0 and not markers[word.head]:
                parts = (place, *self.dependents(place, ud.FIXED))
                markers[word.head] = "_".join(self.lower[part] for part in parts)
        for place, word in enumerate(self.words):
            if word.relation == ud.CONJ and not markers[place]:
                markers[place] = markers[word.head]
        return markers

    @cached_property
    def bonds_of(self) -> list[list[Bond]]:
        """Each word's bonds. The parts of a name, and what is apposed, share those of the head."""
        bonds: list[list[Bond]] = [[] for _ in self.words]
        for bond in self.bonds:
            bonds[bond.word].append(bond)
        for place, word in enumerate(self.words):
            if word.relation in (ud.APPOS, ud.FLAT):
                bonds[place] += bonds[word.head]
        return bonds

    @cached_property
    def reference_at(self) -> dict[int, Reference]:
        return {reference.word: reference for reference in self.references}

    @cached_property
    def value_at(self) -> dict[int, Value]:
        return {place: value for value in self.values for place in range(value.start, value.end)}

    @cached_property
    def years(self) -> dict[int, int]:
        """By their places. The 2000 of `2000 people` is none."""
        return {
            place: int(word.form)
            for place, word in enumerate(self.words)
            if _YEAR.fullmatch(word.form)
            if word.relation != ud.NUMMOD or self.words[word.head].tag != "NNS"
        }

    @cached_property
    def periods(self) -> list[Period]:
        """From 2010 to 2014, 2010–2014, between 2010 and 2014, since 2010 and until 2014."""
        periods, lower = [], self.lower
        for place, year in self.years.items():
            if place + 2 in self.years and (
                lower[place + 1] in _SPANNING or lower[place - 1] == "between"
            ):
                periods.append(Period(place, year, self.years[place + 2]))
            elif lower[place - 1] == "since":
                periods.append(Period(place, year, 0))
            elif lower[place - 1] in _ENDING and place - 2 not in self.years:
                periods.append(Period(place, 0, year))
        return periods

    @property
    def is_question(self) -> bool:
        return self.lower[-1:] == ["?"]

    def is_date(self, place: int) -> bool:
        value = self.value_at.get(place)
        return place in self.years or (value is not None and value.kind in ("date", "time"))

    def phrase_head(self, place: int) -> int:
        """The noun that it modifies or helps to name, or else the word itself."""
        for word in self.lineages[place]:
            if self.words[word].relation not in _PART_OF_A_PHRASE:
                return word
        return place

    def noun_phrase(self, head: int) -> range:
        """A word with its determiner, its modifiers and the rest of its name."""
        parts = [w for w in self.extents[head] if self.phrase_head(w) == head]
        parts += [head, *self.dependents(head, ud.DET)]
        return range(min(parts), max(parts) + 1)

    def conjuncts(self, place: int) -> list[int]:
        """All the members of its coordination, with itself."""
        first = self.words[place].head if self.words[place].relation == ud.CONJ else place
        return [first, *self.dependents(first, ud.CONJ)]

    def joiners(self, place: int) -> set[str]:
        """The `and` or the `or` of its coordination."""
        return {
            self.lower[w] for each in self.conjuncts(place) for w in self.dependents(each, ud.CC)
        }

    def after(self, place: int) -> str:
        """The next word in lower case, if there is one."""
        return "".join(self.lower[place + 1 : place + 2])

    def reach(self, predicate: int) -> range:
        """A predicate with all its arguments."""
        ends = [end for bond in self.arguments(predicate) for end in (bond.start, bond.end - 1)]
        return range(min([predicate, *ends]), max([predicate, *ends]) + 1)

    def dependents(self, place: int, *relations: str) -> list[int]:
        return [child for child in self.children[place] if self.words[child].relation in relations]

    def subjects(self, head: int) -> list[int]:
        """Those of its clause in the parse, with the `there` of `there is`."""
        return self.dependents(head, *ud.SUBJECTS, ud.EXPL)

    def arguments(self, predicate: int, *slots: str) -> list[Bond]:
        """A predicate's bonds in those slots, or all of them."""
        bonds = (bond for bond in self.bonds if bond.predicate == predicate)
        return [bond for bond in bonds if not slots or bond.slot in slots]

    def clauses_around(self, place: int) -> Iterator[Predicate]:
        """The verbs and copulas whose clauses hold a word, innermost first."""
        for above in self.lineages[place]:
            for predicate in self.predicates:
                if predicate.head == above and predicate.kind in ("verb", "copula"):
                    yield predicate

    def phrase(self, start: int, end: int) -> str:
        words = self.words[start:end]
        return "".join(f"{word.form} " if word.spaced else word.form for word in words).rstrip()
