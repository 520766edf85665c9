"""Answers that a document's layout gives: under a question, in a list or a table, in brackets."""

import re
from collections.abc import Iterator
from itertools import count, takewhile
from typing import NamedTuple

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answers import DOUBTED
from semantics.qa.constraints import DOUBT, constraints_of
from semantics.qa.questions.asked import YES_OR_NO, Question, read_question
from semantics.qa.store.passages import Passage
from semantics.qa.store.shelves import StoredShelf
from semantics.text import ud

_SURE, _BY_ORDER = 0.9, 0.7
_MOST_ITEMS = 50
_LIFESPAN = re.compile(
    r"\((?:[^()]*; )?(?P<birth>[\w ,.]*\d{4}) ?[-–—] ?(?P<death>[\w ,.]*\d{4})\)"
)
_SHARED = 0.6  # of a question's weight, for the document's own question to count as the same


class Shown(NamedTuple):
    """An answer, with the sentences that give it, the main one first."""

    text: str
    confidence: float
    sentences: list[int]
    step: str
    words: range = range(0)  # that matter most in the main sentence; none for the whole of it


def shown_by_layout(alignment: Alignment, shelf: StoredShelf) -> Shown | None:
    for answers in (
        _under_a_question,
        _in_a_cell,
        _in_a_list,
        _under_a_task,
        _in_a_lifespan,
        _before_a_consequence,
        _after_a_wish,
    ):
        for shown in answers(alignment, shelf):
            objections = constraints_of(alignment.lexis)(alignment)
            raised = [each for each in objections if each.clash.is_about_the_sentence]
            if all(each.effect == DOUBT for each in raised):
                doubts = [each.step for each in raised]
                confidence = min(shown.confidence, DOUBTED if doubts else 1)
                return shown._replace(confidence=confidence, step="; ".join([shown.step, *doubts]))
    return None


def _whole(passage: Passage, start: int = 0) -> str:
    return passage.phrase(start, len(passage.words)).rstrip(".,;")


def _is_the_same_question(alignment: Alignment) -> float:
    """How nearly the document's own question is the one asked; 0 if it is another."""
    question, posed = alignment.question, read_question(alignment.passage, alignment.lexis)
    share = (len(alignment.shared & posed.terms.keys()) + 0.5) / (len(posed.terms) + 0.5)
    coverage = min(share, 1 - alignment.weight_of(alignment.missing))
    asks_how = {question.asks, posed.asks} <= {"manner", "place"}  # how, or where, do I pay
    is_alike = (
        question.asks == posed.asks or question.is_reworded or (asks_how and "i" in posed.lemmas)
    )
    return (
        coverage
        if is_alike and coverage >= _SHARED and question.is_negative == posed.is_negative
        else 0.0
    )


def _under_a_question(alignment: Alignment, shelf: StoredShelf) -> Iterator[Shown]:
    """The document asks the same thing, and what follows answers it."""
    passage, number = alignment.passage, alignment.hit.number
    if not passage.is_question or not (coverage := _is_the_same_question(alignment)):
        return
    following = shelf.passage(number + 1)
    if not following.words or following.is_question or following.setting.kind == "heading":
        return
    start = 2 if following.lower[:2] in (["a", ":"], ["answer", ":"]) else 0
    text, sentences = _whole(following, start), [number + 1]
    opening = "".join(following.lower[start : start + 1])
    if alignment.question.asks == YES_OR_NO and opening in ("yes", "no"):
        text = alignment.lexis.say[opening]
    elif following.setting.kind == "item" or text.endswith(":"):
        sentences = _items(number + (2 if text.endswith(":") else 1), shelf) or sentences
        text = ", ".join(_whole(shelf.passage(item)) for item in sentences)
    step = "it follows the same question in the text"
    yield Shown(text, _SURE * coverage**2, [*sentences, number], step)


def _in_a_cell(alignment: Alignment, shelf: StoredShelf) -> Iterator[Shown]:
    """Two of a cell, its row and its column are named, and the third is sought."""
    question, lexis, text = alignment.question, alignment.lexis, _whole(alignment.passage)
    row, column = alignment.passage.setting.row, alignment.passage.setting.column
    if not (row and column) or row == text:
        return
    in_column = question.found_in(lexis.text_terms(column), lexis)
    in_column -= question.found_in(lexis.text_terms(row), lexis)
    has_column = len(in_column) >= len(lexis.text_terms(column)) or not alignment.missing
    lacks_a_name = any(question.passage.words[p].pos in ("PROPN", "NUM") for p in alignment.missing)
    is_whole = lexis.text_terms(text) == question.all_terms and question.asks in ("person", "thing")
    if is_whole and question.verb == "be" and not question.asks_for_a_definition:  # who is the cook
        yield Shown(
            row, _BY_ORDER, [alignment.hit.number], f"its row has “{text}” as its “{column}”"
        )
    if lacks_a_name or not (in_column and has_column):
        return
    if not lexis.text_terms(row) <= question.all_terms:
        is_named = alignment.shared and lexis.text_terms(text) <= question.all_terms
        text = row if is_named and question.asks != YES_OR_NO else ""
    elif question.asks == YES_OR_NO:
        text = lexis.say[text.lower()] if text.lower() in ("yes", "no") else ""
    if text:
        confidence = _SURE * (1 - alignment.weight_of(alignment.missing) / 3)
        step = f"it is in the row “{row}” and the column “{column}”"
        yield Shown(text, confidence, [alignment.hit.number], step)


def _items(first: int, shelf: StoredShelf) -> list[int]:
    """The first sentence of each item of the list that starts there."""
    lead_in = shelf.passage(first).setting.lead_in

    def is_item(number: int) -> bool:
        return shelf.passage(number).setting.kind == "item" and number < first + _MOST_ITEMS

    units: dict[int, int] = {}
    for number in takewhile(is_item, count(first)):
        if (setting := shelf.passage(number).setting).lead_in == lead_in:
            units.setdefault(setting.unit, number)
    return list(units.values())


def _is_only_a_name(question: Question) -> bool:
    """`What is Zolmex?` or `What does it do?` is not answered by what Zolmex needs."""
    return question.is_about_one_term or (len(question.terms) == 1 and question.verb == "do")


def _in_a_list(alignment: Alignment, shelf: StoredShelf) -> Iterator[Shown]:
    """The question matches a lead-in or a heading, and what it seeks is not in that sentence."""
    question, passage, number = alignment.question, alignment.passage, alignment.hit.number
    is_open = passage.lower[-1] == ":" or passage.setting.kind == "heading"
    if question.asks == YES_OR_NO or not (is_open and alignment.shared):
        return
    if (coverage := 1 - alignment.weight_of(alignment.missing)) < _SHARED:
        return
    if any(predicate.negated for predicate in passage.predicates) != question.is_negative:
        return
    content = (word for word, terms in enumerate(alignment.lexis.terms(passage)) if terms)
    pointing = alignment.lexis.lists["pointing"]
    news = {
        word for word in content if passage.words[word].lemma not in pointing
    } - alignment.shared
    is_stated = any(alignment.fills_gap(bond) and bond.word in news for bond in passage.bonds)
    if question.asks == "count":
        is_stated = question.focus in alignment.missing or any(
            w.pos == "NUM" for w in passage.words
        )
    elif question.asks not in ("thing", "person", "manner") or _is_only_a_name(question):
        is_stated = bool(news)
    following = shelf.passage(number + 1).setting
    is_beside = passage.setting.kind == "item" and following.lead_in == passage.setting.lead_in
    is_last = following.unit != passage.setting.unit and not is_beside
    if is_last and not is_stated and (items := _items(number + 1, shelf)):
        listed = ", ".join(_whole(shelf.passage(item)) for item in items)
        text = str(len(items)) if question.asks == "count" else listed
        yield Shown(text, _SURE * coverage**2, [*items, number], "the items complete their lead-in")


def _under_a_task(alignment: Alignment, shelf: StoredShelf) -> Iterator[Shown]:
    """The headings have all of a `How do I`, and their section opens with an instruction."""
    passage, number = alignment.passage, alignment.hit.number
    if alignment.question.asks != "manner" or alignment.in_setting != {*alignment.places}:
        return
    own_heading = alignment.lexis.text_terms("".join(passage.setting.headings[-1:]))
    is_its_topic = alignment.question.found_in(own_heading, alignment.lexis)
    is_an_order = any(p.stance == "ordered" and not p.negated for p in passage.predicates[:1])
    if is_its_topic and is_an_order and shelf.passage(number - 1).setting.kind == "heading":
        yield Shown(_whole(passage), _BY_ORDER, [number], "it opens the section on that task")


def _in_a_lifespan(alignment: Alignment, shelf: StoredShelf) -> Iterator[Shown]:
    """Ann Lee (1861–1920) was born in the one year, and died in the other."""
    question, passage, lists = alignment.question, alignment.passage, alignment.lexis.lists
    is_birth, is_death = (question.lemmas & lists[event] for event in ("birth", "death"))
    is_when = question.asks == "time" or "year" in question.lemmas
    if not ((is_birth or is_death) and is_when):
        return
    if any(question.passage.words[place].pos == "PROPN" for place in alignment.missing):
        return
    for name in sorted(word for word in alignment.shared if passage.words[word].pos == "PROPN"):
        if dates := _LIFESPAN.match(passage.phrase(name + 1, len(passage.words))):
            date = dates["birth" if is_birth else "death"]
            step = "the dates after a name are those of a birth and a death"
            words = range(name + 2, passage.lower.index(")", name))
            yield Shown(
                date if question.asks == "time" else date[-4:],
                _SURE,
                [alignment.hit.number],
                step,
                words,
            )


def _before_a_consequence(alignment: Alignment, shelf: StoredShelf) -> Iterator[Shown]:
    """A sentence that opens with `As a result` has the one before as its reason."""
    number, signs = alignment.hit.number, tuple(alignment.lexis.lists["consequences"])
    if alignment.question.asks == "reason" and not alignment.missing:
        earlier = shelf.passage(number - 1)
        if _whole(alignment.passage).lower().startswith(signs) and earlier.words:
            step = "its first words point to the sentence before"
            yield Shown(_whole(earlier), _BY_ORDER, [number - 1, number], step)


def _after_a_wish(alignment: Alignment, shelf: StoredShelf) -> Iterator[Shown]:
    """`If you want to pay, call us` says how to pay."""
    passage, wishing = alignment.passage, alignment.lexis.lists["wishing"]
    if alignment.question.asks != "manner" or alignment.missing or passage.lower[0] != "if":
        return
    for wish in (p for p in passage.predicates if p.lemma in wishing and not p.negated):
        condition = passage.extents[wish.head]
        wished = passage.dependents(wish.head, ud.XCOMP)
        is_asked = any(told.head in wished for told in alignment.clauses)
        start = condition.stop + (passage.after(condition.stop - 1) == ",")
        if is_asked and condition.start == 0 and (text := _whole(passage, start)):
            step = "it is what to do if one wants that"
            words = range(start, len(passage.words) - 1)
            yield Shown(text, _BY_ORDER, [alignment.hit.number], step, words)
