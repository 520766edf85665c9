import json

import pytest

from semantics import InputError
from semantics.evaluate import evaluate


def paragraph(text, *asked):
    qas = [{"question": q, "answers": [{"text": a} for a in answers]} for q, *answers in asked]
    return {"context": text, "qas": qas}


@pytest.fixture
def squad(tmp_path):
    first = paragraph(
        "Mira Tolen founded the club. Tom did not join it.",
        ("Who founded the club?", "Mira Tolen"),
        ("Who founded the club?", "Tolen"),
        ("Who joined the club?",),
    )
    second = paragraph("Eve joined the club.")
    path = tmp_path / "dev.json"
    path.write_text(json.dumps({"data": [{"title": "Club", "paragraphs": [first, second]}]}))
    return path


def test_answers_are_scored_as_squad_scores_them(squad):
    values = evaluate("questions", squad).values()
    assert values["f1"] == pytest.approx(100 * (1 + 2 / 3) / 2)
    assert (values["exact"], values["silent"], values["passage"]) == (50, 100, 100)


def test_one_store_holds_every_paragraph(squad):
    assert evaluate("questions", squad, one_store=True).values()["silent"] == 0


@pytest.mark.parametrize("text", ["[1]", "{}", '{"data": [{"title": "x"}]}', "Ann sang."])
def test_another_format_is_refused(tmp_path, text):
    (path := tmp_path / "dev.json").write_text(text)
    with pytest.raises(InputError, match="not in SQuAD's format"):
        evaluate("questions", path)
