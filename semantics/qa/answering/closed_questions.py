"""Yes, no or maybe: whether the sentences say what a question says, or say the opposite."""

from itertools import takewhile
from typing import NamedTuple

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.joins import is_joined_alike
from semantics.qa.answering.replies import disputed, reply
from semantics.qa.answering.sameness import are_the_same
from semantics.qa.answering.stretches import Stretch
from semantics.qa.answering.updates import BY_UPDATE, Updates
from semantics.qa.answers import DOUBTED, Answer
from semantics.qa.constraints import CONTRADICT, DOUBT, VETO, WEAKEN, constraints_of
from semantics.qa.constraints.clashes import leads
from semantics.qa.lexis import KIND, REFERENT, SYNONYM
from semantics.qa.store.passages import SUBJECT, Predicate
from semantics.qa.store.shelves import StoredShelf
from semantics.text import ud

YES, NO, MAYBE = "yes", "no", "maybe"
_FIRM, _OPEN, _LOOSE = 0.92, 0.5, 0.3
_NOT_NARROWING = frozenset(["adverb", "adverbial", "because", "if", "unless"])
_REQUIRED, _WAIVED, _PERMITTED = "required", "waived", "permitted"


class _Verdict(NamedTuple):
    """What one sentence says to the question."""

    word: str
    confidence: float
    alignment: Alignment
    steps: list[str]


def yes_or_no(alignments: list[Alignment], shelf: StoredShelf) -> list[Answer]:
    """One answer, or two if the sentences disagree and neither supersedes the other."""
    question, lexis = alignments[0].question, alignments[0].lexis
    updates = Updates(question, shelf, lexis)
    verdicts = list(filter(None, map(_verdict, alignments)))
    firm = {each.alignment.hit.number: each for each in verdicts if each.word != MAYBE}
    firm = {n: each for n, each in firm.items() if not _is_carried_over(each)} or firm
    if question.tense == "past" and len(firm) > 1:  # three cups and two may make five
        firm = {number: each for number, each in firm.items() if not each.alignment.missing}
    numbers = sorted(firm, reverse=True)
    numbers = numbers if question.tense == "past" else updates.standing(numbers, True)
    latest = firm[numbers[0]] if numbers else None
    if question.is_present and (changed := _changed(latest, alignments[0], updates, shelf)):
        return updates.qualified([changed])
    distinct: dict[str, _Verdict] = {}
    for verdict in (firm[number] for number in numbers):
        distinct.setdefault(verdict.word, verdict)
    open_ones = sorted((v for v in verdicts if v.word == MAYBE), key=lambda v: -v.confidence)
    answers = [
        reply(lexis.say[word], confidence, alignment, shelf, alignment.shared, steps)
        for word, confidence, alignment, steps in list(distinct.values()) or open_ones[:1]
    ]
    return updates.qualified(disputed(answers, shelf, within_a_source=True))


def _is_carried_over(verdict: _Verdict) -> bool:
    """`Ann ate` has a mayor in it only because Ann was called one before, so it is no news."""
    pairs = verdict.alignment.pairs.values()
    is_one_word = len(pairs) > 1 and len({pair.word for pair in pairs}) == 1
    return is_one_word and any(pair.likeness == REFERENT for pair in pairs)


def _changed(
    latest: _Verdict | None, best: Alignment, updates: Updates, shelf: StoredShelf
) -> Answer | None:
    """What a change says, if one was told after the latest sentence that settles the question."""
    number = latest.alignment.hit.number if latest and not _is_carried_over(latest) else None
    if (update := updates.since(number, updates.topic)) is None:
        return None
    passage, lexis, asked = shelf.passage(update.number), best.lexis, best.question.all_terms
    terms, new = lexis.terms(passage), update.new
    figures = [w for w in range(new.start, new.end) if passage.words[w].pos == "NUM"] if new else []
    is_so = new is not None and all(terms[word] & asked for word in (new.head, *figures))
    has_it_all = all(each & lexis.index_terms(passage) for each in best.question.terms.values())
    if not ((latest or has_it_all) if is_so else (latest and latest.word == YES)):
        return None
    evidence = [shelf.evidence(update.number, [update.verb])]
    if number is not None and number != update.number:
        evidence.append(shelf.evidence(number))
    if update.is_a_dispute:
        return Answer(lexis.say[MAYBE], _OPEN, tuple(evidence), (update.step,))
    return Answer(lexis.say[YES if is_so else NO], BY_UPDATE, tuple(evidence), (update.step,))


def _verdict(alignment: Alignment) -> _Verdict | None:
    """None if the sentence does not bear on the whole question."""
    if sameness := are_the_same(alignment):
        return _Verdict(YES if sameness.holds else NO, _FIRM, alignment, [sameness.step])
    if _names_a_new_holder(alignment):
        return _Verdict(NO, BY_UPDATE, alignment, ["the text says that another holds it now"])
    passage, shared = alignment.passage, alignment.shared
    around = passage.clauses_around(max(shared)) if shared else iter(())
    clause = alignment.clauses[0] if alignment.clauses else next(around, None)
    whole = Stretch(0, len(passage.words), clause.head if clause else 0)
    objections = [o for o in constraints_of(alignment.lexis)(alignment) if o.clash.rules_out(whole)]
    against = [each.clash for each in objections if each.effect == CONTRADICT]
    contradicted = {clash.word for clash in against if clash.word is not None}
    explained = {place for clash in against for place in clash.explains}
    objections = [
        each
        for each in objections
        if each.effect == CONTRADICT
        or (each.effect == WEAKEN and not against)
        or not (
            each.effect == WEAKEN
            or each.clash.word in contradicted
            or explained.intersection(each.clash.explains)
        )
    ]
    explained.update(*(each.clash.explains for each in objections))
    if any(each.effect == VETO for each in objections) or {*alignment.missing} - explained:
        return None
    steps = [each.step for each in objections]
    if not is_joined_alike(alignment, bool(against), contradicted):
        return _Verdict(MAYBE, _LOOSE, alignment, [*steps, "the text joins its words otherwise"])
    if clause and any(c.is_denial for c in against) and not _denies_it_all(alignment, clause):
        return None
    leading = set[str]().union(*(leads(passage, word) for word in contradicted))
    markers = {word for word in contradicted if passage.lower[word] in "_".join(leading).split("_")}
    if len({clash.word for clash in against} - markers) > 1 or any(
        o.effect == DOUBT for o in objections
    ):
        return _Verdict(MAYBE, _OPEN, alignment, steps)
    word = NO if against else YES
    is_old = clause and clause.kind == "copula" and clause.tense == "past"  # it was off; is it on
    if is_old and alignment.question.is_present and all(c.word is not None for c in against):
        word = MAYBE
    elif clause:
        word = _as_far_as_it_holds(word, alignment, clause)
    if word == MAYBE:
        return _Verdict(MAYBE, _OPEN, alignment, [*steps, "the text does not state it as a fact"])
    is_weakened = any(each.effect == WEAKEN for each in objections)
    return _Verdict(
        word, min(_confidence(alignment), DOUBTED if is_weakened else 1), alignment, steps
    )


def _names_a_new_holder(alignment: Alignment) -> bool:
    """`Is Tom the mayor?`, where `Ann is the new mayor` or `Ann was elected mayor`."""
    question, passage, lexis = alignment.question, alignment.passage, alignment.lexis
    asked = question.passage
    name = [*takewhile(lambda place: asked.words[place].pos == "PROPN", alignment.places)]
    is_about_a_post = question.verb == "be" and question.is_present and "the" in question.lemmas
    if not (is_about_a_post and name and name == alignment.missing and lexis.is_current(passage)):
        return False
    for told in (
        p for p in passage.predicates if p.lemma in lexis.lists["linking"] and not p.negated
    ):
        heads = {bond.word for bond in passage.arguments(told.word)}
        posts = [
            head
            for head in heads & alignment.shared
            if lexis.names_a_role(passage.words[head].lemma)
        ]
        is_plain = all(
            w in alignment.shared
            or not lexis.terms(passage)[w]
            or passage.lower[w] in lexis.changes["current"]
            for post in posts
            for w in passage.noun_phrase(post)
        )
        if posts and is_plain and told.stance == "asserted" and told.tense != "future":
            return any(passage.words[head].pos == "PROPN" for head in heads - alignment.shared)
    return False


def _confidence(alignment: Alignment) -> float:
    """A listed paraphrase is loose, so it finds a phrase but proves nothing: to form a queue."""
    asked, told, confidence = alignment.question.passage.words, alignment.passage.words, _FIRM
    for place, (word, likeness) in alignment.pairs.items():
        if likeness != REFERENT and place not in alignment.missing:
            confidence *= likeness.strength**0.5
        synonyms = alignment.lexis.synonyms(asked[place].lemma, asked[place].pos)
        if likeness == SYNONYM and told[word].lemma not in synonyms:
            confidence = min(confidence, DOUBTED)
    return confidence


def _denies_it_all(alignment: Alignment, clause: Predicate) -> bool:
    """Not eating the cake on Monday denies nothing about eating, and `not all` is not `none`."""
    passage, lists = alignment.passage, alignment.lexis.lists
    shared = {pair.word for pair in alignment.pairs.values() if pair.likeness != KIND}
    terms, bonds = alignment.lexis.terms(passage), passage.arguments(clause.word)
    asked = {given.slot for given in alignment.agreements[clause.word].open}
    asked |= {bond.slot for bond in bonds if not shared.isdisjoint(range(bond.start, bond.end))}
    asked |= {"until"} if clause.stance != "asserted" else set()  # for now
    for bond in bonds:
        lead = passage.lower[bond.start : bond.word + 1]
        if lists["universal"] & {*lead} and lists["universal"].isdisjoint(
            alignment.question.lemmas
        ):
            return False
        is_open = passage.lower[bond.word] in lists["negators"] or not terms[bond.word]
        is_open = is_open or (bond.slot != SUBJECT and "no" in lead)
        if not (is_open or bond.slot in asked or bond.slot in _NOT_NARROWING):
            return False
    return True


def _as_far_as_it_holds(word: str, alignment: Alignment, clause: Predicate) -> str:
    """The yes or no of a fact, or of a rule that settles what may be done. Otherwise, maybe."""
    question, modals = alignment.question, alignment.lexis.settings["modals"]
    asked = next((word.lemma for word in question.passage.words if word.tag == "MD"), "")
    is_conditional = clause.stance == "supposed" and "if" in question.lemmas and clause.tense
    is_fact = clause.stance == "asserted" or (is_conditional and clause.modal in ("", asked))
    if asked in modals["rules"] and not clause.according_to:
        rule = _rule(alignment, clause)
        if rule == _WAIVED:
            return NO if asked in modals["requiring"] else MAYBE
        is_enough = (
            word == NO or rule == _REQUIRED or asked in (*modals["permitting"], clause.modal)
        )
        return word if is_enough and (rule or (is_fact and clause.tense != "past")) else MAYBE
    if not is_fact:
        is_unable = question.is_present and clause.modal == "can" and not clause.according_to
        return NO if is_unable and word == NO else MAYBE
    has_lapsed = question.is_present and "still" in question.lemmas and clause.tense != "present"
    is_in_time = (clause.tense == "future") == (asked in modals["future"])
    return (
        word
        if is_in_time and not (has_lapsed or (word == YES and _is_one_of_two(alignment)))
        else MAYBE
    )


def _rule(alignment: Alignment, clause: Predicate) -> str:
    """What its modal, its mood or the word above it makes of the deed, if anything."""
    passage, modals = alignment.passage, alignment.lexis.settings["modals"]
    head = passage.words[clause.head].head
    for above in (p for p in passage.predicates if p.head == head and not clause.tense):
        lemma = passage.words[head].lemma
        if above.stance in ("asserted", "ordered") and above.tense != "past":
            if lemma in modals["requiring"]:
                return _WAIVED if above.negated else _REQUIRED
            if lemma in modals["permitting"] and above.negated == clause.negated:
                return _PERMITTED
            is_urged = above.stance == "ordered" and passage.words[clause.head].relation == ud.XCOMP
            if is_urged or (lemma in modals["forbidding"] and not above.negated):
                return _REQUIRED
    if clause.modal == "need" and clause.negated:
        return _WAIVED
    if clause.stance == "ordered" or clause.modal in modals["requiring"]:
        return _REQUIRED
    return _PERMITTED if clause.modal in modals["rules"] else ""


def _is_one_of_two(alignment: Alignment) -> bool:
    """Tom or Ann stole it."""
    passage = alignment.passage
    members = (m for word in alignment.shared for m in passage.conjuncts(passage.phrase_head(word)))
    joiners = {passage.lower[w] for member in members for w in passage.dependents(member, ud.CC)}
    return not joiners.isdisjoint(alignment.lexis.lists["either"])
