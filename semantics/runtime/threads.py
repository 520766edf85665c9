"""Settings of the whole process, which hold for as long as any thread needs them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache, wraps
from typing import Any

Setting = Callable[[], AbstractContextManager[None]]


def shared_by_threads(setting: Setting) -> Setting:
    """The first thread to enter applies the setting, and the last to leave undoes it."""
    lock, applied, holders = threading.Lock(), ExitStack(), 0

    @wraps(setting)
    @contextmanager
    def held() -> Iterator[None]:
        nonlocal holders
        with lock:
            if not holders:
                applied.enter_context(setting())
            holders += 1
        try:
            yield
        finally:
            with lock:
                holders -= 1
                if not holders:
                    applied.close()

    return held


@shared_by_threads
@contextmanager
def one_blas_thread() -> Iterator[None]:
    """More gain nothing on small products, and take ten times as long when the cores are busy."""
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController  # plain analysis need not wait for it

    return ThreadpoolController()
