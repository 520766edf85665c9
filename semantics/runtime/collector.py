"""Python's collector of cycles, kept out of the way of a batch."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

from semantics.runtime.threads import shared_by_threads


@shared_by_threads
@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch makes many objects and no cycles; searching them for one would add a third."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def collect_seldom() -> None:
    """For a process that only analyses. What it loads and caches is there to stay."""
    gc.set_threshold(1_000_000, 50, 50)
    atexit.register(gc.freeze)  # or it is all searched once more, on the way out
