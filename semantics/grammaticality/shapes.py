"""What several checks ask of a tree."""

from semantics.parsing.parses import Parse
from semantics.text import ud

NOUNS = frozenset(["NOUN", "PROPN", "PRON"])


def spelling(parse: Parse, place: int) -> str:
    """Empty beyond either end of the sentence."""
    return parse.words[place].word if 0 <= place < len(parse.words) else ""


def category(parse: Parse, place: int) -> str:
    """Beyond either end of the sentence there is only punctuation."""
    return parse.words[place].pos if 0 <= place < len(parse.words) else "PUNCT"


def first_verb(parse: Parse, head: int) -> int:
    """The word that would carry the clause's tense."""
    auxiliary = parse.child(head, ud.AUXILIARIES_AND_COPULA)
    return head if auxiliary is None else auxiliary


def surface_subject(parse: Parse, head: int) -> int | None:
    """The expletive, if there is one."""
    expletive = parse.child(head, (ud.EXPL,))
    return parse.child(head, ud.SUBJECTS) if expletive is None else expletive


def is_infinitive(parse: Parse, head: int) -> bool:
    return any(parse.words[mark].pos == "PART" for mark in parse.dependents(head, (ud.MARK,)))


def is_stranded(parse: Parse, place: int) -> bool:
    """A preposition with no object after it."""
    relation = parse.relations[place]
    if parse.words[place].pos != "ADP" or relation in (ud.FIXED, ud.COMPOUND_PRT, ud.CONJ):
        return False
    return parse.heads[place] < place and not parse.children[place]


def is_unbroken(parse: Parse, first: int, last: int) -> bool:
    return all(word.pos != "PUNCT" for word in parse.words[first:last])
