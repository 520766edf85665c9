"""Treebank sentences recast into constructions that the treebank has too few of.

Questions and gapping teach the scorer those structures. Agreement and case errors teach it to
parse a faulty sentence as its writer meant it, so that the fault can then be named.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from semantics.corpora.treebanks import GoldSentence
from semantics.text import ud
from semantics.text.sentences import Given

_PAIRS = ("is are", "was were", "has have", "does do", "this these", "that those")
_CASES = ("he him", "they them", "we us", "I me", "she her")
_OTHER = {a: b for pair in _PAIRS + _CASES for a, b in (pair.split(), pair.split()[::-1])}
_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}


@dataclass(eq=False)
class Node:
    """A word of a tree that is being recast."""

    form: str
    pos: str
    xpos: str
    relation: str
    head: "Node | None" = None
    lemma: str = ""


Tree = list[Node]


def transformed(treebank: list[GoldSentence], names: list[str]) -> list[GoldSentence]:
    rng = random.Random(0)
    short = [sentence for sentence in treebank if len(sentence.forms) <= 22]
    questions = [_question(_tree(s), rng, wh) for s in short for wh in (False, True)]
    questions += [_subject_question(_tree(sentence)) for sentence in short]
    errors = [with_error(_tree(s), rng) for s in rng.sample(short, len(short) // 5)]
    trees = [*questions, *errors, *_gapped([_tree(s) for s in treebank], names, rng)]
    return [as_sentence(tree) for tree in trees if tree]


def _tree(sentence: GoldSentence) -> Tree:
    nodes = [
        Node(form, word.pos or "_", word.xpos or "_", word.relation or "_", None, word.lemma or "_")
        for form, word in zip(sentence.forms, sentence.words, strict=True)
    ]
    for node, head in zip(nodes, sentence.heads, strict=True):
        node.head = None if nodes[head] is node else nodes[head]
    return nodes


def as_sentence(tree: Tree) -> GoldSentence:
    first, *rest = (node.form for node in tree)
    words = [
        Given(node.lemma, node.pos, node.xpos, None, tree.index(node.head or node), node.relation)
        for node in tree
    ]
    return GoldSentence([first[0].upper() + first[1:], *rest], words)


def _children(tree: Tree, head: Node, *relations: str) -> Tree:
    return [node for node in tree if node.head is head and node.relation in relations]


def _phrase(tree: Tree, head: Node) -> Tree:
    def within(node: Node | None) -> bool:
        return node is not None and (node is head or within(node.head))

    return [node for node in tree if within(node)]


def _uncapitalise(node: Node) -> None:
    if node.xpos != "NNP" and node.form != "I":
        node.form = node.form.lower()


def _question(tree: Tree, rng: random.Random, wh: bool) -> Tree | None:
    root = next(node for node in tree if node.head is None)
    subjects = _children(tree, root, ud.NSUBJ, ud.NSUBJ_PASS)
    if not subjects or tree[-1].form != "." or _children(tree, root, ud.CONJ, ud.PARATAXIS):
        return None
    subject = _phrase(tree, subjects[0])
    if subject != tree[: len(subject)] or (subjects[0].pos == "PRON" and rng.random() < 0.5):
        return None
    first = tree[len(subject)]
    if first.head is root and first.pos == "AUX" and first.form.isalpha():
        if tree[len(subject) + 1].lemma == "not":
            return None
        tree.remove(first)
    elif first is root and root.pos == "VERB" and root.xpos in _DO:
        first = Node(_DO[root.xpos], "AUX", root.xpos, ud.AUX, root)
        root.form, root.xpos = root.lemma, "VB"
    else:
        return None
    _uncapitalise(subject[0])
    tree[-1].form = "?"
    return _fronted([first, *tree], root, rng) if wh else [first, *tree]


def _subject_question(tree: Tree) -> Tree | None:
    """'Who sold the car?', with nothing inverted."""
    root = next(node for node in tree if node.head is None)
    subjects = _children(tree, root, ud.NSUBJ, ud.NSUBJ_PASS)
    if not subjects or tree[-1].form != "." or root.pos != "VERB" or len(tree) > 16:
        return None
    subject, noun = _phrase(tree, subjects[0]), subjects[0]
    rest = tree[len(subject) :]
    if subject != tree[: len(subject)] or rest[0].xpos not in ("VBD", "VBZ", "MD"):
        return None
    is_thing = noun.pos == "NOUN" or noun.lemma in ("it", "this", "that")
    tree[-1].form = "?"
    return [Node("what" if is_thing else "who", "PRON", "WP", noun.relation, root), *rest]


def _fronted(tree: Tree, root: Node, rng: random.Random) -> Tree | None:
    """An object, or a preposition's object, questioned and moved to the front."""
    verbs = [root, *_children(tree, root, ud.XCOMP, ud.CCOMP)]
    targets = [node for verb in verbs for node in _children(tree, verb, ud.OBJ, ud.OBL)]
    targets = [node for node in targets if node.pos in ("NOUN", "PROPN", "PRON")]
    if not targets:
        return None
    target = rng.choice(targets)
    gone = [n for n in _phrase(tree, target) if n not in _children(tree, target, ud.CASE)]
    front = [target]
    if target.pos == "NOUN" and rng.random() < 0.35:
        front.insert(0, Node(rng.choice(["which", "what"]), "DET", "WDT", ud.DET, target))
    else:
        target.form = "what" if target.pos == "NOUN" else rng.choice(["who", "who", "whom"])
        target.pos, target.xpos = "PRON", "WP"
    tree = front + [node for node in tree if node not in gone]
    return tree if all(node.head is None or node.head in tree for node in tree) else None


def with_error(tree: Tree, rng: random.Random) -> Tree | None:
    def can_err(node: Node) -> bool:
        finite = node.xpos in ("VBZ", "VBP") and node.pos == "VERB" and node.lemma != "be"
        listed = node.xpos in ("VBZ", "VBP", "VBD", "DT", "PRP") and node.form.lower() in _OTHER
        return finite or (listed and (node.xpos != "PRP" or rng.random() < 0.3))

    candidates = [node for node in tree if can_err(node)]
    if not candidates:
        return None
    node = rng.choice(candidates)
    regular = node.lemma if node.xpos == "VBZ" else node.lemma + "s"
    node.form = _OTHER.get(node.form.lower(), regular)
    node.xpos = {"VBZ": "VBP", "VBP": "VBZ"}.get(node.xpos, node.xpos)
    return tree


def _gapped(trees: list[Tree], names: list[str], rng: random.Random) -> Iterator[Tree]:
    """Two clauses with one verb become 'Ann sent a card and Bob flowers'."""
    clauses = defaultdict(list)
    for tree in trees:
        for verb in tree:
            if verb.pos == "VERB" and verb.xpos in _DO and verb.lemma != "be":
                subjects, objects = _children(tree, verb, ud.NSUBJ), _children(tree, verb, ud.OBJ)
                rest = objects or _children(tree, verb, ud.OBL)
                if subjects and rest and rest[0].pos in ("NOUN", "PROPN"):
                    subject, other = _phrase(tree, subjects[0]), _phrase(tree, rest[0])
                    if len(subject) <= 3 and len(other) <= 3 and subjects[0].xpos[0] != "W":
                        clauses[verb.lemma, bool(objects)].append((subject, verb, other))
    for group in clauses.values():
        rng.shuffle(group)
        for first, second in list(zip(group[::2], group[1::2], strict=False))[:25]:
            yield _coordinate(first, second, names, rng)


def _coordinate(
    first: tuple[Tree, Node, Tree],
    second: tuple[Tree, Node, Tree],
    names: list[str],
    rng: random.Random,
) -> Tree:
    def copied(phrase: Tree, head: Node, relation: str | None = None) -> tuple[Tree, Node]:
        twins = {n: Node(n.form, n.pos, n.xpos, n.relation, n.head) for n in phrase}
        top = next(twin for twin in twins.values() if twin.head not in twins)
        for twin in twins.values():
            twin.head = twins.get(twin.head, head) if twin.head else head
        top.relation = relation or top.relation
        _uncapitalise(twins[phrase[0]])
        return list(twins.values()), top

    subjects = [first[0], second[0]]
    if any(subject[-1].pos != "NOUN" for subject in subjects):
        subjects = [[Node(name, "PROPN", "NNP", ud.NSUBJ)] for name in rng.sample(names, 2)]
    verb = Node(first[1].form.lower(), "VERB", first[1].xpos, ud.ROOT)
    remnant, promoted = copied(subjects[1], verb, ud.CONJ)
    comma = [Node(",", "PUNCT", ",", ud.PUNCT, promoted)] if rng.random() < 0.3 else []
    return [
        *copied(subjects[0], verb)[0],
        verb,
        *copied(first[2], verb)[0],
        *comma,
        Node("and", "CCONJ", "CC", ud.CC, promoted),
        *remnant,
        *copied(second[2], promoted, ud.ORPHAN)[0],
        Node(".", "PUNCT", ".", ud.PUNCT, verb),
    ]
