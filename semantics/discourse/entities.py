"""The things that a text talks about, and the features that pronouns agree with."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from semantics.knowledge.fillers import ENTITIES, Filler
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.toml_files import word_sets
from semantics.parsing.parses import Parse
from semantics.results import Sentence
from semantics.text.tokens import CACHED_WORDS

if TYPE_CHECKING:
    from semantics.languages.language import Language

NAME_PARTS = frozenset(["flat", "compound", "nmod:desc"])
MODIFIERS = NAME_PARTS | {"amod"}
_OUTSIDE = frozenset(
    [
        *("case", "mark", "cc", "cc:preconj", "conj", "appos", "acl", "acl:relcl", "parataxis"),
        *("cop", "aux", "nsubj", "csubj", "expl", "advcl", "advmod", "obl", "obl:unmarked"),
        *("discourse", "vocative", "orphan"),
    ]
)
_BARE = frozenset(["case", "cc", "conj"])
_PAST = ("VBD", "VBN")
_CLASSES = {"human": "person", "animal": "animal", "organization": "organisation", "time": "time"}
_MOSTLY = 0.4
_MOSTLY_HUMAN = 0.55  # many tools are also people: a rake, a printer


class Features(NamedTuple):
    kind: str  # person, animal, organisation, time, place, thing, or empty for an unknown name
    gender: str  # m, f or empty
    plural: bool
    filler: Filler


@dataclass(slots=True, eq=False, weakref_slot=True)
class Entity:
    sentence: Sentence  # of its first mention
    parse: Parse
    head: int
    features: Features
    words: frozenset[str]  # its head and that head's modifiers
    last_sentence: int = 0
    last_head: int = 0
    relation: str = ""  # the most prominent that it had in that sentence
    in_side_clause: bool = False  # whether that was in a later conjunct or a modifying clause
    count: int = 0
    members: tuple["Entity", ...] = ()
    pronoun: str = ""  # the group of the pronouns that have stood for it

    @property
    def chain(self) -> int:
        """Its offset in the input; a group has one more than its first member's."""
        return self.sentence.start + self.sentence.segment.starts[self.head] + bool(self.members)

    @property
    def text(self) -> str:
        return phrase_text(self.sentence, phrase_span(self.parse, self.head))


def phrase_span(parse: Parse, head: int) -> tuple[int, int]:
    """A noun phrase without its preposition, clauses and later conjuncts."""
    return parse.span(head, _OUTSIDE) if parse.children[head] else (head, head + 1)


def apposed_to(parse: Parse, word: int) -> int:
    """The noun that an apposition renames: in `Leo and his sister Mia`, the nearer one."""
    head = parse.heads[word]
    return max([head, *(other for other in parse.dependents(head, ("conj",)) if other < word)])


def phrase_text(sentence: Sentence, span: tuple[int, int]) -> str:
    segment, last = sentence.segment, span[1] - 1
    return segment.phrase(span[0], last + 1)


class Vocabulary:
    """A language's `discourse.toml`."""

    def __init__(self, language: "Language") -> None:
        settings = language.lexicon["discourse"]
        self._language = language
        self.pronouns = {w: group for group, words in settings["pronouns"].items() for w in words}
        self.words = word_sets(settings["words"])
        self.weights: dict[str, Any] = settings["weights"]
        self.prominence: dict[str, float] = self.weights["relations"]
        self._plural = frozenset(language.syntax_settings["tags"]["plural"])
        self.features = lru_cache(CACHED_WORDS)(self._features)
        self.fit = lru_cache(CACHED_WORDS)(language.preferences.fit)

    def gender(self, word: str) -> str:
        return "m" if word in self.words["male"] else "f" if word in self.words["female"] else ""

    def name_type(self, parse: Parse, head: int, entity: str | None) -> str | None:
        """A first name that is also a word (April, Daisy) is a person's if it acts or receives."""
        word = parse.words[head]
        if word.is_lower or entity == "person" or not self._language.wordnet.gender(word.word):
            return entity
        is_doubtful = entity == "time" or word.pos == "NOUN" or word.entry < 0
        if not is_doubtful or any(parse.relations[c] not in _BARE for c in parse.children[head]):
            return entity
        first = parse.heads[head] if parse.relations[head] == "conj" else head
        relation, governor = parse.relations[first], parse.heads[first]
        if relation in ("nsubj", "nsubj:pass"):
            is_person = parse.words[governor].xpos in _PAST or bool(parse.marker(governor))
            is_person = is_person and parse.child(governor, ("aux:pass",)) is None
        else:
            has_object = governor >= 0 and parse.child(governor, ("obj",)) is not None
            is_given = has_object and parse.words[governor].key not in self.words["rescheduling"]
            is_person = relation == "iobj" or (
                is_given and parse.marker(first) in self.words["to_person"]
            )
        return "person" if is_person else entity

    def bearer(self, parse: Parse, name: int) -> int | None:
        """The noun that the name is given to in `a dog called Rex`."""
        verb = parse.heads[name]
        if parse.relations[name] not in ("xcomp", "obj") or parse.relations[verb] != "acl":
            return None
        return parse.heads[verb] if parse.words[verb].word in self.words["naming"] else None

    def _features(self, word: Lexeme, entity: str | None) -> Features:
        language, gender = self._language, self.gender(word.key)
        plural = word.xpos in self._plural or word.key in self.words["plural"]
        if word.pos == "PROPN" or (entity == "person" and not word.is_lower):
            plural = plural and word.pos == "PROPN"  # Miles
            usual = language.wordnet.gender(word.word) or ""
            kind = entity or ("person" if usual else "")
            if kind == "person" and not gender and len(usual) == 1:
                gender = usual
            synset = language.wordnet.synset(ENTITIES[kind][1]) if kind else -1
            fillers = language.fillers
            filler = fillers.of_synset(synset) if kind else fillers.of_word(word)
            return Features(kind, gender, plural, filler)
        filler, types = language.fillers.of_word(word), language.rules.types
        kinds = (
            kind
            for name, kind in (*_CLASSES.items(), ("place", "place"))
            if filler.share(types[name].roots) >= (_MOSTLY_HUMAN if kind == "person" else _MOSTLY)
        )
        return Features("person" if gender else next(kinds, "thing"), gender, plural, filler)


vocabulary_of = lru_cache(8)(Vocabulary)
