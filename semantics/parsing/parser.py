"""The best parse of each sentence, and its rivals."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import repeat
from sys import intern
from typing import Any

import numpy as np

from semantics.knowledge.lexemes import Lexeme, MakesLexemes
from semantics.parsing.chart import best_derivation
from semantics.parsing.chart_rows import HEAD, IS_NEW, LOOSE, NONE, SCORE, UNIT, Lattice
from semantics.parsing.extension import STRICT, Extension
from semantics.parsing.grammar import Grammar
from semantics.parsing.lattice import ARC_BEAM, impose, lattices, with_only
from semantics.parsing.parses import Parse
from semantics.parsing.scorer import HEADS, Scores, ScoresWords
from semantics.parsing.trees import FlatTree
from semantics.parsing.written_words import WrittenWords
from semantics.runtime.kernels import Kernel, Pinned
from semantics.runtime.tables import Array
from semantics.text import ud
from semantics.text.sentences import MAX_TOKENS, Given, Segment

BEAM = 5.0  # the chart tries the arcs whose log probability is within this of 0
SLACK = 0.7  # in a rival, how much likelihood a word far from the change may give up
WILDCARD_COST = 2.0
RIVAL_MARGIN = 1.1  # a real rival is at least a third as likely as the best
MOST_RIVALS = 3
LONG = 20  # tokens; near ties multiply with length, so past this the margin narrows in proportion

# A word's arc can change a frame only if it has, or could have, one of these relations.
_FRAMING = frozenset(
    "root nsubj csubj obj iobj obl ccomp xcomp advcl acl conj orphan".split()  # noqa: SIM905
)

_USUAL = np.full(MAX_TOKENS, -BEAM * UNIT, np.int32)
_EVERY_ARC = np.full(MAX_TOKENS, NONE, np.int32)

Derivation = tuple[list[list[int]], Array, float]  # the chart's columns, its steps, its score
Attachment = tuple[int, int, str]  # a word, its head and its relation
Option = tuple[bool, int, int, int, float]  # (may it wait, score lost, arc, word, its margin)


class Parser:
    """Scores sentences, and finds each one's best parse and its rivals in the chart."""

    def __init__(
        self,
        scorer: ScoresWords,
        grammar: Grammar,
        lexemes: MakesLexemes,
        ambiguities: list[dict[str, Any]],
        set_off: Collection[str] = (),
        written: WrittenWords | None = None,
    ) -> None:
        self.scorer, self.grammar, self.lexemes = scorer, grammar, lexemes
        self._punctuation = np.array([tag.startswith("PUNCT") for tag in scorer.tags])
        self._derive = Pinned(best_derivation)
        self._set_off, self._written = frozenset(set_off), written
        self._relations = [*map(intern, scorer.relations), ud.DEP]
        self._framing = {r for r in self._relations if r.partition(":")[0] in _FRAMING}
        self._by_marker = {word: a for a in ambiguities for word in a.get("marker", ())}
        self._by_word = {word: a for a in ambiguities for word in a.get("word", ())}
        self._by_tag = {tag: a for a in ambiguities for tag in a.get("tag", ())}
        self._extension = Extension(grammar) if grammar.tables.binary[:, IS_NEW].any() else None

    def score(
        self, segments: Sequence[Segment], choices: int = HEADS
    ) -> tuple[Scores, list[Lattice]]:
        scored, written = [scored_forms(segment) for segment in segments], self._written
        if written:
            scored = list(map(written.as_scored, [segment.forms for segment in segments], scored))
        scores = self.scorer(scored, choices)
        Kernel.expect(scores.firsts[-1])
        for first, segment in zip(scores.firsts, segments, strict=False):
            if segment.given:
                impose(scores, first, segment.given, self.scorer.tags, self.scorer.relations)
            elif written:
                written.impose(scores, first, segment.forms)
        return scores, lattices(scores, self._punctuation)

    def parses(
        self, segments: Sequence[Segment], lattices: Sequence[Lattice], readings: int
    ) -> list[list[Parse]]:
        """For each sentence, the best parse and then its rivals.

        If several `readings` are asked for, unlikely rivals count too.
        """
        derivations = [self._chart(lattice, _USUAL, -1, WILDCARD_COST) for lattice in lattices]
        bests = [self._parse_of(s, *each) for s, each in zip(segments, derivations, strict=True)]
        return list(map(self._with_rivals, segments, lattices, bests, repeat(readings)))

    def _with_rivals(
        self, segment: Segment, lattice: Lattice, best: Parse, readings: int
    ) -> list[Parse]:
        parses = [best]
        if self._extension and not segment.given:
            extended = self._chart(self._extension.widened(lattice), _EVERY_ARC, -1, STRICT)
            parses = self._extension.ranked(best, self._parse_of(segment, *extended))
        if parses[0] is not best:
            return parses
        if readings > 1:
            margin, most = ARC_BEAM, 4 * readings
        else:
            margin, most = RIVAL_MARGIN * min(1, LONG / len(segment.forms)), MOST_RIVALS
        return parses + self.rivals(segment, lattice, best, margin, most)

    def _chart(self, lattice: Lattice, floors: Array, forced: int, wildcard: float) -> Derivation:
        """The best derivation; with `forced`, the best that has that arc of the lattice."""
        rules = self.grammar.tables
        chosen, steps, total = self._derive.run(
            lattice, rules, floors, int(wildcard * UNIT), forced
        )
        return chosen.T.tolist(), steps, int(total) / UNIT

    def _parse_of(
        self, segment: Segment, columns: list[list[int]], steps: Array, total: float
    ) -> Parse:
        heads, relation_ids, scores, tag_ids, flags, _ = columns
        tags = map(self.scorer.tags.__getitem__, tag_ids)
        relations = list(map(self._relations.__getitem__, relation_ids))
        relations[heads.index(-1)] = ud.ROOT
        if segment.given:
            words = [
                self._given_word(*row)
                for row in zip(segment.forms, tags, segment.given, strict=True)
            ]
            heads, relations = _given_arcs(segment.given, heads, relations)
        else:
            words = list(map(self.lexemes.of, segment.forms, tags))
            if self._written:
                self._written.amend(segment.forms, words, heads, relations)
        loose = [word for word, flag in enumerate(flags) if flag] if 1 in flags else []
        tree = FlatTree(steps, self.grammar.labels, len(heads))
        parse = Parse(words, heads, relations, scores, loose, tree, total)
        if not self._set_off.isdisjoint(relations):
            parse.loose = sorted({*loose, *parse.run_on(self._set_off)})
        return parse

    def _given_word(self, form: str, tag: str, given: Given) -> Lexeme:
        pos, _, xpos = tag.partition(".")
        return self.lexemes.of(form, f"{given.pos or pos}.{given.xpos or xpos}", given.lemma)

    def rivals(
        self, segment: Segment, lattice: Lattice, best: Parse, margin: float, most: int
    ) -> list[Parse]:
        """Parses that differ from the best in an arc that matters and is nearly as likely."""
        doubtful, framing, words = -UNIT * math.log1p(math.exp(-margin)), self._framing, best.words
        options: list[Option] = [
            (True, loss, arc, word, margin)
            for word, score in enumerate(best.scores)
            if score < doubtful and words[word].pos != "PUNCT"
            for loss, arc, relation in self._other_arcs(lattice, best, word, margin)
            if relation in framing or best.relations[word] in framing
        ]
        for word, ambiguity in self._ambiguous_words(best):
            others = set(ambiguity["relations"]) - {best.relations[word]}
            arcs = self._other_arcs(lattice, best, word, ambiguity["margin"])
            rival_arcs = [(loss, arc) for loss, arc, relation in arcs if relation in others]
            options += [
                (False, loss, arc, word, ambiguity["margin"]) for loss, arc in rival_arcs[:1]
            ]
        return self._reparse(segment, lattice, best, options, most) if options else []

    def without_arc(
        self, segment: Segment, lattice: Lattice, best: Parse, word: int, margin: float
    ) -> list[Parse]:
        """The parses that attach one word otherwise, since its arc broke a restriction."""
        ambiguity = dict(self._ambiguous_words(best)).get(word, {}).get("margin", 0)
        arcs = self._other_arcs(lattice, best, word, margin + ambiguity)
        options: list[Option] = [(True, loss, arc, word, ambiguity) for loss, arc, _ in arcs]
        return self._reparse(segment, lattice, best, options, 2)

    def with_arcs(
        self, segment: Segment, lattice: Lattice, best: Parse, arcs: list[Attachment], margin: float
    ) -> Parse | None:
        """The parse nearest to `best` that has the arcs, if it loses no more than the margin.

        `best` has all of them but the last.
        """
        for word, head, relation in arcs:
            lattice = with_only(lattice, word, head, self._relations.index(relation))
        row = int(lattice.arc_offsets[word])
        loss = max(best.scores[word] - int(lattice.arcs[row, SCORE]), 0)
        if loss > margin * UNIT:
            return None
        ambiguity = dict(self._ambiguous_words(best)).get(word, {}).get("margin", 0)
        for rival in self._reparse(segment, lattice, best, [(True, loss, row, word, ambiguity)], 1):
            rival.odds += best.odds
            return rival
        return None

    def _ambiguous_words(self, parse: Parse) -> Iterator[tuple[int, dict[str, Any]]]:
        by_marker, by_word, by_tag = self._by_marker, self._by_word, self._by_tag
        for place, lexeme in enumerate(parse.words):
            if lexeme.key in by_marker:
                place, ambiguity = parse.heads[place], by_marker[lexeme.key]
            elif lexeme.key in by_word or lexeme.xpos in by_tag:
                ambiguity = by_word.get(lexeme.key) or by_tag[lexeme.xpos]
            else:
                continue
            if parse.relations[place] in ambiguity["relations"]:
                yield place, ambiguity

    def _other_arcs(
        self, lattice: Lattice, parse: Parse, word: int, margin: float
    ) -> Iterator[tuple[int, int, str]]:
        """(score lost, arc, relation) for the word's other arcs within the margin."""
        first, end = lattice.arc_offsets[word : word + 2].tolist()
        head = word if parse.heads[word] < 0 else parse.heads[word]
        for arc, (other, relation_id, score) in enumerate(lattice.arcs[first:end].tolist(), first):
            relation, loss = self._relations[relation_id], parse.scores[word] - score
            if loss <= margin * UNIT and (other != head or relation != parse.relations[word]):
                yield loss, arc, relation

    def _reparse(
        self,
        segment: Segment,
        lattice: Lattice,
        best: Parse,
        options: list[Option],
        most: int,
    ) -> list[Parse]:
        rivals: list[Parse] = []
        changed: set[int] = set()
        for _, loss, arc, word, margin in sorted(options)[: most + 1]:
            if word in changed or len(rivals) == most:
                continue
            floors = _floors(best, word, int(lattice.arcs[arc, HEAD]), loss)
            columns, steps, total = self._chart(lattice, floors, arc, WILDCARD_COST)
            if best.words[word].key in self._by_word:
                columns[LOOSE][word] = 0  # the grammar sees only tags, but the word is listed
            if sum(columns[LOOSE]) > len(best.loose):
                continue
            rival = self._parse_of(segment, columns, steps, total)
            differences = [
                place
                for place, (score, was) in enumerate(zip(rival.scores, best.scores, strict=True))
                if score != was and best.relations[place] != ud.PUNCT
            ]
            if differences and len(rival.loose) <= len(best.loose):
                # Arcs that change together are one choice: the least likely of them prices it.
                price = max(best.scores[place] - rival.scores[place] for place in differences)
                rival.odds, rival.margin = min(-price / UNIT, -0.01), margin
                rivals.append(rival)
                changed.update(differences)
        return rivals


def _floors(best: Parse, word: int, head: int, loss: int) -> Array:
    """When a word takes another head, only those around it need much room to follow."""
    floors, near = best.scores.copy(), {word, head, *best.children[word]}
    if (old := best.heads[word]) >= 0:
        near.update([old], best.children[old])
    for place in near:
        floors[place] -= loss + UNIT
    return np.array(floors, np.int32) - int(SLACK * UNIT)


def scored_forms(segment: Segment) -> list[str]:
    """The words as the scorer sees them: not shouted, and a multiword token by its head."""
    forms = segment.forms
    if segment.given:
        verbs = (given.pos == "VERB" for given in segment.given)
        forms = [form.split()[0 if verb else -1] for form, verb in zip(forms, verbs, strict=True)]
    if len(forms) > 2 and segment.text.isupper():
        return [form.lower() for form in forms]
    return forms


def _given_arcs(
    given: list[Given], heads: list[int], relations: list[str]
) -> tuple[list[int], list[str]]:
    """The chart respects given arcs where it can; a whole given tree is taken as it stands."""
    if all(word.head is not None for word in given):
        heads = [-1 if w.head is None or w.head == i else w.head for i, w in enumerate(given)]
    return heads, [word.relation or parsed for word, parsed in zip(given, relations, strict=True)]
