"""Answers to people's questions, on files in SQuAD's format."""

from collections.abc import Iterator
from typing import NamedTuple

from semantics.corpora.squad import Paragraph, SquadQuestion, read_squad, scored_words, word_f1
from semantics.evaluate.jobs import Job
from semantics.evaluate.marks import Marks, percent
from semantics.qa import KnowledgeBase

_RIGHT = 0.5  # the F1 at which an answer counts as right
_SURE, _UNSURE = 0.8, 0.5


class _Item(NamedTuple):
    """A paragraph, as a selection sees it. Its article is its genre."""

    genre: str
    forms: list[str]
    paragraph: Paragraph


def questions(job: Job) -> Iterator[Marks]:
    """Each paragraph has a store of its own, unless `one_store` puts all the files' in one."""
    paragraphs = [paragraph for path in job.files for paragraph in read_squad(path)]
    items = job.select(_Item(p.title, p.text.split(), p) for p in paragraphs if p.text.strip())
    with KnowledgeBase(engine=job.engine) as shared:
        for number, paragraph in enumerate(paragraphs if job.one_store else ()):
            if paragraph.text.strip():
                shared.tell(paragraph.text, f"paragraph {number}")
        for genre, _, paragraph in items:
            with KnowledgeBase(engine=job.engine) as single:
                if not job.one_store:
                    single.tell(paragraph.text)
                for question in paragraph.questions:
                    yield _marks(shared if job.one_store else single, question, genre)


def _marks(base: KnowledgeBase, question: SquadQuestion, genre: str) -> Marks:
    answer = next(iter(base.ask(question.text, 1)), None)
    said, confidence = (scored_words(answer.text), answer.confidence) if answer else ([], 0.0)
    golds = list(map(scored_words, question.answers))
    score = max((word_f1(said, gold) for gold in golds), default=0.0)
    is_right, is_sure, is_answerable = score >= _RIGHT, confidence >= _SURE, bool(golds)
    nearest = base.search(question.text, 1) if is_answerable else []
    is_found = any(gold in each.sentence for each in nearest for gold in question.answers)
    figures = {
        "f1": percent(score, is_answerable),
        "exact": percent(said in golds, is_answerable),
        "sure": percent(is_sure and is_right, is_sure),
        "sure_share": percent(is_sure and is_answerable, is_answerable),
        "silent": percent(not is_answerable and confidence < _UNSURE, not is_answerable),
        "passage": percent(is_found, is_answerable),
    }
    return Marks(genre, question.text, figures, ((confidence, is_right),) if answer else ())
