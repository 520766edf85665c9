"""Work spread over processes, with its results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from typing import TypeVar

from semantics.errors import SemanticsError

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(
    function: Callable[[Item], Result], items: Iterable[Item], executor: Executor, ahead: int
) -> Iterator[Result]:
    """Like `executor.map`, but it reads only `ahead` items past the result that is due."""
    pending: deque[Future[Result]] = deque()
    try:
        try:
            for item in items:
                pending.append(executor.submit(partial(function, item)))
                if len(pending) > ahead:
                    yield pending.popleft().result()
        except SemanticsError:
            while pending:
                yield pending.popleft().result()
            raise
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
