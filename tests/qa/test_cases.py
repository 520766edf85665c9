"""The model-labelled cases in examples/, and the tables of docs/questions.md."""

import json
import re
from pathlib import Path

import pytest

from semantics import KnowledgeBase

ROOT = Path(__file__).parents[2]
SMALL_WORDS = {"a", "an", "the", "in", "to", "at", "of", "and"}


def words(text):
    return set(re.findall(r"\w+", text.lower())) - SMALL_WORDS


def first_answer(texts, question):
    with KnowledgeBase() as base:
        for source, text in texts.items():
            base.tell(text, source)
        return next(iter(base.ask(question)), None)


@pytest.mark.parametrize(
    "name", ["answers.jsonl", "more-answers.jsonl", "misleading-answers.jsonl"]
)
def test_nearly_every_case_is_right_and_the_rest_are_unsure(name):
    """The ranker is learned, so the test allows for a few misses and names them."""
    cases = list(map(json.loads, (ROOT / "examples" / name).read_text("utf-8").splitlines()))
    wrong, sure_and_wrong = [], []
    for case in cases:
        answer = first_answer(case["texts"], case["question"])
        said = words(answer.text) if answer else set()
        is_unsure = not answer or answer.confidence < 0.5 or said == {"maybe"}
        golds = list(map(words, case["right"]))
        is_right = any(gold <= said and len(said) <= len(gold) + 3 for gold in golds)
        if not (is_right if golds else is_unsure):
            wrong.append((case["question"], answer))
            sure_and_wrong += [] if is_unsure else wrong[-1:]
    assert len(wrong) <= 0.05 * len(cases), wrong
    assert len(sure_and_wrong) <= 0.02 * len(cases), sure_and_wrong


def tables():
    """Each row of the page's tables that has texts, a question and what it gets."""
    page = (ROOT / "docs" / "questions.md").read_text("utf-8")
    for table in re.findall(r"(?:^\|.*\n)+", page, re.MULTILINE):
        header, _, *rows = (
            [cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()
        )
        for row in rows:
            cells = dict(zip(header, row, strict=False))
            texts = {
                name: cells[name] for name in ("The text says", "First", "Then") if name in cells
            }
            asked = {name: cell for name, cell in cells.items() if name.endswith("?")}
            asked = {cells["Question"]: cells["Answer"]} if "Question" in cells else asked
            yield from ((texts, question, expected) for question, expected in asked.items())


@pytest.mark.parametrize(("texts", "question", "expected"), list(tables()))
def test_the_manuals_tables_hold(texts, question, expected):
    answer = first_answer(texts, question)
    source = f", according to {answer.according_to}" if answer and answer.according_to else ""
    assert (answer.text + source if answer else "no answer") == expected
