"""Each training question with the sentences that are retrieved for it, as the ranker sees them."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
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
from semantics.text import ud

_SENTENCES = 3  # for each question. Asking looks at more, which costs nothing in training
_AMONG_OTHERS = 0.2  # the share of questions that are put to their whole article
_WITHOUT_ITS_SENTENCE = 0.06  # the share that are asked again, with the answer taken away
_MISREAD, _LOST_BONDS = 0.4, 0.35
_OFTEN_MISPLACED = frozenset([ud.NMOD, ud.OBL, ud.ACL, ud.ADVCL, ud.CONJ, ud.ACL_RELCL])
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
        for text, passages in article:
            if varied and text.paragraph.collection == ROLES and chance.random() < _MISREAD:
                _misread(passages, chance)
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


def _misread(passages: list[Passage], chance: random.Random) -> None:
    """The engine has learned from the treebank, so its faults on new text must be imitated."""
    for passage in passages:
        passage.bonds = [bond for bond in passage.bonds if chance.random() > _LOST_BONDS]
        for place, word in enumerate(passage.words):
            above = passage.words[word.head].head if word.head >= 0 else -1
            if above >= 0 and word.relation in _OFTEN_MISPLACED and chance.random() < _LOST_BONDS:
                passage.words[place] = word._replace(head=above)


def lessons(cases: Iterable[Case], lexis: Lexis, viewer: Viewer) -> Iterator[Lesson]:
    @lru_cache(256)
    def wordings(passage: Passage) -> list[list[str]]:
        spans = stretches(passage, lexis.lists)
        return [scored_words(wording(passage, stretch)[0]) for stretch in spans]

    for question, shelf, answers, *_ in cases:
        if alignments := aligned(question, shelf, lexis, _SENTENCES):
            golds = list(map(scored_words, set(answers)))
            said = (words for each in alignments for words in wordings(each.passage))
            marks = [max((word_f1(words, gold) for gold in golds), default=0.0) for words in said]
            views = [_compact(view) for view in viewer.sentences(alignments)]
            yield Lesson(viewer.question(question), views, np.array(marks, np.float16))


def _compact(view: SentenceView) -> SentenceView:
    return view._replace(
        measures=view.measures.astype(np.float16),
        stretch_measures=view.stretch_measures.astype(np.float16),
    )
