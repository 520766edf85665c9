"""Which language a sentence goes to, and which language a user's file is for."""

import json
import subprocess
import sys

import pytest

from semantics import Engine, SemanticsError
from semantics.knowledge.sources import Source

MIXED = "The child broke the toy. बच्चे ने खिलौना तोड़ा। मुलाने खेळणे तोडले. He cried."


def test_each_sentence_of_a_document_gets_its_own_language(engine):
    document = engine.analyze(MIXED)
    assert [sentence.lang for sentence in document] == ["en", "hi", "mr", "en"]
    assert [MIXED[s.start :].startswith(s.text) for s in document] == [True] * 4
    assert {sentence.best.frames[0].roleset for sentence in document[:3]} == {"break.01"}


@pytest.mark.parametrize(
    "text",
    [
        "Ram ate mango chutney",
        "Ravi met Sita in Delhi.",
        "slithy toves gyre gimble",
        "pizza pasta risotto gelato",
        "Jean Dupont, Rue de Rivoli",
        "me no like",
        "ne ko",
        "12:30 ...",
        "The word किताब means book.",
    ],
)
def test_short_or_odd_english_stays_english(sentence, text):
    assert sentence(text).lang == "en"


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("de", "Das Kind hat das Spielzeug zerbrochen."),
        ("es", "Los niños comen manzanas en la escuela."),
        ("ta", "குழந்தை பொம்மையை உடைத்தது."),
        ("ja", "子供はおもちゃを壊しました。"),
    ],
)
def test_another_language_is_flagged_and_given_no_frames(engine, sentence, lang, text):
    found = sentence(text)
    assert (found.lang, found.readings) == (lang, ())
    assert [problem.kind for problem in found.problems] == ["language"]
    assert engine.language_of(lang) is engine.language
    assert Engine(lang="en").analyze(text)[0].readings


def test_english_loads_nothing_of_the_other_languages():
    script = (
        "import sys, semantics; semantics.analyze('Zebras nibble acacia. The dog barked.');"
        "semantics.analyze('By samantha Fox. Extraordinary debit 20.4 mln vs 28.2 mln.');"
        "sys.exit('anyascii' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


RULE = """
[[rule]]
name = "in-marks-purpose"
when = { marker = ["men", "in"] }
role = "purpose"
"""
BOTH = "Ram slept in the house. राम घर में सोया।"


@pytest.mark.parametrize(("key", "changed"), [("", [True, False]), ('lang = "hi"', [False, True])])
def test_a_role_rule_is_for_one_language(key, changed):
    document = Engine(rules=[Source("mine.toml", key + RULE)]).analyze(BOTH)
    assert ["purpose" in sentence.best.frames[0] for sentence in document] == changed


def test_files_are_for_the_language_that_the_engine_is_given():
    engine = Engine(rules=[Source("mine.toml", RULE)], lang="hi")
    assert engine.analyze("राम घर में सोया।")[0].best.frames[0]["purpose"].rule == "in-marks-purpose"


def test_words_and_restrictions_hold_in_every_language():
    rules = """
    [words]
    "गुलगुला" = { is_a = "food.n.02" }
    [[restriction]]
    verb = "eat"
    role = "patient"
    must_be = ["edible_fruit.n.01"]
    """
    engine = Engine(rules=[Source("mine.toml", rules)])
    frame = engine.analyze("लड़के ने गुलगुला खाया।")[0].best.frames[0]
    assert frame["patient"].sense == "food.n.02"
    assert [violation.role for violation in frame.violations] == ["patient"]


def test_a_grammar_file_names_its_language_in_a_comment():
    grammar = Source("mine.lark", '// lang = "bn"\n%extend np: np amod{ADJECTIVE}\n')
    engine = Engine(grammars=[grammar])
    assert grammar in engine.language_of("bn").grammar_files
    assert grammar not in engine.language.grammar_files


@pytest.mark.parametrize(
    "files",
    [
        {"rules": [Source("mine.toml", 'lang = "hindi"')]},
        {"grammars": [Source("mine.lark", "// lang = hindi")]},
    ],
)
def test_an_unknown_language_in_a_file_is_refused(files):
    with pytest.raises(SemanticsError, match=r"mine\.\w+, line 1: unknown language 'hindi'"):
        Engine(**files)


@pytest.mark.parametrize("form", ["table", "json", "conllu", "tree", "logic", "html"])
def test_every_format_shows_every_language(cli, form):
    text = f"{MIXED} Das Kind hat das Spielzeug zerbrochen."
    outcome = cli("analyze", text, "--format", form, *["--explain"] * (form in ("table", "json")))
    assert outcome.status == 0
    assert "ड" in outcome.out


def test_given_conllu_columns_are_kept(cli):
    rows = ["राम\t_\tPROPN", "ने\t_\tADP", "आम\tआम्र\tNOUN", "खाया\t_\tVERB"]
    text = "".join(f"{n}\t{row}" + "\t_" * 6 + "\n" for n, row in enumerate(rows, 1))
    outcome = cli("analyze", "--file", "-", "--input", "conllu", "--format", "json", stdin=text)
    reading = json.loads(outcome.out)["readings"][0]
    assert reading["words"][2]["lemma"] == "आम्र"
    assert [a["role"] for a in reading["frames"][0]["arguments"]] == ["agent", "patient"]
