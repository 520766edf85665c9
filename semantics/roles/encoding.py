"""A batch of clauses as arrays of records. Each piece is packed once, and then only joined."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from semantics.clauses.slots import Slot
from semantics.knowledge.fillers import Filler
from semantics.knowledge.lexemes import Lexeme
from semantics.roles.candidates import Candidates
from semantics.roles.choices import Predication
from semantics.roles.codes import feature
from semantics.roles.cues import COMPLEMENTS, Cues, ReadsCues
from semantics.roles.rule_table import RuleTable
from semantics.runtime.tables import Array
from semantics.text.tokens import CACHED_WORDS

_NOMINAL = ("NOUN", "PROPN", "PRON")
_OF_FEATURES = Cues._fields.index("pos")
CUE_FEATURES, PREDICATE_FEATURES = 5, 3

# Fields hold the codes of features, unless a comment says otherwise.
CLAUSE = np.dtype(
    [
        *((name, np.int32) for name in ("first_entry", "end_entry")),
        *((name, np.int32) for name in ("first_phrase", "end_phrase")),
        ("word", np.int32),  # its predicate's, in the `SenseShares`
        ("features", np.int32, PREDICATE_FEATURES),
    ]
)
_OF_CUES = [
    ("features", np.int32, CUE_FEATURES),
    *((name, np.int32) for name in ("place", "wide_place", "voiced_place", "shape", "marker")),
    ("place_number", np.int32),  # among the entries' place names, or -1
    ("object_place_number", np.int32),  # that of the object beside this preposition
    ("is_object", np.int32),
    ("is_marked", np.int32),
]
_OF_FILLER = [(name, np.int32) for name in ("word", "tag", "supersense", "kind", "is_event")]
PHRASE = np.dtype(
    [*_OF_CUES, *_OF_FILLER, ("follows", np.int32)]  # the slot of its first conjunct, or -1
)
_CLAUSE_NUMBERS, _NUMBER = Struct("5i"), Struct("i")
_NO_CONJUNCT = _NUMBER.pack(-1)


class Batch(NamedTuple):
    """Clauses and their phrases, with the rules that may hold of each as rows of bits."""

    clauses: Array
    phrases: Array
    verb_rules: Array
    phrase_rules: Array


class Encoder:
    """Makes a `Batch`. `hides_meaning` leaves out what a noun is, for `--without animacy`."""

    def __init__(
        self,
        rules: RuleTable,
        candidates: Candidates,
        reader: ReadsCues,
        place_names: Sequence[str],
        hides_meaning: bool,
    ) -> None:
        self._rules, self._candidates, self._reader = rules, candidates, reader
        self._place_numbers = {name: number for number, name in enumerate(place_names)}
        self._hides_meaning = hides_meaning
        self._predicate = lru_cache(CACHED_WORDS)(self._pack_predicate)
        self._cues = lru_cache(CACHED_WORDS)(self._pack_cues)
        self._features = lru_cache(CACHED_WORDS)(self._pack_features)
        self._filler = lru_cache(CACHED_WORDS)(self._pack_filler)

    def __call__(self, predications: Sequence[Predication]) -> Batch:
        clauses: list[bytes] = []
        phrases: list[bytes] = []
        verb_rules: list[bytes] = []
        phrase_rules: list[bytes] = []
        for parse, clause, clause_cues, fillers, _, first_word in predications:
            words, first = parse.words, len(phrase_rules)
            for slot, cues, filler in zip(clause.slots, clause_cues, fillers, strict=True):
                packed, rules = self._cues(cues)
                follows = _NO_CONJUNCT if slot.follows < 0 else _first_conjunct(slot, clause.slots)
                phrases += (packed, self._filler(words[slot.head], filler), follows)
                phrase_rules.append(rules)
            entries = self._candidates.numbers(clause, self._reader.rolesets(parse, clause))
            word = first_word + clause.predicate
            numbers = _CLAUSE_NUMBERS.pack(
                entries.start, entries.stop, first, len(phrase_rules), word
            )
            tag = words[clause.predicate].xpos
            packed, rules = self._predicate(clause.lemma, clause.kind, clause.voice, tag)
            clauses += (numbers, packed)
            verb_rules.append(rules)
        return Batch(
            np.frombuffer(b"".join(clauses), CLAUSE),
            np.frombuffer(b"".join(phrases), PHRASE),
            np.frombuffer(b"".join(verb_rules), np.uint8).reshape(-1, self._rules.width),
            np.frombuffer(b"".join(phrase_rules), np.uint8).reshape(-1, self._rules.width),
        )

    def _pack_predicate(self, lemma: str, kind: str, voice: str, tag: str) -> tuple[bytes, bytes]:
        features = (f"predicate {lemma} {kind}", f"voice {voice}", f"predicate tag {tag}")
        return _packed(*map(feature, features)), self._rules.of_verb(lemma)

    def _pack_cues(self, cues: Cues) -> tuple[bytes, bytes]:
        """The cues that only rules read vary most, so the features are cached without them."""
        features = self._features(cues[:_OF_FEATURES])
        return features, self._rules.of_phrase(cues)

    def _pack_features(self, shared: tuple[Any, ...]) -> bytes:
        cues = Cues(*shared)
        place, position = cues.place, f"{cues.predicate} {cues.position} {cues.voice}"
        shape = f"{position} {' '.join(sorted(cues.has & COMPLEMENTS))}"
        features = (
            f"relation {cues.predicate} {cues.relation} {cues.precedes}",
            f"marker {cues.marker} {cues.position}",
            f"clause {shape}",
            f"animate {cues.animate} {place} {cues.case}",
            f"via {cues.via} {position}",
            f"place {place}",
            f"wide {place.removeprefix('sole ')}",
            f"voiced {place} {cues.voice} {cues.animate}",
            f"shape {shape} {cues.marker}",
            f"marked {cues.marker}",
        )
        beside = f"object {cues.marker}" if cues.position == "oblique" else ""
        return _packed(
            *map(feature, features),
            self._place_numbers.get(place, -1),
            self._place_numbers.get(beside, -1),
            place == "object",
            bool(cues.marker),
        )

    def _pack_filler(self, word: Lexeme, filler: Filler) -> bytes:
        is_hidden = self._hides_meaning and word.pos in _NOMINAL
        supersense = "" if is_hidden else filler.supersense
        return _packed(
            feature("word" if is_hidden else f"word {word.key}"),
            *_of_class(
                word.pos, word.xpos, word.word[-2:] if word.pos == "ADV" else "", supersense
            ),
            word.pos == "NOUN" and self._candidates.is_event(word.key),
        )


@lru_cache(CACHED_WORDS)
def _of_class(pos: str, tag: str, ending: str, supersense: str) -> tuple[int, ...]:
    names = f"tag {tag} {ending}", f"supersense {supersense}", f"kind {supersense or pos}"
    return tuple(map(feature, names))


def _packed(*numbers: int) -> bytes:
    return array("i", numbers).tobytes()


def _first_conjunct(conjunct: Slot, slots: Sequence[Slot]) -> bytes:
    return _NUMBER.pack([slot.head for slot in slots].index(conjunct.follows))
