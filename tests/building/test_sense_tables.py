"""The step that learns the sense tables, on a few made-up sentences."""

import shutil

import numpy as np
import pytest

from semantics.corpora.meaning_bank import Meaning, Sense
from semantics.runtime.tables import COMPILED, Table
from semantics.senses.evidence import KINDS

pytest.importorskip("scipy")
pytest.importorskip("networkx")

from semantics.build.semcor import SenseLabel, SenseSentence, everyday_sentences
from semantics.build.senses.encodings import Encodings, vocabulary_of
from semantics.build.senses.labelled import analysed, joined
from semantics.build.senses.regression import fit_collocations

# The labels go against English, so only what is learned here can get them right.
LESSONS = {"They painted the crane .": "crane.n.05", "They fed the crane .": "crane.n.04"}
WORDS = ["crane", "feed", "paint", "the", "they"]


def corpus(language, copies=12):
    sentences = []
    for number, (text, sense) in enumerate([*LESSONS.items()] * copies):
        label = SenseLabel(3, 4, "crane", "n", language.wordnet.synset(sense), False)
        sentences.append(SenseSentence(f"text {number}", number < 8, text.split(), [label]))
    return analysed(language, sentences)


def test_collocations_favour_the_senses_that_were_seen(engine):
    batches = corpus(engine.language)
    assert set(joined(batches).ranks) == {3, 4}
    keys, ranks, strengths = fit_collocations(batches, engine.language.wordnet)
    assert set(ranks[strengths > 0]) == {3, 4}
    assert list(keys) == sorted(keys)


def test_senses_that_a_name_only_implies_are_left_out(engine):
    language = engine.language
    senses = [Sense((0, 3), "male", "n", "male.n.02"), Sense((4, 7), "run", "v", "run.v.01")]
    (sentence,) = everyday_sentences(
        [Meaning("Tom ran.", [], senses)],
        language.splitter.tokenizer,
        language.morphology,
        language.wordnet,
    )
    assert [(label.start, label.lemma) for label in sentence.labels] == [(1, "run")]


def test_the_tables_that_are_written_rank_senses_as_taught(engine, tmp_path):
    pytest.importorskip("torch")
    from semantics import Engine
    from semantics.build.senses.evidence_tables import SenseCorpora, SenseTables

    for folder in COMPILED.iterdir():
        if folder.name != "senses":
            (tmp_path / folder.name).symlink_to(folder)
    shutil.copytree(COMPILED / "senses", tmp_path / "senses")
    language, rng = engine.language, np.random.default_rng(0)
    rows = np.zeros(len(language.wordnet.names), np.uint16)
    rows[language.wordnet.synsets("crane", "n")] = range(1, 6)
    glosses, words = rng.normal(0, 0.05, (6, 5, 128)), rng.normal(0, 0.05, (len(WORDS), 256))
    encodings = Encodings(rows, glosses.astype("f2"), np.zeros((6, 2), "f4"), words.astype("f4"))
    vocabulary = vocabulary_of(WORDS, language.wordnet, language.relations)
    batches = corpus(language)
    tables = SenseTables(language, encodings, vocabulary, np.ones(len(WORDS)))
    tables.write(SenseCorpora(batches, [], batches), Table(tmp_path / "senses"))

    assert Table(tmp_path / "senses").array("weights").shape == (4, len(KINDS))
    taught = Engine(tables=tmp_path)
    assert {text: taught.analyze(text)[0].best.words[3].sense for text in LESSONS} == LESSONS
