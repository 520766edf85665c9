"""Bounds on what one request may cost, and turns that keep small requests quick."""

import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial, wraps
from typing import Any

from anyio import CapacityLimiter, to_thread

from semantics.engine import Engine
from semantics.errors import InputError
from semantics.results import Sentence
from semantics.runtime.collector import collector_paused
from semantics.text.files import checked
from semantics.text.layouts import Layout
from semantics.text.sentences import MAX_TOKENS, Segment, lines_of

MAX_WORK = 60_000  # tokens of ordinary sentences, each analysed once
MAX_ANSWER = 20_000_000  # bytes
SEARCH_SECONDS = 2  # of CPU time
EXPLAINING = 5  # how many times the work it is to explain a sentence as well
_ORDINARY = 40  # tokens; a longer sentence can have a role for each pair of its words
_ADVICE = "send less text or shorter sentences, or ask for fewer readings and explanations"
_SMALL = 500  # the `size` of a request that is soon done


class Budget:
    """The work that one request has left. It is spent before the work is done."""

    def __init__(self, advice: str = _ADVICE) -> None:
        self._left: float = MAX_WORK
        self._advice = advice

    def read(self, engine: Engine, text: str, layout: Layout, times: int = 1) -> list[Segment]:
        return self.spend(engine.segments(lines_of(checked(text, "the text")), layout), times)

    def spend(self, segments: Iterable[Segment], times: int = 1) -> list[Segment]:
        """The sentences, if they can be analysed so many times."""
        afforded = []
        for segment in segments:
            length = len(segment.forms)
            pairs = length**2 / _ORDINARY if length <= MAX_TOKENS else 0
            self._take(times * max(length, pairs, 1))
            afforded.append(segment)
        return afforded

    def explain(self, sentence: Sentence) -> Sentence:
        """To explain a role, its whole frame is chosen again three times."""
        sizes = (len(frame.arguments) for reading in sentence.readings for frame in reading.frames)
        self._take(sum(size * (3 + size / 10) for size in sizes))
        return sentence

    def _take(self, work: float) -> None:
        self._left -= work
        if self._left < 0:
            raise InputError(f"this is too much work for one request; {self._advice}")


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
    """Queues, each served in order by one thread: more would only contend for the GIL.

    Large requests share one. Each endpoint has another for its small requests, so that they never
    wait for a large one to end, nor for another endpoint's turn at the store.
    """

    def __init__(self) -> None:
        self._large = CapacityLimiter(1)

    def __call__(self, handler: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
        small = CapacityLimiter(1)

        @wraps(handler)
        async def queued(**arguments: Any) -> Any:
            size = arguments["query"].size() if "query" in arguments else 0
            if size <= _SMALL:
                return await to_thread.run_sync(partial(handler, **arguments), limiter=small)

            def uncollected() -> Any:
                with collector_paused():  # a search for cycles would stop the other threads too
                    return handler(**arguments)

            return await to_thread.run_sync(uncollected, limiter=self._large)

        return queued
