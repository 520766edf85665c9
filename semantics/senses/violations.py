"""Say what kind of violation a broken restriction is, and show the path that proves it."""

from functools import lru_cache

from semantics.knowledge.fillers import Filler
from semantics.knowledge.rules import Kind, Restriction, RuleSet
from semantics.knowledge.wordnet import WordNet
from semantics.results import Violation
from semantics.senses.alarms import Use
from semantics.text import ud
from semantics.text.tokens import CACHED_WORDS

OFTEN = 0.08  # the share of a noun's uses that a metonymy needs
_PARTLY, _MOSTLY = 0.25, 0.6  # shares of what a restriction asks for
_COUNTERS = frozenset([ud.DET, ud.NUMMOD, ud.NMOD_POSS])


class Violations:
    """Writes out the restriction that an argument breaks."""

    def __init__(self, rules: RuleSet, wordnet: WordNet) -> None:
        self._wordnet, self._metonymies = wordnet, rules.metonymies
        self._concrete, self._physical, self._animate, self._place = (
            rules.types[name].roots for name in ("concrete", "physical", "animate", "region")
        )
        self._under = lru_cache(CACHED_WORDS)(self._share_under)

    def __call__(self, use: Use, restriction: Restriction, form: str, is_scoped: bool) -> Violation:
        """`form` is the noun as typed. `is_scoped`: its clause is denied, or only imagined."""
        wordnet, role, above = self._wordnet, use.choice.role, self._wordnet.ancestors(use.sense)
        wanted, unwanted = restriction.must_be, restriction.must_not_be
        if unwanted and not unwanted.roots.isdisjoint(above):
            expected, demand = f"not {unwanted.name}", f"must not be {unwanted.name}"
            steps = wordnet.path(use.sense, unwanted.roots)
        else:
            expected = wanted.name if wanted else restriction.expected
            demand, steps = f"must be {expected}", wordnet.path(use.sense)
        path = tuple(wordnet.names[step] for step in steps)
        sense = wordnet.names[use.sense]
        reason = (
            f"The {role.replace('_', '-')} {demand} ({restriction.name}), but “{form}” is {sense}."
        )
        if metonymy := self._metonymy(use.filler, restriction, _is_counted(use)):
            kind, reason = "metonymy", f"{reason} Read as {metonymy}."
        elif is_scoped and restriction.is_hard:
            kind = "scoped"
        elif self._could_be_literal(above, restriction):
            kind = "scoped" if is_scoped else "unusual"
        else:
            kind = "figurative"
        return Violation(role, kind, expected, sense, path, restriction.name, reason)

    def _share_under(self, kind: Kind | None, roots: frozenset[int]) -> float:
        """The share of what a restriction asks for that lies under the roots."""
        wanted = kind.roots if kind else frozenset()
        under = [root for root in wanted if not roots.isdisjoint(self._wordnet.ancestors(root))]
        return len(under) / max(len(wanted), 1)

    def _metonymy(self, filler: Filler, restriction: Restriction, is_counted: bool) -> str | None:
        for metonymy in () if restriction.source == "literal" else self._metonymies:
            is_of_kind = filler.share(metonymy.found.roots) >= OFTEN
            stands_for = self._under(restriction.must_be, metonymy.expected.roots) >= _PARTLY
            if is_of_kind and stands_for and (is_counted or not metonymy.countable):
                return metonymy.name
        return None

    def _could_be_literal(self, above: tuple[int, ...], restriction: Restriction) -> bool:
        """One lifeless thing in place of another: it is odd to eat glass, but it can be done."""
        wanted = restriction.must_be
        wants_thing = (
            self._under(wanted, self._concrete) > _MOSTLY > self._under(wanted, self._animate)
        )
        is_lifeless = self._place.isdisjoint(above) and self._animate.isdisjoint(above)
        return wants_thing and is_lifeless and not self._physical.isdisjoint(above)


def _is_counted(use: Use) -> bool:
    """Whether the noun has a determiner or is plural."""
    parse = use.checked.parse
    word = parse.words[use.noun]
    return word.word != word.key or parse.child(use.noun, _COUNTERS) is not None
