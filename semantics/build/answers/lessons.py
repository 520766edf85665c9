"""Each training question with the sentences that are retrieved for it, as the ranker sees them."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product, starmap
from typing import NamedTuple

import numpy as np

from semantics.build.answers.study_texts import ROLES, Studied
from semantics.corpora.squad import scored_words, word_f1
from semantics.qa.answering.alignment import aligned
from semantics.qa.answering.signals import QuestionView, SentenceView, Viewer
from semantics.qa.answering.stretches import stretches, wording
from semantics.qa.lexis import Lexis
from semantics.qa.questions.asked import Question, read_question
from semantics.qa.store.passages import Passage
from semantics.runtime.tables import Array

_SENTENCES = 3  # for each question. Asking looks at more, which costs nothing in training
_AMONG_OTHERS = 0.2  # the share of questions that are put to their whole article
_WITHOUT_ITS_SENTENCE = 0.06  # the share that are asked again, with the answer taken away
_ARTICLE = 40  # paragraphs, at most


class Lesson(NamedTuple):
    """One question to learn from."""

    question: QuestionView
    sentences: list[SentenceView]
    marks: Array  # each stretch's F1


class Case(NamedTuple):
    """A question, the sentences that it is put to, and people's answers."""

    question: Question
    shelf: "MemoryShelf"
    answers: tuple[str, ...]
    collection: str
    is_made_up: bool = False  # its answer was taken away

    @property
    def is_by_people(self) -> bool:
        return self.collection != ROLES and not self.is_made_up


class MemoryShelf:
    """A few sentences to retrieve from, with no store."""

    def __init__(self, passages: Sequence[Passage], lexis: Lexis) -> None:
        self.passages, self.size = passages, len(passages)
        self._postings = defaultdict(list)
        for number, passage in enumerate(passages):
            for term in lexis.index_terms(passage):
                self._postings[term].append(number)

    def postings(self, terms: Collection[str], most: int) -> Array:
        numbers = {number for term in terms for number in self._postings.get(term, ())}
        return np.array(sorted(numbers)[-most:], np.int64)

    def passage(self, number: int) -> Passage:
        return self.passages[number]


def cases(texts: Iterable[Studied], lexis: Lexis, varied: bool) -> Iterator[Case]:
    """If `varied`, some are put to a whole article, and some to a text that lacks the answer."""
    chance = random.Random(0)
    for _, group in groupby(enumerate(texts), lambda n: (n[1].paragraph.title, n[0] // _ARTICLE)):
        article = [(text, list(map(Passage.loads, text.sentences))) for _, text in group]
        whole = MemoryShelf([passage for _, passages in article for passage in passages], lexis)
        for (paragraph, _, questions), passages in article:
            shelf, is_varied = (
                MemoryShelf(passages, lexis),
                varied and paragraph.collection != ROLES,
            )
            for (_, answers), analysed in zip(paragraph.questions, questions, strict=True):
                if not (passage := Passage.loads(analysed)).words:
                    continue
                case = Case(read_question(passage, lexis), shelf, answers, paragraph.collection)
                is_wide = is_varied and answers and chance.random() < _AMONG_OTHERS
                yield case._replace(shelf=whole) if is_wide else case
                if is_varied and answers and chance.random() < _WITHOUT_ITS_SENTENCE:
                    rest = [
                        p
                        for p in passages
                        if not any(a in p.phrase(0, len(p.words)) for a in answers)
                    ]
                    yield Case(case.question, MemoryShelf(rest, lexis), (), case.collection, True)


def lessons(cases: Iterable[Case], lexis: Lexis, viewer: Viewer) -> Iterator[Lesson]:
    @lru_cache(256)
    def wordings(passage: Passage) -> list[list[list[str]]]:
        """Of each stretch. A pronoun is right both as itself and as the name that it stands for."""
        return [
            list(map(scored_words, {wording(passage, s)[0], passage.phrase(s.start, s.end)}))
            for s in stretches(passage, lexis.lists)
        ]

    for question, shelf, answers, *_ in cases:
        if alignments := aligned(question, shelf, lexis, _SENTENCES):
            golds = list(map(scored_words, set(answers)))
            marks = [
                max(starmap(word_f1, product(said, golds)), default=0.0)
                for each in alignments
                for said in wordings(each.passage)
            ]
            views = [_compact(view) for view in viewer.sentences(alignments)]
            yield Lesson(viewer.question(question), views, np.array(marks, np.float16))


def _compact(view: SentenceView) -> SentenceView:
    return view._replace(
        measures=view.measures.astype(np.float16),
        stretch_measures=view.stretch_measures.astype(np.float16),
    )
