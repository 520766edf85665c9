"""What the ranker sees of a question, of each word of a sentence and of each stretch of it.

A signal is a name, such as `tag NNP`, that has a learned vector. `measures.py` adds numbers.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.measures import sentence_fit, stretch_measures, word_measures
from semantics.qa.answering.stretches import Stretch, stretches
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import Question
from semantics.qa.store.passages import Bond, Passage
from semantics.runtime.tables import Array

_LENGTHS = (1, 2, 3, 4, 5, 7, 10, 15)  # in words, where a signal changes
_OF_A_STRETCH = 4  # signals
_LONGEST_PATH = 3
_NAMED_BY_FORM = ("ADP", "SCONJ", "ADV", "VERB")


class QuestionView(NamedTuple):
    """A question, as numbers."""

    signals: Array
    rows: Array  # of the vectors of its focus and its anchor


class SentenceView(NamedTuple):
    """A sentence, as numbers. There is a row for each word, and then for each stretch."""

    signals: Array
    measures: Array
    rows: Array
    heads: Array
    anchor: int  # the word that stands for the question's anchor, or -1
    stretches: Array  # start, end and head
    stretch_signals: Array
    stretch_measures: Array


class _Fixed(NamedTuple):
    """What does not depend on the question."""

    signals: Array
    kinds: list[str]
    stretches: Array
    stretch_signals: Array


class Viewer:
    """`number` gives each signal's row in the ranker's table."""

    def __init__(self, lexis: Lexis, number: Callable[[str], int]) -> None:
        self._lexis, self._number = lexis, number
        self._fixed = lru_cache(64)(self._read_fixed)

    def _numbered(self, rows: list[list[str]]) -> Array:
        numbers = np.fromiter(map(self._number, chain.from_iterable(rows)), np.int32)
        return numbers.reshape(len(rows), -1) if rows else numbers

    def question(self, question: Question) -> QuestionView:
        (signals,) = self._numbered([_question_signals(question)])
        rows = self._lexis.rows(question.passage)
        sought = [0 if p is None else rows[p] for p in (question.focus, question.anchor)]
        return QuestionView(signals, np.array(sought))

    def sentences(self, alignments: list[Alignment]) -> list[SentenceView]:
        best_score = alignments[0].hit.score
        return [self._sentence(each, rank, best_score) for rank, each in enumerate(alignments)]

    def _sentence(self, alignment: Alignment, rank: int, best_score: float) -> SentenceView:
        passage, fixed = alignment.passage, self._fixed(alignment.passage)
        pair = alignment.pairs.get(-1 if (place := alignment.question.anchor) is None else place)
        anchor = pair.word if pair else -1
        bonds = [alignment.likeliest_bond(word) for word in range(len(passage.words))]
        signals = self._numbered(_word_signals(alignment, bonds, fixed.kinds, anchor))
        return SentenceView(
            np.hstack([fixed.signals, signals]),
            word_measures(alignment, bonds, sentence_fit(alignment, rank, best_score)),
            np.array(self._lexis.rows(passage)),
            np.array([word.head for word in passage.words]),
            anchor,
            fixed.stretches,
            fixed.stretch_signals,
            stretch_measures(alignment, fixed.stretches),
        )

    def _read_fixed(self, passage: Passage) -> _Fixed:
        terms, names, kinds = self._lexis.terms(passage), [], []
        for place, word in enumerate(passage.words):
            value = passage.value_at.get(place)
            kinds.append(value.kind if value else word.supersense or word.pos)
            is_by_form = not terms[place] or word.pos in _NAMED_BY_FORM
            names.append(
                [
                    f"tag {word.tag}",
                    f"relation {word.relation} {word.head < place}",
                    f"word {passage.lower[place]}" if is_by_form else f"shape {_shape(word.form)}",
                    f"class {word.supersense}",
                    f"value {value.kind} {value.start == place}" if value else "",
                    f"marker {passage.markers[place]}",
                ]
            )
        spans = stretches(passage, self._lexis.lists)
        return _Fixed(
            self._numbered(names),
            kinds,
            np.array(spans, np.int32).reshape(-1, len(Stretch._fields)),
            self._numbered(_stretch_signals(passage, spans)).reshape(-1, _OF_A_STRETCH),
        )


def _question_signals(question: Question) -> list[str]:
    passage, asks = question.passage, question.asks
    bond, predicate = question.bond, question.predicate
    words, phrase, last = passage.words, question.phrase, max(len(passage.words) - 2, 0)
    outline = [w.pos if p in question.terms else passage.lower[p] for p, w in enumerate(words)]
    verb = predicate.word if predicate else 0
    helpers = [
        words[p].lemma if words[p].tag != "MD" else "modal"
        for p in range(phrase.stop, verb)
        if words[p].pos == "AUX"
    ]
    has_subject = any(word.pos in ("PRON", "NOUN", "PROPN") for word in words[phrase.stop : verb])
    focus = None if question.focus is None else words[question.focus]
    return [
        f"asks {asks}",
        f"opens {' '.join(passage.lower[phrase.start : phrase.start + 2])}" if phrase else "",
        f"before {asks} {passage.lower[phrase.start - 1] if phrase.start else ''}",
        f"after {asks} {words[min(phrase.stop, len(words) - 1)].tag}",
        f"ends {outline[last]}",
        f"up to the verb {' '.join(helpers)} {has_subject} {words[verb].tag}",
        f"after the verb {' '.join(outline[verb + 1 : verb + 4])}",
        f"gap {words[question.gap].relation}",
        f"gap slot {bond.slot if bond else ''}",
        f"gap label {bond.label}" if bond else "",
        f"gap in {predicate.kind} {words[verb].tag}" if predicate else "",
        f"gap of {question.verb}",
        f"focus {focus.lemma}" if focus else "no focus",
        f"focus is {focus.supersense}" if focus else "",
        f"focus tag {focus.tag} {question.focus in phrase}" if focus else "",
        f"sort {question.sort}",
        f"words {min(len(question.terms), 6)} {question.is_vague}",
    ]


def _shape(form: str) -> str:
    if form[0].isdigit():
        return f"{min(len(form), 5)} digits" if form.isdecimal() else f"digits {form[-1].isalpha()}"
    return "upper" if form.isupper() else "title" if form[0].isupper() else "lower"


@lru_cache(4096)
def _name(*parts: object) -> str:
    """A sentence has hundreds of stretches, but few names for them."""
    return " ".join(map(str, parts))


def _stretch_signals(passage: Passage, spans: list[Stretch]) -> list[list[str]]:
    """Its length, what it leaves out of its head's phrase on each side, and what it is."""
    words = passage.words
    values = {(value.start, value.end) for value in passage.values}
    inside = {edge for start, end in values for edge in range(start + 1, end)}
    arguments = {(bond.start, bond.end) for bond in passage.bonds}

    def left_out(place: int, start: int, end: int, head: int) -> str:
        if place not in passage.extents[head]:
            return "nothing"
        for word in passage.lineages[place]:
            if start <= words[word].head < end:
                is_set_off = place > end
                return _name(words[word].relation, words[word].head == head, is_set_off)
        return "other"

    names = []
    for start, end, head in spans:
        following = end + 1 if end + 1 < len(words) and words[end].pos == "PUNCT" else end
        cuts_a_value = start in inside or end in inside
        is_argument = (start, end) in arguments, (start - 1, end) in arguments
        names.append(
            [
                _name("length", bisect_left(_LENGTHS, end - start)),
                _name("without left", left_out(start - 1, start, end, head)),
                _name("without right", left_out(following, start, end, head)),
                _name("is", (start, end) in values, cuts_a_value, is_argument),
            ]
        )
    return names


def _word_signals(
    alignment: Alignment, bonds: list[Bond | None], kinds: list[str], anchor: int
) -> list[list[str]]:
    question = alignment.question
    asked, asks = question.passage.words, question.asks
    pairings = {
        word: _pairing(alignment, place, likeness.name)
        for place, pairs in alignment.candidates.items()
        for word, likeness in pairs
    }
    gap = question.bond.slot if question.bond and asks in ("person", "thing") else asks
    focus = asks if question.focus is None else asked[question.focus].supersense
    names = []
    for word, (bond, kind) in enumerate(zip(bonds, kinds, strict=True)):
        is_asked = bond is not None and alignment.agreements[bond.predicate].strength > 0
        path, position = _path(alignment.passage, word, anchor)
        names.append(
            [
                f"to anchor {path}",
                f"{gap} by {path}",
                f"{gap} stands {position}",
                f"from anchor {_distance(word - anchor)}" if anchor >= 0 else "",
                f"{gap} after {alignment.passage.markers[word]}",
                f"{asks} is {kind}",
                f"{focus} names {kind}",
                f"{gap} in slot {bond.slot}" if bond and is_asked else "",
                f"{asks} as {bond.label} {is_asked}" if bond else "",
                *pairings.get(word, ("", "")),
            ]
        )
    return names


def _distance(steps: int) -> str:
    return f"{steps > 0} {bisect_left(_LENGTHS, abs(steps))}"


def _path(passage: Passage, start: int, goal: int) -> tuple[str, str]:
    """The relations along the parse between two words, and only how far it goes up and down."""
    if goal < 0:
        return "none", "none"
    above_start, above_goal = passage.lineages[start], passage.lineages[goal]
    ups = [f"<{passage.words[word].relation}" for word in above_start if word not in above_goal]
    downs = [f">{passage.words[word].relation}" for word in above_goal if word not in above_start]
    path = "".join(ups + downs[::-1]) if len(ups + downs) <= _LONGEST_PATH else "far"
    return path, f"{min(len(ups), _LONGEST_PATH)} {min(len(downs), _LONGEST_PATH)} {start < goal}"


def _pairing(alignment: Alignment, place: int, likeness: str) -> tuple[str, str]:
    """How a word stands for the question's, and where that one stands from the question phrase."""
    asked, phrase = alignment.question.passage, alignment.question.phrase
    if place in phrase:
        position = "gap"
    elif place == len(asked.words) - 2:
        position = "end"
    elif place > phrase.start:
        position = str(min(place - phrase.stop, 3))
    else:
        position = str(max(place - phrase.start, -2))
    return f"pairs {likeness} {asked.words[place].pos}", f"pairs at {position}"
