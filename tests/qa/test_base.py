import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import InputError, KnowledgeBase
from semantics.errors import SourceExistsError
from semantics.qa import Told
from semantics.qa.store.database import Store

STORY = "Mary gave John a book. He put it on the shelf."
TABLES = ("sources", "sentences", "analyses", "postings", "changes")


def sizes(path):
    with closing(sqlite3.connect(path)) as db:
        return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in TABLES]


@pytest.fixture
def path(tmp_path):
    with KnowledgeBase(tmp_path / "facts.db") as base:
        base.tell(STORY, "story")
    return tmp_path / "facts.db"


@pytest.mark.parametrize("text", [STORY, "\ufeff😀\r\n\r\n" + STORY.replace(". ", ".\r\n")])
def test_evidence_points_into_the_text_as_told(base, text):
    base.tell(text, "story")
    (answer,) = base.ask("Who put the book on the shelf?")
    evidence, named = answer.evidence
    assert named.sentence.endswith("Mary gave John a book.")
    assert (answer.text, evidence.source) == ("John", "story")
    assert text[evidence.start : evidence.end] == evidence.sentence == "He put it on the shelf."
    assert text[slice(*evidence.span)] == "He"
    assert "“He” is “John”" in answer.steps
    assert 0 < answer.confidence <= 1


def test_unnamed_texts_continue_one_another_across_openings(tmp_path):
    for text in ("Ann bought a lamp.", "She took it to the attic."):
        with KnowledgeBase(tmp_path / "facts.db") as base:
            base.tell(text)
    with KnowledgeBase(tmp_path / "facts.db") as base:
        assert base.ask("Where is the lamp?")[0].text == "in the attic"


def test_a_named_text_stands_alone(base):
    base.tell("Ann bought a lamp.")
    base.tell("She walked to the attic.", "other")
    assert base.ask("Where is Ann?") == []


def test_an_unnamed_text_can_stand_alone_for_good(base):
    base.tell("Ann bought a lamp.")
    base.tell("She stole the money.", continues=False)
    base.tell("Eve sang.", continues=False)
    assert base.tell("She stole the ring.").status == "added"
    for _ in range(2):
        assert base.ask("What did Ann steal?") == base.ask("What did Eve steal?") == []
        base.reanalyze()


def test_forgetting_a_text_does_not_join_those_around_it(base):
    base.tell("Ann bought a lamp.")
    base.tell("It rained.", "weather")
    base.tell("She stole the money.")
    base.forget("weather")
    base.reanalyze()
    assert base.ask("What did Ann steal?") == []


def test_each_record_is_a_source_under_the_name_of_the_whole(base):
    table = 'id,text\na,Ann sang.\nb,"She left, and Tom danced."\n'
    assert base.tell(table, "notes.csv") == Told("notes.csv", 2, 3, True, "added")
    assert base.sources() == ["notes.csv#a", "notes.csv#b"]
    assert base.ask("Who danced?")[0].evidence[0].span == (14, 17)
    assert base.ask("Did Ann leave?") == []
    assert base.tell(table, "notes.csv").status == "unchanged"
    assert base.tell("id,text\nc,Eve sang.\n", "notes.csv").status == "replaced"
    assert base.sources() == ["notes.csv#c"]
    with pytest.raises(InputError, match=r"did you mean 'notes\.csv'"):
        base.forget("notes.cvs")
    base.forget("notes.csv")
    assert base.sources() == []
    with pytest.raises(InputError, match="two records have the id 1"):
        base.tell('{"id": 1, "text": "Hi."}\n' * 2, layout="jsonl")


def test_a_text_is_read_again_in_the_layout_that_it_was_told_in(base):
    base.tell("Ann sold the car\nTom left\n", "notes", "lines")
    base.reanalyze()
    assert base.ask("Who left?")[0].evidence[0].sentence == "Tom left"


def test_telling_a_source_again_replaces_it(path):
    before = sizes(path)
    with KnowledgeBase(path) as base:
        told = base.tell(STORY, "story", replace=False)
        assert (told.changed, told.status) == (False, "unchanged")
        with pytest.raises(SourceExistsError, match="already has a text named 'story'"):
            base.tell("Mary put the book in the bag.", "story", replace=False)
        assert sizes(path) == before
        assert base.tell("Mary put the book in the bag.", "story").status == "replaced"
        assert [answer.text for answer in base.ask("Where is the book?")] == ["in the bag"]
        assert base.ask("Who gave John a book?") == []


def test_forgetting_restores_the_earlier_state_and_leaves_no_trace(path):
    before = sizes(path)
    with KnowledgeBase(path) as base:
        base.tell("Tom took the book to the observatory.", "later")
        assert base.ask("Where is the book?")[0].text == "in the observatory"
        base.forget("later")
        assert base.ask("Where is the book?")[0].text == "on the shelf"
        with pytest.raises(InputError, match="did you mean 'story'"):
            base.forget("stroy")
    assert sizes(path) == before
    assert b"observatory" not in path.read_bytes()


def test_a_failed_tell_changes_nothing(path, monkeypatch):
    before, fill = sizes(path), Store.fill

    def interrupted(*arguments):
        fill(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(Store, "fill", interrupted)
    with KnowledgeBase(path) as base:
        with pytest.raises(KeyboardInterrupt):
            base.tell("Ann sang. Tom danced.", "story")
        assert base.text("story") == STORY
    assert sizes(path) == before


def test_a_killed_writer_loses_nothing_acknowledged_and_blocks_no_reader(path):
    script = """
import sys, semantics
from semantics.qa.store.database import Store
base, fill = semantics.KnowledgeBase(sys.argv[1]), Store.fill
base.tell("Ann sang.", "kept")
Store.fill = lambda *a: (fill(*a), print("writing", flush=True), input())
base.tell("Tom sang.", "lost")
"""
    command = [sys.executable, "-c", script, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        try:
            assert writer.stdout.readline().strip() == b"writing"
            with KnowledgeBase(path) as reader:
                assert [answer.text for answer in reader.ask("Who sang?")] == ["Ann"]
        finally:
            writer.kill()
    with KnowledgeBase(path) as base:
        assert base.sources() == ["story", "kept"]


def test_writers_take_turns_on_a_new_store(tmp_path):
    def tell(number):
        with KnowledgeBase(tmp_path / "new.db") as base:
            base.tell(f"Ann bought {number} lamps.", str(number))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(tell, range(2, 10)))
    with KnowledgeBase(tmp_path / "new.db") as base:
        assert sorted(base.sources()) == list("23456789")


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "not a store"),
        ("PRAGMA application_id = 0", "not a store"),
        ("PRAGMA user_version = 3", "format 3.*upgrade"),
    ],
)
def test_other_files_are_refused_untouched(path, script, message):
    if script:
        with closing(sqlite3.connect(path)) as db:
            db.execute(script)
    else:
        path.write_text("My notes.\n" * 50)
    content = path.read_bytes()
    with pytest.raises(InputError, match=message):
        KnowledgeBase(path)
    assert path.read_bytes() == content
    assert list(path.parent.iterdir()) == [path]


def test_reanalysis_gives_the_same_facts(base):
    base.tell("Ann bought a lamp.")
    base.tell("She sold it.")
    base.tell(STORY, "story")
    before = list(base.facts())
    base.reanalyze()
    assert list(base.facts()) == before


def test_facts_export_as_json_and_as_a_graph(base):
    base.tell(STORY)
    gave, put = json.loads(json.dumps(list(base.facts())))
    assert (gave["predicate"], put["predicate"]) == ("give", "put")
    assert set(base.graph().predecessors("book")) == {gave["id"], put["id"]}


@pytest.mark.parametrize(
    "bad", ["", " \n", None, b"Who?", "a\0b", "\ud800", "x" * 20_000_001], ids=range(7)
)
def test_bad_input_is_refused(base, bad):
    for method in (base.tell, base.ask, base.forget):
        with pytest.raises(InputError):
            method(bad)
    assert base.sources() == []


WORDS = (
    "who what where how many whose which is was did not Ann it they there the a of to in before "
    "than and or north gave put book shelf two 's , ( ? yesterday do happened"
)
SOUP = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9).map(" ".join)


@given(SOUP, SOUP)
def test_any_words_give_answers_that_point_into_the_text(text, question):
    with KnowledgeBase() as base:
        base.tell(f"{STORY} {text}", "all")
        for answer in base.ask(f"{question} Ann") + base.ask(f"What {question}"):
            assert answer.text
            for each in answer.evidence:
                assert each.start <= each.span[0] < each.span[1] <= each.end
                assert base.text("all")[each.start : each.end] == each.sentence


def test_a_sentence_in_another_language_is_kept_but_gives_no_facts(base):
    told = base.tell("राम ने किताब पढ़ी।", "hindi")
    assert (told.sentences, told.facts, list(base.facts())) == (1, 0, [])
