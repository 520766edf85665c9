"""The paragraphs and questions that the ranker learns from, analysed."""

import random
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semantics.build.answers.role_questions import role_questions
from semantics.corpora.squad import Paragraph
from semantics.engine import Engine
from semantics.languages.english import English
from semantics.qa.reading.sentence_records import PassageReader
from semantics.qa.store.passages import Passage
from semantics.qa.words import words_of
from semantics.text.sentences import lines_of

ROLES = "roles"  # the collection of the questions that are made from clauses
_HELD_OUT = 12  # one paragraph in so many
_ENOUGH_UNANSWERABLE = 2000
ASKED_ABOUT = 18_000  # sentences


class Studied(NamedTuple):
    """A paragraph, with its sentences and its questions as `Passage.dumps` writes them."""

    paragraph: Paragraph
    sentences: list[str]
    questions: list[str]


def split(texts: Sequence[Studied]) -> tuple[list[Studied], list[Studied]]:
    """Those to learn from, and those that only tune and calibrate.

    If people's unanswerable questions are too few to teach, all of them are held out.
    """

    def unanswerable(paragraph: Paragraph) -> int:
        by_people = paragraph.questions if paragraph.collection != ROLES else ()
        return sum(not question.answers for question in by_people)

    are_few = sum(unanswerable(text.paragraph) for text in texts) < _ENOUGH_UNANSWERABLE
    taught, held_out = list[Studied](), list[Studied]()
    for text in texts:
        is_drawn = zlib.crc32(text.paragraph.text.encode()) % _HELD_OUT == 0
        (held_out if is_drawn or (are_few and unanswerable(text.paragraph)) else taught).append(
            text
        )
    return taught, held_out


def is_studied(paragraph: Paragraph) -> bool:
    """A packed copy may hold other collections than SQuAD's and SquadShifts'."""
    return not paragraph.collection or paragraph.collection.startswith(("squad", "shifts"))


def lemmas_of(texts: Sequence[Studied]) -> Iterator[str]:
    """Each paragraph's, once."""
    for text in texts:
        yield from sorted(
            {word.lemma for each in text.sentences for word in Passage.loads(each).words}
        )


def role_paragraphs(passages: Sequence[Passage], language: English) -> list[Paragraph]:
    made = role_questions(passages, words_of(language), random.Random(0))
    return [each._replace(collection=ROLES) for each in made]


def sampled_sentences(texts: Sequence[Studied]) -> list[Passage]:
    """Some of those that are learned from, to make questions of."""
    taught, _ = split(texts)
    sentences = [each for text in taught for each in text.sentences]
    return list(
        map(Passage.loads, random.Random(0).sample(sentences, min(len(sentences), ASKED_ABOUT)))
    )


def studied(paragraphs: Sequence[Paragraph], engine: Engine) -> Iterator[Studied]:
    asked = (" ".join(q.text.split()).rstrip("?.! ") for p in paragraphs for q in p.questions)
    lines = "".join(f"{text[:1].upper()}{text[1:]}?\n" for text in asked)
    questions = engine.stream(lines_of(lines), "lines")
    documents = engine.pipe(paragraph.text for paragraph in paragraphs)
    for paragraph, document in zip(paragraphs, documents, strict=True):
        sentences = map(PassageReader().read, document)
        analysed = (PassageReader().read(next(questions)) for _ in paragraph.questions)
        yield Studied(
            paragraph, *(list(map(Passage.dumps, each)) for each in (sentences, analysed))
        )
