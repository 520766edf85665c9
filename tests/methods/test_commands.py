import gzip
import subprocess
import sys
from pathlib import Path

import pytest

LABELLED = "music\tShe plays bass in a band.\r\n\r\nfish\tHe caught a bass in the lake.\r\n"
TEXT = "They play the bass in a band. We fish for bass in the lake. " * 4


@pytest.fixture
def run(cli, tree_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bass.tsv").write_text(LABELLED, encoding="utf-8-sig")
    Path("text.txt").write_text(TEXT)
    return lambda line, *more: cli("methods", *line.split(), *more)


def test_senses_are_trained_and_applied(run):
    assert run("senses train bass.tsv --word Bass --output m.json").status == 0
    assert (
        run("senses classify --model m.json", "A bass from the lake").out
        == "fish\tA [bass] from the lake\n"
    )
    assert "holds a NaiveBayes" in run("senses show --model m.json").err


def test_bootstrapping_ends_in_a_file_that_analyze_loads(run, cli):
    seeds = "--seed bass.n.07=play --seed fish=fish --synset fish=bass.n.08"
    assert run(f"bootstrap text.txt --word bass {seeds} --export bass.toml").status == 0
    analysis = cli(
        "analyze", "The bass is in the lake.", "--rules", "bass.toml", "--format", "json"
    )
    assert '"bass.n.08"' in analysis.out


def test_self_training_prints_its_rules(run):
    assert "=> music" in run("bootstrap text.txt --word bass --examples bass.tsv").out


@pytest.mark.parametrize(
    "variant", ["--vertical 1 --horizontal all", "--splits in", "--lexicalised"]
)
def test_parsers_are_trained_and_applied(run, variant):
    assert run(f"pcfg train trees.mrg --output m.json.gz {variant}").status == 0
    tree = "(S (NP (DT the) (NN cat)) (VP (VBD slept)) (. .))\n"
    assert run("pcfg parse --model m.json.gz", "the cat slept.").out == tree


def test_the_engines_chunks_can_train_a_chunker(run):
    Path("chunks.txt").write_text(run("chunks find --iob --file text.txt").out)
    assert run("chunks train chunks.txt --output m.json").status == 0
    found = run("chunks find --model m.json", "We play the drum.")
    assert found.out == "[NP We] [VP play] [NP the drum] .\n"


def test_clauses_are_trained_and_applied(run):
    assert run("clauses train trees.mrg --output m.json").status == 0
    found = run("clauses find --model m.json", "He said that the dog slept.")
    assert found.out == "[S He said [S that the dog slept] .]\n"


@pytest.mark.parametrize("unit", ["words", "tags", "characters"])
def test_ngrams_score_and_generate(run, unit):
    assert run(f"ngrams train text.txt --unit {unit} --output m.json").status == 0
    good, bad, total = run(
        "ngrams score --model m.json --lines", "We fish for bass.\nbass. for We fish"
    ).out.splitlines()
    assert float(good.split()[0]) > float(bad.split()[0])
    assert total.startswith("perplexity")
    assert len(run("ngrams generate --model m.json --count 3").out.splitlines()) == 3


def test_languages_are_trained_and_applied(run):
    Path("xy.txt").write_text("xyyx yxyx")
    assert run("languages train text.txt xy.txt --output table").status == 0
    assert run("languages identify --model table --lines", "the band\nyxxy").out == "text\nxy\n"


def test_control_characters_do_not_reach_the_terminal(run):
    assert "\x1b" not in run("chunks find", "The \x1b[2J dog barks.").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "COMMAND"),
        ("pcfg train text.txt --output m.json", "has no trees"),
        ("pcfg train trees.mrg --output trees.mrg", "also an input"),
        ("pcfg train trees.mrg --output no/m.json", "folder that exists"),
        ("pcfg train trees.mrg --output m.json --splits tag-parent", "did you mean"),
        ("pcfg train trees.mrg --output m.json --no-bilexical", "add --lexicalised"),
        ("pcfg train cut.mrg.gz --output m.json", "cannot read cut.mrg.gz: Compressed file ended"),
        ("pcfg parse --model text.txt hello", "not a model"),
        ("chunks train text.txt --output m.json", "line 1"),
        ("senses train bass.tsv --output m.json", "--word"),
        ("senses train bass.tsv --word trout --output m.json", "line 1"),
        ("bootstrap text.txt --word trout --seed a=b --seed c=d", "does not have 'trout'"),
        ("bootstrap text.txt --word bass --seed play", "`=`"),
        ("ngrams train text.txt --order 0 --output m.json", "order must be"),
        ("languages identify hello --model nowhere", "no language table"),
    ],
)
def test_bad_input_gets_one_message(run, line, message):
    Path("cut.mrg.gz").write_bytes(gzip.compress(b"(S (NN a))")[:-6])
    outcome = run(line)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
    assert not Path("m.json").exists()


def test_importing_the_methods_loads_nothing_heavy():
    code = "import sys, semantics.cli.methods, semantics.cli.evaluate; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert "semantics.methods" in modules
    assert {"nltk", "sklearn", "numba", "lark"}.isdisjoint(modules)
