"""What a word says about the truth of the clause that it governs, by its kind in stance.toml."""

from collections.abc import Callable
from enum import IntFlag, auto
from functools import cache, lru_cache
from typing import Any, NamedTuple

from semantics.clauses import stances
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.list_edits import Added
from semantics.knowledge.verb_entries import family_of
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.text.tokens import CACHED_WORDS

_ACTORS = frozenset(["noun.person", "noun.group", "noun.animal", "noun.location", "noun.Tops"])
_COMMON_SENSES = 2  # a verb is in the classes of this many of its senses


class Shape(IntFlag):
    """How the governed clause is joined to its governor. An adjective counts as a passive."""

    THAT = auto()  # knew that she left
    PASSIVE_THAT = auto()  # was glad that she left
    TO = auto()  # managed to leave; avoided leaving
    OBJECT_TO = auto()  # forced her to leave; bullied her into leaving
    PASSIVE_TO = auto()  # was forced to leave
    GERUND = auto()  # regretted leaving
    PURPOSE = auto()  # stopped to rest: a complement only of a verb that needs one
    FROM = auto()  # kept her from leaving
    FOR = auto()  # thanked her for leaving

    FINITE = THAT | PASSIVE_THAT
    OWN = TO | GERUND
    ANOTHERS = OBJECT_TO | PASSIVE_TO
    NONFINITE = OWN | ANOTHERS
    ANY = FINITE | NONFINITE


class Kind(NamedTuple):
    """A list of stance.toml, and what its words do to a clause of one of the shapes."""

    name: str
    shapes: Shape
    stance: str  # of a clause whose truth is left open
    if_affirmed: bool | None = None  # the clause's truth; None leaves it open
    if_negated: bool | None = None

    @property
    def presupposes(self) -> bool:
        return bool(self.if_affirmed and self.if_negated)


_KINDS = (
    Kind("factive", Shape.FINITE | Shape.GERUND, stances.REPORTED, True, True),
    Kind("emotive", Shape.PASSIVE_THAT | Shape.PASSIVE_TO, stances.SUPPOSED, True, True),
    Kind("informing", Shape.PASSIVE_THAT, stances.REPORTED, True, True),
    Kind("showing", Shape.FINITE | Shape.ANOTHERS, stances.REPORTED, True),
    Kind("implicative", Shape.OWN | Shape.PURPOSE, stances.WISHED, True, False),
    Kind("entailing", Shape.OWN, stances.WISHED, True),
    Kind("causing", Shape.ANOTHERS, stances.WISHED, True),
    Kind("necessary", Shape.NONFINITE | Shape.PURPOSE, stances.WISHED, None, False),
    Kind("failing", Shape.OWN | Shape.PURPOSE, stances.WISHED, False, True),
    Kind("preventing", Shape.OWN | Shape.OBJECT_TO | Shape.FROM, stances.SUPPOSED, False),
    Kind("barring", Shape.FROM, stances.SUPPOSED, False),
    Kind("hesitating", Shape.OWN, stances.SUPPOSED, None, True),
    Kind("pretending", Shape.FINITE | Shape.OWN, stances.SUPPOSED, False),
    Kind("judging", Shape.FOR, stances.REPORTED, True, True),
    Kind("denying", Shape.ANY, stances.DENIED),
    Kind("ordering_to", Shape.ANOTHERS, stances.ORDERED),
    Kind("wishing", Shape.NONFINITE, stances.WISHED),
    Kind("reporting", Shape.ANY, stances.REPORTED),
    Kind("believing", Shape.ANY, stances.REPORTED),
    Kind("wishing", Shape.FINITE, stances.WISHED),
    Kind("ordering", Shape.ANY, stances.ORDERED),
    Kind("asking", Shape.FINITE, stances.ASKED),
    Kind("supposing", Shape.ANY, stances.SUPPOSED),
    Kind("hedging", Shape.ANY, stances.HEDGED),
    Kind("aside", Shape.THAT, stances.HEDGED),
)
_SPEAKING = [kind for kind in _KINDS if kind.name in ("reporting", "believing", "asking", "aside")]


@cache
def _kinds_of(shapes: Shape) -> list[Kind]:
    return [kind for kind in _KINDS if kind.shapes & shapes]


class Governors:
    """Looks up a word's kind. `lemma` gives the verb of a participle, such as `delighted`."""

    def __init__(
        self,
        lists: dict[str, Any],
        verbs: Verbs,
        wordnet: WordNet,
        lemma: Callable[[str, str, str], str] | None = None,
    ) -> None:
        self._verbs, self._wordnet, self._lemma = verbs, wordnet, lemma
        entries = {kind.name: frozenset(map(self._first_name, lists[kind.name])) for kind in _KINDS}
        added = {
            kind.name: frozenset(
                self._first_name(entry) for entry in lists[kind.name] if isinstance(entry, Added)
            )
            for kind in _KINDS
        }
        self._lists = [added, entries] if any(added.values()) else [entries]
        self.kind = lru_cache(CACHED_WORDS)(self._find_kind)
        self.can_act = lru_cache(CACHED_WORDS)(self._can_act)
        self.speaking = lru_cache(CACHED_WORDS)(self._find_speaking)

    def _first_name(self, entry: str) -> str:
        """A sense under its first name, since any synonym may name it."""
        synset = self._wordnet.synset(entry) if entry[-1].isdigit() else -1
        return self._wordnet.names[synset] if synset >= 0 else entry

    def _can_act(self, noun: Lexeme) -> bool:
        """Whether the noun may name someone who can be told or made to do a thing."""
        if noun.pos != "NOUN" or noun.entry < 0:
            return noun.features.get("animate") is not False
        synsets = self._wordnet.senses[noun.entry][: _COMMON_SENSES + 1]
        return not _ACTORS.isdisjoint(map(self._wordnet.supersense_of, synsets))

    def _find_kind(self, word: Lexeme, particle: str, shape: Shape) -> Kind | None:
        kinds = _kinds_of(shape)
        verb = word.key
        if word.pos == "ADJ" and self._lemma:
            verb = self._lemma(word.word, "VERB", "VBN")
        if word.pos == "ADJ" and verb == word.key and shape is Shape.PASSIVE_TO:
            kinds = _kinds_of(Shape.PASSIVE_TO | Shape.TO)
        spellings = [{f"{verb}_{particle}"}] if particle else []
        spellings += [{word.key}, {verb}]
        for names in spellings:
            if kind := self._first_with(names, kinds):
                return kind
        is_verb = word.pos == "VERB" or verb != word.key
        return self._first_with(self._classes(verb), kinds) if is_verb else None

    def _first_with(self, names: set[str], kinds: list[Kind]) -> Kind | None:
        """What a rule file has added counts before the built-in entries."""
        for entries in self._lists:
            for kind in kinds:
                if not names.isdisjoint(entries[kind.name]):
                    return kind
        return None

    def _classes(self, verb: str) -> set[str]:
        """The VerbNet classes and hypernyms of its commonest senses, and its first supersense."""
        wordnet, names = self._wordnet, set[str]()
        classes = self._verbs.classes_of_sense(verb)
        for rank, synset in enumerate(wordnet.synsets(verb, "v")[:_COMMON_SENSES]):
            names.update(classes.get(rank, ()), map(family_of, classes.get(rank, ())))
            names.update(wordnet.names[above] for above in wordnet.ancestors(synset))
            if rank == 0:
                names.add(wordnet.supersense_of(synset))
        return names

    def _find_speaking(self, verb: Lexeme) -> Kind | None:
        """The kind of a verb that can stand beside what it reports: `He left, Ann says`."""
        return self._first_with({verb.key}, _SPEAKING) or self._first_with(
            self._classes(verb.key), _SPEAKING[:1]
        )
