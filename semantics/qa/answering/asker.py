"""One question, answered: by inference, by a document's layout, or by the sentences retrieved."""

import math
from collections.abc import Collection
from dataclasses import replace

from semantics.qa.answering.alignment import SENTENCES, Alignment, aligned
from semantics.qa.answering.by_layout import shown_by_layout
from semantics.qa.answering.closed_questions import yes_or_no
from semantics.qa.answering.definitions import definitions, spelt_out
from semantics.qa.answering.extraction import extraction
from semantics.qa.answering.open_questions import phrases
from semantics.qa.answering.replies import reply
from semantics.qa.answering.retrieval import SHORTLIST
from semantics.qa.answers import Answer, Evidence, cut_short
from semantics.qa.inference.reasoner import infer
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import YES_OR_NO, Question
from semantics.qa.store.shelves import StoredShelf

_WEIGHED = 12  # sentences that may settle a yes or a no
_NEARLY_THE_BEST = 0.85  # of the best sentence's score


class Asker:
    """For one question, within the store's transaction."""

    def __init__(self, question: Question, shelf: StoredShelf, lexis: Lexis) -> None:
        self._question, self._shelf, self._lexis = question, shelf, lexis

    def search(self, most: int) -> list[Evidence]:
        """The ranker helps to order the first few, and retrieval alone orders the rest."""
        alignments = aligned(self._question, self._shelf, self._lexis, max(most, SENTENCES), 0.0)
        best, rest = alignments[:SENTENCES], alignments[SENTENCES:]
        if best and self._question.asks != YES_OR_NO and not self._question.is_reworded:
            relevance = dict(zip(best, extraction(best, 0).relevance, strict=True))
            best.sort(key=lambda each: -relevance[each] * each.hit.score**3)
        shown = (*best, *rest)[:most]
        return [self._shelf.evidence(each.hit.number, each.shared) for each in shown]

    def answers(self, most: int) -> list[Answer]:
        """Best first."""
        question = self._question
        answers = self._choices() if question.options else self._answers(question, most)
        return [
            replace(
                answer,
                confidence=round(answer.confidence * question.weight, 2),
                steps=(*question.steps, *answer.steps),
            )
            for answer in answers[:most]
        ]

    def _choices(self) -> list[Answer]:
        """`In Oslo or in Rome?` is answered by whichever holds."""
        question = self._question
        return [
            replace(answer, text=question.passage.phrase(option.start, option.stop))
            for option in question.options
            for answer in self._answers(question.only(option), 1)[:1]
            if answer.text == self._lexis.say["yes"]
        ]

    def _answers(self, question: Question, most: int) -> list[Answer]:
        inferred, outdated = infer(question, self._shelf, self._lexis, most)
        if inferred:
            return inferred
        if question.abbreviation and (answer := spelt_out(question, self._shelf, self._lexis)):
            return [answer]
        alignments = aligned(
            question,
            self._shelf,
            self._lexis,
            _WEIGHED if question.asks == YES_OR_NO else SENTENCES + 2,
        )
        if question.is_about_one_term or _is_cut_among_equals(alignments, _WEIGHED):
            alignments = aligned(question, self._shelf, self._lexis, SHORTLIST, _NEARLY_THE_BEST)
        answers = self._from_sentences(question, alignments, outdated)
        if _is_cut_among_equals(alignments, SHORTLIST):
            return cut_short(answers, f"only {SHORTLIST} matching sentences were weighed")
        if any(each.hit.is_cut_short for each in alignments):
            return cut_short(answers, "only the latest sentences with a common word were read")
        return answers

    def _from_sentences(
        self, question: Question, alignments: list[Alignment], outdated: Collection[int]
    ) -> list[Answer]:
        for alignment in alignments:
            is_among_the_best = alignment.hit.score >= _NEARLY_THE_BEST * alignments[0].hit.score
            if is_among_the_best and (answer := self._by_layout(alignment)):
                return [answer]
        stating = [a for a in alignments if not (a.passage.is_question or a.hit.number in outdated)]
        if not stating:
            return []
        if question.asks == YES_OR_NO:
            return yes_or_no(stating, self._shelf)
        return definitions(stating, self._shelf) or phrases(stating[:SENTENCES], self._shelf)

    def _by_layout(self, alignment: Alignment) -> Answer | None:
        shelf = self._shelf
        if (shown := shown_by_layout(alignment, shelf)) is None:
            return None
        first, *others = shown.sentences
        evidence = (shelf.evidence(first, shown.words), *map(shelf.evidence, others))
        answer = reply(shown.text, shown.confidence, alignment, shelf, steps=[shown.step])
        return replace(answer, evidence=evidence)


def _is_cut_among_equals(alignments: list[Alignment], most: int) -> bool:
    """Whether a sentence that was left out may match as well as the best."""
    scores = [each.hit.score for each in alignments]
    return len(scores) == most and math.isclose(scores[-1], scores[0])
