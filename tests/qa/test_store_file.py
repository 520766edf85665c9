"""The store as a file: what forgetting leaves, damage, permissions, a full disk, older formats."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from semantics import InputError, KnowledgeBase
from semantics.engine import default_engine
from semantics.qa.store import connection

FORMAT_1 = Path(__file__).with_name("format-1.db")  # written by release 0.1; never regenerate it
NOBODY = 65534
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


def first(base, question):
    return next((answer.text for answer in base.ask(question)), None)


def copies(path, word):
    return sum(file.read_bytes().lower().count(word) for file in path.parent.iterdir())


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def path():
    """Not under `tmp_path`, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / "facts.db"


@pytest.fixture
def told(path):
    with KnowledgeBase(path) as base:
        base.tell("Mary gave John a book. He put it on the shelf.", "story")
        assert first(base, "Where is the book?") == "on the shelf"
    return path


@contextmanager
def permissions(path, of_file, of_folder):
    """Root may write anywhere, so it acts as another user meanwhile."""
    path.chmod(of_file)
    path.parent.chmod(of_folder)
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        path.parent.chmod(0o700)
        path.chmod(0o644)


def test_forgotten_words_are_in_no_file_while_the_store_is_open(path):
    with KnowledgeBase(path) as base, KnowledgeBase(path) as other:
        base.tell(" ".join(f"Ann hid {n} quokkagold coins." for n in range(2, 80)), "secret")
        base.tell(" ".join(f"Ann hid {n} quokkas." for n in range(2, 80)), "kept")
        assert other.sources() == ["secret", "kept"]
        assert copies(path, b"quokkagold")
        base.forget("secret")
        assert copies(path, b"quokkagold") == 0


def test_forgetting_waits_for_another_process_that_is_emptying_the_log(told, monkeypatch):
    one, refusals = connection.Connection.one, [1, 1]

    def busy_at_first(self, query, *values):
        return refusals.pop() if refusals and "checkpoint" in query else one(self, query, *values)

    monkeypatch.setattr(connection.Connection, "one", busy_at_first)
    with KnowledgeBase(told) as base:
        base.forget("story")
        assert not refusals and copies(told, b"shelf") == 0


def test_forgetting_says_so_if_a_reader_keeps_the_words_in_the_file(told, monkeypatch):
    monkeypatch.setattr(connection, "WAIT_SECONDS", 0.05)
    with KnowledgeBase(told) as base, closing(sqlite3.connect(told)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM sources").fetchall()
        with pytest.raises(InputError, match="may still hold its words"):
            base.forget("story")
        assert base.sources() == []


def test_forgotten_words_leave_the_texts_that_referred_to_them(path):
    with KnowledgeBase(path) as base:
        secret = base.tell("Wilhelmina bought a lamp.").source
        base.tell("She walked to the attic. Tom went to the hall.")
        base.tell("Tom went to the garden.", "later")
        assert first(base, "Where is Wilhelmina?") == "in the attic"
        base.forget(secret)
        assert copies(path, b"wilhelmina") == 0
        assert first(base, "Where is Tom?") == "in the garden"


def test_what_another_opening_forgot_is_not_referred_to(path):
    with KnowledgeBase(path) as base, KnowledgeBase(path) as other:
        secret = base.tell("Wilhelmina bought a lamp.").source
        base.tell("It rained.")
        other.forget(secret)
        base.tell("She walked to the attic.")
        assert copies(path, b"wilhelmina") == 0


@pytest.mark.parametrize("end", [1, 100, 4096, 9000, -4096, -1000, -1])
def test_a_truncated_store_is_refused_untouched(told, end):
    content = told.read_bytes()[:end]
    told.write_bytes(content)
    with pytest.raises(InputError, match="restore it from a copy"):
        KnowledgeBase(told)
    assert told.read_bytes() == content


def test_a_store_that_another_writer_makes_meanwhile_is_writable(path, monkeypatch):
    access = os.access

    def access_before_it_is_made(*arguments, **options):
        is_allowed = access(*arguments, **options)
        path.touch()
        return is_allowed

    engine = default_engine()
    monkeypatch.setattr(os, "access", access_before_it_is_made)
    with KnowledgeBase(path, engine) as base:
        base.tell("Ann sang.")
        assert first(base, "Who sang?") == "Ann"


def test_a_page_that_another_writer_is_adding_is_not_damage(told, monkeypatch):
    whole, state_of = told.read_bytes(), connection._state_of

    def state_in_the_middle_of_a_write(path):
        monkeypatch.undo()
        path.write_bytes(whole[:-4096])
        state = state_of(path)
        path.write_bytes(whole)
        return state

    monkeypatch.setattr(connection, "_state_of", state_in_the_middle_of_a_write)
    with KnowledgeBase(told) as base:
        assert connection._state_of is state_of
        assert base.sources() == ["story"]


@posix
@pytest.mark.parametrize("modes", [(0o666, 0o555), (0o444, 0o555), (0o444, 0o777)])
def test_a_read_only_store_answers_and_leaves_nothing(told, modes):
    with permissions(told, *modes), KnowledgeBase(told) as base:
        assert first(base, "Where is the book?") == "on the shelf"
        with pytest.raises(InputError, match="may be written to"):
            base.tell("Ann sang.")
    assert list(told.parent.iterdir()) == [told]


@posix
def test_a_reader_without_leave_to_write_sees_later_texts(told):
    with permissions(told, 0o444, 0o555):
        reader = KnowledgeBase(told)
    with reader:
        assert reader.sources() == ["story"]
        with KnowledgeBase(told) as writer:
            writer.tell("Ann sang.", "song")
        assert reader.sources() == ["story", "song"]


@posix
def test_a_full_disk_is_not_called_damage_and_loses_nothing(told):
    script = """
import resource, sys, semantics
base = semantics.KnowledgeBase(sys.argv[1])
base.tell("Ann sang.", "song")
resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
base.tell("Tom sang." + " " * 400_000, "long")
"""
    outcome = subprocess.run([sys.executable, "-c", script, told], capture_output=True, text=True)
    assert "disk" in outcome.stderr.splitlines()[-1]
    assert "restore" not in outcome.stderr.splitlines()[-1]
    with KnowledgeBase(told) as base:
        assert base.sources() == ["story", "song"]


def assert_is_the_old_store(base):
    assert base.sources() == ["story", "text 2", "text 3", "note.md", "text 5"]
    assert base.text("note.md") == "\ufeffRenée left.\r\n"
    assert first(base, "Where is the book?") == "on the shelf"
    assert first(base, "Where is the lamp?") == "in the attic"  # text 3 continues text 2
    assert base.ask("Who gave John a book?")[0].evidence[0].span == (0, 4)
    assert first(base, "Did Ann steal the money?") != "yes"  # text 5 does not


def test_a_store_of_format_1_opens_whole(path):
    shutil.copy(FORMAT_1, path)
    with KnowledgeBase(path) as base:
        assert_is_the_old_store(base)
        assert base.tell("Tom sang.").source == "text 7"  # text 6 was forgotten
        base.forget("story")
        assert copies(path, b"shelf") == 0
    assert format_of(path) == 2


@posix
def test_a_read_only_store_of_format_1_answers(told):
    shutil.copy(FORMAT_1, told)
    with permissions(told, 0o444, 0o555), KnowledgeBase(told) as base:
        assert_is_the_old_store(base)
        with pytest.raises(InputError, match="may be written to"):
            base.forget("story")
    assert told.read_bytes() == FORMAT_1.read_bytes()


def test_a_killed_migration_leaves_format_1(path):
    script = """
import os, sys, semantics
from semantics.qa.store.database import Store
fill = Store.fill
def fill_and_die(store, source, rows):
    store.connection.db.execute("PRAGMA cache_size = 1")  # so that pages reach the disk
    fill(store, source, rows)
    if source.name == "text 3":
        os._exit(9)
Store.fill = fill_and_die
semantics.KnowledgeBase(sys.argv[1])
"""
    shutil.copy(FORMAT_1, path)
    before = dump(path)
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert dump(path) == before
    assert format_of(path) == 1
    with KnowledgeBase(path) as base:
        assert_is_the_old_store(base)
