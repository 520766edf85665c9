"""Which broken restrictions are worth telling the reader of."""

from typing import NamedTuple

from semantics.knowledge.fillers import Filler
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import Restriction, RuleSet
from semantics.knowledge.wordnet import WordNet
from semantics.roles.choices import Checked, Choice
from semantics.senses.literal_verbs import LiteralVerbs
from semantics.senses.places import SUBJECT_PLACES
from semantics.senses.ranking import ReadingSenses
from semantics.senses.restrictions import MOSTLY_THING, Restrictions

SURE = 0.6  # of the argument's attachment and role
# How likely the noun must be to break the restriction: as a rule, and where the evidence is weaker.
PROBABLY, SURELY = 0.5, 0.8
# The verb's association with the noun must be under a limit: for a physical verb with figurative
# senses of its own; for a rare verb; for a physical verb without them; and for any other.
NOT_ITS_USUAL, NOT_USUAL, ODD, VERY_ODD = 1.5, 0.5, -0.5, -1.5
FEW_SENSES = 2
_DIRECT = ("", "relative")
_BARE = (*SUBJECT_PLACES, "object")
_MEASURES = ("noun.quantity", "noun.time")  # killed hundreds; walks every day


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
    def sense(self) -> int:
        """The noun's; for a pronoun, that of its class."""
        sense = self.senses.best[self.noun]
        return self.filler.commonest if self.filler.is_generic or sense < 0 else sense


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

    def __call__(self, use: Use) -> Restriction | None:
        """The restriction to report, if any."""
        sense, choice = use.sense, use.choice
        for restriction in choice.restrictions:
            if restriction.is_graded or self._meets(sense, restriction):
                continue
            if restriction.is_hard:
                if restriction is choice.broken and self._is_meant_for(restriction, use):
                    return restriction
            elif self._is_sure(use) and self._is_felt(restriction, use):
                return restriction
        return None

    def _is_meant_for(self, restriction: Restriction, use: Use) -> bool:
        """A built-in restriction on every verb is there to settle roles and attachment.

        It is broken in earnest only by a thing, in a role that this verb has: cut it with a banana.
        """
        if restriction.source == "user":
            return True
        if restriction.verbs or restriction.senses or restriction.verb_classes:
            return use.probability > SURE or self._is_direct(use)
        is_thing = not self._physical.isdisjoint(self._wordnet.ancestors(use.sense))
        is_verbs_own = use.choice.role in use.checked.entry.roles.values()
        return is_thing and is_verbs_own and self._verbs.is_physical(use.checked.clause.lemma)

    def _is_direct(self, use: Use) -> bool:
        return use.checked.clause.slots[use.choice.slot].via in _DIRECT

    def _is_sure(self, use: Use) -> bool:
        return use.probability > SURE and use.senses.best[use.noun] >= 0 and self._is_direct(use)

    def _is_felt(self, restriction: Restriction, use: Use) -> bool:
        clause, filler = use.checked.clause, use.filler
        lemma, place = clause.lemma, use.checked.cues[use.choice.slot].place
        if not filler.lemma:  # a name, whose type is a guess unless WordNet has it
            return filler.is_place_name and restriction is use.choice.broken and place == "subject"
        if place == "object" and self._wordnet.supersense_of(use.sense) in _MEASURES:
            return False
        limits = self._limits(restriction, use, place)
        if limits is None:
            return False
        least_broken, most_usual = limits
        shares = use.senses.probabilities(use.noun)
        broken = sum(p for sense, p in shares.items() if not self._meets(sense, restriction))
        row = self._preferences.row(lemma, place)
        return broken > least_broken and self._preferences.fit(row, filler) < most_usual

    def _limits(self, restriction: Restriction, use: Use, place: str) -> tuple[float, float] | None:
        """How likely the noun must be to break it, and the most that it may suit the verb."""
        clause, verbs = use.checked.clause, self._verbs
        lemma = clause.lemma
        is_shifted = not verbs.is_first_sense(lemma, use.senses.best[clause.predicate])
        if restriction.source == "literal":
            if len(self._wordnet.synsets(lemma, "v")) <= FEW_SENSES:
                return SURELY, ODD
            if place in _BARE or use.choice.role in use.checked.entry.roles.values():
                return PROBABLY, NOT_ITS_USUAL
            return (SURELY, NOT_ITS_USUAL) if is_shifted else None
        if place not in _BARE:
            return None
        if restriction.enough == MOSTLY_THING:
            return (SURELY, NOT_USUAL) if is_shifted and verbs.is_rare(lemma) else None
        is_broken = restriction is use.choice.broken
        return (SURELY, VERY_ODD) if is_broken and not verbs.has_idioms(lemma) else None
