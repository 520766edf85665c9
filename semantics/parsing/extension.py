"""Users' grammar rules, which must take effect even where the scorer has never seen their like.

The sentence is parsed a second time, with every arc that a new rule could make on offer to it.
"""

import numpy as np

from semantics.parsing.chart_rows import BONUS, IS_NEW, LABEL, UNIT, Lattice
from semantics.parsing.grammar import Grammar
from semantics.parsing.licences import licences
from semantics.parsing.parses import Parse
from semantics.text import ud

OFFER = 5 * UNIT  # what an arc of a new rule gains, in place of what the scorer makes of it
STRICT = 14.0  # the cost of a wildcard, so that no offer is worth breaking another rule for
ADJUSTED = -2 * UNIT  # an arc that changes only because a new rule made its phrase
REACH = 15  # words between the ends of an offered arc
SURE = -0.1 * UNIT  # the score of an arc that the scorer has no doubt of
_OF_PHRASES = (ud.NSUBJ, ud.OBJ, ud.IOBJ, ud.OBL, ud.NMOD, ud.CCOMP, ud.XCOMP, ud.ADVCL, ud.ACL)
_SUBJECTS = (ud.NSUBJ, ud.NSUBJ_PASS, ud.NSUBJ_OUTER, ud.CSUBJ, ud.CSUBJ_PASS, ud.EXPL)


def _has_subject(parse: Parse) -> bool:
    return parse.child(parse.heads.index(-1), _SUBJECTS) is not None


class Extension:
    """Offers the arcs of a user's new rules, and decides whether their parse leads."""

    def __init__(self, grammar: Grammar) -> None:
        is_new = grammar.tables.binary[:, IS_NEW] > 0
        self._licences = licences(grammar, is_new)
        self._relations = [n for n, name in enumerate(grammar.relations) if name in _OF_PHRASES]
        self._determiners = [n for n, name in enumerate(grammar.relations) if name == ud.DET]
        self._root = grammar.relations.index(ud.ROOT)
        self._insists = bool((grammar.tables.binary[is_new, BONUS] > 0).any())

    def widened(self, lattice: Lattice) -> Lattice:
        """The lattice with the offered arcs after each word's own."""
        places = np.arange(len(lattice.is_punctuation))
        tags = np.zeros((len(places), self._licences.shape[2]), np.float32)
        for word in places[~lattice.is_punctuation]:
            tags[word, lattice.tags[slice(*lattice.tag_offsets[word : word + 2]), LABEL]] = 1
        relations = np.flatnonzero(self._licences.any((1, 2, 3)))
        joins = tags @ self._licences[relations] @ tags.T > 0  # (relation, side, word, head)
        distances = places - places[:, None]
        joins = np.where(distances > 0, joins[:, 0], joins[:, 1])
        joins &= (distances != 0) & (abs(distances) <= REACH)
        best, rows = lattice.arcs[lattice.arc_offsets[:-1]].tolist(), []
        for word, (_, relation, score) in enumerate(best):
            if relation in self._determiners and score > SURE:  # it is no phrase by itself
                joins[relations != relation, word] = False
        pairs = np.asarray(joins.any(0))
        for word, (head, relation, _) in enumerate(best):
            arcs = lattice.arcs[slice(*lattice.arc_offsets[word : word + 2])].tolist()
            # If its head becomes a dependent, it may follow to the phrase's new head.
            arcs += [[h, relation, ADJUSTED] for h in np.flatnonzero(pairs[head]) if h != word]
            dependents = np.flatnonzero(pairs[:, word]).tolist()
            for dependent in [word, *dependents] if dependents else ():
                above, kind, _ = best[dependent]
                kinds = self._relations if dependent == word else [kind]
                arcs += [[above, r, ADJUSTED] for r in kinds if above not in (word, dependent)]
            arcs += [[h, relations[r], OFFER] for r, h in np.argwhere(joins[:, word])]
            if dependents:
                arcs.append([word, self._root, 1])
            rows.append(arcs)
        joined = np.array([arc for arcs in rows for arc in arcs], np.int32)
        return lattice._replace(arcs=joined, arc_offsets=np.cumsum([0, *map(len, rows)]))

    def ranked(self, usual: Parse, extended: Parse) -> list[Parse]:
        """The extended parse leads, unless the scorer is sure that the usual one is a sentence."""
        arcs = zip(usual.heads, usual.relations, extended.heads, extended.relations, strict=True)
        changed = [w for w, (a, r, b, s) in enumerate(arcs) if (a, r) != (b, s) and r != ud.PUNCT]
        if not changed or OFFER not in extended.scores or len(extended.loose) > len(usual.loose):
            return [usual]
        offered = [word for word in changed if extended.scores[word] == OFFER]
        extended.scores = [min(score, 0) for score in extended.scores]
        extended.total = usual.total
        is_whole = _has_subject(usual) or not _has_subject(extended)
        is_sure = not offered or any(usual.scores[word] > SURE for word in offered)
        stays = is_whole and is_sure and len(usual.loose) == len(extended.loose)
        if stays and not self._insists:
            extended.odds, extended.margin = -2.0, 2.0
            return [usual, extended] if changed == offered else [usual]
        return [extended]
