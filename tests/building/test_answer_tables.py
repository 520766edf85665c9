"""The build's step `answers`, on a few made-up paragraphs."""

import random
import shutil

import numpy as np
import pytest

from semantics import Engine, KnowledgeBase
from semantics.build.answers import build_ranker
from semantics.build.answers.asked_clauses import Clauses
from semantics.build.answers.gold_passages import gold_passages
from semantics.build.answers.role_questions import role_questions
from semantics.build.answers.study_texts import split, studied
from semantics.corpora.squad import Paragraph, SquadQuestion
from semantics.corpora.treebanks import read_treebank
from semantics.qa.reading.sentence_records import PassageReader
from semantics.qa.words import words_of
from semantics.runtime.tables import COMPILED

TREE = """\
# text = Ann sold the old car, which leaked, in Leeds.
1	Ann	Ann	PROPN	NNP	_	2	nsubj	_	_	_	ARG0
2	sold	sell	VERB	VBD	_	0	root	_	_	sell.01	V
3	the	the	DET	DT	_	5	det	_	_	_	_
4	old	old	ADJ	JJ	_	5	amod	_	_	_	_
5	car	car	NOUN	NN	_	2	obj	_	SpaceAfter=No	_	ARG1
6	,	,	PUNCT	,	_	8	punct	_	_	_	_
7	which	which	PRON	WDT	_	8	nsubj	_	_	_	_
8	leaked	leak	VERB	VBD	_	5	acl:relcl	_	SpaceAfter=No	_	_
9	,	,	PUNCT	,	_	8	punct	_	_	_	_
10	in	in	ADP	IN	_	11	case	_	_	_	_
11	Leeds	Leeds	PROPN	NNP	_	2	obl	_	SpaceAfter=No	_	ARGM-LOC
12	.	.	PUNCT	.	_	2	punct	_	_	_	_

"""


def test_questions_are_made_from_a_verbs_arguments(tmp_path):
    (path := tmp_path / "train.up.conllu").write_text(TREE * 1000)
    passages = list(gold_passages(read_treebank(path)))
    paragraphs = role_questions(passages, words_of(Engine().language), random.Random(0))
    made = {question for paragraph in paragraphs for question in paragraph.questions}
    assert SquadQuestion("Who sold the old car?", ("Ann",)) in made
    assert SquadQuestion("Where did Ann sell the old car?", ("in Leeds",)) in made
    assert SquadQuestion("Why did Ann sell the old car?", ()) in made
    assert SquadQuestion("What did someone sell?", ("the old car",)) in made


def test_a_clause_takes_what_it_lacks_from_the_clause_around_it():
    (sentence,) = Engine().analyze("In Leeds, Ann pressed the red button to open the gate.")
    clauses = Clauses(PassageReader().read(sentence), longest=3)
    _, opening = (each for each in clauses.by_word.values() if each.predicate.kind == "verb")
    implied = {each.slot: each.text for each in clauses.implied(opening)}
    assert implied == {"How": "pressed the red button", "Where": "In Leeds"}


def paragraphs():
    for number in range(150):
        name, other = (("Ann", "Tom", "Eve", "Sam")[(number + n) % 4] for n in (0, 1))
        text = f"{name} painted {number + 2} doors. {other} sang in {1800 + number}."
        asked = [("Who painted the doors?", name), (f"When did {other} sing?", str(1800 + number))]
        asked += [("Who sang?", "nobody at all")] if number % 5 == 0 else []
        yield Paragraph(str(number), text, tuple(SquadQuestion(q, (a,)) for q, a in asked))


def test_a_paragraph_with_an_unanswerable_question_is_held_out():
    paragraph = Paragraph("", "Ann sang.", (SquadQuestion("Who left?", ()),))
    texts = list(studied([paragraph], Engine()))
    assert split(texts) == ([], texts)


def test_a_trained_ranker_answers_what_it_was_taught(tmp_path):
    pytest.importorskip("torch")
    tables = shutil.copytree(COMPILED, tmp_path / "tables")
    (tables / "en" / "answers" / "ranker.npz").unlink()
    engine = Engine(tables=tables)
    build_ranker(list(studied(list(paragraphs()), engine)), engine.language, epochs=8)
    assert np.isfinite(np.load(tables / "en" / "answers" / "calibration.npy")).all()
    base = KnowledgeBase(engine=engine)
    base.tell("Lena painted 7 doors. Omar sang in 1999.")
    assert base.ask("Who painted the doors?")[0].text == "Lena"
