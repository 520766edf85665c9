import csv
import gzip
import io
import json
import signal
import subprocess
import sys
import unicodedata
from pathlib import Path

import nltk
import pytest

TEXT = "The café sold Ann a cake.\n\nShe didn’t eat it.\n"
COMMAND = [sys.executable, "-m", "semantics", "analyze", "--lines", "--format", "json", "--file"]


def records(outcome):
    assert outcome.status == 0, outcome.err
    return [json.loads(line) for line in outcome.out.splitlines()]


@pytest.fixture
def analyze(cli):
    return lambda *flags, **more: cli("analyze", "--format", "json", *flags, **more)


def test_offsets_lead_back_to_the_input(analyze):
    for record in records(analyze("--file", "-", stdin=TEXT)):
        for token in record["tokens"]:
            assert TEXT[record["start"] :][token["start"] : token["end"]] == token["text"]


def test_lines_gives_a_result_for_every_line(analyze):
    text = "Ann left.\n\n🙂\n" + "word " * 400 + "\nGreat food\n"
    found = records(analyze("--lines", "--file", "-", stdin=text))
    assert [len(record["readings"]) > 0 for record in found] == [True, False, True, False, True]
    assert found[3]["problems"][0]["kind"] == "limit"


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (TEXT.encode("utf-8-sig"), []),
        (TEXT.replace("\n", "\r\n").encode(), []),
        (unicodedata.normalize("NFD", TEXT).encode(), []),
        (TEXT.encode("utf-16"), []),
        (("\ufeff" + TEXT).encode("utf-16-be"), []),
        (TEXT.encode("utf-16-le"), ["--encoding", "utf-16"]),
        (TEXT.encode("utf-32"), ["--encoding", "utf-32"]),
        (TEXT.encode("cp1252"), ["--encoding", "latin-1"]),
        (TEXT.encode("cp1252"), ["--encoding", "cp1252"]),
    ],
)
def test_ways_of_saving_a_file(analyze, data, flags):
    def words(*flags, stdin):
        return [
            r["readings"][0]["words"] for r in records(analyze("--file", "-", *flags, stdin=stdin))
        ]

    assert words(*flags, stdin=data) == words(stdin=TEXT)


@pytest.mark.parametrize(
    ("flags", "stdin", "message"),
    [
        ([], b"", "give either"),
        (["--file", "missing.txt"], b"", "cannot read missing.txt: No such file"),
        (["--file", "."], b"", "Is a directory"),
        (["--file", "-"], TEXT.encode("utf-16-le"), "--encoding utf-16"),
        (["--file", "-"], b"%PDF-1.7\n%\xe2\xe3", "is a PDF file"),
        (["--file", "-"], b"PK\x03\x04\x14\x00", "is a Word or Excel file"),
        (["--file", "-"], TEXT.encode("cp1252"), "--encoding cp1252"),
        (["--file", "-"], b"\x7fELF\x00\x01", "binary"),
        (["--file", "-", "--encoding", "klingon"], b"", "unknown encoding"),
        (["--file", "-", "--input", "jsonl"], b'{"txt": "a"}', "did you mean 'txt'"),
        (["--file", "-", "--input", "jsonl"], b"a, b", "line 1 is not JSON"),
        (["a", "--jobs", "0"], b"", "jobs must be"),
        (["a", "--without", "syntax"], b"", "invalid choice"),
    ],
)
def test_bad_input_gets_one_message(analyze, flags, stdin, message):
    outcome = analyze(*flags, stdin=stdin)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


def test_results_before_a_bad_line_are_kept(analyze):
    outcome = analyze("--lines", "--file", "-", stdin=b"Ann left.\nTom \xff left.\n")
    assert (outcome.status, outcome.out.count("\n")) == (2, 1)
    assert "line 2" in outcome.err


def test_several_files_gzip_and_json_lines(analyze, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.jsonl").write_text(
        '{"key": "x", "body": "Ann left. Tom stayed."}\n\n{"key": 7, "body": ""}'
    )
    Path("b.jsonl.gz").write_bytes(gzip.compress(b'{"key": null, "body": "It rained."}\n'))
    flags = ("--text-field", "body", "--id-field", "key")
    found = records(analyze(*flags, "--file", "a.jsonl", "b.jsonl.gz"))
    assert [(record["source"], record["id"], record["text"]) for record in found] == [
        ("a.jsonl", "x", "Ann left."),
        ("a.jsonl", "x", "Tom stayed."),
        ("a.jsonl", 7, ""),
        ("b.jsonl.gz", None, "It rained."),
    ]


def test_no_csv_cell_is_a_formula(cli):
    record = json.dumps({"id": "=1+1", "text": '@ann sold "=cmd()" to +Tom.'})
    rows = list(
        csv.reader(io.StringIO(cli("analyze", record, "--input", "jsonl", "--format", "csv").out))
    )
    assert rows[1][rows[0].index("id")] == "'=1+1"
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_a_tree_reads_into_nltk(cli):
    tree = nltk.Tree.fromstring(cli("analyze", "Ann (my aunt) left.", "--format", "tree").out)
    assert tree.leaves() == ["Ann", "-LRB-", "my", "aunt", "-RRB-", "left", "."]


def test_explain_shows_cues_paths_and_overlap(cli):
    out = cli("analyze", "She ate the bass that he caught in the lake.", "--explain").out
    assert all(part in out for part in ("cues: position subject", "(eat-food): ", "; shares "))


def test_the_table_holds_nothing_that_a_terminal_obeys(cli):
    assert "\x1b" not in cli("analyze", "Ann \x1b[2Jsold \x1b]0;x\x07 it.", "--explain").out


@pytest.mark.parametrize(("stop", "status"), [("close", 141), ("interrupt", 130)])
def test_a_pipe_is_answered_line_by_line_and_stops_quietly(stop, status):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "-"], text=True, **pipes) as process:
        print("Ann left.", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["text"] == "Ann left."
        if stop == "close":
            process.stdout.close()
            print("Tom stayed.", file=process.stdin, flush=True)
        else:
            process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (status, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, "-"], input=b"Ann left.", stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (2, b"semantics: output: No space left on device\n")


def test_lookup_names_the_nearest_word(cli):
    assert "must be food" in cli("lookup", "ate").out
    assert "did you mean 'elephant'" in cli("lookup", "elephnat").err


def test_a_formula_that_is_too_deep_costs_only_its_own_line(cli):
    text = "He said that " * 99 + "it rained.\nAnn left.\n"
    outcome = cli("analyze", "--lines", "--format", "logic", "--file", "-", stdin=text)
    assert (outcome.status, outcome.out.count("\n")) == (0, 2)
    assert "leave" in outcome.out.splitlines()[1]


@pytest.mark.parametrize(
    "command", [["analyze"], ["find", "buy()"], ["tell", "--store", "s.db"], ["ask", "?", "--text"]]
)
def test_a_files_name_is_not_taken_for_the_text(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Path("my notes.txt").write_text("Ann bought a van.")
    outcome = cli(*command, "my notes.txt")
    assert outcome.status == 2 and "write --file 'my notes.txt'" in outcome.err
    assert not Path("s.db").exists()


def test_a_text_without_quotes_gets_a_hint(cli):
    assert "in quotes; see `semantics analyze --help`" in cli("analyze", "Ann", "left").err


def test_a_sense_is_looked_up_by_any_of_its_names(cli):
    (entry,) = records(cli("lookup", "auto.n.01", "--format", "json"))
    assert [sense["sense"] for sense in entry["senses"]] == ["car.n.01"]
