"""A neo-Davidsonian formula, composed bottom-up over the tree."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from lark import Tree
from lark.visitors import Transformer_NonRecursive
from nltk.sem import logic
from nltk.sem.logic import Expression

from semantics.parsing.parses import Parse
from semantics.readings.logic.clauses import Clauses
from semantics.readings.logic.formulas import Meaning, atom, bind, conjoin, constant
from semantics.results import Frame
from semantics.text import ud
from semantics.text.sentences import Segment

MOST_FORMULAS = 24
_UNRELATED = (ud.PUNCT, ud.DEP)


class Composer(Clauses, Transformer_NonRecursive[Any, Meaning]):
    """Walks the tree, and closes each phrase off with its meaning."""

    def __default__(self, data: str, children: list[Any], meta: Any) -> Meaning:
        """A phrase is its head with more dependents; a relation's node closes the phrase off."""
        parts = [Meaning(c, covers={c}) if isinstance(c, int) else c for c in children]
        heads = [part for part in parts if not part.relation] or parts
        head = next((h for h in heads if self._parse.heads[h.head] < 0), heads[0])
        others = [part if part.relation else self.close(part) for part in parts if part is not head]
        phrase = Meaning(
            head.head, "", head.dependents + others, set().union(*(p.covers for p in parts))
        )
        is_dependent = data.rstrip("*") == self._parse.relations[head.head] or data in _UNRELATED
        return self.close(phrase) if is_dependent and len(parts) == 1 else phrase

    def close(self, phrase: Meaning) -> Meaning:
        phrase.relation = self._parse.relations[phrase.head]
        phrase.dependents.sort(key=lambda dependent: dependent.head)
        if phrase.head in self._frames:
            self._clause(phrase, self._frames[phrase.head])
        elif self._is_nominal(phrase.head):
            self._noun_phrase(phrase, phrase.dependents)
        else:
            phrase.store = [q for dependent in phrase.dependents for q in dependent.store]
        return phrase


def _as_lark(tree: Any) -> Any:
    return tree if isinstance(tree, int) else Tree(tree[0], [_as_lark(child) for child in tree[1:]])


def compose(segment: Segment, parse: Parse, frames: Sequence[Frame]) -> Iterator[Expression]:
    """A formula for each way that the quantifiers can take scope, the surface order first."""
    surface = Composer(segment, parse, frames, {})
    yield _formula(surface, parse)
    counts = surface.scope_counts
    for scopes in islice(product(*map(range, counts.values())), 1, MOST_FORMULAS):
        composer = Composer(segment, parse, frames, dict(zip(counts, scopes, strict=True)))
        yield _formula(composer, parse)


def _formula(composer: Composer, parse: Parse) -> Expression:
    whole = composer.close(composer.transform(_as_lark(parse.tree.nested())))
    formula = whole.formula
    if formula is None:
        said = [d.formula for d in whole.dependents if d.relation in (ud.PARATAXIS, ud.CONJ)]
        formula = conjoin(said)
        if formula is None and whole.store and whole.store[-1].kind != "name":
            formula = whole.store.pop().over(None)
        if formula is None:
            formula = atom("Mentions", constant(parse.words[whole.head].key))
    formula = bind(whole.store, formula)
    for variable in sorted(formula.free() - set(composer.asked), reverse=True):
        formula = logic.ExistsExpression(variable, formula)
    for variable in reversed([v for v in composer.asked if v in formula.free()]):
        formula = logic.LambdaExpression(variable, formula)
    return formula
