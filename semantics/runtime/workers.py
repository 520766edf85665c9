"""Worker processes that start safely, and stop when their parent does."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from semantics.errors import SemanticsError

MOST_ON_WINDOWS = 61  # it cannot wait for more processes at once

_NOT_STARTED = (
    "the worker processes could not start; each runs your script again, so a script that "
    'passes `jobs` must do its work under `if __name__ == "__main__":`'
)
_KILLED = "a worker process was killed, perhaps for lack of memory; try fewer jobs"


@contextmanager
def worker_pool(jobs: int) -> Iterator[Executor]:
    failure = _NOT_STARTED
    try:
        with _executor(jobs) as pool:
            pool.submit(int).result()
            failure = _KILLED
            yield pool
    except BrokenExecutor:
        raise SemanticsError(failure) from None


def _executor(jobs: int) -> Executor:
    """Forked workers start at once, so Linux forks unless the program has chosen otherwise."""
    method = multiprocessing.get_start_method(allow_none=True)
    if method is None and sys.platform == "linux":
        method = "fork"
    if method == "fork" and threading.active_count() > 1:
        # A fork would inherit the other threads' locks, with no thread to release them. Loky
        # starts fresh interpreters which, like forked ones, do not run the script again.
        import loky

        pool: Executor = loky.ProcessPoolExecutor(jobs, initializer=_start_worker)
        return pool
    if sys.platform == "win32":
        jobs = min(jobs, MOST_ON_WINDOWS)
    return ProcessPoolExecutor(jobs, multiprocessing.get_context(method), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    if parent.sentinel is not None:
        parent.join()
    else:  # Loky gives nothing to wait on
        while os.getppid() == parent.pid:
            time.sleep(0.5)
    os._exit(1)
