"""The stretches that the ranker prefers and no constraint rules out, each with its confidence."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from semantics.corpora.squad import scored_words, word_f1
from semantics.qa.answering.alignment import Alignment
from semantics.qa.answering.measures import sentence_fit
from semantics.qa.answering.ranker import ranker_of
from semantics.qa.answering.reasons import favouring_reasons
from semantics.qa.answering.stretches import Stretch, wording
from semantics.qa.answers import DOUBTED
from semantics.qa.constraints import DOUBT, Objection, constraints_of
from semantics.runtime.tables import Array
from semantics.text import ud

_OF_A_SENTENCE = 14  # stretches that the constraints are asked about
_COMPARED = 24  # stretches that are compared with one another
_AGREEING = 0.5  # the F1 at which two wordings count as one answer
_HOPELESS = 5.0  # how far below the best a sentence's log odds may be, unless it has every word
_TINY = 1e-4


class Option(NamedTuple):
    """A stretch that may be the answer."""

    alignment: Alignment
    stretch: Stretch
    odds: float  # their logarithm, against there being no answer
    doubts: list[Objection]


@dataclass(frozen=True, eq=False)
class Extract:
    """The best wording of one answer."""

    option: Option
    grounds: Array  # what its confidence is worked out from
    alone: float  # its probability, if its sentence were the only one

    @cached_property
    def confidence(self) -> float:
        """How often such an answer was right, on questions that were held out of training."""
        odds = float(self.option.alignment.lexis.calibration @ self.grounds)
        is_doubted = self.option.doubts or _is_said_of_others(self.option.alignment)
        return min(1 / (1 + math.exp(-odds)), DOUBTED if is_doubted else 1.0)

    def equals(self, other: "Extract") -> bool:
        """Whether another sentence gives it, and matches the question as fully as the other's."""
        one, two = self.option.alignment, other.option.alignment
        is_as_full = not (one.missing or two.missing or self.option.doubts or other.option.doubts)
        is_current = one.question.is_present and _is_news(one)
        is_likely = self.alone >= (_AGREEING / 4 if is_current else _AGREEING)
        return is_as_full and one is not two and is_likely and bool(one.clauses or is_current)


class Extraction(NamedTuple):
    """What the sentences offer for one question."""

    extracts: list[Extract]  # best first
    relevance: list[float]  # of each sentence: its share of the odds, whatever the constraints say


def extraction(alignments: list[Alignment], most: int) -> Extraction:
    lexis = alignments[0].lexis
    ranker, constraints = ranker_of(lexis), constraints_of(lexis)
    views = ranker.viewer.sentences(alignments)
    scores, no_answer = ranker(ranker.viewer.question(alignments[0].question), views)
    sections = np.split(scores - no_answer, np.cumsum([len(view.stretches) for view in views]))
    options = list[Option]()
    for alignment, view, odds in zip(alignments, views, sections, strict=False):
        if alignment.question.asks == "reason":
            odds[:] = favouring_reasons(alignment, view.stretches, odds)
        if not most or _is_outdone(alignment, odds, options):
            continue
        objections = constraints(alignment)
        for row in np.argsort(-odds)[:_OF_A_SENTENCE]:
            stretch = Stretch(*view.stretches[row].tolist())
            raised = [each for each in objections if each.clash.rules_out(stretch)]
            if all(each.effect == DOUBT for each in raised):
                options.append(Option(alignment, stretch, float(odds[row]), raised))
        options = sorted(options, key=lambda option: -option.odds)[:_COMPARED]
    relevance = [float(np.exp(odds).sum()) for odds in sections[: len(views)]]
    return Extraction(_distinct(options, alignments, most), relevance)


def _is_outdone(alignment: Alignment, odds: Array, options: list[Option]) -> bool:
    """Whether a sentence has nothing to add to the options so far, which are best first."""
    best = odds.max(initial=-math.inf)
    if len(options) == _COMPARED and best <= options[-1].odds:
        return True
    return bool(options and best < options[0].odds - _HOPELESS and alignment.missing)


def _distinct(options: list[Option], alignments: list[Alignment], most: int) -> list[Extract]:
    """Each answer in the wording that agrees best with all the likely ones."""
    words = [scored_words(wording(each.alignment.passage, each.stretch)[0]) for each in options]
    overlaps = np.eye(len(words))
    for one, other in combinations(range(len(words)), 2):
        overlaps[one, other] = overlaps[other, one] = _overlap(words[one], words[other])
    odds = np.exp([option.odds for option in options])
    total, is_left = 1 + odds.sum(), np.array(list(map(bool, words)))
    extracts: list[Extract] = []
    while is_left.any() and len(extracts) < most:
        best = int(np.where(is_left, overlaps @ (odds * is_left) + odds * _TINY, -1).argmax())
        option = options[best]
        agreeing = odds[is_left & (overlaps[best] >= _AGREEING)].sum()
        is_beside = np.array([each.alignment is option.alignment for each in options])
        alone = agreeing / (1 + agreeing + odds[is_beside & (overlaps[best] < _AGREEING)].sum())
        extracts.append(
            Extract(option, _grounds(option, [agreeing / total, alone], alignments), alone)
        )
        is_left &= [
            not _is_rewording(option, each, overlap)
            for each, overlap in zip(options, overlaps[best], strict=True)
        ]
    return extracts


def _is_news(alignment: Alignment) -> bool:
    """A `new steward` is news of the licence steward, but a `new licence` is not."""
    asked, words = alignment.question.passage, alignment.passage.words
    heads = (place for place in alignment.places if asked.phrase_head(place) == place)
    asked_about = {word for head in heads for word in alignment.partners(head)}
    return any(
        words[sign].relation != ud.AMOD or words[sign].head in asked_about
        for sign in alignment.lexis.current_words(alignment.passage)
    )


def _is_said_of_others(alignment: Alignment) -> bool:
    """The question asks about Bella, where the sentence has the goats."""
    asked, told = alignment.question.passage.words, alignment.passage.words
    return any(
        asked[given.word].tag == "NNP" and told[other.word].tag == "NNS"
        for clause in alignment.clauses[:1]
        for given, other in alignment.agreements[clause.word].replaced
        if given.word in alignment.missing
    )


def _overlap(one: list[str], other: list[str]) -> float:
    """At 9 am is no wording of at 10 am."""
    if not (f1 := word_f1(one, other)):
        return 0.0
    figures, others = ({word for word in words if word[0].isdigit()} for words in (one, other))
    return 0.0 if figures and others and figures.isdisjoint(others) else f1


def _is_rewording(option: Option, other: Option, overlap: float) -> bool:
    one, two = option.stretch, other.stretch
    is_crossing = (
        option.alignment is other.alignment and one.start < two.end and two.start < one.end
    )
    return is_crossing or overlap > _AGREEING


def _grounds(option: Option, shares: list[float], alignments: list[Alignment]) -> Array:
    """Its shares of all the odds and of its sentence's, and how much of the question is matched."""
    alignment, question = option.alignment, option.alignment.question
    agreements = [alignment.agreements[told.word] for told in alignment.clauses[:1]]
    lacking = [question.passage.words[place].pos for place in alignment.missing]
    return np.array(
        [
            1.0,
            *shares,
            *(math.log((share + _TINY) / (1 - share + _TINY)) for share in shares),
            *sentence_fit(alignment, alignments.index(alignment), alignments[0].hit.score),
            any(map(alignment.fills_gap, alignment.passage.bonds_of[option.stretch.head])),
            1 / len(question.terms),
            not lacking,
            *(pos in lacking for pos in ("PROPN", "NUM", "ADV", "VERB")),
            any(each.replaced for each in agreements),
            any(each.moved for each in agreements),
            bool(option.doubts),
        ]
    )
