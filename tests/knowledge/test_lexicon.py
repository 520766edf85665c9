import contextlib
import fnmatch
import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import Engine, RuleError, Source
from semantics.knowledge.lexicon import Lexicon
from semantics.runtime.tables import LEXICON

ABBREVIATION = '[lexicon.text.tokens]\ntitles = ["Subinsp"]'


def english(text):
    return Lexicon(["en"], [Source("mine.toml", text)])


def word_lists(table, path):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from word_lists(value, (*path, key))
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            yield (*path, key)


FILES = [p for p in sorted(LEXICON.glob("*/*.toml")) if p.stem != "roles"]


@pytest.mark.parametrize("file", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_word_list_can_be_extended(file):
    folders, marks = [file.parent.name], tomllib.loads(file.read_text(encoding="utf-8"))
    for path in word_lists(Lexicon(folders)[file.stem], (file.stem,)):
        text = f'lexicon.{".".join(map(json.dumps, path))} = ["blick blick"]'
        tables = [".".join(path[1:end]) for end in range(2, len(path) + 1)]
        if any(fnmatch.filter(tables, pattern) for pattern in marks.get("fixed", ())):
            with pytest.raises(RuleError, match="no word list"):
                Lexicon(folders, [Source("mine.toml", text)])
            continue
        before, after = Lexicon(folders), Lexicon(folders, [Source("mine.toml", text)])
        for key in path:
            before, after = before[key], after[key]
        assert after in ([*before, "blick blick"], [*before, "blick_blick"])


def test_a_longer_list_changes_the_analysis(engine):
    text = "They met Subinsp. Baker there."
    assert len(engine.analyze(text)) == 2
    assert len(Engine([Source("mine.toml", ABBREVIATION)]).analyze(text)) == 1


def test_an_added_verb_counts_before_the_built_in_lists():
    engine = Engine([Source("mine.toml", '[lexicon.stance]\nreporting = ["know"]')])
    assert engine.analyze("Ann knew that Tom won.")[0].best.frames[1].stance == "reported"


def test_a_word_can_be_removed():
    lexicon = english('[lexicon.text.tokens]\ntitles = { add = "subinsp", remove = ["Dr"] }')
    assert {"subinsp", "dr", "mr"} & set(lexicon["text"]["tokens"]["titles"]) == {"subinsp", "mr"}


def test_a_table_of_words_takes_new_keys():
    assert english('[lexicon.text.lemmas.VERB]\nget = ["gotta"]')["text"]["lemmas"]["VERB"]["get"]


def test_engines_share_the_stages_that_their_rules_leave_alone(engine):
    rules = '[lexicon.checks.nouns]\nplural = ["kine"]'
    other = Engine([Source("mine.toml", rules)]).language
    assert other.parser is engine.language.parser
    assert other.checks is not engine.language.checks


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[lexicon.txet.tokens]", "line 1: unknown lexicon file 'txet'; did you mean 'text'"),
        ("# tokns\n[lexicon.text.tokns]", "line 2: unknown key 'tokns'; did you mean 'tokens'"),
        ('[lexicon.text.tokens]\n\ntitels = ["x"]', "line 3: .*did you mean 'titles'"),
        ("[lexicon.text.tokens]\ntitles = [1]", "line 2: 1 does not fit in titles"),
        ('[lexicon.text.tokens]\ntitles.remove = [\n"mr",\n"proff"]', "line 4: .*mean 'prof'"),
        ('[[lexicon.syntax.pronouns]]\nwords = ["xe"]\ncaes = "x"', "line 3: .*mean 'case'"),
        ('[lexicon.syntax.pronouns]\nwords = ["xe"]', "line 1: .*double brackets"),
        ('[[lexicon.syntax.pronouns]]\nwords = ["xe"]\ncase = "nomnative"', "line 3: .*nominative"),
        ('[lexicon.text.tokens]\nfused = ["gimme"]', "line 2: .*has several words"),
        ("[lexicon.roles]", r"line 1: .*\[\[rule\]\]"),
    ],
)
def test_faults_are_reported_with_their_line(text, message):
    with pytest.raises(RuleError, match=f"mine.toml, {message}"):
        english(text)


PLACES = ["text", "text.tokens", "text.tokens.titles", "text.lemmas.VERB.x", "syntax.pronouns"]
VALUES = ["1", "true", '""', "[]", "[1]", '[["a"]]', "{}", "[{}]", "[{ words = 1 }]", "1979-05-27"]


@given(st.sampled_from(PLACES), st.sampled_from(VALUES))
def test_any_value_loads_or_is_refused_clearly(place, value):
    with contextlib.suppress(RuleError):
        titles = english(f"lexicon.{place} = {value}")["text"]["tokens"]["titles"]
        assert all(isinstance(title, str) and title for title in titles)
