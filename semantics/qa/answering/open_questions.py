"""Answers to who, what, where and the rest: the best phrases, less what has been superseded."""

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.changes import Update
from semantics.qa.answering.completions import completed
from semantics.qa.answering.extraction import Extract, extraction
from semantics.qa.answering.replies import disputed, reply
from semantics.qa.answering.stretches import Stretch, wording
from semantics.qa.answering.updates import BY_UPDATE, Updates
from semantics.qa.answers import DOUBTED, Answer
from semantics.qa.store.shelves import StoredShelf

_MOST = 6
_CLOSE_ENOUGH = 0.65  # of the best sentence's score. One further off seldom has the answer
_LIKELY = 0.5  # within its sentence, for a full match to come before one that is in doubt
_LEAST, _LEAST_RIVAL = 0.08, 0.25  # the confidence that a first answer needs, and a further one
_LEAST_OF_ONE_WORD = 0.32  # to match a question's only word is little evidence of an answer


def phrases(alignments: list[Alignment], shelf: StoredShelf) -> list[Answer]:
    close = [a for a in alignments if a.hit.score >= _CLOSE_ENOUGH * alignments[0].hit.score]
    fitting = [a for a in close if not any(_is_better_placed(b, a) for b in close)]
    extracts = extraction(fitting, _MOST).extracts
    if not extracts:
        return []
    likely = (each for each in extracts if each.alone >= _LIKELY)
    plain = (each for each in likely if not (each.option.doubts or each.option.alignment.missing))
    best = next(plain, extracts[0]) if extracts[0].option.doubts else extracts[0]
    others = [each for each in extracts if each is not best]
    is_one_word = len(best.option.alignment.question.terms) == 1
    if best.confidence < (_LEAST_OF_ONE_WORD if is_one_word else _LEAST):
        return []
    equals = [each for each in others if each.equals(best)]
    answers = _in_order([best, *equals], shelf)
    for rival in (each for each in others if each not in equals):
        confidence = min(rival.confidence, 1 - best.confidence, best.confidence)
        if confidence >= _LEAST_RIVAL:
            answers.append(_written(rival, confidence, shelf))
            one, other = best.option.alignment, rival.option.alignment
            if not (one is other or one.clauses or other.missing):  # each has the words, no more
                answers = disputed(answers, shelf, within_a_source=True)
    distinct: dict[str, Answer] = {}
    for answer in answers:
        distinct.setdefault(answer.text.lower(), answer)
    return list(distinct.values())


def _is_better_placed(one: Alignment, other: Alignment) -> bool:
    """The two say the same of what is asked, but only one stands under `Model A`."""
    are_parallel = one.clauses and other.clauses and one.pairs.keys() >= other.pairs.keys()
    has_more = {*one.missing} < {*other.missing} and not one.in_setting.isdisjoint(other.missing)
    return bool(are_parallel and has_more)


def _in_order(equals: list[Extract], shelf: StoredShelf) -> list[Answer]:
    """Those that match equally well: the latest first, but the first of several definitions."""
    alignment = equals[0].option.alignment
    question, updates = alignment.question, Updates(alignment.question, shelf, alignment.lexis)
    by_sentence = {each.option.alignment.hit.number: each for each in reversed(equals)}
    numbers = sorted(by_sentence, reverse=not question.asks_for_a_definition)
    if question.is_present and not question.asks_for_a_definition:
        numbers = updates.standing([each.option.alignment for each in equals])
    answers, confidence = [], max(each.confidence for each in equals)
    for number in numbers:
        answer = _written(by_sentence[number], confidence, shelf)
        terms = alignment.lexis.text_terms(answer.text)
        if question.tense == "past" or (update := updates.since(number, terms)) is None:
            answers.append(answer)
        elif update.is_a_dispute:
            evidence = (*answer.evidence, shelf.evidence(update.number))
            steps = (*answer.steps, update.step)
            answers.append(Answer(answer.text, min(answer.confidence, DOUBTED), evidence, steps))
        elif update.new:
            answers.append(_updated(answer, update, update.new, shelf))
    has_one_answer = question.is_present or question.asks not in ("person", "thing")
    is_ambiguous = not alignment.lexis.lists["gendered"].isdisjoint(question.passage.lower)
    is_disputable = is_ambiguous or (has_one_answer and not question.asks_for_a_definition)
    return updates.qualified(disputed(answers, shelf, is_ambiguous) if is_disputable else answers)


def _written(extract: Extract, confidence: float, shelf: StoredShelf) -> Answer:
    alignment, stretch, _, doubts = extract.option
    passage = alignment.passage
    stretch = completed(alignment, stretch)
    text, reference = wording(passage, stretch)
    negated = (told.word for told in alignment.clauses if told.negated)
    ends = {bond.start for verb in negated for bond in passage.arguments(verb, "until")}
    if stretch.start in ends and not alignment.question.is_negative:
        text = f"{alignment.lexis.say['not']} {text}"  # not until June
    steps = [doubt.step for doubt in doubts]
    if bond := next(filter(alignment.fills_gap, passage.bonds_of[stretch.head]), None):
        role, verb = bond.role.replace("_", " "), passage.words[bond.predicate].form
        steps.insert(0, f"it is the {role} of “{verb}”, which the question leaves open")
    words = range(stretch.start, stretch.end)
    return reply(text, confidence, alignment, shelf, words, steps, reference)


def _updated(old: Answer, update: Update, new: Stretch, shelf: StoredShelf) -> Answer:
    text, _ = wording(shelf.passage(update.number), new)
    if {*text.lower().split()} <= {*old.text.lower().split()}:
        return old
    evidence = shelf.evidence(update.number, range(new.start, new.end))
    others = (e for e in old.evidence if (e.source, e.start) != (evidence.source, evidence.start))
    confidence = min(BY_UPDATE, old.confidence)
    return Answer(text, confidence, (evidence, *others), (*old.steps, update.step))
