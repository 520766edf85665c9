"""Which broken restrictions are worth telling the reader of."""

import math
from typing import NamedTuple

from semantics.knowledge.fillers import Filler
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import Restriction, RuleSet
from semantics.knowledge.wordnet import WordNet
from semantics.roles.choices import Checked, Choice
from semantics.senses.literal_verbs import LiteralVerbs
from semantics.senses.places import SUBJECT_PLACES
from semantics.senses.ranking import ReadingSenses
from semantics.senses.restrictions import MOSTLY_THING, Restrictions, allows

# How sure the engine must be of the argument's attachment and role: as a rule, and where the verb's
# own sense shows that something is figurative.
SURE, FAIRLY_SURE = 0.6, 0.4
# How likely the noun must be to break the restriction: as a rule, and where the evidence is weaker.
PROBABLY, SURELY = 0.5, 0.8
# Limits on the verb's association with the noun. The less else shows a figure, the lower it is.
ANY_FIT, NOT_ITS_USUAL, NOT_USUAL, UNUSUAL, ODD, VERY_ODD = math.inf, 1.5, 0.5, 0.0, -0.5, -1.5
FEW_SENSES = 2
_DIRECT = ("", "relative")
_AMOUNTS = frozenset(["extent", "value", "duration"])  # roles that are never things
_BARE = (*SUBJECT_PLACES, "object")
_MEASURES = ("noun.quantity", "noun.time")  # killed hundreds; walks every day


class Limits(NamedTuple):
    """What it takes for a broken restriction to be reported."""

    argument: float  # the least probability of the attachment and the role
    broken: float  # the least probability that the noun's sense breaks it
    fit: float  # the most that the noun may suit the verb


class Use(NamedTuple):
    """One argument of a verb, in a reading whose senses are settled."""

    checked: Checked
    choice: Choice
    senses: ReadingSenses
    probability: float  # of its attachment and its role

    @property
    def noun(self) -> int:
        noun, _ = self.checked.restricted[self.choice.slot]
        return noun

    @property
    def filler(self) -> Filler:
        _, filler = self.checked.restricted[self.choice.slot]
        return filler

    @property
    def place(self) -> str:
        return self.checked.cues[self.choice.slot].place

    @property
    def sense(self) -> int:
        """The noun's; for a pronoun, that of its class."""
        noun, filler = self.checked.restricted[self.choice.slot]
        sense = self.senses.best[noun]
        return filler.commonest if filler.is_generic or sense < 0 else sense


class Alarms:
    """A written restriction speaks for its author. Any other must be sure, and the verb choosy."""

    def __init__(
        self,
        rules: RuleSet,
        wordnet: WordNet,
        restrictions: Restrictions,
        preferences: Preferences,
        literal_verbs: LiteralVerbs,
    ) -> None:
        self._wordnet, self._meets, self._verbs = wordnet, restrictions.meets, literal_verbs
        self._preferences, self._physical = preferences, rules.types["physical"].roots
        self._animate = rules.types["animate"].roots

    def __call__(self, use: Use) -> Restriction | None:
        """The restriction to report, if any."""
        above, choice = self._wordnet.ancestors(use.sense), use.choice
        for restriction in choice.restrictions:
            if allows(restriction, above) or restriction.is_graded:
                continue
            if restriction.is_hard:
                if restriction is choice.broken and self._is_meant_for(restriction, use):
                    return restriction
            elif self._is_felt(restriction, use):
                return restriction
        return None

    def _is_meant_for(self, restriction: Restriction, use: Use) -> bool:
        """A built-in restriction on every verb is there to settle roles and attachment.

        It is broken in earnest only by a thing, in a role that this verb has: cut it with a banana.
        """
        if restriction.source == "user":
            return True
        if restriction.verbs or restriction.senses or restriction.verb_classes:
            return not self._is_title(use) and (use.probability > SURE or self._is_direct(use))
        is_verbs_own = use.choice.role in use.checked.entry.roles.values()
        is_physical = self._verbs.is_physical(use.checked.clause.lemma)
        return is_verbs_own and is_physical and self._is_thing(use)

    def _is_thing(self, use: Use) -> bool:
        return not self._physical.isdisjoint(self._wordnet.ancestors(use.sense))

    def _is_title(self, use: Use) -> bool:
        """Whether it is a name that WordNet has only as a common noun: read War and Peace."""
        word = use.checked.parse.words[use.noun]
        if word.pos != "PROPN" or not use.filler.lemma or word.entry < 0:
            return False
        return not self._wordnet.capitalised[self._wordnet.senses_of(word.entry)].all()

    def _is_direct(self, use: Use) -> bool:
        return use.checked.clause.slots[use.choice.slot].via in _DIRECT

    def _is_felt(self, restriction: Restriction, use: Use) -> bool:
        """Whether a reader would notice that one of the other restrictions is broken."""
        filler, place = use.filler, use.place
        if use.senses.best[use.noun] < 0 or not self._is_direct(use) or use.choice.role in _AMOUNTS:
            return False
        if not filler.lemma:
            return self._is_speaking_place(restriction, use)
        limits = self._limits(restriction, use)
        if limits is None or use.probability <= limits.argument or self._is_title(use):
            return False
        shares = use.senses.probabilities(use.noun)
        here = sum(p for sense, p in shares.items() if self._meets(sense, restriction))
        as_a_rule = sum(p for sense, p, _ in filler.senses if self._meets(sense, restriction))
        broken = 1 - max(here, (here + as_a_rule) / 2)
        row = self._preferences.row(use.checked.clause.lemma, place)
        return broken > limits.broken and self._preferences.fit(row, filler) < limits.fit

    def _is_speaking_place(self, restriction: Restriction, use: Use) -> bool:
        """Paris objected. The type of a name is a guess unless WordNet has it."""
        verb = use.senses.best[use.checked.clause.predicate]
        return (
            restriction is use.choice.broken
            and use.filler.is_place_name
            and not use.filler.is_generic
            and use.place in SUBJECT_PLACES
            and not self._verbs.has_idioms(use.checked.clause.lemma)
            and verb >= 0
            and self._wordnet.supersense_of(verb) == "verb.communication"
        )

    def _limits(self, restriction: Restriction, use: Use) -> Limits | None:
        """None if the verb is not choosy about this."""
        clause, verbs = use.checked.clause, self._verbs
        lemma, sense = clause.lemma, use.senses.best[clause.predicate]
        is_shifted = not verbs.is_first_sense(lemma, sense)
        if restriction.source == "literal":
            is_argument = use.place in _BARE or use.choice.role in use.checked.entry.roles.values()
            if is_shifted and not verbs.is_physical_sense(sense):
                return Limits(FAIRLY_SURE, PROBABLY if is_argument else SURELY, ANY_FIT)
            if len(self._wordnet.synsets(lemma, "v")) <= FEW_SENSES:
                return Limits(SURE, SURELY, ODD)
            is_measure = self._wordnet.supersense_of(use.sense) in _MEASURES
            if not is_argument or (is_measure and use.place == "object"):
                return None
            return Limits(SURE, PROBABLY, NOT_ITS_USUAL)
        if use.place not in _BARE or verbs.has_idioms(lemma):
            return None
        if restriction.enough == MOSTLY_THING:
            return Limits(SURE, SURELY, NOT_USUAL) if is_shifted and verbs.is_rare(lemma) else None
        wants_animate = restriction.must_be and restriction.must_be.roots >= self._animate
        if is_shifted and wants_animate and use.place in SUBJECT_PLACES:
            is_choosy = verbs.is_rare(lemma) or verbs.is_physical(lemma)
            return Limits(SURE, SURELY, UNUSUAL) if is_choosy else None
        is_odd_thing = restriction is use.choice.broken and self._is_thing(use)
        return Limits(SURE, SURELY, VERY_ODD) if is_odd_thing else None
