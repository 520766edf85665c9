"""Bounds on what one request may cost, and turns that keep small requests quick."""

import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial, wraps
from typing import Any

from anyio import CapacityLimiter, to_thread

from semantics.engine import Engine
from semantics.errors import InputError
from semantics.text.files import checked
from semantics.text.layouts import Layout
from semantics.text.sentences import MAX_TOKENS, Segment, lines_of

MAX_WORK = 60_000  # tokens of ordinary sentences, each analysed once
MAX_ANSWER = 20_000_000  # bytes
SEARCH_SECONDS = 2  # of CPU time
EXPLAINING = 5  # how many times the work it is to explain a sentence as well
_ORDINARY = 40  # tokens; a longer sentence can have a role for each pair of its words
_SMALL = 500  # characters of rules, or of text for each reading that is asked for


class Budget:
    """The work that one request has left. It is spent before the work is done."""

    def __init__(self) -> None:
        self._left: float = MAX_WORK

    def read(self, engine: Engine, text: str, layout: Layout, times: int = 1) -> list[Segment]:
        """The text's sentences, if they can be analysed so many times."""
        segments = list(engine.segments(lines_of(checked(text, "the text")), layout))
        self.spend(segments, times)
        return segments

    def spend(self, segments: Iterable[Segment], times: int) -> None:
        lengths = (len(segment.forms) for segment in segments)
        self._left -= times * sum(n * max(1, n / _ORDINARY) for n in lengths if n <= MAX_TOKENS)
        if self._left < 0:
            raise InputError(
                "this is too much work for one request; send less text or shorter sentences, "
                "or ask for fewer readings and explanations"
            )


class OutOfTimeError(Exception):
    """A search that tries rules one by one has had its share."""


def allowance() -> Callable[[], None]:
    """To be called before each step of a search, whose work cannot be told beforehand."""
    deadline = time.thread_time() + SEARCH_SECONDS

    def check() -> None:
        if time.thread_time() > deadline:
            raise OutOfTimeError

    return check


def bounded(parts: Iterable[bytes]) -> Iterator[bytes]:
    """The parts of an answer, until there are too many."""
    size = 0
    for part in parts:
        if (size := size + len(part)) > MAX_ANSWER:
            raise InputError(
                f"the answer would be over the limit of {MAX_ANSWER:,} bytes; ask for less"
            )
        yield part


class Turns:
    """Two queues, each served in order by one thread: more would only contend for the GIL.

    Small requests have one to themselves, so that they never wait for a large one to end.
    """

    def __init__(self) -> None:
        self._small, self._large = CapacityLimiter(1), CapacityLimiter(1)

    def __call__(self, handler: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
        @wraps(handler)
        async def queued(**arguments: Any) -> Any:
            queue = self._small if _is_small(arguments.get("query")) else self._large
            return await to_thread.run_sync(partial(handler, **arguments), limiter=queue)

        return queued


def _is_small(query: object) -> bool:
    text, readings = getattr(query, "text", None) or "", getattr(query, "readings", None) or 1
    return max(len(text) * readings, len(getattr(query, "rules", ""))) <= _SMALL
