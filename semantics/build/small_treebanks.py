"""A small treebank, brought into line with the grammar, and multiplied by pruning and scrambling.

Arguments are relabelled by their case markers, compound verbs and copulas are given their content
word as head, and names their last word.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from semantics.build.treebanks import GoldSentence
from semantics.knowledge.linked_words import NOMINAL, valency_of
from semantics.linked_language import LinkedLanguage

_RENAMED = {"csubj": "ccomp", "dep": "compound", "list": "conj", "vocative": "discourse"}
_POS = {"SYM": "NOUN", "X": "NOUN"}
_MODIFIERS = {"NUM": "nummod", "ADJ": "amod", "DET": "det", "ADV": "advmod"}
_CORE = frozenset(["nsubj", "obj", "iobj"])
_ARGUMENTS = _CORE | {"obl"}
_CLAUSES = frozenset(["ccomp", "advcl", "parataxis", "acl", "acl:relcl", "conj", "appos"])
_OPTIONAL = frozenset(["amod", "nmod", "compound", "det", "nummod", "obl", "advmod", "discourse"])


@dataclass(eq=False)
class Node:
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
    def __init__(self, language: LinkedLanguage) -> None:
        self._scorer, self._dictionary = language.written_scorer(), language.dictionary
        self._lexemes, self._relations = language.lexemes, language.relations

    def __call__(self, sentence: GoldSentence) -> Tree:
        tree = [Node(row[1], _POS.get(row[3], row[3]), row[7]) for row in sentence.rows]
        for node, head in zip(tree, sentence.heads, strict=True):
            node.head = None if tree[head] is node else tree[head]
            if node.relation not in self._relations:
                node.relation = node.relation.partition(":")[0]
            node.relation = _RENAMED.get(node.relation, node.relation)
        self._tag(tree)
        steps = (self._name, self._marker, self._auxiliary, self._argument, self._light_verb)
        for step in (*steps, self._dative):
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
            is_open = analyses[0].score < -1 or analyses[0].is_guess or node.pos in NOMINAL
            own = [tag for tag in listed + ranked * is_open if tag.startswith(f"{node.pos}.")]
            node.tag = (own or listed)[0]

    def _can_be(self, node: Node, tag: str) -> bool:
        return any(analysis.tag == tag for analysis in self._dictionary.analyses(node.form))

    def _case(self, tree: Tree, node: Node) -> str:
        """The tag's own case, or that of the last postposition."""
        markers = [n for n in _children(tree, node) if n.relation in ("case", "mark")]
        markers = [part for n in markers for part in (n, *_children(tree, n)) if part.pos == "ADP"]
        return (markers[-1] if markers else node).tag.partition(".")[2]

    def _name(self, tree: Tree, place: int) -> None:
        if tree[place].relation == "flat":
            _promote(tree, tree[place], "compound")

    def _marker(self, tree: Tree, place: int) -> None:
        """A postposition belongs to the word just before it, even if that is a later conjunct."""
        node, before = tree[place], tree[place - 1]
        if node.pos != "ADP" or node.relation not in ("case", "mark") or not node.head:
            return
        if before.relation == "conj" and before.head is node.head:
            node.head = before
        node.relation = "mark" if node.head.pos == "VERB" else "case"

    def _auxiliary(self, tree: Tree, place: int) -> None:
        node, head = tree[place], tree[place].head
        assert head
        after = [n for n in tree[place + 1 :] if n.pos != "PART" and n.head is not node]
        if after[:1] != [head] or node.relation not in ("xcomp", "obj", "acl", "compound", "advcl"):
            return
        tag = next((t for t in ("AUX.BE", "AUX.AUX") if self._can_be(head, t)), None)
        if tag and node.tag in ("VERB.STEM", "VERB.PFV", "VERB.IPFV"):
            _promote(tree, node, "aux")
            head.tag = tag
        elif tag == "AUX.BE" and node.pos != "VERB" and self._case(tree, node) in ("NOM", "ADJ"):
            subjects = [n for n in _children(tree, head) if n.relation == "nsubj"]
            if node.pos == "ADJ" or any(self._case(tree, n) == "NOM" for n in subjects):
                _promote(tree, node, "cop")
                head.tag = tag

    def _argument(self, tree: Tree, place: int) -> None:
        node, head, case = tree[place], tree[place].head, self._case(tree, tree[place])
        assert head
        if node.pos == "VERB" and node.relation in {*_ARGUMENTS, "xcomp", "nmod"}:
            modifies = head.pos in NOMINAL
            node.relation = "acl" if modifies else "advcl" if case in ("OBL", "CONV") else "xcomp"
        if node.relation in ("det", "compound", "amod") and head.pos in NOMINAL:
            node.relation = "nmod" if case == "GEN" else _MODIFIERS.get(node.pos, node.relation)
        if node.pos not in NOMINAL or node.relation not in _ARGUMENTS:
            return
        if case == "ERG":
            node.relation = "nsubj"
        elif case in ("OBL", "GEN") or (
            "time" in self._scorer.word(node.form).traits and node.relation != "nsubj"
        ):
            node.relation = "obl"
        elif case == "NOM" and node.relation != "obl":
            node.relation = self._unmarked(tree, node, head)

    def _marks(self, tree: Tree, head: Node) -> frozenset[str]:
        chain = [head, *(n for n in _children(tree, head) if n.relation in ("aux", "cop"))]
        return frozenset().union(
            *(self._lexemes.of(n.form, n.tag).features["marks"] for n in chain)
        )

    def _is_passive(self, tree: Tree, head: Node) -> bool:
        marks = self._marks(tree, head)
        return head.tag == "VERB.PFV" and "passive" in marks and valency_of(marks) == "transitive"

    def _unmarked(self, tree: Tree, node: Node, head: Node) -> str:
        """A passive's patient stays an object, since it may keep the object's marker."""
        if self._is_passive(tree, head):
            return "obj"
        valency = valency_of(self._lexemes.of(head.form, head.tag).features["marks"])
        if node.relation == "nsubj" or valency == "transitive":
            return "nsubj" if node.relation == "nsubj" else "obj"
        subjects = [self._case(tree, n) for n in _children(tree, head) if n.relation == "nsubj"]
        return (
            "nsubj"
            if not subjects
            else "xcomp"
            if valency == "inchoative" and "NOM" in subjects
            else "obj"
        )

    def _dative(self, tree: Tree, place: int) -> None:
        """It is the indirect object if something else is the direct one."""
        node, head = tree[place], tree[place].head
        assert head
        if node.pos not in NOMINAL or self._case(tree, node) != "DAT" or head.pos != "VERB":
            return
        if node.relation not in _ARGUMENTS or "time" in self._scorer.word(node.form).traits:
            return
        marks = self._marks(tree, head)
        others = {n.relation for n in _children(tree, head) if n is not node}
        if valency_of(marks) != "transitive":
            node.relation = "iobj" if "nsubj" in others else "nsubj"
        elif node.relation != "nsubj" or "nsubj" in others or self._is_passive(tree, head):
            has_object = bool(others & {"obj", "ccomp"}) or "giving" in marks
            node.relation = "iobj" if has_object else "obj"

    def _light_verb(self, tree: Tree, place: int) -> None:
        """A bare noun or adjective just before a light verb is part of that verb."""
        node, head = tree[place], tree[place].head
        after = [n for n in tree[place + 1 :] if n.pos != "PART"]
        if not head or after[:1] != [head] or head.pos != "VERB" or node.pos not in ("NOUN", "ADJ"):
            return
        first, verb = (self._lexemes.of(n.form, n.tag) for n in (node, head))
        is_light = "light" in verb.features["marks"] and head.tag != "VERB.FIN"
        is_light = is_light or {"light", "transitive"} <= verb.features["marks"]
        if is_light or self._dictionary.pair(first.lemma, verb.lemma):
            node.relation = "compound:lvc"
            role = "obj" if valency_of(verb.features["marks"]) == "transitive" else "nsubj"
            for owner in _children(tree, node):  # `help of Ram` + do: its genitive is an argument
                if owner.relation == "nmod" and self._case(tree, owner) == "GEN":
                    owner.relation = role


def simple_clauses(tree: Tree, rng: random.Random) -> Iterator[Tree]:
    """Each finite clause by itself, with some modifiers left out, and perhaps in a new order."""

    def phrase(node: Node, head: Node | None, share: float) -> Tree:
        copy = Node(node.form, node.tag, node.relation if head else "root", head)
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
        if node.relation in _CLAUSES or node.relation == "punct":
            return False
        if is_top and node.relation in ("mark", "cc"):
            return False
        return node.relation not in _OPTIONAL or rng.random() < share

    for node in tree:
        has_subject = any(child.relation == "nsubj" for child in _children(tree, node))
        if has_subject and node.relation in ("root", "ccomp", "conj", "parataxis"):
            clause = phrase(node, None, rng.uniform(0.1, 0.9))
            root = next(word for word in clause if word.head is None)
            stop = [Node(tree[-1].form, tree[-1].tag, "punct", root)]
            yield clause + stop * (tree[-1].pos == "PUNCT" and rng.random() < 0.7)


def _root(part: Tree, head: Node) -> str:
    """The relation by which the phrase depends on the head."""
    return next((node.relation for node in part if node.head is head), "")
