"""`semantics build`, from an empty folder, on made-up sources in their makers' layouts."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from semantics import Engine, KnowledgeBase
from semantics.runtime.tables import COMPILED

pytestmark = pytest.mark.skipif(not find_spec("torch"), reason="it needs the build extra")

TEXTS = ["The key opened the door.", "The cat ate the fish.", "Ann sold a car to Tom."]


def names_of_tables(folder):
    return set(json.loads((folder / "manifest.json").read_text(encoding="utf-8"))["tables"])


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")
    command = [sys.executable, Path(__file__).with_name("tiny_build.py")]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return folder / "tables"


def test_the_build_makes_every_table_that_the_package_ships(tables):
    assert names_of_tables(tables) == names_of_tables(COMPILED)


def test_an_engine_runs_on_the_new_tables(tables):
    engine = Engine(lang="en", tables=tables)
    assert [frame.lemma for frame in engine.analyze(TEXTS[0])[0].best.frames] == ["open"]
    base = KnowledgeBase(engine=engine)
    base.tell(" ".join(TEXTS))
    assert base.search("fish")[0].sentence == TEXTS[1]


def test_a_new_scorer_gives_a_sentence_the_same_scores_in_any_batch(tables):
    scorer = Engine(lang="en", tables=tables).language.parser.scorer
    first, second, _ = (text.split() for text in TEXTS)
    assert (scorer([first, second]).arcs[: len(first)] == scorer([first]).arcs).all()
