"""The store's format: making it in a new file, and bringing an older store up to it."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from semantics.errors import InputError
from semantics.qa.store.connection import Connection

FORMAT = 2
APPLICATION_ID = 0x53454D41  # SEMA

# In format 1, each run of unnamed texts was one thread. Its key here is the run's first id.
_SOURCES_OF_FORMAT_1 = """
INSERT INTO sources (id, name, text, layout, thread)
SELECT id, name, text, 'text', CASE WHEN NOT named THEN min(id) OVER (PARTITION BY named, run) END
FROM (SELECT *, sum(named) OVER (ORDER BY id) AS run FROM format_1_sources)
"""
_READ_FROM_FORMAT_1 = ("sentences", "facts", "terms", "changes", "things")


def prepare(connection: Connection, create: bool) -> None:
    """Give a blank file the tables, and refuse any that is not a store of a known format."""
    connection.refuse_if_cut_short()
    if create and _is_blank(connection):
        connection.one("PRAGMA page_size = 8192")  # a smaller page wastes much of itself
        with connection.transaction(write=True):
            if _is_blank(connection):  # no other process came first
                _create_tables(connection.db)
    if connection.one("PRAGMA application_id") != APPLICATION_ID:
        raise connection.not_a_store()
    if (version := _format_of(connection)) > FORMAT:
        raise InputError(
            f"{connection.name} has format {version}, and this release reads up to {FORMAT}; "
            "upgrade semantics"
        )


def migrate(connection: Connection, read_all: Callable[[], None]) -> None:
    """Keep an older store's texts, and have `read_all` fill the other tables from them.

    It is one transaction, so a killed process leaves the old store as it was. A store that may
    not be written to is migrated in memory.
    """
    if _format_of(connection) == FORMAT:
        return
    if connection.is_read_only:
        connection.copy_to_memory()
    with connection.transaction(write=True):
        if _format_of(connection) == FORMAT:  # another process came first
            return
        db = connection.db
        for table in _READ_FROM_FORMAT_1:
            db.execute(f"DROP TABLE {table}")
        db.execute("ALTER TABLE sources RENAME TO format_1_sources")
        _create_tables(db)
        # The count of sources is handed on, so that no forgotten text's name is used again.
        db.execute("UPDATE sqlite_sequence SET name = 'sources' WHERE name = 'format_1_sources'")
        db.execute(_SOURCES_OF_FORMAT_1)
        db.execute("DROP TABLE format_1_sources")
        read_all()


def _format_of(connection: Connection) -> int:
    return int(connection.one("PRAGMA user_version"))


def _is_blank(connection: Connection) -> bool:
    marks = ("SELECT count(*) FROM sqlite_master", "PRAGMA application_id", "PRAGMA user_version")
    return not any(map(connection.one, marks))


def _create_tables(db: sqlite3.Connection) -> None:
    """One statement at a time, since `executescript` would end the transaction."""
    statement = ""
    for line in Path(__file__).with_name("schema.sql").read_text("utf-8").splitlines(True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
