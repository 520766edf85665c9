import gzip
import json

import pytest

from semantics import InputError, methods
from semantics.corpora.treebanks import read_treebank
from semantics.evaluate import evaluate

PROPOSITIONS = """\
# sent_id = stories-one-0001
# text = Paul intends to leave.
1|Paul|Paul|PROPN|NNP|_|2|nsubj|2:nsubj;4:nsubj:xsubj|_|_|ARG0|ARG0
2|intends|intend|VERB|VBZ|_|0|root|0:root|_|intend.01|V|_
3|to|to|PART|TO|_|4|mark|4:mark|_|_|_|_
4|leave|leave|VERB|VB|_|2|xcomp|2:xcomp|SpaceAfter=No|leave.11|ARG1|V
5|.|.|PUNCT|.|_|2|punct|2:punct|_|_|_|_

# genre = news
1|She|she|PRON|PRP|_|2|nsubj|_|_|_|ARG0
2|broke|break|VERB|VBD|_|0|root|_|_|break.01|V
3|cups|cup|NOUN|NNS|_|2|obj|_|_|_|ARG1
4|and|and|CCONJ|CC|_|5|cc|_|_|_|_
5|plates|plate|NOUN|NNS|_|3|conj|_|_|_|_
""".replace("|", "\t").replace(";", "|")
TREE = """(TOP (S (NP (PRP She))
(VP (VBD said) (SBAR (IN that) (S (NP (PRP he)) (VP (VBD left))))) (. .)))"""
XML = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en" source="mine"><text id="d0"><sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf>
<instance id="t0" lemma="giraffe" pos="NOUN">giraffe</instance>
<instance id="t1" lemma="eat" pos="VERB">ate</instance>
</sentence></text></corpus>"""


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        data = text.encode()
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return tmp_path / name

    return write


@pytest.fixture
def score(engine, write):
    return lambda task, text, **options: evaluate(
        task, write("gold", text), engine, **options
    ).values()


@pytest.mark.parametrize("gold_tokens", [False, True])
@pytest.mark.parametrize(
    ("task", "figure"),
    [("tags", "upos"), ("attachment", "las"), ("relations", "relations"), ("roles", "core")],
)
def test_plain_sentences_score_in_full(score, task, figure, gold_tokens):
    assert score(task, PROPOSITIONS, gold_tokens=gold_tokens)[figure] == 100


def test_a_wrong_label_costs_its_share(score):
    changed = PROPOSITIONS.replace("2\tobj\t_\t_\t_\tARG1", "2\tiobj\t_\t_\t_\tARG2")
    figures = score("attachment", changed)
    assert (figures["uas"], figures["las"]) == (100, 90)
    figures = score("roles", changed)  # `plates` is now an argument of its own, and wrong
    assert (figures["core recall"], figures["core precision"]) == (80, pytest.approx(400 / 6))


def test_version_1_labels_are_read(score):
    figures = score("attachment", PROPOSITIONS.replace("\tobj\t", "\tdobj\t"))
    assert figures["args"] == figures["las upgraded"] == 100


def test_files_as_people_save_them_read_alike(write):
    expected = read_treebank(write("a.conllu", PROPOSITIONS))
    assert [gold.genre for gold in expected] == ["stories", "news"]
    for name in ("b.conllu", "b.conllu.gz"):
        assert (
            read_treebank(write(name, "\ufeff" + PROPOSITIONS.replace("\n", "\r\n") + "\r\n"))
            == expected
        )


def test_a_fused_word_keeps_its_typed_form(write):
    rows = ["1-2\tdu", "1\tde", "2\tle", "3\tpain"]
    (gold,) = read_treebank(write("fr.conllu", "".join(row + "\t_" * 8 + "\n" for row in rows)))
    assert (gold.text, gold.spans) == ("du pain", [(0, 2), (2, 2), (3, 7)])


def test_relations_are_scored_up_the_hierarchy(score):
    listed = ["(ncsubj intends Paul _)", "(ccomp to intend leave)", "(ncsubj leave Paul _)"]
    figures = score("relations", "\n".join(["Paul intends to leave.", *listed]))
    assert figures["relations"] == pytest.approx(200 / 3)
    assert (figures["ncsubj"], figures["ccomp"], figures["clausal"]) == (100, 0, 100)


def test_the_engines_phrases_are_scored(score):
    assert score("brackets", TREE)["unlabelled recall"] == 100
    assert score("clauses", TREE)["clauses"] == 100
    figures = score("chunks", "The DT B-NP\ndog NN I-NP\nslept VBD B-ADJP\n. . O\n")
    assert (figures["chunks"], figures["NP"], figures["VP"]) == (50, 100, 0)


def test_a_model_is_scored_in_the_engines_place(score, write, tmp_path):
    trees, path = methods.read_trees(write("train.mrg", TREE)), tmp_path / "model.json"
    methods.train_pcfg(trees).save(path)
    assert score("brackets", TREE, model=path)["labelled"] == 100
    with pytest.raises(InputError, match="holds a Pcfg"):
        score("clauses", TREE, model=path)


def test_trees_take_their_genres_from_conllu(engine, write):
    trees = write("trees.mrg", "(S (PRP She) (VBD broke) (NNS cups) (CC and) (NNS plates))")
    report = evaluate("clauses", trees, engine, genres_from=write("a.conllu", PROPOSITIONS))
    assert list(report.by_genre()) == ["news"]


def test_senses_find_the_key_beside_the_corpus(engine, write):
    corpus = write("mine.data.xml.gz", XML)
    with pytest.raises(InputError, match="--key"):
        evaluate("senses", corpus, engine)
    write("mine.gold.key.txt.gz", "t0 dog.n.01 giraffe.n.01\nt1 corrode.v.01\n")
    figures = evaluate("senses", corpus, engine).values()
    assert figures == {"all": 50, "first sense": 50, "noun": 100, "verb": 0}


def test_mean_recall_weighs_the_senses_alike(write, tmp_path):
    instance = '<instance><answer senseid="{}"/><head><wf pos="NN">line</wf></head></instance>'
    samples = write("line.pos", "<corpus>" + "".join(map(instance.format, "aaab")))
    model = methods.train_sense_classifier(methods.read_samples(samples), "most-frequent")
    model.save(tmp_path / "model.json")
    figures = evaluate("samples", samples, model=tmp_path / "model.json").values()
    assert (figures["accuracy"], figures["mean recall"]) == (75, pytest.approx(50))


def test_coverage_needs_no_gold(score):
    figures = score("coverage", "The dog slept. The dogs sleeps.\n")
    assert (figures["complete"], figures["grammatical"], figures["mean tokens"]) == (100, 50, 4)


def test_languages_are_tested_on_what_training_did_not_see(write):
    files = [write("a.txt", "abba " * 80 + "xyyx " * 20), write("x.txt", "xyyx " * 100)]
    genres = evaluate("languages", files).by_genre()
    assert [genres[name].values()["50 characters"] for name in "ax"] == [0, 100]


def test_the_command_compares_runs_and_checks_floors(cli, write, tmp_path):
    command, run = ("evaluate", "roles", write("a.conllu", PROPOSITIONS)), tmp_path / "run.json"
    assert cli(*command, "--save", run, "--need", "core=100").status == 0
    rule = '[[rule]]\nname = "mine"\nwhen = { position = "object", verb = "break" }\nrole = "topic"'
    changed = (*command, "--rules", write("mine.toml", rule), "--against", run, "--by-genre")
    found = json.loads(cli(*changed, "--format", "json").out)
    assert found["genres"]["news"]["figures"]["thematic"]["difference"]["value"] < 0
    assert found["genres"]["stories"]["figures"]["thematic"]["difference"]["p"] == 1
    assert cli(*changed, "--need", "thematic=100").status == 1
    mislabelled = write("b.conllu", PROPOSITIONS.replace("_\tARG1\n", "_\tARG3\n"))
    outcome = cli("evaluate", "roles", mislabelled, "--need", "core=100", "--show", "5")
    assert (outcome.status, outcome.out.splitlines()[-1]) == (1, "She broke cups and plates")


@pytest.mark.parametrize(
    ("line", "text", "message"),
    [
        ("attachment", "", "no sentences"),
        ("attachment", "Just some text.", "line 1"),
        ("attachment", "1\tHello" + "\t_" * 8, "no trees"),
        ("attachment --genre new", PROPOSITIONS, "did you mean 'news'"),
        ("attachment --longest 1", PROPOSITIONS, "no sentence is left"),
        ("attachment --limit 0", PROPOSITIONS, "whole number"),
        ("roles", "1\tHello" + "\t_" * 8, "no propositions"),
        ("roles", PROPOSITIONS.replace("\tARG0\tARG0", ""), "a column for each predicate"),
        ("relations", "Go.\n(subject go you)", "unknown relation"),
        ("senses", "Just some text.", "not XML"),
        ("brackets", "(S (NN a)", "never closed"),
        ("samples", "a\tb", "give --model"),
        ("coverage", "\n", "no sentence"),
    ],
)
def test_bad_input_gets_one_message(cli, write, line, text, message):
    outcome = cli("evaluate", *line.split(), write("gold", text))
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
