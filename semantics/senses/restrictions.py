"""Which restrictions hold for a verb's role, and whether a noun meets them."""

from collections import defaultdict
from functools import lru_cache

from semantics.knowledge.fillers import Filler
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import COMMON, Kind, Restriction, RuleSet
from semantics.knowledge.verb_entries import UNKNOWN, VerbClass, VerbEntry
from semantics.knowledge.verbs import Verbs
from semantics.knowledge.wordnet import WordNet
from semantics.roles.choices import Question, Verdict
from semantics.senses.places import place_of_role
from semantics.senses.ranking import DROPPED, ReadingSenses
from semantics.senses.violations import OFTEN
from semantics.text.tokens import CACHED_WORDS

SOFT = 0.7  # what breaking one of VerbNet's or a learned restriction costs a reading
ANIMACY = 1.2  # what a lifeless sense loses where VerbNet or usage asks for an animate one
MOSTLY_THING = 0.35  # with less than this share of concrete uses, a noun is taken as abstract
# VerbNet's and the learned restrictions are too strict to be believed alone. One counts as broken
# only if the slot's association with the noun is under a limit: for a thing in the wrong class;
# for anything with a verb of many idioms; and for an abstraction in place of a thing.
UNLIKELY, UNLIKELY_IDIOM, CONVENTIONAL = 0.0, -1.0, 1.2
# Roles that take anything, whatever is usual there, unless the verb is literally a physical act.
_ANYTHING = frozenset(["stimulus", "causer", "topic", "eventuality"])
PHYSICAL = ("verb.body", "verb.consumption", "verb.contact", "verb.motion", "verb.weather")
_NICKNAMES = ("noun.person", "noun.group", "noun.quantity")  # a rock, a table: often figures
_UNDERGOERS = frozenset(["patient", "theme"])


class Restrictions:
    """A user's restrictions override the written ones, and those VerbNet's and the learned."""

    def __init__(
        self, rules: RuleSet, wordnet: WordNet, verbs: Verbs, preferences: Preferences
    ) -> None:
        self._types, self._wordnet, self._verbs = rules.types, wordnet, verbs
        self._preferences = preferences
        self._containers = [m.found.roots for m in rules.metonymies if m.countable]
        self._by_verb, self._others = defaultdict(list), []
        for restriction in rules.restrictions:
            for verb in restriction.verbs:
                self._by_verb[verb].append(restriction)
            self._others += [restriction] * (not restriction.verbs)
        self.of_role = lru_cache(CACHED_WORDS)(self._of_role)
        self.of_senses = lru_cache(CACHED_WORDS)(self._of_senses)
        self.of_class = lru_cache(None)(self._of_class)
        self.meeting = lru_cache(CACHED_WORDS)(self._meeting)

    def _of_role(
        self, lemma: str, usage: VerbEntry, role: str, place: str
    ) -> tuple[Restriction, ...]:
        """What the verb, taken literally, asks of the role. `place` is as `Cues.place`."""
        literal = self._wordnet.synsets(lemma, "v")[:1]
        written = [
            restriction
            for restriction in (*self._by_verb.get(lemma, ()), *self._others)
            if (not restriction.senses or not restriction.senses.isdisjoint(literal))
            and (
                not restriction.verb_classes or restriction.verb_classes & usage.verb_class.lineage
            )
            and _covers(restriction, usage, role, place)
        ]
        if written:
            first = min(map(_precedence, written))
            return tuple(r for r in written if _precedence(r) == first)
        if role not in usage.roles.values():
            return ()
        is_physical = any(self._wordnet.supersense_of(synset) in PHYSICAL for synset in literal)
        learned = self.learned(lemma, place) if is_physical or role not in _ANYTHING else ()
        return self.of_class(usage.verb_class, role) + learned

    def judge(self, question: Question) -> Verdict:
        """An implied argument is a guess, and too weak a ground for a soft restriction."""
        predication, slot, entry, role, place, _ = question
        lemma, (_, filler) = predication.clause.lemma, predication.restricted[slot]
        restrictions = self.of_role(lemma, entry, role, place)
        is_stated = predication.clause.slots[slot].via in ("", "relative", "control")
        for restriction in restrictions:
            is_written = restriction.source in ("user", "written")
            if (is_stated or is_written) and self.is_broken(restriction, lemma, place, filler):
                return Verdict(restrictions, restriction, restriction.cost)
        return Verdict(restrictions)

    def learned(self, lemma: str, place: str) -> tuple[Restriction, ...]:
        if not (height := self._preferences.height(self._preferences.row(lemma, place))):
            return ()
        kind = self._types[height]
        enough = MOSTLY_THING if height == "concrete" else COMMON
        name, roles = f"learned for {lemma}", frozenset([place])
        return (Restriction(name, roles, kind, None, "learned", SOFT, enough=enough),)

    def is_broken(self, restriction: Restriction, lemma: str, place: str, filler: Filler) -> bool:
        if not breaks(filler, restriction):
            return False
        if restriction.source in ("user", "written"):
            return not self._has_rare_sense_for(filler, restriction)
        if restriction.source == "VerbNet" and filler.is_place_name and place == "subject":
            return True  # however usual it is for Paris to object
        limit = CONVENTIONAL if restriction.enough == MOSTLY_THING else UNLIKELY
        limit = UNLIKELY_IDIOM if has_idioms(self._wordnet, lemma) else limit
        row = self._preferences.row(lemma, place)
        return row >= 0 and self._preferences.fit(row, filler) < limit

    def _has_rare_sense_for(self, filler: Filler, restriction: Restriction) -> bool:
        """Whether a sense that meets it is named for this very noun: a date, but not a hot dog.

        A container is left to metonymy, though WordNet may list its contents as a sense.
        """
        if filler.is_generic or any(filler.share(roots) >= OFTEN for roots in self._containers):
            return False
        wordnet = self._wordnet
        return any(
            wordnet.names[synset].startswith(f"{filler.lemma}.")
            and wordnet.supersense_of(synset) not in _NICKNAMES
            and allows(restriction, above)
            for synset, _, above in filler.senses
        )

    def _of_class(self, verb_class: VerbClass, role: str) -> tuple[Restriction, ...]:
        found = []
        for group in verb_class.restrictions.get(role, ()):
            kinds = [self._types.get(name[1:]) for name in group]
            signs = {name[0] for name in group}
            if None not in kinds and (signs == {"+"} or len(group) == 1):
                roots = frozenset(root for kind in kinds if kind for root in kind.roots)
                kind = Kind(" or ".join(name[1:] for name in group), roots)
                must_be, must_not_be = (kind, None) if "+" in signs else (None, kind)
                name = f"VerbNet {verb_class.name}"
                found.append(
                    Restriction(name, frozenset([role]), must_be, must_not_be, "VerbNet", SOFT)
                )
        return tuple(found)

    def _of_senses(self, lemma: str, place: str) -> list[Restriction]:
        """The written restrictions that single senses of the verb put on a place."""
        synsets = self._wordnet.synsets(lemma, "v")
        restrictions = [r for r in self._others if not r.senses.isdisjoint(synsets)]
        if not restrictions:
            return []
        place = "subject" if place == "sole subject" else place
        entries = self._verbs.entries(lemma, "v") or [UNKNOWN]
        return [
            restriction
            for restriction in restrictions
            if place in restriction.roles
            or any(place_of_role(e, role) == place for e in entries for role in restriction.roles)
        ]

    def _meeting(self, filler: Filler, restriction: Restriction) -> frozenset[int]:
        """The noun's senses that meet the restriction."""
        return frozenset(s for s, _, above in filler.senses if allows(restriction, above))

    def revise(self, senses: ReadingSenses, noun: int, filler: Filler, met: Restriction) -> None:
        """Lower the noun's senses that break a restriction which the noun can meet."""
        if met.is_hard:
            penalty = DROPPED
        elif met.is_graded:
            penalty = -met.cost
        elif met.must_be and met.must_be.roots <= self._types["animate"].roots:
            penalty = -ANIMACY
        else:
            return
        senses.demand(noun, met.name, self.meeting(filler, met), penalty)


def has_idioms(wordnet: WordNet, verb: str) -> bool:
    """Whether the verb is so common that its figures of speech are no longer felt."""
    entry = wordnet.entry(verb, "v")
    return entry >= 0 and wordnet.frequency(entry) > 100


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
    if restriction.must_not_be is None and restriction.must_be and not filler.is_generic:
        return filler.share(restriction.must_be.roots) < restriction.enough
    return (
        sum(p for _, p, above in filler.senses if allows(restriction, above)) < restriction.enough
    )


def _covers(restriction: Restriction, usage: VerbEntry, role: str, place: str) -> bool:
    """Patient and theme stand for each other where a verb has only one of them."""
    named = restriction.roles
    if role in named:
        return True
    own = usage.roles.values()
    if role in _UNDERGOERS and named & _UNDERGOERS and named.isdisjoint(own):
        return True
    if role not in own:
        return False
    if place == "sole subject":  # the fish fried
        place = "subject" if role == next(iter(own)) else "object"
    elif role in _UNDERGOERS and place in ("adverb", "oblique"):  # eat someplace
        place = "object"
    return place in named


def _precedence(restriction: Restriction) -> tuple[bool, int]:
    scope = 0 if restriction.verbs or restriction.senses else 1 if restriction.verb_classes else 2
    return restriction.source != "user", scope
