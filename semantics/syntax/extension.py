"""Users' grammar rules, which must take effect even where the scorer has never seen their like.

The sentence is parsed a second time, with every arc that a new rule could make on offer to it.
"""

import numpy as np

from semantics.syntax.chart import BONUS, IS_NEW, LABEL, UNIT
from semantics.syntax.grammar import Grammar
from semantics.syntax.lattice import Lattice
from semantics.syntax.licences import licences
from semantics.syntax.parses import Parse

OFFER = 10 * UNIT  # an unseen construction loses about this much to the scorer's own parse
REACH = 15  # words between the ends of an offered arc
SURE = -0.25 * UNIT  # the arcs that would change, if the scorer is sure of them all
_SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "csubj:pass", "expl")


class Extension:
    def __init__(self, grammar: Grammar) -> None:
        is_new = grammar.binary[:, IS_NEW] > 0
        self._licences = licences(grammar, is_new)
        self._root = grammar.relations.index("root")
        self._insists = bool((grammar.binary[is_new, BONUS] > 0).any())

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
        can_head, rows = joins.any((0, 1)), []
        for word in places:
            own = lattice.arcs[slice(*lattice.arc_offsets[word : word + 2])].tolist()
            own += [[head, relations[r], OFFER] for r, head in np.argwhere(joins[:, word])]
            rows.append(own + [[word, self._root, 1]] * int(can_head[word]))
        arcs = np.array([arc for own in rows for arc in own], np.int32)
        return lattice._replace(arcs=arcs, arc_offsets=np.cumsum([0, *map(len, rows)]))

    def ranked(self, usual: Parse, extended: Parse) -> list[Parse]:
        """The extended parse leads, unless the scorer is sure that the usual one is a sentence."""
        arcs = zip(usual.heads, usual.relations, extended.heads, extended.relations, strict=True)
        changed = [w for w, (a, r, b, s) in enumerate(arcs) if (a, r) != (b, s) and r != "punct"]
        if not changed or OFFER not in extended.scores or len(extended.loose) > len(usual.loose):
            return [usual]
        extended.scores = [min(score, 0) for score in extended.scores]
        extended.total = usual.total
        root = usual.heads.index(-1)
        is_whole = usual.child(root, _SUBJECTS) is not None or root not in changed
        is_sure = sum(usual.scores[word] for word in changed) > SURE
        stays = is_whole and is_sure and len(usual.loose) == len(extended.loose)
        best, other = (usual, extended) if stays and not self._insists else (extended, usual)
        other.odds, other.margin = -2.0, 2.0 if stays else 0.0
        return [best, other]
