"""Worker processes that stop when their parent does."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from semantics.errors import SemanticsError


@contextmanager
def worker_pool(jobs: int) -> Iterator[Executor]:
    # Forked workers start at once, and need no `if __name__ == "__main__"` in a script.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    try:
        with ProcessPoolExecutor(jobs, context, _start_worker) as pool:
            yield pool
    except BrokenExecutor:
        raise SemanticsError(
            "a worker process was killed, perhaps for lack of memory; try fewer jobs"
        ) from None


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
