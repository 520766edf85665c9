"""Array functions that Numba compiles once there is enough work to repay loading it.

A sentence or two is done sooner by the interpreter than Numba can start. Kernels use integers
or 64-bit floats, so that both ways give the same result.

Numba renews its cache only when a kernel's own file changes. After editing a constant or a helper
that a kernel imports, delete `__pycache__` beside the kernel.
"""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

import numpy as np

log = logging.getLogger(__name__)

INTERPRETED_WORDS = 120

Helper = TypeVar("Helper", bound=Callable[..., Any])
_LOOPS: dict[object, Callable[..., Any]] = {}


def compiled_as(loop: Helper) -> Callable[[Helper], Helper]:
    """Give a helper that uses NumPy a loop with the same result, for Numba to compile instead."""

    def note(helper: Helper) -> Helper:
        _LOOPS[helper] = loop
        return helper

    return note


def _register(helper: Callable[..., Any], makes_arrays: bool) -> None:
    """Let compiled code call the helper."""
    from numba.extending import overload

    body = _LOOPS.get(helper, helper)
    # Counting references to the arguments would take longer than a small helper's work.
    overload(helper, jit_options={"_nrt": makes_arrays}, strict=False)(lambda *types, **named: body)


def _use_cache(compiled: Any) -> None:
    """Numba loads all of its compiler before it reads its cache, which needs only the runtime.

    Skipping that saves time and memory. A Numba that lacks these names takes the long way.
    """
    compiled.enable_caching()
    with suppress(AttributeError, ImportError):
        from numba.core.runtime import rtsys

        rtsys.initialize(compiled.targetctx)
        compiled._cache.load_overload = compiled._cache._load_overload


class Kernel:
    """A function that is interpreted at first, and compiled once there is enough work."""

    _words = 0  # that all kernels have been told to expect: once one loads Numba, the rest may
    _is_announced = False
    _registered: ClassVar[set[object]] = set()
    _lock = threading.Lock()

    def __init__(
        self,
        function: Callable[..., Any],
        helpers: Sequence[Callable[..., Any]] = (),
        in_place: Sequence[Callable[..., Any]] = (),
    ) -> None:
        """`in_place`: more helpers, which make no array."""
        self._function = function
        self._helpers, self._in_place = [*helpers, *in_place], in_place
        self._compiled: Callable[..., Any] | None = None

    @staticmethod
    def expect(words: int) -> None:
        """Announce work that is coming."""
        Kernel._words += words

    def __call__(self, *arguments: Any) -> Any:
        if self._compiled is None:
            if self._words <= INTERPRETED_WORDS:
                return self._interpret(*arguments)
            with self._lock:
                self._compiled = self._compiled or self._compile(arguments)
        return self._compiled(*arguments)

    def _interpret(self, *arguments: Any) -> Any:
        with np.errstate(over="ignore"):  # hashes wrap around, as they do when compiled
            return self._function(*arguments)

    def _compile(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        import numba
        from numba.core import event

        if numba.config.DISABLE_JIT:
            return self._interpret

        class Notice(event.Listener):
            """Tells the user why the first run is slow."""

            def on_start(self, started: Any) -> None:
                if started.data["dispatcher"] is compiled and not Kernel._is_announced:
                    Kernel._is_announced = True
                    log.warning(
                        "Compiling the fast routines. This happens once, and takes seconds."
                    )

            def on_end(self, ended: Any) -> None:
                pass

        for helper in set(self._helpers) - self._registered:
            self._registered.add(helper)
            _register(helper, helper not in self._in_place)
        compiled: Any = numba.njit(nogil=True, no_cfunc_wrapper=True)(self._function)
        with suppress(RuntimeError):  # there is no folder to write in
            _use_cache(compiled)
        with event.install_listener("numba:compile", Notice()), suppress(OSError):  # or it is full
            compiled.compile(tuple(map(numba.typeof, arguments)))
        return compiled  # type: ignore[no-any-return]
