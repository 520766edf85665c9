import json

import pytest

STORY = "Mary gave John a book.\r\nHe put it on the shelf.\r\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "story.txt").write_bytes(STORY.encode("utf-8-sig"))
    (tmp_path / "empty.txt").touch()
    return tmp_path


def test_a_file_is_told_once_asked_about_exported_and_forgotten(cli):
    tell = ("tell", "--store", "facts.db")
    assert cli(*tell, "--file", "story.txt").out == "story.txt: 2 sentences, 2 facts (added)\n"
    assert "unchanged" in cli(*tell, "--file", "story.txt").out
    out = cli("ask", "--store", "facts.db", "Where is the book?").out
    assert out.startswith("on the shelf")
    assert "story.txt:24-47: He put it on the shelf." in out
    exported = cli(*tell, "--export").out.splitlines()
    assert [json.loads(line)["predicate"] for line in exported] == ["give", "put"]
    assert cli(*tell, "--list").out == "story.txt\n"
    assert cli(*tell, "--forget", "story.txt").status == 0
    assert cli("ask", "--store", "facts.db", "Where is the book?").out == "(no answer found)\n"


def test_questions_are_read_a_line_at_a_time(cli):
    questions = "Who gave John a book?\n\nWho sold the car?\n"
    lines = cli("ask", "--text", STORY, "--format", "json", stdin=questions).out.splitlines()
    assert [[a["text"] for a in json.loads(line)["answers"]] for line in lines] == [["Mary"], []]


def test_control_characters_do_not_reach_the_terminal(cli):
    cli("tell", "--store", "facts.db", "--source", "a\x1b[2Jb", "Ann sang.")
    out = cli("ask", "--store", "facts.db", "--explain", "Who sang?").out
    assert out.startswith("Ann")
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask", "--store", "facts.db", "Who?"], "no store at facts.db"),
        (["ask", "Who?"], "--store"),
        (["ask", "--text", "Ann sang.", "?"], "no words"),
        (["ask", "--text", "Ann sang.", "--limit", "0", "Who sang?"], "1 or more"),
        (["tell", "--store", "facts.db", "--file", "missing.txt"], "cannot read"),
        (["tell", "--store", "facts.db", "--file", "story.txt", "empty.txt"], "is empty"),
        (["tell", "--store", "facts.db", " "], "is empty"),
        (["tell", "--store", "facts.db", "--date", "May", "Ann sang."], "date"),
        (["tell", "--store", "facts.db", "--list"], "no store"),
        (["tell", "--store", "story.txt", "Ann sang."], "not a store"),
        (["tell", "--store", "no/facts.db", "Ann sang."], "folder"),
        (["tell", "--store", ".", "Ann sang."], "not a file"),
    ],
)
def test_bad_usage_gets_one_message_and_makes_no_store(cli, folder, arguments, message):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
    assert not (folder / "facts.db").exists()


def test_a_question_may_follow_on_from_the_last(cli):
    text = "Mira founded Norvex. Mira lives in Orlen. Eve lives in Brisk."
    out = cli(
        "ask",
        "--text",
        text,
        "--format",
        "json",
        stdin="Who founded Norvex?\nwhere does she live\n",
    )
    assert "Orlen" in json.loads(out.out.splitlines()[1])["answers"][0]["text"]


def test_with_no_answer_the_nearest_sentence_is_offered_as_such(cli):
    ask = ("ask", "--text", "Tom did not sell the car.", "Who sold the car?")
    assert cli(*ask).out.splitlines() == [
        "(no answer found)",
        "  nearest sentence: text:0-25: Tom did not sell the car.",
    ]
    assert json.loads(cli(*ask, "--format", "json").out)["nearest"]["start"] == 0


def test_a_dated_source_is_searched_and_asked_alone(cli):
    for name, date, text in (
        ("new", "2024", "The fee is $15."),
        ("old", "2020-01", "The fee is $10."),
    ):
        cli("tell", "--store", "facts.db", "--source", name, "--date", date, text)
    ask = ("ask", "--store", "facts.db")
    assert cli(*ask, "What is the fee?").out.startswith("$15")
    assert cli(*ask, "--source", "old", "What is the fee?").out.startswith("$10")
    assert cli(*ask, "--source", "old", "--search", "fee").out == "old:0-15: The fee is $10.\n"
