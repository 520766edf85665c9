"""A language's `discourse.toml`, and the constraints of number and gender on its pronouns."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from semantics.discourse.referents import Referent, Traits
from semantics.knowledge.fillers import ENTITIES, Filler
from semantics.knowledge.lexemes import Lexeme
from semantics.knowledge.toml_files import word_sets
from semantics.languages.language import Language
from semantics.parsing.parses import Parse
from semantics.text import ud
from semantics.text.tokens import CACHED_WORDS

GROUPS = ("male", "female", "thing", "plural")  # the pronouns that learned weights resolve
GENDERS = {"male": "m", "female": "f"}
PERSONAL = frozenset(GENDERS)
PARTICIPANTS = frozenset(["speaker", "speakers", "hearer"])
SOMETIMES = 0.15  # a sense with this share of a noun's uses may be the one that is meant

Cue = tuple[str, ...]

_BARE = frozenset([ud.CASE, ud.CC, ud.CONJ])
_PAST = ("VBD", "VBN")
_LEAST_BEARERS = 2  # of a surname. Even `Paul` has one.
# A noun is of the first kind whose type has this share of its uses. Many tools are also people.
_KINDS = (
    ("person", "human", 0.55),
    ("animal", "animal", 0.4),
    ("organisation", "organization", 0.4),
    ("time", "time", 0.4),
    ("place", "place", 0.4),
)
_GROUPS_OF_GENDER = {gender: frozenset([group]) for group, gender in GENDERS.items()}


class Weights(NamedTuple):
    """Of each cue: for `he` and `she`, and for `it` and `they`."""

    personal: dict[Cue, float]
    other: dict[Cue, float]


class Vocabulary:
    """The word lists and the learned weights that references are resolved with."""

    def __init__(self, language: Language) -> None:
        settings = language.lexicon["discourse"]
        self.language, self.wordnet = language, language.wordnet
        self.pronouns = {w: group for group, words in settings["pronouns"].items() for w in words}
        self.words = word_sets(settings["words"])
        self.settings: dict[str, float] = settings["ranking"]
        self.probabilities: dict[str, float] = settings["probabilities"]
        self.genders = dict.fromkeys(self.words["male"], "m")
        self.genders |= dict.fromkeys(self.words["female"], "f")
        names = language.lexicon["entities"]["names"]
        self.titles = self.words["titles"].union(names["titles"])
        self.legal_forms = self.words["legal_forms"].union(names["legal_endings"])
        self._of_bodies = self.legal_forms.union(
            self.words["public_bodies"], names["company_endings"]
        )
        self.for_names = self.words["for_names"] | self.words["businesses"]
        self._plural = frozenset(language.syntax_settings["tags"]["plural"])
        self.of_noun = lru_cache(CACHED_WORDS)(self._of_noun)
        self.of_name = lru_cache(CACHED_WORDS)(self._of_name)
        self.is_surname = lru_cache(CACHED_WORDS)(self._is_surname)
        self.fit = lru_cache(CACHED_WORDS)(language.preferences.fit)

    @cached_property
    def weights(self) -> Weights:
        weights = Weights({}, {})
        for line in self.language.table(f"{self.language.code}/pronouns").strings("cue_weights"):
            personal, other, *cue = line.split("\t")
            weights.personal[tuple(cue)], weights.other[tuple(cue)] = float(personal), float(other)
        return weights

    def traits(self, word: Lexeme, kind: str | None) -> Traits:
        """Of a noun by itself, given the kind of name that it is part of, if any."""
        if word.pos == "PROPN" or (kind == "person" and not word.is_lower):
            return self.of_name(word, kind, "", self.wordnet.gender(word.word) or "")
        return self.of_noun(word)

    def _of_noun(self, word: Lexeme) -> Traits:
        language, gender = self.language, self.genders.get(word.key, "")
        filler, types = language.fillers.of_word(word), language.rules.types
        kinds = (kind for kind, name, least in _KINDS if filler.share(types[name].roots) >= least)
        kind = "person" if gender else next(kinds, "thing")
        plural = word.xpos in self._plural or word.key in self.words["plural"]
        return Traits(kind, gender, plural, filler, self._for_noun(kind, gender, plural, filler))

    def _for_noun(self, kind: str, gender: str, plural: bool, filler: Filler) -> frozenset[str]:
        if kind == "time":
            return frozenset()
        if plural:
            return frozenset(["plural"])
        if gender:
            return _GROUPS_OF_GENDER[gender]
        human = filler.share(self.language.rules.types["human"].roots)
        groups = {"thing"} if kind != "person" or human <= 1 - SOMETIMES else set()  # a printer
        if kind in ("person", "animal") or human >= SOMETIMES or not filler.senses:
            groups |= PERSONAL
        if kind == "organisation" or filler.supersense == "noun.group":
            groups.add("plural")
        return frozenset(groups)

    def _of_name(self, word: Lexeme, kind: str | None, gender: str, usual_gender: str) -> Traits:
        """A name's kind is a guess, so it rules little out. `gender` is that of its title."""
        kind = kind or ("person" if usual_gender or gender else "")
        fillers = self.language.fillers
        filler = fillers.of_entity[kind] if kind in ENTITIES else fillers.of_word(word)
        plural = word.xpos in self._plural and not (gender or usual_gender)
        if gender:
            groups = _GROUPS_OF_GENDER[gender]
        elif kind == "person" and usual_gender:
            groups = PERSONAL
        else:
            groups = frozenset(GROUPS if kind != "time" else ())
        return Traits(kind, gender, plural, filler, groups, usual_gender)

    def _is_surname(self, name: str) -> bool:
        """Several of WordNet's people have it after a first name, as Woody Allen has `allen`."""
        wordnet = self.wordnet
        people = (
            s for s in wordnet.synsets(name, "n") if wordnet.supersense_of(s) == "noun.person"
        )
        names = (synonym.split() for person in people for synonym in wordnet.synonyms(person))
        bearers = {words[0] for words in names if words[1:] == [name] and wordnet.gender(words[0])}
        return len(bearers) >= _LEAST_BEARERS

    def may_be_a_body(self, referent: Referent) -> bool:
        """An organisation, or a noun that is sometimes one: a unit, a board."""
        traits, bodies = referent.traits, self.language.rules.types["organization"].roots
        return traits.kind == "organisation" or traits.filler.share(bodies) >= SOMETIMES

    def is_plainly_a_body(self, name: tuple[str, ...]) -> bool:
        """Whether the name says that it is a body's, as `Acme Ltd` does and `Ford` does not."""
        return len(name) > 1 and not self._of_bodies.isdisjoint(name)

    def name_type(self, parse: Parse, head: int, kind: str | None) -> str | None:
        """A first name that is also a word (April, Daisy) is a person's if it acts or receives."""
        word = parse.words[head]
        if word.is_lower or kind == "person" or not self.wordnet.gender(word.word):
            return kind
        is_doubtful = kind == "time" or word.pos == "NOUN" or word.entry < 0
        if not is_doubtful or any(parse.relations[c] not in _BARE for c in parse.children[head]):
            return kind
        first = parse.heads[head] if parse.relations[head] == ud.CONJ else head
        relation, governor = parse.relations[first], parse.heads[first]
        if relation in ud.SUBJECTS:
            is_person = parse.words[governor].xpos in _PAST or bool(parse.marker(governor))
            is_person = is_person and parse.child(governor, (ud.AUX_PASS,)) is None
        else:
            has_object = governor >= 0 and parse.child(governor, (ud.OBJ,)) is not None
            is_given = has_object and parse.words[governor].key not in self.words["rescheduling"]
            is_person = relation == ud.IOBJ or (
                is_given and parse.marker(first) in self.words["to_person"]
            )
        return "person" if is_person else kind

    def bearer(self, parse: Parse, name: int) -> int | None:
        """The noun that the name is given to in `a dog called Rex`."""
        verb = parse.heads[name]
        if parse.relations[name] not in (ud.XCOMP, ud.OBJ) or parse.relations[verb] != ud.ACL:
            return None
        return parse.heads[verb] if parse.words[verb].word in self.words["naming"] else None


vocabulary_of = lru_cache(8)(Vocabulary)
