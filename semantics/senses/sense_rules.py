"""The rules that name senses: sense rules, and restrictions on single senses of a verb."""

import math
from collections.abc import Iterable

from semantics.knowledge.rules import SenseRule
from semantics.parsing.parses import Parse
from semantics.senses.contexts import Bond
from semantics.senses.ranking import CHOSEN, DROPPED, Ranking, Ruling
from semantics.senses.restrictions import allows


def first_that_applies(rules: Iterable[SenseRule], parse: Parse, place: int) -> SenseRule | None:
    """The first rule that applies to a word decides, as in a decision list."""
    return next((rule for rule in rules if _applies(rule, parse, place)), None)


def ruling_of(rule: SenseRule) -> Ruling:
    return Ruling(rule.name, {rule.sense}, CHOSEN, 0.0)


def _applies(rule: SenseRule, parse: Parse, place: int) -> bool:
    def has(wanted: frozenset[str], first: int, end: int) -> bool:
        stretch = range(max(first, 0), min(end, len(parse.words)))
        others = (parse.words[other] for other in stretch if other != place)
        return not wanted or any(word.key in wanted or word.word in wanted for word in others)

    window = rule.window or len(parse.words)
    return (
        has(rule.near, place - window, place + window + 1)
        and has(rule.before, place - 1, place)
        and has(rule.after, place + 1, place + 2)
    )


def apply_bond(ranking: Ranking, bond: Bond) -> None:
    """A restriction on a verb's sense favours the pairs of senses that meet it, and bars others."""
    verb, noun, restriction, stand_in = bond
    name, bound, wordnet = restriction.name, restriction.senses, ranking.wordnet
    nouns = ranking.probabilities(noun) or {stand_in: 1.0}
    meeting = {synset for synset in nouns if allows(restriction, wordnet.ancestors(synset))}
    is_met = sum(nouns[synset] for synset in meeting)
    is_bound = sum(p for synset, p in ranking.probabilities(verb).items() if synset in bound)

    reward = math.exp(restriction.cost)
    forfeit = math.exp(DROPPED) if restriction.is_hard else 1 / reward
    for_verb = math.log(is_met * reward + max(1 - is_met, 0) * forfeit)
    is_free = max(1 - is_bound, 0)
    for_noun = math.log((is_bound * forfeit + is_free) / (is_bound * reward + is_free))
    ranking.apply(verb, Ruling(name, bound, for_verb, 0.0))
    if restriction.is_hard and ranking.best[verb] in bound:
        for_noun = DROPPED  # the two winners must agree
    ranking.apply(noun, Ruling(name, meeting, 0.0, for_noun))
