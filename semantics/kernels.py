"""Array functions that Numba compiles once there is enough work to repay loading it.

A sentence or two is done sooner by the interpreter than Numba can start. Kernels use integers
or 64-bit floats, so that both ways give the same result.
"""

import logging
import threading
from collections.abc import Callable
from typing import Any

log = logging.getLogger(__name__)

INTERPRETED_WORDS = 120


class Kernel:
    def __init__(
        self, purpose: str, function: Callable[..., Any], *helpers: Callable[..., Any]
    ) -> None:
        self._purpose, self._function, self._helpers = purpose, function, helpers
        self._compiled: Callable[..., Any] | None = None
        self._words = 0
        self._lock = threading.Lock()

    def expect(self, words: int) -> None:
        """Announce work that is coming."""
        self._words += words

    def __call__(self, *arguments: Any) -> Any:
        if self._compiled is None:
            if self._words <= INTERPRETED_WORDS:
                return self._function(*arguments)
            with self._lock:
                self._compiled = self._compiled or self._compile(arguments)
        return self._compiled(*arguments)

    def _compile(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        import numba
        from numba.core import event
        from numba.extending import register_jitable

        purpose = self._purpose

        class Notice(event.Listener):
            def on_start(self, started: Any) -> None:
                if started.data["dispatcher"] is compiled:
                    log.warning("Compiling the %s. This happens once, and takes seconds.", purpose)

            def on_end(self, ended: Any) -> None:
                pass

        for helper in self._helpers:
            register_jitable(helper)
        compiled: Any = numba.njit(cache=True, nogil=True)(self._function)
        with event.install_listener("numba:compile", Notice()):
            compiled.compile(tuple(map(numba.typeof, arguments)))
        return compiled  # type: ignore[no-any-return]
