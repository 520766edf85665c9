"""What the noun phrases of a parse stand for: WordNet's multiword entries, names and values."""

from collections.abc import Sequence
from typing import Any

from semantics.entities.name_edges import entry_of_name
from semantics.entities.values import Value, ValueFinder
from semantics.knowledge.fillers import ENTITIES, Filler, Fillers
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.wordnet import WordNet
from semantics.parsing.joining import Name, top_of
from semantics.parsing.parses import Parse
from semantics.results import Entity
from semantics.text import ud
from semantics.text.sentences import Segment

_MODIFIERS = frozenset([ud.COMPOUND, ud.AMOD, ud.PUNCT])
_INSIDE = ud.NAME_PARTS | {ud.AMOD, ud.NUMMOD}
_NAME_HEADS = ("PROPN", "NOUN", "X", "NUM")
_LONGEST = 4  # words in a multiword entry


class Phrases:
    """For one parse: each word's WordNet entry, and the names and values."""

    __slots__ = ("entities", "entries", "fixed_lemmas", "names", "spans")

    def __init__(self, parse: Parse, segment: Segment) -> None:
        self.entries = [word.entry for word in parse.words]
        # If the input gives lemmas, none becomes a multiword entry.
        self.fixed_lemmas = bool(segment.given and any(given.lemma for given in segment.given))
        self.entities: dict[int, str] = {}  # for each word of a name: person, place and so on
        self.names: dict[int, Filler] = {}  # for the heads of names and dates
        self.spans: list[Entity] = []  # in order


class NounPhrases:
    """What a phrase can denote, in any language."""

    def __init__(self, settings: dict[str, Any], fillers: Fillers) -> None:
        self._fillers = fillers
        self._partitives = frozenset(settings["clauses"]["partitives"])
        self._partitive_marker = settings["clauses"]["partitive_markers"]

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


class PhraseFinder(NounPhrases):
    """English's. A name is one filler, whose sense is its own in WordNet or else its kind."""

    def __init__(
        self, settings: dict[str, Any], wordnet: WordNet, fillers: Fillers, values: ValueFinder
    ) -> None:
        super().__init__(settings, fillers)
        self._wordnet, self._values = wordnet, values
        self._pro_nouns = settings["clauses"]["pro_noun"]
        self._generic = fillers.of_entity

    def __call__(self, parse: Parse, segment: Segment, names: Sequence[Name]) -> Phrases:
        phrases = Phrases(parse, segment)
        for place, word in enumerate(parse.words):
            pos = word.pos
            if pos == "NOUN" or pos == "PROPN":
                if parse.children[place] and not phrases.fixed_lemmas:
                    self._find_multiword(parse, place, phrases)
                    if word.key in self._pro_nouns:
                        phrases.entries[place] = phrases.entries[_n_bar_for(parse, place)]
                if pos == "PROPN" and self._fillers.is_written(word):
                    names = self._with_written_name(parse, place, names)
        values = self._values(parse.words, segment, names)
        for name in names:
            if not any(value.first <= name.first < value.end for value in values):
                self._add_name(parse, segment, name, phrases)
        for value in values:
            self._add_value(parse, segment, value, phrases)
        phrases.spans.sort(key=lambda entity: entity.span)
        return phrases

    def _with_written_name(self, parse: Parse, head: int, names: Sequence[Name]) -> Sequence[Name]:
        """A rule file says what this name is, and how far it reaches."""
        word = parse.words[head]
        before, after = word.features.get("span", (0, 0))
        kind = self._fillers.kind_of_name(self._fillers.of_word(word)) or "other"
        written = Name(head - before, head + after + 1, kind)
        apart = [name for name in names if name.end <= written.first or written.end <= name.first]
        return sorted([*apart, written])

    def _add_name(self, parse: Parse, segment: Segment, name: Name, phrases: Phrases) -> None:
        tokens, kind = range(name.first, name.end), name.kind
        head = top_of(tokens, parse.heads)
        span = name.first, name.end
        phrases.spans.append(Entity(kind, span, segment.phrase(*span), None, None, head))
        word = parse.words[head]
        if word.pos not in _NAME_HEADS:
            return
        if kind not in ENTITIES:
            if len(tokens) == 1 and self._is_only_common(word):  # Keystone is no stone
                phrases.names[head], phrases.entries[head] = self._fillers.unknown, -1
            return
        phrases.entities |= dict.fromkeys(tokens, kind)
        if self._fillers.is_written(word):
            phrases.names[head] = self._fillers.of_word(word)
            return
        entry = entry_of_name(segment.forms[name.first : name.end], self._wordnet)
        is_anyone = kind == "person" and len(tokens) == 1 and self._wordnet.gender(word.word)
        if entry < 0 or is_anyone or (phrases.fixed_lemmas and entry != word.entry):
            phrases.names[head] = self._generic[kind]
        else:
            phrases.names[head], phrases.entries[head] = self._fillers.of_entry(entry, kind), entry
        if parse.relations[head] == ud.FLAT:  # a title heads the phrase: President Lee
            title = parse.heads[head]
            phrases.entities[title], phrases.names[title] = kind, self._generic[kind]

    def _is_only_common(self, word: Lexeme) -> bool:
        """Whether WordNet has this proper noun as a common noun alone."""
        if word.pos != "PROPN" or word.entry < 0 or self._fillers.is_written(word):
            return False
        return not self._wordnet.capitalised[self._wordnet.senses_of(word.entry)].any()

    def _add_value(self, parse: Parse, segment: Segment, value: Value, phrases: Phrases) -> None:
        span, head = (value.first, value.end), top_of(range(value.first, value.end), parse.heads)
        text = segment.phrase(*span)
        phrases.spans.append(Entity(value.kind, span, text, value.value, value.unit, head))
        if value.kind != "date" and value.kind != "time":
            return
        word = parse.words[head]
        if word.pos == "PROPN" and word.entry >= 0:
            phrases.entities[head] = "time"
            phrases.names[head] = self._fillers.of_entry(word.entry, "time")
        elif word.pos in ("NUM", "PROPN") and parse.relations[head] != ud.NUMMOD:
            phrases.entities[head], phrases.names[head] = "time", self._generic["time"]

    def _find_multiword(self, parse: Parse, head: int, phrases: Phrases) -> None:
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
                    phrases.entries[head] = entry
                    return


def same_noun_phrases(parse: Parse, other: Parse) -> bool:
    """Whether the two differ only in arcs that make no name, date or multiword entry."""
    arcs = zip(parse.heads, other.heads, parse.relations, other.relations, strict=True)
    changed = {r for a, b, ours, its in arcs if a != b or ours != its for r in (ours, its)}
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
