"""Which restrictions hold for a verb's role, and whether a noun's sense meets them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from semantics.knowledge.fillers import Filler
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import COMMON, Kind, Restriction, RuleSet
from semantics.knowledge.verb_entries import UNKNOWN, VerbClass, VerbEntry
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.runtime.frozen import maker_of
from semantics.senses.literal_verbs import LiteralVerbs
from semantics.senses.places import SUBJECT_PLACES, place_of_role
from semantics.text.tokens import CACHED_WORDS

SOFT = 0.7  # what breaking one of VerbNet's or a learned restriction costs a reading
MOSTLY_THING = 0.35  # with less than this share of concrete uses, a noun is taken as abstract
# Roles that take anything, whatever is usual there, unless the verb is literally a physical act.
_ANYTHING = frozenset(["stimulus", "causer", "topic", "eventuality"])
_UNDERGOERS = frozenset(["patient", "theme"])
_SPATIAL = frozenset(["location", "source", "goal", "instrument"])  # of the adjuncts

_make_restriction = maker_of(Restriction)


@lru_cache(1000)
def _only(role: str) -> frozenset[str]:
    return frozenset([role])


class Restrictions:
    """A user's restrictions override the written ones, and those override all the others."""

    def __init__(
        self,
        rules: RuleSet,
        wordnet: WordNet,
        verbs: Verbs,
        preferences: Preferences,
        literal_verbs: LiteralVerbs,
    ) -> None:
        self._types, self._wordnet, self._verbs = rules.types, wordnet, verbs
        self._preferences, self._literal_verbs = preferences, literal_verbs
        tangible = rules.types["tangible"]
        self._mover = Kind("tangible or animate", tangible.roots | rules.types["animate"].roots)
        self._by_verb, self._others = defaultdict(list), []
        for restriction in rules.restrictions:
            for verb in restriction.verbs:
                self._by_verb[verb].append(restriction)
            if not restriction.verbs:
                self._others.append(restriction)
        self._restricted_senses = frozenset(sense for r in self._others for sense in r.senses)
        self.of_role = lru_cache(CACHED_WORDS)(self._of_role)
        self.of_senses = lru_cache(CACHED_WORDS)(self._of_senses)
        self._of_class = lru_cache(None)(self._from_verbnet)

    def _of_role(
        self, lemma: str, entry: VerbEntry, role: str, place: str
    ) -> tuple[Restriction, ...]:
        """What the verb, taken literally, asks of the role. `place` is as in `places`."""
        literal = self._literal_verbs.first_sense(lemma)
        lineage = entry.verb_class.lineage
        written = [
            restriction
            for restriction in (*self._by_verb.get(lemma, ()), *self._others)
            if (not restriction.senses or not restriction.senses.isdisjoint(literal))
            and (not restriction.verb_classes or restriction.verb_classes & lineage)
            and _covers(restriction, entry, role, place)
        ]
        if written:
            first = min(map(_precedence, written))
            return tuple(r for r in written if _precedence(r) == first)
        restrictions: list[Restriction] = []
        is_core, is_physical = role in entry.roles.values(), self._literal_verbs.is_physical(lemma)
        if is_physical and (is_core or role in _SPATIAL):
            restrictions.append(self._literal(lemma, role, place == "object"))
        if is_core:
            restrictions += self._of_class(entry.verb_class, role)
            if is_physical or role not in _ANYTHING:
                restrictions += self._learned(lemma, place)
            if place in SUBJECT_PLACES and literal and literal[0] not in entry.senses:
                restrictions += self._of_literal_subject(lemma, literal[0])
        return tuple(restrictions)

    def _literal(self, lemma: str, role: str, is_object: bool) -> Restriction:
        kind = self._types["tangible"] if is_object else self._mover
        name = f"{lemma.replace('_', ' ')}, taken literally"
        return _make_restriction(name, _only(role), kind, None, "literal", 0.0)

    def _of_literal_subject(self, lemma: str, literal: int) -> list[Restriction]:
        """Whether the verb's first sense wants an animate subject: the flowers nodded."""
        entries = (entry for entry in self._verbs.entries(lemma, "v") if literal in entry.senses)
        animate = self._types["animate"].roots
        return [
            replace(restriction, source="literal sense", cost=0.0)
            for entry in islice(entries, 1)
            for role in islice(entry.roles.values(), 1)
            for restriction in self._of_class(entry.verb_class, role)
            if restriction.must_be and restriction.must_be.roots >= animate
        ]

    def _learned(self, lemma: str, place: str) -> list[Restriction]:
        if not (height := self._preferences.height(self._preferences.row(lemma, place))):
            return []
        kind = self._types[height]
        enough = MOSTLY_THING if height == "concrete" else COMMON
        name, roles = f"learned for {lemma}", _only(place)
        return [_make_restriction(name, roles, kind, None, "learned", SOFT, enough=enough)]

    def _from_verbnet(self, verb_class: VerbClass, role: str) -> list[Restriction]:
        restrictions, name = [], f"VerbNet {verb_class.name}"
        for group in verb_class.restrictions.get(role, ()):
            type_names, signs = [signed[1:] for signed in group], {signed[0] for signed in group}
            if self._types.keys() >= set(type_names) and (signs == {"+"} or len(group) == 1):
                roots = frozenset(root for each in type_names for root in self._types[each].roots)
                kind = Kind(" or ".join(type_names), roots)
                must_be, must_not_be = (kind, None) if "+" in signs else (None, kind)
                restrictions.append(
                    Restriction(name, _only(role), must_be, must_not_be, "VerbNet", SOFT)
                )
        return restrictions

    def _of_senses(self, lemma: str, place: str) -> Sequence[Restriction]:
        """The written restrictions that single senses of the verb put on a place."""
        synsets = self._wordnet.synsets(lemma, "v")
        if self._restricted_senses.isdisjoint(synsets):
            return ()
        restrictions = [r for r in self._others if not r.senses.isdisjoint(synsets)]
        place = "subject" if place in SUBJECT_PLACES else place
        entries = self._verbs.entries(lemma, "v") or [UNKNOWN]
        return [
            restriction
            for restriction in restrictions
            if place in restriction.roles
            or any(place_of_role(e, role) == place for e in entries for role in restriction.roles)
        ]

    def meets(self, synset: int, restriction: Restriction) -> bool:
        return allows(restriction, self._wordnet.ancestors(synset))


def allows(restriction: Restriction, ancestors: tuple[int, ...]) -> bool:
    """Whether one sense, given by its ancestors, meets the restriction."""
    wanted, unwanted = restriction.must_be, restriction.must_not_be
    if wanted and wanted.roots.isdisjoint(ancestors):
        return False
    return not unwanted or unwanted.roots.isdisjoint(ancestors)


def breaks(filler: Filler, restriction: Restriction) -> bool:
    """Whether none of a noun's common senses meets the restriction."""
    if not filler.senses:
        return False
    met = sum([share for _, share, above in filler.senses if allows(restriction, above)])
    return met < restriction.enough


def _covers(restriction: Restriction, entry: VerbEntry, role: str, place: str) -> bool:
    """Patient and theme stand for each other where a verb has only one of them."""
    named, verbs_roles = restriction.roles, entry.roles.values()
    if role in named:
        return True
    if role in _UNDERGOERS and named & _UNDERGOERS and named.isdisjoint(verbs_roles):
        return True
    if role not in verbs_roles:  # a tool or a force may stand in for the subject
        return place == "subject" and place in named
    if place == "sole subject":  # the fish fried
        place = "subject" if role == next(iter(verbs_roles)) else "object"
    return place in named


def _precedence(restriction: Restriction) -> tuple[bool, int]:
    scope = 0 if restriction.verbs or restriction.senses else 1 if restriction.verb_classes else 2
    return restriction.source != "user", scope
