"""What the noun phrases of a parse name: multiword entries, and the types of names and dates."""

import re
from typing import Any

from semantics.knowledge.fillers import ENTITIES, Filler, Fillers
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.parses import Parse
from semantics.runtime.tables import Array
from semantics.text import ud

_DATE = re.compile(r"(1[0-9]|20)\d\ds?|\d{1,2}:\d\d(:\d\d)?|\d{1,4}([/-])\d\d?\3\d{2,4}")
_MODIFIERS = frozenset([ud.COMPOUND, ud.AMOD, ud.PUNCT])
_INSIDE = ud.NAME_PARTS | {ud.AMOD, ud.NUMMOD}
_LONGEST = 4  # words in a multiword entry
_KNOWN_NAME = 2.5  # log odds that WordNet, or the list of first names, adds to the scorer's


class Phrases:
    """For one parse: each word's WordNet entry, and each name's entity type."""

    __slots__ = ("entities", "entries", "fixed_lemmas", "names")

    def __init__(self, entries: list[int], fixed_lemmas: bool) -> None:
        self.entries = entries
        self.fixed_lemmas = fixed_lemmas  # the input gave them, so none becomes a multiword entry
        self.entities: dict[int, str] = {}
        self.names: dict[int, Filler] = {}  # for the heads of names and dates


class PhraseFinder:
    def __init__(self, settings: dict[str, Any], wordnet: WordNet, fillers: Fillers) -> None:
        self._wordnet, self._fillers = wordnet, fillers
        self._partitives = frozenset(settings["clauses"]["partitives"])
        self._pro_nouns = settings["clauses"].get("pro_noun", ())
        self._partitive_marker = settings["clauses"]["partitive_markers"]
        self._columns = [wordnet.supersenses.index(name) for name, _ in ENTITIES.values()]
        self._generic = {e: fillers.of_synset(wordnet.synset(s)) for e, (_, s) in ENTITIES.items()}

    def __call__(self, parse: Parse, supersenses: Array, fixed_lemmas: bool) -> Phrases:
        """`supersenses` has the scorer's row for each word."""
        found = Phrases([word.entry for word in parse.words], fixed_lemmas)
        for place, word in enumerate(parse.words):
            pos = word.pos
            if pos == "NOUN" or pos == "PROPN":
                if parse.children[place] and not fixed_lemmas:
                    self._find_multiword(parse, place, found)
                    if word.key in self._pro_nouns:
                        found.entries[place] = found.entries[_n_bar_for(parse, place)]
                if pos == "PROPN" and not self._is_name_part(parse, place):
                    self._type_name(parse, place, supersenses[place].tolist(), found)
            elif (
                pos == "NUM" and parse.relations[place] != ud.NUMMOD and _DATE.fullmatch(word.word)
            ):
                found.entities[place], found.names[place] = "time", self._generic["time"]
        return found

    def filler(self, parse: Parse, phrases: Phrases, head: int) -> Filler:
        if name := phrases.names.get(head):
            return name
        word = parse.words[head]
        if phrases.entries[head] != word.entry and word.pos != "VERB":
            return self._fillers.of_entry(phrases.entries[head], None)
        return self._fillers.of_word(word)

    def substance(self, parse: Parse, head: int) -> int:
        """The noun that restrictions apply to: `wine` in 'a bottle of wine'."""
        word = parse.words[head]
        if word.key in self._partitives or word.pos in ("DET", "NUM", "ADJ"):
            for child in parse.dependents(head, (ud.NMOD,)):
                if parse.marker(child) in self._partitive_marker:
                    return child
        return head

    def _is_name_part(self, parse: Parse, place: int) -> bool:
        return (
            parse.relations[place] in ud.NAME_PARTS
            and parse.words[parse.heads[place]].pos == "PROPN"
        )

    def _find_multiword(self, parse: Parse, head: int, found: Phrases) -> None:
        words, first, end = parse.words, head, head + 1
        while end < len(words) and parse.relations[end] == ud.FLAT and parse.heads[end] == head:
            end += 1
        while (
            first > 0
            and end - first < _LONGEST
            and parse.relations[first - 1] in _MODIFIERS
            and (first <= parse.heads[first - 1] <= head or words[first - 1].word == "-")
        ):
            first -= 1
        for start in range(first, end - 1 if end == head + 1 else head + 1):
            parts = [word.word for word in words[start:end]]
            parts[-1] = words[end - 1].key
            joined = "_".join(parts)
            for joint in ("_", "-", "") if "-" in parts else ("_",):
                if (entry := self._wordnet.entry(joined.replace("_-_", joint), "n")) >= 0:
                    found.entries[head] = entry
                    return

    def _type_name(self, parse: Parse, head: int, scores: list[float], found: Phrases) -> None:
        wordnet, word, entry = self._wordnet, parse.words[head], found.entries[head]
        if (own := self._fillers.of_word(word)).is_generic and own.senses:
            return  # a rule file has said what it is
        parts = parse.dependents(head, ud.NAME_PARTS)
        if parts and entry == word.entry:
            entry = -1  # WordNet's Smith is not this Smith
        odds = dict(zip(ENTITIES, (scores[column] for column in self._columns), strict=True))
        is_first_name = wordnet.gender(word.word) is not None and ud.COMPOUND not in [
            parse.relations[p] for p in parts
        ]
        odds["person"] += _KNOWN_NAME * is_first_name
        listed = None
        senses = range(*wordnet.senses.offsets[entry : entry + 2])[:2] if entry >= 0 else range(0)
        if (sense := next((s for s in senses if wordnet.capitalised[s]), None)) is not None:
            listed = wordnet.supersense_of(wordnet.senses.values[sense])
            attested = bool(wordnet.counts[sense]) or not is_first_name
            for entity, (supersense, _) in ENTITIES.items():
                odds[entity] += _KNOWN_NAME * (supersense == listed) * (1 + attested)
        entity = max(odds, key=odds.__getitem__)
        if odds[entity] < -2.0 or (
            listed and ENTITIES[entity][0] != listed and not is_first_name and sense == senses[0]
        ):
            return
        for place in (head, *parts):
            found.entities[place] = entity
        anyone = entity == "person" and is_first_name and not parts
        known = entry >= 0 and not anyone
        found.names[head] = (
            self._fillers.of_entry(entry, entity) if known else self._generic[entity]
        )


def same_noun_phrases(parse: Parse, other: Parse) -> bool:
    """Whether the two differ only in arcs that make no name, date or multiword entry."""
    arcs = zip(parse.heads, other.heads, parse.relations, other.relations, strict=True)
    changed = {r for a, b, own, its in arcs if a != b or own != its for r in (own, its)}
    return changed.isdisjoint(_INSIDE) and parse.words == other.words


def _n_bar_for(parse: Parse, one: int) -> int:
    """The noun that `one` stands for: the one it is joined to, or in its place, or the last."""
    relations = parse.relations
    nouns = [
        place
        for place in range(one)
        if parse.words[place].pos == "NOUN" and relations[place] not in _MODIFIERS
    ]
    return max(
        nouns,
        key=lambda n: (
            n == parse.heads[one],
            relations[n] == relations[one],
            relations[n] != ud.NMOD,
            n,
        ),
        default=one,
    )
