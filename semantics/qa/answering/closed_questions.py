"""Yes, no or maybe: whether the sentences say what a question says, or say the opposite."""

from itertools import chain, takewhile
from typing import NamedTuple

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.force import MAYBE, NO, YES, as_far_as_it_holds, denies_it_all
from semantics.qa.answering.joins import is_joined_alike
from semantics.qa.answering.replies import disputed, reply
from semantics.qa.answering.sameness import are_the_same
from semantics.qa.answering.stretches import Stretch
from semantics.qa.answering.updates import BY_UPDATE, Updates
from semantics.qa.answers import DOUBTED, Answer
from semantics.qa.constraints import CONTRADICT, DOUBT, VETO, Objection, constraints_of
from semantics.qa.constraints.clashes import Clash, leads
from semantics.qa.lexis import REFERENT, SYNONYM
from semantics.qa.store.passages import ATTRIBUTE, OBJECT, SUBJECT, Passage, Predicate
from semantics.qa.store.shelves import StoredShelf

_FIRM, _OPEN, _LOOSE = 0.92, 0.5, 0.3
_LINKED = (SUBJECT, OBJECT, ATTRIBUTE, "open_complement", "as")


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
    if question.is_about_a_state and question.is_present:  # a later sentence may have undone it
        last = max((each.alignment.hit.number for each in verdicts), default=0)
        firm = firm if last in firm else {}
    if question.tense == "past" and len(firm) > 1:  # three cups and two may make five
        firm = {number: each for number, each in firm.items() if not each.alignment.missing}
    standing = updates.standing([each.alignment for each in firm.values()], True)
    numbers = sorted(firm, reverse=True) if question.tense == "past" else standing
    latest = firm[numbers[0]] if numbers else None
    if question.tense != "past" and (changed := _changed(latest, alignments[0], updates, shelf)):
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
    if not _speaks_for_itself(alignment):
        return None
    clause, objections = _objections(alignment)
    if clause and _names_a_new_holder(alignment, clause, objections):
        return _Verdict(NO, BY_UPDATE, alignment, ["the text says that another holds it now"])
    against = [each.clash for each in objections if each.effect == CONTRADICT]
    effects, steps = {each.effect for each in objections}, [each.step for each in objections]
    if VETO in effects or {*alignment.missing}.difference(*(o.clash.explains for o in objections)):
        return None
    if not is_joined_alike(alignment, bool(against), _clashing(alignment.passage, against)):
        return _Verdict(MAYBE, _LOOSE, alignment, [*steps, "the text joins its words otherwise"])
    if clause and any(c.is_denial for c in against) and not denies_it_all(alignment, clause):
        return None
    if DOUBT in effects or _may_cancel_out(alignment.passage, against):
        return _Verdict(MAYBE, _OPEN, alignment, steps)
    word = NO if against else YES
    if clause:
        word = as_far_as_it_holds(word, alignment, clause)
    elif alignment.missing and alignment.question.is_about_what_may_be and not alignment.in_setting:
        word = MAYBE  # a fragment lays down no rule
    if word == MAYBE:
        return _Verdict(MAYBE, _OPEN, alignment, [*steps, "the text does not state it as a fact"])
    return _Verdict(word, _confidence(alignment), alignment, steps)


def _objections(alignment: Alignment) -> tuple[Predicate | None, list[Objection]]:
    """The clause that decides, and what it breaks. A contradiction outweighs a lesser objection."""
    passage, objections = alignment.passage, constraints_of(alignment.lexis)(alignment)
    clashes = (each.clash for each in objections if each.effect == CONTRADICT)
    words = [clash.word for clash in clashes if clash.word is not None]
    around = passage.clauses_around(min(words) if words else max(alignment.shared, default=0))
    clause = next(chain(alignment.clauses, around), None)
    whole = Stretch(0, len(passage.words), clause.head if clause else 0)
    objections = [each for each in objections if each.clash.rules_out(whole)]
    against = [each.clash for each in objections if each.effect == CONTRADICT]
    clashing, explained = _clashing(passage, against), {p for c in against for p in c.explains}

    def is_outweighed(clash: Clash) -> bool:
        is_the_same = clash.word in clashing or not explained.isdisjoint(clash.explains)
        return is_the_same or (clash.only_unsettles and bool(against))

    return clause, [o for o in objections if o.effect == CONTRADICT or not is_outweighed(o.clash)]


def _clashing(passage: Passage, against: list[Clash]) -> set[int]:
    words = {clash.word for clash in against if clash.word is not None}
    return words | set(map(passage.phrase_head, words))


def _may_cancel_out(passage: Passage, against: list[Clash]) -> bool:
    """Whether it differs twice. A marker that is also an antonym is one difference."""
    words = {clash.word for clash in against}
    markers = "_".join(lead for word in words if word is not None for lead in leads(passage, word))
    return sum(word is None or passage.lower[word] not in markers.split("_") for word in words) > 1


def _speaks_for_itself(alignment: Alignment) -> bool:
    """A heading or a pronoun may give a sentence its topic, but only a list gives it its verb."""
    present = {place for place, pair in alignment.pairs.items() if pair.likeness != REFERENT}
    words, setting = alignment.question.passage.words, alignment.passage.setting
    borrowed = {*alignment.places} - present - {*alignment.missing}
    has_its_verb = setting.kind in ("item", "cell") or all(words[p].pos != "VERB" for p in borrowed)
    return has_its_verb and bool(present or alignment.missing)


def _names_a_new_holder(alignment: Alignment, told: Predicate, others: list[Objection]) -> bool:
    """`Is Tom the mayor?`, where `Ann is the new mayor` or `Ann was elected mayor`."""
    question, passage, missing = alignment.question, alignment.passage, alignment.missing
    name = [*takewhile(lambda p: question.passage.words[p].pos == "PROPN", alignment.places)]
    is_about_a_post = question.verb == "be" and question.is_present and "the" in question.lemmas
    is_so = told.stance == "asserted" and told.lemma in alignment.lexis.lists["linking"]
    heads = {bond.word for bond in passage.arguments(told.word, *_LINKED)}
    holders = {head for head in heads - alignment.shared if passage.words[head].pos == "PROPN"}
    is_another = name and name == missing and holders and heads & alignment.shared
    is_all = all(each.clash.word in holders for each in others) and not told.negated
    return bool(is_about_a_post and is_so and is_another and is_all and alignment.is_news)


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
