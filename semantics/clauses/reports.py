"""Who speaks in a sentence: reporting asides, and the subjects of reporting verbs."""

from collections.abc import Container

from semantics.clauses.governors import Governors
from semantics.clauses.stances import Speaker
from semantics.parsing.parses import Parse
from semantics.text import ud
from semantics.text.sentences import Segment

_ASIDES = frozenset([ud.PARATAXIS, ud.CONJ, ud.ADVCL, ud.CCOMP, ud.ACL_RELCL])
_NOT_IN_AN_ASIDE = ud.COMPLEMENTS | {ud.CC, ud.MARK, ud.NSUBJ_PASS, ud.COMPOUND_PRT}
_SHARING_A_SUBJECT = frozenset([ud.XCOMP, ud.ADVCL, ud.CONJ])
_NOT_IN_A_NAME = ud.NOUN_CLAUSES | ud.MARKERS | {ud.PARATAXIS, ud.APPOS, ud.COP, ud.NSUBJ, ud.CC}
_COMPLETING = ud.COMPLEMENTS | {ud.OBJ, ud.COP, ud.AUX_PASS}
_FINITE = frozenset(["VBD", "VBZ", "VBP", "VB"])  # `say` may be tagged as a base form
_STRONG_STOPS = frozenset(";:")
_AGENT = frozenset([ud.OBL_AGENT])
_OWNER = frozenset([ud.NMOD_POSS])


def find_asides(parse: Parse, governors: Governors) -> dict[int, int]:
    """For each clause that an aside reports (`Prices rose, Ann said`), the aside's verb."""
    if parse.asides is None:
        parse.asides = {}
        for verb in () if _ASIDES.isdisjoint(parse.relations) else _aside_verbs(parse, governors):
            parse.asides[_reported_by(parse, verb)] = verb
            parse.set_aside(verb)
    return parse.asides


def _aside_verbs(parse: Parse, governors: Governors) -> list[int]:
    words = parse.words
    return [
        verb
        for verb, relation in enumerate(parse.relations)
        if relation in _ASIDES
        and words[verb].xpos in _FINITE
        and _is_bare(parse, verb)
        and _is_set_off(parse, verb)
        and governors.speaking(words[verb])
    ]


def _is_bare(parse: Parse, verb: int) -> bool:
    """Whether the verb has a speaker, and no complement for what is said."""
    if parse.child(verb, _NOT_IN_AN_ASIDE) is not None:
        return False
    subject, hearer = parse.child(verb, ud.SUBJECTS), parse.child(verb, (ud.OBJ,))
    if subject is None:  # `said Ann` may be parsed as if Ann were said
        return parse.relations[verb] == ud.PARATAXIS and hearer is not None
    return hearer is None or parse.words[verb].key == "tell"


def _is_set_off(parse: Parse, verb: int) -> bool:
    words, (first, end) = parse.words, parse.span(verb)
    if first == 0 or words[first - 1].word in _STRONG_STOPS:
        return False
    if any(word.xpos.startswith("W") or word.word == "so" for word in words[first:verb]):
        return False
    return words[first - 1].pos == "PUNCT" and (end == len(words) or words[end].pos == "PUNCT")


def _reported_by(parse: Parse, verb: int) -> int:
    """An aside at the end reports the whole sentence, and any other the clause that it is in."""
    _, end = parse.span(verb)
    is_last = all(word.pos == "PUNCT" for word in parse.words[end:])
    clause = parse.heads[verb]
    while parse.heads[clause] >= 0 and parse.relations[clause] != ud.PARATAXIS:
        if not is_last and _is_a_clause(parse, clause):
            break
        clause = parse.heads[clause]
    return clause


def _is_a_clause(parse: Parse, head: int) -> bool:
    return parse.child(head, ud.SUBJECTS) is not None or parse.relations[head] == ud.CONJ


def told_by(parse: Parse, clause: int, telling: Container[str]) -> int | None:
    """The verb in `told the court it had paid the fine`, parsed as a relative clause."""
    hearer = parse.heads[clause]
    if parse.relations[clause] != ud.ACL_RELCL or parse.relations[hearer] not in ud.OBJECTS:
        return None
    verb = parse.heads[hearer]
    if parse.words[verb].key not in telling or parse.child(verb, ud.COMPLEMENTS) is not None:
        return None
    first, _ = parse.span(clause)
    is_bare = first == hearer + 1 and not parse.words[first].xpos.startswith("W")
    is_complete = parse.child(clause, _COMPLETING) is not None
    return verb if is_bare and is_complete else None


def speaker_of(parse: Parse, segment: Segment, governor: int) -> Speaker | None:
    """Who does the saying: `Ann said`, `was said by Ann`, `Ann's claim`."""
    head = _speaker_head(parse, governor)
    return None if head is None else speaker_at(parse, segment, head)


def speaker_at(parse: Parse, segment: Segment, head: int) -> Speaker:
    first, end = parse.span(head, _NOT_IN_A_NAME)
    return Speaker(" ".join(segment.phrase(first, end).split()), head)


def _speaker_head(parse: Parse, verb: int) -> int | None:
    if parse.words[verb].pos == "NOUN":
        return parse.child(verb, _OWNER)
    if parse.child(verb, ud.PASSIVE_SIGNS) is not None:
        return parse.child(verb, _AGENT)
    while (subject := parse.child(verb, ud.SUBJECTS)) is None:
        relation, above = parse.relations[verb], parse.heads[verb]
        if relation == ud.PARATAXIS:
            return parse.child(verb, ud.OBJECTS)
        if relation == ud.ACL:  # a letter saying that ...
            return above if parse.words[verb].xpos == "VBG" else None
        if relation not in _SHARING_A_SUBJECT:
            return None
        if relation == ud.XCOMP and (doer := parse.child(above, ud.OBJECTS)) is not None:
            return doer
        verb = above
    is_relative = parse.relations[verb] == ud.ACL_RELCL and parse.words[subject].xpos[:1] == "W"
    return parse.heads[verb] if is_relative else subject
