"""The SQLite file itself: opening it safely, transactions, and what its failures mean."""

import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from semantics.errors import InputError

WAIT_SECONDS = 30  # for another process
_RETRY_SECONDS = 0.01
_SMALLEST_PAGE = 512  # bytes
_MAGIC = b"SQLite format 3\0"
_RESTORE = "restore it from a copy, or tell its sources to a new store"
_FIXES = {
    "SQLITE_BUSY": "another process is writing to it, so try again",
    "SQLITE_CANTOPEN": "check that its folder exists and may be written to",
    "SQLITE_READONLY": "check that it and its folder may be written to",
    "SQLITE_FULL": "free some disk space",
    "SQLITE_IOERR": "check that its disk works and is not full",
}


class FileState(NamedTuple):
    """What differs once a file has been written to or replaced."""

    inode: int
    size: int
    modified: int


class Connection:
    """A connection to a store's file, or to memory if there is no path."""

    def __init__(self, path: str | PathLike[str] | None, create: bool) -> None:
        self.name = "the store" if path is None else str(path)
        self._path = None if path is None else Path(path).resolve()
        if self._path and not (create or self._path.exists()):
            raise InputError(f"there is no store at {path}; make one with `semantics tell`")
        if self._path and self._path.exists() and not self._path.is_file():
            raise InputError(f"{str(path)!r} is not a file; give a store's path, such as facts.db")
        self.is_read_only = self._path is not None and _is_read_only(self._path)
        self._snapshot: FileState | None = None  # if the file is read unlocked
        self._connect()

    def _connect(self) -> None:
        target = ":memory:" if self._path is None else self._path.as_uri()
        if self._path and self.is_read_only:
            # Even a reader makes a log beside the file. Here it cannot, or would leave one that
            # no writer may use. So with no writer at work, the file is read as it stands.
            self._snapshot = None if _has_log(self._path) else _state_of(self._path)
            target += "?immutable=1" if self._snapshot else "?mode=ro"
        with self._explained():
            self.db = _open(target)

    def refuse_if_cut_short(self) -> None:
        """SQLite notices missing pages, but reads the missing end of a page as zeros."""
        if self._path is None:
            return
        state = _state_of(self._path)
        if _has_log(self._path) or _state_of(self._path) != state:  # a writer may be adding a page
            return
        size = state.size
        if 0 < size < _SMALLEST_PAGE:  # SQLite may take it for an empty store
            is_store = _MAGIC.startswith(self._path.read_bytes()[: len(_MAGIC)])
            raise self._cut_short() if is_store else self.not_a_store()
        if size % self.one("PRAGMA page_size"):
            raise self._cut_short()

    def _cut_short(self) -> InputError:
        return InputError(f"cannot use {self.name}: the end of the file is missing; {_RESTORE}")

    def not_a_store(self) -> InputError:
        return InputError(f"{self.name} is not a store of facts; give another path")

    def copy_to_memory(self) -> None:
        """Work on a private copy from now on."""
        with self._explained(), closing(self.db) as original:
            self.db, self._path, self._snapshot = _open(":memory:"), None, None
            original.backup(self.db)

    def one(self, query: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        with self._explained():
            first_row = self.db.execute(query, values).fetchone()
        return next(iter(first_row or ()), None)

    def refuse_if_read_only(self) -> None:
        if self.is_read_only:
            raise InputError(f"cannot write to {self.name}; {_FIXES['SQLITE_READONLY']}")

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All of it or none; a reader sees one state throughout."""
        if self._has_changed_unseen():
            self.db.close()
            self._connect()
        with self._explained():
            if write:
                self.db.execute("PRAGMA synchronous = FULL")
                self.db.execute("PRAGMA secure_delete = ON")
            self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self.db:
                yield

    def _has_changed_unseen(self) -> bool:
        if self._path is None or self._snapshot is None or not self._path.exists():
            return False
        return _has_log(self._path) or _state_of(self._path) != self._snapshot

    def allow_readers(self) -> None:
        """Switch to the write-ahead log, under which a writer does not block readers."""
        try:
            self.one("PRAGMA journal_mode = WAL")
        except InputError:  # SQLite does not wait here; whoever holds the file is switching it
            self.one("PRAGMA journal_mode")

    def erase_deleted(self) -> None:
        """Rewrite the file and empty its log, which both keep old copies of deleted rows."""
        if self._path is None:
            return
        self.one("VACUUM")
        deadline = time.monotonic() + WAIT_SECONDS
        # SQLite waits for readers, but not for another process that is emptying the log too.
        while self.one("PRAGMA wal_checkpoint(TRUNCATE)"):
            if time.monotonic() >= deadline:
                raise InputError(f"another process is still reading {self.name}")
            time.sleep(_RETRY_SECONDS)

    def close(self) -> None:
        self.db.close()

    def __del__(self) -> None:
        """A store need not be closed, and from Python 3.13 SQLite warns of one that was not."""
        if hasattr(self, "db"):
            self.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, zlib.error) as error:
            code = getattr(error, "sqlite_errorname", "")
            if code == "SQLITE_NOTADB":
                raise self.not_a_store() from None
            fallback = "open it again" if isinstance(error, sqlite3.ProgrammingError) else _RESTORE
            fix = next((fix for name, fix in _FIXES.items() if code.startswith(name)), fallback)
            raise InputError(f"cannot use {self.name}: {str(error).rstrip('.')}; {fix}") from None


def _open(target: str) -> sqlite3.Connection:
    return sqlite3.connect(
        target, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def _is_read_only(path: Path) -> bool:
    if not path.exists():  # asked first, since another writer may be making it
        return False
    as_run = os.access in os.supports_effective_ids
    return not all(os.access(p, os.W_OK, effective_ids=as_run) for p in (path, path.parent))


def _has_log(path: Path) -> bool:
    """Whether a process has the store open, or was killed while it had."""
    return any(Path(f"{path}-{suffix}").exists() for suffix in ("wal", "journal"))


def _state_of(path: Path) -> FileState:
    status = path.stat()
    return FileState(status.st_ino, status.st_size, status.st_mtime_ns)
