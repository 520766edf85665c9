"""What restrictions decide: the cost of a noun in a role, and then the senses of that noun."""

from functools import lru_cache

from semantics.knowledge.fillers import Filler
from semantics.knowledge.preferences import Preferences
from semantics.knowledge.rules import HARD, Restriction, RuleSet
from semantics.knowledge.wordnet import WordNet
from semantics.roles.choices import Checked, Choice, Question, Verdict
from semantics.senses.literal_verbs import LiteralVerbs
from semantics.senses.places import SUBJECT_PLACES
from semantics.senses.ranking import DROPPED, ReadingSenses
from semantics.senses.restrictions import MOSTLY_THING, Restrictions, allows, breaks
from semantics.senses.violations import OFTEN
from semantics.text.tokens import CACHED_WORDS

# Shares of a noun's probability in its sentence. Senses with the first always meet a restriction
# for it. Senses with less than the second are absurd there: no built-in restriction forces them.
LIKELY, ABSURD = 0.25, 0.1
# VerbNet's and the learned restrictions are too strict to be believed alone. One counts as broken
# only if the slot's association with the noun is under a limit: for a thing in the wrong class;
# for anything with a verb of many idioms; and for an abstraction in place of a thing.
UNLIKELY, UNLIKELY_IDIOM, CONVENTIONAL = 0.0, -1.0, 1.2
# What a noun's sense loses if it is lifeless where an animate one is wanted; if it is lifeless and
# yet acts on an object; and if it is abstract where a choosy verb wants a thing.
ANIMACY, AGENCY, CHOOSY = 1.0, 1.2, 2.0
_NICKNAMES = ("noun.person", "noun.group", "noun.quantity")  # a rock, a table: often figures
_STATED = ("", "relative", "control")  # other arguments are implied, and so only guesses
_UNRESTRICTED = Verdict()


class RestrictionJudge:
    """Answers the role chooser, and afterwards lowers the senses that break a restriction."""

    def __init__(
        self,
        rules: RuleSet,
        wordnet: WordNet,
        restrictions: Restrictions,
        preferences: Preferences,
        literal_verbs: LiteralVerbs,
    ) -> None:
        self._wordnet, self._restrictions = wordnet, restrictions
        self._preferences, self._verbs = preferences, literal_verbs
        self._animate, self._physical = rules.types["animate"].roots, rules.types["physical"].roots
        self._containers = [m.found.roots for m in rules.metonymies if m.countable]
        self._agents_act = Restriction(
            "agents act", frozenset(["agent"]), rules.types["animate"], None, "learned"
        )
        self._is_unusual = lru_cache(CACHED_WORDS)(self._breaks_usage)

    def __call__(self, question: Question) -> Verdict:
        predication, slot, entry, role, place, senses = question
        lemma, (noun, filler) = predication.clause.lemma, predication.restricted[slot]
        restrictions = self._restrictions.of_role(lemma, entry, role, place)
        if place == "with" and not restrictions and self._is_stray_thing(question, filler):
            restrictions = self._restrictions.of_role(lemma, entry, "instrument", place)
        if not restrictions:
            return _UNRESTRICTED
        word = predication.first_word + noun
        best = filler.commonest if filler.is_generic else senses.best[word]
        above = self._wordnet.ancestors(best) if best >= 0 else ()
        for restriction in restrictions:
            is_met = above and allows(restriction, above)
            if not is_met and (cost := self._cost(question, restriction, filler)):
                return Verdict(restrictions, restriction, cost)
        return Verdict(restrictions)

    def _cost(self, question: Question, restriction: Restriction, filler: Filler) -> float:
        """Of a restriction that the noun's likeliest sense breaks; 0 if the noun gets by."""
        clause, place = question.predication.clause, question.place
        if restriction.source in ("user", "written"):
            met = self._met(question, restriction)
            return restriction.cost if self._breaks_written(filler, restriction, met) else 0.0
        if clause.slots[question.slot].via not in _STATED:
            return 0.0
        cost = restriction.cost
        if restriction.source == "literal" and place == "with":
            cost = HARD  # paint it with enthusiasm: the phrase has other roles to take
        is_broken = cost and self._is_unusual(restriction, clause.lemma, place, filler)
        return cost if is_broken and self._met(question, restriction) < LIKELY else 0.0

    def _is_stray_thing(self, question: Question, filler: Filler) -> bool:
        """A lifeless thing is no manner or cause. If the verb has it at all, it is a means."""
        is_adjunct = question.role not in question.entry.roles.values()
        return is_adjunct and not filler.animate and filler.share(self._physical) > 1 - LIKELY

    def _met(self, question: Question, restriction: Restriction) -> float:
        """How likely the noun is, in this sentence, to have a sense that meets the restriction."""
        noun, filler = question.predication.restricted[question.slot]
        if filler.is_generic:
            return 0.0
        shares = question.senses.probabilities(question.predication.first_word + noun)
        return sum(p for sense, p in shares.items() if self._restrictions.meets(sense, restriction))

    def _breaks_written(self, filler: Filler, restriction: Restriction, met: float) -> bool:
        if met >= LIKELY or self._has_rare_sense_for(filler, restriction):
            return False
        return breaks(filler, restriction) or (met < ABSURD and restriction.source != "user")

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

    def _breaks_usage(
        self, restriction: Restriction, lemma: str, place: str, filler: Filler
    ) -> bool:
        if not breaks(filler, restriction):
            return False
        if restriction.source == "VerbNet" and filler.is_place_name and place in SUBJECT_PLACES:
            return True  # however usual it is for Paris to object
        wants_thing = restriction.enough == MOSTLY_THING or restriction.source == "literal"
        limit = CONVENTIONAL if wants_thing else UNLIKELY
        limit = UNLIKELY_IDIOM if self._verbs.has_idioms(lemma) else limit
        row = self._preferences.row(lemma, place)
        return row >= 0 and self._preferences.fit(row, filler) < limit

    def revise(self, senses: ReadingSenses, checked: Checked, choice: Choice) -> None:
        """Lower the senses of an argument's noun that its role has no use for."""
        noun, filler = checked.restricted[choice.slot]
        if choice.is_ruled_out and (filler.is_generic or senses.best[noun] < 0):
            senses.best[noun] = filler.commonest  # a pronoun: its violation names this sense
        if len(filler.senses) < 2:
            return
        restrictions = choice.restrictions
        if choice.role == "agent" and "object" in checked.cues[choice.slot].has:
            restrictions += (self._agents_act,)
        lemma, verb = checked.clause.lemma, senses.best[checked.clause.predicate]
        for restriction in restrictions:
            if restriction is choice.broken or not (
                cost := self._penalty(restriction, lemma, verb)
            ):
                continue
            meeting = [synset for synset, _, above in filler.senses if allows(restriction, above)]
            if 0 < len(meeting) < len(filler.senses):
                senses.demand(noun, restriction.name, meeting, cost)

    def _penalty(self, restriction: Restriction, lemma: str, verb_sense: int) -> float:
        if restriction.is_hard:
            return DROPPED
        if restriction.is_graded:
            return -restriction.cost
        if restriction is self._agents_act:
            return -AGENCY
        if restriction.source == "literal sense":
            return 0.0
        if restriction.source == "literal":
            is_literal = verb_sense >= 0 and self._verbs.is_physical_sense(verb_sense)
            return -CHOOSY if is_literal else 0.0
        if restriction.must_be and restriction.must_be.roots <= self._animate:
            return -ANIMACY
        is_rare = restriction.source == "learned" and self._verbs.is_rare(lemma)
        return -CHOOSY if is_rare and not self._verbs.is_physical(lemma) else 0.0
