"""Python's collector of cycles, kept out of the way of a batch."""

import atexit
import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LOCK = threading.Lock()
_pauses, _was_enabled = 0, True  # threads may pause it at once, and the last of them resumes it


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch makes many objects and no cycles; searching them for one would add a third."""
    global _pauses, _was_enabled
    with _LOCK:
        if not _pauses:
            _was_enabled = gc.isenabled()
        _pauses += 1
        gc.disable()
    try:
        yield
    finally:
        with _LOCK:
            _pauses -= 1
            if _was_enabled and not _pauses:
                gc.enable()


def collect_seldom() -> None:
    """For a process that only analyses. What it loads and caches is there to stay."""
    gc.set_threshold(1_000_000, 50, 50)
    atexit.register(gc.freeze)  # or it is all searched once more, on the way out
