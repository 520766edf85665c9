"""Python's collector of cycles, kept out of the way of a batch."""

import atexit
import gc
import threading


class _Pause:
    """A batch makes many objects and no cycles; searching them for one would add a third.

    Threads may pause the collector at once, and the last of them resumes it.
    """

    def __init__(self) -> None:
        self._lock, self._pauses, self._was_enabled = threading.Lock(), 0, True

    def __enter__(self) -> None:
        with self._lock:
            if not self._pauses:
                self._was_enabled = gc.isenabled()
            self._pauses += 1
            gc.disable()

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._pauses -= 1
            if self._was_enabled and not self._pauses:
                gc.enable()


COLLECTOR_PAUSED = _Pause()


def collect_seldom() -> None:
    """For a process that only analyses. What it loads and caches is there to stay."""
    gc.set_threshold(1_000_000, 50, 50)
    atexit.register(gc.freeze)  # or it is all searched once more, on the way out
