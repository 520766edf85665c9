"""The orders in which a clause's quantifiers and its negation can take scope."""

from collections.abc import Sequence
from itertools import combinations, groupby, permutations

from semantics.readings.logic.formulas import Quantifier

MOST_PERMUTED = 5  # a clause with more keeps its surface order

_SCOPELESS = ("the", "name", "which")  # they mean the same in any order


def scope_orders(surface: Sequence[Quantifier]) -> list[Sequence[Quantifier]]:
    """Each order that means something different, widest first. The first is `surface`."""
    scopeless = [q for q in surface if q.kind in _SCOPELESS]
    scoped = [q for q in surface if q.kind not in _SCOPELESS]
    orders = {_meaning(scoped): surface}
    if len(scoped) <= MOST_PERMUTED:
        for permuted in permutations(scoped):
            order = [*scopeless, *permuted]
            if _is_allowed(permuted, scoped) and _binds_variables(order):
                orders.setdefault(_meaning(permuted), order)
    return list(orders.values())


def _is_allowed(order: Sequence[Quantifier], surface: list[Quantifier]) -> bool:
    return all(
        wide.rises or surface.index(wide) < surface.index(narrow)
        for wide, narrow in combinations(order, 2)
    )


def _binds_variables(order: Sequence[Quantifier]) -> bool:
    """No restriction speaks of a variable that is only bound further in."""
    return not any(
        wide.restriction is not None and narrow.variable in wide.restriction.free()
        for wide, narrow in combinations(order, 2)
    )


def _meaning(order: Sequence[Quantifier]) -> tuple[frozenset[int], ...]:
    """Neighbours that are both existential, or both universal, mean the same either way round."""

    def family(quantifier: Quantifier) -> str | int:
        commutes = quantifier.kind in ("exists", "all") and not quantifier.negated
        return quantifier.kind if commutes else quantifier.word

    return tuple(frozenset(q.word for q in alike) for _, alike in groupby(order, family))
