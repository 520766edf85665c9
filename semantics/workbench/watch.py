"""Wait for files to change."""

import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

INTERVAL = 0.05  # seconds; a few files are cheap to poll, and polling works on every file system


def each_change(paths: Callable[[], Iterable[Path]]) -> Iterator[None]:
    """Yield at once, and again whenever one of the files has changed and is at rest."""
    handled = _stamps(paths())
    yield
    seen = handled
    while True:
        time.sleep(INTERVAL)
        previous, seen = seen, _stamps(paths())
        if seen == previous != handled:
            handled = seen
            yield


def _stamps(paths: Iterable[Path]) -> list[object]:
    return [(path, _stamp(path)) for path in paths]


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:  # an editor may save by deleting and renaming
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
