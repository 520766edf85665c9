"""Yes, no or maybe: whether the sentences say what a question says, or say the opposite."""

from typing import NamedTuple

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.joins import is_joined_alike
from semantics.qa.answering.replies import disputed, reply
from semantics.qa.answering.stretches import Stretch
from semantics.qa.answering.updates import BY_UPDATE, Updates
from semantics.qa.answers import DOUBTED, Answer
from semantics.qa.constraints import CONTRADICT, DOUBT, VETO, constraints_of
from semantics.qa.lexis import KIND, REFERENT, SYNONYM
from semantics.qa.store.passages import SUBJECT, Predicate
from semantics.qa.store.shelves import StoredShelf
from semantics.text import ud

YES, NO, MAYBE = "yes", "no", "maybe"
_FIRM, _OPEN, _LOOSE = 0.92, 0.5, 0.3
_NOT_NARROWING = frozenset(["adverb", "adverbial", "because", "if", "unless"])


class _Verdict(NamedTuple):
    """What one sentence says to the question."""

    word: str
    confidence: float
    alignment: Alignment
    steps: list[str]


def yes_or_no(alignments: list[Alignment], shelf: StoredShelf) -> list[Answer]:
    """One answer, or two if the sentences disagree and neither supersedes the other."""
    question, lexis = alignments[0].question, alignments[0].lexis
    updates, verdicts = (
        Updates(question, shelf, lexis),
        list(filter(None, map(_verdict, alignments))),
    )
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
    open_ones = sorted(
        (each for each in verdicts if each.word == MAYBE), key=lambda v: -v.confidence
    )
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
    return Answer(lexis.say[YES if is_so else NO], BY_UPDATE, tuple(evidence), (update.step,))


def _verdict(alignment: Alignment) -> _Verdict | None:
    """None if the sentence does not bear on the whole question."""
    passage, shared = alignment.passage, alignment.shared
    around = passage.clauses_around(max(shared)) if shared else iter(())
    clause = alignment.clauses[0] if alignment.clauses else next(around, None)
    whole = Stretch(0, len(passage.words), clause.head if clause else 0)
    objections = [o for o in constraints_of(alignment.lexis)(alignment) if o.clash.rules_out(whole)]
    against = [each.clash for each in objections if each.effect == CONTRADICT]
    contradicted = {clash.word for clash in against} - {None}
    objections = [
        o for o in objections if o.effect == CONTRADICT or o.clash.word not in contradicted
    ]
    if any(each.effect == VETO for each in objections):
        return None
    if set(alignment.missing).difference(*(clash.explains for clash in against)):
        return None
    steps = [each.step for each in objections]
    if not is_joined_alike(alignment, bool(against)):
        return _Verdict(MAYBE, _LOOSE, alignment, [*steps, "the text joins its words otherwise"])
    if (
        clause
        and any(clash.is_denial for clash in against)
        and not _denies_it_all(alignment, clause)
    ):
        return None
    if len({clash.word for clash in against}) > 1 or any(o.effect == DOUBT for o in objections):
        return _Verdict(MAYBE, _OPEN, alignment, steps)
    is_old = (
        clause
        and clause.kind == "copula"
        and clause.tense == "past"
        and alignment.question.is_present
    )
    is_outdated = is_old and all(
        clash.word is not None for clash in against
    )  # it was off; is it on
    if is_outdated or (clause and not _settles(alignment, clause, bool(against))):
        return _Verdict(MAYBE, _OPEN, alignment, [*steps, "the text does not state it as a fact"])
    return _Verdict(NO if against else YES, _confidence(alignment), alignment, steps)


def _confidence(alignment: Alignment) -> float:
    """A listed paraphrase is loose, so it finds a phrase but proves nothing: to form a queue."""
    asked, confidence = alignment.question.passage.words, _FIRM
    for place, (word, likeness) in alignment.pairs.items():
        if likeness != REFERENT and place not in alignment.missing:
            confidence *= likeness.strength**0.5
        if likeness == SYNONYM and alignment.passage.words[
            word
        ].lemma not in alignment.lexis.synonyms(asked[place].lemma, asked[place].pos):
            confidence = min(confidence, DOUBTED)
    return confidence


def _denies_it_all(alignment: Alignment, clause: Predicate) -> bool:
    """Not eating the cake on Monday denies nothing about eating, and `not all` is not `none`."""
    passage, lists = alignment.passage, alignment.lexis.lists
    shared = {pair.word for pair in alignment.pairs.values() if pair.likeness != KIND}
    terms, unnamed = alignment.lexis.terms(passage), alignment.agreements[clause.word].open
    for bond in passage.arguments(clause.word):
        is_universal = not lists["universal"].isdisjoint(passage.lower[bond.start : bond.word + 1])
        if is_universal and lists["universal"].isdisjoint(alignment.question.lemmas):
            return False
        is_open = passage.lower[bond.word] in lists["negators"] or not terms[bond.word]
        is_open = is_open or any(given.slot == bond.slot for given in unnamed)
        is_asked = not shared.isdisjoint(range(bond.start, bond.end))
        is_open = is_open or (bond.slot == "until" and clause.stance != "asserted")  # for now
        is_open = is_open or (
            bond.slot != SUBJECT and "no" in passage.lower[bond.start : bond.word]
        )
        if not (is_open or is_asked or bond.slot in _NOT_NARROWING):
            return False
    return True


def _settles(alignment: Alignment, clause: Predicate, is_against: bool) -> bool:
    """Whether the clause is a fact, or a rule that settles what may be done."""
    question, modals = alignment.question, alignment.lexis.settings["modals"]
    asked = next((word.lemma for word in question.passage.words if word.tag == "MD"), "")
    is_fact, is_past = clause.stance == "asserted", clause.tense == "past"
    if asked in modals["rules"] and not clause.according_to:
        is_required = clause.stance == "ordered" or clause.modal in modals["requiring"]
        is_rule = is_required or clause.modal in modals["rules"] or (is_fact and not is_past)
        return is_rule and (
            is_against or is_required or asked in (*modals["permitting"], clause.modal)
        )
    if not is_fact:
        return (
            question.is_present and clause.modal == "can" and is_against and not clause.according_to
        )
    if question.is_present and "still" in question.lemmas and clause.tense != "present":
        return False
    if not is_against and _is_one_of_two(alignment):
        return False
    return (clause.tense == "future") == (asked in modals["future"])


def _is_one_of_two(alignment: Alignment) -> bool:
    """Tom or Ann stole it."""
    passage = alignment.passage
    members = (m for word in alignment.shared for m in passage.conjuncts(passage.phrase_head(word)))
    joiners = {
        passage.lower[word] for member in members for word in passage.dependents(member, ud.CC)
    }
    return not joiners.isdisjoint(alignment.lexis.lists["either"])
