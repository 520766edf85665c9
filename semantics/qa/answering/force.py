"""How much a clause settles: as a fact or as a rule, and for all that is asked or only for some."""

from semantics.qa.answering.alignment import Alignment
from semantics.qa.lexis import KIND
from semantics.qa.store.passages import SUBJECT, Predicate
from semantics.text import ud

YES, NO, MAYBE = "yes", "no", "maybe"
_NOT_NARROWING = frozenset(["adverb", "adverbial", "because", "if", "unless"])
_REQUIRED, _ADVISED, _PERMITTED, _WAIVED = "required", "advised", "permitted", "waived"


def denies_it_all(alignment: Alignment, clause: Predicate) -> bool:
    """Not eating the cake on Monday denies nothing about eating, and `not all` is not `none`."""
    passage, lists = alignment.passage, alignment.lexis.lists
    shared = {pair.word for pair in alignment.pairs.values() if pair.likeness != KIND}
    terms, bonds = alignment.lexis.terms(passage), passage.arguments(clause.word)
    asked = {given.slot for given in alignment.agreements[clause.word].open}
    asked |= {bond.slot for bond in bonds if not shared.isdisjoint(range(bond.start, bond.end))}
    asked |= {"until"} if clause.stance != "asserted" else set()  # for now
    degrees = {passage.lower[word] for word in passage.dependents(clause.head, ud.ADVMOD)}
    if lists["degrees"] & degrees - alignment.question.lemmas:  # not as tall as Tom
        return False
    for bond in bonds:
        lead, lemmas = {*passage.lower[bond.start : bond.word + 1]}, alignment.question.lemmas
        if lists["universal"] & lead and lists["universal"].isdisjoint(lemmas):
            return False
        counts = passage.dependents(bond.word, ud.NUMMOD)
        if bond.slot == SUBJECT and (lists["partial"] & lead - lemmas or {*counts} - shared):
            return False
        is_open = passage.lower[bond.word] in lists["negators"] or not terms[bond.word]
        is_open = is_open or (bond.slot != SUBJECT and "no" in lead)
        is_closing = bond.slot == "adverb" and bond.word > clause.word  # do not use it outdoors
        is_wide = bond.slot in _NOT_NARROWING and not is_closing
        if not (is_open or is_wide or bond.slot in asked):
            return False
    return True


def as_far_as_it_holds(word: str, alignment: Alignment, clause: Predicate) -> str:
    """The yes or no of a fact, or of a rule that settles what may be done. Otherwise, maybe."""
    question, passage = alignment.question, alignment.passage
    modals = alignment.lexis.settings["modals"]
    asked = next((word.lemma for word in question.passage.words if word.tag == "MD"), "")
    markers = {passage.markers[each] for each in passage.dependents(clause.head, ud.ADVCL)}
    is_conditional = clause.stance == "supposed" and "if" in markers & question.lemmas
    is_fact = clause.stance == "asserted" or (is_conditional and clause.modal in ("", asked))
    if asked in modals["rules"] and not clause.according_to:
        rule = _rule(alignment, clause)
        if rule == _WAIVED:
            return NO if asked in modals["requiring"] else MAYBE
        is_another_deed = question.anchor in alignment.missing and asked in modals["permitting"]
        has_a_limit = any(w.pos == "NUM" or w.lemma in modals["limiting"] for w in passage.words)
        is_another_way = rule == _PERMITTED and word == NO and not has_a_limit
        if (is_another_deed or is_another_way) and not clause.negated:  # to allow one bans no other
            return MAYBE
        is_timeless = clause.tense != "past" and (clause.tense or passage.setting.kind == "item")
        is_a_practice = is_fact and is_timeless and not _is_an_aside(alignment, clause)
        met = {_REQUIRED: modals["requiring"], _ADVISED: modals["advising"]}.get(rule, [])
        is_enough = word == NO or asked in (*met, *modals["permitting"], clause.modal)
        return word if is_enough and (rule or is_a_practice) else MAYBE
    if not is_fact:
        is_unable = question.is_present and clause.modal == "can" and not clause.according_to
        return NO if is_unable and word == NO else MAYBE
    has_lapsed = question.is_present and "still" in question.lemmas and clause.tense != "present"
    is_in_time = (clause.tense == "future") == (asked in modals["future"])
    joiners = (passage.joiners(passage.phrase_head(each)) for each in alignment.shared)
    is_one_of_two = word == YES and any(alignment.lexis.lists["either"] & each for each in joiners)
    return word if is_in_time and not (has_lapsed or is_one_of_two) else MAYBE


def _is_an_aside(alignment: Alignment, clause: Predicate) -> bool:
    """`Take care when driving` neither orders nor allows driving."""
    passage = alignment.passage
    relations = {passage.words[above].relation for above in passage.lineages[clause.head]}
    return not relations.isdisjoint([ud.ADVCL, *ud.NOUN_CLAUSES])


def _rule(alignment: Alignment, clause: Predicate) -> str:
    """What its modal, its mood or the word above it makes of the deed, if anything."""
    passage, modals = alignment.passage, alignment.lexis.settings["modals"]
    head = passage.words[clause.head].head
    is_governed = passage.words[clause.head].relation == ud.XCOMP  # she is encouraged to go
    for above in (p for p in passage.predicates if p.head == head and not clause.tense):
        lemma = passage.words[head].lemma
        if above.stance in ("asserted", "ordered") and above.tense != "past":
            if lemma in modals["requiring"]:
                return _WAIVED if above.negated else _REQUIRED
            if lemma in modals["permitting"] and above.negated == clause.negated:
                return _PERMITTED
            is_urged = (above.kind, above.stance) == ("verb", "ordered") and is_governed
            if is_urged or (lemma in modals["forbidding"] and not above.negated):
                return _REQUIRED
    if _is_an_aside(alignment, clause) and not clause.modal:
        return ""
    if clause.modal == "need" and clause.negated:
        return _WAIVED
    if clause.modal in modals["advising"] or (is_governed and clause.stance == "ordered"):
        return _ADVISED
    if clause.stance == "ordered" or clause.modal in modals["requiring"]:
        return _REQUIRED
    return _PERMITTED if clause.modal in modals["rules"] else ""
