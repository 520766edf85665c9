"""What a pronoun's place in its sentence rules out, or demands.

Each constraint gives the heads of phrases in the pronoun's own sentence.
"""

from collections.abc import Sequence

from semantics.clauses.finder import Clause
from semantics.parsing.parses import Parse
from semantics.text import ud

_BINDERS = frozenset(["subject", "object", "indirect_object"])
_BOUND = frozenset(["object", "indirect_object", "oblique"])
_SHARING = frozenset([ud.CONJ, ud.XCOMP, ud.ADVCL])  # such a clause may have the subject above it
_HELD = frozenset([ud.NMOD_POSS, ud.NMOD_DESC, ud.COMPOUND, ud.APPOS])
_OF_SUBJECT = frozenset([ud.NMOD_POSS, ud.APPOS])
_RENAMING = frozenset([ud.APPOS])
_COMMANDED = ud.CORE_ARGUMENTS | ud.COMPLEMENTS | {ud.OBL, ud.OBL_AGENT}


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
            if _is_loose_participle(parse, clause.head):  # she won, making her the champion
                return [head for head in heads if parse.heads[head] == clause.head]
            if not any(slot.position == "subject" for slot in slots):
                heads += _understood_subject(parse, clause.head)
            return heads
    return []


def _is_loose_participle(parse: Parse, verb: int) -> bool:
    is_bare = parse.relations[verb] == ud.ADVCL and not parse.marker(verb)
    return is_bare and parse.words[verb].xpos == "VBG"


def _understood_subject(parse: Parse, verb: int) -> list[int]:
    while parse.relations[verb] in _SHARING:
        verb = parse.heads[verb]
        if subjects := parse.dependents(verb, ud.SUBJECTS):
            return subjects
    return []


def containers(parse: Parse, pronoun: int) -> list[int]:
    """The phrase that holds it, by all its names: in `her aunt Ann`, she is not Ann."""
    heads, noun = [], pronoun
    while parse.relations[noun] in _HELD or _completes_a_noun(parse, noun):
        noun = parse.heads[noun]
        heads += [noun, *parse.dependents(noun, _RENAMING)]
    if heads and parse.child(noun, (ud.COP,)) is not None and not parse.marker(noun):
        heads += parse.dependents(noun, ud.SUBJECTS)  # Ann is her aunt
    return heads


def _completes_a_noun(parse: Parse, word: int) -> bool:
    return parse.relations[word] == ud.NMOD and parse.marker(word) == "of"


def commanded(parse: Parse, pronoun: int) -> list[int]:
    """The later arguments of a subject's clause: in `He said Tom left`, he is not Tom."""
    if parse.relations[pronoun] not in ud.SUBJECTS:
        return []
    later = [word for word in parse.dependents(parse.heads[pronoun], _COMMANDED) if word > pronoun]
    for word in later:
        later += parse.dependents(word, _COMMANDED)
    return later


def anticipated(parse: Parse, pronoun: int) -> list[int]:
    """The later subjects that it may look ahead to: `In her youth, Ann sang`."""
    subjects, word = [], pronoun
    while (head := parse.heads[word]) >= 0:
        if word < head and parse.relations[word] not in ud.SUBJECTS:
            subjects += [s for s in parse.dependents(head, ud.SUBJECTS) if s > pronoun]
        word = head
    return subjects + [part for s in subjects for part in parse.dependents(s, _OF_SUBJECT)]


def reporters(parse: Parse, pronoun: int) -> list[int]:
    """The subject that reports the pronoun's deed: `Acme said that it left`."""
    subject = parse.heads[pronoun] if parse.relations[pronoun] == ud.NMOD_POSS else pronoun
    verb = parse.heads[subject]
    is_deed = parse.words[verb].pos == "VERB" or subject != pronoun
    verb = parse.heads[verb] if parse.relations[verb] == ud.CONJ else verb
    if (
        not is_deed
        or parse.relations[subject] not in ud.SUBJECTS
        or parse.relations[verb] != ud.CCOMP
    ):
        return []
    return parse.dependents(parse.heads[verb], ud.SUBJECTS)
