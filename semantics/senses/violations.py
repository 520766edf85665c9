"""Say what kind of violation a broken restriction is, and show the path that proves it."""

from functools import lru_cache

from semantics.knowledge.fillers import Filler
from semantics.knowledge.rules import Kind, Restriction, RuleSet
from semantics.knowledge.wordnet import WordNet
from semantics.results import Violation
from semantics.text.tokens import CACHED_WORDS

OFTEN = 0.08  # the share of a noun's uses that a metonymy needs


class Violations:
    def __init__(self, rules: RuleSet, wordnet: WordNet) -> None:
        self._wordnet, self._metonymies = wordnet, rules.metonymies
        self._concrete, self._physical, self._animate, self._place = (
            rules.types[name].roots for name in ("concrete", "physical", "animate", "region")
        )
        self._under = lru_cache(CACHED_WORDS)(self._share_under)

    def __call__(
        self,
        role: str,
        noun: str,
        filler: Filler,
        restriction: Restriction,
        is_counted: bool,
        is_scoped: bool,
    ) -> Violation:
        """`is_counted`: the noun has a determiner or is plural."""
        wordnet, synset = self._wordnet, filler.senses[0][0]
        metonymy = self._metonymy(filler, restriction, is_counted)
        if metonymy:
            kind = "metonymy"
        elif is_scoped:
            kind = "scoped"
        else:
            kind = "unusual" if self._could_be_literal(filler, restriction) else "figurative"
        banned = restriction.must_not_be.roots if restriction.must_not_be else frozenset()
        path = tuple(wordnet.names[step] for step in wordnet.path(synset, banned))
        reason = (
            f"The {role.replace('_', '-')} must be {restriction.expected} ({restriction.name}), "
            f"but “{noun}” is {path[0]}."
        )
        reason += f" Read as {metonymy}." if metonymy else ""
        return Violation(role, kind, restriction.expected, path[0], path, restriction.name, reason)

    def _share_under(self, kind: Kind | None, roots: frozenset[int]) -> float:
        """The share of what a restriction asks for that lies under the roots."""
        wanted = kind.roots if kind else frozenset()
        return sum(not roots.isdisjoint(self._wordnet.ancestors(w)) for w in wanted) / max(
            len(wanted), 1
        )

    def _metonymy(self, filler: Filler, restriction: Restriction, is_counted: bool) -> str | None:
        for metonymy in self._metonymies:
            fits = filler.share(metonymy.found.roots) >= OFTEN and (
                is_counted or not metonymy.countable
            )
            if fits and self._under(restriction.must_be, metonymy.expected.roots) >= 0.25:
                return metonymy.name
        return None

    def _could_be_literal(self, filler: Filler, restriction: Restriction) -> bool:
        """One lifeless thing in place of another: it is odd to eat glass, but it can be done."""
        wanted = restriction.must_be
        wants_thing = self._under(wanted, self._concrete) > 0.6 > self._under(wanted, self._animate)
        others = filler.share(self._place) + filler.share(self._animate)
        return wants_thing and filler.share(self._physical) - others > 0.5
