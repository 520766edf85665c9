"""What a pronoun's place in its sentence rules out, or demands.

Each constraint gives the heads of phrases in the pronoun's own sentence.
"""

from collections.abc import Container, Sequence

from semantics.clauses.finder import Clause
from semantics.parsing.parses import Parse
from semantics.text import ud

_BINDERS = frozenset(["subject", "object", "indirect_object"])
_BOUND = frozenset(["object", "indirect_object", "oblique"])
_SHARING = frozenset([ud.CONJ, ud.XCOMP, ud.ADVCL])  # such a clause may have the subject above it
_RENAMING = frozenset([ud.APPOS])
_COMMANDED = frozenset([*ud.OBJECTS, *ud.COMPLEMENTS, ud.OBL, ud.OBL_AGENT, ud.ADVCL, ud.CONJ])


def coarguments(parse: Parse, clauses: Sequence[Clause], pronoun: int) -> list[int]:
    """The subject and objects beside it, whether they are stated or understood.

    A reflexive stands for one of these, and any other pronoun for none of them: in `Farmers
    cover their crops to keep them warm`, it is the farmers who keep.
    """
    for clause in clauses:
        if clause.head == parse.heads[pronoun] and clause.kind != "noun":
            slots = clause.slots
            if not any(slot.head == pronoun and slot.position in _BOUND for slot in slots):
                return []
            heads = [s.head for s in slots if s.position in _BINDERS and s.head != pronoun]
            if not any(slot.position == "subject" for slot in slots):
                heads += _understood_subject(parse, clause.head)
            return heads
    return []


def _understood_subject(parse: Parse, verb: int) -> list[int]:
    while parse.relations[verb] in _SHARING:
        verb = parse.heads[verb]
        if subjects := parse.dependents(verb, ud.SUBJECTS):
            return subjects
    return []


def containers(parse: Parse, pronoun: int) -> list[int]:
    """The phrase that holds it, by all its names: in `her aunt Ann`, she is not Ann."""
    heads, noun = [], pronoun
    while parse.relations[noun] in (ud.NMOD_POSS, ud.NMOD, ud.NMOD_DESC, ud.COMPOUND, ud.APPOS):
        noun = parse.heads[noun]
        heads += [noun, *parse.dependents(noun, _RENAMING)]
    if heads and parse.child(noun, (ud.COP,)) is not None and not parse.marker(noun):
        heads += parse.dependents(noun, ud.SUBJECTS)  # Ann is her aunt
    return heads


def commanded(parse: Parse, pronoun: int, nouns: Container[int]) -> list[int]:
    """The later nouns of the clause whose subject it is: in `He said Tom left`, he is not Tom."""
    if parse.relations[pronoun] not in ud.SUBJECTS:
        return []
    later = [
        child
        for child in parse.children[parse.heads[pronoun]]
        if child > pronoun and parse.relations[child] in _COMMANDED
        if parse.relations[child] != ud.CONJ or parse.child(child, ud.SUBJECTS) is None
    ]
    for word in later:
        later += parse.children[word]
    return [word for word in later if word in nouns]


def anticipated(parse: Parse, pronoun: int) -> list[int]:
    """The later subjects that it may look ahead to: `In her youth, Ann sang`."""
    subjects, word = [], pronoun
    while (head := parse.heads[word]) >= 0:
        if word < head and parse.relations[word] not in ud.SUBJECTS:
            subjects += [s for s in parse.dependents(head, ud.SUBJECTS) if s > pronoun]
        word = head
    return subjects
