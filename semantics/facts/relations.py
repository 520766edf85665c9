"""Stated relations: north of, bigger than, afraid of, the mother of, Ann's mother.

They are read from the order of the words, since parses of them differ widely.
"""

from functools import lru_cache
from typing import NamedTuple

from semantics.facts.fields import Phrase
from semantics.facts.phrase_kinds import NOMINAL
from semantics.facts.phrases import PhraseReader
from semantics.facts.wording import Wording
from semantics.text import ud


class Relation(NamedTuple):
    """A relation's name, and where its words stand."""

    name: str
    first: int  # its first word, with the `to the` of `to the left of`
    marker: int  # what follows is its object


class Relations:
    """Which relations are each other's converses, and which are orders."""

    def __init__(self, words: Wording) -> None:
        settings = words.settings["relations"]
        self._words, self.implies = words, settings["implies"]
        self._ordered = {name for pair in settings["orders"] for name in pair}
        self.converses: dict[str, list[str]] = {name: [name] for name in settings["symmetric"]}
        for first, second in settings["orders"] + settings["converses"]:
            self.converses.setdefault(first, []).append(second)
            self.converses.setdefault(second, []).append(first)

    def is_order(self, name: str) -> bool:
        analyses = self._words.language.morphology.analyses(name)
        return name in self._ordered or "_" in name or ("JJR" in analyses and "n" not in analyses)

    def find(self, reader: PhraseReader, first: int, end: int) -> Relation | None:
        """The relation among those words, preferring one that the lexicon lists."""
        words, lists = reader.parse.words, self._words.lists
        relations: list[Relation] = []
        for place in range(first, end):
            word = words[place]
            if word.pos == "PUNCT" and word.word != "-":
                break
            name = self._words.stem(word.word)
            following = words[place + 1].word if place + 1 < end else ""
            if following in lists["relation_markers"] and word.pos not in ("PRON", "ADP", "AUX"):
                start = place
                if following == self._words.settings["relations"]["comparison"]:
                    if place > first and words[place - 1].xpos in ("RBR", "JJR"):
                        start, name = place - 1, f"{words[place - 1].word}_{name}"
                    relations.insert(0, Relation(name, start, place + 1))
                elif name in self.converses or word.pos != "VERB":
                    relations.append(Relation(name, start, place + 1))
            elif word.xpos in ("IN", "RB") and word.word in self.converses:
                relations.append(Relation(word.word, place, place))
        if not relations:
            return None
        best = next((r for r in relations if r.name in self.converses), relations[0])
        start = best.first
        while start > first and (
            words[start - 1].word in lists["relation_leads"] or words[start - 1].xpos == "RB"
        ):
            if words[start - 1].word not in lists["relation_leads"] and start - 1 == first:
                break
            start -= 1
        return best._replace(first=start)


relations_of = lru_cache(8)(Relations)


def phrases_in(reader: PhraseReader, first: int, end: int, place: str) -> list[Phrase]:
    """The noun phrase that those words make, and its conjuncts."""
    if first >= end:
        return []
    parse, head = reader.parse, reader.head_of(first, end)
    others = [
        other
        for other in parse.dependents(head, (ud.CONJ,))
        if other < end and parse.words[other].pos in NOMINAL
        if parse.child(other, (ud.COP, ud.NSUBJ)) is None
    ]
    last = max(head + 1, min(end, reader.edges.own_span(head)[1]))
    phrases = [*reader.read(head, (first, last)), *(p for o in others for p in reader.read(o))]
    return [phrase._replace(place=place) for phrase in phrases]
