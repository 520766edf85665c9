"""A small treebank, brought into line with the grammar, and multiplied by pruning and scrambling.

Arguments are relabelled by their case markers, compound verbs and copulas are given their content
word as head, and names their last word.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from semantics.corpora.treebanks import GoldSentence
from semantics.languages.case_marking import CaseMarking
from semantics.languages.case_marking.linked_words import NOMINAL, valency_of
from semantics.languages.case_marking.marked_clauses import is_passive
from semantics.text import ud

_RENAMED = {ud.CSUBJ: ud.CCOMP, ud.DEP: ud.COMPOUND, ud.LIST: ud.CONJ, ud.VOCATIVE: ud.DISCOURSE}
_POS = {"SYM": "NOUN", "X": "NOUN"}
_MODIFIERS = {"NUM": ud.NUMMOD, "ADJ": ud.AMOD, "DET": ud.DET, "ADV": ud.ADVMOD}
_OPEN = ("NOUN", "PROPN", "ADJ", "VERB")
_CORE = frozenset([ud.NSUBJ, ud.OBJ, ud.IOBJ])
_ARGUMENTS = _CORE | {ud.OBL}
_COMPLEMENTS = frozenset([ud.XCOMP, ud.OBJ, ud.ACL, ud.COMPOUND, ud.COMPOUND_LVC, ud.ADVCL])
_CLAUSES = frozenset([ud.CCOMP, ud.ADVCL, ud.PARATAXIS, ud.ACL, ud.ACL_RELCL, ud.CONJ, ud.APPOS])
_OPTIONAL = frozenset(
    [ud.AMOD, ud.NMOD, ud.COMPOUND, ud.DET, ud.NUMMOD, ud.OBL, ud.ADVMOD, ud.DISCOURSE]
)


@dataclass(eq=False)
class Node:
    """A word of a tree that is being changed."""

    form: str
    tag: str
    relation: str
    head: "Node | None" = None

    @property
    def pos(self) -> str:
        return self.tag.partition(".")[0]


Tree = list[Node]


def _children(tree: Tree, head: Node) -> Tree:
    return [node for node in tree if node.head is head]


def _promote(tree: Tree, child: Node, relation: str) -> None:
    """Make the child the head of its head, and of all that depended on that."""
    old = child.head
    assert old
    for node in _children(tree, old):
        node.head = child
    child.head, child.relation, old.head, old.relation = old.head, old.relation, child, relation


class Normaliser:
    """Gives a treebank's sentence the tags and arcs that the grammar would."""

    def __init__(self, language: CaseMarking) -> None:
        self._scorer, self._dictionary = language.written_scorer(), language.dictionary
        self._lexemes, self._relations = language.lexemes, language.relations

    def __call__(self, sentence: GoldSentence) -> Tree:
        columns = zip(sentence.forms, sentence.parts_of_speech, sentence.relations, strict=True)
        tree = [Node(form, _POS.get(pos, pos), relation) for form, pos, relation in columns]
        for node, head in zip(tree, sentence.heads, strict=True):
            node.head = None if tree[head] is node else tree[head]
            if node.relation not in self._relations:
                node.relation = node.relation.partition(":")[0]
            node.relation = _RENAMED.get(node.relation, node.relation)
        self._tag(tree)
        heads = (self._name, self._marker, self._auxiliary, self._light_verb)
        for step in (*heads, self._by_marker, self._subject, self._unmarked, self._dative):
            for place in range(len(tree)):
                if tree[place].head:
                    step(tree, place)
        return tree

    def _tag(self, tree: Tree) -> None:
        """The likeliest tag with the treebank's part of speech, unless the dictionary is sure."""
        scorer = self._scorer
        shares = scorer.tag_shares([scorer.word(node.form) for node in tree])
        for node, row in zip(tree, shares, strict=True):
            ranked = [scorer.tags[number] for number in (-row).argsort(kind="stable")]
            analyses = self._dictionary.analyses(node.form)
            listed = [tag for tag in ranked if any(a.tag == tag for a in analyses)]
            is_open = analyses[0].score < -1 or analyses[0].is_guess
            is_open = is_open or (node.pos in NOMINAL and listed[0].startswith(_OPEN))
            agreeing = [
                tag
                for tag in (listed + ranked if is_open else listed)
                if tag.startswith(f"{node.pos}.")
            ]
            node.tag = (agreeing or listed)[0]

    def _can_be(self, node: Node, tag: str) -> bool:
        return any(analysis.tag == tag for analysis in self._dictionary.analyses(node.form))

    def _case(self, tree: Tree, node: Node) -> str:
        """The tag's own case, or that of the last postposition."""
        markers = [n for n in _children(tree, node) if n.relation in ud.MARKERS]
        markers = [part for n in markers for part in (n, *_children(tree, n)) if part.pos == "ADP"]
        return (markers[-1] if markers else node).tag.partition(".")[2]

    def _name(self, tree: Tree, place: int) -> None:
        if tree[place].relation == ud.FLAT:
            _promote(tree, tree[place], ud.COMPOUND)

    def _marker(self, tree: Tree, place: int) -> None:
        """A postposition belongs to the word just before it, even if that is a later conjunct."""
        node, before = tree[place], tree[place - 1]
        if node.pos != "ADP" or node.relation not in ud.MARKERS or not node.head:
            return
        if before.relation == ud.CONJ and before.head is node.head:
            node.head = before
        node.relation = ud.MARK if node.head.pos == "VERB" else ud.CASE

    def _auxiliary(self, tree: Tree, place: int) -> None:
        node, head = tree[place], tree[place].head
        assert head
        after = [n for n in tree[place + 1 :] if n.pos != "PART" and n.head is not node]
        if after[:1] != [head] or node.relation not in _COMPLEMENTS:
            return
        tag = next((t for t in ("AUX.BE", "AUX.AUX") if self._can_be(head, t)), None)
        if tag and node.tag in ("VERB.STEM", "VERB.PFV", "VERB.IPFV"):
            _promote(tree, node, ud.AUX)
            head.tag = tag
        elif self._is_copula(tree, head) and self._case(tree, node) in ("NOM", "ADJ"):
            subjects = [n for n in _children(tree, head) if n.relation == ud.NSUBJ]
            if node.pos == "ADJ" or any(self._case(tree, n) == "NOM" for n in subjects):
                _promote(tree, node, ud.COP)
                head.tag = "AUX.BE"

    def _is_copula(self, tree: Tree, node: Node) -> bool:
        has_auxiliary = any(child.relation == ud.AUX for child in _children(tree, node))
        return self._can_be(node, "AUX.BE") and not has_auxiliary

    def _light_verb(self, tree: Tree, place: int) -> None:
        """A bare noun or adjective just before a light verb is part of that verb."""
        node, head = tree[place], tree[place].head
        assert head
        first, verb = (self._lexemes.of(n.form, n.tag) for n in (node, head))
        is_light = "light" in verb.features["marks"] or self._dictionary.pair(
            first.lemma, verb.lemma
        )
        is_next = [n for n in tree[place + 1 :] if n.pos != "PART"][:1] == [head]
        if is_light and is_next and head.pos == "VERB" and node.pos in ("NOUN", "ADJ"):
            node.relation = ud.COMPOUND_LVC
        elif node.relation == ud.COMPOUND_LVC and self._is_copula(tree, head):
            node.relation = ud.OBJ
        for child in _children(tree, node) if node.relation == ud.COMPOUND_LVC else ():
            if child.pos in NOMINAL and self._case(tree, child) == "GEN":
                child.relation = ud.NMOD
            elif child.relation in _ARGUMENTS or child.relation in (ud.CCOMP, ud.ADVCL, ud.XCOMP):
                child.head = head

    def _by_marker(self, tree: Tree, place: int) -> None:
        node, head, case = tree[place], tree[place].head, self._case(tree, tree[place])
        assert head
        if node.pos == "VERB" and node.relation in {*_ARGUMENTS, ud.XCOMP, ud.NMOD}:
            modifies = head.pos in NOMINAL and node.relation != ud.NSUBJ
            node.relation = (
                ud.ACL if modifies else ud.ADVCL if case in ("OBL", "CONV") else ud.XCOMP
            )
        elif node.relation == ud.ACL and head.pos == "VERB":
            node.relation = ud.ADVCL
        elif node.relation in (ud.DET, ud.COMPOUND, ud.AMOD) and head.pos in NOMINAL:
            node.relation = ud.NMOD if case == "GEN" else _MODIFIERS.get(node.pos, node.relation)
        elif node.relation in _ARGUMENTS:
            is_time = "time" in self._scorer.word(node.form).traits and node.relation != ud.NSUBJ
            if case == "ERG":
                node.relation = ud.NSUBJ
            elif case in ("OBL", "GEN") or is_time:
                node.relation = ud.OBL
            if case == "ADV":
                node.relation = ud.ADVMOD

    def _subject(self, tree: Tree, place: int) -> None:
        """A subject that a converb or an infinitive shares belongs to the finite verb."""
        node, head = tree[place], tree[place].head
        if node.relation != ud.NSUBJ or not head or not head.head or head.pos != "VERB":
            return
        is_shared = head.relation == ud.XCOMP or head.tag == "VERB.CONV"
        if is_shared and head.head.pos == "VERB" and ud.NSUBJ not in _others(tree, head):
            node.head = head.head

    def _valency(self, tree: Tree, head: Node) -> str:
        if head.pos != "VERB":
            return "copula"
        chain = [head, *(n for n in _children(tree, head) if n.relation == ud.AUX)]
        marks = [self._lexemes.of(n.form, n.tag).features["marks"] for n in chain]
        if len(chain) > 1 and (head.tag == "VERB.INF" or "obligation" in marks[1]):
            return "obligation"
        valency = valency_of(marks[0])
        return "passive" if valency == "transitive" and is_passive(marks) else valency

    def _unmarked(self, tree: Tree, place: int) -> None:
        """A passive's patient stays an object, since it may keep the object's marker."""
        node, head = tree[place], tree[place].head
        assert head
        if node.relation not in _CORE or self._case(tree, node) in ("ERG", "DAT", "GEN"):
            return
        valency, others = self._valency(tree, head), _others(tree, node)
        if valency == "passive":
            node.relation = ud.OBJ
        elif node.relation != ud.NSUBJ:
            node.relation = ud.OBJ
            if valency in ("inchoative", "copula") and ud.NSUBJ in others:
                node.relation = ud.XCOMP
            elif valency not in ("transitive", "obligation") and ud.NSUBJ not in others:
                node.relation = ud.NSUBJ

    def _dative(self, tree: Tree, place: int) -> None:
        """It is the indirect object if something else is the direct one."""
        node, head, traits = (
            tree[place],
            tree[place].head,
            self._scorer.word(tree[place].form).traits,
        )
        assert head
        if node.relation not in _ARGUMENTS or self._case(tree, node) != "DAT" or "time" in traits:
            return
        valency, others = self._valency(tree, head), _others(tree, node)
        if valency in ("transitive", "passive") or (
            valency == "obligation" and node.relation != ud.NSUBJ
        ):
            is_giving = "giving" in self._scorer.word(head.form).traits
            is_second = bool(others & {ud.OBJ, ud.CCOMP}) or (
                is_giving and ud.COMPOUND_LVC in others
            )
            node.relation = ud.IOBJ if is_second else ud.OBJ
        else:
            node.relation = ud.NSUBJ if ud.NSUBJ not in others or valency == "dative" else ud.IOBJ


def _others(tree: Tree, node: Node) -> set[str]:
    """The relations of the node's sisters."""
    return {other.relation for other in tree if other.head is node.head and other is not node}


def simple_clauses(tree: Tree, rng: random.Random) -> Iterator[Tree]:
    """Each finite clause by itself, with some modifiers left out, and perhaps in a new order."""

    def phrase(node: Node, head: Node | None, share: float) -> Tree:
        copy = Node(node.form, node.tag, node.relation if head else ud.ROOT, head)
        parts = [
            [copy] if other is node else phrase(other, copy, share)
            for other in tree
            if other is node or (other.head is node and keeps(other, head is None, share))
        ]
        movable = [i for i, part in enumerate(parts) if _root(part, copy) in _ARGUMENTS]
        if rng.random() < 0.35:
            moved = [parts[i] for i in rng.sample(movable, len(movable))]
            for place, part in zip(movable, moved, strict=True):
                parts[place] = part
        return [word for part in parts for word in part]

    def keeps(node: Node, is_top: bool, share: float) -> bool:
        if node.relation in _CLAUSES or node.relation == ud.PUNCT:
            return False
        if is_top and node.relation in (ud.MARK, ud.CC):
            return False
        return node.relation not in _OPTIONAL or rng.random() < share

    for node in tree:
        has_subject = any(child.relation == ud.NSUBJ for child in _children(tree, node))
        if has_subject and node.relation in (ud.ROOT, ud.CCOMP, ud.CONJ, ud.PARATAXIS):
            clause = phrase(node, None, rng.uniform(0.1, 0.9))
            root = next(word for word in clause if word.head is None)
            stop = [Node(tree[-1].form, tree[-1].tag, ud.PUNCT, root)]
            yield clause + stop * (tree[-1].pos == "PUNCT" and rng.random() < 0.7)


def _root(part: Tree, head: Node) -> str:
    """The relation by which the phrase depends on the head."""
    return next((node.relation for node in part if node.head is head), "")
